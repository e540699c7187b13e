//! Operations with their types erased, so that one table can hold them all.

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::common::{
    Fields, Instance, Invalid, JSON_ONLY, Kind, Operation, Report, Size, TimeLimit,
};
use super::request::deserialize;
use super::schema::Schemas;
use crate::search::Budget;

/// A row of the table of operations. The fields are those of [`Operation`].
pub(crate) struct Entry {
    pub game: &'static str,
    pub name: &'static str,
    pub kind: Kind,
    pub summary: &'static str,
    pub example: &'static str,
    pub time_limit: TimeLimit,
    pub replies_in_text: bool,
    pub answer_field: Option<&'static str>,
    pub read_text: fn(&str) -> Result<Fields, Invalid>,
    pub prepare: fn(&Value) -> Result<Box<dyn Task>, Invalid>,
    pub schemas: fn() -> Schemas,
}

impl Entry {
    pub const fn of<O: Operation>() -> Self {
        Self {
            game: O::GAME,
            name: O::NAME,
            kind: O::KIND,
            summary: O::SUMMARY,
            example: O::EXAMPLE,
            time_limit: O::TIME_LIMIT,
            replies_in_text: O::REPLIES_IN_TEXT,
            answer_field: O::ANSWER_FIELD,
            read_text: O::read_text,
            prepare: |fields| Ok(Box::new(Prepared::<O>(O::validate(deserialize(fields)?)?))),
            schemas: Schemas::of::<O>,
        }
    }

    pub fn reads_text(&self) -> bool {
        (self.read_text)("").err().is_none_or(|refusal| refusal.code != JSON_ONLY)
    }
}

impl Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.game, self.name)
    }
}

/// A validated request, ready to run.
pub(crate) trait Task: Send + Sync {
    fn instance(&self) -> Option<Instance>;
    fn size(&self) -> Size;
    fn run(&self, budget: &Budget) -> Answer;
    fn run_offline(&self, budget: &Budget) -> Answer;
    /// Takes the result as JSON because another process may have produced it.
    fn write_text(&self, result: &str) -> serde_json::Result<String>;
}

/// A [`Report`] with its result as JSON.
#[derive(Debug)]
pub(crate) struct Answer {
    pub result: Box<RawValue>,
    pub answered: bool,
    pub ranked: bool,
    pub faulty: bool,
    pub method: Option<&'static str>,
    /// The search alone, without the building of shared tables.
    pub solve_time: Duration,
}

struct Prepared<O: Operation>(O::Input);

impl<O: Operation> Prepared<O> {
    fn timed(&self, run: fn(&O::Input, &Budget) -> Report<O::Output>, budget: &Budget) -> Answer {
        let (began, tables_before) = (Instant::now(), budget.table_time());
        let Report { output, answered, ranked, faulty, method } = run(&self.0, budget);
        let solve_time = began.elapsed().saturating_sub(budget.table_time() - tables_before);
        let result = to_raw_value(&output).expect("a result is plain data");
        Answer { result, answered, ranked, faulty, method, solve_time }
    }
}

impl<O: Operation> Task for Prepared<O> {
    fn instance(&self) -> Option<Instance> {
        O::instance(&self.0)
    }

    fn size(&self) -> Size {
        O::size(&self.0)
    }

    fn run(&self, budget: &Budget) -> Answer {
        self.timed(O::run, budget)
    }

    fn run_offline(&self, budget: &Budget) -> Answer {
        self.timed(O::run_offline, budget)
    }

    fn write_text(&self, result: &str) -> serde_json::Result<String> {
        Ok(O::write_text(&self.0, &serde_json::from_str(result)?))
    }
}
