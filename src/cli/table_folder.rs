//! `--tables`: where the precomputed tables are kept.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, ValueHint};
use etcetera::BaseStrategy;

use super::remarks::tell;
use crate::search::Tables;

#[derive(Args)]
pub(super) struct TableFolder {
    /// The folder that `solvery tables build` fills; an empty name means no tables [default:
    /// solvery/tables in the user's cache]
    // Not a `PathBuf`, which clap does not let be empty.
    #[arg(long, env = "SOLVERY_TABLES", value_name = "DIR", value_hint = ValueHint::DirPath)]
    tables: Option<OsString>,
}

impl TableFolder {
    /// For a command that is put together by hand.
    pub fn flag() -> Arg {
        let command = Self::augment_args(Command::new("any"));
        command.get_arguments().next().expect("there is one flag").clone()
    }

    /// The tables of such a command, which tells of a damaged one on standard error.
    pub fn named_in(matches: &ArgMatches) -> Option<Tables> {
        let folder = Self::from_arg_matches(matches).expect("the command has the flag");
        folder.open(|warning| tell("tables", warning))
    }

    /// `None` if the tables are turned off, or the user has no cache.
    pub fn open(&self, warn: fn(&str)) -> Option<Tables> {
        let path = match &self.tables {
            Some(name) if name.is_empty() => return None,
            Some(name) => PathBuf::from(name),
            None => etcetera::choose_base_strategy().ok()?.cache_dir().join("solvery/tables"),
        };
        Some(Tables::with_warnings(path, warn))
    }
}
