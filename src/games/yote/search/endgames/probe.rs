//! Looking positions up.

use std::cell::OnceCell;
use std::sync::Arc;

use super::entry::Entry;
use super::index::Index;
use super::material::{Material, are_tabled};
use crate::games::yote::rules::{Bits, Position, Rules};
use crate::search::{Budget, Table, TableKind};

const VERSION: u32 = 1;

/// A position's result under perfect play, with its quiet count as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Forced(Forced),
    /// One side would win if it had `short_by` more quiet plies, which a poor defence may give it.
    SavedByTheLimit {
        mover_would_win: bool,
        short_by: u8,
    },
    Drawn,
}

/// A win for one side. The bounds on its plies differ only if the quiet limit may get in the way of
/// the quickest win, so that a slower one with an earlier capture is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Forced {
    pub mover_wins: bool,
    pub at_least: u8,
    pub at_most: u8,
}

pub(super) fn table_kind(material: Material) -> TableKind {
    let bytes = Entry::BYTES * Index::new(material).len();
    TableKind { name: material.name(), version: VERSION, bytes }
}

type Opened = (Index, Arc<Table>);

/// One thread's view of the tables. Each is asked for when a position first needs it.
pub(crate) struct Endgames<'a> {
    budget: &'a Budget,
    tables: [OnceCell<Option<Opened>>; Material::ALL.len()],
}

impl<'a> Endgames<'a> {
    /// `None` if the tables are not for these rules, or the budget has none.
    pub fn new(rules: &Rules, budget: &'a Budget) -> Option<Self> {
        let can_help = are_tabled(rules) && budget.tables().is_some();
        can_help.then(|| Self { budget, tables: Default::default() })
    }

    /// A quick test, which most of a game's positions fail.
    #[inline(always)]
    pub fn may_hold<S>(Position { mover, waiter, .. }: &Position<S>) -> bool {
        mover.stones + waiter.stones <= Material::MOST_STONES && mover.reserve + waiter.reserve == 0
    }

    /// For a position that [they may hold](Self::may_hold), in which the game goes on. `None` if
    /// its table is missing or damaged.
    pub fn probe<S: Bits>(&self, position: &Position<S>) -> Option<Verdict> {
        let material = Material::of(position);
        let (index, table) =
            self.tables[material.number()?].get_or_init(|| self.open(material)).as_ref()?;
        let start = Entry::BYTES * index.of_position(&position.cast());
        let bytes = table.read(start..start + Entry::BYTES)?.try_into().ok()?;
        let quiet_left = Rules::STANDARD.quiet_plies_left(position.quiet) as u8;
        Some(
            Entry::read(bytes).map_or(Verdict::Drawn, |entry| verdict(entry, material, quiet_left)),
        )
    }

    fn open(&self, material: Material) -> Option<Opened> {
        Some((Index::new(material), self.budget.tables()?.get(&table_kind(material))?))
    }
}

fn verdict(entry: Entry, material: Material, quiet_left: u8) -> Verdict {
    let Entry { mover_wins, plies, quiet_needed } = entry;
    if quiet_needed > quiet_left {
        let short_by = quiet_needed - quiet_left;
        return Verdict::SavedByTheLimit { mover_would_win: mover_wins, short_by };
    }
    let at_most = if plies < quiet_left {
        plies
    } else if material.after_a_capture().next().is_none() {
        quiet_needed
    } else {
        // A second capture ends any of these games, and must come within the limit.
        quiet_needed + Rules::STANDARD.quiet_limit as u8
    };
    Verdict::Forced(Forced { mover_wins, at_least: plies, at_most })
}
