-- The outbox: one message for each job or batch that has a webhook.
CREATE TABLE deliveries (
    -- The id of the job or the batch.
    target TEXT PRIMARY KEY,
    is_batch INTEGER NOT NULL,
    -- The API key whose secret signs the message.
    signer TEXT,
    url TEXT NOT NULL,
    -- The URL's host and port, which a process must list in order to call it.
    host TEXT NOT NULL,
    -- Hashes of the signer with the URL, and with the URL less its ids. Like the signer, each gets
    -- only so many tries at once.
    receiver TEXT NOT NULL,
    family TEXT NOT NULL,
    delivery_status TEXT NOT NULL,
    -- Every claim raises it, and the outcome of a try checks it.
    tries INTEGER NOT NULL DEFAULT 0,
    last_error TEXT,
    -- When the job or the batch ended.
    ended_at INTEGER,
    -- When the next try is due. During a try, it is the end of that try's lease.
    due_at INTEGER
);
CREATE INDEX deliveries_by_due ON deliveries (host, due_at, receiver, family, signer)
    WHERE due_at IS NOT NULL;
CREATE INDEX deliveries_waiting ON deliveries (target) WHERE ended_at IS NULL;

-- A secret signs, so it cannot be kept as a hash. That of an open server has the owner ''.
CREATE TABLE webhook_secrets (
    owner TEXT PRIMARY KEY,
    secret TEXT NOT NULL
);
