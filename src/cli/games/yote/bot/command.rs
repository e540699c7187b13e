//! The flags of `bot`, and its round: ask for a game, play it, report.

use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{ArgMatches, Args, Command, FromArgMatches, value_parser};
use serde_json::{Value, json};

use super::engine::Engine;
use super::replies::{ArenaGame, Ratings, Seated};
use super::seat;
use crate::cli::client::{Client, ServerFlag};
use crate::cli::exit::Exit;
use crate::cli::refused::Refused;
use crate::cli::remarks::tell;
use crate::games::yote::{Colour, Switches, WireRules};
use crate::http::escaped;
use crate::store::new_id;

const TIME_TO_ASK_AGAIN: Duration = Duration::from_secs(10);

#[derive(Args)]
struct Bot {
    #[command(flatten)]
    server: ServerFlag,
    /// The name to play under. An API key's name replaces it
    #[arg(long, value_name = "NAME")]
    submitter: Option<String>,
    /// A player, or the house: level-1 to level-8 [default: anyone else]
    #[arg(long, value_name = "NAME")]
    opponent: Option<String>,
    /// Play this tournament's games, under its rules and clock
    #[arg(long, value_name = "NAME", conflicts_with_all = ["opponent", "side", "rules", "initial_ms", "increment_ms"])]
    tournament: Option<String>,
    /// How many games to play [default: 1, or all of a tournament's]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The side to play; O moves first [default: either]
    #[arg(long, value_parser = ["O", "X"], ignore_case = true)]
    side: Option<String>,
    /// standard, basic, extended, or switches such as 'basic height=4' [default: standard]
    #[arg(long)]
    rules: Option<String>,
    /// Each side's time at the start [default: 60000]
    #[arg(long, value_name = "N")]
    initial_ms: Option<u64>,
    /// The time that each move earns [default: 500]
    #[arg(long, value_name = "N")]
    increment_ms: Option<u64>,
    /// An option of the engine's, such as Level=3; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    option: Vec<(String, String)>,
    /// The engine and its arguments
    #[arg(last = true, required = true)]
    engine: Vec<OsString>,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    if name.eq_ignore_ascii_case("rules") {
        return Err("the engine is told each game's rules; ask for others with --rules");
    }
    Ok((name.to_owned(), value.to_owned()))
}

pub(in crate::cli::games::yote) fn command() -> Command {
    Bot::augment_args(Command::new("bot")).about("Play in a server's arena with any UGI engine")
}

pub(in crate::cli::games::yote) fn run(matches: &ArgMatches) -> Result<Exit> {
    Bot::from_arg_matches(matches)?.run()?;
    Ok(Exit::Answered)
}

impl Bot {
    fn run(self) -> Result<()> {
        let request = self.request()?;
        let client = Arc::new(self.server.connect()?);
        // Before any game is asked for, so that an engine which cannot start loses none.
        let mut engine = Engine::start(&self.engine, &self.option)?;
        #[cfg(unix)]
        crate::cli::signals::before_ending_on_a_signal(seat::give_up)?;

        let mut out = io::stdout();
        let mut games_left = self.games.unwrap_or(self.tournament.as_ref().map_or(1, |_| u64::MAX));
        let mut name = None;
        while games_left > 0 {
            engine.new_game()?;
            let Some(seated) = ask_for_game(&client, &request)? else { break };
            let side = seated.side;
            let game = seat::play(&client, seated, &mut engine)?;
            // Otherwise it was aborted, and is asked for again.
            if let Some(report) = report(&game, side, &client) {
                writeln!(out, "{report}")?;
                name = Some(game.player(side).to_owned());
                games_left -= 1;
            }
        }

        if let Some(name) = name {
            write!(out, "{}", rating(&client, &name)?)?;
        }
        if let Some(tournament) = &self.tournament {
            let place = format!("{}/v1/arena/tournaments/{}", client.url(), escaped(tournament));
            writeln!(out, "The standings are at {place}")?;
        }
        Ok(())
    }

    fn request(&self) -> Result<Value> {
        let mut request = json!({
            "submitter": self.submitter,
            "opponent": self.opponent,
            "side": self.side,
            "tournament": self.tournament,
        });
        if let Some(rules) = &self.rules {
            request["rules"] = json!(WireRules::from(&Switches::from_flag(rules)?.resolve()?));
        }
        for (name, time) in [("initial_ms", self.initial_ms), ("increment_ms", self.increment_ms)] {
            if let Some(time) = time {
                request["clock"][name] = time.into();
            }
        }
        Ok(request)
    }
}

/// `None` if a tournament has no game left.
fn ask_for_game(client: &Client, request: &Value) -> Result<Option<Seated>> {
    loop {
        let error = match client.post("/v1/arena/games", request, Some(&new_id())) {
            Ok(seated) => return Ok(Some(seated)),
            Err(error) => error.downcast::<Refused>()?,
        };
        // A run that was killed may have left a waiting game, whose pairing opens again once that
        // is aborted.
        if error.is("all-games-asked-for") {
            tell("the server", &error.to_string());
            thread::sleep(TIME_TO_ASK_AGAIN);
        } else if error.status == 409 {
            return Ok(None);
        } else if error.is("missing-field") {
            bail!("give a name with --submitter");
        } else {
            return Err(error.into());
        }
    }
}

fn report(game: &ArenaGame, side: Colour, client: &Client) -> Option<String> {
    let outcome = game.outcome?;
    let result = match outcome.winner {
        None => "Drew with",
        Some(winner) if winner == side => "Beat",
        Some(_) => "Lost to",
    };
    let opponent = game.player(side.other());
    let place = format!("{}/v1/arena/games/{}", client.url(), game.id);
    Some(format!("{result} {opponent} as {side} at ply {} ({outcome}): {place}", game.moves.len()))
}

/// A line, or nothing if no game was rated.
fn rating(client: &Client, name: &str) -> Result<String> {
    let Ratings { entries } = client.get(&format!("/v1/arena/ratings?player={}", escaped(name)))?;
    Ok(entries.first().map_or_else(String::new, |entry| {
        format!(
            "{name} is rated {:.0} ± {:.0}, at rank {}; rated games: {}\n",
            entry.rating,
            2.0 * entry.deviation,
            entry.rank,
            entry.games
        )
    }))
}
