//! Extractors that yield our own types, and refuse with a problem document.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use utoipa::IntoParams;

use super::app::App;
use super::problem::Problem;
use crate::games;
use crate::jobs::Client;
use crate::operation::Options;
use crate::store::{IdempotencyKey, hash_of};

const LONGEST_WAIT: Duration = Duration::from_secs(600);

/// When the request's headers came.
#[derive(Clone, Copy)]
pub(super) struct Arrival(pub Instant);

/// A client that is let in. A handler that takes none is public.
#[derive(Clone)]
pub(super) struct Caller(pub Client);

impl FromRequestParts<App> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        parts.extensions.get::<Self>().cloned().ok_or_else(|| {
            let detail =
                "this needs the header `Authorization: Bearer KEY`, with a key that is not revoked";
            Problem::new(StatusCode::UNAUTHORIZED, "unauthorized", detail)
        })
    }
}

impl Caller {
    /// The request's `Idempotency-Key`, bound to what it asks for. Stored keys hold a hash of
    /// `request`, so its spelling must never change.
    pub fn idempotency_key(
        &self,
        headers: &HeaderMap,
        request: impl FnOnce() -> String,
    ) -> Result<Option<IdempotencyKey>, Problem> {
        let Some(name) = headers.get("idempotency-key") else { return Ok(None) };
        let name =
            name.to_str().ok().filter(|name| (1..=255).contains(&name.len())).ok_or_else(|| {
                Problem::new(
                    StatusCode::BAD_REQUEST,
                    "bad-header",
                    "an Idempotency-Key is 1 to 255 ASCII characters",
                )
            })?;
        Ok(Some(IdempotencyKey {
            owner: self.0.owner.clone(),
            name: name.to_owned(),
            request_hash: hash_of(&request()),
        }))
    }
}

/// Whose turns and room a read of something public takes. Those who lack a key share theirs.
pub(super) struct Onlooker(pub Arc<str>);

impl FromRequestParts<App> for Onlooker {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        Ok(Self(match parts.extensions.get() {
            Some(Caller(client)) => Arc::clone(&client.identity),
            // No key or address is spelled so.
            None => "the public".into(),
        }))
    }
}

/// A client that may make sets and tournaments.
pub(super) struct Organiser(pub Client);

impl FromRequestParts<App> for Organiser {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let Caller(client) = Caller::from_request_parts(parts, app).await?;
        if !client.is_organiser {
            let detail = "this needs an organiser's key, from `solvery keys create NAME --admin`";
            return Err(Problem::forbidden("not-an-organiser", detail));
        }
        Ok(Self(client))
    }
}

/// The one parameter of a path.
pub(super) struct Id(pub String);

impl FromRequestParts<App> for Id {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Problem> {
        let path = Path::from_request_parts(parts, app).await;
        path.map(|Path(id)| Self(id)).map_err(|_| Problem::not_found("id"))
    }
}

pub(super) struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<App> for Query<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &App) -> Result<Self, Problem> {
        let query = axum::extract::Query::try_from_uri(&parts.uri).map_err(|rejection| {
            let text =
                rejection.body_text().replace("Failed to deserialize query string", "in the query");
            let text = text.replacen("unknown variant", "unknown value", 1);
            Problem::bad_query(text.chars().take(300).collect::<String>())
        })?;
        form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes())
            .try_for_each(|(name, value)| check_filter(&name, &value))?;
        Ok(Self(query.0))
    }
}

/// Refuses a slip in a filter that several routes have, which would look like an empty list.
fn check_filter(name: &str, value: &str) -> Result<(), Problem> {
    let is_size =
        |(height, width): (&str, &str)| height.parse::<u8>().and(width.parse::<u8>()).is_ok();
    match name {
        "game" if games::names().all(|game| game != value) => Err(Problem::bad_query(format!(
            "game is one of {}",
            games::names().collect::<Vec<_>>().join(", ")
        ))),
        "operation" if !games::job_operation_names().contains(value) => {
            let names = Vec::from_iter(games::job_operation_names());
            Err(Problem::bad_query(format!("operation is one of {}", names.join(", "))))
        }
        "size" if !value.split_once('x').is_some_and(is_size) => {
            Err(Problem::bad_query("a size is height and width, such as 10x10"))
        }
        _ => Ok(()),
    }
}

/// A name to filter by, spelled as names are stored. A blank one matches nobody's.
pub(super) fn name_filter(written: Option<String>, field: &str) -> Result<Option<String>, Problem> {
    let Some(written) = written else { return Ok(None) };
    match Options::read_name(Some(&written), field) {
        Ok(name) => Ok(Some(name.unwrap_or_default())),
        Err(fault) => Err(Problem::bad_query(fault.to_string())),
    }
}

/// The `limit` of a list.
pub(super) fn page_size(limit: Option<u32>) -> Result<u32, Problem> {
    match limit.unwrap_or(50) {
        limit @ 1..=1000 => Ok(limit),
        other => Err(Problem::bad_query(format!("limit must be from 1 to 1000, not {other}"))),
    }
}

#[derive(Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct Wait {
    /// Seconds to wait for the end, of which at most 600 are used.
    #[param(value_type = Option<f64>, minimum = 0)]
    pub wait: Option<String>,
}

impl Wait {
    /// From the query, or else from `Prefer`, where what cannot be read is ignored.
    pub fn or_preferred(&self, headers: &HeaderMap) -> Result<Option<Duration>, Problem> {
        let seconds = |text: &str| {
            let seconds = text.trim().parse::<f64>().ok().filter(|seconds| *seconds >= 0.0)?;
            Some(Duration::from_secs_f64(seconds.abs().min(LONGEST_WAIT.as_secs_f64())))
        };
        if let Some(text) = &self.wait {
            return seconds(text)
                .map(Some)
                .ok_or_else(|| Problem::bad_query("wait is a number of seconds, from 0"));
        }
        let preferences: Vec<String> =
            list(headers, "prefer").map(str::to_ascii_lowercase).collect();
        if preferences.iter().any(|preference| preference == "respond-async") {
            return Ok(Some(Duration::ZERO));
        }
        Ok(preferences.iter().find_map(|preference| seconds(preference.strip_prefix("wait=")?)))
    }
}

/// The entries of a header that is a list.
pub(super) fn list<'a>(
    headers: &'a HeaderMap,
    name: &str,
) -> impl Iterator<Item = &'a str> + use<'a> {
    headers
        .get_all(name)
        .into_iter()
        .flat_map(|value| value.to_str().unwrap_or_default().split(','))
        .map(str::trim)
}
