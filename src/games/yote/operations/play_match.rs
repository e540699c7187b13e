//! `match`: games between two players, and the difference in their strength.

use std::time::Duration;

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::super::elo::Elo;
use super::super::engine::Evaluation;
use super::super::game::{Colour, Game, Outcome};
use super::super::players::{Player, PlayerKind, random_move};
use super::super::position::Reason;
use super::super::rules::{Rules, Switches};
use super::super::state::MAX_MOVES;
use crate::input::{Invalid, Size, within};
use crate::operation::{Kind, Operation, Report, TimeLimit};
use crate::search::{Budget, Seed, Stopped};

/// For a player with no other limit.
const DEFAULT_MOVE_TIME_MS: u64 = 100;
/// A match stops once it holds this many moves, so that its result stays quick to write.
const MAX_RECORDED_MOVES: usize = 2_000_000;
/// A short string on the heap, and its copy in the JSON.
const BYTES_PER_MOVE: usize = 64;

pub(crate) struct PlayMatch;

/// One side of a match.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = YoteEntrant)]
pub(crate) struct Entrant {
    /// The default is minimax.
    player: Option<PlayerKind>,
    /// What minimax counts: everything (full, the default) or stones alone (captures).
    evaluation: Option<Evaluation>,
    /// Minimax stops after this many plies.
    #[schema(minimum = 1, maximum = 64)]
    depth: Option<u32>,
    /// Minimax stops after this many positions.
    #[schema(minimum = 1)]
    nodes: Option<u64>,
    /// The time for each move. The default is 100 if neither `depth` nor `nodes` is given.
    #[schema(minimum = 1, maximum = 600_000)]
    move_time_ms: Option<u64>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    #[serde(default)]
    rules: Switches,
    #[schema(min_items = 2, max_items = 2)]
    players: Vec<Entrant>,
    /// How many games to play. The default is 10.
    #[schema(minimum = 1, maximum = 10_000)]
    games: Option<usize>,
    /// The random plies that each pair of games starts with. The default is 2.
    #[schema(maximum = 100)]
    opening_plies: Option<usize>,
    /// Decides the openings, and between equal moves.
    seed: Option<Seed>,
}

struct Seat {
    player: Player,
    move_time: Duration,
}

impl Seat {
    fn of(entrant: &Entrant) -> Result<Self, Invalid> {
        let Entrant { player, evaluation, depth, nodes, move_time_ms } = *entrant;
        let move_time = match move_time_ms {
            Some(ms) => Duration::from_millis(within(ms, 1..=600_000, "/move_time_ms")?),
            None if depth.is_some() || nodes.is_some() => Duration::MAX,
            None => Duration::from_millis(DEFAULT_MOVE_TIME_MS),
        };
        Ok(Self { player: super::player(player, evaluation, depth, nodes)?, move_time })
    }
}

pub(crate) struct Input {
    rules: Rules,
    seats: [Seat; 2],
    games: usize,
    opening_plies: usize,
    seed: Option<Seed>,
}

/// A finished game.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = YoteRecord)]
pub(crate) struct Record {
    /// The index of the player who had O.
    first: usize,
    moves: Vec<String>,
    outcome: Outcome,
}

impl Record {
    fn winner(&self) -> Option<usize> {
        self.outcome.winner.map(|colour| seat_of(colour, self.first))
    }
}

fn seat_of(colour: Colour, first: usize) -> usize {
    if colour == Colour::O { first } else { 1 - first }
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct Output {
    /// The finished games. A report of progress has only the latest.
    games: Vec<Record>,
    /// For each player.
    wins: [u32; 2],
    draws: u32,
    elo: Elo,
    seed: Seed,
    rules: Rules,
}

impl Output {
    fn add(&mut self, record: Record) {
        match record.winner() {
            Some(seat) => self.wins[seat] += 1,
            None => self.draws += 1,
        }
        self.elo = Elo::of(self.wins[0], self.draws, self.wins[1]);
        self.games.push(record);
    }

    fn progress(&self) -> Self {
        Self { games: self.games.last().cloned().into_iter().collect(), ..*self }
    }
}

struct Match<'a> {
    input: &'a Input,
    budget: &'a Budget,
    output: Output,
    nodes: u64,
}

impl Match<'_> {
    fn play(&mut self) -> Result<(), Stopped> {
        let mut rng = self.output.seed.rng();
        let (mut memory, mut recorded) = (self.budget.reserve(0)?, 0);
        let mut opening_seed = 0;
        for first in (0..2).cycle().take(self.input.games) {
            if first == 0 {
                opening_seed = rng.u64(..);
            }
            let record = self.game(first, Rng::with_seed(opening_seed), rng.fork())?;
            recorded += record.moves.len();
            if recorded > MAX_RECORDED_MOVES {
                return Err(Stopped::Time);
            }
            memory.resize(recorded * BYTES_PER_MOVE)?;
            self.output.add(record);
        }
        Ok(())
    }

    fn game(&mut self, first: usize, mut opening: Rng, mut rng: Rng) -> Result<Record, Stopped> {
        let (mut game, mut moves) = (Game::new(self.input.rules), Vec::new());
        while game.outcome().is_none() && moves.len() < MAX_MOVES {
            let played = if moves.len() < self.input.opening_plies {
                random_move(&game, &mut opening)
            } else {
                let seat = &self.input.seats[seat_of(game.turn(), first)];
                let analysis =
                    seat.player.choose(&game, &mut rng, &self.budget.slice(seat.move_time));
                self.nodes += analysis.nodes;
                analysis.best().played
            };
            // A move that the match's own limit cut short must not decide a game.
            self.budget.check()?;
            self.budget.report(self.nodes, || Some(self.output.progress()));
            moves.push(game.write_move(&played));
            game = game.after(&played);
        }
        let outcome = game.outcome().unwrap_or(Outcome { winner: None, reason: Reason::MoveLimit });
        Ok(Record { first, moves, outcome })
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
        let one = Seat::of(one).map_err(|fault| fault.at("/players/0"))?;
        let other = Seat::of(other).map_err(|fault| fault.at("/players/1"))?;
        Ok(Input {
            rules,
            seats: [one, other],
            games: within(request.games.unwrap_or(10), 1..=10_000, "/games")?,
            opening_plies: within(request.opening_plies.unwrap_or(2), 0..=100, "/opening_plies")?,
            seed: request.seed,
        })
    }

    fn size(input: &Input) -> Size {
        input.rules.size()
    }

    fn run(input: &Input, budget: &Budget) -> Report<Output> {
        let output = Output {
            games: Vec::new(),
            wins: [0, 0],
            draws: 0,
            elo: Elo::default(),
            seed: input.seed.unwrap_or_else(Seed::random),
            rules: input.rules,
        };
        let mut contest = Match { input, budget, output, nodes: 0 };
        let finished = contest.play().is_ok();
        Report::new(contest.output, (!(finished)).then_some(crate::search::Stopped::Time))
    }

    fn write_text(input: &Input, output: &Output) -> String {
        let Output { wins: [won, lost], draws, elo, .. } = output;
        let [one, other] = input.seats.each_ref().map(|seat| seat.player.kind.name());
        let [difference, low, high] = [elo.difference, elo.low, elo.high]
            .map(|points| points.map_or("unbounded".into(), |points| format!("{points:+.0}")));
        format!(
            "{one} against {other}: won {won}, drew {draws}, lost {lost}\n\
             Elo difference: {difference} (95%: {low} to {high})\n"
        )
    }
}
