//! The players, matches between them, and the tools that check and tune the engine.

mod alpha_beta;
mod analysis;
mod elo;
mod evaluation;
mod greedy;
mod matches;
mod perft;
mod player;
mod random;
mod score;
mod texel_tuning;

pub use analysis::{Analysis, Candidate};
pub use elo::Elo;
pub use evaluation::Evaluation;
pub(crate) use matches::play_match_watched;
pub use matches::{Entrant, Match, MatchGame, MatchResult, play_match};
pub use perft::perft;
pub(crate) use player::require_ongoing;
pub use player::{Player, PlayerKind, choose_move};
pub(crate) use texel_tuning::TexelTuner;
