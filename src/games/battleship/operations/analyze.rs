//! `analyze`: the odds of a ship on each cell.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::situation::{Question, Situation, read_fields};
use crate::games::battleship::rules::{Cell, by_rows};
use crate::games::battleship::search::{Layouts, Method, Odds, odds};
use crate::games::battleship::text::heat_map;
use crate::input::{Invalid, Size};
use crate::operation::{Instance, Kind, Operation, Report, TextReader};
use crate::search::{Budget, Seed};

pub(crate) struct Analyze;

/// The counts and `probability` are `null` if the limit came before any layout was found.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Analysis {
    /// The number of layouts that fit the shots, in decimal.
    layouts: Option<String>,
    /// For each cell, how many of them have a ship there, in decimal.
    cover: Option<Vec<Vec<String>>>,
    /// For each cell, `cover` over `layouts`; 0 if nothing fits.
    probability: Option<Vec<Vec<f64>>>,
    /// Otherwise the numbers are estimates.
    exact: bool,
    /// The standard errors of the estimates.
    error: Option<WireSamplingError>,
    method: Method,
    /// When no layout fits, the index of the first shot after which none does.
    conflict: Option<usize>,
    seed: Seed,
}

/// The standard errors of an estimate.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = BattleshipSamplingError)]
struct WireSamplingError {
    /// The number of draws.
    samples: u64,
    /// Of `layouts`, as a fraction of it.
    layouts: f64,
    /// Of `probability`, at the cell where it is greatest.
    probability: f64,
}

impl Analysis {
    fn of(odds: &Odds, size: Size, seed: Seed) -> Self {
        let error = odds.sampling_error().map(|error| WireSamplingError {
            samples: error.samples,
            layouts: error.layouts,
            probability: error.probability,
        });
        Self {
            layouts: Some(odds.layouts().to_string()),
            cover: Some(by_rows(size, |cell| odds.cover(cell).to_string())),
            probability: Some(by_rows(size, |cell| odds.probability(cell))),
            exact: error.is_none(),
            error,
            method: odds.method(),
            conflict: None,
            seed,
        }
    }

    fn unknown(seed: Seed) -> Self {
        Self {
            layouts: None,
            cover: None,
            probability: None,
            exact: false,
            error: None,
            method: Method::Sampling,
            conflict: None,
            seed,
        }
    }
}

impl Operation for Analyze {
    const NAME: &'static str = "analyze";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Count the layouts that fit the shots, and each cell's odds";
    const EXAMPLE: &'static str =
        r#"{"rules": "classic", "shots": [{"row": 4, "column": 4, "result": "hit"}]}"#;
    const TEXT_READER: Option<TextReader> = Some(read_fields);

    type Request = Question;
    type Input = Situation;
    type Output = Analysis;

    fn validate(request: Question) -> Result<Situation, Invalid> {
        Situation::new(request)
    }

    fn instance(input: &Situation) -> Option<Instance> {
        Some(input.instance())
    }

    fn size(input: &Situation) -> Size {
        input.history.rules.size()
    }

    fn run(input: &Situation, budget: &Budget) -> Report<Analysis> {
        // An estimate is an answer, even if the limit is why it is not exact.
        let report = match odds(&input.history, input.seed.get(), budget) {
            Ok(odds) => {
                let mut analysis = Analysis::of(&odds, Self::size(input), input.seed);
                if odds.layouts() == Layouts::Exactly(0) {
                    analysis.conflict = input.conflict(budget);
                }
                Report::answered(analysis)
            }
            Err(stopped) => Report::new(Analysis::unknown(input.seed), Some(stopped)),
        };
        let method = report.output.method;
        report.by(method.into())
    }

    fn write_text(input: &Situation, analysis: &Analysis) -> String {
        let (Some(layouts), Some(probability)) = (&analysis.layouts, &analysis.probability) else {
            return "unknown\n".into();
        };
        let summary = match analysis.error {
            None => format!("layouts: {layouts}, exactly"),
            Some(error) => format!(
                "layouts: about {layouts}, from {} samples\n\
                 standard errors: {:.2}% of the layouts, up to {:.2} in a cell",
                error.samples,
                error.layouts * 100.0,
                error.probability * 100.0
            ),
        };
        let chance = |cell: Cell| probability[cell.row()][cell.column()];
        let map = heat_map(&input.history, chance, input.spelling.notation());
        let conflict =
            if layouts == "0" { input.conflict_text(analysis.conflict) } else { String::new() };
        format!("{map}{summary}\n{conflict}")
    }
}
