//! The service from outside: the real binary, over HTTP, on each database.

mod access;
mod batches;
mod challenges;
mod contract;
mod errors;
mod faults;
mod harness;
mod jobs;
mod moves;
mod postgres;
mod rankings;
mod storage;
mod upgrade;
