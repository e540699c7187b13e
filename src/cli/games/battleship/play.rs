//! `solvery battleship play`: a game in the terminal, or help in a game against someone else.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use super::advice::Advice;
use super::duel::Duel;
use super::engine::Engine;
use super::terminal::converse;
use crate::cli::exit::Exit;
use crate::cli::inputs::Source;
use crate::cli::operate::{flag_of_request, with_flags};
use crate::cli::remarks::tell;
use crate::games::battleship::{self, Turn};
use crate::operation::{Draft, Endpoint, Options, Scalar};

/// A game in the terminal takes the settings of this request.
const MOVE: Endpoint = Endpoint { game: &battleship::GAME, operation: &battleship::MOVE };

pub(super) fn command() -> Command {
    let switch = |name| Arg::new(name).long(name).action(ArgAction::SetTrue);
    let advise = switch("advise").help("Advise in a game against someone else");
    let shoot_again =
        switch("shoot-again").conflicts_with("advise").help("A hit earns another shot");
    let file = Arg::new("file")
        .value_name("FILE")
        .requires("advise")
        .value_parser(value_parser!(PathBuf))
        .help("With --advise, the shots or the board so far");
    Command::new("play")
        .about("Play a game in the terminal, or get advice in one against someone else")
        .args([advise, shoot_again, file])
        .args(flags_of_move().map(|scalar| flag_of_request(&scalar)))
        .mut_arg("opponent", |flag| {
            flag.help("How the fleet that the engine looks for was placed [default: hides]")
        })
}

fn flags_of_move() -> impl Iterator<Item = Scalar> {
    let suits = |scalar: &Scalar| scalar.name != "notation" && !Options::has(&scalar.name);
    MOVE.scalars().into_iter().filter(suits)
}

pub(super) fn run(matches: &ArgMatches) -> Result<Exit> {
    let turn = read_turn(matches)?;
    let engine = Engine::new(&turn);
    let history = turn.situation.history;
    let input = &mut io::stdin().lock();
    let out = &mut io::stdout().lock();
    if matches.get_flag("advise") {
        converse(&mut Advice::new(history, engine), input, out)?;
    } else {
        let mut duel = Duel::new(history.rules(), engine, matches.get_flag("shoot-again"))?;
        converse(&mut duel, input, out)?;
    }
    Ok(Exit::Answered)
}

fn read_turn(matches: &ArgMatches) -> Result<Turn> {
    let Draft { mut fields, notes } = match matches.get_one::<PathBuf>("file") {
        Some(path) if path == "-" => bail!("standard input is for what you type; name a file"),
        Some(path) => read_game(&Source::read(path))?,
        None => Draft::default(),
    };
    // People seldom place ships at random.
    fields.entry("opponent").or_insert("hides".into());
    let mut fields = with_flags(fields, flags_of_move(), matches)?;
    fields.insert("notation".into(), "letters".into());
    fields.retain(|name, _| !Options::has(name));
    Ok(battleship::read_turn(&fields.into()).map_err(|fault| notes.locate(fault))?)
}

fn read_game(source: &Source) -> Result<Draft> {
    let mut games = source.inputs(MOVE);
    let Some(game) = games.next() else { return Ok(Draft::default()) };
    let draft = game.draft.context(game.name)?;
    if games.next().is_some() {
        bail!("{} holds more than one game", source.name);
    }
    draft.notes.clone().into_sentences().iter().for_each(|note| tell(&source.name, note));
    Ok(draft)
}
