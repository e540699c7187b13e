//! Building a whole game that meets a caller's constraints.

use fastrand::Rng;

use super::backtracking::{self, Goal, Wanted};
use super::position::Position;
use crate::games::battleship::rules::{
    Cell, Cells, Game, History, RawShip, RawShot, Rules, Ship, Shot, Violation, sort_ships, to_raw,
};
use crate::games::battleship::text::draw;
use crate::search::{Budget, Stopped};

/// What a game must be like. Constraints that cannot be met are for [`trace`] to find.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Recipe {
    pub(crate) rules: Rules,
    pub(crate) misses: usize,
    /// Without a number, there are just enough.
    pub(crate) boards: Option<usize>,
    pub(crate) ships: Option<Vec<RawShip>>,
    pub(crate) opening: Vec<RawShot>,
}

impl Recipe {
    /// A game with no misses, on any layout.
    pub fn new(rules: Rules) -> Self {
        Self { rules, misses: 0, boards: None, ships: None, opening: Vec::new() }
    }

    /// Asks for exactly this many misses in the whole game.
    #[must_use]
    pub fn with_misses(self, misses: usize) -> Self {
        Self { misses, ..self }
    }

    /// Fixes the layout.
    #[must_use]
    pub fn with_ships(self, ships: &[Ship]) -> Self {
        Self { ships: Some(to_raw(ships)), ..self }
    }

    /// Fixes the first shots, with or without their results.
    #[must_use]
    pub fn with_opening(self, shots: &[Shot]) -> Self {
        Self { opening: to_raw(shots), ..self }
    }
}

/// A finished game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    rules: Rules,
    ships: Vec<Ship>,
    shots: Vec<Shot>,
    boards: usize,
}

impl Trace {
    /// The layout.
    pub fn ships(&self) -> &[Ship] {
        &self.ships
    }

    /// Every shot in order, with its result. The last one ends the game.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// The board at the start and after each shot, one string a row: `.` water, `#` ship, `x` hit
    /// and `o` miss.
    pub fn boards(&self) -> Vec<Vec<String>> {
        let mut game = Game::new(&self.rules, self.ships.clone());
        let mut boards = vec![draw(&game)];
        for shot in &self.shots {
            game.strike(shot.cell());
            boards.push(draw(&game));
        }
        // A request may ask for more boards, which repeat the last.
        boards.resize(self.boards, draw(&game));
        boards
    }
}

/// It is proved that no game meets the constraints. It prints as the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NoSuchGame(String);

/// Builds a whole game. The same constraints and seed give the same game.
///
/// # Errors
///
/// The outer error is the budget's end. The inner one is an answer: there is no such game.
pub fn trace(
    recipe: &Recipe,
    seed: u64,
    budget: &Budget,
) -> Result<Result<Trace, NoSuchGame>, Stopped> {
    match build(recipe, &mut Rng::with_seed(seed), budget) {
        Ok(trace) => Ok(Ok(trace)),
        Err(Failure::Impossible(reason)) => Ok(Err(NoSuchGame(reason))),
        Err(Failure::Stopped(stopped)) => Err(stopped),
    }
}

/// Both ways to fail in one type, so that `?` serves for each.
enum Failure {
    Impossible(String),
    Stopped(Stopped),
}

impl From<Violation> for Failure {
    fn from(violation: Violation) -> Self {
        Self::Impossible(violation.to_string())
    }
}

impl From<Stopped> for Failure {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), Failure> {
    if holds { Ok(()) } else { Err(Failure::Impossible(otherwise())) }
}

fn faultless(violations: Vec<Violation>) -> Result<(), Failure> {
    violations.into_iter().next().map_or(Ok(()), |first| Err(first.into()))
}

fn build(recipe: &Recipe, rng: &mut Rng, budget: &Budget) -> Result<Trace, Failure> {
    let boards = count_boards(recipe)?;
    let mut game = match &recipe.ships {
        Some(ships) => {
            let (game, violations) = Game::set_up(&recipe.rules, ships);
            faultless(violations)?;
            game
        }
        None => Game::new(&recipe.rules, choose_layout(recipe, rng, budget)?),
    };
    faultless(game.play_all(&recipe.opening))?;
    let made = (game.struck - game.ship_cells).len();
    let wanted = recipe.misses;
    allow_misses(made, wanted)?;
    require(made == wanted || !game.is_over(), || {
        format!("the opening ends the game after {made} misses, not {wanted}")
    })?;
    play_out(&mut game, wanted - made, rng);
    Ok(Trace { rules: recipe.rules.clone(), ships: game.ships, shots: game.shots, boards })
}

/// The number of boards to give, if there are cells and boards enough for all the strikes.
fn count_boards(recipe: &Recipe) -> Result<usize, Failure> {
    let size = recipe.rules.size();
    let hits = recipe.rules.ship_cells();
    let misses = recipe.misses;
    let strikes = hits.saturating_add(misses);
    require(strikes <= size.height * size.width, || {
        format!("a {size} board has no room for {hits} ship cells and {misses} misses")
    })?;
    // The first board, and one for each strike.
    let needed = 1 + strikes;
    let given = recipe.boards.unwrap_or(needed);
    require(given >= needed, || {
        format!("{hits} hits and {misses} misses take {needed} boards, not {given}")
    })?;
    Ok(given)
}

fn allow_misses(made: usize, wanted: usize) -> Result<(), Failure> {
    require(made <= wanted, || format!("the opening has too many misses: {made}, not {wanted}"))
}

fn choose_layout(recipe: &Recipe, rng: &mut Rng, budget: &Budget) -> Result<Vec<Ship>, Failure> {
    let history = History::of_opening(recipe.rules.clone(), &recipe.opening)?;
    let misses = recipe.misses;
    allow_misses(history.misses.len(), misses)?;
    let goal = Opening { history: &history, misses };
    let found = backtracking::find(&Position::new(&history), &goal, rng, budget)?;
    let mut ships = found.ok_or_else(|| {
        Failure::Impossible(match recipe.opening.len() {
            0 => "the fleet does not fit on the board".into(),
            _ => format!("no layout fits the opening in a game with {misses} misses"),
        })
    })?;
    sort_ships(&mut ships);
    Ok(ships)
}

/// That the opening can begin a game with so many misses.
struct Opening<'a> {
    history: &'a History,
    misses: usize,
}

impl Goal for Opening<'_> {
    /// The strikes with no result must be hits, but for as many as there are misses to spare.
    fn wanted(&self) -> Wanted {
        let History { struck, hits, misses, .. } = *self.history;
        Wanted { cells: struck - hits - misses, spare: self.misses - misses.len() }
    }

    /// Either a ship cell is left for later, or the opening is itself the whole game.
    fn accepts(&self, ship_cells: Cells) -> bool {
        let ends_on_time = (self.history.struck - ship_cells).len() == self.misses
            && self.history.last_cell().is_some_and(|last| ship_cells.contains(last));
        ends_on_time || ship_cells.meets(self.history.unstruck())
    }
}

/// Strikes the remaining ship cells and `misses` of water in a random order, a ship cell last.
fn play_out(game: &mut Game, misses: usize, rng: &mut Rng) {
    let mut cells: Vec<Cell> = (game.ship_cells - game.struck).iter().collect();
    rng.shuffle(&mut cells);
    let last = cells.pop();
    let water = Cells::board(game.rules.size()) - game.ship_cells - game.struck;
    cells.extend(rng.choose_multiple(water.iter(), misses));
    rng.shuffle(&mut cells);
    for cell in cells.into_iter().chain(last) {
        game.strike(cell);
    }
}
