//! Checking a game that is given as its boards.

use super::picture::{self, Picture};
use crate::games::battleship::rules::{
    Culprit, Game, Notation, RawShip, RawShot, Rules, Shot, Verdict, Violation,
};

/// Checks a game's boards. If its `shots` are given too, they must show the same strikes.
pub(crate) fn verify_boards(
    rules: &Rules,
    ships: &[RawShip],
    shots: Option<&[RawShot]>,
    boards: &[Vec<String>],
    notation: Notation,
) -> Verdict {
    let (mut game, mut violations) = Game::set_up(rules, ships);
    let mut pictured = game.clone();
    violations.extend(game.play_all(shots.unwrap_or_default()));
    violations.extend(replay(&mut pictured, boards, notation).err());
    if shots.is_none() {
        return Verdict::on(pictured, violations);
    }
    if violations.is_empty() && pictured.shots != game.shots {
        let detail = "the boards do not show the same strikes as the shots";
        violations.push(Violation::new("boards-differ", detail, Culprit::Boards));
    }
    Verdict::on(game, violations)
}

/// Plays the strikes that the boards show, up to the first board that is wrong.
fn replay(game: &mut Game, boards: &[Vec<String>], notation: Notation) -> Result<(), Violation> {
    if boards.is_empty() {
        return Err(Violation::new(
            "wrong-first-board",
            "there is no first board",
            Culprit::Boards,
        ));
    }
    for (index, rows) in boards.iter().enumerate() {
        let culprit = Culprit::Board(index);
        let fault =
            |code, what: &str| Err(Violation::new(code, format!("board {index} {what}"), culprit));
        let size = game.rules.size();
        let Some(Picture { ships, struck }) = picture::read(size, rows) else {
            return fault("malformed-board", &format!("is not {size} of the marks . # x o"));
        };
        if let Some(cell) = ((ships - game.ship_cells) | (game.ship_cells - ships)).nth(0) {
            return fault(
                "wrong-ships",
                &format!("differs from the ships at {}", notation.place(cell)),
            );
        }
        if let Some(cell) = (game.struck - struck).nth(0) {
            return fault(
                "strike-undone",
                &format!("has lost the strike at {}", notation.place(cell)),
            );
        }
        match (struck - game.struck).iter().collect::<Vec<_>>()[..] {
            [] if index == 0 || game.is_over() => {}
            [] => return fault("idle-before-end", "repeats before the game is over"),
            _ if index == 0 => return fault("wrong-first-board", "has strikes, but is the first"),
            [cell] => game.play(RawShot::written(Shot::at(cell), notation), culprit)?,
            _ => return fault("many-strikes", "adds more than one strike"),
        }
    }
    Ok(())
}
