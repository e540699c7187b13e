//! The OpenAPI document, from the handlers and the table of operations.
//!
//! Its shapes are those that the generators of Python and TypeScript clients both read well;
//! docs/architecture.md lists them.

mod contests;
mod document;
mod errors;
mod jobs;
mod json;
mod operations;

pub(crate) use document::document;
