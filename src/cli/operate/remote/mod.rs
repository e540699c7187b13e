//! `--server`: requests are read and results are written here, and only the search is a server's.
//! That keeps the output the same.

mod batches;
mod job;
mod outstanding;
mod server;

pub(super) use server::Remote;
