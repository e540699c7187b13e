//! Each kind of announcement, boards with no history, and conflicts, against brute force.

use fastrand::Rng;

use crate::games::battleship::rules::{Cell, Cells, History, Rules, Ship, Shot, cells_of};
use crate::games::battleship::search::position::Position;
use crate::games::battleship::search::{conflict, enumeration, sweep};
use crate::games::battleship::testing::{ample, every_layout, random_rules};

/// The ship on a cell, and whether it is said to have sunk.
fn look(rules: &Rules, ships: &[Ship], cell: Cell, struck: Cells) -> Option<(Ship, bool)> {
    let ship = *ships.iter().find(|ship| ship.cells().contains(cell))?;
    Some((ship, rules.announce_sunk && ship.cells().iter().all(|own| struck.contains(own))))
}

/// A game whose first cells are shown as a board, and whose others are shots that each do or do not
/// tell their ship's length.
struct Telling {
    rules: Rules,
    on_board: Cells,
    shots: Vec<(Cell, bool)>,
}

impl Telling {
    fn random(rng: &mut Rng) -> Self {
        let rules = random_rules(rng, 20, 4);
        let mut cells: Vec<Cell> = Cells::board(rules.size()).iter().collect();
        rng.shuffle(&mut cells);
        cells.truncate(rng.usize(..=cells.len()));
        let shots = cells.split_off(if rng.bool() { 0 } else { rng.usize(..=cells.len()) });
        let shots = shots.into_iter().map(|cell| (cell, rng.bool())).collect();
        Self { rules, on_board: cells.into_iter().collect(), shots }
    }

    /// The board, and then a line for each shot.
    fn of(&self, ships: &[Ship]) -> Vec<String> {
        let mut board: String = (1..=self.rules.width).map(|column| format!("{column} ")).collect();
        for cell in Cells::board(self.rules.size()).iter() {
            board += if cell.column() == 0 { "\n" } else { "" };
            board.push(match look(&self.rules, ships, cell, self.on_board) {
                _ if !self.on_board.contains(cell) => '.',
                None => 'o',
                Some((_, false)) => 'x',
                Some((_, true)) => 's',
            });
        }
        let mut parts = vec![board];
        let mut struck = self.on_board;
        for &(cell, tells_length) in &self.shots {
            struck.insert(cell);
            let result = look(&self.rules, ships, cell, struck).map(|(ship, sunk)| {
                let length = if tells_length { ship.length.to_string() } else { String::new() };
                format!("{} {length}", if sunk { "sunk" } else { "hit" })
            });
            parts.push(format!("{} {}", Shot::at(cell), result.unwrap_or("miss".into())));
        }
        parts
    }

    fn history(&self, parts: &[String]) -> History {
        History::from_text(self.rules.clone(), &parts.join("\n")).unwrap()
    }
}

#[test]
fn a_layout_fits_when_it_would_be_told_in_the_same_words() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..400 {
        let telling = Telling::random(rng);
        let mut layouts = every_layout(&telling.rules);
        let told = telling.of(rng.choice(&layouts).unwrap());
        layouts.retain(|ships| telling.of(ships) == told);

        let position = Position::new(&telling.history(&told));
        let enumerated = enumeration::count(&position, &ample()).unwrap();
        for tally in [enumerated, sweep::count(&position, usize::MAX, &ample()).unwrap()] {
            assert_eq!(tally.layouts, layouts.len() as u128, "{told:?} in {:?}", telling.rules);
            for cell in Cells::board(telling.rules.size()).iter() {
                let on_cell = layouts.iter().filter(|ships| cells_of(ships).contains(cell));
                assert_eq!(tally.covering(cell), on_cell.count() as u128, "{told:?}");
            }
        }
    }
}

#[test]
fn the_conflict_is_the_first_shot_that_leaves_no_layout() {
    let rng = &mut Rng::with_seed(2);
    let mut conflicts = 0;
    for _ in 0..400 {
        let telling = Telling::random(rng);
        let all: Vec<_> = every_layout(&telling.rules).iter().map(|it| telling.of(it)).collect();
        // Each part is true of one of two layouts, which may together be true of none.
        let two = [0, 1].map(|_| rng.choice(&all).unwrap());
        let told: Vec<String> =
            (0..two[0].len()).map(|part| two[rng.usize(..2)][part].clone()).collect();

        let agreed =
            |other: &Vec<String>| other.iter().zip(&told).take_while(|(a, b)| a == b).count();
        let most_parts = all.iter().map(agreed).max().unwrap();
        let expected = (most_parts < told.len()).then(|| most_parts - 1);
        assert_eq!(conflict(&telling.history(&told), &ample()), Ok(expected), "{told:?}");
        conflicts += usize::from(expected.is_some());
    }
    assert!(conflicts > 50);
}
