//! A progress bar for long work, shown only on a terminal.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::search::Budget;

/// Quick work draws nothing.
const QUIET_START: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);

/// Fills with the inputs done or, when there is only one, with the time spent of its limit.
pub(super) struct Bar {
    bar: ProgressBar,
    watched: Arc<Mutex<Option<Budget>>>,
}

impl Bar {
    pub fn new(inputs: usize) -> Self {
        let bar = ProgressBar::with_draw_target(Some(inputs as u64), ProgressDrawTarget::hidden());
        let share = if inputs == 1 { "{percent}% of the limit" } else { "{pos}/{len}" };
        let style =
            ProgressStyle::with_template(&format!("{{bar:30}} {share} {{elapsed}} {{msg}}"));
        bar.set_style(style.expect("the template is valid"));
        let watched = Arc::new(Mutex::new(None));
        if Self::is_shown() {
            let bar = bar.clone();
            let watched = Arc::clone(&watched);
            thread::spawn(move || redraw(&bar, &watched, inputs == 1));
        }
        Self { bar, watched }
    }

    pub fn is_shown() -> bool {
        io::stderr().is_terminal()
    }

    pub fn watch(&self, budget: &Budget) {
        *self.watched.lock().unwrap_or_else(PoisonError::into_inner) = Some(budget.clone());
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

fn redraw(bar: &ProgressBar, watched: &Mutex<Option<Budget>>, by_time: bool) {
    let began = Instant::now();
    thread::sleep(QUIET_START);
    if !bar.is_finished() {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
    while !bar.is_finished() {
        if let Some(budget) = &*watched.lock().unwrap_or_else(PoisonError::into_inner) {
            if by_time {
                bar.set_length((began.elapsed() + budget.remaining()).as_millis() as u64);
                bar.set_position(began.elapsed().as_millis() as u64);
            }
            if let Some(progress) = budget.take_progress() {
                bar.set_message(format!("{} nodes", HumanCount(progress.nodes)));
            }
        }
        bar.tick();
        thread::sleep(REDRAW);
    }
}
