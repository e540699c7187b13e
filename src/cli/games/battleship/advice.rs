//! Help in a game against someone else: the engine suggests shots, and is told their results.

use super::engine::Engine;
use super::terminal::{Reply, Table};
use crate::games::battleship::{self, Choice, History, NoShot, RawShot, ShotResult};
use crate::input::Invalid;

const HELP: &str = "\
Type what the suggested shot gave: miss, hit, sunk, sunk 3 or sunk carrier. If you struck another
cell, put it first: B7 miss. To correct an earlier result, type fix and the shot: fix B7 hit.
Also: odds, shots, undo, help, quit. On the board, o is a miss and x a hit.";

pub(super) struct Advice {
    engine: Engine,
    history: History,
    next: Result<Choice, NoShot>,
    before_each_change: Vec<History>,
}

impl Advice {
    pub fn new(history: History, engine: Engine) -> Self {
        // So that the shots from a file can be taken back too.
        let before_each_change = (0..history.shots().len()).map(|shots| history.cut_to(shots));
        let before_each_change = before_each_change.collect();
        Self { next: engine.choose(&history), engine, history, before_each_change }
    }

    fn go_to(&mut self, history: History, news: String) -> Reply {
        self.next = self.engine.choose(&history);
        self.history = history;
        Reply::Changed(vec![news])
    }

    /// A shot that nothing fits is kept, since the slip may be in an earlier one.
    fn change(&mut self, changed: Result<(History, RawShot), Invalid>) -> Reply {
        match changed {
            Ok((history, shot)) => {
                self.before_each_change.push(self.history.clone());
                self.go_to(history, format!("{shot}."))
            }
            Err(fault) => Reply::Remark(format!("{}.", fault.detail)),
        }
    }

    fn read(&self, typed: &str, usual_cell: &str) -> Result<RawShot, Invalid> {
        let letters = self.engine.spelling.letters;
        battleship::read_typed_shot(typed, usual_cell, letters, self.history.rules().fleet())
    }

    fn added(&self, typed: &str) -> Result<(History, RawShot), Invalid> {
        let suggested = self.next.as_ref().map(|choice| self.engine.spelling.name(choice.cell()));
        let shot = self.read(typed, &suggested.unwrap_or_default())?;
        Ok((self.history.clone().followed_by(&[shot])?, shot))
    }

    fn fixed(&self, typed: &str) -> Result<(History, RawShot), Invalid> {
        let right = self.read(typed, "")?;
        let mut shots: Vec<RawShot> = self.written().collect();
        let Some(wrong) = shots.iter_mut().find(|shot| shot.place == right.place) else {
            let detail = format!("{} is not among the shots", right.place);
            return Err(Invalid::new("illegal-shot", detail));
        };
        *wrong = right;
        Ok((self.history.cut_to(0).followed_by(&shots)?, right))
    }

    fn written(&self) -> impl Iterator<Item = RawShot> {
        self.history.shots().map(|shot| RawShot::written(shot, self.engine.spelling.notation()))
    }

    fn sinkings(&self) -> String {
        let is_sinking = |shot: &RawShot| shot.result == Some(ShotResult::Sunk);
        let sinkings: Vec<_> = self.written().filter(is_sinking).map(|it| it.to_string()).collect();
        if sinkings.is_empty() {
            String::new()
        } else {
            format!("The sinkings so far are {}.\n", sinkings.join("; "))
        }
    }
}

impl Table for Advice {
    fn help(&self) -> String {
        HELP.into()
    }

    fn show(&self) -> String {
        let rows = battleship::draw_snapshot(&self.history.snapshot(), self.history.rules().size());
        let board = battleship::labelled(&rows, self.engine.spelling.notation()).join("\n");
        let verdict = match &self.next {
            Ok(choice) => self.engine.suggestion(choice),
            Err(NoShot::GameOver) => "The whole fleet is sunk. Type undo or quit.".into(),
            Err(_) => "No layout fits these results. Type undo, or fix and the shot that was \
                       wrong; shots lists them."
                .into(),
        };
        format!("{board}\n{}{verdict}\n", self.sinkings())
    }

    fn is_over(&self) -> bool {
        self.next == Err(NoShot::GameOver)
    }

    fn heed(&mut self, command: &str, rest: &str, line: &str) -> Reply {
        match command {
            "undo" => match self.before_each_change.pop() {
                Some(earlier) => self.go_to(earlier, "That is taken back.".into()),
                None => Reply::Remark("There is no shot to take back.".into()),
            },
            "odds" => Reply::Remark(self.engine.odds(&self.history)),
            "shots" if self.history.shots().len() == 0 => {
                Reply::Remark("There are no shots yet.".into())
            }
            "shots" => Reply::Remark(self.written().map(|shot| format!("{shot}\n")).collect()),
            "fix" => self.change(self.fixed(rest)),
            _ if self.is_over() => Reply::Remark("The game is over. Type undo or quit.".into()),
            _ => self.change(self.added(line)),
        }
    }
}
