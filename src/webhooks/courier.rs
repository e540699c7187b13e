//! One try at a message: reading what it tells, signing it and sending it.

use std::sync::Arc;
use std::time::Duration;

use hyper::StatusCode;

use super::schedule::outcome_of;
use super::signature::signed_headers;
use super::transport::Transport;
use crate::jobs::{BatchCounts, Jobs};
use crate::store::{self, Detail, JobRow, Message, Time, TryOutcome, Visibility, WebhookSecret};
use crate::webhook_url::WebhookUrl;

/// How long a try may go on once the process has been told to stop.
const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);

/// What a message tells.
pub(crate) enum News {
    Job(Box<JobRow>, Detail),
    Batch { id: String, counts: BatchCounts },
}

impl News {
    /// A job that would be larger as JSON is sent in brief.
    pub const MOST_JOB_BYTES: usize = 64_000;
}

/// Writes a message's body, given when the job or batch ended. The wire types are `http`'s.
pub(crate) type Compose = fn(News, Time) -> String;

pub(super) struct Courier {
    jobs: Arc<Jobs>,
    compose: Compose,
    transport: Transport,
}

impl Courier {
    pub fn new(jobs: Arc<Jobs>, compose: Compose) -> Self {
        Self { jobs, compose, transport: Transport::new() }
    }

    pub async fn deliver(&self, message: &Message) -> TryOutcome {
        let cut_off = async {
            self.jobs.shutdown.cancelled().await;
            tokio::time::sleep(SHUTDOWN_GRACE).await;
        };
        let reply = tokio::select! {
            reply = self.send(message) => reply,
            () = cut_off => {
                let error = "the server stopped before the reply came".into();
                return TryOutcome::TryAgain { after: Duration::ZERO, error };
            }
        };
        outcome_of(reply, message.tries, message.age.into())
    }

    async fn send(&self, message: &Message) -> Result<StatusCode, String> {
        let url: WebhookUrl = message.url.parse().map_err(|_| "the URL cannot be read")?;
        let (news, secret) = self.read(message).await.map_err(|_| "our database was away")?;
        let body = (self.compose)(news.ok_or("the job has been deleted")?, message.ended_at);
        let id = format!("msg_{}", message.target);
        let headers = signed_headers(&secret, &id, Time::now().unix_seconds(), &body);
        self.transport.post(&url, headers, body).await
    }

    async fn read(&self, message: &Message) -> store::Result<(Option<News>, WebhookSecret)> {
        let store = &self.jobs.store;
        let id = &message.target;
        let news = if message.is_batch.0 {
            let counts = self.jobs.batch_counts(id, &Visibility::Everything).await?;
            counts.map(|counts| News::Batch { id: id.clone(), counts })
        } else {
            let job = store.job_within(id, News::MOST_JOB_BYTES).await?;
            job.map(|(job, detail)| News::Job(job.into(), detail))
        };
        Ok((news, store.webhook_secret(&message.signer).await?))
    }
}
