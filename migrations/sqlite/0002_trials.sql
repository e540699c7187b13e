-- The limit that a job timed out on: 'time' or 'memory'.
ALTER TABLE jobs ADD COLUMN stopped_by TEXT;

-- The trial that a queued job gets next while every worker is busy.
ALTER TABLE jobs ADD COLUMN trial INTEGER NOT NULL DEFAULT 0;
CREATE INDEX jobs_by_trial ON jobs (trial, turn, id) WHERE turn IS NOT NULL;
