-- What was skipped in the request's text, as a JSON list of sentences, if anything was.
ALTER TABLE jobs ADD COLUMN notes TEXT;
