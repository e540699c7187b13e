//! All the SQL, for SQLite and Postgres. It deals in rows; `http` decides how they are shown.

mod access;
mod challenges;
mod database;
mod disk;
mod error;
mod expiry;
mod group;
mod handle;
mod idempotency;
mod insertion;
mod instances;
mod job;
mod keys;
mod leaderboard;
mod lifecycle;
mod limits;
mod listing;
mod migrations;
mod postgres;
mod postgres_parameters;
mod postgres_url;
mod queue;
mod readiness;
mod records;
mod retry;
mod session;
mod signals;
mod sql;
mod sqlite;
mod stats;
mod timings;
mod transition;
mod values;
mod writer;

pub(crate) use access::{Owner, Visibility};
pub(crate) use challenges::{
    ChallengeRow, Division, NewChallenge, PlayerFilter, PlayerRow, Standing,
};
pub(crate) use error::{Error, Result};
pub(crate) use handle::Store;
pub(crate) use idempotency::{Earlier, IdempotencyKey};
pub(crate) use instances::InstanceRow;
pub(crate) use job::{Failure, JobRow, JobSpec, Status};
pub(crate) use keys::{ApiKey, hash_of};
pub(crate) use leaderboard::{LeaderboardFilter, RankedRun};
pub(crate) use lifecycle::{Attempt, Ending, NewJob, Stage};
pub(crate) use listing::JobFilter;
pub(crate) use queue::{Backlog, Claim, Lease};
pub(crate) use signals::{Subscription, Topic};
pub(crate) use stats::TimingGroup;
pub(crate) use values::{Flag, Json, KeyText, Micros, Time, new_id};
