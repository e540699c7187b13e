//! `explore`: count the reachable states.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::setup::{self, Setup};
use crate::games::penguins::rules::Rules;
use crate::games::penguins::search::{Census, Extent, explore_reporting};
use crate::input::{Invalid, Size, counted, within};
use crate::operation::{Instance, Kind, Operation, Report};
use crate::search::Budget;

const MAX_TURNS: usize = 10_000;

pub(crate) struct Explore;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Request {
    #[serde(default)]
    rules: Setup,
    /// Count only the states within this many turns. The default is to count them all.
    #[schema(minimum = 1, maximum = 10_000)]
    max_turns: Option<usize>,
    /// Count all the states, but not turn by turn. This is far faster.
    #[serde(default)]
    total_only: bool,
}

pub(crate) struct Input {
    rules: Rules,
    extent: Extent,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Explored {
    /// The states within the turns that were finished, as a decimal string.
    states: String,
    /// The exact number within 1 turn, within 2, and so on, as decimal strings. Empty with
    /// `total_only`.
    by_turn: Vec<String>,
    /// It is proved that no reachable state is left uncounted.
    complete: bool,
}

impl Explored {
    fn of(census: &Census) -> Self {
        let by_turn = census.by_turn().iter().map(u128::to_string).collect();
        Self { states: census.states().to_string(), by_turn, complete: census.is_complete() }
    }
}

impl Operation for Explore {
    const NAME: &'static str = "explore";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Count the reachable states exactly, turn by turn";
    const EXAMPLE: &'static str = r#"{"rules": {"penguins": 2}, "max_turns": 3}"#;

    type Request = Request;
    type Input = Input;
    type Output = Explored;

    fn validate(Request { rules, max_turns, total_only }: Request) -> Result<Input, Invalid> {
        let max_turns = max_turns.map(|turns| within(turns, 1..=MAX_TURNS, "/max_turns"));
        let rules = rules.validate()?;
        let extent = match (max_turns.transpose()?, total_only) {
            (max_turns, false) => Extent::ByTurn { max_turns },
            (None, true) => Extent::TotalOnly,
            (Some(_), true) => {
                let detail = "give max_turns or total_only, not both";
                return Err(Invalid::new("invalid-value", detail).at("/total_only"));
            }
        };
        Ok(Input { rules, extent })
    }

    fn instance(input: &Input) -> Option<Instance> {
        Some(setup::instance(&input.rules))
    }

    fn size(input: &Input) -> Size {
        input.rules.size()
    }

    fn can_use_threads(_: &Input) -> bool {
        true
    }

    fn run(input: &Input, budget: &Budget) -> Report<Explored> {
        let report = |nodes, census: &Census| budget.report(nodes, || Some(Explored::of(census)));
        let census = explore_reporting(&input.rules, input.extent, budget, &report);
        Report::new(Explored::of(&census), census.stopped()).by("decision_diagram")
    }

    fn caveat(explored: &Explored, was_stopped: bool) -> Option<&'static str> {
        let advice = "if the total is all that you want, --total-only finds it far sooner";
        (was_stopped && !explored.by_turn.is_empty()).then_some(advice)
    }

    fn write_text(_: &Input, Explored { states, by_turn, complete }: &Explored) -> String {
        let line = |(turns, total)| format!("within {}: {total}\n", counted(turns, "turn"));
        let totals: String = (1..).zip(by_turn).map(line).collect();
        format!("{totals}{} {states} states\n", if *complete { "in all:" } else { "at least" })
    }
}
