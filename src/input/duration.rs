//! Lengths of time as flags spell them.

use std::time::Duration;

/// Reads a flag such as `500ms`, `10s` or `30d`.
pub(crate) fn duration(text: &str) -> Result<Duration, &'static str> {
    const CENTURY: Duration = Duration::from_secs(100 * 365 * 24 * 3600);
    let time = humantime::parse_duration(text)
        .map_err(|_| "give a time with its unit, such as 10s or 30d")?;
    (Duration::from_millis(100)..=CENTURY)
        .contains(&time)
        .then_some(time)
        .ok_or("give a time from 100ms to 100 years")
}
