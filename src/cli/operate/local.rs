//! Reading a request, and searching on this machine.

use std::time::Duration;

use anyhow::Result;

use super::printer::Reply;
use crate::cli::progress::Bar;
use crate::operation::{Draft, Endpoint, Format, Kind, Options, Request};
use crate::search::{Budget, Resources, cores};

/// A day: nobody else waits for this machine, so the server's maximum does not apply.
const MAX_TIME_LIMIT_MS: u64 = 86_400_000;

#[derive(Clone)]
pub(super) struct Local {
    pub endpoint: Endpoint,
    pub resources: Resources,
    /// The requests that run at once, and so share the cores.
    pub jobs: usize,
    /// For an instant operation that may search.
    pub check_limit_ms: Option<u64>,
}

/// A request that is known to be right.
pub(super) struct Work {
    request: Request,
    pub limit: Duration,
    format: Format,
    jobs: usize,
    resources: Resources,
}

impl Local {
    pub fn read(&self, draft: Draft, format: Format) -> Result<Work> {
        let mut request = Request::new(self.endpoint, draft)?;
        if self.endpoint.operation.kind == Kind::Instant {
            request.options.time_limit_ms = self.check_limit_ms;
        }
        let maximum = match request.options.time_limit_ms {
            Some(_) => MAX_TIME_LIMIT_MS,
            None => Options::DEFAULT_MAX_TIME_LIMIT_MS,
        };
        let limit = request.time_limit(maximum)?;
        Ok(Work { request, limit, format, jobs: self.jobs, resources: self.resources.clone() })
    }
}

impl Work {
    pub fn run(self) -> Reply {
        let budget = self.budget();
        self.run_within(&budget)
    }

    pub fn run_with_bar(self) -> Reply {
        let budget = self.budget();
        let _bar = Bar::of_time(&budget);
        self.run_within(&budget)
    }

    /// Gives the reply for a result that a server found.
    pub fn adopt(self, result: &str, was_stopped: bool) -> serde_json::Result<Reply> {
        let adopt = |budget: &_| self.request.task.adopt(result, was_stopped, self.format, budget);
        let printout = self.budget().as_if_alone(adopt)?;
        Ok(Reply { printout, notes: self.request.notes })
    }

    fn budget(&self) -> Budget {
        Budget::sharing(self.limit, &self.resources)
    }

    /// Those that the request wants, as far as its share of the cores goes.
    fn threads(&mut self) -> usize {
        let wanted = self.request.task.wanted_threads();
        // Counting the cores reads files, which would slow a folder of easy puzzles.
        let threads = if wanted == 1 { 1 } else { (cores() / self.jobs).clamp(1, wanted) };
        if threads < wanted {
            let note =
                format!("the search had {threads} of the {wanted} threads that it asked for");
            self.request.notes.push(note);
        }
        threads
    }

    fn run_within(mut self, budget: &Budget) -> Reply {
        let budget = budget.clone().with_threads(self.threads());
        let run = |budget: &_| self.request.task.run_to_printout(self.format, budget);
        Reply { printout: budget.as_if_alone(run), notes: self.request.notes }
    }
}
