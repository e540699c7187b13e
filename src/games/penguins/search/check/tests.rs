use std::sync::{Arc, LazyLock};
use std::time::Duration;

use fastrand::Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use super::bidirectional::{Bidirectional, Outcome};
use super::checker::{Checker, Method};
use super::exhaustion::Exhaustion;
use super::induction::Induction;
use super::{check, check_claim};
use crate::games::penguins::rules::{
    Choice, Claim, Condition, Direction, Expression, IllegalChoice, Penguin, Property, Rulebook,
    Rules, State, Turn, Variant, Walk,
};
use crate::games::penguins::search::successors::{distinct_walks, successors};
use crate::games::penguins::search::testing::{Author, ample, description, is_true, listed_layers};
use crate::search::{Budget, Stopped};
use Property::{CardsHeldXorUsed, GameEnds, OnBoardXorStunned, StunnedIffNoHealth};
use Variant::{Original, Repaired};

const INVARIANTS: [Property; 3] = [OnBoardXorStunned, StunnedIffNoHealth, CardsHeldXorUsed];

/// The length of the counterexample, if there is one.
fn turns_to_break(book: impl Rulebook + 'static, property: Property) -> Option<usize> {
    let goal = Claim::of_property(book.rules(), property).unwrap().goal();
    let turns = Checker::new(Arc::new(book), &ample(), &|_| ()).reach(&goal).unwrap();
    turns.map(|turns| turns.len())
}

fn endless_game(book: impl Rulebook + 'static) -> Option<(Vec<Turn>, usize)> {
    Checker::new(Arc::new(book), &ample(), &|_| ()).find_endless_game().unwrap()
}

fn closed_sets(book: &dyn Rulebook) -> Vec<Vec<Penguin>> {
    let mut induction = Induction::new(book);
    while !induction.is_closed() {
        induction.advance(&ample()).unwrap();
    }
    induction.penguins
}

/// Games that are short enough to list whole, with wins, ties and every card.
fn short_rules() -> Rules {
    Rules { points_to_win: 1, tie_limit: 1, ..Rules::of(3, 2, Original) }
}

static SHORT_GAMES: LazyLock<Vec<Vec<State>>> =
    LazyLock::new(|| listed_layers(&short_rules(), usize::MAX));

/// Random statements, and some that only one state meets, with the turns that each takes.
fn goals() -> Vec<(String, Option<usize>)> {
    let rules = short_rules();
    let mut rng = Rng::with_seed(4);
    let mut author = Author::new(&rules, 5);
    let mut texts: Vec<String> =
        (0..60).map(|_| format!("({}) && ({})", author.truth(2), author.truth(2))).collect();
    for layer in SHORT_GAMES.iter().chain(SHORT_GAMES.iter()) {
        let mut state = layer[rng.usize(..layer.len())];
        texts.push(description(&rules, &state));
        // Its neighbours are often out of reach, for reasons that no single penguin shows.
        state.penguins[0].health = 4;
        state.points[1] += 1;
        texts.push(description(&rules, &state));
    }
    let with_turns = |text: String| {
        let goal = goal_of(&text);
        let meets = |layer: &Vec<State>| layer.iter().any(|state| is_true(&goal, &rules, state));
        (text, SHORT_GAMES.iter().position(meets).map(|index| index + 1))
    };
    texts.into_iter().map(with_turns).collect()
}

static GOALS: LazyLock<Vec<(String, Option<usize>)>> = LazyLock::new(goals);

fn goal_of(text: &str) -> Expression {
    Claim::reachable(&short_rules(), text).unwrap().goal()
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
            let holds = INVARIANTS.map(|property| check(&rules, property, &ample()).holds());
            assert_eq!(holds, [true, true, variant == Repaired], "{rules:?}");
            assert_eq!(
                check(&rules, GameEnds, &ample()).counterexample().unwrap().loop_from(),
                Some(0)
            );
        }
    }
}

