//! The service from outside: the real binary, over HTTP, on each database.

mod access;
mod arena;
mod attempts;
mod batches;
mod challenges;
mod compete;
mod contract;
mod errors;
mod fairness;
mod faults;
mod harness;
mod job_lists;
mod jobs;
mod memory;
mod moves;
mod postgres;
mod rankings;
mod remote_commands;
mod sets;
mod standings;
mod storage;
mod tables;
mod text;
mod threads;
mod upgrade;
mod webhooks;
