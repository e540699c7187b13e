//! What every request passes: who sends it, from which site, how often, and the record of it.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use axum::extract::{ConnectInfo, MatchedPath, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use governor::{DefaultKeyedRateLimiter, Quota};
use ipnet::IpNet;

use super::extract::{Arrival, Caller};
use super::keyring::Keyring;
use super::{App, Problem, Settings};
use crate::jobs::Client;
use crate::store::Viewer;

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

pub(super) struct Gate {
    keyring: Keyring,
    on_loopback: bool,
    limiter: Option<DefaultKeyedRateLimiter<String>>,
}

impl Gate {
    pub fn new(keyring: Keyring, on_loopback: bool, settings: &Settings) -> Self {
        let quota =
            |rate: NonZeroU32| Quota::per_second(rate).allow_burst(rate.saturating_add(rate.get()));
        let limiter = NonZeroU32::new(settings.rate_limit)
            .map(|rate| DefaultKeyedRateLimiter::keyed(quota(rate)));
        Self { keyring, on_loopback, limiter }
    }
}

/// Picks up changes to the keys, and forgets clients that have gone quiet.
pub(super) async fn maintain(app: App) {
    loop {
        tokio::time::sleep(Duration::from_millis(500)).await;
        app.gate.keyring.reload(&app.jobs.store).await;
        app.gate.limiter.iter().for_each(DefaultKeyedRateLimiter::retain_recent);
    }
}

pub(super) async fn admit(
    State(app): State<App>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let (arrived, id) = (Instant::now(), request_id(request.headers()));
    let (method, route) =
        (request.method().clone(), request.extensions().get::<MatchedPath>().cloned());
    let route = route.as_ref().map_or("none", MatchedPath::as_str);
    let address = client_address(peer.ip(), request.headers(), &app.settings.trusted_proxy);
    let mut response = match check(&app, request.headers(), address, route).await {
        Ok(caller) => {
            request.extensions_mut().insert(Arrival(arrived));
            request.extensions_mut().insert(caller);
            next.run(request).await
        }
        Err(problem) => problem.into_response(),
    };
    let status = response.status();
    app.jobs.metrics.count_request(route, status.as_str());
    let (request_id, ms) =
        (id.to_str().unwrap_or_default(), arrived.elapsed().as_micros() as f64 / 1000.0);
    macro_rules! log {
        ($level:ident) => {
            tracing::$level!(request_id, %method, route, status = status.as_u16(), ms, %address, "request")
        };
    }
    match status.as_u16() {
        500.. => log!(warn),
        400.. => log!(info),
        _ => log!(debug),
    }
    response.headers_mut().insert(REQUEST_ID, id);
    response
        .headers_mut()
        .insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// Gives no caller if a key is needed and there is none; public routes do not ask for one.
async fn check(
    app: &App,
    headers: &HeaderMap,
    address: IpAddr,
    route: &str,
) -> Result<Option<Caller>, Problem> {
    let Gate { keyring, on_loopback, limiter } = &app.gate;
    let key = match bearer(headers) {
        Some(secret) => keyring.find(secret, &app.jobs.store).await,
        None => None,
    };
    let is_open = keyring.is_open();
    let is_local = is_open && *on_loopback;
    check_site(headers, is_local, &app.settings)?;
    let identity =
        key.as_ref().map_or_else(|| network_of(address).to_string(), |key| key.id.clone());
    let is_limited = !is_local && !matches!(route, "/healthz" | "/readyz");
    if is_limited && limiter.as_ref().is_some_and(|limiter| limiter.check_key(&identity).is_err()) {
        return Err(Problem::too_fast(app.settings.rate_limit));
    }
    let (viewer, name) =
        (Viewer(key.as_ref().map(|key| key.id.clone())), key.map(|key| key.name.clone()));
    Ok((is_open || name.is_some()).then_some(Caller(Client { viewer, name, identity })))
}

fn text<'a>(headers: &'a HeaderMap, name: &HeaderName) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, secret) = text(headers, &header::AUTHORIZATION)?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| secret.trim())
}

/// Keeps other sites' pages out. They could reach a local server through the visitor's browser,
/// either directly or under a name of their own that they point at loopback.
fn check_site(headers: &HeaderMap, is_local: bool, settings: &Settings) -> Result<(), Problem> {
    let host = text(headers, &header::HOST);
    if is_local && host.is_some_and(|host| !is_loopback_name(host)) {
        let detail =
            "a server with no API keys answers on loopback only to a Host such as localhost";
        return Err(Problem::forbidden("foreign-host", detail));
    }
    let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
    let site = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
    if site.zip(host).is_some_and(|((_, site), host)| site.eq_ignore_ascii_case(host))
        || settings.allows_origin(origin)
    {
        return Ok(());
    }
    Err(Problem::forbidden(
        "foreign-origin",
        "pages of another site may call this server only if --cors-origin names it",
    ))
}

fn is_loopback_name(host: &str) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host().trim_matches(['[', ']', '.']).to_ascii_lowercase();
    name == "localhost"
        || name.ends_with(".localhost")
        || name.parse::<IpAddr>().is_ok_and(|address| address.to_canonical().is_loopback())
}

/// Each trusted proxy vouches for the entry that it appended, and for nothing before it.
fn client_address(peer: IpAddr, headers: &HeaderMap, trusted: &[IpNet]) -> IpAddr {
    let lists = headers.get_all("x-forwarded-for").iter().rev();
    let mut hops =
        lists.flat_map(|list| list.to_str().unwrap_or_default().rsplit(',').map(str::trim));
    let mut address = peer.to_canonical();
    while trusted.iter().any(|network| network.contains(&address)) {
        let read =
            |hop: &str| hop.parse().or_else(|_| hop.parse::<SocketAddr>().map(|hop| hop.ip())).ok();
        let Some(earlier) = hops.next().and_then(read) else { break };
        address = earlier.to_canonical();
    }
    address
}

/// One IPv6 customer has a whole /64.
fn network_of(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        other => other,
    }
}

/// The client's own id, if that is safe to put in a log.
fn request_id(headers: &HeaderMap) -> HeaderValue {
    let is_plain = |id: &&HeaderValue| {
        (1..=64).contains(&id.len())
            && id
                .as_bytes()
                .iter()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte))
    };
    let fresh = || HeaderValue::try_from(format!("{:016x}", fastrand::u64(..))).expect("it is hex");
    headers.get(REQUEST_ID).filter(is_plain).cloned().unwrap_or_else(fresh)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forwarded_address_is_believed_only_from_trusted_proxies() {
        let forwarded = HeaderValue::from_static("192.0.2.1, 192.0.2.2, 10.0.0.2");
        let headers =
            HeaderMap::from_iter([(HeaderName::from_static("x-forwarded-for"), forwarded)]);
        let seen = |peer: &str| {
            client_address(peer.parse().unwrap(), &headers, &["10.0.0.0/8".parse().unwrap()])
                .to_string()
        };
        assert_eq!(seen("10.0.0.1"), "192.0.2.2");
        assert_eq!(seen("192.0.2.9"), "192.0.2.9");
    }

    #[test]
    fn only_loopback_names_are_local() {
        for host in ["localhost", "LOCALHOST:80", "app.localhost:1", "127.0.0.2:8080", "[::1]:8080"]
        {
            assert!(is_loopback_name(host), "{host}");
        }
        for host in ["", "example.org", "localhost.example.org", "127.0.0.1.example.org", "0.0.0.0"]
        {
            assert!(!is_loopback_name(host), "{host}");
        }
    }
}
