//! `move`: a player's choice in a position.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::outcome::WireOutcome;
use super::player::PlayerFields;
use super::state::{self, Setup, WrittenSetup};
use super::switches::{Switches, WireRules};
use crate::games::yote::rules::{Game, Move};
use crate::games::yote::search::{
    Analysis, Evaluation, Player, PlayerKind, choose_move, require_ongoing,
};
use crate::input::{Invalid, Size};
use crate::operation::{Instance, Kind, Operation, Report, TextReader};
use crate::search::{Budget, Seed};

pub(crate) struct ChooseMove;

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
    /// Who chooses the move. The default is minimax.
    player: Option<PlayerKind>,
    /// A strength from 1, for a beginner, to 8, in place of player, depth and nodes.
    #[schema(minimum = 1, maximum = 8)]
    level: Option<u32>,
    /// What minimax counts: everything (full, the default) or stones alone (captures).
    evaluation: Option<Evaluation>,
    /// Minimax stops after this many plies.
    #[schema(minimum = 1, maximum = 64)]
    depth: Option<u32>,
    /// Minimax stops after this many positions.
    #[schema(minimum = 1)]
    nodes: Option<u64>,
    /// How many moves to rank. The default is 1, which plays best.
    #[schema(minimum = 1, maximum = 1000)]
    top: Option<usize>,
    /// The cap on the transposition table, in megabytes. The default is 64.
    #[schema(minimum = 1, maximum = 1024)]
    table_mb: Option<usize>,
    /// Decides between equal moves.
    seed: Option<Seed>,
}

impl Request {
    /// The field to blame for a game that is over.
    fn last_part_of_state(&self) -> &'static str {
        if !self.moves.is_empty() {
            "/moves"
        } else if self.position.is_some() {
            "/position"
        } else {
            "/rules"
        }
    }
}

pub(crate) struct Input {
    game: Game,
    player: Player,
    seed: Option<Seed>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = YoteCandidate)]
pub(crate) struct Ranked {
    #[serde(rename = "move")]
    played: String,
    score: f64,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Output {
    #[serde(rename = "move")]
    played: String,
    /// After the move.
    position: Setup,
    /// After the move; `null` while the game goes on.
    outcome: Option<WireOutcome>,
    /// In stones, for the side that was to move. A proved result is 100 or -100.
    score: f64,
    /// A win is proved within this many plies, counting this move.
    win_in: Option<u32>,
    /// A loss is proved within this many plies, counting this move.
    loss_in: Option<u32>,
    /// The move, and the play expected after it.
    line: Vec<String>,
    /// The last depth that was searched to its end.
    depth: u32,
    nodes: u64,
    /// Best first.
    candidates: Vec<Ranked>,
    seed: Seed,
    rules: WireRules,
}

impl Output {
    fn new(game: &Game, analysis: &Analysis, seed: Seed) -> Self {
        let best = analysis.best();
        let after = game.after(&best.played().bits);
        let candidates = analysis.candidates().iter().map(|candidate| Ranked {
            played: candidate.played().to_string(),
            score: candidate.score(),
        });
        Self {
            played: best.played().to_string(),
            position: Setup::of(&after),
            outcome: after.outcome().map(Into::into),
            score: best.score(),
            win_in: best.win_in(),
            loss_in: best.loss_in(),
            line: analysis.line().iter().map(Move::to_string).collect(),
            depth: analysis.depth(),
            nodes: analysis.nodes(),
            candidates: candidates.collect(),
            seed,
            rules: game.rules().into(),
        }
    }
}

impl Operation for ChooseMove {
    const NAME: &'static str = "move";
    const KIND: Kind = Kind::Move;
    const SUMMARY: &'static str = "Choose a move within the time limit";
    const EXAMPLE: &'static str = r#"{"moves": ["c3", "d4"], "depth": 6, "top": 3, "seed": 1}"#;
    const TEXT_READER: Option<TextReader> = Some(state::read_text);

    type Request = Request;
    type Input = Input;
    type Output = Output;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let game = state::replay(&request.rules, request.position.as_ref(), &request.moves)?;
        require_ongoing(&game).map_err(|fault| fault.at(request.last_part_of_state()))?;
        let Request { player, level, evaluation, depth, nodes, .. } = request;
        let mut player = PlayerFields { player, level, evaluation, depth, nodes }.to_player()?;
        if let Some(top) = request.top {
            player = player.with_top(top)?;
        }
        if let Some(megabytes) = request.table_mb {
            player = player.with_table_megabytes(megabytes)?;
        }
        Ok(Input { game, player, seed: request.seed })
    }

    fn instance(input: &Input) -> Option<Instance> {
        Some(state::instance(&input.game))
    }

    fn size(input: &Input) -> Size {
        input.game.rules().size()
    }

    fn can_use_threads(input: &Input) -> bool {
        input.player.can_use_threads()
    }

    fn run(Input { game, player, seed }: &Input, budget: &Budget) -> Report<Output> {
        let seed = seed.unwrap_or_else(Seed::random);
        let analysis = choose_move(game, player, seed.get(), budget).expect("the game goes on");
        // A move is a full answer, however early the budget ended the search.
        Report::answered(Output::new(game, &analysis, seed)).by(player.name())
    }

    fn write_text(_input: &Input, output: &Output) -> String {
        let verdict = match (output.win_in, output.loss_in) {
            (Some(plies), _) => format!("win in {plies}"),
            (_, Some(plies)) => format!("loss in {plies}"),
            _ => format!("score {:+.2}", output.score),
        };
        let Output { played, depth, nodes, line, .. } = output;
        let mut lines = vec![
            played.clone(),
            format!("{verdict}, depth {depth}, {nodes} nodes"),
            format!("line: {}", line.join(" ")),
        ];
        if output.candidates.len() > 1 {
            let ranked = output.candidates.iter();
            lines.extend(ranked.map(|ranked| format!("{:+7.2} {}", ranked.score, ranked.played)));
        }
        lines.extend(output.outcome.map(|outcome| outcome.to_string()));
        lines.join("\n") + "\n"
    }
}
