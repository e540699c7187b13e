//! Calling a server's API, and trying again while the server is busy or briefly away.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use ureq::http::{Method, Request, Response, StatusCode, Uri, header};
use ureq::tls::{Certificate, TlsConfig};
use ureq::{Agent, Proxy};

use super::refused::Refused;
use super::remarks::tell;
use crate::http::is_loopback_name;
use crate::search::MEGABYTE;
use crate::tls::cryptography;

pub(super) const KEY_VARIABLE: &str = "SOLVERY_KEY";
/// How long a request is repeated for, which is enough for a restart.
const PATIENCE: Duration = Duration::from_secs(60);
/// The same for a server that has never answered, and may not be one.
const PATIENCE_WITH_A_STRANGER: Duration = Duration::from_secs(5);
/// The same for a command that is ending, which a server that is away must not hold up.
const PATIENCE_AT_THE_END: Duration = Duration::from_secs(3);
const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Above any wait that we ask for.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(120);
const SMALLEST_BODY_LIMIT: usize = MEGABYTE;
const MOST_REPLY_BYTES: usize = 256 * MEGABYTE;

#[derive(Args)]
pub(super) struct ServerFlag {
    /// The server, such as http://localhost:8080. If it needs an API key, put that in SOLVERY_KEY
    #[arg(long, env = "SOLVERY_SERVER", hide_env_values = true, value_name = "URL")]
    server: String,
}

impl ServerFlag {
    pub fn connect(&self) -> Result<Client> {
        Client::connect(&self.server)
    }
}

/// Any request may be sent twice, so a POST that is not harmless to repeat needs a key.
pub(super) struct Client {
    agent: Agent,
    /// It may hold a password for a proxy, so messages have `base` instead.
    address: String,
    base: String,
    key: Option<String>,
    /// Until it has, a server that cannot be reached is more likely a slip in its address.
    has_answered: AtomicBool,
}

impl Client {
    /// Tries the address and the key, so that a slip in either is told first, and as such.
    pub fn connect(url: &str) -> Result<Self> {
        let client = Self::new(url)?;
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

    fn new(url: &str) -> Result<Self> {
        let scheme = if url.contains("://") { "" } else { "http://" };
        let address = format!("{scheme}{}", url.trim_end_matches('/'));
        let uri = address.parse::<Uri>().ok();
        let authority = uri.as_ref().and_then(Uri::authority);
        let authority = authority.context("--server is a URL, such as http://localhost:8080")?;
        let base = match authority.as_str().rsplit_once('@') {
            Some((credentials, _)) => address.replacen(&format!("{credentials}@"), "", 1),
            None => address.clone(),
        };

        let key = std::env::var(KEY_VARIABLE).unwrap_or_default().trim().to_owned();
        ensure!(key.bytes().all(|byte| byte.is_ascii_graphic()), "{KEY_VARIABLE} is not a key");
        let config = Agent::config_builder()
            .tls_config(tls_config())
            .http_status_as_error(false)
            // A redirect would turn a POST into a GET.
            .max_redirects(0)
            .proxy(Proxy::try_from_env().filter(|_| !is_loopback_name(authority.host())))
            .user_agent(concat!("solvery/", env!("CARGO_PKG_VERSION")))
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_global(Some(REQUEST_TIMEOUT));
        Ok(Self {
            agent: config.build().into(),
            address,
            base,
            key: Some(key).filter(|key| !key.is_empty()),
            has_answered: AtomicBool::new(false),
        })
    }

    pub fn url(&self) -> &str {
        &self.base
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.parse(&self.call(Method::GET, path, &[], None)?)
    }

    pub fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &impl Serialize,
        idempotency_key: Option<&str>,
    ) -> Result<T> {
        self.parse(&self.call(Method::POST, path, &serde_json::to_vec(body)?, idempotency_key)?)
    }

    /// For a route that stores nothing, and whose reply need not be JSON.
    pub fn post_for_text(&self, path: &str, body: &impl Serialize) -> Result<String> {
        let reply = self.call(Method::POST, path, &serde_json::to_vec(body)?, None)?;
        Ok(String::from_utf8(reply.into_body())?)
    }

