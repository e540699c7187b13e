use std::time::Duration;

use fastrand::Rng;

use super::{Fact, Term, Terms};
use crate::games::penguins::rules::{Claim, Rulebook, Rules, State, Variant};
use crate::games::penguins::search::testing::{Author, ample, is_true};
use crate::search::{Budget, Stopped};

fn ground(text: &str, budget: &Budget) -> Result<(Terms, Term), Stopped> {
    let claim = Claim::always(&Rules::default(), text).unwrap();
    let mut terms = Terms::new(&claim.rules, budget);
    let term = terms.ground(&claim.statement, &[])?;
    Ok((terms, term))
}

fn facts_of(rules: &Rules, state: &State) -> Vec<Fact> {
    let about = |seat: usize| {
        let penguin = state.penguins[seat];
        let points = Fact::Points { seat, points: state.points[seat] };
        [Fact::place(seat, penguin), Fact::kit(seat, penguin), points]
    };
    rules.seats().flat_map(about).collect()
}

#[test]
fn facts_in_any_order_give_what_plain_evaluation_gives() {
    let mut rng = Rng::with_seed(1);
    for seed in 0..600 {
        let rules = Rules { tie_limit: 1, ..Rules::of(3, 2 + seed % 3, Variant::Original) };
        let text = Author::new(&rules, seed as u64).truth(3);
        let statement = Claim::always(&rules, &text).unwrap().statement;
        let mut terms = Terms::new(&rules, &ample());
        let term = terms.ground(&statement, &[]).unwrap();
        for length in 0..20 {
            let (_, state) = rules.random_game(length, &mut rng);
            let expected = is_true(&statement, &rules, &state);
            assert_eq!(terms.is_true_of(term, &state), expected, "{text} of {state:?}");

            let mut facts = facts_of(&rules, &state);
            rng.shuffle(&mut facts);
            let rest = facts.into_iter().try_fold(term, |rest, fact| terms.given(rest, fact));
            assert_eq!(rest, Ok(if expected { Term::TRUE } else { Term::FALSE }), "{text}");
        }
    }
}

#[test]
fn equal_sums_leave_one_term() {
    let (mut terms, term) = ground("p0.points + p1.points + p3.row < 6", &ample()).unwrap();
    let mut given = |first, second| {
        let rest = terms.given(term, Fact::Points { seat: 0, points: first }).unwrap();
        terms.given(rest, Fact::Points { seat: 1, points: second }).unwrap()
    };
    assert_eq!(given(1, 2), given(3, 0));
    assert_ne!(given(1, 2), given(2, 2));
    assert_eq!(given(4, 3), Term::FALSE);
}

/// Pairs of names are bound, 32 deep, around a body.
fn nest(body: &str) -> String {
    let opening: String = (0..32).map(|depth| format!("all(a{depth}, b{depth}: ")).collect();
    format!("{opening}{body}{}", ")".repeat(32))
}

#[test]
fn a_deep_nest_costs_little_if_it_reads_few_names() {
    let (terms, _) = ground(&nest("a0.row <= b31.row"), &ample()).unwrap();
    assert!(terms.work() < 1000);
}

#[test]
fn a_nest_that_reads_all_its_names_ends_with_the_budget() {
    let rows: Vec<String> = (0..32).map(|depth| format!("a{depth}.row + b{depth}.row")).collect();
    let text = nest(&format!("{} > 0", rows.join(" + ")));
    let cramped = Budget::with_megabytes(Duration::MAX, 1);
    assert_eq!(ground(&text, &cramped).err(), Some(Stopped::Memory));
    assert_eq!(ground(&text, &Budget::new(Duration::ZERO)).err(), Some(Stopped::Time));
}
