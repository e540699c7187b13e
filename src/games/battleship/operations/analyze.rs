//! `analyze`: the odds of a ship on each cell.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::super::odds::{Effort, Method, Odds, SamplingError, Tally};
use super::super::rules::by_rows;
use super::super::text;
use super::{Question, Situation};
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
    error: Option<SamplingError>,
    method: Method,
    seed: Seed,
}

impl Analysis {
    fn with<T>(self, tally: &Tally<T>, size: Size, float: fn(T) -> f64) -> Self
    where
        T: Copy + Default + AddAssign + std::fmt::Display,
    {
        let (cover, all) = (tally.cover(), float(tally.layouts).max(f64::MIN_POSITIVE));
        Self {
            layouts: Some(format!("{:.0}", tally.layouts)),
            cover: Some(by_rows(size, |cell| format!("{:.0}", cover[cell.index()]))),
            probability: Some(by_rows(size, |cell| (float(cover[cell.index()]) / all).min(1.0))),
            ..self
        }
    }
}

impl Operation for Analyze {
    const NAME: &'static str = "analyze";
    const KIND: Kind = Kind::Job;
    const SUMMARY: &'static str = "Count the layouts that fit the shots, and each cell's odds";
    const EXAMPLE: &'static str =
        r#"{"rules": "classic", "shots": [{"row": 4, "column": 4, "result": "hit"}]}"#;
    const TEXT_READER: Option<TextReader> = Some(text::read_shots);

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
        let odds = Odds::of(&input.history, Effort::FULL, &mut input.seed.rng(), budget);
        let (size, method) = (Self::size(input), odds.method());
        let unknown = Analysis {
            layouts: None,
            cover: None,
            probability: None,
            exact: false,
            error: None,
            method,
            seed: input.seed,
        };
        let analysis = match &odds {
            Odds::Exact(tally, _) => {
                Analysis { exact: true, ..unknown }.with(tally, size, |count| count as f64)
            }
            Odds::Sampled(tally, error) => {
                Analysis { error: Some(*error), ..unknown }.with(tally, size, |count| count)
            }
            Odds::Unknown => unknown,
        };
        let answered = analysis.layouts.is_some();
        Report::new(analysis, (!(answered)).then_some(crate::search::Stopped::Time))
            .by(method.name())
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
        format!("{}{summary}\n", text::heat_map(&input.history, probability))
    }
}
