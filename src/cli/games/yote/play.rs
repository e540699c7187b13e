//! `solvery yote play`: a game in the terminal.

use std::io::{self, BufRead, Write};
use std::time::Duration;

use anyhow::Result;
use clap::{Arg, ArgMatches, Command, value_parser};
use fastrand::Rng;
use strum::VariantArray;

use super::flags::{new_game, resources, rule_flags, seed};
use crate::cli::exit::Exit;
use crate::cli::games::flags::{defaulted, number, seed_flag};
use crate::cli::table_folder::TableFolder;
use crate::cli::typed::{LONGEST_TYPED_LINE, read_line};
use crate::games::yote::{Colour, Game, Level, Move, Player, PlayerKind};
use crate::input::text;
use crate::search::{Budget, Resources};

const HELP: &str = "Type a drop (c3), a step (c3c4) or a jump with its bonus (c4a4xb2), \
                    or: moves, hint, undo, quit.";

pub(super) fn command() -> Command {
    let seat = |name: &'static str, default: &'static str, help: &'static str| {
        let names = ["human"].into_iter().chain(PlayerKind::VARIANTS.iter().map(<&str>::from));
        let names = names.chain(Level::all().map(Level::name));
        let flag = Arg::new(name).long(name).value_name("PLAYER").default_value(default);
        flag.value_parser(names.collect::<Vec<_>>()).ignore_case(true).help(help)
    };
    let time = number("move-time-ms", "How long minimax thinks").default_value("500");
    let depth = number("depth", "How many plies minimax looks ahead, at most");
    let level = number("level", "How well minimax plays, from 1, for a beginner, to 8");
    Command::new("play")
        .about("Play a game in the terminal, or watch one")
        .arg(seat("first", "human", "Who has O, and moves first").short('o'))
        .arg(seat("second", "minimax", "Who has X").short('x'))
        .arg(time.value_parser(value_parser!(u64).range(1..=600_000)))
        .arg(depth.value_parser(value_parser!(u8).range(1..=64)))
        .arg(level.value_parser(value_parser!(u32).range(1..=8)).conflicts_with("depth"))
        .args(rule_flags())
        .args([seed_flag(), TableFolder::flag()])
}

pub(super) fn run(matches: &ArgMatches) -> Result<Exit> {
    let mut table = Table {
        game: new_game(matches)?,
        before_human_moves: Vec::new(),
        seats: [seat(matches, "first")?, seat(matches, "second")?],
        adviser: player(matches, PlayerKind::Minimax)?,
        move_time: Duration::from_millis(defaulted(matches, "move-time-ms")),
        resources: resources(matches),
        rng: seed(matches)?.rng(),
    };
    table.play(&mut io::stdin().lock(), &mut io::stdout().lock())?;
    Ok(Exit::Answered)
}

fn player(matches: &ArgMatches, kind: PlayerKind) -> Result<Player> {
    let player = Player::new(kind);
    match matches.get_one::<u8>("depth") {
        Some(&depth) => Ok(player.with_depth(depth.into())?),
        None => Ok(player),
    }
}

/// The player that a flag names; `None` is a human.
fn seat(matches: &ArgMatches, flag: &str) -> Result<Option<Player>> {
    let name: &String = matches.get_one(flag).expect("it has a default");
    let kind = PlayerKind::VARIANTS.iter().find(|kind| kind.to_string().eq_ignore_ascii_case(name));
    Ok(match (kind, matches.get_one("level")) {
        (Some(PlayerKind::Minimax), Some(&level)) => Some(Player::at_level(level)?),
        (Some(&kind), _) => Some(player(matches, kind)?),
        (None, _) => Level::named(name).map(Player::of_level),
    })
}

struct Table {
    game: Game,
    before_human_moves: Vec<Game>,
    /// O's player, then X's; `None` is a human.
    seats: [Option<Player>; 2],
    adviser: Player,
    move_time: Duration,
    resources: Resources,
    rng: Rng,
}

impl Table {
    fn play(&mut self, input: &mut impl BufRead, out: &mut impl Write) -> Result<()> {
        if self.seats.iter().any(Option::is_none) {
            writeln!(out, "{HELP}")?;
        }
        loop {
            write!(out, "\n{}", self.game)?;
            if self.game.outcome().is_some() {
                return Ok(());
            }
            let colour = self.game.turn();
            if let Some(player) = self.seats[usize::from(colour == Colour::X)] {
                let played = self.choose(player);
                writeln!(out, "{colour} ({}) plays {played}", player.name())?;
                self.game = self.game.play(played)?;
            } else if let Some(next) = self.ask(input, out)? {
                self.game = next;
            } else {
                return Ok(writeln!(out, "\nThe game is left unfinished.")?);
            }
        }
    }

    fn choose(&mut self, player: Player) -> Move {
        let budget = Budget::sharing(self.move_time, &self.resources);
        player.choose(&self.game, &mut self.rng, &budget).best().played()
    }

    /// Talks to the human until the game changes. `None` means that they have left.
    fn ask(&mut self, input: &mut impl BufRead, out: &mut impl Write) -> Result<Option<Game>> {
        loop {
            write!(out, "{}> ", self.game.turn())?;
            out.flush()?;
            let Some(typed) = read_typed(input)? else { return Ok(None) };
            match typed.as_str() {
                "quit" | "exit" => return Ok(None),
                "" | "help" | "?" => writeln!(out, "{HELP}")?,
                "moves" => writeln!(out, "{}", self.listed_moves())?,
                "hint" => writeln!(out, "Try {}.", self.choose(self.adviser))?,
                "undo" => match self.before_human_moves.pop() {
                    Some(earlier) => return Ok(Some(earlier)),
                    None => writeln!(out, "There is no move to take back.")?,
                },
                text => match self.game.read_move(text) {
                    Ok(played) => {
                        self.before_human_moves.push(self.game);
                        return Ok(Some(self.game.play(played)?));
                    }
                    Err(fault) => writeln!(out, "{fault}")?,
                },
            }
        }
    }

    fn listed_moves(&self) -> String {
        let legal = self.game.legal_moves();
        let texts: Vec<_> = legal.moves.iter().map(Move::to_string).collect();
        texts.join(" ") + if legal.truncated { " and more" } else { "" }
    }
}

/// The next line in lower case and without blanks, so that `C3 C4` is `c3c4`.
fn read_typed(input: &mut impl BufRead) -> Result<Option<String>> {
    let line = read_line(input, LONGEST_TYPED_LINE)?.map(|line| line.to_lowercase());
    Ok(line.map(|line| text::lines(&line).flat_map(|line| line.words()).collect()))
}
