//! Local search, for large boards with many solutions. It can find them, but never prove anything.
//!
//! All the ships are on the board from the start, whatever rules that breaks. Each step lifts one
//! and puts it down where it breaks least (min-conflicts). A rule that stays broken grows in weight
//! until some ship gives way (the breakout method). So no early choice is final, and this search
//! has none of the very long runs that a tree search has.

mod conflicts;
mod search;

pub(super) use search::LocalSearch;
