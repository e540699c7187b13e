//! The evaluation's weights, as `solvery yote tune` prints them.

use super::terms::{ROLES, TERMS};
use crate::games::yote::search::score::Score;

/// Weights are in quarters of a hundredth of a stone.
pub(crate) const WEIGHT_SCALE: Score = 4;

pub(crate) type Weights = [[i16; TERMS.len()]; ROLES.len()];

/// A row for each term and a column for each role.
type Rows = [[i16; ROLES.len()]; TERMS.len()];

pub(crate) static FITTED: Weights = by_role(ROWS);

#[rustfmt::skip]
const ROWS: Rows = [
    // both hold, only it holds, only the enemy holds, level, ahead, behind
    [    0,    2,   -2,    0,   -1,    1], // being in this role
    [    7,  -12,  -15,  -11,  -23,  -22], // the move
    [   32,   20,   25,    0,   75,   98], // share of all stones, in 32nds
    [   -2,   -4,   -2,    0,    0,  -10], // too few stones to win
    [    7,    6,    4,    0,   -4,   17], // one capture from too few
    [   33,   52,    0,    0,    0,    0], // reserve, up to 12
    [   90,   68,    0,    0,    0,    0], // reserve, up to 2
    [   31,   55,    0,    0,    0,    0], // reserve, up to 5
    [    1,   33,   15,   22,   26,   35], // corner stones
    [   36,   68,   40,   26,   48,   85], // edge stones
    [  -17,  -13,  -26,   -9,   12,  -13], // stones next to the edge
    [   -2,   20,   10,    8,   14,   35], // pairs of neighbours
    [    8,   41,   13,   22,   26,   15], // loose stones: both sides open along a line
    [  -20,  -15,   -7,  -11,    2,   -8], // stones with no safe step
    [    6,   15,    4,   12,    8,   33], // cells a safe step away
    [   -2,    4,   -3,    4,   -4,   -3], // cells two safe steps away
    [  177,   80,  111,   67,   83,   76], // a threat
    [   18,   11,    7,    4,    1,    4], // safe cells to threaten from
    [   54,   16,   30,   18,   47,   17], // safe steps that threaten
    [  -11,  -19,  -12,   -7,    1,   -2], // safe steps that threaten, with the move
    [   78,   23,    3,   -5,  -11,    1], // safe cells that threaten twice
    [   36,    0,    6,    5,  -10,    7], // safe cells that threaten twice, with the move
    [  -42,  -41,  -23,  -33,    1,  -41], // stones touching the enemy
    [  -15,  -15,  -29,   -6,  -10,  -39], // enemy stones within two steps
];

/// A role's weights lie together, so that one side's sum is a few vector instructions.
const fn by_role(rows: Rows) -> Weights {
    let mut weights = [[0; TERMS.len()]; ROLES.len()];
    let mut index = 0;
    while index < TERMS.len() * ROLES.len() {
        let term = index / ROLES.len();
        let role = index % ROLES.len();
        weights[role][term] = rows[term][role];
        index += 1;
    }
    weights
}
