//! The fields that describe a player, in both `move` and `match`.

use crate::games::yote::search::{Evaluation, Player, PlayerKind};
use crate::input::Invalid;

/// Each request declares them itself, since serde cannot both flatten and deny unknown fields.
pub(super) struct PlayerFields {
    pub player: Option<PlayerKind>,
    pub level: Option<u32>,
    pub evaluation: Option<Evaluation>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
}

impl PlayerFields {
    pub fn to_player(&self) -> Result<Player, Invalid> {
        let mut player = match self.level {
            Some(level) => self.at_level(level)?,
            None => Player::new(self.player.unwrap_or_default()),
        };
        if let Some(depth) = self.depth {
            player = player.with_depth(depth)?;
        }
        if let Some(nodes) = self.nodes {
            player = player.with_nodes(nodes)?;
        }
        Ok(player.with_evaluation(self.evaluation.unwrap_or_default()))
    }

    fn at_level(&self, level: u32) -> Result<Player, Invalid> {
        if self.player.is_some() || self.depth.is_some() || self.nodes.is_some() {
            let detail = "a level sets its own strength, so it takes no player, depth or nodes";
            return Err(Invalid::new("invalid-value", detail).at("/level"));
        }
        Player::at_level(level)
    }
}
