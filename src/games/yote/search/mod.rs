//! The players, matches, reviews of games, and the tools that check and tune the engine.

mod alpha_beta;
mod analysis;
mod elo;
mod endgames;
mod evaluation;
mod greedy;
mod learning;
mod levels;
mod matches;
mod perft;
mod player;
mod random;
mod review;
mod score;

pub(crate) use alpha_beta::MAX_DEPTH;
pub use analysis::{Analysis, Candidate};
pub use elo::Elo;
pub(crate) use endgames::table_recipes;
pub use evaluation::Evaluation;
pub(crate) use learning::{NetworkTrainer, TexelTuner};
pub(crate) use levels::Level;
pub use matches::{Entrant, Match, MatchGame, MatchResult, play_match};
pub(crate) use matches::{USUAL_MOVE_TIME, play_match_watched};
pub use perft::perft;
pub(crate) use player::require_ongoing;
pub use player::{Player, PlayerKind, choose_move};
pub(crate) use review::{Judgement, ReviewedMove, review};
pub(crate) use score::FORCED_STONES;
