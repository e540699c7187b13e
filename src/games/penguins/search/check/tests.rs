use std::time::Duration;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::breadth_first::Layers;
use super::checker::{Checker, Method, Witness};
use super::induction::Induction;
use crate::games::penguins::rules::{
    Choice, Condition, IllegalChoice, Penguin, Property, Rulebook, Rules, State, Turn, Variant,
    Walk,
};
use crate::games::penguins::search::successors::successors;
use crate::search::{Budget, Stopped};
use Property::{CardsHeldXorUsed, GameEnds, OnBoardXorStunned, StunnedIffNoHealth};
use Variant::{Original, Repaired};

const INVARIANTS: [Property; 3] = [OnBoardXorStunned, StunnedIffNoHealth, CardsHeldXorUsed];

fn ample() -> Budget {
    Budget::new(Duration::MAX)
}

fn refute(book: &impl Rulebook, property: Property) -> Option<Witness> {
    Checker::new(book, &ample(), &|_| ()).refute(property).unwrap()
}

/// The length of the counterexample, if there is one.
fn turns_to_break(book: &impl Rulebook, property: Property) -> Option<usize> {
    refute(book, property).map(|witness| witness.turns.len())
}

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    ReturnsStunned,
    StaysOnBoard,
    EarmuffsStayArmed,
}

struct Broken(Rules, Flaw);

impl Rulebook for Broken {
    fn rules(&self) -> &Rules {
        &self.0
    }

    fn walk(&self, penguin: Penguin, walk: Walk) -> Option<Penguin> {
        let mut walked = self.0.walk(penguin, walk)?;
        if self.1 == Flaw::EarmuffsStayArmed && walked.cards.earmuffs == Condition::Used {
            walked.cards.earmuffs = Condition::Armed;
        }
        Some(walked)
    }

    fn clean_up(&self, penguin: Penguin, seat: usize) -> Penguin {
        let right = self.0.clean_up(penguin, seat);
        match self.1 {
            Flaw::ReturnsStunned => Penguin { stunned: penguin.stunned || right.stunned, ..right },
            Flaw::StaysOnBoard => Penguin { cell: right.cell.or(penguin.cell), ..right },
            Flaw::EarmuffsStayArmed => right,
        }
    }
}

/// Gives penguin 0 a point every turn, and nobody else any.
struct Clocked(Rules);

impl Rulebook for Clocked {
    fn rules(&self) -> &Rules {
        &self.0
    }

    fn play(&self, state: &State, turn: &Turn) -> Result<State, IllegalChoice> {
        Ok(State { points: [state.points[0] + 1, 0, 0, 0], ..self.0.play(state, turn)? })
    }
}

/// Penguins must leave home, so that no game can idle at the start.
struct Restless(Rules);

impl Rulebook for Restless {
    fn rules(&self) -> &Rules {
        &self.0
    }

    fn walk(&self, penguin: Penguin, walk: Walk) -> Option<Penguin> {
        self.0.walk(penguin, walk).filter(|walked| walked.cell != penguin.cell)
    }
}

#[test]
fn the_verdicts_are_the_same_on_every_board() {
    for (board, penguins) in [(3, 2), (3, 3), (3, 4), (5, 3), (7, 4), (9, 2)] {
        for variant in [Original, Repaired] {
            let rules = Rules::of(board, penguins, variant);
            let holds = INVARIANTS.map(|property| refute(&rules, property).is_none());
            assert_eq!(holds, [true, true, variant == Repaired], "{rules:?}");
            assert_eq!(refute(&rules, GameEnds).unwrap().loop_from, Some(0));
        }
    }
}

#[test]
fn a_slingshot_is_left_armed_as_soon_as_two_penguins_can_meet() {
    let turns = |board| turns_to_break(&Rules::of(board, 4, Original), CardsHeldXorUsed);
    assert_eq!([3, 5, 7, 9].map(turns), [2, 1, 1, 2].map(Some));
}

