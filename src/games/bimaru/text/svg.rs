//! Pictures of a puzzle and of its solution, in black and grey, as magazines print them.
//!
//! They use no IDs and no style sheet, so that any number can stand in one page.

use std::fmt::{Display, Write};

use crate::games::bimaru::rules::{Axis, Grid, Hint, Puzzle, Shape, Solution};

/// A cell's side, in the picture's units.
const CELL: usize = 40;
const MARGIN: usize = 4;
const INK: &str = "#111";
const GREY: &str = "#c9c9c9";

/// With its fleet below it.
pub(crate) fn puzzle_picture(puzzle: &Puzzle) -> String {
    let mut picture = Picture::of_board(puzzle);
    // A number is water already.
    let has_number = |hint: &Hint| puzzle.variants().has_number(hint.cell());
    for hint in puzzle.hints().iter().filter(|hint| !has_number(hint)) {
        picture.shape(*hint, INK);
    }
    picture.write_numbers(puzzle.hints());
    picture.draw_fleet();
    picture.finish("A Bimaru puzzle")
}

pub(crate) fn solution_picture(puzzle: &Puzzle, solution: &Solution) -> String {
    let mut picture = Picture::of_board(puzzle);
    let shown = solution.grid.cells().map(|cell| Hint::shown_by(&solution.grid, cell));
    let ships: Vec<Hint> = shown.collect();
    ships.iter().for_each(|ship| picture.shape(*ship, INK));
    picture.write_numbers(&ships);
    picture.finish("A Bimaru solution")
}

struct Picture<'a> {
    puzzle: &'a Puzzle,
    elements: String,
    width: usize,
    height: usize,
}

