//! The sets that every server has. Each is stored only once somebody asks for it by name.

use super::definition::SetDefinition;
use crate::contests::ContestGame;
use crate::store::{Flag, NewSet};

pub(super) fn starters() -> impl Iterator<Item = NewSet> {
    ContestGame::all().flat_map(|game| {
        game.contest.starters.iter().map(move |starter| {
            let definition = SetDefinition {
                name: starter.name.into(),
                game: game.name().into(),
                puzzles: None,
                generate: serde_json::from_str(starter.generate).ok(),
                rank_by: Some(starter.rank_by),
                time_limit_ms: None,
                max_attempts: None,
            };
            let (mut set, _) = definition.validate().expect("a test reads every starter");
            set.terms.is_starter = Flag(true);
            set
        })
    })
}

pub(super) fn starter(name: &str) -> Option<NewSet> {
    starters().find(|starter| starter.terms.name == name)
}
