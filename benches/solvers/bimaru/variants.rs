//! The published variants beside OR-Tools CP-SAT, on puzzles that have one solution and no hints.

use fastrand::Rng;
use serde_json::{Value, json};

use super::boards::{layout, staircase, with_clues};
use super::peer::{LIMIT, or_limit, race};
use crate::support::{call, compare, median, setting};

type Cell = (usize, usize);
/// Makes a puzzle that has only this solution, unless chance is against it.
type Setter = fn(&Board, &mut Rng) -> Option<Value>;

/// Each side, with its longest ship.
const BOARDS: [(usize, usize); 5] = [(8, 4), (9, 4), (10, 4), (11, 5), (12, 5)];

/// The target is a ratio of 20 for each.
pub fn unique() {
    let variants: [(&str, Setter); 3] =
        [("weights", with_weights), ("segments", with_segments), ("numbers", with_numbers)];
    for (name, make) in variants {
        let mut rng = Rng::with_seed(setting("SEED", 1));
        let mut make_one = |(side, longest)| loop {
            if let Some(puzzle) = make(&Board::random(side, longest, &mut rng), &mut rng) {
                return puzzle;
            }
        };
        let sides = BOARDS.into_iter().cycle().take(setting("BOARDS", 250));
        let puzzles: Vec<Value> = sides.map(&mut make_one).collect();
        let [ours, theirs] = race(&puzzles, 2).map(or_limit);
        compare(&format!("{name}, median"), median(&ours), median(&theirs));
        compare(&format!("{name}, in all"), ours.iter().sum(), theirs.iter().sum());
    }
}

/// The solution that a puzzle is made from.
struct Board {
    side: usize,
    fleet: Vec<usize>,
    ships: Vec<Cell>,
}

impl Board {
    fn random(side: usize, longest: usize, rng: &mut Rng) -> Self {
        let fleet = staircase(longest);
        Self { side, ships: layout(side, &fleet, rng), fleet }
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.side * self.side).map(|index| (index / self.side, index % self.side))
    }

    fn without_clues(&self, variant: &str, contents: Value) -> Value {
        let mut puzzle = with_clues(self.side, &self.fleet, &[]);
        puzzle["rows"] = vec![Value::Null; self.side].into();
        puzzle["columns"] = puzzle["rows"].clone();
        puzzle[variant] = contents;
        puzzle
    }

    /// The cells that another solution has ships on, and this one has not.
    fn rival(&self, puzzle: &Value) -> Option<Vec<Cell>> {
        let solved = call("bimaru", "solve", json!({ "puzzle": puzzle }), LIMIT);
        assert!(solved.answered, "{puzzle}");
        let strays = |solution: &Value| -> Vec<Cell> {
            let is_ship = |&(row, column): &Cell| {
                solution["grid"][row].as_str().is_some_and(|row| row.as_bytes()[column] != b'.')
            };
            self.cells().filter(is_ship).filter(|cell| !self.ships.contains(cell)).collect()
        };
        solved.result["solutions"].as_array()?.iter().map(strays).find(|cells| !cells.is_empty())
    }

    fn letter(&self, (row, column): Cell) -> char {
        let up = self.ships.contains(&(row.wrapping_sub(1), column));
        let down = self.ships.contains(&(row + 1, column));
        let left = self.ships.contains(&(row, column.wrapping_sub(1)));
        let right = self.ships.contains(&(row, column + 1));
        match (up, down, left, right) {
            (true, true, ..) | (.., true, true) => 'm',
            (true, ..) => 'b',
            (_, true, ..) => 't',
            (.., true, _) => 'r',
            (.., true) => 'l',
            _ => 'c',
        }
    }
}

/// Random digits, and every clue.
fn with_weights(board: &Board, rng: &mut Rng) -> Option<Value> {
    let side = board.side;
    let weights: Vec<Vec<usize>> =
        (0..side).map(|_| (0..side).map(|_| rng.usize(1..=9)).collect()).collect();
    let mut rows = vec![0; side];
    let mut columns = vec![0; side];
    for &(row, column) in &board.ships {
        rows[row] += weights[row][column];
        columns[column] += weights[row][column];
    }
    let mut puzzle = board.without_clues("weights", json!(weights));
    puzzle["rows"] = rows.into();
    puzzle["columns"] = columns.into();
    board.rival(&puzzle).is_none().then_some(puzzle)
}

/// The water is filled with decoy ships, and one is broken for as long as it gives a rival.
fn with_segments(board: &Board, rng: &mut Rng) -> Option<Value> {
    let mut letters = vec![vec!['.'; board.side]; board.side];
    for &(row, column) in &board.ships {
        letters[row][column] = board.letter((row, column));
    }
    for (row, column) in board.cells() {
        let across = rng.bool();
        let cell = |step| if across { (row, column + step) } else { (row + step, column) };
        let is_empty =
            |&(row, column): &Cell| row.max(column) < board.side && letters[row][column] == '.';
        let ships = (0..rng.usize(2..=board.fleet[0])).map(cell).take_while(is_empty).collect();
        let decoy = Board { side: board.side, fleet: Vec::new(), ships };
        for &(row, column) in &decoy.ships {
            letters[row][column] = decoy.letter((row, column));
        }
    }
    loop {
        let rows: Vec<String> = letters.iter().map(String::from_iter).collect();
        let puzzle = board.without_clues("segments", rows.into());
        let Some(strays) = board.rival(&puzzle) else { return Some(puzzle) };
        let (row, column) = rng.choice(strays)?;
        letters[row][column] = rng.choice(['t', 'b', 'l', 'r', 'm'])?;
    }
}

/// A number in every cell of water, less each that the puzzle can do without.
fn with_numbers(board: &Board, rng: &mut Rng) -> Option<Value> {
    let number = |(row, column): Cell| {
        let is_near = |ship: &&Cell| ship.0.abs_diff(row) <= 1 && ship.1.abs_diff(column) <= 1;
        json!({ "row": row, "column": column, "count": board.ships.iter().filter(is_near).count() })
    };
    let water = board.cells().filter(|cell| !board.ships.contains(cell));
    let mut numbers: Vec<Value> = water.map(number).collect();
    rng.shuffle(&mut numbers);
    let puzzle_of = |numbers: &[Value]| board.without_clues("numbers", numbers.into());
    for index in (0..numbers.len()).rev() {
        let dropped = numbers.swap_remove(index);
        if board.rival(&puzzle_of(&numbers)).is_some() {
            numbers.push(dropped);
        }
    }
    Some(puzzle_of(&numbers))
}
