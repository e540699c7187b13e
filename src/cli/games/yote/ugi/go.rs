//! `go`: its limits, and the search that runs while further commands are read.

use std::io::{self, Write};
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::games::yote::{Analysis, Clock, Colour, Game, MAX_DEPTH, Move, Player};
use crate::search::{Budget, Resources, Seed, cores};

/// Kept on the clock for the pipe or the network, whose time is charged too.
const RESERVE: Duration = Duration::from_millis(300);
/// Kept back from `movetime` for the reply.
const TIME_TO_REPLY: Duration = Duration::from_millis(2);

/// A runner that has gone is noticed when the input ends.
pub(super) fn say(line: &str) {
    _ = writeln!(io::stdout(), "{line}");
}

pub(super) struct Limits {
    player: Player,
    time: Duration,
    /// The move is held back until `stop`.
    is_infinite: bool,
}

impl Limits {
    /// Words that mean nothing here are passed over, as the protocol asks.
    pub fn read(words: &[&str], mut player: Player, turn: Colour) -> Result<Self> {
        let number = |name: &str| -> Result<Option<u64>> {
            let Some(index) = words.iter().position(|word| *word == name) else { return Ok(None) };
            let value = words.get(index + 1).and_then(|word| word.parse::<i64>().ok());
            // A runner that allows some overrun sends a time below zero.
            Ok(Some(value.with_context(|| format!("{name} takes a number"))?.max(0) as u64))
        };
        let time = |name| number(name).map(|ms| ms.map(Duration::from_millis));
        let [own_time, own_increment] = match turn {
            Colour::O => ["p1time", "p1inc"],
            Colour::X => ["p2time", "p2inc"],
        };

        let increment = time(own_increment)?.unwrap_or_default();
        let by_clock = time(own_time)?
            .map(|remaining| Clock { remaining, increment }.after(RESERVE).allowance());
        let by_move = time("movetime")?.map(|time| time.saturating_sub(TIME_TO_REPLY));
        let time = by_clock.into_iter().chain(by_move).min();

        let depth = number("depth")?;
        if let Some(depth) = depth {
            player = player.with_depth(depth.clamp(1, MAX_DEPTH.into()) as u32)?;
        }
        let nodes = number("nodes")?;
        if let Some(nodes) = nodes {
            player = player.with_nodes(nodes.max(1))?;
        }
        let has_no_limit = time.is_none() && depth.is_none() && nodes.is_none();
        let is_infinite = has_no_limit || words.contains(&"infinite");
        Ok(Self { player, time: time.unwrap_or(Duration::MAX), is_infinite })
    }
}

pub(super) struct Search {
    budget: Budget,
    /// Dropping it lets an infinite search give its move.
    hold: Option<mpsc::Sender<()>>,
    thread: JoinHandle<()>,
}

impl Search {
    /// The game must not be over.
    pub fn start(game: Game, limits: Limits, threads: usize, resources: &Resources) -> Self {
        let Limits { player, time, is_infinite } = limits;
        // Threads beyond the cores would starve the one that watches the clock.
        let budget = Budget::sharing(time, resources).with_threads(threads.min(cores()));
        let (hold, released) = mpsc::channel();
        let threads_budget = budget.clone();
        let thread = thread::spawn(move || {
            let analysis = player.choose(&game, &mut Seed::random().rng(), &threads_budget);
            say(&info(&analysis, threads_budget.elapsed()));
            _ = released.recv();
            say(&format!("bestmove {}", analysis.best().played()));
        });
        Self { budget, hold: is_infinite.then_some(hold), thread }
    }

    /// Returns once the move has been given.
    pub fn stop(self) {
        self.budget.stop();
        self.finish();
    }

    /// As [`stop`](Self::stop), but a search with a limit runs up to that.
    pub fn finish(self) {
        if let Some(hold) = self.hold {
            self.budget.stop();
            drop(hold);
        }
        self.thread.join().expect("a search does not panic");
    }
}

fn info(analysis: &Analysis, time: Duration) -> String {
    let best = analysis.best();
    // The protocol counts a forced result in the winner's moves, and a stone as 100.
    let score = match (best.win_in(), best.loss_in()) {
        (Some(plies), _) => format!("mate {}", plies.div_ceil(2)),
        (_, Some(plies)) => format!("mate -{}", plies.div_ceil(2)),
        _ => format!("cp {}", (100.0 * best.score()).round() as i64),
    };
    let line: Vec<_> = analysis.line().iter().map(Move::to_string).collect();
    format!(
        "info depth {} score {score} time {} nodes {} pv {}",
        analysis.depth(),
        time.as_millis(),
        analysis.nodes(),
        line.join(" ")
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::yote::Rules;

    #[test]
    fn a_search_gets_no_more_threads_than_there_are_cores() {
        let limits = Limits::read(&["depth", "1"], Player::default(), Colour::O).unwrap();
        let game = Game::new(Rules::STANDARD);
        let search = Search::start(game, limits, cores() + 1, &Resources::with_megabytes(64));
        assert_eq!(search.budget.threads(), cores());
        search.finish();
    }
}
