//! Calling a server's API, and trying again while the server is busy or briefly away.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use ureq::http::{Method, Request, Response, StatusCode, Uri, header};
use ureq::tls::TlsConfig;
use ureq::{Agent, Proxy};

use super::offline::tell;
use crate::http::is_loopback_name;
use crate::search::MEGABYTE;

pub(super) const KEY_VARIABLE: &str = "SOLVERY_KEY";
/// How long a request is repeated for, which is enough for a restart.
const PATIENCE: Duration = Duration::from_secs(60);
const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Above any wait that we ask for.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(120);
const SMALLEST_BODY_LIMIT: usize = MEGABYTE;
const MOST_REPLY_BYTES: usize = 64 * MEGABYTE;

#[derive(Args)]
pub(super) struct ServerFlag {
    /// The server, such as http://localhost:8080. If it needs an API key, put that in SOLVERY_KEY
    #[arg(long, env = "SOLVERY_SERVER", value_name = "URL")]
    server: String,
}

impl ServerFlag {
    /// Tries the address and the key, so that a slip in either is told first, and as such.
    pub fn connect(&self) -> Result<Client> {
        let client = Client::new(&self.server)?;
        match client.get::<IgnoredAny>("/v1/me") {
            Ok(_) => Ok(client),
            Err(error) if Refused::status_of(&error) == Some(404) => {
                bail!(
                    "{} has no /v1/me; --server is the address of a server's front page",
                    client.base
                )
            }
            Err(error) => Err(error),
        }
    }
}

/// Any request may be sent twice, so a POST that is not harmless to repeat needs a key.
pub(super) struct Client {
    agent: Agent,
    base: String,
    key: Option<String>,
    /// Until it has, a server that cannot be reached is more likely a slip in its address.
    has_answered: AtomicBool,
}

/// The server's problem document.
#[derive(Debug, Deserialize, thiserror::Error)]
#[error("{detail}")]
pub(super) struct Refused {
    #[serde(rename = "type")]
    kind: String,
    pub status: u16,
    detail: String,
    pub pointer: Option<String>,
}

impl Refused {
    pub fn status_of(error: &anyhow::Error) -> Option<u16> {
        error.downcast_ref().map(|refused: &Self| refused.status)
    }

    pub fn is(&self, code: &str) -> bool {
        self.kind.strip_prefix("urn:solvery:") == Some(code)
    }
}

impl Client {
    fn new(url: &str) -> Result<Self> {
        let scheme = if url.contains("://") { "" } else { "http://" };
        let base = format!("{scheme}{}", url.trim_end_matches('/'));
        let uri = base.parse::<Uri>().ok();
        let host = uri.as_ref().and_then(Uri::host);
        let host = host.context("--server is a URL, such as http://localhost:8080")?;

        let key = std::env::var(KEY_VARIABLE).unwrap_or_default().trim().to_owned();
        ensure!(key.bytes().all(|byte| byte.is_ascii_graphic()), "{KEY_VARIABLE} is not a key");
        #[expect(deprecated, reason = "sqlx uses it too, and the other is a second C library")]
        let cryptography = Arc::new(rustls::crypto::ring::default_provider());
        let config = Agent::config_builder()
            .tls_config(
                TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography).build(),
            )
            .http_status_as_error(false)
            // A redirect would turn a POST into a GET.
            .max_redirects(0)
            .proxy(Proxy::try_from_env().filter(|_| !is_loopback_name(host)))
            .user_agent(concat!("solvery/", env!("CARGO_PKG_VERSION")))
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_global(Some(REQUEST_TIMEOUT));
        Ok(Self {
            agent: config.build().into(),
            base,
            key: Some(key).filter(|key| !key.is_empty()),
            has_answered: AtomicBool::new(false),
        })
    }

    pub fn url(&self) -> &str {
        &self.base
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.call(Method::GET, path, &[], None)
    }

    pub fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &impl Serialize,
        idempotency_key: Option<&str>,
    ) -> Result<T> {
        self.call(Method::POST, path, &serde_json::to_vec(body)?, idempotency_key)
    }

    fn call<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        body: &[u8],
        idempotency_key: Option<&str>,
    ) -> Result<T> {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.base));
        if !body.is_empty() {
            request = request.header(header::CONTENT_TYPE, "application/json");
        }
        // A server that refuses a body for its size hangs up, which would look like an outage.
        if body.len() > SMALLEST_BODY_LIMIT {
            request = request.header(header::EXPECT, "100-continue");
        }
        if let Some(key) = &self.key {
            request = request.header(header::AUTHORIZATION, format!("Bearer {key}"));
        }
        if let Some(key) = idempotency_key {
            request = request.header("idempotency-key", key);
        }
        let reply = self.send_patiently(&request.body(body)?);
        self.read(&reply.with_context(|| format!("cannot reach {}", self.base))?)
    }

    fn send_patiently(&self, request: &Request<&[u8]>) -> Result<Response<Vec<u8>>, ureq::Error> {
        let give_up_at = Instant::now() + PATIENCE;
        let mut pause = FIRST_PAUSE;
        loop {
            let reply = self.send(request.clone());
            let may_pass = match &reply {
                Ok(reply) => matches!(reply.status().as_u16(), 408 | 429 | 502..=504),
                Err(_) => self.has_answered.load(Relaxed),
            };
            if !may_pass || Instant::now() >= give_up_at {
                return reply;
            }
            let is_first_long_pause = pause < LONGEST_PAUSE && 2 * pause >= LONGEST_PAUSE;
            if is_first_long_pause {
                tell(&self.base, &format!("{}; trying again for a minute", self.cause_of(&reply)));
            }
            thread::sleep(pause);
            pause = (2 * pause).min(LONGEST_PAUSE);
        }
    }

    fn cause_of(&self, failure: &Result<Response<Vec<u8>>, ureq::Error>) -> String {
        match failure {
            Ok(reply) => self.read::<IgnoredAny>(reply).expect_err("it failed").to_string(),
            Err(error) => error.to_string(),
        }
    }

    fn send(&self, request: Request<&[u8]>) -> Result<Response<Vec<u8>>, ureq::Error> {
        let (parts, mut body) = self.agent.run(request)?.into_parts();
        self.has_answered.store(true, Relaxed);
        let bytes = body.with_config().limit(MOST_REPLY_BYTES as u64).read_to_vec()?;
        Ok(Response::from_parts(parts, bytes))
    }

    fn read<T: DeserializeOwned>(&self, reply: &Response<Vec<u8>>) -> Result<T> {
        let status = reply.status();
        let foreign = |_| anyhow!("{} answered {status}, but not as solvery does", self.base);
        if status.is_success() {
            return serde_json::from_slice(reply.body()).map_err(foreign);
        }
        let refused: Refused = serde_json::from_slice(reply.body()).map_err(foreign)?;
        Err(match (status, &self.key) {
            (StatusCode::UNAUTHORIZED, None) => {
                anyhow!("this server needs a key in {KEY_VARIABLE}")
            }
            (StatusCode::UNAUTHORIZED, Some(_)) => {
                anyhow!("the key in {KEY_VARIABLE} is not this server's, or is revoked")
            }
            _ => refused.into(),
        })
    }
}
