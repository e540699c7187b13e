//! The operations: `position`, `move` and `match`.

mod choose_move;
mod play_match;
mod show_position;

pub(super) use choose_move::ChooseMove;
pub(super) use play_match::PlayMatch;
pub(super) use show_position::ShowPosition;

use super::engine::{Evaluation, MAX_DEPTH, Settings};
use super::players::{Player, PlayerKind};
use crate::input::{Invalid, within};

/// A player from the fields that `move` and `match` share.
fn player(
    kind: Option<PlayerKind>,
    evaluation: Option<Evaluation>,
    depth: Option<u32>,
    nodes: Option<u64>,
) -> Result<Player, Invalid> {
    let settings = Settings {
        evaluation: evaluation.unwrap_or_default(),
        depth: within(depth.unwrap_or(MAX_DEPTH.into()), 1..=MAX_DEPTH.into(), "/depth")? as u8,
        nodes: within(nodes.unwrap_or(u64::MAX), 1..=u64::MAX, "/nodes")?,
        ..Settings::default()
    };
    Ok(Player { kind: kind.unwrap_or_default(), settings })
}
