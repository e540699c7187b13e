-- Times are microseconds since 1970. JSON is kept as text, exactly as it is sent.

CREATE TABLE api_keys (
    id TEXT COLLATE "C" PRIMARY KEY,
    name TEXT NOT NULL,
    hash TEXT NOT NULL UNIQUE,
    created_at BIGINT NOT NULL,
    revoked_at BIGINT
);
CREATE UNIQUE INDEX api_keys_by_name ON api_keys (name) WHERE revoked_at IS NULL;

CREATE TABLE instances (
    id TEXT COLLATE "C" PRIMARY KEY,
    game TEXT COLLATE "C" NOT NULL,
    size TEXT COLLATE "C" NOT NULL,
    runs BIGINT NOT NULL,
    last_run_at BIGINT NOT NULL,
    puzzle TEXT NOT NULL
);

-- The job row is the queue. Ids sort by age.
CREATE TABLE jobs (
    id TEXT COLLATE "C" PRIMARY KEY,
    game TEXT COLLATE "C" NOT NULL,
    operation TEXT COLLATE "C" NOT NULL,
    status TEXT NOT NULL,
    size TEXT COLLATE "C" NOT NULL,
    instance TEXT COLLATE "C",
    batch TEXT COLLATE "C",
    owner TEXT,
    submitter TEXT,
    label TEXT,
    public BIGINT NOT NULL,
    time_limit_ms BIGINT NOT NULL,
    -- Clients take turns, each in a lane of its own. Only a queued job has a turn.
    lane TEXT NOT NULL,
    turn BIGINT,
    -- Every claim raises the attempt, and every write by a worker checks it.
    attempt BIGINT NOT NULL,
    lease_until BIGINT,
    lost_leases BIGINT NOT NULL DEFAULT 0,
    cancelling BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    finished_at BIGINT,
    queue_micros BIGINT,
    solve_micros BIGINT,
    request TEXT NOT NULL,
    result TEXT,
    progress TEXT,
    error TEXT
);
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
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (owner, name)
);
CREATE INDEX idempotency_keys_by_target ON idempotency_keys (target);
CREATE INDEX idempotency_keys_by_expiry ON idempotency_keys (expires_at);

-- Every ranked run. Runs, records and timings outlive their jobs.
CREATE TABLE runs (
    instance TEXT COLLATE "C" NOT NULL,
    solve_micros BIGINT NOT NULL,
    job TEXT COLLATE "C" NOT NULL,
    game TEXT COLLATE "C" NOT NULL,
    size TEXT COLLATE "C" NOT NULL,
    method TEXT COLLATE "C" NOT NULL,
    submitter TEXT,
    PRIMARY KEY (instance, solve_micros, job)
);

-- Each instance's best run by each method, and under the scope '' by any, with its result.
CREATE TABLE records (
    instance TEXT COLLATE "C" NOT NULL,
    scope TEXT NOT NULL,
    solve_micros BIGINT NOT NULL,
    job TEXT COLLATE "C" NOT NULL,
    game TEXT COLLATE "C" NOT NULL,
    size TEXT COLLATE "C" NOT NULL,
    method TEXT COLLATE "C" NOT NULL,
    submitter TEXT,
    result TEXT,
    PRIMARY KEY (instance, scope)
);
CREATE INDEX records_by_game ON records (scope, game, solve_micros, job);
CREATE INDEX records_by_size ON records (scope, game, size, solve_micros, job);

-- A histogram of solve times, so that statistics never read the jobs.
CREATE TABLE timings (
    game TEXT COLLATE "C" NOT NULL,
    operation TEXT COLLATE "C" NOT NULL,
    size TEXT COLLATE "C" NOT NULL,
    method TEXT COLLATE "C" NOT NULL,
    bucket BIGINT NOT NULL,
    jobs BIGINT NOT NULL,
    total_micros BIGINT NOT NULL,
    PRIMARY KEY (game, operation, size, method, bucket)
);

CREATE TABLE challenges (
    id TEXT COLLATE "C" PRIMARY KEY,
    owner TEXT,
    game TEXT COLLATE "C" NOT NULL,
    size TEXT COLLATE "C" NOT NULL,
    difficulty TEXT COLLATE "C" NOT NULL,
    submitter TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    elapsed_micros BIGINT,
    puzzle TEXT NOT NULL
);
CREATE INDEX challenges_by_expiry ON challenges (expires_at);

-- Each player's best time.
CREATE TABLE players (
    game TEXT COLLATE "C" NOT NULL,
    size TEXT COLLATE "C" NOT NULL,
    difficulty TEXT COLLATE "C" NOT NULL,
    submitter TEXT NOT NULL,
    elapsed_micros BIGINT NOT NULL,
    PRIMARY KEY (game, size, difficulty, submitter)
);
CREATE INDEX players_by_time ON players (game, size, difficulty, elapsed_micros);

-- One row, rewritten to learn whether the database takes writes.
CREATE TABLE readiness (checks BIGINT NOT NULL);
INSERT INTO readiness VALUES (0);
