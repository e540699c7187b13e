-- Times are microseconds since 1970. JSON is kept as text, exactly as it is sent.

CREATE TABLE api_keys (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    hash TEXT NOT NULL UNIQUE,
    created_at INTEGER NOT NULL,
    revoked_at INTEGER
) STRICT;
CREATE UNIQUE INDEX api_keys_by_name ON api_keys (name) WHERE revoked_at IS NULL;

CREATE TABLE instances (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    size TEXT NOT NULL,
    runs INTEGER NOT NULL,
    last_run_at INTEGER NOT NULL,
    puzzle TEXT NOT NULL
) STRICT;

-- The job row is the queue. Ids sort by age.
CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    operation TEXT NOT NULL,
    status TEXT NOT NULL,
    size TEXT NOT NULL,
    instance TEXT,
    batch TEXT,
    owner TEXT,
    submitter TEXT,
    label TEXT,
    public INTEGER NOT NULL,
    time_limit_ms INTEGER NOT NULL,
    -- Clients take turns, each in a lane of its own. Only a queued job has a turn.
    lane TEXT NOT NULL,
    turn INTEGER,
    -- Every claim raises the attempt, and every write by a worker checks it.
    attempt INTEGER NOT NULL,
    lease_until INTEGER,
    lost_leases INTEGER NOT NULL DEFAULT 0,
    cancelling INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    finished_at INTEGER,
    queue_micros INTEGER,
    solve_micros INTEGER,
    request TEXT NOT NULL,
    result TEXT,
    progress TEXT,
    error TEXT
) STRICT;
CREATE INDEX jobs_by_turn ON jobs (turn, id) WHERE turn IS NOT NULL;
CREATE INDEX jobs_by_lane ON jobs (lane, turn) WHERE turn IS NOT NULL;
CREATE INDEX jobs_by_status ON jobs (status, id);
CREATE INDEX jobs_by_game ON jobs (game, id);
CREATE INDEX jobs_by_instance ON jobs (instance, id) WHERE instance IS NOT NULL;
CREATE INDEX jobs_by_batch ON jobs (batch, id) WHERE batch IS NOT NULL;
CREATE INDEX jobs_by_owner ON jobs (owner, id) WHERE owner IS NOT NULL;

CREATE TABLE idempotency_keys (
    owner TEXT NOT NULL,
    name TEXT NOT NULL,
    request_hash TEXT NOT NULL,
    -- A job or a batch.
    target TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (owner, name)
) STRICT;
CREATE INDEX idempotency_keys_by_target ON idempotency_keys (target);
CREATE INDEX idempotency_keys_by_expiry ON idempotency_keys (expires_at);

-- Every ranked run. Runs, records and timings outlive their jobs.
CREATE TABLE runs (
    instance TEXT NOT NULL,
    solve_micros INTEGER NOT NULL,
    job TEXT NOT NULL,
    game TEXT NOT NULL,
    size TEXT NOT NULL,
    method TEXT NOT NULL,
    submitter TEXT,
    PRIMARY KEY (instance, solve_micros, job)
) STRICT, WITHOUT ROWID;

-- Each instance's best run by each method, and under the scope '' by any, with its result.
CREATE TABLE records (
    instance TEXT NOT NULL,
    scope TEXT NOT NULL,
    solve_micros INTEGER NOT NULL,
    job TEXT NOT NULL,
    game TEXT NOT NULL,
    size TEXT NOT NULL,
    method TEXT NOT NULL,
    submitter TEXT,
    result TEXT,
    PRIMARY KEY (instance, scope)
) STRICT;
CREATE INDEX records_by_game ON records (scope, game, solve_micros, job);
CREATE INDEX records_by_size ON records (scope, game, size, solve_micros, job);

-- A histogram of solve times, so that statistics never read the jobs.
CREATE TABLE timings (
    game TEXT NOT NULL,
    operation TEXT NOT NULL,
    size TEXT NOT NULL,
    method TEXT NOT NULL,
    bucket INTEGER NOT NULL,
    jobs INTEGER NOT NULL,
    total_micros INTEGER NOT NULL,
    PRIMARY KEY (game, operation, size, method, bucket)
) STRICT, WITHOUT ROWID;

CREATE TABLE challenges (
    id TEXT PRIMARY KEY,
    owner TEXT,
    game TEXT NOT NULL,
    size TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    submitter TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    elapsed_micros INTEGER,
    puzzle TEXT NOT NULL
) STRICT;
CREATE INDEX challenges_by_expiry ON challenges (expires_at);

-- Each player's best time.
CREATE TABLE players (
    game TEXT NOT NULL,
    size TEXT NOT NULL,
    difficulty TEXT NOT NULL,
    submitter TEXT NOT NULL,
    elapsed_micros INTEGER NOT NULL,
    PRIMARY KEY (game, size, difficulty, submitter)
) STRICT;
CREATE INDEX players_by_time ON players (game, size, difficulty, elapsed_micros);

-- One row, rewritten to learn whether the database takes writes.
CREATE TABLE readiness (checks INTEGER NOT NULL) STRICT;
INSERT INTO readiness VALUES (0);
