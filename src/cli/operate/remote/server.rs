//! Sending one request to a server, and choosing how many are sent.

use std::sync::Arc;

use anyhow::Result;
use serde_json::json;

use super::batches::Batches;
use super::job::{Job, Outgoing};
use super::outstanding::{CancelOnDrop, Outstanding};
use crate::cli::client::Client;
use crate::cli::operate::answerer::{Answerer, Outcome, outcome_of};
use crate::cli::operate::in_order::InOrder;
use crate::cli::operate::local::Local;
use crate::cli::progress::Bar;
use crate::cli::refused::Refused;
use crate::operation::{Draft, Endpoint, Format, Kind};
use crate::search::Budget;
use crate::store::new_id;

pub(in crate::cli::operate) struct Remote {
    client: Arc<Client>,
    local: Local,
    outstanding: CancelOnDrop,
}

impl Remote {
    pub fn connect(url: &str, local: Local) -> Result<Self> {
        let client = Arc::new(Client::connect(url)?);
        let outstanding = CancelOnDrop(Outstanding::new(&client)?);
        Ok(Self { client, local, outstanding })
    }

    pub fn answer_one(&self, draft: Draft, format: Format) -> Outcome {
        let endpoint = self.local.endpoint;
        send(&self.local, draft, format, |request| match endpoint.operation.kind {
            Kind::Instant => ask_at_once(&self.client, endpoint, request),
            Kind::Job | Kind::Move => self.run_job(request),
        })
    }

    /// How many jobs run at once is the server's choice, so `threads` is for instant operations.
    pub fn answerer(&self, threads: usize) -> Box<dyn Answerer> {
        let client = Arc::clone(&self.client);
        let local = self.local.clone();
        if local.endpoint.operation.kind != Kind::Instant {
            return Box::new(Batches::new(client, local, Arc::clone(&self.outstanding.0)));
        }
        Box::new(InOrder::new(threads, move |draft, format| {
            send(&local, draft, format, |request| ask_at_once(&client, local.endpoint, request))
        }))
    }

    fn run_job(&self, request: Outgoing) -> Outcome {
        let _bar = Bar::of_time(&Budget::new(request.work.limit));
        let outstanding = &self.outstanding.0;
        // The first wait is short, since a job cannot be cancelled until its id is known.
        let route = format!("/v1/{}?wait=1", self.local.endpoint);
        let submit = || self.client.post(&route, &request.body, Some(&new_id()));
        let path_of = |job: &Job| format!("/v1/jobs/{}", job.id);

        let mut job = outstanding.start(submit, path_of)?;
        while !job.is_finished() {
            job = self.client.get(&format!("{}?wait=20", path_of(&job)))?;
        }
        outstanding.finish();
        Ok(job.reply_to(request))
    }
}

/// A fault of the request is its own, whether it is found here or by the server.
fn send(
    local: &Local,
    draft: Draft,
    format: Format,
    ask: impl FnOnce(Outgoing) -> Outcome,
) -> Outcome {
    let outcome = outcome_of(Outgoing::read(local, draft, format), ask);
    outcome.or_else(|error| Ok(Err(Refused::of_request(error)?.into_fault("").into())))
}

fn ask_at_once(client: &Client, endpoint: Endpoint, request: Outgoing) -> Outcome {
    let reply = client.post_for_text(&format!("/v1/{endpoint}"), &request.body)?;
    let result = if endpoint.operation.replies_in_text { json!(reply).to_string() } else { reply };
    Ok(request.adopt(&result, false))
}
