//! A server's puzzle set, as the commands read it.

use anyhow::{Result, anyhow};
use serde::Deserialize;

use super::client::Client;
use super::refused::Refused;
use super::remarks::tell;
use crate::http::escaped;
use crate::operation::RankBy;

#[derive(Deserialize)]
pub(super) struct Set {
    pub name: String,
    pub game: String,
    pub count: usize,
    pub rank_by: RankBy,
    pub time_limit_ms: u64,
    pub max_attempts: Option<u64>,
    status: String,
    /// Why it has failed, if it has.
    pub error: Option<Refused>,
}

impl Set {
    /// Waits until it is open, or has failed.
    pub fn once_prepared(client: &Client, name: &str) -> Result<Self> {
        let wait = |seconds: u32| client.get(&format!("/v1/sets/{}?wait={seconds}", escaped(name)));
        let mut set: Self = wait(1).map_err(|error| match Refused::status_of(&error) {
            Some(404) => anyhow!("there is no set {name:?}; {}/v1/sets lists them", client.url()),
            _ => error,
        })?;
        if set.is_preparing() {
            tell(name, "waiting while the server prepares the set");
        }
        while set.is_preparing() {
            set = wait(20)?;
        }
        Ok(set)
    }

    fn is_preparing(&self) -> bool {
        self.status == "preparing"
    }
}
