//! Contradictions that show without any search, in terms that a puzzle's setter can act on.

use super::axis::Axis;
use super::fleet::fleet_too_big;
use super::grid::Grid;
use super::hint::Hint;
use super::puzzle::Puzzle;
use super::shape::Shape;

/// The first one found, as a sentence.
pub(crate) fn plain_contradiction(puzzle: &Puzzle) -> Option<String> {
    fleet_too_big(puzzle.fleet(), puzzle.size())
        .or_else(|| clue_too_big(puzzle))
        .or_else(|| totals_differ(puzzle))
        .or_else(|| hints_overfill_a_line(puzzle))
        .or_else(|| hints_clash(puzzle))
}

fn clue_too_big(puzzle: &Puzzle) -> Option<String> {
    puzzle.given_clues().find_map(|(axis, line, clue)| {
        let name = axis.line_name();
        let cells = axis.other().lines(puzzle.size());
        (clue > cells).then(|| format!("{name} {line} has {cells} cells, but its clue is {clue}"))
    })
}

fn totals_differ(puzzle: &Puzzle) -> Option<String> {
    let cells: usize = puzzle.fleet().iter().sum();
    Axis::BOTH.into_iter().find_map(|axis| {
        let total: usize = puzzle.clues(axis).iter().flatten().sum();
        let complete = !puzzle.clues(axis).contains(&None);
        (total > cells || (complete && total < cells)).then(|| {
            let name = axis.line_name();
            format!("the {name} clues add up to {total}, but the fleet has {cells} cells")
        })
    })
}

fn hints_overfill_a_line(puzzle: &Puzzle) -> Option<String> {
    let ships = puzzle.hints().iter().filter(|hint| hint.shape != Shape::Water);
    let hinted: Grid = ships.map(|hint| hint.cell()).collect();
    puzzle.given_clues().find_map(|(axis, line, clue)| {
        let name = axis.line_name();
        let found = hinted[axis][line].count_ones() as usize;
        (found > clue).then(|| {
            format!(
                "{name} {line} has the clue {clue}, but hints put ships in {found} of its cells"
            )
        })
    })
}

fn hints_clash(puzzle: &Puzzle) -> Option<String> {
    let hints = puzzle.hints();
    hints.iter().enumerate().find_map(|(index, first)| {
        let mut near = hints[index + 1..].iter().take_while(|hint| hint.row <= first.row + 1);
        let second = near.find(|second| clash(first, second))?;
        let name = |hint: &Hint| format!("{} at {}", hint.shape, hint.place());
        Some(format!("two hints clash: {} and {}", name(first), name(second)))
    })
}

/// `first` comes before `second` in reading order.
fn clash(first: &Hint, second: &Hint) -> bool {
    let a = first.shape;
    let b = second.shape;
    let axis = match (second.row - first.row, second.column.abs_diff(first.column)) {
        (0, 0) => return !a.admits(b) && !b.admits(a),
        (1, 1) => return a != Shape::Water && b != Shape::Water,
        (0, 1) => Axis::Across,
        (1, 0) => Axis::Down,
        _ => return false,
    };
    // An end needs a ship cell on its open side; its other sides, and a circle's, need water.
    let refuses = |own: Shape, step, neighbour: Shape| match own {
        Shape::Water | Shape::Ship | Shape::Middle => false,
        _ => (own.heading() == Some((axis, step))) == (neighbour == Shape::Water),
    };
    refuses(a, 1, b) || refuses(b, -1, a)
}
