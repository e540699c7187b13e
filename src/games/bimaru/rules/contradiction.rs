//! Contradictions that show without any search, in terms that a puzzle's setter can act on.

use super::axis::Axis;
use super::fleet::fleet_too_big;
use super::hint::Hint;
use super::lines::span;
use super::numbering::Numbering;
use super::puzzle::Puzzle;
use super::shape::Shape;
use crate::input::counted;

/// The first one found, as a sentence.
pub(crate) fn plain_contradiction(puzzle: &Puzzle, names: Numbering) -> Option<String> {
    fleet_too_big(puzzle.fleet(), puzzle.size())
        .or_else(|| clue_too_big(puzzle, names))
        .or_else(|| totals_differ(puzzle))
        .or_else(|| hints_overfill_a_line(puzzle, names))
        .or_else(|| hints_clash(puzzle, names))
        .or_else(|| number_too_big(puzzle, names))
        .or_else(|| hint_clashes_with_its_cell(puzzle, names))
}

fn clue_too_big(puzzle: &Puzzle, names: Numbering) -> Option<String> {
    puzzle.given_clues().find_map(|(axis, line, clue)| {
        let most = puzzle.weight_of(axis, line, span(0, axis.other().lines(puzzle.size())));
        (clue > most).then(|| {
            let line = names.line(axis, line);
            match puzzle.variants().weights {
                Some(_) => format!("{line} weighs {most} in all, but its clue is {clue}"),
                None => format!("{line} has {}, but its clue is {clue}", counted(most, "cell")),
            }
        })
    })
}

fn totals_differ(puzzle: &Puzzle) -> Option<String> {
    let total = |axis| puzzle.clues(axis).iter().flatten().sum::<usize>();
    let falls_short_of = |axis, whole| {
        let is_complete = !puzzle.clues(axis).contains(&None);
        is_complete && total(axis) < whole
    };
    if puzzle.variants().weights.is_some() {
        let [rows, columns] = Axis::BOTH.map(total);
        return (falls_short_of(Axis::Across, columns) || falls_short_of(Axis::Down, rows))
            .then(|| format!("the row clues add up to {rows}, but the column clues to {columns}"));
    }
    let cells: usize = puzzle.fleet().iter().sum();
    let axis =
        Axis::BOTH.into_iter().find(|&axis| total(axis) > cells || falls_short_of(axis, cells))?;
    let name = axis.line_name();
    let cells = counted(cells, "cell");
    Some(format!("the {name} clues add up to {}, but the fleet has {cells}", total(axis)))
}

fn hints_overfill_a_line(puzzle: &Puzzle, names: Numbering) -> Option<String> {
    let hinted = Hint::ship_cells(puzzle.hints());
    puzzle.given_clues().find_map(|(axis, line, clue)| {
        let found = puzzle.weight_of(axis, line, hinted[axis][line]);
        (found > clue).then(|| {
            let line = names.line(axis, line);
            let cells = match puzzle.variants().weights {
                Some(_) => format!("cells that weigh {found}"),
                None => format!("{found} of its cells"),
            };
            format!("{line} has the clue {clue}, but hints put ships in {cells}")
        })
    })
}

fn number_too_big(puzzle: &Puzzle, names: Numbering) -> Option<String> {
    puzzle.variants().numbers.iter().find_map(|number| {
        let cells = number.neighbours(puzzle.size()).count();
        (number.count > cells).then(|| {
            let place = names.cell(number.cell());
            let neighbours = counted(cells, "neighbour");
            format!("{place} has {neighbours}, but its number is {}", number.count)
        })
    })
}

fn hint_clashes_with_its_cell(puzzle: &Puzzle, names: Numbering) -> Option<String> {
    let variants = puzzle.variants();
    puzzle.hints().iter().filter(|hint| hint.shape != Shape::Water).find_map(|hint| {
        let clash = match variants.segment(hint.cell()) {
            Some(drawn) if !hint.shape.admits(drawn) => format!("its segment is {drawn}"),
            _ if variants.has_number(hint.cell()) => "its number makes it water".into(),
            _ => return None,
        };
        Some(format!("{} has the hint {}, but {clash}", names.cell(hint.cell()), hint.shape))
    })
}

fn hints_clash(puzzle: &Puzzle, names: Numbering) -> Option<String> {
    let hints = puzzle.hints();
    hints.iter().enumerate().find_map(|(index, first)| {
        let mut near = hints[index + 1..].iter().take_while(|hint| hint.row <= first.row + 1);
        let second = near.find(|second| clash(first, second))?;
        let name = |hint: &Hint| format!("{} at {}", hint.shape, names.cell(hint.cell()));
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