#[test]
fn a_slingshot_is_left_armed_as_soon_as_two_penguins_can_meet() {
    let turns = |board| turns_to_break(Rules::of(board, 4, Original), CardsHeldXorUsed);
    assert_eq!([3, 5, 7, 9].map(turns), [2, 1, 1, 2].map(Some));
}

#[test]
fn breaking_a_rule_flips_the_verdicts_that_depend_on_it() {
    let turns = |flaw| {
        let broken = || Broken(Rules::of(3, 2, Repaired), flaw);
        INVARIANTS.map(|property| turns_to_break(broken(), property))
    };
    assert_eq!(turns(Flaw::ReturnsStunned), [Some(4), Some(4), None]);
    assert_eq!(turns(Flaw::StaysOnBoard), [Some(3), Some(4), None]);
    assert_eq!(turns(Flaw::EarmuffsStayArmed), [None, None, Some(1)]);
}

#[test]
fn verdicts_and_lengths_match_a_plain_listing() {
    let rules = short_rules();
    assert!(GOALS.iter().filter(|(_, turns)| turns.is_none()).count() > 10);
    for (round, (text, turns)) in GOALS.iter().enumerate() {
        let budget = || ample().with_threads(1 + round % 3 / 2);
        let reachable = check_claim(&Claim::reachable(&rules, text).unwrap(), &budget());
        assert_eq!(reachable.witness().map(|game| game.turns().len()), *turns, "{text}");
        assert_eq!(reachable.holds(), turns.is_some());
        assert_eq!(reachable.safe_turns(), turns.map(|turns| turns - 1));
        assert!(reachable.witness().is_none_or(|game| is_true(
            &goal_of(text),
            &rules,
            game.state()
        )));

        let never = check_claim(&Claim::always(&rules, &format!("!({text})")).unwrap(), &budget());
        assert_eq!(never.counterexample().map(|found| found.game().turns().len()), *turns);
        assert_eq!(never.holds(), turns.is_none());
    }
}

#[test]
fn the_two_sides_agree_with_a_plain_listing_wherever_they_meet() {
    let rules = short_rules();
    let book: Arc<dyn Rulebook> = Arc::new(rules);
    let bounds = closed_sets(&rules);
    let mut rng = Rng::with_seed(6);
    for (text, expected) in GOALS.iter() {
        for (share_going_back, share_of_probes) in [(0.0, 0.0), (0.5, 0.0), (1.0, 0.0), (0.5, 0.9)]
        {
            let goal = goal_of(text);
            let mut search = Bidirectional::new(&book, &goal, &bounds, &ample()).unwrap();
            let advance = || {
                let outcome = if search.safe_turns == 0 {
                    search.advance_forward()
                } else if rng.f64() < share_of_probes {
                    search.advance_probe()
                } else if rng.f64() < share_going_back {
                    search.advance_backward()
                } else {
                    search.advance_forward()
                };
                outcome.unwrap()
            };
            let outcome = std::iter::repeat_with(advance).flatten().next();
            let Some(Outcome::Found(turns)) = outcome else {
                assert_eq!(*expected, None, "{text}");
                continue;
            };
            assert_eq!(Some(turns.len()), *expected, "{text}");
            assert!(is_true(&goal, &rules, rules.replay(&turns).unwrap().last().unwrap()));
        }
    }
}

#[test]
fn exhaustion_agrees_with_a_plain_listing() {
    let book: Arc<dyn Rulebook> = Arc::new(short_rules());
    for (text, turns) in GOALS.iter() {
        let mut exhaustion = Exhaustion::new(&book, &goal_of(text), &ample()).unwrap();
        let verdict = std::iter::repeat_with(|| exhaustion.advance().unwrap()).flatten().next();
        assert_eq!(verdict, Some(turns.is_some()), "{text}");
    }
}

#[test]
fn the_last_state_of_a_random_game_is_reached_no_later_by_more_penguins() {
    let mut rng = Rng::with_seed(7);
    for (board, penguins, length) in [(3, 3, 3), (3, 3, 4), (3, 4, 2), (3, 4, 3), (5, 3, 2)] {
        for variant in [Original, Repaired] {
            let rules = Rules::of(board, penguins, variant);
            let (turns, last) = rules.random_game(length, &mut rng);
            let claim = Claim::reachable(&rules, &description(&rules, &last)).unwrap();
            let finding = check_claim(&claim, &ample());
            let witness = finding.witness().unwrap();
            assert!(witness.turns().len() <= turns.len());
            assert!(is_true(&claim.statement, &rules, witness.state()));
        }
    }
}

