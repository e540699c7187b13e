//! `position`: where a game stands, and its legal moves.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::outcome::WireOutcome;
use super::state::{self, Setup, WrittenSetup};
use super::switches::{Switches, WireRules};
use crate::games::yote::rules::Game;
use crate::input::{Invalid, Size, StringList};
use crate::operation::{Instance, Kind, Operation, Report, TextReader};
use crate::search::Budget;

pub(crate) struct ShowPosition;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    #[serde(default)]
    rules: Switches,
    /// The default is the start.
    position: Option<WrittenSetup>,
    /// Moves played from the position, such as `c3`, `c3c4` or `c4a4xb2`.
    #[serde(default)]
    #[schema(max_items = 20_000)]
    moves: Vec<String>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Output {
    /// After the moves.
    position: Setup,
    /// Drops, then steps, then captures; none once the game has ended.
    #[schema(max_items = 50_000, value_type = Vec<String>)]
    legal_moves: StringList,
    /// There are more legal moves than the 50,000 listed.
    truncated: bool,
    /// `null` while the game goes on.
    outcome: Option<WireOutcome>,
    rules: WireRules,
}

impl Operation for ShowPosition {
    const NAME: &'static str = "position";
    const KIND: Kind = Kind::Instant;
    const SUMMARY: &'static str = "Replay moves, and list the legal ones or the outcome";
    const EXAMPLE: &'static str = r#"{"rules": "standard", "moves": ["c3", "d3"]}"#;
    const TEXT_READER: Option<TextReader> = Some(state::read_text);

    type Request = Request;
    type Input = Game;
    type Output = Output;

    fn validate(request: Request) -> Result<Game, Invalid> {
        state::replay(&request.rules, request.position.as_ref(), &request.moves)
    }

    fn instance(game: &Game) -> Option<Instance> {
        Some(state::instance(game))
    }

    fn size(game: &Game) -> Size {
        game.rules().size()
    }

    fn reply_bytes(game: &Game) -> usize {
        /// The position, the outcome and the rules.
        const FRAME_BYTES: usize = 1024;
        FRAME_BYTES + state::legal_moves_bytes(game)
    }

    fn run(game: &Game, _budget: &Budget) -> Report<Output> {
        let (legal_moves, truncated) = state::legal_moves(game);
        Report::answered(Output {
            position: Setup::of(game),
            legal_moves,
            truncated,
            outcome: game.outcome().map(Into::into),
            rules: game.rules().into(),
        })
    }

    fn write_text(game: &Game, output: &Output) -> String {
        if output.legal_moves.is_empty() {
            return game.to_string();
        }
        let more = if output.truncated { " and more" } else { "" };
        format!("{game}legal moves: {}{more}\n", output.legal_moves)
    }
}
