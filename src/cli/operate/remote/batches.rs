//! Sending many requests as batches, one batch at a time.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Result, bail};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::job::{Job, Outgoing};
use super::outstanding::Outstanding;
use crate::cli::client::Client;
use crate::cli::operate::answerer::{Answerer, Question};
use crate::cli::operate::local::Local;
use crate::cli::operate::printer::{Origin, Printer};
use crate::cli::refused::Refused;
use crate::http::escaped;
use crate::store::new_id;

const MOST_JOBS: usize = 1000;
/// With the last request's, this is nearly always within the smallest limit on a body.
const ENOUGH_BYTES: usize = 800_000;
const JOBS_PER_PAGE: usize = 250;

pub(super) struct Batches {
    client: Arc<Client>,
    local: Local,
    outstanding: Arc<Outstanding>,
    /// What has been asked and not printed. One with a fault waits here too, to keep its place.
    entries: VecDeque<Entry>,
    bytes_asked: usize,
    /// It is halved whenever the server finds a batch too large.
    batch_size: usize,
}

struct Entry {
    origin: Origin,
    request: Result<Outgoing>,
}

#[derive(Serialize)]
struct NewBatch<'a> {
    jobs: Vec<Item<'a>>,
}

#[derive(Serialize)]
struct Item<'a> {
    game: &'a str,
    operation: &'a str,
    request: &'a RawValue,
}

#[derive(Deserialize)]
struct Batch {
    id: String,
    /// Those whose results have not been printed.
    jobs: VecDeque<Job>,
}

impl Batch {
    fn path(&self) -> String {
        format!("/v1/batches/{}", self.id)
    }
}

#[derive(Deserialize)]
struct Page {
    jobs: Vec<Job>,
    next: Option<String>,
}

impl Answerer for Batches {
    fn ask(&mut self, Question { origin, draft }: Question, printer: &mut Printer) -> Result<()> {
        let request = draft.and_then(|draft| Outgoing::read(&self.local, draft, origin.format));
        self.bytes_asked += request.as_ref().map_or(0, |request| request.body.get().len());
        self.entries.push_back(Entry { origin, request });
        if self.entries.len() >= self.batch_size || self.bytes_asked >= ENOUGH_BYTES {
            self.finish(printer)?;
        }
        Ok(())
    }

    fn finish(&mut self, printer: &mut Printer) -> Result<()> {
        self.bytes_asked = 0;
        loop {
            self.print_faults(printer)?;
            if self.entries.is_empty() {
                return Ok(());
            }
            match self.outstanding.start(|| self.submit(), Batch::path) {
                Ok(batch) => self.follow(batch, printer)?,
                Err(error) => self.learn_from(Refused::of_request(error)?),
            }
        }
    }
}

impl Batches {
    pub fn new(client: Arc<Client>, local: Local, outstanding: Arc<Outstanding>) -> Self {
        let entries = VecDeque::new();
        Self { client, local, outstanding, entries, bytes_asked: 0, batch_size: MOST_JOBS }
    }

    /// The requests of the next batch, each with its place among the entries.
    fn next_requests(&self) -> impl Iterator<Item = (usize, &Outgoing)> {
        let entries = self.entries.iter().enumerate();
        let right =
            entries.filter_map(|(place, entry)| Some((place, entry.request.as_ref().ok()?)));
        right.take(self.batch_size)
    }

    fn submit(&self) -> Result<Batch> {
        let game = self.local.endpoint.game.name;
        let operation = self.local.endpoint.operation.name;
        let items = self.next_requests().map(|(_, request)| Item {
            game,
            operation,
            request: &request.body,
        });
        self.client.post("/v1/batches", &NewBatch { jobs: items.collect() }, Some(&new_id()))
    }

    /// A batch is refused whole, either for the faults of some items or for its size.
    fn learn_from(&mut self, mut refusal: Refused) {
        let places: Vec<usize> = self.next_requests().map(|(place, _)| place).collect();
        let mut faults: Vec<_> = std::mem::take(&mut refusal.errors)
            .into_iter()
            .filter_map(|error| {
                Some((error.index_in("/jobs/").filter(|&i| i < places.len())?, error))
            })
            .collect();
        if faults.is_empty() && places.len() > 1 {
            self.batch_size = places.len() / 2;
        } else if faults.is_empty() {
            faults.push((0, refusal));
        }
        for (index, error) in faults {
            let fault = error.into_fault(&format!("/jobs/{index}/request"));
            self.entries[places[index]].request = Err(fault.into());
        }
    }

    fn follow(&mut self, mut batch: Batch, printer: &mut Printer) -> Result<()> {
        let mut cursor = None;
        while !batch.jobs.is_empty() {
            // A short wait, so that a long batch's results are printed as they come.
            self.client.get::<IgnoredAny>(&format!("{}?wait=1", batch.path()))?;
            self.print_finished(&mut batch, &mut cursor, printer)?;
        }
        self.outstanding.finish();
        Ok(())
    }

    /// Prints up to the first job that has not finished, and leaves the cursor at its page.
    fn print_finished(
        &mut self,
        batch: &mut Batch,
        cursor: &mut Option<String>,
        printer: &mut Printer,
    ) -> Result<()> {
        while !batch.jobs.is_empty() {
            let page = self.read_page(batch, cursor.as_deref())?;
            self.outstanding.ensure_wanted();
            for job in page.jobs {
                // The start of a page that is read again has been printed.
                if batch.jobs.front().is_none_or(|next| next.id != job.id) {
                    continue;
                }
                if !job.is_finished() {
                    return Ok(());
                }
                batch.jobs.pop_front();
                self.print_result(job, printer)?;
            }
            if page.next.is_none() && !batch.jobs.is_empty() {
                bail!("the server deleted jobs of the batch {} before they were read", batch.id);
            }
            *cursor = page.next;
        }
        Ok(())
    }

    fn read_page(&self, batch: &Batch, cursor: Option<&str>) -> Result<Page> {
        let after = cursor.map(|cursor| format!("&cursor={}", escaped(cursor))).unwrap_or_default();
        self.client.get(&format!("{}/jobs?limit={JOBS_PER_PAGE}{after}", batch.path()))
    }

    fn print_result(&mut self, job: Job, printer: &mut Printer) -> Result<()> {
        if let Some(Entry { origin, request }) = self.entries.pop_front() {
            printer.print(&origin, request.and_then(|request| job.reply_to(request)))?;
        }
        self.print_faults(printer)
    }

    /// Prints up to the first entry that needs the server.
    fn print_faults(&mut self, printer: &mut Printer) -> Result<()> {
        while let Some(Entry { origin, request: Err(fault) }) =
            self.entries.pop_front_if(|entry| entry.request.is_err())
        {
            printer.print(&origin, Err(fault))?;
        }
        Ok(())
    }
}
