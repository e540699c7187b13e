//! All the SQL, for SQLite and Postgres. It deals in rows; `http` decides how they are shown.

mod access;
mod challenges;
mod database;
mod error;
mod expiry;
mod handle;
mod idempotency;
mod insertion;
mod instances;
mod job;
mod keys;
mod large_reads;
mod leaderboard;
mod lifecycle;
mod listing;
mod migrations;
mod notices;
mod polling;
mod queue;
mod records;
mod session;
mod signals;
mod sql;
mod stats;
mod timings;
mod transition;
mod trials;
mod turns;
mod values;
mod waiters;
mod writer;

pub(crate) use access::{Owner, Visibility};
pub(crate) use challenges::{
    Answered, ChallengeRow, Division, NewChallenge, PlayerFilter, PlayerRow, Standing,
};
pub(crate) use error::{Error, Result};
pub(crate) use handle::Store;
pub(crate) use idempotency::{Earlier, IdempotencyKey};
pub(crate) use instances::InstanceRow;
pub(crate) use job::{Failure, JobRow, JobSpec, Limit, Status};
pub(crate) use keys::{ApiKey, hash_of};
pub(crate) use leaderboard::{LeaderboardFilter, RankedRun};
pub(crate) use lifecycle::{Attempt, Ending, NewJob, Sender, Stage};
pub(crate) use listing::JobFilter;
pub(crate) use queue::{Among, Backlog, Claim, Lease};
pub(crate) use signals::Topic;
pub(crate) use stats::TimingGroup;
pub(crate) use trials::Trial;
pub(crate) use values::{Flag, Json, KeyText, Micros, Time, new_id};
pub(crate) use waiters::Subscription;
