//! Delivering the outbox's messages to their webhooks, at least once each.

mod bulkheads;
mod courier;
mod dispatch;
mod schedule;
mod signature;
mod transport;

pub(crate) use courier::News;
pub(crate) use dispatch::start_delivering;
pub(crate) use signature::written_secret;
