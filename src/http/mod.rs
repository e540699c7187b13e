//! The HTTP API: one file a resource, with its wire types, and what the resources share.

mod app;
mod batch_request;
mod batches;
mod buffers;
mod challenge_schema;
mod challenges;
mod connections;
mod events;
mod extract;
mod format;
mod gate;
mod health;
mod jobs;
mod keyring;
mod middleware;
mod monitor;
mod notes;
mod openapi;
mod operations;
mod problem;
mod rankings;
mod resources;
mod router;
mod server;
mod settings;
mod site;
mod sorted;
mod upload;
mod value_limit;
mod wire;

pub(crate) use monitor::Monitor;
pub(crate) use openapi::document as openapi_document;
pub(crate) use server::Server;
pub(crate) use settings::{Settings, duration};