#[test]
fn breaking_a_rule_flips_the_verdicts_that_depend_on_it() {
    let turns = |flaw| {
        let broken = Broken(Rules::of(3, 2, Repaired), flaw);
        INVARIANTS.map(|property| turns_to_break(&broken, property))
    };
    assert_eq!(turns(Flaw::ReturnsStunned), [Some(4), Some(4), None]);
    assert_eq!(turns(Flaw::StaysOnBoard), [Some(3), Some(4), None]);
    assert_eq!(turns(Flaw::EarmuffsStayArmed), [None, None, Some(1)]);
}

#[test]
fn the_layers_alone_find_a_game_as_short_as_guessing_does() {
    let broken = Broken(Rules::of(3, 2, Repaired), Flaw::StaysOnBoard);
    let budget = ample();
    let invariant = OnBoardXorStunned.invariant().unwrap();
    let mut layers = Layers::new(&broken, &budget);
    let turns = (0..).find_map(|_| layers.advance(invariant, |_| ()).unwrap()).unwrap();
    assert_eq!(Some(turns.len()), turns_to_break(&broken, OnBoardXorStunned));
    assert!(invariant.is_broken_by(&broken, &turns));
}

#[test]
fn a_claim_that_induction_misses_is_proved_by_search() {
    let over_at_once = Clocked(Rules { points_to_win: 1, ..Rules::of(3, 2, Original) });
    let budget = ample();
    let mut checker = Checker::new(&over_at_once, &budget, &|_| ());
    assert_eq!(checker.refute(CardsHeldXorUsed), Ok(None));
    assert_eq!(checker.effort.method, Method::Search);
}

#[test]
fn every_game_ends_if_a_clock_runs() {
    let clocked = Clocked(Rules { points_to_win: 2, ..Rules::of(3, 2, Original) });
    assert_eq!(refute(&clocked, GameEnds), None);
}

#[test]
fn a_loop_away_from_the_start_closes_with_the_same_facings() {
    let restless = Restless(Rules::of(3, 2, Original));
    let Witness { turns, loop_from } = refute(&restless, GameEnds).unwrap();
    let states = restless.replay(&turns).unwrap();
    let loop_from = loop_from.unwrap();
    assert!(0 < loop_from && loop_from + 1 < turns.len());
    assert_eq!(states.last(), Some(&states[loop_from - 1]));
}

#[test]
fn the_induction_covers_every_penguin_of_random_games_in_time() {
    for rules in [Rules::of(3, 4, Original), Rules::of(5, 3, Repaired)] {
        let rules = Rules { points_to_win: 60, ..rules };
        let mut rng = Rng::with_seed(1);
        let mut game = |_| rules.replay(&rules.random_game(30, &mut rng).0).unwrap();
        let games: Vec<Vec<State>> = (0..300).map(&mut game).collect();
        let mut induction = Induction::new(&rules);
        for turn in 0..30 {
            induction.advance(&ample()).unwrap();
            for state in games.iter().filter_map(|states| states.get(turn)) {
                assert!(rules.seats().all(|seat| induction.covers(seat, state.penguins[seat])));
            }
        }
        assert!(induction.is_closed());
    }
}

#[test]
fn successors_leave_out_no_turn() {
    let mut rng = Rng::with_seed(2);
    for (round, variant) in (0..24).zip([Original, Repaired].into_iter().cycle()) {
        let rules = Rules::of(3, 2 + round % 3 / 2, variant);
        let (_, state) = rules.random_game(round % 8, &mut rng);
        let listed: FxHashSet<State> = successors(&rules, state, false).map(|(_, to)| to).collect();
        for _ in 0..2000 {
            let mut turned = state;
            for seat in rules.seats() {
                turned.penguins[seat].facing = Choice::random(&mut rng).face;
            }
            let turn = Choice::idle_turn()
                .map(|Choice { face, .. }| Choice { face, ..Choice::random(&mut rng) });
            assert!(rules.play(&turned, &turn).ok().is_none_or(|next| listed.contains(&next)));
        }
    }
}

#[test]
fn a_spent_budget_proves_nothing() {
    let rules = Rules::of(3, 4, Original);
    let spent = Budget::new(Duration::ZERO);
    for property in INVARIANTS {
        assert_eq!(Checker::new(&rules, &spent, &|_| ()).refute(property), Err(Stopped::Time));
    }
}
