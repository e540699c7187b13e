//! `trace`: a whole game that meets the user's constraints.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::super::rules::{RawShip, Shot, Switches};
use super::super::trace::{Failure, Order};
use super::{LONGEST_LIST, check_length};
use crate::input::{Invalid, Size, within};
use crate::operation::{Kind, Operation, Report};
use crate::search::{Budget, Seed};

pub(crate) struct Trace;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    #[serde(default)]
    rules: Switches,
    /// The number of misses in the whole game. The default is 0.
    #[schema(maximum = 1000)]
    misses: Option<usize>,
    /// The number of boards. The default is just enough; after the end the last one repeats.
    #[schema(maximum = 1000)]
    boards: Option<usize>,
    /// The layout. The default is any that suits.
    #[schema(max_items = 1000)]
    ships: Option<Vec<RawShip>>,
    /// The opening strikes, in order, with or without their results.
    #[schema(max_items = 1000)]
    shots: Option<Vec<Shot>>,
    /// The same seed gives the same game.
    seed: Option<Seed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BattleshipTraceOutcome)]
enum Outcome {
    Found,
    Impossible,
    Unknown,
}

/// The lists are empty unless a game was found.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Traced {
    /// `impossible` is a proof that there is no such game; `unknown` means that the time ran out.
    outcome: Outcome,
    /// When impossible, why, as a sentence.
    reason: Option<String>,
    ships: Vec<RawShip>,
    shots: Vec<Shot>,
    /// One string a row: `.` water, `#` ship, `x` hit, `o` miss.
    boards: Vec<Vec<String>>,
    seed: Seed,
}

impl Operation for Trace {
    const NAME: &'static str = "trace";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Build a whole game with so many misses, board by board";
    const EXAMPLE: &'static str = r#"{"rules": "small", "boards": 10, "misses": 3}"#;

    type Request = Request;
    type Input = (Order, Seed);
    type Output = Traced;

    fn validate(request: Request) -> Result<Self::Input, Invalid> {
        let Request { rules, misses, boards, ships, shots, seed } = request;
        check_length(ships.as_ref(), "ships")?;
        check_length(shots.as_ref(), "shots")?;
        let rules = rules.resolve()?;
        let misses = within(misses.unwrap_or(0), 0..=LONGEST_LIST, "/misses")?;
        let boards = match boards {
            Some(boards) => within(boards, 0..=LONGEST_LIST, "/boards")?,
            None => Order::fewest_boards(&rules, misses),
        };
        let order = Order { rules, misses, boards, ships, opening: shots.unwrap_or_default() };
        Ok((order, seed.unwrap_or_else(Seed::random)))
    }

    fn size((order, _): &Self::Input) -> Size {
        order.rules.size()
    }

    fn run((order, seed): &Self::Input, budget: &Budget) -> Report<Traced> {
        let (ships, shots, boards) = Default::default();
        let none =
            Traced { outcome: Outcome::Unknown, reason: None, ships, shots, boards, seed: *seed };
        match order.fill(&mut seed.rng(), budget) {
            Ok(game) => Report::answered(Traced {
                outcome: Outcome::Found,
                ships: game.ships.iter().map(|&ship| ship.into()).collect(),
                boards: order.boards_of(&game),
                shots: game.shots,
                ..none
            }),
            Err(Failure::Impossible(why)) => {
                Report::answered(Traced { outcome: Outcome::Impossible, reason: Some(why), ..none })
            }
            Err(Failure::Stopped) => {
                Report::new(none, (!(false)).then_some(crate::search::Stopped::Time))
            }
        }
    }

    fn write_text(_: &Self::Input, traced: &Traced) -> String {
        if traced.outcome != Outcome::Found {
            let impossible = |reason| format!("impossible: {reason}\n");
            return traced.reason.as_ref().map_or("unknown\n".into(), impossible);
        }
        let strikes = traced.shots.iter().map(|shot| format!("{shot}: {}", shot.result_in_words()));
        let titles =
            ["start".into()].into_iter().chain(strikes).chain(std::iter::repeat("idle".into()));
        let show =
            |(title, rows): (String, &Vec<String>)| format!("{title}\n{}\n", rows.join("\n"));
        titles.zip(&traced.boards).map(show).collect::<Vec<_>>().join("\n")
    }
}
