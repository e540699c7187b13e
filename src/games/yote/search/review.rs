//! Judging each move of a game by what it gave up against the engine's choice.

use std::time::Duration;

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::alpha_beta::{self, Settings};
use super::analysis::{Analysis, Candidate};
use super::score::{self, STONE, Score};
use crate::games::yote::rules::{Game, Move};
use crate::search::{Budget, Stopped};

/// A move is not judged on less than its reply.
const LEAST_DEPTH: u8 = 2;
/// The part of a move's time that goes on finding the best move. The played one seldom needs the
/// rest, but may take a whole share to reach the same depth.
const SHARE_FOR_BEST: f64 = 2.0 / 3.0;

/// What a move gave up: nothing, under 0.3 stones, or at least 0.3, 1 or 2.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    ToSchema,
    strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = YoteJudgement)]
pub(crate) enum Judgement {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Judgement {
    fn of(played: Score, best: Score) -> Self {
        let is_won = |score| score::win_in(score).is_some();
        let is_lost = |score| score::loss_in(score).is_some();
        let given_up = best - played;
        match given_up {
            ..=0 => Self::Best,
            // A slower win is still a win, and a lost game cannot be lost again.
            _ if is_won(played) || is_lost(best) => Self::Good,
            _ if is_won(best) || is_lost(played) => Self::Blunder,
            _ if given_up >= 2 * STONE => Self::Blunder,
            _ if given_up >= STONE => Self::Mistake,
            _ if given_up >= 3 * STONE / 10 => Self::Inaccuracy,
            _ => Self::Good,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ReviewedMove {
    pub played: Candidate,
    /// The played move, if none scores higher.
    pub best: Candidate,
    /// The answer that is expected to the played move.
    pub reply: Option<Move>,
    pub depth: u32,
}

impl ReviewedMove {
    pub fn judgement(&self) -> Judgement {
        Judgement::of(self.played.score, self.best.score)
    }

    fn score_played(&mut self, score: Score) {
        self.played.score = score;
        if score >= self.best.score {
            self.best = self.played;
        }
    }
}

pub(crate) struct Review {
    /// In order. If the review was stopped, the later ones are missing.
    pub moves: Vec<ReviewedMove>,
    pub stopped: Option<Stopped>,
}

/// Shares the budget among `moves`, which must be legal from `start`. After each, `watch` sees the
/// review so far and the nodes searched in all.
pub(crate) fn review(
    start: &Game,
    moves: &[Move],
    depth: u8,
    budget: &Budget,
    watch: impl Fn(&[ReviewedMove], u64),
) -> Review {
    let mut reviewer = Reviewer { depth, budget, nodes: 0 };
    let mut reviewed = Vec::new();
    let mut stopped = None;
    let mut game = *start;
    for (index, &played) in moves.iter().enumerate() {
        match reviewer.judge(&game, played, moves.len() - index) {
            Ok(judged) => reviewed.push(judged),
            Err(why) => {
                stopped = Some(why);
                break;
            }
        }
        watch(&reviewed, reviewer.nodes);
        game = game.after(&played.bits);
    }
    credit_wins_proved_later(&mut reviewed);
    Review { moves: reviewed, stopped }
}

struct Reviewer<'a> {
    depth: u8,
    budget: &'a Budget,
    nodes: u64,
}

impl Reviewer<'_> {
    fn judge(
        &mut self,
        game: &Game,
        played: Move,
        moves_left: usize,
    ) -> Result<ReviewedMove, Stopped> {
        self.budget.check()?;
        // Half a share is kept back, so that the last move does not meet the limit.
        let share = self.budget.remaining().div_f64(moves_left as f64 + 0.5);
        // A judgement goes by stones lost. The network's scores soar once a game is all but won,
        // and would make blunders of slips that change nothing.
        let of_all = Settings { depth: self.depth, network: None, ..Settings::default() };
        let all = self.search(game, of_all, share.mul_f64(SHARE_FOR_BEST))?;
        let best = *all.best();
        let mut reviewed =
            ReviewedMove { played: best, best, reply: reply_in(&all), depth: all.depth() };
        if best.played == played {
            return Ok(reviewed);
        }

        // Estimates compare only at one depth. A proof ends a search early, though, and the played
        // move may need longer for its own.
        let is_proved = score::distance(best.score).is_some();
        let depth = if is_proved { self.depth } else { all.depth };
        let own = self.search(game, Settings { depth, only: Some(played), ..of_all }, share)?;
        reviewed.played = *own.best();
        reviewed.reply = reply_in(&own);
        if own.stopped.is_some() {
            reviewed.depth = reviewed.depth.min(own.depth());
        }
        // Where every move is proved to lose, so does this one, even if its search ended sooner.
        let lacks_proof = best.loss_in().is_some() && own.best().loss_in().is_none();
        reviewed.score_played(if lacks_proof { best.score - 1 } else { own.best().score });
        Ok(reviewed)
    }

    /// A search that `time` ends too soon is done again at the cost of the later moves.
    fn search(
        &mut self,
        game: &Game,
        settings: Settings,
        time: Duration,
    ) -> Result<Analysis, Stopped> {
        let least = LEAST_DEPTH.min(settings.depth);
        let is_enough = |analysis: &Analysis| analysis.stopped.is_none() || analysis.depth >= least;
        let mut analyse = |settings: &Settings, budget: &Budget| {
            // The seed only orders equal moves, so one will do.
            let analysis = alpha_beta::analyse(game, settings, &mut Rng::with_seed(0), budget);
            self.nodes += analysis.nodes;
            analysis
        };
        let mut analysis = analyse(&settings, &self.budget.slice(time));
        if !is_enough(&analysis) {
            analysis = analyse(&Settings { depth: least, ..settings }, self.budget);
        }
        match analysis.stopped {
            Some(why) if why == Stopped::Cancelled || !is_enough(&analysis) => Err(why),
            _ => Ok(analysis),
        }
    }
}

fn reply_in(analysis: &Analysis) -> Option<Move> {
    analysis.line().get(1).copied()
}

/// A move has kept its win if the position after it is proved lost. Losses are not carried back so,
/// or the last move before the search could see one would be blamed for it.
fn credit_wins_proved_later(moves: &mut [ReviewedMove]) {
    for index in (1..moves.len()).rev() {
        let win = score::delayed(-moves[index].best.score, 1);
        let earlier = &mut moves[index - 1];
        if score::win_in(win).is_some() && win > earlier.played.score {
            earlier.score_played(win);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::yote::testing::{ample, lattice, random_games};

    #[test]
    fn judgements_follow_the_stones_given_up_and_the_proofs() {
        let [win, slow_win] = [3, 9].map(score::win);
        for (played, best, judgement) in [
            (40, 40, Judgement::Best),
            (11, 40, Judgement::Good),
            (10, 40, Judgement::Inaccuracy),
            (-60, 40, Judgement::Mistake),
            (-160, 40, Judgement::Blunder),
            (slow_win, win, Judgement::Good),
            (9900, slow_win, Judgement::Blunder),
            (-slow_win, -9900, Judgement::Blunder),
            (-win, -slow_win, Judgement::Good),
        ] {
            assert_eq!(Judgement::of(played, best), judgement, "{played} for {best}");
        }
    }

    /// Whether the mover can force a win within so many plies, by brute force.
    fn wins(game: &Game, plies: u32) -> bool {
        match game.outcome() {
            Some(outcome) => outcome.winner == Some(game.turn()),
            None => plies > 0 && after_each(game).any(|next| loses(&next, plies - 1)),
        }
    }

    fn loses(game: &Game, plies: u32) -> bool {
        match game.outcome() {
            Some(outcome) => outcome.winner == Some(game.turn().other()),
            None => plies > 0 && after_each(game).all(|next| wins(&next, plies - 1)),
        }
    }

    fn after_each(game: &Game) -> impl Iterator<Item = Game> {
        game.legal_moves().moves.into_iter().map(|legal| game.after(&legal.bits))
    }

    #[test]
    fn the_proofs_about_a_played_move_agree_with_brute_force() {
        let mut rng = Rng::with_seed(1);
        let mut thrown_away = 0;
        for game in random_games(8, 150).filter(|game| game.rules().height < 5) {
            let Some(played) = rng.choice(game.legal_moves().moves) else { continue };
            let [reviewed] = review(&game, &[played], 3, &ample(), |_, _| {}).moves[..] else {
                panic!("one move has one judgement");
            };
            let after = game.after(&played.bits);
            let is_within = |plies: Option<u32>| plies.is_some_and(|plies| plies <= 3);
            assert_eq!(reviewed.played.played, played);
            assert_eq!(is_within(reviewed.played.win_in()), loses(&after, 2), "{game}{played}");
            assert_eq!(is_within(reviewed.played.loss_in()), wins(&after, 2), "{game}{played}");
            assert!(reviewed.best.score >= reviewed.played.score);
            if wins(&game, 3) && wins(&after, 2) {
                assert_eq!(reviewed.judgement(), Judgement::Blunder);
                thrown_away += 1;
            }
        }
        assert!(thrown_away > 0);
    }

    #[test]
    fn a_spent_budget_judges_nothing() {
        let game = lattice();
        let spent = Budget::new(Duration::ZERO);
        let found = review(&game, &game.legal_moves().moves[..1], 64, &spent, |_, _| {});
        assert_eq!((found.moves.len(), found.stopped), (0, Some(Stopped::Time)));
    }
}
