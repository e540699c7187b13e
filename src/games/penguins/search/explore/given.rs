//! The two sets that exploring begins with: the start, and the games that have ended.

use rustc_hash::FxHashMap;

use super::diagram::Diagram;
use super::level::{EMPTY, LABELS, Set};
use super::packing::{Kit, Layout};
use crate::games::penguins::rules::{Lead, Rules, State, Status};
use crate::search::Stopped;

/// What a label on the last level leads to.
const END: Set = !EMPTY;

/// The set that has only this state's points and kits.
pub(super) fn only(state: &State, layout: Layout, diagram: &mut Diagram) -> Result<Set, Stopped> {
    let mut labels = vec![0; layout.levels()];
    for seat in 0..layout.penguins {
        labels[layout.points(seat)] = state.points[seat].into();
        labels[layout.kit(seat)] = Kit::of(state.penguins[seat]).label();
    }
    let mut levels = labels.into_iter().enumerate();
    levels.try_rfold(END, |below, (depth, label)| diagram.node(depth, &[(label, below)]))
}

/// Every score that ends the game, with any kits.
pub(super) fn ended(rules: &Rules, layout: Layout, diagram: &mut Diagram) -> Result<Set, Stopped> {
    Endings { rules, layout, diagram, known: FxHashMap::default() }.below(0, Lead::NOBODY)
}

struct Endings<'a> {
    rules: &'a Rules,
    layout: Layout,
    diagram: &'a mut Diagram,
    known: FxHashMap<(usize, Lead), Set>,
}

impl Endings<'_> {
    /// The labels from `depth` down that end the game, given the lead among the points above.
    fn below(&mut self, depth: usize, lead: Lead) -> Result<Set, Stopped> {
        if depth == self.layout.levels() {
            return Ok(if lead.status(self.rules) == Status::Playing { EMPTY } else { END });
        }
        if let Some(&set) = self.known.get(&(depth, lead)) {
            return Ok(set);
        }
        let holds_points = self.rules.seats().any(|seat| self.layout.points(seat) == depth);
        let mut edges = Vec::new();
        for label in 0..LABELS {
            let lead = if holds_points { lead.with(label as u8) } else { lead };
            edges.push((label, self.below(depth + 1, lead)?));
        }
        let set = self.diagram.node(depth, &edges)?;
        self.known.insert((depth, lead), set);
        Ok(set)
    }
}
