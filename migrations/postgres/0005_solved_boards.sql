-- Runs of a board that needs no move are kept, but are left off the leaderboard.
ALTER TABLE runs ADD COLUMN is_listed BIGINT NOT NULL DEFAULT 1;
ALTER TABLE records ADD COLUMN is_listed BIGINT NOT NULL DEFAULT 1;

UPDATE records SET is_listed = 0 WHERE instance IN
    (SELECT instance FROM records
     WHERE scope = '' AND game = 'tile-loop' AND result LIKE '{"outcome":"solved","moves":[],%');
UPDATE runs SET is_listed = 0 WHERE instance IN (SELECT instance FROM records WHERE is_listed = 0);
