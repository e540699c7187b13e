//! `solvery keys`: creating, listing and revoking API keys.

use std::io::{self, Write};

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, Subcommand};

use super::database::Database;
use crate::operation::Options;
use crate::store::Store;

#[derive(Args)]
pub(super) struct Keys {
    #[command(flatten)]
    database: Database,
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Print a new key, once. From the first key on, every client needs one
    Create {
        /// Shown as the submitter of the key's jobs
        name: String,
        /// Make it an organiser's key, which may also make and delete puzzle sets
        #[arg(long)]
        admin: bool,
    },
    /// List the keys' names
    List,
    /// Make a key useless
    Revoke {
        /// The key's name, as `list` shows it
        name: String,
    },
}

impl Keys {
    pub async fn run(self) -> Result<()> {
        let store = Store::open(&self.database.url).await?;
        let outcome = self.action.run(&store).await;
        store.close().await;
        Ok(io::stdout().write_all(outcome?.as_bytes())?)
    }
}

impl Action {
    async fn run(self, store: &Store) -> Result<String> {
        match self {
            Self::Create { name, admin } => {
                let name = read_name(&name)?;
                let secret = store.create_key(&name, admin).await?;
                Ok(secret.with_context(|| format!("there is a key named {name:?} already"))? + "\n")
            }
            Self::List => {
                let lines = store.keys().await?.into_iter().map(|key| {
                    let state =
                        key.revoked_at.map_or("active".into(), |time| format!("revoked {time}"));
                    let role = if key.admin.0 { "\tadmin" } else { "" };
                    format!("{}\tcreated {}\t{state}{role}\n", key.name, key.created_at)
                });
                Ok(lines.collect())
            }
            Self::Revoke { name } => {
                // A key from an earlier release may have a name that is not in the normal form.
                let is_exact = store.keys().await?.iter().any(|key| key.name == name);
                let name = if is_exact { name } else { read_name(&name)? };
                ensure!(store.revoke_key(&name).await?, "there is no active key named {name:?}");
                Ok(String::new())
            }
        }
    }
}

fn read_name(written: &str) -> Result<String> {
    let name =
        Options::read_name(Some(written), "").map_err(|fault| anyhow!("the name: {fault}"))?;
    name.context("a key needs a name")
}
