//! Reading a batch one item at a time, so that it is never parsed whole.

use std::fmt;
use std::sync::Arc;

use axum::http::HeaderMap;
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::app::App;
use super::extract::Caller;
use super::problem::Problem;
use super::sorted::Sorted;
use super::upload::Upload;
use super::value_limit;
use crate::games;
use crate::input::{Invalid, deserialize};
use crate::jobs::{Jobs, Submission};
use crate::operation::{Body, Endpoint, Fields, Kind, Unreadable};
use crate::search::MEGABYTE;
use crate::store::{IdempotencyKey, NewJob};
use crate::webhook_url::WebhookUrl;

const MOST_JOBS: usize = 10_000;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = example_batch)]
#[expect(dead_code, reason = "it only describes a batch, and words the refusal of another shape")]
pub(super) struct NewBatch {
    #[schema(value_type = Vec<BatchItem>, min_items = 1, max_items = 10_000)]
    jobs: Vec<serde::de::IgnoredAny>,
    /// A URL that gets a signed POST when every job has ended. The operator must have listed its
    /// host.
    #[schema(max_length = 2000)]
    webhook: Option<String>,
}

/// The document replaces its schema with a union over the operations.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct BatchItem {
    game: String,
    operation: String,
    #[schema(value_type = Object)]
    request: Fields,
}

fn example_batch() -> Value {
    let Endpoint { game, operation } = games::endpoints()
        .find(|endpoint| endpoint.operation.kind == Kind::Job)
        .expect("some operation makes jobs");
    let request = operation.example_request();
    json!({ "jobs": [{ "game": game.name, "operation": operation.name, "request": request }] })
}

/// A [`NewBatch`] whose items are still text.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Outline<'a> {
    #[serde(borrow)]
    jobs: Items<'a>,
    webhook: Option<String>,
}

/// Those past the limit are counted, but not kept.
#[derive(Default)]
struct Items<'a> {
    kept: Vec<&'a RawValue>,
    count: usize,
}

impl<'de: 'a, 'a> Deserialize<'de> for Items<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Items::default())
    }
}

impl<'de> Visitor<'de> for Items<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            self.count += 1;
            if self.count <= MOST_JOBS {
                self.kept.push(item);
            }
        }
        Ok(self)
    }
}

/// A batch that is known to be right.
pub(super) struct BatchRequest {
    pub jobs: Vec<NewJob>,
    pub webhook: Option<Arc<WebhookUrl>>,
    pub key: Option<IdempotencyKey>,
}

pub(super) struct BatchReader {
    caller: Caller,
    headers: HeaderMap,
    jobs: Arc<Jobs>,
    /// For the requests and puzzles together, which can be far larger as JSON than as text.
    most_megabytes: usize,
}

impl BatchReader {
    pub fn new(app: &App, caller: Caller, headers: HeaderMap) -> Self {
        let most_megabytes = 3 * app.settings.max_body_mb as usize;
        Self { caller, headers, jobs: Arc::clone(&app.jobs), most_megabytes }
    }

    pub fn read(&self, upload: &Upload) -> Result<BatchRequest, Problem> {
        let text = Body::decode(&upload.bytes)?;
        let Outline { jobs: items, webhook } = match serde_json::from_str(&text) {
            Ok(outline) if Body::is_json(&text) => outline,
            Err(error) if Body::is_json(&text) && !error.is_data() => {
                return Err(Unreadable::from(error).into());
            }
            _ => return Err(wrong_shape(upload)),
        };
        let Items { kept: items, count } = items;
        if !(1..=MOST_JOBS).contains(&count) {
            let detail = format!("a batch has 1 to {MOST_JOBS} jobs, not {count}");
            return Err(Invalid::new("out-of-range", detail).at("/jobs").into());
        }
        let webhook = webhook.as_deref();
        let url = webhook.map(|url| self.jobs.settings.webhook_hosts.admit(url)).transpose()?;
        let jobs = self.read_items(&items)?;
        let key = self.caller.idempotency_key(&self.headers, || sorted_batch(&items, webhook))?;
        Ok(BatchRequest { jobs, webhook: url.map(Arc::new), key })
    }

    /// Reports every bad item.
    fn read_items(&self, items: &[&RawValue]) -> Result<Vec<NewJob>, Problem> {
        let mut jobs = Vec::with_capacity(items.len());
        let mut errors = Vec::new();
        let mut bytes = 0;
        for (index, item) in items.iter().enumerate() {
            match self.read_item(item) {
                Ok(job) => {
                    bytes += job.bytes();
                    jobs.push(job);
                }
                Err(fault) => errors.push(fault.at(format!("/jobs/{index}"))),
            }
            if bytes > self.most_megabytes * MEGABYTE {
                let detail = format!(
                    "as JSON, a batch's requests and puzzles may take up to {} MiB, which only its \
                     first {index} jobs do; send it in parts",
                    self.most_megabytes
                );
                return Err(Invalid::new("out-of-range", detail).at("/jobs").into());
            }
        }
        if errors.is_empty() { Ok(jobs) } else { Err(Problem::bad_items(errors)) }
    }

    fn read_item(&self, item: &RawValue) -> Result<NewJob, Invalid> {
        let mut item = parse(item)?;
        // Taken out first, since deserializing would copy it.
        let request = item.get_mut("request").and_then(Value::as_object_mut).map(std::mem::take);
        let BatchItem { game, operation, request: empty } = deserialize(&item)?;
        let request = request.unwrap_or(empty);
        let endpoint = games::find(&game, &operation).map_err(|fault| fault.at("/operation"))?;
        if endpoint.operation.kind == Kind::Instant {
            let detail = format!("{endpoint} is answered at once, and makes no job");
            return Err(Invalid::new("not-a-job", detail).at("/operation"));
        }
        let submission = Body::Json(request).into_draft(endpoint).and_then(|draft| {
            Submission::new(endpoint, draft, &self.caller.0, &self.jobs.settings)
        });
        Ok(submission.map_err(|fault| fault.at("/request"))?.job)
    }
}

/// The outline has checked the syntax, but not the depth, the numbers or the escapes.
fn parse(item: &RawValue) -> Result<Value, Invalid> {
    value_limit::check(item.get())?;
    serde_json::from_str(item.get())
        .map_err(|error| Invalid::new("invalid-value", Unreadable::from(error).detail))
}

/// Reads the body as other routes do, which says what is wrong and where.
fn wrong_shape(upload: &Upload) -> Problem {
    match upload.json().map(|fields| deserialize::<NewBatch>(&fields.into())) {
        Err(problem) => problem,
        Ok(Err(fault)) => fault.into(),
        Ok(Ok(_)) => {
            Invalid::new("invalid-value", "a batch has one list of jobs").at("/jobs").into()
        }
    }
}

fn sorted_batch(items: &[&RawValue], webhook: Option<&str>) -> String {
    let sorted = |item: &&RawValue| {
        let item = parse(item).expect("it has been read once");
        serde_json::to_string(&Sorted(&item)).expect("it was JSON")
    };
    let jobs = items.iter().map(sorted).collect::<Vec<_>>().join(",");
    let webhook = webhook.map(|url| format!(r#","webhook":{}"#, json!(url))).unwrap_or_default();
    format!(r#"{{"jobs":[{jobs}]{webhook}}}"#)
}
