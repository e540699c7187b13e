//! Choosing among the methods, and replaying what they find.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;
use utoipa::ToSchema;

use super::bidirectional::{Bidirectional, Outcome};
use super::exhaustion::Exhaustion;
use super::induction::Induction;
use super::lasso;
use super::target::Target;
use crate::games::penguins::rules::{Expression, Penguin, Rulebook, State, Turn};
use crate::search::{Budget, HighWater, Stopped};

/// The search's work between two tries at guessing. It begins at what a try costs, and grows as
/// luck becomes less likely.
const WORK_BETWEEN_GUESSES: RangeInclusive<u64> = 100_000..=1_000_000;
/// Most claims are settled by a game as short as this, which exhaustion would only delay.
const TURNS_BEFORE_EXHAUSTION: usize = 2;

/// `induction` is over one penguin's states, against all that the others could do to it.
/// `search` goes through the states that games reach. `backward_search` goes through the states
/// from which a counterexample or a witness could be finished. `cycle_search` looks for a
/// repeated state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = PenguinsMethod)]
pub(crate) enum Method {
    Induction,
    Search,
    CycleSearch,
    BackwardSearch,
}

/// How far a check has got.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    pub method: Method,
    /// One penguin's states for an induction, and the game's for a search.
    pub states: u64,
    /// It is proved that no game of this many turns or fewer settles the claim.
    pub safe_turns: usize,
}

/// One run of the checker.
pub(super) struct Checker<'a> {
    book: Arc<dyn Rulebook>,
    budget: &'a Budget,
    report: &'a dyn Fn(Effort),
    pub effort: Effort,
    /// After a proof by induction, each seat's closed set of states.
    pub invariant: Option<Vec<Vec<Penguin>>>,
}

impl<'a> Checker<'a> {
    pub fn new(book: Arc<dyn Rulebook>, budget: &'a Budget, report: &'a dyn Fn(Effort)) -> Self {
        let effort = Effort { method: Method::Induction, states: 0, safe_turns: 0 };
        Self { book, budget, report, effort, invariant: None }
    }

    /// A shortest game that ends where `goal` is true, or `None` if it is proved that none does.
    pub fn reach(&mut self, goal: &Expression) -> Result<Option<Vec<Turn>>, Stopped> {
        let mut target = Target::new(Arc::clone(&self.book), goal, self.budget)?;
        let (bounds, is_proved) = self.induce(&mut target, !goal.reads_the_score())?;
        if is_proved {
            self.invariant = Some(bounds);
            return Ok(None);
        }

        self.effort = Effort { method: Method::Search, states: 0, ..self.effort };
        let Some(turns) = self.search(goal, &bounds, &mut target)? else { return Ok(None) };
        assert!(target.is_reached_by(&turns), "the simulator does not confirm the game");
        Ok(Some(target.shrink(turns)))
    }

    /// Gives each seat's closed set of states, and whether those rule the target out. A failed
    /// induction shows nothing, but its clean rounds bound a game's length from below.
    fn induce(
        &mut self,
        target: &mut Target,
        is_worth_trying: bool,
    ) -> Result<(Vec<Vec<Penguin>>, bool), Stopped> {
        let mut induction = Induction::new(&*self.book);
        let mut memory = HighWater::new(self.budget);
        let mut is_clean = is_worth_trying;
        while !induction.is_closed() {
            memory.cover_unless_small(induction.bytes())?;
            induction.advance(self.budget)?;
            self.effort.states = induction.len() as u64;
            is_clean =
                is_clean && induction.excludes(target.goal, &mut target.terms, self.budget)?;
            self.effort.safe_turns += usize::from(is_clean);
        }
        Ok((induction.penguins, is_clean))
    }

    /// Exhaustion is the surer way to a proof, but finds no shortest game. It gets as much work as
    /// the search for one, and goes on alone if that runs out of memory.
    fn search(
        &mut self,
        goal: &Expression,
        bounds: &[Vec<Penguin>],
        target: &mut Target,
    ) -> Result<Option<Vec<Turn>>, Stopped> {
        let mut search = Bidirectional::new(&self.book, goal, bounds, self.budget)?;
        let mut exhaustion = Some(Exhaustion::new(&self.book, goal, self.budget)?);
        let mut next_guess = 0;
        loop {
            let work = search.space.work();
            // All shorter games are ruled out, so a lucky one of the next length is a shortest.
            if work >= next_guess {
                let (least, most) = WORK_BETWEEN_GUESSES.into_inner();
                next_guess = work + work.clamp(least, most);
                if let Some(turns) = target.guess(self.effort.safe_turns + 1)? {
                    return Ok(Some(turns));
                }
            }
            if search.safe_turns >= TURNS_BEFORE_EXHAUSTION
                && self.exhaust(&mut exhaustion, work)?
            {
                return Ok(None);
            }
            match search.advance() {
                Ok(Some(outcome)) => return Ok(self.conclude(outcome, search.reached)),
                Ok(None) => {}
                Err(Stopped::Memory) => break,
                Err(stopped) => return Err(stopped),
            }
            self.effort.safe_turns = self.effort.safe_turns.max(search.safe_turns);
            self.note(search.reached);
        }
        search.space.free_here();
        if self.exhaust(&mut exhaustion, u64::MAX)? { Ok(None) } else { Err(Stopped::Memory) }
    }

    fn conclude(&mut self, outcome: Outcome, reached: u128) -> Option<Vec<Turn>> {
        let (turns, method, states) = match outcome {
            Outcome::Found(turns) => (Some(turns), Method::Search, reached),
            Outcome::ForwardClosed => (None, Method::Search, reached),
            Outcome::BackwardClosed { states } => (None, Method::BackwardSearch, states),
        };
        self.effort.method = method;
        self.effort.states = states.try_into().unwrap_or(u64::MAX);
        turns
    }

    /// Goes on until it has done so much `work` in all, and says whether the goal is ruled out.
    /// It is given up once it cannot show that.
    fn exhaust(&mut self, slot: &mut Option<Exhaustion>, work: u64) -> Result<bool, Stopped> {
        while let Some(mut exhaustion) = slot.take_if(|it| it.saturation.space.work() < work) {
            let is_reachable = exhaustion.advance();
            self.note(exhaustion.saturation.count());
            match is_reachable {
                Ok(None) => *slot = Some(exhaustion),
                Ok(Some(false)) => return Ok(true),
                Ok(Some(true)) | Err(Stopped::Memory) => exhaustion.saturation.space.free_here(),
                Err(stopped) => return Err(stopped),
            }
        }
        Ok(false)
    }

    /// A game that has been replayed, and the number of turns after which it was already in its
    /// last state. `None` if it is proved that every game ends.
    pub fn find_endless_game(&mut self) -> Result<Option<(Vec<Turn>, usize)>, Stopped> {
        self.effort.method = Method::CycleSearch;
        let book = Arc::clone(&self.book);
        let found = lasso::find(&*book, self.budget, |states| self.note(states as u128))?;
        if let Some((turns, loop_from)) = &found {
            let mut states = vec![State::start(book.rules())];
            states.extend(book.replay(turns).expect("the endless game is legal"));
            assert_eq!(states[turns.len()], states[*loop_from], "the loop does not close");
        }
        Ok(found)
    }

    fn note(&mut self, states: u128) {
        self.effort.states = self.effort.states.max(states.try_into().unwrap_or(u64::MAX));
        (self.report)(self.effort);
    }
}
