//! The body of a webhook's message, and the secret that signs it.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use serde::Serialize;
use utoipa::ToSchema;

use super::app::App;
use super::batches::Batch;
use super::extract::Caller;
use super::problem::Problem;
use super::wire::{Job, Time};
use crate::store::{self, Delivery};
use crate::webhooks::{News, written_secret};

#[derive(Serialize, ToSchema)]
#[serde(tag = "type")]
pub(super) enum WebhookMessage {
    /// A job has ended. If it would pass 64 kB, it comes without `request` and `result`.
    #[serde(rename = "job.finished")]
    #[schema(title = "JobFinished")]
    Job { timestamp: Time, data: Box<Job> },
    /// Every job of a batch has ended.
    #[serde(rename = "batch.finished")]
    #[schema(title = "BatchFinished")]
    Batch { timestamp: Time, data: Batch },
}

/// The `delivery` is left out, so that every try has the same body.
pub(crate) fn compose_message(news: News, ended_at: store::Time) -> String {
    let timestamp = Time(ended_at);
    let message = match news {
        News::Job(mut row, detail) => {
            row.delivery = Delivery::default();
            let job = Job::with(detail, *row);
            let is_too_large = store::Json::of(&job).get().len() > News::MOST_JOB_BYTES;
            let data = if is_too_large { job.in_brief() } else { job };
            WebhookMessage::Job { timestamp, data: data.into() }
        }
        News::Batch { id, counts } => {
            WebhookMessage::Batch { timestamp, data: Batch::new(id, counts, Delivery::default()) }
        }
    };
    store::Json::of(&message).get().to_owned()
}

#[derive(Serialize, ToSchema)]
struct WebhookSecret {
    /// `whsec_` and a key in base 64, as the libraries of Standard Webhooks take it.
    secret: String,
}

/// Read the secret that signs your webhooks
#[utoipa::path(get, path = "/v1/webhooks/secret", tag = "jobs", security(("key" = [])),
    responses((status = 200, description = "The secret of your API key, or of an open server", body = WebhookSecret)))]
pub(super) async fn get_webhook_secret(
    State(app): State<App>,
    Caller(client): Caller,
) -> Result<impl IntoResponse, Problem> {
    let secret = written_secret(&app.jobs.store.webhook_secret(&client.owner).await?);
    Ok(([(header::CACHE_CONTROL, "no-store")], Json(WebhookSecret { secret })))
}
