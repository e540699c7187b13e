//! Playing turns on whole sets of states, until none is new.

use std::sync::Arc;

use super::census::Census;
use crate::games::penguins::rules::{Rulebook, Rules, State};
use crate::games::penguins::search::symbolic::{Criterion, Pipeline, Saturation, Space, TurnKind};
use crate::search::{Budget, Stopped};

/// Is told the nodes visited and the states counted so far.
type Reporter<'a> = dyn Fn(u64, &Census) + 'a;

/// What is to be counted.
#[derive(Clone, Copy)]
pub(crate) enum Extent {
    ByTurn { max_turns: Option<usize> },
    TotalOnly,
}

/// Counts the states that games can reach, turn by turn, within `max_turns` if that is given.
///
/// If the budget ends first, the census has the turns that were finished.
pub fn explore(rules: &Rules, max_turns: Option<usize>, budget: &Budget) -> Census {
    explore_reporting(rules, Extent::ByTurn { max_turns }, budget, &|_, _| ())
}

/// Counts all the states that games can reach. It is far faster than [`explore`], but does not
/// tell how many turns they take.
///
/// If the budget ends first, the census has the states that were found.
pub fn explore_total(rules: &Rules, budget: &Budget) -> Census {
    explore_reporting(rules, Extent::TotalOnly, budget, &|_, _| ())
}

pub(crate) fn explore_reporting(
    rules: &Rules,
    extent: Extent,
    budget: &Budget,
    report: &Reporter,
) -> Census {
    let book: Arc<dyn Rulebook> = Arc::new(*rules);
    let mut census = Census::EMPTY;
    let outcome = match extent {
        Extent::ByTurn { max_turns } => Space::new(&book, budget).and_then(|mut space| {
            count_by_turn(&mut space, &State::start(rules), max_turns, &mut census, report)
        }),
        Extent::TotalOnly => Saturation::new(&book, budget)
            .and_then(|saturation| count_total(saturation, &mut census, report)),
    };
    Census { stopped: outcome.err(), ..census }
}

/// Breadth-first search.
pub(super) fn count_by_turn(
    space: &mut Space,
    start: &State,
    max_turns: Option<usize>,
    census: &mut Census,
    report: &Reporter,
) -> Result<(), Stopped> {
    let mut seen = space.nothing();
    let mut frontier = space.only(start)?;
    while !census.complete && max_turns != Some(census.by_turn.len()) {
        let kind = if census.by_turn.is_empty() { TurnKind::FIRST } else { TurnKind::FORWARD };
        let turn = Pipeline::new(space, frontier, &kind.steps(space.rules().penguins));
        let reached = turn.finish(space, &|work| report(work, census))?;
        frontier = space.absorb(&mut seen, reached)?;
        if !space.is_empty(&frontier) {
            census.states = space.count(&seen)?;
            census.by_turn.push(census.states);
        }
        let playing = space.select_some(&frontier, Criterion::PLAYING)?;
        census.complete = space.is_empty(&playing);
    }
    Ok(())
}

fn count_total(
    mut saturation: Saturation,
    census: &mut Census,
    report: &Reporter,
) -> Result<(), Stopped> {
    while !saturation.is_complete() {
        saturation.advance()?;
        census.states = saturation.count();
        report(saturation.space.work(), census);
    }
    census.complete = true;
    Ok(())
}
