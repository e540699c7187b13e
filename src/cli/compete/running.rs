//! Running the program on each of an attempt's puzzles, while couriers send its answers.

use std::sync::mpsc::{Sender, channel};
use std::thread;
use std::time::Instant;

use anyhow::Result;

use super::courier::{Answer, Courier, tell_of};
use super::replies::Attempt;
use crate::cli::client::Client;
use crate::cli::programs::{Program, Run, RunFlags};
use crate::cli::progress::Bar;
use crate::cli::remarks::tell;
use crate::contests::ContestGame;

/// Requests at once, so that an answer need not wait for the verdict on the one before.
const COURIERS: usize = 3;

/// An attempt whose clock is running.
pub(super) struct RunningAttempt<'a> {
    pub runs: &'a RunFlags,
    pub program: &'a Program,
    pub game: ContestGame,
    pub attempt: &'a Attempt,
    pub deadline: Instant,
    pub bar: Bar,
}

impl RunningAttempt<'_> {
    pub fn run(self, client: &Client) -> Result<()> {
        let (sender, answers) = channel();
        let path = format!("/v1/attempts/{}/answers", self.attempt.id);
        let courier = Courier { client, path, answers: answers.into(), bar: &self.bar };
        thread::scope(|scope| {
            let couriers = [(); COURIERS].map(|()| scope.spawn(|| courier.deliver_all()));
            let ran = self.runs.in_parallel(self.attempt.puzzles.len(), |index| {
                // While answers can still come, a courier ends only if the server has failed it.
                let is_in_vain = couriers.iter().any(|courier| courier.is_finished());
                if is_in_vain { Ok(()) } else { self.solve(index, &sender) }
            });
            drop(sender);
            couriers
                .into_iter()
                .try_for_each(|courier| courier.join().expect("it does not panic"))?;
            ran.map(drop)
        })?;
        if Instant::now() >= self.deadline {
            self.bar.suspend(|| tell("the attempt", "its time is up"));
        }
        Ok(())
    }

    fn solve(&self, index: usize, answers: &Sender<Answer>) -> Result<()> {
        let Some(left) = self.deadline.checked_duration_since(Instant::now()) else {
            return Ok(());
        };
        let puzzle = self.game.read_json(&self.attempt.puzzles[index])?;
        let Run { ending, output, .. } =
            self.program.run(&puzzle.text(), self.runs.timeout.min(left))?;
        // A wrong answer costs more than none. A failing exit status is no bar, as SAT solvers
        // give their answers with one.
        let has_answer = !matches!(&*output.trim().to_ascii_lowercase(), "" | "unknown");
        if has_answer {
            answers.send(Answer { index, output })?;
        }
        match ending.fault() {
            Some(fault) => tell_of(&self.bar, index, &fault),
            None if !has_answer => tell_of(&self.bar, index, "the program gave no answer"),
            None => {}
        }
        self.bar.advance(|| ());
        Ok(())
    }
}
