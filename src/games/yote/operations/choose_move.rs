//! `move`: a player's choice in a position.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::super::engine::{Analysis, Candidate, Evaluation, in_stones, loss_in, win_in};
use super::super::game::{Game, Outcome};
use super::super::players::{Player, PlayerKind};
use super::super::rules::{Rules, Switches};
use super::super::state::{self, Setup};
use crate::input::{Invalid, Size, within};
use crate::operation::{Instance, Kind, Operation, Report, TextReader};
use crate::search::{Budget, Seed};

pub(crate) struct ChooseMove;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    #[serde(default)]
    rules: Switches,
    /// The default is the start.
    position: Option<Setup>,
    /// Moves played from the position, such as `c3`, `c3c4` or `c4a4xb2`.
    #[serde(default)]
    #[schema(max_items = 20_000)]
    moves: Vec<String>,
    /// Who chooses the move. The default is minimax.
    player: Option<PlayerKind>,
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
    outcome: Option<Outcome>,
    /// In stones, for the side that was to move. A proved result is 100 or -100.
    score: f64,
    /// A win is proved within this many plies, counting this move.
    win_in: Option<u8>,
    /// A loss is proved within this many plies, counting this move.
    loss_in: Option<u8>,
    /// The move, and the play expected after it.
    line: Vec<String>,
    /// The last depth that was searched to its end.
    depth: u8,
    nodes: u64,
    /// Best first.
    candidates: Vec<Ranked>,
    seed: Seed,
    rules: Rules,
}

impl Output {
    fn new(game: &Game, analysis: &Analysis, seed: Seed) -> Self {
        let Candidate { played, score } = *analysis.best();
        let after = game.after(&played);
        let line = analysis.line.iter().scan(*game, |game, played| {
            Some(std::mem::replace(game, game.after(played)).write_move(played))
        });
        let candidates = analysis.candidates.iter().map(|candidate| Ranked {
            played: game.write_move(&candidate.played),
            score: in_stones(candidate.score),
        });
        Self {
            played: game.write_move(&played),
            position: Setup::of(&after),
            outcome: after.outcome(),
            score: in_stones(score),
            win_in: win_in(score),
            loss_in: loss_in(score),
            line: line.collect(),
            depth: analysis.depth,
            nodes: analysis.nodes,
            candidates: candidates.collect(),
            seed,
            rules: *game.rules(),
        }
    }
}

impl Operation for ChooseMove {
    const NAME: &'static str = "move";
    const KIND: Kind = Kind::Move;
    const SUMMARY: &'static str = "Choose a move within the time limit";
    const EXAMPLE: &'static str = r#"{"moves": ["c3", "d4"], "depth": 6, "top": 3, "seed": 1}"#;
    const TEXT_READER: Option<TextReader> = Some(state::read_record);

    type Request = Request;
    type Input = Input;
    type Output = Output;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let game = state::replay(&request.rules, request.position.as_ref(), &request.moves)?;
        if let Some(outcome) = game.outcome() {
            let pointer = match (request.moves.is_empty(), request.position) {
                (false, _) => "/moves",
                (true, Some(_)) => "/position",
                (true, None) => "/rules",
            };
            let detail = format!("there is no move, since the game is over ({outcome})");
            return Err(Invalid::new("game-over", detail).at(pointer));
        }
        let mut player =
            super::player(request.player, request.evaluation, request.depth, request.nodes)?;
        let settings = &mut player.settings;
        settings.top = within(request.top.unwrap_or(settings.top), 1..=1000, "/top")?;
        settings.table_megabytes =
            within(request.table_mb.unwrap_or(settings.table_megabytes), 1..=1024, "/table_mb")?;
        Ok(Input { game, player, seed: request.seed })
    }

    fn instance(input: &Input) -> Option<Instance> {
        Some(state::instance(&input.game))
    }

    fn size(input: &Input) -> Size {
        input.game.rules().size()
    }

    fn run(Input { game, player, seed }: &Input, budget: &Budget) -> Report<Output> {
        let seed = seed.unwrap_or_else(Seed::random);
        let analysis = player.choose(game, &mut seed.rng(), budget);
        Report::answered(Output::new(game, &analysis, seed)).by(player.kind.name())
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
