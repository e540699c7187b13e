//! Depth-first search with backtracking over placements and cells, one node at a time.

use super::branching;
use super::found::Progress;
use super::lagrangian::Guide;
use super::propagation::{Dead, Guess, State};

/// Options that the relaxation weighs in the time of one plain node.
const OPTIONS_PER_NODE: usize = 4;
/// What the relaxation costs however few the options, in plain nodes.
const RELAXATION_NODES: usize = 100;

/// Each level makes a guess or, once that is searched, rules it out.
pub(super) struct DepthFirst {
    /// The state at each level. Those past `trail` are kept for their memory.
    states: Vec<State>,
    /// The guess that each level above the current one is trying.
    trail: Vec<Choice>,
    guide: Option<Guide>,
    work: u64,
    exhausted: bool,
}

/// A guess that is being tried.
struct Choice {
    guess: Guess,
    /// The search's work when it was made.
    work_before: u64,
}

impl DepthFirst {
    pub fn new(root: State) -> Self {
        Self { states: vec![root], trail: Vec::new(), guide: None, work: 0, exhausted: false }
    }

    /// Slower to start and better on big boards. Each `attempt` takes another way.
    pub fn guided(root: State, attempt: u64) -> Self {
        let guide = Guide::new(&root, attempt);
        Self { guide: Some(guide), ..Self::new(root) }
    }

    /// The memory that a search from `root` can come to, without its guide.
    pub fn most_bytes(root: &State) -> usize {
        root.levels() * (size_of::<State>() + root.heap_bytes() + size_of::<Choice>())
    }

    /// The effort so far, in plain nodes.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn step(&mut self) -> Progress {
        if self.exhausted {
            return Progress::Exhausted;
        }
        self.work += 1;
        let state = &mut self.states[self.trail.len()];
        let step = match state.propagate() {
            Ok(()) if state.is_complete() => Progress::Found(state.placed()),
            Ok(()) if self.descend().is_ok() => return Progress::Searching,
            _ => Progress::Searching,
        };
        self.retreat();
        step
    }

    fn descend(&mut self) -> Result<(), Dead> {
        let level = self.trail.len();
        let state = &self.states[level];
        let guess = match self.guide.as_mut().and_then(|guide| guide.choose(state, level)) {
            Some(choice) => {
                let options: usize = state.classes.iter().map(|class| class.options).sum();
                self.work += (RELAXATION_NODES + options / OPTIONS_PER_NODE) as u64;
                Guess::Ship(choice?)
            }
            None => branching::choose(state),
        };
        match &mut self.states[level..] {
            [parent, child, ..] => child.clone_from(parent),
            _ => self.states.push(self.states[level].clone()),
        }
        self.states[level + 1].assume(guess);
        self.trail.push(Choice { guess, work_before: self.work });
        Ok(())
    }

    fn retreat(&mut self) {
        let Some(Choice { guess, work_before }) = self.trail.pop() else {
            self.exhausted = true;
            return;
        };
        self.states[self.trail.len()].rule_out(guess);
        if let Some(guide) = &mut self.guide {
            guide.record_mistake(self.trail.len(), self.work - work_before);
        }
    }
}
