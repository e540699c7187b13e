//! Who may send a request: their key, the site that they come from, and their rate.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, header};
use governor::{DefaultKeyedRateLimiter, Quota};
use ipnet::IpNet;

use super::keyring::Keyring;
use super::problem::Problem;
use super::settings::Settings;
use crate::jobs::Client;
use crate::store::{Owner, Store};

/// The front page has many small files, and does not start if one of them is refused.
const UNLIMITED_ROUTES: [&str; 3] = ["/healthz", "/readyz", "/web/{*path}"];

pub(super) struct Visitor {
    pub client: Client,
    /// False if a key is needed and there is none, which leaves only the public routes.
    pub is_let_in: bool,
}

pub(super) struct Gate {
    keyring: Keyring,
    on_loopback: bool,
    limiter: Option<DefaultKeyedRateLimiter<Arc<str>>>,
}

impl Gate {
    pub fn new(keyring: Keyring, on_loopback: bool, settings: &Settings) -> Self {
        let quota =
            |rate: NonZeroU32| Quota::per_second(rate).allow_burst(rate.saturating_add(rate.get()));
        let limiter = NonZeroU32::new(settings.rate_limit)
            .map(|rate| DefaultKeyedRateLimiter::keyed(quota(rate)));
        Self { keyring, on_loopback, limiter }
    }

    /// Picks up changes to the keys, and forgets clients that have gone quiet. It never ends.
    pub async fn maintain(&self, store: &Store) {
        loop {
            tokio::time::sleep(Duration::from_millis(500)).await;
            self.keyring.reload(store).await;
            if let Some(limiter) = &self.limiter {
                limiter.retain_recent();
            }
        }
    }

    pub async fn check(
        &self,
        headers: &HeaderMap,
        address: IpAddr,
        route: &str,
        store: &Store,
        settings: &Settings,
    ) -> Result<Visitor, Problem> {
        let key = match bearer(headers) {
            Some(secret) => self.keyring.find(secret, store).await,
            None => None,
        };
        let is_open = self.keyring.is_open();
        let is_local = is_open && self.on_loopback;
        check_site(headers, is_local, settings)?;

        let client = match key {
            Some(key) => Client {
                owner: Owner::Key(key.id.clone()),
                name: Some(key.name.clone()),
                identity: key.id.as_str().into(),
                is_organiser: key.admin.0,
            },
            None => Client {
                owner: Owner::Anonymous,
                name: None,
                identity: network_of(address).to_string().into(),
                is_organiser: is_open,
            },
        };
        if let Some(limiter) = &self.limiter
            && !is_local
            && !UNLIMITED_ROUTES.contains(&route)
            && limiter.check_key(&client.identity).is_err()
        {
            return Err(Problem::too_fast(settings.rate_limit));
        }
        let is_let_in = is_open || client.owner != Owner::Anonymous;
        Ok(Visitor { client, is_let_in })
    }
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

pub(crate) fn is_loopback_name(host: &str) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host().trim_matches(['[', ']', '.']).to_ascii_lowercase();
    name == "localhost"
        || name.ends_with(".localhost")
        || name.parse::<IpAddr>().is_ok_and(|address| address.to_canonical().is_loopback())
}

/// Each trusted proxy vouches for the entry that it appended, and for nothing before it.
pub(super) fn client_address(peer: IpAddr, headers: &HeaderMap, trusted: &[IpNet]) -> IpAddr {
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

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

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
