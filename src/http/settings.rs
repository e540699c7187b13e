//! The server's flags.

use std::net::IpAddr;
use std::time::Duration;

use axum::http::HeaderValue;
use clap::builder::BoolishValueParser;
use clap::{Args, value_parser};
use ipnet::IpNet;

use crate::input::duration;

#[derive(Args, Clone, Debug)]
pub(crate) struct Settings {
    /// The address to serve on
    #[arg(
        long,
        env = "SOLVERY_LISTEN",
        value_name = "HOST:PORT",
        default_value = "127.0.0.1:8080"
    )]
    pub listen: String,
    /// Listen beyond loopback even with no API keys, so that anyone may use the server
    #[arg(long, env = "SOLVERY_OPEN", value_parser = BoolishValueParser::new())]
    pub open: bool,
    /// Another site whose pages may call the API, such as https://example.org, or * for any
    #[arg(long, env = "SOLVERY_CORS_ORIGIN", value_name = "ORIGIN", value_delimiter = ',')]
    pub cors_origin: Vec<String>,
    /// An address or network whose X-Forwarded-For is believed
    #[arg(long, env = "SOLVERY_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',', value_parser = network)]
    pub trusted_proxy: Vec<IpNet>,
    /// Requests a second for each key or address, with bursts of twice that; 0 is no limit
    #[arg(long, env = "SOLVERY_RATE_LIMIT", value_name = "N", default_value_t = 500, value_parser = value_parser!(u32).range(..=100_000_000))]
    pub rate_limit: u32,
    /// The largest request body, in MiB
    #[arg(long, env = "SOLVERY_MAX_BODY_MB", value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=256))]
    pub max_body_mb: u32,
    /// Connections at once; others wait their turn [default: 10,000, and down to 2,048 under a
    /// small --memory-mb]
    #[arg(long, env = "SOLVERY_MAX_CONNECTIONS", value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub max_connections: Option<u32>,
    /// The unfinished games that one player may have in the arena
    #[arg(long, env = "SOLVERY_MAX_ARENA_GAMES", value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=10_000))]
    pub max_arena_games: u32,
    /// How long a client may idle, or take over its headers, its body or reading a reply
    #[arg(long, env = "SOLVERY_CLIENT_TIMEOUT", value_name = "TIME", default_value = "30s", value_parser = duration)]
    pub client_timeout: Duration,
}

impl Settings {
    pub(super) fn allows_origin(&self, origin: &HeaderValue) -> bool {
        let matches = |allowed: &String| {
            allowed.trim_end_matches('/').as_bytes().eq_ignore_ascii_case(origin.as_bytes())
        };
        self.cors_origin.iter().any(|allowed| allowed == "*" || matches(allowed))
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let address = || text.parse::<IpAddr>().map(IpNet::from);
    text.parse()
        .or_else(|_| address())
        .map_err(|_| "give an address or a network, such as 10.0.0.0/8")
}
