//! `review`: what each move of a game gave up.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::review_text::write_review;
use super::reviewed::Reviewed;
use super::state::{self, WrittenSetup};
use super::switches::{Switches, WireRules};
use crate::games::yote::rules::{Game, Move};
use crate::games::yote::search::{MAX_DEPTH, ReviewedMove, review};
use crate::input::{Invalid, Size, within};
use crate::operation::{Kind, Operation, Report, TextReader};
use crate::search::{Budget, HighWater};

/// A move's judgement, in the search, in the result and in its JSON.
const BYTES_PER_MOVE: usize = 768;
/// Progress is written ten times a second, so that of a longer review leaves the moves out.
const MOST_MOVES_IN_PROGRESS: usize = 500;

pub(crate) struct ReviewGame;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    #[serde(default)]
    rules: Switches,
    /// The default is the start.
    position: Option<WrittenSetup>,
    /// The moves to judge, played from the position.
    #[serde(default)]
    #[schema(max_items = 20_000)]
    moves: Vec<String>,
    /// Looks no further than this many plies, which makes a review quick and repeatable.
    #[schema(minimum = 1, maximum = 64)]
    depth: Option<u32>,
}

pub(crate) struct Input {
    start: Game,
    moves: Vec<Move>,
    depth: u8,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Output {
    /// In order. A review that ran out of time lacks the later ones.
    moves: Vec<Reviewed>,
    rules: WireRules,
    /// The moves' claim, which lasts until they have been written.
    #[serde(skip)]
    _memory: Option<HighWater>,
}

impl Output {
    fn new(start: &Game, moves: &[ReviewedMove]) -> Self {
        let moves = moves.iter().map(Reviewed::from).collect();
        Self { moves, rules: start.rules().into(), _memory: None }
    }
}

impl Operation for ReviewGame {
    const NAME: &'static str = "review";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Judge each move of a game, and find the blunders";
    const EXAMPLE: &'static str = r#"{"moves": ["c3", "a1", "f5", "c4", "c3c5xa1"], "depth": 6}"#;
    const TEXT_READER: Option<TextReader> = Some(state::read_text);

    type Request = Request;
    type Input = Input;
    type Output = Output;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let start = state::start(&request.rules, request.position.as_ref(), &request.moves)?;
        let mut moves = Vec::new();
        start.replay_watched(&request.moves, |played| moves.push(played))?;
        let deepest = u32::from(MAX_DEPTH);
        let depth = within(request.depth.unwrap_or(deepest), 1..=deepest, "/depth")? as u8;
        Ok(Input { start, moves, depth })
    }

    fn size(input: &Input) -> Size {
        input.start.rules().size()
    }

    fn can_use_threads(_: &Input) -> bool {
        true
    }

    fn run(Input { start, moves, depth }: &Input, budget: &Budget) -> Report<Output> {
        let mut memory = HighWater::new(budget);
        if let Err(why) = memory.cover(moves.len() * BYTES_PER_MOVE) {
            return Report::new(Output::new(start, &[]), Some(why));
        }
        let found = review(start, moves, *depth, budget, |so_far, nodes| {
            let is_short = so_far.len() <= MOST_MOVES_IN_PROGRESS;
            budget.report(nodes, || is_short.then(|| Output::new(start, so_far)));
        });
        let output = Output { _memory: Some(memory), ..Output::new(start, &found.moves) };
        Report::new(output, found.stopped)
    }

    fn write_text(input: &Input, output: &Output) -> String {
        write_review(&input.start, &input.moves, &output.moves)
    }
}
