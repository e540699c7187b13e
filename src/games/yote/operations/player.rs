//! The fields that describe a player, in both `move` and `match`.

use crate::games::yote::search::{Evaluation, Player, PlayerKind};
use crate::input::Invalid;

pub(super) fn read_player(
    kind: Option<PlayerKind>,
    evaluation: Option<Evaluation>,
    depth: Option<u32>,
    nodes: Option<u64>,
) -> Result<Player, Invalid> {
    let mut player =
        Player::new(kind.unwrap_or_default()).with_evaluation(evaluation.unwrap_or_default());
    if let Some(depth) = depth {
        player = player.with_depth(depth)?;
    }
    if let Some(nodes) = nodes {
        player = player.with_nodes(nodes)?;
    }
    Ok(player)
}
