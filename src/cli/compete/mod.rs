//! `solvery compete`: entering a program for a server's puzzle set.

mod command;
mod courier;
mod replies;
mod running;
mod standing;

pub(super) use command::Compete;
