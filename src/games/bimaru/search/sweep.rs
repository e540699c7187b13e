//! Counting in bulk, by the broken-profile dynamic programming that Battleship uses too.

use super::propagation::{NO_CLUE, State, Sum};
use crate::games::bimaru::rules::{Axis, bits};
use crate::search::broken_profile::{self, Packing, Piece, Quota, estimated_bytes};
use crate::search::{Budget, GaveUp, MEGABYTE};

/// However much the budget has: a row's counts are indexed in 32 bits.
const MOST_BYTES: usize = MEGABYTE.saturating_mul(8192);

pub(super) struct Sweep {
    packing: Packing,
    pub estimated_bytes: usize,
}

impl Sweep {
    /// Goes whichever way round looks smaller; `None` if both look too large for the memory.
    /// `root` is propagated, and has no ship placed.
    pub fn new(root: &State, budget: &Budget) -> Option<Self> {
        let upright = packing_of(root);
        let mut turned = upright.clone();
        turned.transpose();
        let sweep = |packing| Self { estimated_bytes: estimated_bytes(&packing) as usize, packing };
        let smaller = [upright, turned].map(sweep).into_iter().min_by_key(|it| it.estimated_bytes);
        // The estimate is rough, so one that is a little over is worth a try.
        smaller.filter(|sweep| sweep.estimated_bytes / 2 <= budget.free_memory())
    }

    pub fn count(&self, budget: &Budget) -> Result<u128, GaveUp> {
        broken_profile::count(&self.packing, MOST_BYTES, budget)
    }
}

fn packing_of(root: &State) -> Packing {
    let board = &root.board;
    let mut pieces = Vec::new();
    for (kind, class) in root.classes.iter().enumerate() {
        for ship in class.ships(board.size) {
            let (height, width) = ship.direction.orient(1, ship.length);
            pieces.push(Piece { kind, corner: (ship.row, ship.column), height, width });
        }
    }
    Packing {
        rows: board.size.height,
        columns: board.size.width,
        margin: 1,
        fleet: root.classes.iter().map(|class| class.left).collect(),
        pieces,
        required: board.must.cells().collect(),
        quotas: quotas_of_clues(root).chain(root.open_sums().map(quota_of_sum)).collect(),
    }
}

/// A line with no undecided cell needs none, as its ship cells are required.
fn quotas_of_clues(State { board, .. }: &State) -> impl Iterator<Item = Quota> {
    let lines_of = |axis: Axis| (0..axis.lines(board.size)).map(move |line| (axis, line));
    Axis::BOTH.into_iter().flat_map(lines_of).filter_map(|(axis, line)| {
        let need = board.need[axis][line];
        let free = board.free[axis][line];
        (need != NO_CLUE && free != board.must[axis][line]).then(|| Quota {
            cells: bits(free).map(|place| (axis.orient(line, place), 1)).collect(),
            total: need.into(),
        })
    })
}

fn quota_of_sum(sum: &Sum) -> Quota {
    let cells = sum.terms.iter().map(|term| (term.cell(), term.weight.into())).collect();
    Quota { cells, total: sum.total }
}
