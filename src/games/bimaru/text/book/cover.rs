//! The first page: the title, the rules and an example.

use std::collections::BTreeSet;

use super::puzzles::BookPuzzle;
use crate::games::bimaru::rules::{Puzzle, Solution};
use crate::games::bimaru::text::drawing::{read_grid, rows_of};
use crate::games::bimaru::text::svg::{puzzle_picture, solution_picture};
use crate::input::counted;

const EXAMPLE: &str = "Fleet: 3 2 2 1 1 1
  1 0 4 0 3 2
4 . . . . . >
0 . . . . . .
2 . . ~ . . .
1 . . . . . .
2 . . m . . .
1 . . . . . .";
const ITS_SOLUTION: &str = "#.#.##\n......\n....##\n..#...\n..#.#.\n..#...";

const RULES: [&str; 4] = [
    "Find the fleet that is drawn under each grid. Its ships lie across or down.",
    "No two ships touch, not even at a corner.",
    "A number beside a row, or below a column, counts the ship cells in it.",
    "Some cells are given. Waves are water, a circle is a whole ship, a rounded piece is the end \
     of a ship, a square is a piece between its ends, and a diamond is any piece.",
];

/// `title` is HTML.
pub(super) fn cover(title: &str, puzzles: &[BookPuzzle], first_solutions_page: usize) -> String {
    let variants: BTreeSet<_> = puzzles.iter().flat_map(BookPuzzle::variants).collect();
    let variants = variants.iter().map(|(name, rule)| format!("In <b>{name}</b> puzzles, {rule}"));
    let rules = RULES.into_iter().map(String::from).chain(variants);
    let rules: String = rules.map(|rule| format!("<li>{rule}</li>\n")).collect();
    let count = counted(puzzles.len(), "puzzle");
    // A long title gets smaller letters, so that the cover stays one page.
    let title_points = if title.chars().count() <= 18 { 44 } else { 22 };
    let [puzzle, solution] = example();
    format!(
        r#"<section class="page cover">
<div class="masthead"><p>Battleship solitaire</p><h1 style="--title-size: {title_points}pt">{title}</h1><p>{count}</p></div>
<h2>How to play</h2>
<ol>
{rules}</ol>
<div class="example">
<figure><figcaption>An example</figcaption>{puzzle}</figure>
<figure><figcaption>Its solution</figcaption>{solution}</figure>
</div>
<p class="promise">Every puzzle has exactly one solution. The solutions start on page {first_solutions_page}.</p>
</section>
"#
    )
}

fn example() -> [String; 2] {
    let puzzle: Puzzle = EXAMPLE.parse().expect("a test reads it");
    let size = puzzle.size();
    let grid = read_grid(&rows_of(ITS_SOLUTION), size).expect("a test reads it");
    [puzzle_picture(&puzzle), solution_picture(&puzzle, &Solution { size, grid })]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::bimaru::text::verify;

    #[test]
    fn the_example_is_solved_by_the_grid_that_is_shown() {
        assert_eq!(verify(&EXAMPLE.parse().unwrap(), ITS_SOLUTION), []);
    }
}
