-- The first player moves first. A waiting game has only one of the two, and the house has no seat.
CREATE TABLE arena_games (
    id TEXT PRIMARY KEY,
    status TEXT NOT NULL,
    first_player TEXT,
    second_player TEXT,
    first_seat TEXT,
    second_seat TEXT,
    -- The only opponent that may join, if there is one.
    invited TEXT,
    tournament TEXT,
    is_rated INTEGER NOT NULL,
    -- The house's secret.
    seed INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    -- Every change raises this, and applies only to the version that it was worked out from.
    version INTEGER NOT NULL,
    turn_began_at INTEGER NOT NULL,
    -- When a server must step in if nothing has happened: to abort, to flag, or to move for the house.
    due_at INTEGER NOT NULL,
    -- JSON that only the game's own code reads.
    terms TEXT NOT NULL,
    state TEXT NOT NULL,
    -- Each is followed by a space.
    moves TEXT NOT NULL
);
CREATE INDEX arena_games_by_status ON arena_games (status, id);
CREATE INDEX arena_games_by_first_player ON arena_games (first_player, id);
CREATE INDEX arena_games_by_second_player ON arena_games (second_player, id);
CREATE INDEX arena_games_by_tournament ON arena_games (tournament, id) WHERE tournament IS NOT NULL;

-- Glicko-2's three numbers, in millionths. The house's are fixed.
CREATE TABLE arena_ratings (
    player TEXT PRIMARY KEY,
    rating INTEGER NOT NULL,
    deviation INTEGER NOT NULL,
    volatility INTEGER NOT NULL,
    wins INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX arena_ratings_by_rating ON arena_ratings (rating DESC, player);

-- The games that could be rated which two players began on the last day that they met.
CREATE TABLE arena_meetings (
    lesser_name TEXT NOT NULL,
    greater_name TEXT NOT NULL,
    day INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (lesser_name, greater_name)
);

CREATE TABLE arena_tournaments (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    games_per_pair INTEGER NOT NULL,
    -- The games still to begin, and those of them that are between two house levels.
    games_left INTEGER NOT NULL,
    house_games_left INTEGER NOT NULL,
    is_closed INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    terms TEXT NOT NULL
);
CREATE INDEX arena_tournaments_open ON arena_tournaments (house_games_left) WHERE games_left > 0;

CREATE TABLE arena_entrants (
    tournament TEXT NOT NULL,
    player TEXT NOT NULL,
    wins INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament, player)
);

-- The games that two entrants have begun on these sides. With no row, there are none.
CREATE TABLE arena_pairings (
    tournament TEXT NOT NULL,
    first_player TEXT NOT NULL,
    second_player TEXT NOT NULL,
    begun INTEGER NOT NULL,
    PRIMARY KEY (tournament, first_player, second_player)
);
CREATE INDEX arena_pairings_by_second_player ON arena_pairings (tournament, second_player);
