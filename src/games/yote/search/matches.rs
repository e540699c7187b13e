//! Matches: games between two players, to measure the difference in their strength.

use std::fmt::{self, Display};
use std::time::Duration;

use fastrand::Rng;

use super::elo::Elo;
use super::player::{Player, PlayerKind};
use super::random::random_move;
use crate::games::yote::rules::{Colour, Game, MAX_MOVES, Outcome, Rules};
use crate::input::{Invalid, StringList, within};
use crate::search::{Budget, HighWater, Stopped};

/// For a player with no other limit. The top level is rated at this.
pub(crate) const USUAL_MOVE_TIME: Duration = Duration::from_millis(100);
/// A match stops once it holds this many moves, so that its result stays quick to write.
const MAX_RECORDED_MOVES: usize = 2_000_000;
/// A game apart from its moves, in a result and in its JSON.
const BYTES_PER_GAME: usize = 384;

/// One side of a match: a player, and its time for each move. It prints as its name and settings,
/// such as `minimax (depth 3)`.
#[derive(Clone, Copy, Debug)]
pub struct Entrant {
    player: Player,
    move_time: Duration,
}

impl Entrant {
    /// A player with a depth, a number of nodes or a level below 8 gets all the time it needs, and
    /// any other 100 ms a move.
    pub fn new(player: Player) -> Self {
        let move_time = if player.has_own_limit() { Duration::MAX } else { USUAL_MOVE_TIME };
        Self { player, move_time }
    }

    /// Sets the time for each move.
    #[must_use]
    pub fn with_move_time(self, move_time: Duration) -> Self {
        Self { move_time, ..self }
    }
}

impl Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.player.name())?;
        let mut settings = self.player.distinctions();
        if self.move_time != Duration::MAX {
            settings.push(format!("{} ms a move", self.move_time.as_millis()));
        }
        // Only the engine reads any of them.
        if settings.is_empty() || self.player.kind() != PlayerKind::Minimax {
            return Ok(());
        }
        write!(f, " ({})", settings.join(", "))
    }
}

/// The terms of a match. Each random opening is played twice, with the sides swapped.
#[derive(Clone, Debug)]
pub struct Match {
    rules: Rules,
    entrants: [Entrant; 2],
    games: usize,
    opening_plies: usize,
}

impl Match {
    /// Ten games, from openings of two random plies.
    pub fn new(rules: Rules, entrants: [Entrant; 2]) -> Self {
        Self { rules, entrants, games: 10, opening_plies: 2 }
    }

    /// Sets the number of games.
    ///
    /// # Errors
    ///
    /// Unless it is from 1 to 10,000.
    pub fn with_games(self, games: usize) -> Result<Self, Invalid> {
        Ok(Self { games: within(games, 1..=10_000, "/games")?, ..self })
    }

    /// Sets the random plies that each pair of games starts with.
    ///
    /// # Errors
    ///
    /// If they are more than 100.
    pub fn with_opening_plies(self, plies: usize) -> Result<Self, Invalid> {
        Ok(Self { opening_plies: within(plies, 0..=100, "/opening_plies")?, ..self })
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn can_use_threads(&self) -> bool {
        self.entrants.iter().any(|entrant| entrant.player.can_use_threads())
    }

    pub(crate) fn names(&self) -> [String; 2] {
        self.entrants.map(|entrant| entrant.to_string())
    }
}

/// A finished game of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchGame {
    /// The index of the entrant who had O: 0 or 1.
    pub first: usize,
    /// Written as they are played, so that a stopped match has little left to do.
    pub(crate) moves: StringList,
    /// How it ended. A game that reaches 20,000 plies is drawn.
    pub outcome: Outcome,
}

impl MatchGame {
    /// The moves from the start, as [`Game::play_record`] reads them.
    pub fn record(&self) -> String {
        self.moves.to_string()
    }
}

/// The index of the entrant who has `colour`, when entrant `first` has O.
fn entrant_with(colour: Colour, first: usize) -> usize {
    if colour == Colour::O { first } else { 1 - first }
}

/// The finished games of a match, and their score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchResult {
    games: Vec<MatchGame>,
    wins: [u32; 2],
    draws: u32,
    stopped: Option<Stopped>,
}

