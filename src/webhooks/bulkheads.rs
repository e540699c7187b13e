//! How many tries may go on at once, such that a slow receiver leaves room for the others.

use std::collections::HashMap;

use crate::store::Groups;

pub(super) const TRIES_PER_HOST: usize = 256;
const TRIES_PER_ACCOUNT: usize = 128;
const TRIES_PER_FAMILY: usize = 32;
const TRIES_PER_RECEIVER: usize = 16;

/// The room that is left in each group that has a try on one host.
#[derive(Default)]
pub(super) struct Bulkheads<'a>(HashMap<&'a str, usize>);

impl<'a> Bulkheads<'a> {
    /// Counts one more try, unless one of its groups is full.
    pub fn admit(&mut self, Groups { receiver, family, account }: &'a Groups) -> bool {
        let limits = [
            (receiver.as_str(), TRIES_PER_RECEIVER),
            (family.as_str(), TRIES_PER_FAMILY),
            (account.as_str(), TRIES_PER_ACCOUNT),
        ];
        let has_room = limits.iter().all(|(group, _)| self.0.get(group) != Some(&0));
        if has_room {
            for (group, limit) in limits {
                *self.0.entry(group).or_insert(limit) -= 1;
            }
        }
        has_room
    }

    pub fn full_groups(&self) -> Vec<&'a str> {
        self.0.iter().filter(|(_, room)| **room == 0).map(|(group, _)| *group).collect()
    }
}
