-- An organiser's key may make and delete sets.
ALTER TABLE api_keys ADD COLUMN admin INTEGER NOT NULL DEFAULT 0;

CREATE TABLE sets (
    id TEXT PRIMARY KEY,
    -- A deleted set has no name, and stays only until its rows have been cleared away.
    name TEXT UNIQUE,
    game TEXT NOT NULL,
    is_starter INTEGER NOT NULL,
    puzzles INTEGER NOT NULL,
    rank_by TEXT NOT NULL,
    time_limit_ms INTEGER NOT NULL,
    max_attempts INTEGER,
    created_at INTEGER NOT NULL,
    status TEXT NOT NULL,
    -- Every claim of its preparation raises this, and every write by a worker checks it.
    claim INTEGER NOT NULL DEFAULT 0,
    lease_until INTEGER NOT NULL DEFAULT 0,
    -- The length of its longest puzzle, once it is open.
    most_bytes INTEGER NOT NULL DEFAULT 0,
    attempts INTEGER NOT NULL DEFAULT 0,
    entrants INTEGER NOT NULL DEFAULT 0,
    failed_puzzle INTEGER,
    error TEXT,
    -- How its puzzles are generated, unless they were sent.
    recipe TEXT
) STRICT;
CREATE INDEX sets_in_preparation ON sets (id) WHERE status = 'preparing';

-- The three optional columns are our own solver's result, once it has one.
CREATE TABLE set_puzzles (
    set_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    is_solvable INTEGER,
    moves INTEGER,
    solve_micros INTEGER,
    puzzle TEXT NOT NULL,
    PRIMARY KEY (set_id, number)
) STRICT;

-- A score is unsolved, wrong, ranked_moves and elapsed_micros, and in each less is better.
-- ranked_moves is 0 unless the set ranks by moves.
CREATE TABLE attempts (
    id TEXT PRIMARY KEY,
    set_id TEXT NOT NULL,
    submitter TEXT NOT NULL,
    owner TEXT,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    moves INTEGER NOT NULL DEFAULT 0,
    unsolved INTEGER NOT NULL,
    wrong INTEGER NOT NULL DEFAULT 0,
    ranked_moves INTEGER NOT NULL DEFAULT 0,
    elapsed_micros INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;
CREATE INDEX attempts_by_score
    ON attempts (set_id, submitter, unsolved, wrong, ranked_moves, elapsed_micros, id);

-- The verdict on each puzzle's one answer. A valid answer has no problems.
CREATE TABLE answers (
    attempt TEXT NOT NULL,
    number INTEGER NOT NULL,
    elapsed_micros INTEGER NOT NULL,
    problems TEXT,
    PRIMARY KEY (attempt, number)
) STRICT, WITHOUT ROWID;

-- Each entrant's best attempt with its score, so that a ranking reads only the head of an index.
CREATE TABLE entrants (
    set_id TEXT NOT NULL,
    submitter TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    best TEXT NOT NULL DEFAULT '',
    unsolved INTEGER NOT NULL DEFAULT 0,
    wrong INTEGER NOT NULL DEFAULT 0,
    ranked_moves INTEGER NOT NULL DEFAULT 0,
    elapsed_micros INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (set_id, submitter)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_score
    ON entrants (set_id, unsolved, wrong, ranked_moves, elapsed_micros, submitter);