impl MatchResult {
    /// The games, in the order of play.
    pub fn games(&self) -> &[MatchGame] {
        &self.games
    }

    /// Each entrant's wins.
    pub fn wins(&self) -> [u32; 2] {
        self.wins
    }

    /// The drawn games.
    pub fn draws(&self) -> u32 {
        self.draws
    }

    /// How much stronger the first entrant is than the second.
    pub fn elo(&self) -> Elo {
        Elo::of(self.wins[0], self.draws, self.wins[1])
    }

    /// Why the match ended before its last game, if it did. Passing 2,000,000 moves in all counts
    /// as [`Stopped::Memory`].
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    pub(crate) fn into_games(self) -> Vec<MatchGame> {
        self.games
    }

    fn add(&mut self, game: MatchGame) {
        match game.outcome.winner {
            Some(colour) => self.wins[entrant_with(colour, game.first)] += 1,
            None => self.draws += 1,
        }
        self.games.push(game);
    }
}

/// Plays a match. `seed` decides the openings, and between moves that look equal. A game that the
/// budget cuts short does not count.
pub fn play_match(terms: &Match, seed: u64, budget: &Budget) -> MatchResult {
    play_match_watched(terms, seed, budget, &mut HighWater::new(budget), |_, _| {})
}

/// After each move, `watch` sees the result so far and the nodes searched in all. `memory` claims
/// the games, so that the caller can hold it for as long as they are kept.
pub(crate) fn play_match_watched(
    terms: &Match,
    seed: u64,
    budget: &Budget,
    memory: &mut HighWater,
    watch: impl Fn(&MatchResult, u64),
) -> MatchResult {
    let result = MatchResult { games: Vec::new(), wins: [0, 0], draws: 0, stopped: None };
    let mut referee = Referee { terms, budget, watch: &watch, result, nodes: 0 };
    let stopped = referee.play_all(Rng::with_seed(seed), memory).err();
    MatchResult { stopped, ..referee.result }
}

struct Referee<'a> {
    terms: &'a Match,
    budget: &'a Budget,
    watch: &'a dyn Fn(&MatchResult, u64),
    result: MatchResult,
    nodes: u64,
}

impl Referee<'_> {
    fn play_all(&mut self, mut rng: Rng, memory: &mut HighWater) -> Result<(), Stopped> {
        let mut bytes = 0;
        let mut recorded = 0;
        let mut opening_seed = 0;
        for index in 0..self.terms.games {
            let first = index % 2;
            if first == 0 {
                opening_seed = rng.u64(..);
            }
            let game = self.play(first, Rng::with_seed(opening_seed), rng.fork())?;
            recorded += game.moves.len();
            if recorded > MAX_RECORDED_MOVES {
                return Err(Stopped::Memory);
            }
            bytes += BYTES_PER_GAME
                + StringList::bytes_as_result(game.moves.len(), game.moves.letters());
            memory.cover(bytes)?;
            self.result.add(game);
        }
        Ok(())
    }

    fn play(&mut self, first: usize, mut opening: Rng, mut rng: Rng) -> Result<MatchGame, Stopped> {
        let mut game = Game::new(self.terms.rules);
        let mut moves = StringList::default();
        while game.outcome().is_none() && moves.len() < MAX_MOVES {
            let played = if moves.len() < self.terms.opening_plies {
                game.on_board(random_move(&game, &mut opening))
            } else {
                let entrant = &self.terms.entrants[entrant_with(game.turn(), first)];
                let move_budget = self.budget.slice(entrant.move_time);
                let analysis = entrant.player.choose(&game, &mut rng, &move_budget);
                self.nodes += analysis.nodes;
                analysis.best().played
            };
            // A move that the match's own limit cut short must not decide a game.
            self.budget.check()?;
            (self.watch)(&self.result, self.nodes);
            moves.push(played);
            game = game.after(&played.bits);
        }
        moves.shrink_to_fit();
        let outcome = game.outcome().unwrap_or(Outcome::AT_MOVE_LIMIT);
        Ok(MatchGame { first, moves, outcome })
    }
}
