//! The HTTP API: one file a resource, with its wire types, and what the resources share.

mod app;
mod batches;
mod challenge_schema;
mod challenges;
mod extract;
mod gate;
mod health;
mod jobs;
mod keyring;
mod middleware;
mod openapi;
mod operations;
mod problem;
mod rankings;
mod resources;
mod router;
mod server;
mod settings;
mod site;
mod wire;

pub(crate) use openapi::document as openapi_document;
pub(crate) use server::Server;
pub(crate) use settings::{Settings, duration};
