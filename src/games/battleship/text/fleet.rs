//! A layout as a player types it: `A1 across, C3 down`, the longest ship first.

use super::cell_name::WrittenCell;
use crate::games::battleship::rules::{Direction, Game, Letters, RawShip, Rules, Ship};
use crate::input::text::{quoted, words};
use crate::input::{counted, named};

/// The error is a sentence for the player.
pub(crate) fn read_fleet(text: &str, rules: &Rules, letters: Letters) -> Result<Vec<Ship>, String> {
    let mut words = words(text).peekable();
    let mut starts = Vec::new();
    while let Some(&first) = words.peek() {
        let Some(WrittenCell::Name(name)) = WrittenCell::take(&mut words) else {
            return Err(format!("{} is not a cell such as B7, nor across or down", quoted(first)));
        };
        let direction = words.next_if(|word| named::<Direction>(word).is_some()).and_then(named);
        starts.push((name.place(letters), direction));
    }
    if starts.len() != rules.fleet.len() {
        let cells = counted(starts.len(), "cell");
        return Err(format!("the ships are {:?}, and that gives {cells}", rules.fleet));
    }

    let mut ships = Vec::new();
    for ((place, direction), &length) in starts.into_iter().zip(&rules.fleet) {
        let direction = direction.or((length == 1).then_some(Direction::Across));
        let direction =
            direction.ok_or_else(|| format!("{place} needs across or down after it"))?;
        ships.push(RawShip { place, length: length as u8, direction });
    }
    let (game, violations) = Game::set_up(rules, &ships);
    violations.first().map_or(Ok(game.ships), |violation| Err(violation.to_string()))
}