impl<'a> Picture<'a> {
    /// The lines, the clues to the right and below, and any segments.
    fn of_board(puzzle: &'a Puzzle) -> Self {
        let has_clues = |axis| usize::from(puzzle.clues(axis).iter().any(Option::is_some));
        let mut picture = Self {
            puzzle,
            elements: String::new(),
            width: CELL * (puzzle.width() + has_clues(Axis::Across)),
            height: CELL * (puzzle.height() + has_clues(Axis::Down)),
        };
        picture.draw_lines();
        for (axis, line, clue) in puzzle.given_clues() {
            let past_the_end = axis.other().lines(puzzle.size());
            picture.text(axis.orient(line, past_the_end), clue, r#"font-weight="bold""#);
        }
        for (row, column) in Grid::full(puzzle.size()).cells() {
            let segment = puzzle.variants().segment((row, column));
            if let Some(shape) = segment.filter(|shape| *shape != Shape::Water) {
                picture.shape(Hint { row, column, shape }, GREY);
            }
        }
        picture
    }

    fn draw_lines(&mut self) {
        let width = CELL * self.puzzle.width();
        let height = CELL * self.puzzle.height();
        let across = (1..self.puzzle.height()).map(|row| format!("M0 {}h{width}", CELL * row));
        let down = (1..self.puzzle.width()).map(|column| format!("M{} 0v{height}", CELL * column));
        let lines: String = across.chain(down).collect();
        self.add(format_args!(r##"<path d="{lines}" stroke="#777"/>"##));
        self.add(format_args!(
            r#"<path d="M0 0h{width}v{height}H0z" fill="none" stroke="{INK}" stroke-width="3"/>"#
        ));
    }

    fn shape(&mut self, Hint { row, column, shape }: Hint, colour: &str) {
        // From the cell's top left corner.
        let outline = match shape {
            Shape::Water => "m8 15q4-6 8 0t8 0t8 0m-24 10q4-6 8 0t8 0t8 0",
            Shape::Circle => "m4 20a16 16 0 0 0 32 0a16 16 0 0 0-32 0",
            Shape::Top => "m4 36v-16a16 16 0 0 1 32 0v16z",
            Shape::Bottom => "m4 4v16a16 16 0 0 0 32 0v-16z",
            Shape::Left => "m36 4h-16a16 16 0 0 0 0 32h16z",
            Shape::Right => "m4 4h16a16 16 0 0 1 0 32h-16z",
            Shape::Middle => "m4 4h32v32h-32z",
            Shape::Ship => "m20 4l16 16l-16 16l-16-16z",
        };
        let paint = match shape {
            Shape::Water => format!(r#"fill="none" stroke="{colour}" stroke-width="2""#),
            _ => format!(r#"fill="{colour}""#),
        };
        self.add(format_args!(r#"<path d="M{} {}{outline}" {paint}/>"#, CELL * column, CELL * row));
    }

    /// A variant's numbers and weights, over the shapes that have been `drawn`.
    fn write_numbers(&mut self, drawn: &[Hint]) {
        let variants = self.puzzle.variants();
        for number in &variants.numbers {
            self.text(number.cell(), number.count, r#"font-weight="bold""#);
        }
        let Some(weights) = &variants.weights else { return };
        let ships = Hint::ship_cells(drawn);
        let covered: Grid = drawn.iter().map(|hint| hint.cell()).collect();
        for (row, column) in Grid::full(self.puzzle.size()).cells() {
            let colour = match ships.contains(row, column) {
                true => "#fff",
                // The weight of water does not matter.
                false if covered.contains(row, column) || variants.has_number((row, column)) => {
                    continue;
                }
                false => "#555",
            };
            let style = format!(r#"font-size="18" fill="{colour}""#);
            self.text((row, column), weights[row][column], &style);
        }
    }

    fn text(&mut self, (row, column): (usize, usize), number: usize, style: &str) {
        let x = CELL * column + CELL / 2;
        let y = CELL * row + CELL / 2;
        self.add(format_args!(r#"<text x="{x}" y="{y}" dy=".35em" {style}>{number}</text>"#));
    }

    /// Small ships, in rows as wide as the board, each parted into its cells.
    fn draw_fleet(&mut self) {
        const GAP: usize = 12;
        let room = CELL * self.puzzle.width();
        let Some(&longest) = self.puzzle.fleet().first() else { return };
        // Even, so that half of it is whole.
        let part = (room / longest).clamp(2, CELL / 2) & !1;
        let mut left = 0;
        let mut top = self.height + GAP;
        for &length in self.puzzle.fleet() {
            let width = part * length;
            if left > 0 && left + width > room {
                left = 0;
                top += part + GAP / 2;
            }
            let radius = part / 2;
            self.add(format_args!(
                r#"<rect x="{left}" y="{top}" width="{width}" height="{part}" rx="{radius}"/>"#
            ));
            if length > 1 {
                let joins = format!("M{} {}H{}", left + part - 1, top + radius, left + width - 1);
                let dashes = format!(r#"stroke-width="{part}" stroke-dasharray="2 {}""#, part - 2);
                self.add(format_args!(r##"<path d="{joins}" stroke="#fff" {dashes}/>"##));
            }
            left += width + GAP;
        }
        self.height = top + part;
    }

    fn add(&mut self, element: impl Display) {
        _ = write!(self.elements, "{element}");
    }

    fn finish(self, label: &str) -> String {
        let width = self.width + 2 * MARGIN;
        let height = self.height + 2 * MARGIN;
        let size = format!(r#"width="{width}" height="{height}""#);
        let frame = format!(r#"{size} viewBox="-{MARGIN} -{MARGIN} {width} {height}""#);
        let font =
            r#"font-family="Helvetica, Arial, sans-serif" font-size="22" text-anchor="middle""#;
        let paper = format!(r##"<rect x="-{MARGIN}" y="-{MARGIN}" {size} fill="#fff"/>"##);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" {frame} {font} fill=\"{INK}\" \
             role=\"img\" aria-label=\"{label}\">{paper}{}</svg>\n",
            self.elements
        )
    }
}
