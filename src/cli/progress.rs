//! A progress bar for long work, shown only on a terminal.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::search::Budget;

/// Quick work draws nothing.
const QUIET_START: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);
const SHARES: u64 = 1000;

pub(super) struct Bar {
    bar: ProgressBar,
}

impl Bar {
    /// Fills with the inputs done.
    pub fn new(inputs: usize) -> Self {
        Self::start("{pos}/{len}", inputs as u64, |_| {})
    }

    /// Fills with the time that one search has spent of its limit.
    pub fn of_time(budget: &Budget) -> Self {
        let budget = budget.clone();
        let limit_ms = budget.remaining().as_millis() as u64;
        Self::start("{percent}% of the limit", limit_ms, move |bar| {
            bar.set_position(budget.elapsed().as_millis() as u64);
            if let Some(progress) = budget.take_progress() {
                bar.set_message(format!("{} nodes", HumanCount(progress.nodes)));
            }
        })
    }

    /// Fills as [`set_share`](Self::set_share) says.
    pub fn of_shares(name: &str) -> Self {
        let bar = Self::start("{percent}%", SHARES, |_| {});
        bar.bar.set_message(name.to_owned());
        bar
    }

    /// From 0 to 1.
    pub fn set_share(&self, share: f64) {
        self.bar.set_position((share * SHARES as f64) as u64);
    }

    fn start(share: &str, length: u64, update: impl Fn(&ProgressBar) + Send + 'static) -> Self {
        let bar = ProgressBar::with_draw_target(Some(length), ProgressDrawTarget::hidden());
        let style =
            ProgressStyle::with_template(&format!("{{bar:30}} {share} {{elapsed}} {{msg}}"));
        bar.set_style(style.expect("the template is valid"));
        if Self::is_shown() {
            let bar = bar.clone();
            thread::spawn(move || redraw(&bar, update));
        }
        Self { bar }
    }

    pub fn is_shown() -> bool {
        io::stderr().is_terminal()
    }

    pub fn add_inputs(&self, more: usize) {
        self.bar.inc_length(more as u64);
    }

    /// Counts an input as done, and prints with the bar out of the way.
    pub fn advance<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.inc(1);
        self.suspend(print)
    }

    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

fn redraw(bar: &ProgressBar, update: impl Fn(&ProgressBar)) {
    thread::sleep(QUIET_START);
    if !bar.is_finished() {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
    while !bar.is_finished() {
        update(bar);
        bar.tick();
        thread::sleep(REDRAW);
    }
}
