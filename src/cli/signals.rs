//! Tidying up when a command is told to end.

use std::io::{self, IsTerminal};
use std::{fs, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// On Ctrl-C, SIGTERM or a hang-up, runs `tidy` and then ends as the signal would have ended us.
/// What `tidy` gives, such as a lock, is held to the end.
pub(super) fn before_ending_on_a_signal<T>(
    tidy: impl FnOnce() -> T + Send + 'static,
) -> io::Result<()> {
    let hang_up = (!is_under_nohup()).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let _held = tidy();
            _ = emulate_default_handler(signal);
        }
    });
    Ok(())
}

/// A hang-up must then stay ignored. Where the system does not say, a terminal rules it out.
fn is_under_nohup() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask & (1 << (SIGHUP - 1)) != 0,
        None => !io::stderr().is_terminal(),
    }
}