    /// Gives only a reply that is a success.
    fn call(
        &self,
        method: Method,
        path: &str,
        body: &[u8],
        idempotency_key: Option<&str>,
    ) -> Result<Response<Vec<u8>>> {
        let mut request = Request::builder().method(method).uri(format!("{}{path}", self.address));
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
        let reply = reply.with_context(|| format!("cannot reach {}", self.base))?;
        if reply.status().is_success() { Ok(reply) } else { Err(self.refusal_in(&reply)) }
    }

    fn send_patiently(&self, request: &Request<&[u8]>) -> Result<Response<Vec<u8>>, ureq::Error> {
        let began = Instant::now();
        let mut pause = FIRST_PAUSE;
        let mut has_told = false;
        loop {
            let reply = self.send(request.clone());
            let patience = match &reply {
                Ok(reply) if matches!(reply.status().as_u16(), 408 | 429 | 502..=504) => PATIENCE,
                Err(_) if self.has_answered.load(Relaxed) => PATIENCE,
                Err(error) if is_cut_connection(error) => PATIENCE_WITH_A_STRANGER,
                _ => Duration::ZERO,
            };
            if began.elapsed() >= patience {
                return reply;
            }
            let wait = reply.as_ref().ok().and_then(long_wait_asked_for).unwrap_or(pause);
            if wait >= LONGEST_PAUSE / 2 && patience == PATIENCE && !has_told {
                tell(&self.base, &format!("{}; trying again for a minute", self.cause_of(&reply)));
                has_told = true;
            }
            thread::sleep(wait.min(PATIENCE));
            pause = (2 * pause).min(LONGEST_PAUSE);
        }
    }

    fn cause_of(&self, failure: &Result<Response<Vec<u8>>, ureq::Error>) -> String {
        match failure {
            Ok(reply) => self.refusal_in(reply).to_string(),
            Err(error) => error.to_string(),
        }
    }

    fn send(&self, request: Request<&[u8]>) -> Result<Response<Vec<u8>>, ureq::Error> {
        let (parts, mut body) = self.agent.run(request)?.into_parts();
        self.has_answered.store(true, Relaxed);
        let bytes = body.with_config().limit(MOST_REPLY_BYTES as u64).read_to_vec()?;
        Ok(Response::from_parts(parts, bytes))
    }

    fn parse<T: DeserializeOwned>(&self, reply: &Response<Vec<u8>>) -> Result<T> {
        serde_json::from_slice(reply.body()).map_err(|_| {
            anyhow!("{} answered {}, but not as solvery does", self.base, reply.status())
        })
    }

    fn refusal_in(&self, reply: &Response<Vec<u8>>) -> anyhow::Error {
        match (self.parse::<Refused>(reply), reply.status(), &self.key) {
            (Err(foreign), ..) => foreign,
            (_, StatusCode::UNAUTHORIZED, None) => {
                anyhow!("this server needs a key in {KEY_VARIABLE}")
            }
            (_, StatusCode::UNAUTHORIZED, Some(_)) => {
                anyhow!("the key in {KEY_VARIABLE} is not this server's, or is revoked")
            }
            (Ok(refused), ..) => refused.into(),
        }
    }
}

/// Runs the last request of a command that is ending. `None` if it takes too long to wait for.
pub(super) fn on_the_way_out<T: Send + 'static>(
    request: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (done, wait) = mpsc::channel();
    thread::spawn(move || done.send(request()));
    wait.recv_timeout(PATIENCE_AT_THE_END).ok()
}

/// As for curl, a variable names the authorities to trust in place of Mozilla's.
fn tls_config() -> TlsConfig {
    let config = TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography());
    if ["SSL_CERT_FILE", "SSL_CERT_DIR"].iter().all(|name| std::env::var_os(name).is_none()) {
        return config.build();
    }
    let named = rustls_native_certs::load_native_certs().certs;
    config.root_certs(named.iter().map(|der| Certificate::from_der(der).to_owned()).into()).build()
}

fn is_cut_connection(error: &ureq::Error) -> bool {
    use std::io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    let ureq::Error::Io(error) = error else { return false };
    matches!(error.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof)
}

/// A `Retry-After` of 1 is the least that can be said, and a bot on a clock cannot spare a second.
fn long_wait_asked_for(reply: &Response<Vec<u8>>) -> Option<Duration> {
    let seconds = reply.headers().get(header::RETRY_AFTER)?.to_str().ok()?.parse().ok()?;
    (seconds > 1).then(|| Duration::from_secs(seconds))
}
