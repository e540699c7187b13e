//! `match`: games between two players, and the difference in their strength.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::outcome::WireOutcome;
use super::player::PlayerFields;
use super::switches::{Switches, WireRules};
use crate::games::yote::search::{
    Elo, Entrant, Evaluation, Match, MatchGame, MatchResult, PlayerKind, play_match_watched,
};
use crate::input::{Invalid, Size, StringList, within};
use crate::operation::{Kind, Operation, Report, TimeLimit};
use crate::search::{Budget, HighWater, Seed};

pub(crate) struct PlayMatch;

/// One side of a match.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = YoteEntrant)]
pub(crate) struct WireEntrant {
    /// The default is minimax.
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
    /// The time for each move. The default is 100 if nothing else limits the search.
    #[schema(minimum = 1, maximum = 600_000)]
    move_time_ms: Option<u64>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    #[serde(default)]
    rules: Switches,
    #[schema(min_items = 2, max_items = 2)]
    players: Vec<WireEntrant>,
    /// How many games to play. The default is 10.
    #[schema(minimum = 1, maximum = 10_000)]
    games: Option<usize>,
    /// The random plies that each pair of games starts with. The default is 2.
    #[schema(maximum = 100)]
    opening_plies: Option<usize>,
    /// Decides the openings, and between equal moves.
    seed: Option<Seed>,
}

impl WireEntrant {
    fn to_entrant(&self) -> Result<Entrant, Invalid> {
        if let Some(ms) = self.move_time_ms {
            within(ms, 1..=600_000, "/move_time_ms")?;
        }
        let Self { player, level, evaluation, depth, nodes, .. } = *self;
        let fields = PlayerFields { player, level, evaluation, depth, nodes };
        let entrant = Entrant::new(fields.to_player()?);
        Ok(match self.move_time_ms {
            Some(ms) => entrant.with_move_time(Duration::from_millis(ms)),
            None => entrant,
        })
    }
}

pub(crate) struct Input {
    terms: Match,
    seed: Option<Seed>,
}

/// A finished game.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = YoteRecord)]
pub(crate) struct Record {
    /// The index of the player who had O.
    first: usize,
    #[schema(value_type = Vec<String>)]
    moves: StringList,
    outcome: WireOutcome,
}

impl From<MatchGame> for Record {
    fn from(MatchGame { first, moves, outcome }: MatchGame) -> Self {
        Self { first, moves, outcome: outcome.into() }
    }
}

/// The first player's Elo less the second's, with its 95% interval; `null` where unbounded.
#[derive(Serialize, Deserialize, ToSchema)]
#[schema(as = YoteElo)]
pub(crate) struct WireElo {
    difference: Option<f64>,
    low: Option<f64>,
    high: Option<f64>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Output {
    /// The finished games. A report of progress has only the latest.
    games: Vec<Record>,
    /// Each player's name, with its settings.
    #[serde(default)]
    players: [String; 2],
    /// For each player.
    wins: [u32; 2],
    draws: u32,
    elo: WireElo,
    seed: Seed,
    rules: WireRules,
    /// The games' claim, which lasts until they have been written.
    #[serde(skip)]
    memory: Option<HighWater>,
}

impl Output {
    /// The score, with no games yet.
    fn summary(result: &MatchResult, terms: &Match, seed: Seed) -> Self {
        let Elo { difference, low, high } = result.elo();
        Self {
            games: Vec::new(),
            players: terms.names(),
            wins: result.wins(),
            draws: result.draws(),
            elo: WireElo { difference, low, high },
            seed,
            rules: terms.rules().into(),
            memory: None,
        }
    }
}

impl Operation for PlayMatch {
    const NAME: &'static str = "match";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Play games between two players, and rate the difference";
    const EXAMPLE: &'static str =
        r#"{"players": [{"depth": 3}, {"player": "greedy"}], "games": 4, "seed": 1}"#;
    const TIME_LIMIT: TimeLimit = TimeLimit::Maximum;

    type Request = Request;
    type Input = Input;
    type Output = Output;

    fn validate(request: Request) -> Result<Input, Invalid> {
        let rules = request.rules.resolve()?;
        let [one, other] = &request.players[..] else {
            let detail = format!("a match has two players, not {}", request.players.len());
            return Err(Invalid::new("invalid-value", detail).at("/players"));
        };
        let one = one.to_entrant().map_err(|fault| fault.at("/players/0"))?;
        let other = other.to_entrant().map_err(|fault| fault.at("/players/1"))?;
        let mut terms = Match::new(rules, [one, other]);
        if let Some(games) = request.games {
            terms = terms.with_games(games)?;
        }
        if let Some(plies) = request.opening_plies {
            terms = terms.with_opening_plies(plies)?;
        }
        Ok(Input { terms, seed: request.seed })
    }

    fn size(input: &Input) -> Size {
        input.terms.rules().size()
    }

    fn can_use_threads(input: &Input) -> bool {
        input.terms.can_use_threads()
    }

    fn run(Input { terms, seed }: &Input, budget: &Budget) -> Report<Output> {
        let seed = seed.unwrap_or_else(Seed::random);
        let mut memory = HighWater::new(budget);
        let result = play_match_watched(terms, seed.get(), budget, &mut memory, |so_far, nodes| {
            budget.report(nodes, || {
                let mut progress = Output::summary(so_far, terms, seed);
                progress.games.extend(so_far.games().last().cloned().map(Record::from));
                Some(progress)
            });
        });
        let stopped = result.stopped();
        let mut output = Output::summary(&result, terms, seed);
        output.games.extend(result.into_games().into_iter().map(Record::from));
        output.memory = Some(memory);
        Report::new(output, stopped)
    }

    fn write_text(input: &Input, output: &Output) -> String {
        let Output { wins: [won, lost], draws, elo, .. } = output;
        let [one, other] = input.terms.names();
        let [difference, low, high] = [elo.difference, elo.low, elo.high]
            .map(|points| points.map_or("unbounded".into(), |points| format!("{points:+.0}")));
        format!(
            "{one} against {other}: won {won}, drew {draws}, lost {lost}\n\
             Elo difference: {difference} (95%: {low} to {high})\n"
        )
    }
}
