//! Reading the commands, and answering all but `go`.

use std::io;

use anyhow::{Context, Result, anyhow, bail};
use clap::{ArgMatches, Command};

use super::go::{Limits, Search, say};
use super::options::Options;
use crate::cli::exit::Exit;
use crate::cli::games::yote::flags::resources;
use crate::cli::games::yote::lines::read_ugi_line;
use crate::cli::table_folder::TableFolder;
use crate::games::yote::{Colour, Game, PositionString};
use crate::input::text::quoted;
use crate::search::Resources;

/// What `go` answers when it has no move, since a runner would otherwise wait for ever.
const NO_MOVE: &str = "bestmove 0000";

pub(in crate::cli::games::yote) fn command() -> Command {
    Command::new("ugi")
        .about("Be an engine that speaks UGI on standard input and output")
        .arg(TableFolder::flag())
}

pub(in crate::cli::games::yote) fn run(matches: &ArgMatches) -> Result<Exit> {
    let options = Options::default();
    let mut session = Session {
        game: Some(Game::new(options.rules)),
        options,
        resources: resources(matches),
        search: None,
    };
    let mut input = io::stdin().lock();
    while let Some(line) = read_ugi_line(&mut input)? {
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            [] => {}
            ["quit", ..] => {
                session.stop();
                return Ok(Exit::Answered);
            }
            [command, ref rest @ ..] => {
                if let Err(error) = session.obey(command, rest) {
                    say(&format!("info string error: {error}"));
                }
            }
        }
    }
    session.finish_search();
    Ok(Exit::Answered)
}

struct Session {
    options: Options,
    resources: Resources,
    /// `None` after a position that was refused, so that no answer is about the one before.
    game: Option<Game>,
    search: Option<Search>,
}

impl Session {
    fn obey(&mut self, command: &str, words: &[&str]) -> Result<()> {
        match command {
            "ugi" => {
                say(concat!("id name solvery ", env!("CARGO_PKG_VERSION")));
                say("id author the solvery project");
                Options::declarations().iter().for_each(|option| say(option));
                say("ugiok");
            }
            "isready" => say("readyok"),
            "setoption" => self.set_option(words)?,
            "uginewgame" => self.game = Some(Game::new(self.options.rules)),
            "position" => {
                self.game = None;
                self.game = Some(self.read_position(words)?);
            }
            "go" => self.go(words).inspect_err(|_| say(NO_MOVE))?,
            "stop" => self.stop(),
            "query" => {
                let answer = self.answer(words);
                say(&format!("response {}", answer.as_deref().unwrap_or("unknown")));
                answer?;
            }
            _ => bail!("there is no command {}", quoted(command)),
        }
        Ok(())
    }

    fn set_option(&mut self, words: &[&str]) -> Result<()> {
        let rules_before = self.options.rules;
        self.options.set(words)?;
        if self.options.rules != rules_before {
            self.game = Some(Game::new(self.options.rules));
        }
        Ok(())
    }

    fn read_position(&self, words: &[&str]) -> Result<Game> {
        let mut parts = words.splitn(2, |word| *word == "moves");
        let start = match parts.next() {
            Some(["startpos"]) => Game::new(self.options.rules),
            Some(["fen", string @ ..]) => {
                let position = PositionString::read_whole(&string.join(" "));
                position.map_err(|why| anyhow!(why))?.to_game(self.options.rules)?
            }
            _ => bail!("a position is startpos or fen STRING, and then perhaps moves MOVE…"),
        };
        Ok(start.replay(parts.next().unwrap_or_default())?)
    }

    fn game(&self) -> Result<Game> {
        self.game.context("the last position was refused")
    }

    fn go(&mut self, words: &[&str]) -> Result<()> {
        self.finish_search();
        let game = self.game()?;
        if let Some(outcome) = game.outcome() {
            bail!("the game is over; {outcome}");
        }
        let limits = Limits::read(words, self.options.player(), game.turn())?;
        self.search = Some(Search::start(game, limits, self.options.threads, &self.resources));
        Ok(())
    }

    fn stop(&mut self) {
        if let Some(search) = self.search.take() {
            search.stop();
        }
    }

    fn finish_search(&mut self) {
        if let Some(search) = self.search.take() {
            search.finish();
        }
    }

    fn answer(&self, question: &[&str]) -> Result<String> {
        let game = self.game()?;
        Ok(match question {
            ["p1turn"] => (game.turn() == Colour::O).to_string(),
            ["gameover"] => game.outcome().is_some().to_string(),
            ["result"] => match game.outcome().map(|outcome| outcome.winner) {
                None => "none".into(),
                Some(None) => "draw".into(),
                Some(Some(Colour::O)) => "p1win".into(),
                Some(Some(Colour::X)) => "p2win".into(),
            },
            _ => bail!("a query is p1turn, gameover or result"),
        })
    }
}
