//! All the SQL, for SQLite and Postgres. It deals in rows; `http` decides how they are shown.

mod access;
mod answers;
mod arena;
mod arrival;
mod attempts;
mod batcher;
mod challenges;
mod database;
mod deliveries;
mod delivery;
mod disk;
mod endings;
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
mod long_reads;
mod migrations;
mod notices;
mod outbox;
mod polling;
mod postgres;
mod postgres_parameters;
mod postgres_url;
mod preparation;
mod queue;
mod readiness;
mod records;
mod retry;
mod session;
mod set_clearing;
mod set_puzzles;
mod sets;
mod signals;
mod sql;
mod sqlite;
mod standings;
mod stats;
mod timings;
mod transition;
mod trials;
mod turns;
mod values;
mod waiters;
mod webhook_secrets;
mod writer;

pub(crate) use access::{Owner, Visibility};
pub(crate) use answers::{NewAnswer, Question};
pub(crate) use arena::{
    Change, Contestant, GameFilter, GameResult, GameRow, GameStatus, Lobby, NewTournament,
    PairingRow, RatingFilter, RatingPlace, RatingRow, Seat, Sighting, StandingRow, Tally,
    TournamentRow,
};
pub(crate) use arrival::{Arrived, ClockReading};
pub(crate) use attempts::{AttemptLimits, AttemptRow, NewAttempt, NotStarted};
pub(crate) use challenges::{
    ChallengeRow, Division, NewChallenge, PlayerFilter, PlayerRow, Standing,
};
pub(crate) use deliveries::{Groups, Message, TryOutcome};
pub(crate) use delivery::{Delivery, DeliveryStatus};
pub(crate) use error::{Error, Result};
pub(crate) use handle::Store;
pub(crate) use idempotency::{Earlier, IdempotencyKey};
pub(crate) use instances::InstanceRow;
pub(crate) use job::{Failure, JobRow, JobSpec, Limit, Status};
pub(crate) use keys::ApiKey;
pub(crate) use leaderboard::{LeaderboardFilter, RankedRun};
pub(crate) use lifecycle::{Attempt, Ending, NewJob, Sender, Stage};
pub(crate) use listing::{Detail, JobFilter, JobOrder, Paging};
pub(crate) use preparation::{Prepared, SetClaim, Settled};
pub(crate) use queue::{Among, Backlog, Claim, Lease};
pub(crate) use sets::{NewSet, SetFilter, SetRow, SetStatus, SetTerms};
pub(crate) use signals::Topic;
pub(crate) use standings::{EntrantFilter, EntrantRow, Merit, Place};
pub(crate) use stats::TimingGroup;
pub(crate) use trials::{First, Trial};
pub(crate) use values::{Flag, Json, KeyText, Micros, Time, hash_of, new_id};
pub(crate) use waiters::Subscription;
pub(crate) use webhook_secrets::WebhookSecret;
