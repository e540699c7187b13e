-- An organiser's key may make and delete sets.
ALTER TABLE api_keys ADD COLUMN admin BIGINT NOT NULL DEFAULT 0;

CREATE TABLE sets (
    id TEXT COLLATE "C" PRIMARY KEY,
    -- A deleted set has no name, and stays only until its rows have been cleared away.
    name TEXT COLLATE "C" UNIQUE,
    game TEXT NOT NULL,
    is_starter BIGINT NOT NULL,
    puzzles BIGINT NOT NULL,
    rank_by TEXT NOT NULL,
    time_limit_ms BIGINT NOT NULL,
    max_attempts BIGINT,
    created_at BIGINT NOT NULL,
    status TEXT NOT NULL,
    -- Every claim of its preparation raises this, and every write by a worker checks it.
    claim BIGINT NOT NULL DEFAULT 0,
    lease_until BIGINT NOT NULL DEFAULT 0,
    -- The length of its longest puzzle, once it is open.
    most_bytes BIGINT NOT NULL DEFAULT 0,
    attempts BIGINT NOT NULL DEFAULT 0,
    entrants BIGINT NOT NULL DEFAULT 0,
    failed_puzzle BIGINT,
    error TEXT,
    -- How its puzzles are generated, unless they were sent.
    recipe TEXT
);
CREATE INDEX sets_in_preparation ON sets (id) WHERE status = 'preparing';

-- The three optional columns are our own solver's result, once it has one.
CREATE TABLE set_puzzles (
    set_id TEXT COLLATE "C" NOT NULL,
    number BIGINT NOT NULL,
    is_solvable BIGINT,
    moves BIGINT,
    solve_micros BIGINT,
    puzzle TEXT NOT NULL,
    PRIMARY KEY (set_id, number)
);

-- A score is unsolved, wrong, ranked_moves and elapsed_micros, and in each less is better.
-- ranked_moves is 0 unless the set ranks by moves.
CREATE TABLE attempts (
    id TEXT COLLATE "C" PRIMARY KEY,
    set_id TEXT COLLATE "C" NOT NULL,
    submitter TEXT COLLATE "C" NOT NULL,
    owner TEXT,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    moves BIGINT NOT NULL DEFAULT 0,
    unsolved BIGINT NOT NULL,
    wrong BIGINT NOT NULL DEFAULT 0,
    ranked_moves BIGINT NOT NULL DEFAULT 0,
    elapsed_micros BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX attempts_by_score
    ON attempts (set_id, submitter, unsolved, wrong, ranked_moves, elapsed_micros, id);

-- The verdict on each puzzle's one answer. A valid answer has no problems.
CREATE TABLE answers (
    attempt TEXT COLLATE "C" NOT NULL,
    number BIGINT NOT NULL,
    elapsed_micros BIGINT NOT NULL,
    problems TEXT,
    PRIMARY KEY (attempt, number)
);

-- Each entrant's best attempt with its score, so that a ranking reads only the head of an index.
CREATE TABLE entrants (
    set_id TEXT COLLATE "C" NOT NULL,
    submitter TEXT COLLATE "C" NOT NULL,
    attempts BIGINT NOT NULL,
    best TEXT COLLATE "C" NOT NULL DEFAULT '',
    unsolved BIGINT NOT NULL DEFAULT 0,
    wrong BIGINT NOT NULL DEFAULT 0,
    ranked_moves BIGINT NOT NULL DEFAULT 0,
    elapsed_micros BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (set_id, submitter)
);
CREATE INDEX entrants_by_score
    ON entrants (set_id, unsolved, wrong, ranked_moves, elapsed_micros, submitter);
