//! Answering many requests at once, and printing the replies in the order asked.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;
use serde_json::Value;

use super::answerer::{Answerer, Outcome, Question, outcome_of};
use super::backlog::Backlog;
use super::printer::{Origin, Printer};
use crate::operation::{Draft, Format};

/// Waking a thread costs about as much as an easy puzzle, so questions are handed over in bursts.
const BURST: usize = 64;
/// How long outcomes are left to gather while the threads have plenty to do, for the same reason.
const GATHERING_TIME: Duration = Duration::from_micros(500);
const QUESTIONS_PER_THREAD: usize = 2 * BURST;
/// Large requests are not read far ahead. A value takes about 80 bytes.
const MOST_UNANSWERED_VALUES: usize = 100_000;
/// How far the other threads may get ahead of a slow request, whose reply must be printed first.
const MOST_UNPRINTED: usize = 100_000;

type Answer = dyn Fn(Draft, Format) -> Outcome + Send + Sync;
/// A question's number, and what came of it.
type Report = (usize, thread::Result<Outcome>);

struct Assignment {
    number: usize,
    draft: Result<Draft>,
    format: Format,
}

/// A question whose reply has not been printed.
struct Place {
    origin: Origin,
    values: usize,
    outcome: Option<Outcome>,
}

pub(super) struct InOrder {
    answer: Arc<Answer>,
    most_threads: usize,
    threads: usize,
    burst: Vec<Assignment>,
    assign: Sender<Assignment>,
    assignments: Arc<Mutex<Receiver<Assignment>>>,
    report: Sender<Report>,
    reports: Receiver<Report>,
    unanswered: usize,
    unanswered_values: usize,
    printed: usize,
    unprinted: VecDeque<Place>,
    backlog: Arc<Backlog>,
}

impl InOrder {
    pub fn new(
        threads: usize,
        answer: impl Fn(Draft, Format) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        let (assign, assignments) = mpsc::channel();
        let (report, reports) = mpsc::channel();
        Self {
            answer: Arc::new(answer),
            most_threads: threads,
            threads: 0,
            burst: Vec::new(),
            assign,
            assignments: Arc::new(assignments.into()),
            report,
            reports,
            unanswered: 0,
            unanswered_values: 0,
            printed: 0,
            unprinted: VecDeque::new(),
            backlog: Arc::default(),
        }
    }

    /// The thread is never joined, so that a closed pipe ends the command in mid-search.
    fn add_thread(&mut self) -> Result<()> {
        let answer = Arc::clone(&self.answer);
        let assignments = Arc::clone(&self.assignments);
        let report = self.report.clone();
        let backlog = Arc::clone(&self.backlog);
        let next = move || assignments.lock().recv().ok();
        thread::Builder::new().spawn(move || {
            while let Some(Assignment { number, draft, format }) = next() {
                let outcome = catch_unwind(AssertUnwindSafe(|| {
                    outcome_of(draft, |draft| answer(draft, format))
                }));
                backlog.add(outcome.as_ref().map_or(0, bytes_of));
                _ = report.send((number, outcome));
                backlog.wait_for_room();
            }
        })?;
        self.threads += 1;
        Ok(())
    }

    fn is_full(&self) -> bool {
        let has_large_requests = self.unanswered_values >= MOST_UNANSWERED_VALUES;
        let per_thread = if has_large_requests { 1 } else { QUESTIONS_PER_THREAD };
        self.unanswered > per_thread * self.most_threads || self.unprinted.len() >= MOST_UNPRINTED
    }

    /// Hands the burst over, and prints what is ready, until `is_done`.
    fn work_until(&mut self, is_done: fn(&Self) -> bool, printer: &mut Printer) -> Result<()> {
        for assignment in std::mem::take(&mut self.burst) {
            if self.threads < self.most_threads {
                self.add_thread()?;
            }
            self.assign.send(assignment).expect("we hold the receiver");
        }
        loop {
            while let Ok(report) = self.reports.try_recv() {
                self.take_in(report, printer)?;
            }
            if is_done(self) {
                return Ok(());
            }
            if self.unanswered > BURST {
                thread::sleep(GATHERING_TIME);
            }
            self.take_in(self.reports.recv().expect("we hold a sender"), printer)?;
        }
    }

    /// Prints every outcome that now has none missing before it.
    fn take_in(&mut self, (number, outcome): Report, printer: &mut Printer) -> Result<()> {
        let outcome = outcome.unwrap_or_else(|panic| resume_unwind(panic));
        let place = &mut self.unprinted[number - self.printed];
        self.unanswered -= 1;
        self.unanswered_values -= place.values;
        place.outcome = Some(outcome);

        while let Some(Place { origin, outcome: Some(outcome), .. }) =
            self.unprinted.pop_front_if(|place| place.outcome.is_some())
        {
            self.printed += 1;
            self.backlog.remove(bytes_of(&outcome));
            printer.print(&origin, outcome?)?;
        }
        Ok(())
    }
}

impl Answerer for InOrder {
    fn ask(&mut self, Question { origin, draft }: Question, printer: &mut Printer) -> Result<()> {
        let format = origin.format;
        if self.most_threads == 1 {
            let reply = outcome_of(draft, |draft| (self.answer)(draft, format))?;
            return Ok(printer.print(&origin, reply)?);
        }
        let values = draft.iter().flat_map(|draft| draft.fields.values()).map(values_in).sum();
        self.burst.push(Assignment { number: self.printed + self.unprinted.len(), draft, format });
        self.unprinted.push_back(Place { origin, values, outcome: None });
        self.unanswered += 1;
        self.unanswered_values += values;
        if self.burst.len() >= BURST || self.is_full() {
            self.work_until(|this| !this.is_full(), printer)?;
        }
        Ok(())
    }

    fn finish(&mut self, printer: &mut Printer) -> Result<()> {
        self.work_until(|this| this.unprinted.is_empty(), printer)
    }
}

/// A long string counts as many.
fn values_in(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(values_in).sum(),
        Value::Object(fields) => fields.values().map(values_in).sum(),
        Value::String(text) => text.len() / size_of::<Value>(),
        _ => 0,
    }
}

fn bytes_of(outcome: &Outcome) -> usize {
    match outcome {
        Ok(Ok(reply)) => reply.printout.text.len(),
        _ => 0,
    }
}