#[test]
fn a_claim_that_induction_misses_is_proved_by_search() {
    let method = |text| {
        let finding = check_claim(&Claim::always(&short_rules(), text).unwrap(), &ample());
        assert!(finding.holds());
        finding.effort.method
    };
    assert_eq!(method("count(p: p.health > 4) == 0"), Method::Induction);
    assert_eq!(method("all(p, q: p.health - q.health <= 4)"), Method::Induction);
    let collided = "p0.row == p1.row && p0.column == p1.column -> p0.health < 4";
    assert_ne!(method(collided), Method::Induction);
}

#[test]
fn every_game_ends_if_a_clock_runs() {
    let clocked = Clocked(Rules { points_to_win: 2, ..Rules::of(3, 2, Original) });
    assert_eq!(endless_game(clocked), None);
}

#[test]
fn a_loop_away_from_the_start_closes_with_the_same_facings() {
    let restless = || Restless(Rules::of(3, 2, Original));
    let (turns, loop_from) = endless_game(restless()).unwrap();
    let states = restless().replay(&turns).unwrap();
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
                for (penguins, penguin) in induction.penguins.iter().zip(state.penguins) {
                    assert!(penguins.contains(&penguin.turned(Direction::North)));
                }
            }
        }
        assert!(induction.is_closed());
    }
}

/// A turn depends on a state and its walks only through the penguins that have walked. So one way
/// to each of those, in every pair and with every two throws, stands for every turn of two penguins.
#[test]
fn every_turn_of_two_penguins_gives_each_one_of_its_fates() {
    for variant in [Original, Repaired] {
        let rules = Rules::of(3, 2, variant);
        let sets = closed_sets(&rules);
        let [first, second] = [0, 1].map(|seat| one_way_to_each_walked(&rules, &sets[seat], seat));
        let mut state = State::start(&rules);
        let mut turn = Choice::idle_turn();
        for pair in first.iter().flat_map(|a| second.iter().map(move |b| [a, b])) {
            for throws in 0..16 {
                for (seat, (penguin, walk, _)) in pair.into_iter().enumerate() {
                    state.penguins[seat] = *penguin;
                    let throw = Direction::ALL[throws >> (2 * seat) & 3];
                    turn[seat] =
                        Choice { throw, face: Direction::North, ..turn[seat].with_walk(*walk) };
                }
                let next = rules.play(&state, &turn).unwrap();
                assert!(rules.seats().all(|seat| pair[seat].2.contains(&next.penguins[seat])));
            }
        }
    }
}

/// A penguin, its walk, and its fates after that. It also holds the walks that the searches try
/// against every walk there is, and the fates against the closed set.
fn one_way_to_each_walked(
    rules: &Rules,
    set: &[Penguin],
    seat: usize,
) -> Vec<(Penguin, Walk, Vec<Penguin>)> {
    let mut ways = FxHashMap::default();
    for &penguin in set {
        let tried = distinct_walks(rules, penguin, |_, _| true);
        for (facing, walk) in
            Direction::ALL.into_iter().flat_map(|it| Walk::all().map(move |walk| (it, walk)))
        {
            let Some(walked) = rules.walk(penguin.turned(facing), walk) else { continue };
            let walked = walked.turned(Direction::North);
            assert!(tried.iter().any(|way| way.walked == walked));
            ways.entry(walked)
                .or_insert_with(|| (penguin.turned(facing), walk, rules.fates(walked, seat)));
        }
    }
    assert!(ways.values().all(|(.., fates)| fates.iter().all(|fate| set.contains(fate))));
    ways.into_values().collect()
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
        assert_eq!(check(&rules, property, &spent).stopped(), Some(Stopped::Time));
    }
}
