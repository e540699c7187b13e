-- A whole label can be longer than Postgres allows an index's entry to be.
CREATE INDEX jobs_by_label ON jobs (substr(label, 1, 100), id) WHERE label IS NOT NULL;
CREATE INDEX jobs_by_submitter ON jobs (submitter, id) WHERE submitter IS NOT NULL;
CREATE INDEX jobs_by_operation ON jobs (operation, id);
