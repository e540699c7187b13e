//! The service's log.

use std::io::IsTerminal;

use clap::ValueEnum;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum LogFormat {
    Text,
    Json,
}

impl LogFormat {
    pub fn start(self) {
        let filter = log_filter(&std::env::var("RUST_LOG").unwrap_or_default());
        let logs = tracing_subscriber::registry().with(filter);
        let output = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
        match self {
            Self::Text => logs
                .with(output.with_ansi(std::io::stderr().is_terminal()).with_target(false))
                .init(),
            Self::Json => logs.with(output.json().flatten_event(true)).init(),
        }
    }
}

/// Levels for all and for some modules, as in `info,solvery=debug`.
fn log_filter(text: &str) -> Targets {
    // An empty piece would be read as the level `error`.
    let pieces: Vec<&str> =
        text.split(',').map(str::trim).filter(|piece| !piece.is_empty()).collect();
    match pieces.join(",").parse() {
        Ok(filter) if !pieces.is_empty() => filter,
        _ => Targets::new().with_default(Level::INFO).with_target("sqlx", Level::ERROR),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_in_the_log_filter_silences_nothing() {
        for text in ["", "info,", " , ", "solvery=loud", "warn, solvery=debug"] {
            assert!(log_filter(text).would_enable("solvery::jobs", &Level::INFO), "{text}");
        }
        assert!(!log_filter("warn").would_enable("solvery::jobs", &Level::INFO));
    }
}
