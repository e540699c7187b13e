//! Building a whole game to order.

use fastrand::Rng;

use super::position::Position;
use super::rules::{Cell, Cells, Game, History, RawShip, Rules, Shot};
use super::search::{self, Goal};
use crate::input::Fault;
use crate::search::{Budget, Stopped};

/// What the game must be like.
pub(crate) struct Order {
    pub rules: Rules,
    pub misses: usize,
    pub boards: usize,
    pub ships: Option<Vec<RawShip>>,
    pub opening: Vec<Shot>,
}

pub(super) enum Failure {
    /// Proved, with the reason.
    Impossible(String),
    Stopped,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Impossible(fault.detail)
    }
}

impl From<Stopped> for Failure {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), Failure> {
    if holds { Ok(()) } else { Err(Failure::Impossible(otherwise())) }
}

fn faultless(faults: Vec<Fault>) -> Result<(), Failure> {
    faults.into_iter().next().map_or(Ok(()), |fault| Err(fault.into()))
}

impl Order {
    /// The first board, and one for each strike.
    pub fn fewest_boards(rules: &Rules, misses: usize) -> usize {
        1 + rules.ship_cells() + misses
    }

    /// A finished game.
    pub(super) fn fill(&self, rng: &mut Rng, budget: &Budget) -> Result<Game<'_>, Failure> {
        self.check_sizes()?;
        let mut game = match &self.ships {
            Some(ships) => {
                let (game, faults) = Game::set_up(&self.rules, ships);
                faultless(faults)?;
                game
            }
            None => self.choose_layout(rng, budget)?,
        };
        faultless(game.play_all(&self.opening))?;
        let (made, wanted) = ((game.struck - game.ship_cells).len(), self.misses);
        self.allow_misses(made)?;
        require(made == wanted || !game.is_over(), || {
            format!("the opening ends the game after {made} misses, not {wanted}")
        })?;
        play_out(&mut game, wanted - made, rng);
        Ok(game)
    }

    /// The boards of a finished game, the last one repeated to make up the number.
    pub(super) fn boards_of(&self, finished: &Game) -> Vec<Vec<String>> {
        let mut game = Game::new(&self.rules, finished.ships.clone());
        let mut boards = vec![game.board()];
        for &shot in &finished.shots {
            game.play(shot, "").expect("it has been played once");
            boards.push(game.board());
        }
        boards.resize(self.boards, game.board());
        boards
    }

    fn check_sizes(&self) -> Result<(), Failure> {
        let (size, hits, misses) = (self.rules.size(), self.rules.ship_cells(), self.misses);
        require(hits + misses <= size.height * size.width, || {
            format!("a {size} board has no room for {hits} ship cells and {misses} misses")
        })?;
        let (needed, given) = (Self::fewest_boards(&self.rules, misses), self.boards);
        require(given >= needed, || {
            format!("{hits} hits and {misses} misses take {needed} boards, not {given}")
        })
    }

    fn allow_misses(&self, made: usize) -> Result<(), Failure> {
        let wanted = self.misses;
        require(made <= wanted, || format!("the opening has too many misses: {made}, not {wanted}"))
    }

    fn choose_layout(&self, rng: &mut Rng, budget: &Budget) -> Result<Game<'_>, Failure> {
        let history = History::of_opening(self.rules.clone(), &self.opening)?;
        let (made, wanted) = (history.misses.len(), self.misses);
        self.allow_misses(made)?;
        let goal = Opening { history: &history, misses: wanted };
        let found = search::find(&Position::new(&history), &goal, rng, budget)?;
        let mut ships = found.ok_or_else(|| {
            Failure::Impossible(match self.opening.len() {
                0 => "the fleet does not fit on the board".into(),
                _ => format!("no layout fits the opening in a game with {wanted} misses"),
            })
        })?;
        ships.sort_by_key(|ship| (std::cmp::Reverse(ship.length), ship.start));
        Ok(Game::new(&self.rules, ships))
    }
}

/// That the opening can begin a game with so many misses.
struct Opening<'a> {
    history: &'a History,
    misses: usize,
}

impl Goal for Opening<'_> {
    fn wanted(&self) -> (Cells, usize) {
        let History { struck, hits, misses, .. } = *self.history;
        (struck - hits - misses, self.misses - misses.len())
    }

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
