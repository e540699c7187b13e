//! A review for a learner: a line for each move, and the board at each blunder.

use super::reviewed::Reviewed;
use crate::games::yote::rules::{Colour, Game, Move};
use crate::games::yote::search::{FORCED_STONES, Judgement};
use crate::input::counted;

const LEGEND: &str = "A score is the lead in stones that the mover can expect after the move.\n";
const INDENT: &str = "       ";

/// `reviewed` has the first of the `moves`, or all of them.
pub(super) fn write_review(start: &Game, moves: &[Move], reviewed: &[Reviewed]) -> String {
    let mut text = format!("{LEGEND}\n");
    let mut game = *start;
    let mut judgements = Vec::new();
    // A number counts a pair of moves, as in a record.
    let plies = start.turn() as usize..;
    for ((played, entry), ply) in moves.iter().zip(reviewed).zip(plies) {
        text += &move_line(ply / 2 + 1, game.turn(), entry);
        let after = game.after(&played.bits);
        if entry.judgement == Judgement::Blunder {
            let lesson = format!("{game}{}", explanation(&game, &after, entry));
            let indented: String = lesson.lines().map(|line| format!("{INDENT}{line}\n")).collect();
            text += &format!("\n{indented}\n");
        }
        judgements.push((game.turn(), entry.judgement));
        game = after;
    }

    text.truncate(text.trim_end().len());
    text += "\n\n";
    if reviewed.len() < moves.len() {
        text += &format!("Only {} of the {} moves were judged.\n", reviewed.len(), moves.len());
    } else if let Some(outcome) = game.outcome() {
        text += &format!("The game is over; {outcome}.\n");
    }
    text + &summary(Colour::O, &judgements) + &summary(Colour::X, &judgements)
}

fn move_line(number: usize, mover: Colour, entry: &Reviewed) -> String {
    let Reviewed { played, best, judgement, .. } = entry;
    let score = in_words(entry.score);
    let mut line = format!("{number:3}. {mover} {played:<8} {score:>6}  {judgement}");
    if *judgement >= Judgement::Inaccuracy {
        line += &format!("; {best} was better ({})", in_words(entry.best_score));
    }
    line + "\n"
}

fn in_words(score: f64) -> String {
    match score {
        FORCED_STONES.. => "wins".into(),
        _ if score <= -FORCED_STONES => "loses".into(),
        _ => format!("{score:+.2}"),
    }
}

fn explanation(before: &Game, after: &Game, entry: &Reviewed) -> String {
    let Reviewed { played, best, score, best_score, .. } = entry;
    let cost = match (*best_score >= FORCED_STONES, *score <= -FORCED_STONES) {
        (true, true) => "turns a forced win into a forced loss".into(),
        (true, false) => "lets a forced win go".into(),
        (false, true) => "walks into a forced loss".into(),
        (false, false) => format!("gives up {:.1} stones", best_score - score),
    };
    let mut text = format!("{} played {played}, which {cost}.\n", before.turn());
    if let Some(reply) = &entry.reply {
        text += &format!("{} can answer {}.\n", after.turn(), with_captures(after, reply));
    }
    text + &format!("The better move was {}.\n", with_captures(before, best))
}

fn with_captures(game: &Game, written: &str) -> String {
    match game.read_move(written).map_or(0, |played| played.stones_taken()) {
        0 => written.into(),
        taken => format!("{written}, which takes {}", counted(taken as usize, "stone")),
    }
}

fn summary(colour: Colour, judgements: &[(Colour, Judgement)]) -> String {
    let count = |judgement| judgements.iter().filter(|&&made| made == (colour, judgement)).count();
    format!(
        "{colour} made {}, {} and {}.\n",
        counted(count(Judgement::Inaccuracy), "inaccuracy"),
        counted(count(Judgement::Mistake), "mistake"),
        counted(count(Judgement::Blunder), "blunder"),
    )
}
