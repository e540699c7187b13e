//! The features of a position that the evaluation weighs.

use crate::games::yote::rules::{Bits, Direction, Grid, Position, Rules, Side};

/// What is counted for each side, in the order of [`Terms::counts`].
pub(crate) const TERMS: [&str; 24] = [
    "being in this role",
    "the move",
    "share of all stones, in 32nds",
    "too few stones to win",
    "one capture from too few",
    "reserve, up to 12",
    "reserve, up to 2",
    "reserve, up to 5",
    "corner stones",
    "edge stones",
    "stones next to the edge",
    "pairs of neighbours",
    "loose stones: both sides open along a line",
    "stones with no safe step",
    "cells a safe step away",
    "cells two safe steps away",
    "a threat",
    "safe cells to threaten from",
    "safe steps that threaten",
    "safe steps that threaten, with the move",
    "safe cells that threaten twice",
    "safe cells that threaten twice, with the move",
    "stones touching the enemy",
    "enemy stones within two steps",
];

/// Each side has its own weights, by who still has a reserve and, once nobody does, who leads.
pub(crate) const ROLES: [&str; 6] =
    ["both hold", "only it holds", "only the enemy holds", "level", "ahead", "behind"];

/// What one side has.
pub(crate) struct Terms {
    /// An index into [`ROLES`].
    pub role: usize,
    pub counts: [i16; TERMS.len()],
}

/// The mover's terms, then the waiter's.
#[inline(always)]
pub(crate) fn terms<G: Grid>(grid: G, rules: &Rules, position: &Position<G::Set>) -> [Terms; 2] {
    let Position { mover, waiter, .. } = *position;
    [side_terms(grid, rules, mover, waiter, true), side_terms(grid, rules, waiter, mover, false)]
}

/// An index into [`ROLES`].
#[inline(always)]
fn role<S>(own: Side<S>, enemy: Side<S>) -> usize {
    match (own.reserve > 0, enemy.reserve > 0) {
        (true, true) => 0,
        (true, false) => 1,
        (false, true) => 2,
        (false, false) if own.stones == enemy.stones => 3,
        (false, false) if own.stones > enemy.stones => 4,
        (false, false) => 5,
    }
}

#[inline(always)]
fn side_terms<G: Grid>(
    grid: G,
    rules: &Rules,
    own: Side<G::Set>,
    enemy: Side<G::Set>,
    has_move: bool,
) -> Terms {
    let vacant = grid.all() & !(own.board | enemy.board);
    let Scope { safe, steps, mobile, attacks, forks } = Scope::of(grid, own.board, enemy.board);
    let Rings { corners, edge, next_to_edge } = Rings::of(grid);
    let neighbours =
        grid.shift(own.board, Direction::Left) | grid.shift(own.board, Direction::Down);
    let with_move = |count: u32| if has_move { count } else { 0 };
    let counts = [
        1,
        has_move.into(),
        32 * u32::from(own.stones) / u32::from(own.stones + enemy.stones),
        (own.stones <= rules.draw_at).into(),
        (own.stones <= rules.draw_at + 2).into(),
        own.reserve.min(12).into(),
        own.reserve.min(2).into(),
        own.reserve.min(5).into(),
        (own.board & corners).count(),
        (own.board & edge).count(),
        (own.board & next_to_edge).count(),
        (own.board & neighbours).count(),
        (own.board & grid.between(vacant, vacant)).count(),
        (own.board & !mobile).count(),
        steps.count(),
        (grid.around(steps) & safe & !steps).count(),
        (enemy.board & grid.between(own.board, vacant)).any().into(),
        (safe & attacks).count(),
        (steps & attacks).count(),
        with_move((steps & attacks).count()),
        (safe & forks).count(),
        with_move((safe & forks).count()),
        (own.board & grid.around(enemy.board)).count(),
        (enemy.board & grid.around(grid.around(own.board))).count(),
    ];
    Terms { role: role(own, enemy), counts: counts.map(|count| count as i16) }
}

/// Where one side can go and what it can threaten.
struct Scope<S> {
    /// Vacant cells on which a new stone could not be jumped.
    safe: S,
    /// Safe cells that a stone can step to. The cell it leaves is open behind it.
    steps: S,
    /// The stones that have such a step.
    mobile: S,
    /// Cells from which a stone would threaten a jump, and those from which it would threaten two.
    attacks: S,
    forks: S,
}

impl<S: Bits> Scope<S> {
    #[inline(always)]
    fn of(grid: impl Grid<Set = S>, own: S, enemy: S) -> Self {
        let vacant = grid.all() & !(own | enemy);
        let safe = vacant & !grid.between(enemy, vacant);
        let none = S::EMPTY;
        let mut scope = Self { safe, steps: none, mobile: none, attacks: none, forks: none };
        for direction in Direction::ALL {
            let back = direction.opposite();
            let steps = grid.shift(own, direction) & safe & !grid.shift(enemy, back);
            let attacks = grid.shift(enemy & grid.shift(vacant, back), back);
            scope.steps = scope.steps | steps;
            scope.mobile = scope.mobile | grid.shift(steps, back);
            scope.forks = scope.forks | (scope.attacks & attacks);
            scope.attacks = scope.attacks | attacks;
        }
        scope
    }
}

/// The outer parts of a board, where stones are harder to jump.
struct Rings<S> {
    corners: S,
    /// With the corners.
    edge: S,
    next_to_edge: S,
}

impl<S: Bits> Rings<S> {
    #[inline(always)]
    fn of(grid: impl Grid<Set = S>) -> Self {
        let all = grid.all();
        let sides = grid.first_column() | grid.last_column();
        let ends = all & !(grid.shift(all, Direction::Up) & grid.shift(all, Direction::Down));
        let edge = sides | ends;
        Self { corners: sides & ends, edge, next_to_edge: grid.around(edge) & !edge }
    }
}
