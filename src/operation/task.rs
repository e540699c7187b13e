//! A validated request with its types erased, so that one pool can run those of every game.

use std::time::Duration;

use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::definition::{Instance, Operation};
use super::report::Report;
use crate::input::{Invalid, Notes, Size, deserialize};
use crate::search::{Budget, Stopped};

/// An [`Operation`] together with its input.
pub(crate) trait Task: Send + Sync {
    fn instance(&self) -> Option<Instance>;
    fn notes(&self) -> Notes;
    fn size(&self) -> Size;
    fn reply_bytes(&self) -> usize;
    fn run(&self, budget: &Budget) -> Answer;
    /// The result for people, which never passes through JSON.
    fn run_to_text(&self, budget: &Budget) -> String;
    fn run_offline(&self, budget: &Budget) -> Answer;
    /// Takes the result as JSON because another process may have produced it.
    fn write_text(&self, result: &str) -> serde_json::Result<String>;
}

/// A [`Report`] with its result as JSON.
#[derive(Debug)]
pub(crate) struct Answer {
    pub result: Box<RawValue>,
    pub stopped: Option<Stopped>,
    pub ranked: bool,
    pub faulty: bool,
    pub method: Option<&'static str>,
    pub caveat: Option<&'static str>,
    /// The search alone, without the building of shared tables.
    pub solve_time: Duration,
}

pub(super) fn prepare<O: Operation>(fields: &Value) -> Result<Box<dyn Task>, Invalid> {
    let input = O::validate(deserialize(fields)?)?;
    Ok(Box::new(Prepared::<O>(input)))
}

struct Prepared<O: Operation>(O::Input);

impl<O: Operation> Prepared<O> {
    fn timed(&self, run: fn(&O::Input, &Budget) -> Report<O::Output>, budget: &Budget) -> Answer {
        let (report, solve_time) = budget.timed(|| run(&self.0, budget));
        let Report { output, stopped, ranked, faulty, method, caveat } = report;
        let result = to_raw_value(&output).expect("a result is plain data");
        Answer { result, stopped, ranked, faulty, method, caveat, solve_time }
    }
}

impl<O: Operation> Task for Prepared<O> {
    fn instance(&self) -> Option<Instance> {
        O::instance(&self.0)
    }

    fn notes(&self) -> Notes {
        O::notes(&self.0)
    }

    fn size(&self) -> Size {
        O::size(&self.0)
    }

    fn reply_bytes(&self) -> usize {
        O::reply_bytes(&self.0)
    }

    fn run(&self, budget: &Budget) -> Answer {
        self.timed(O::run, budget)
    }

    fn run_to_text(&self, budget: &Budget) -> String {
        O::into_text(&self.0, O::run(&self.0, budget).output)
    }

    fn run_offline(&self, budget: &Budget) -> Answer {
        self.timed(O::run_offline, budget)
    }

    fn write_text(&self, result: &str) -> serde_json::Result<String> {
        Ok(O::into_text(&self.0, serde_json::from_str(result)?))
    }
}
