//! From a client's request to a job, and from a stored job back to its task.

use std::sync::Arc;
use std::time::Duration;

use serde_json::Value;

use super::settings::Settings;
use crate::games;
use crate::input::Invalid;
use crate::operation::{Draft, Endpoint, Fields, Instance, Kind, Request, Task};
use crate::store::{
    Flag, JobSpec, Json, NewJob, Owner, Sender, Stage, Time, Visibility, hash_of, new_id,
};
use crate::webhook_url::{WebhookHosts, WebhookUrl};

/// Only padding makes a request that is right this large. Every process that touches the job holds
/// the request, and none of them counts it as a search's memory.
const MOST_REQUEST_BYTES: usize = 1 << 20;

/// Who sends a request.
#[derive(Clone, Debug)]
pub(crate) struct Client {
    pub owner: Owner,
    /// The API key's name.
    pub name: Option<String>,
    /// The key, or else the address.
    pub identity: Arc<str>,
    /// It has an organiser's key, or the server has no keys.
    pub is_organiser: bool,
}

impl Client {
    pub fn visibility(&self) -> Visibility {
        match &self.owner {
            // Only a server with no keys lets such a client in, and there nothing is private.
            Owner::Anonymous => Visibility::Everything,
            Owner::Key(id) => Visibility::OwnedBy(id.clone()),
        }
    }
}

/// A request that is known to be right, as a job that is not yet stored.
pub(crate) struct Submission {
    pub job: NewJob,
    pub task: Arc<dyn Task>,
    pub kind: Kind,
    pub limit: Duration,
}

impl Submission {
    pub fn new(
        endpoint: Endpoint,
        mut draft: Draft,
        client: &Client,
        settings: &Settings,
    ) -> Result<Self, Invalid> {
        let Endpoint { game, operation } = endpoint;
        let webhook = read_webhook(&mut draft.fields, &settings.webhook_hosts)?;
        let as_sent = Json::of(&draft.fields);
        let request = Request::new(endpoint, draft)?;
        let limit = request.time_limit(settings.max_time_limit_ms)?;
        let Request { options, task, notes, .. } = request;
        if as_sent.get().len() > MOST_REQUEST_BYTES {
            let detail = "a job's request may take up to 1 MiB as compact JSON";
            return Err(Invalid::new("out-of-range", detail));
        }

        let puzzle = task.instance().map(|Instance(json)| json);
        let submitter = client.name.clone().or(options.submitter);
        let sender = Sender(
            format!("{} {}", client.identity, submitter.as_deref().unwrap_or_default()).into(),
        );
        let spec = JobSpec {
            id: new_id(),
            game: game.name.into(),
            operation: operation.name.into(),
            size: task.size().to_string(),
            instance: puzzle.as_ref().map(|puzzle| instance_id(game.name, puzzle)),
            batch: None,
            owner: client.owner.clone(),
            submitter,
            label: options.label,
            public: Flag(options.public.unwrap_or(client.owner == Owner::Anonymous)),
            time_limit_ms: limit.as_millis() as i64,
            created_at: Time::now(),
            request: as_sent,
            notes: (!notes.is_empty()).then(|| Json::of(&notes)),
        };
        let job =
            NewJob { spec, sender, puzzle, stage: Stage::Queued, webhook, batch_webhook: None };
        Ok(Self { job, task: task.into(), kind: operation.kind, limit })
    }
}

/// Takes any credentials out of the request, which is shown to whoever may read the job.
fn read_webhook(
    fields: &mut Fields,
    hosts: &WebhookHosts,
) -> Result<Option<Arc<WebhookUrl>>, Invalid> {
    // Anything but a string is refused with the other options.
    let Some(Value::String(written)) = fields.get_mut("webhook") else { return Ok(None) };
    let url = hosts.admit(written)?;
    if url.credentials().is_some() {
        *written = url.without_credentials();
    }
    Ok(Some(url.into()))
}

/// Stored instances are found by this, so it must never change.
fn instance_id(game: &str, puzzle: &str) -> String {
    hash_of(&format!("{game} {puzzle}"))[..32].to_owned()
}

/// Reads a stored job's request again.
pub(crate) fn task_of(spec: &JobSpec) -> anyhow::Result<Arc<dyn Task>> {
    let endpoint = games::find(&spec.game, &spec.operation)?;
    let fields: Fields = serde_json::from_str(spec.request.get())?;
    Ok(Request::new(endpoint, fields.into())?.task.into())
}
