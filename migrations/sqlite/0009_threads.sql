-- The threads that the search had, if it had more than one.
ALTER TABLE jobs ADD COLUMN threads INTEGER;
