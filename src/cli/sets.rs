//! `solvery sets create`: making a server's puzzle set from files.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::builder::PossibleValuesParser;
use clap::{Args, Subcommand};
use serde::de::IgnoredAny;
use serde_json::json;

use super::client::ServerFlag;
use super::columns::columns;
use super::puzzle_files::read_puzzles;
use super::remote_set::Set;
use crate::contests::ContestGame;
use crate::input::duration;

#[derive(Subcommand)]
pub(super) enum Sets {
    /// Make a set of the puzzles in some files, and wait until it is open
    Create(Create),
}

#[derive(Args)]
pub(super) struct Create {
    /// Up to 64 of a-z, 0-9 and -
    name: String,
    /// Puzzles as text, JSON or JSON Lines, or a folder of such files; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The puzzles' game
    #[arg(long, value_parser = PossibleValuesParser::new(ContestGame::all().map(ContestGame::name)))]
    game: String,
    #[command(flatten)]
    server: ServerFlag,
    /// What decides between entrants who solve as many [default: time]
    #[arg(long, value_name = "WHAT", value_parser = ["time", "moves"])]
    rank_by: Option<String>,
    /// For a whole attempt [default: 1h]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// For each entrant [default: no limit]
    #[arg(long, value_name = "N")]
    max_attempts: Option<u32>,
}

impl Sets {
    pub fn run(self) -> Result<()> {
        let Self::Create(create) = self;
        Ok(io::stdout().write_all(create.run()?.as_bytes())?)
    }
}

impl Create {
    /// Gives each puzzle's index and file, since entrants and verdicts know only the index.
    fn run(self) -> Result<String> {
        let (files, puzzles) = read_puzzles(ContestGame::named(&self.game)?, &self.files)?;
        let request = json!({
            "name": self.name,
            "game": self.game,
            "puzzles": puzzles.iter().map(|puzzle| puzzle.json()).collect::<Vec<_>>(),
            "rank_by": self.rank_by,
            "time_limit_ms": self.time_limit.map(|limit| limit.as_millis() as u64),
            "max_attempts": self.max_attempts,
        });
        let client = self.server.connect()?;
        client.post::<IgnoredAny>("/v1/sets", &request, None)?;
        if let Some(error) = Set::once_prepared(&client, &self.name)?.error {
            let file = error.index_in("/puzzles/").and_then(|index| files.get(index));
            return Err(anyhow!(error)
                .context(format!("the set has failed on {}", file.unwrap_or(&self.name))));
        }

        let mut rows = vec![vec!["index".to_owned(), "file".to_owned()]];
        rows.extend(
            files.into_iter().enumerate().map(|(index, file)| vec![index.to_string(), file]),
        );
        let command = format!("solvery compete {} --server {} -- PROGRAM", self.name, client.url());
        Ok(format!("{}\nThe set is open. To enter it: {command}\n", columns(&rows, &[1])))
    }
}
