//! One move of a review, as results spell it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::games::yote::search::{Judgement, ReviewedMove};

/// Scores are in stones, for the mover. A proved result is 100 or -100.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = YoteReviewedMove)]
pub(super) struct Reviewed {
    #[serde(rename = "move")]
    pub played: String,
    /// The engine's choice, which is the played move if none scores higher.
    pub best: String,
    pub score: f64,
    pub best_score: f64,
    pub judgement: Judgement,
    /// The answer that is expected to the played move.
    pub reply: Option<String>,
    /// The plies that were searched.
    pub depth: u32,
}

impl From<&ReviewedMove> for Reviewed {
    fn from(reviewed: &ReviewedMove) -> Self {
        Self {
            played: reviewed.played.played().to_string(),
            best: reviewed.best.played().to_string(),
            score: reviewed.played.score(),
            best_score: reviewed.best.score(),
            judgement: reviewed.judgement(),
            reply: reviewed.reply.map(|reply| reply.to_string()),
            depth: reviewed.depth,
        }
    }
}
