//! Where ships can still go on a part-marked board, with no further deduction.

use super::ship_class::ShipClass;
use super::state::State;
use crate::games::bimaru::rules::{Axis, ByAxis, Grid, Puzzle, Ship};

/// Why the ships of a length cannot be placed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Misfit {
    /// One of this length is finished, and the fleet has none.
    Foreign(usize),
    /// More of this length are finished than the fleet has.
    TooMany(usize),
    /// So many `ships` are left, and their `places` cannot hold them.
    NoRoom { length: usize, ships: usize, places: usize },
}

pub(crate) struct Placements(State);

impl Placements {
    /// The puzzle must have a solution.
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut state = State::new(puzzle);
        // No named rule adds up the clues, so a player could not follow a step that used this.
        state.board.unclued_need = ByAxis([i32::MAX; 2]);
        Self(state)
    }

    /// The ships that are not `finished`, longest first. No line may hold more than its clue.
    pub fn given(
        &self,
        ships: &Grid,
        water: &Grid,
        finished: &[Ship],
    ) -> Result<Vec<ShipClass>, Misfit> {
        let mut state = self.0.clone();
        for row in 0..state.board.size.height {
            state.board.flood(Axis::Across, row, water[Axis::Across][row]);
            state.board.fill(Axis::Across, row, ships[Axis::Across][row]);
        }
        for ship in finished {
            let lacks = |state: &State| state.classes.iter().all(|it| it.length != ship.length);
            if lacks(&self.0) {
                return Err(Misfit::Foreign(ship.length));
            } else if lacks(&state) {
                return Err(Misfit::TooMany(ship.length));
            }
            state.place(*ship);
        }
        let mut cover = ByAxis::default();
        let mut links = ByAxis::default();
        for class in &mut state.classes {
            if class.narrow(&state.board, &mut cover, &mut links).is_err() {
                let ShipClass { length, left, options, .. } = *class;
                return Err(Misfit::NoRoom { length, ships: left, places: options });
            }
        }
        Ok(state.classes)
    }
}
