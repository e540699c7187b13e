//! The one error type: a problem document, as in RFC 9457.

use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;

use crate::input::Invalid;
use crate::jobs::Refusal;
use crate::operation::Unreadable;
use crate::rejection::Rejection;
use crate::store::{self, Failure};

#[derive(Debug, Serialize, ToSchema)]
pub(super) struct Problem {
    /// `urn:solvery:` and a stable name, such as `illegal-move`.
    #[serde(rename = "type")]
    kind: Box<str>,
    title: &'static str,
    status: u16,
    /// What is wrong, in the user's terms.
    detail: Box<str>,
    /// A JSON pointer into the request.
    #[serde(skip_serializing_if = "Option::is_none")]
    pointer: Option<Box<str>>,
    /// A line of the text, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    /// For a batch, the problem of each bad item.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(no_recursion, value_type = Option<Vec<Problem>>)]
    errors: Option<Box<[Problem]>>,
}

impl Problem {
    pub fn new(status: StatusCode, code: &str, detail: impl Into<Box<str>>) -> Self {
        Self {
            kind: format!("urn:solvery:{code}").into(),
            title: status.canonical_reason().unwrap_or_default(),
            status: status.as_u16(),
            detail: detail.into(),
            pointer: None,
            line: None,
            errors: None,
        }
    }

    pub fn bad_query(detail: impl Into<Box<str>>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "bad-query", detail)
    }

    pub fn bad_cursor() -> Self {
        Self::bad_query("a cursor is the `next` of the page before")
    }

    pub fn forbidden(code: &str, detail: &str) -> Self {
        Self::new(StatusCode::FORBIDDEN, code, detail)
    }

    pub fn not_found(thing: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not-found", format!("there is no such {thing}"))
    }

    pub fn wrong_method(method: &Method) -> Self {
        let detail =
            format!("this route does not take {method}; the Allow header says what it takes");
        Self::new(StatusCode::METHOD_NOT_ALLOWED, "wrong-method", detail)
    }

    pub fn too_fast(rate: u32) -> Self {
        let detail = format!("a client may send {rate} requests a second");
        Self::new(StatusCode::TOO_MANY_REQUESTS, "rate-limited", detail)
    }

    pub fn no_room() -> Self {
        let detail = "too much memory is held by bodies, or by replies that have not been read; \
                      try again shortly";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "no-room", detail)
    }

    pub fn internal() -> Self {
        let detail = "the server made a mistake; its log has the cause";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", detail)
    }

    /// Whether the same request may succeed later.
    pub fn may_pass(&self) -> bool {
        self.status == StatusCode::SERVICE_UNAVAILABLE
    }

    /// Refuses a whole batch for its bad items, of which there is at least one.
    pub fn bad_items(errors: Vec<Invalid>) -> Self {
        let detail = format!(
            "no job was accepted, as {} of them cannot be run; the first: {}",
            errors.len(),
            errors[0]
        );
        Self {
            pointer: shown(errors[0].pointer.as_deref()),
            errors: Some(errors.into_iter().map(Self::from).collect()),
            ..Self::new(StatusCode::UNPROCESSABLE_ENTITY, "invalid-batch", detail)
        }
    }
}

/// A pointer repeats the names of the request's fields, which can be as long as the body.
fn shown(pointer: Option<&str>) -> Option<Box<str>> {
    const LONGEST: usize = 300;
    pointer.filter(|pointer| pointer.len() <= LONGEST).map(Box::from)
}

impl From<Invalid> for Problem {
    fn from(Invalid { code, detail, pointer, line }: Invalid) -> Self {
        Self {
            pointer: shown(pointer.as_deref()),
            line,
            ..Self::new(StatusCode::UNPROCESSABLE_ENTITY, code, detail)
        }
    }
}

impl From<Unreadable> for Problem {
    fn from(Unreadable { detail, line }: Unreadable) -> Self {
        Self { line, ..Self::new(StatusCode::BAD_REQUEST, "unreadable-body", detail) }
    }
}

impl From<store::Error> for Problem {
    fn from(error: store::Error) -> Self {
        tracing::warn!(%error, "a request was refused");
        if error.is_permanent() {
            return Self::internal();
        }
        let detail = "the database is away or is refusing writes; try again shortly";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "database-unavailable", detail)
    }
}

impl From<Failure> for Problem {
    fn from(Failure { kind, detail }: Failure) -> Self {
        let internal = Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", detail);
        Self { kind: kind.into(), title: "The job failed", ..internal }
    }
}

impl From<Rejection> for Problem {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::NotFound(thing) => Self::not_found(thing),
            Rejection::Forbidden { code, detail } => Self::forbidden(code, &detail),
            Rejection::Conflict { code, detail } => Self::new(StatusCode::CONFLICT, code, detail),
            Rejection::Invalid(fault) => fault.into(),
            Rejection::Refused(refusal) => refusal.into(),
            Rejection::Store(error) => error.into(),
        }
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let (status, code) = match refusal {
            Refusal::QueueFull(_) => (StatusCode::SERVICE_UNAVAILABLE, "queue-full"),
            Refusal::BatchTooLarge(_) => (StatusCode::UNPROCESSABLE_ENTITY, "out-of-range"),
            Refusal::MovesBusy => (StatusCode::SERVICE_UNAVAILABLE, "moves-busy"),
            Refusal::PuzzleNotMade => (StatusCode::SERVICE_UNAVAILABLE, "puzzle-not-made"),
            Refusal::TooManyGames(_) => (StatusCode::TOO_MANY_REQUESTS, "too-many-games"),
            Refusal::ArenaFull(_) => (StatusCode::SERVICE_UNAVAILABLE, "arena-full"),
            Refusal::Unreadable(_) => {
                tracing::error!("{refusal}");
                return Self::internal();
            }
            Refusal::KeyReused => (StatusCode::UNPROCESSABLE_ENTITY, "idempotency-key-reused"),
            Refusal::Panicked | Refusal::Abandoned => return Self::internal(),
            Refusal::Store(error) => return error.into(),
        };
        Self::new(status, code, refusal.to_string())
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).expect("it came from a status");
        let content_type = [(header::CONTENT_TYPE, "application/problem+json")];
        let mut response = (status, content_type, axum::Json(self)).into_response();
        let (name, value) = match status {
            StatusCode::UNAUTHORIZED => (header::WWW_AUTHENTICATE, "Bearer"),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                (header::RETRY_AFTER, "1")
            }
            StatusCode::UNSUPPORTED_MEDIA_TYPE => (header::ACCEPT_ENCODING, "identity"),
            _ => return response,
        };
        response.headers_mut().insert(name, HeaderValue::from_static(value));
        response
    }
}
