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
    /// Those that the request asked for, or 1 if its search can use no more.
    fn wanted_threads(&self) -> usize;
    fn run(&self, budget: &Budget) -> Answer;
    /// The result for people, which never passes through JSON.
    fn run_to_text(&self, budget: &Budget) -> String;
    fn run_to_printout(&self, format: Format, budget: &Budget) -> Printout;
    /// The same, for the result of a run in another process.
    fn adopt(
        &self,
        result: &str,
        was_stopped: bool,
        format: Format,
        budget: &Budget,
    ) -> serde_json::Result<Printout>;
    /// Takes the result as JSON because another process may have produced it.
    fn write_text(&self, result: &str) -> serde_json::Result<String>;
}

/// A [`Report`] with its result as JSON.
#[derive(Debug)]
pub(crate) struct Answer {
    pub result: Box<RawValue>,
    pub stopped: Option<Stopped>,
    pub ranked: bool,
    pub method: Option<&'static str>,
    /// The search alone, without the building of shared tables.
    pub solve_time: Duration,
    pub threads: usize,
}

/// How a result is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Json,
    Text,
}

/// A result as a command gives it.
pub(crate) struct Printout {
    /// It ends in a newline.
    pub text: String,
    pub was_stopped: bool,
    pub is_faulty: bool,
    pub caveat: Option<&'static str>,
}

pub(super) fn prepare<O: Operation>(
    fields: &Value,
    threads: usize,
) -> Result<Box<dyn Task>, Invalid> {
    let input = O::validate(deserialize(fields)?)?;
    let threads = if O::can_use_threads(&input) { threads } else { 1 };
    Ok(Box::new(Prepared::<O> { input, threads }))
}

struct Prepared<O: Operation> {
    input: O::Input,
    threads: usize,
}

impl<O: Operation> Prepared<O> {
    fn printout(
        &self,
        output: O::Output,
        was_stopped: bool,
        format: Format,
        budget: &Budget,
    ) -> Printout {
        let Report { output, stopped, .. } = O::settle(&self.input, output, budget);
        let was_stopped = was_stopped || stopped.is_some();
        let is_faulty = O::is_faulty(&output);
        let caveat = O::caveat(&output, was_stopped);
        let text = match format {
            Format::Json => serde_json::to_string(&output).expect("a result is plain data") + "\n",
            Format::Text => O::into_text(&self.input, output),
        };
        Printout { text, was_stopped, is_faulty, caveat }
    }
}

impl<O: Operation> Task for Prepared<O> {
    fn instance(&self) -> Option<Instance> {
        O::instance(&self.input)
    }

    fn notes(&self) -> Notes {
        O::notes(&self.input)
    }

    fn size(&self) -> Size {
        O::size(&self.input)
    }

    fn reply_bytes(&self) -> usize {
        O::reply_bytes(&self.input)
    }

    fn wanted_threads(&self) -> usize {
        self.threads
    }

    fn run(&self, budget: &Budget) -> Answer {
        let (report, solve_time) = budget.timed(|| O::run(&self.input, budget));
        let Report { output, stopped, ranked, method } = report;
        let result = to_raw_value(&output).expect("a result is plain data");
        let threads = budget.threads();
        Answer { result, stopped, ranked: ranked && threads == 1, method, solve_time, threads }
    }

    fn run_to_text(&self, budget: &Budget) -> String {
        O::into_text(&self.input, O::run(&self.input, budget).output)
    }

    fn run_to_printout(&self, format: Format, budget: &Budget) -> Printout {
        let report = O::run(&self.input, budget);
        self.printout(report.output, report.stopped.is_some(), format, budget)
    }

    fn adopt(
        &self,
        result: &str,
        was_stopped: bool,
        format: Format,
        budget: &Budget,
    ) -> serde_json::Result<Printout> {
        Ok(self.printout(serde_json::from_str(result)?, was_stopped, format, budget))
    }

    fn write_text(&self, result: &str) -> serde_json::Result<String> {
        Ok(O::into_text(&self.input, serde_json::from_str(result)?))
    }
}
