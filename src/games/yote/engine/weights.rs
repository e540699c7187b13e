//! The evaluation's weights, as `solvery yote tune` prints them.

use super::eval::{ROLES, TERMS};

pub(crate) type Weights = [[i16; TERMS.len()]; ROLES.len()];

/// A row for each term and a column for each role.
type Rows = [[i16; ROLES.len()]; TERMS.len()];

pub(super) static FITTED: Weights = by_role(ROWS);

#[rustfmt::skip]
const ROWS: Rows = [
    // both hold, only it holds, only the enemy holds, level, ahead, behind
    [    0,    1,   -1,    0,   -1,    1], // being in this role
    [    2,  -13,  -14,  -13,  -21,  -20], // the move
    [   25,   18,   15,    0,   57,   59], // share of all stones, in 32nds
    [    0,    0,   -4,    0,    0,   -4], // too few stones to win
    [   -3,    4,    2,    0,  -10,    9], // one capture from too few
    [   17,   28,    0,    0,    0,    0], // reserve, up to 12
    [   67,   41,    0,    0,    0,    0], // reserve, up to 2
    [   30,   30,    0,    0,    0,    0], // reserve, up to 5
    [    9,   21,   30,   13,    8,   25], // corner stones
    [   25,   43,   42,   34,   23,   66], // edge stones
    [   -7,    0,  -23,  -17,    4,  -26], // stones next to the edge
    [    3,    7,   10,    5,    8,   32], // pairs of neighbours
    [    1,   23,   -2,   20,   17,   18], // loose stones: both sides open along a line
    [  -18,  -20,  -24,   -9,    8,  -12], // stones with no safe step
    [   -1,   15,    4,   10,    4,   26], // cells a safe step away
    [    2,    8,    1,    5,   -6,    0], // cells two safe steps away
    [  169,   94,   92,   58,   73,   53], // a threat
    [   22,   28,    2,    0,    2,    5], // safe cells to threaten from
    [   47,   30,   35,   22,   23,    4], // safe steps that threaten
    [   -4,   -8,   -7,    3,  -16,   -5], // safe steps that threaten, with the move
    [   82,   22,    6,    1,   -9,   -4], // safe cells that threaten twice
    [   43,    7,    4,    5,   -2,    3], // safe cells that threaten twice, with the move
    [  -25,  -20,  -25,  -24,   16,  -19], // stones touching the enemy
    [   -6,  -12,  -23,  -17,   -6,  -24], // enemy stones within two steps
];

/// A role's weights lie together, so that one side's sum is a few vector instructions.
const fn by_role(rows: Rows) -> Weights {
    let mut weights = [[0; TERMS.len()]; ROLES.len()];
    let mut index = 0;
    while index < TERMS.len() * ROLES.len() {
        let (term, role) = (index / ROLES.len(), index % ROLES.len());
        weights[role][term] = rows[term][role];
        index += 1;
    }
    weights
}
