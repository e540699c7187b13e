use std::sync::Arc;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::packing::Kit;
use super::{Pipeline, Space, States, Step, TurnKind};
use crate::games::penguins::rules::Variant::{Original, Repaired};
use crate::games::penguins::rules::{Claim, Rulebook, Rules, State};
use crate::games::penguins::search::successors::successors;
use crate::games::penguins::search::testing::{Author, ample, is_true, listed_layers};

fn space_for(rules: Rules) -> Space {
    let book: Arc<dyn Rulebook> = Arc::new(rules);
    Space::new(&book, &ample()).unwrap()
}

fn through(space: &mut Space, from: &States, steps: &[Step]) -> States {
    let from = space.copy(from).unwrap();
    Pipeline::new(space, from, steps).finish(space, &|_| ()).unwrap()
}

fn set_of<'a>(space: &mut Space, states: impl IntoIterator<Item = &'a State>) -> States {
    let mut set = space.nothing();
    for state in states {
        let only = space.only(state).unwrap();
        space.absorb(&mut set, only).unwrap();
    }
    set
}

#[test]
fn a_label_stands_for_its_kit() {
    for kit in Kit::all() {
        let Kit { health, cards } = Kit::of_label(kit.label());
        assert_eq!((health, cards), (kit.health, kit.cards));
    }
}

/// Listing whole layers reaches only the first turn of four penguins.
#[test]
fn a_turn_from_the_middle_of_a_game_leads_where_the_simulator_does() {
    let mut rng = Rng::with_seed(3);
    for round in 0..24 {
        let variant = [Original, Repaired][round % 2];
        let rules = Rules { points_to_win: 60, tie_limit: 60, ..Rules::of(3, 4, variant) };
        let (_, mut state) = rules.random_game(6 + round, &mut rng);
        for (penguin, first) in state.penguins.iter_mut().zip(State::start(&rules).penguins) {
            penguin.facing = first.facing;
        }
        let listed: FxHashSet<State> =
            successors(&rules, state, false).map(|(_, next)| next.normalised()).collect();

        let mut space = space_for(rules);
        let from = space.only(&state).unwrap();
        let reached = through(&mut space, &from, &TurnKind::FORWARD.steps(4));
        assert_eq!(space.count(&reached), Ok(listed.len() as u128));
        let sample = set_of(&mut space, listed.iter().take(200));
        let common = space.intersection(&sample, &reached).unwrap();
        assert_eq!(space.count(&common), space.count(&sample));
    }
}

#[test]
fn a_criterion_selects_the_states_that_it_is_true_of() {
    for (penguins, turns) in [(2, 2), (3, 1), (4, 1)] {
        let rules = Rules { points_to_win: 1, tie_limit: 0, ..Rules::of(3, penguins, Original) };
        let states = listed_layers(&rules, turns).concat();
        let mut space = space_for(rules);
        let all = set_of(&mut space, &states);
        for seed in 0..60 {
            let text = Author::new(&rules, seed).truth(3);
            let truth = Claim::always(&rules, &text).unwrap().statement;
            let criterion = space.criterion(&truth).unwrap();
            let selected = through(&mut space, &all, &[Step::Select(criterion)]);
            let expected = states.iter().filter(|state| is_true(&truth, &rules, state)).count();
            assert_eq!(space.count(&selected), Ok(expected as u128), "{text}");
            assert!(space.pick(&selected).is_none_or(|state| is_true(&truth, &rules, &state)));
            if seed % 7 == 0 {
                space.each_shard().try_for_each(|shard| shard.tidy_sieve()).unwrap();
            }
        }
    }
}

#[test]
fn collecting_garbage_changes_no_set() {
    let rules = Rules::of(3, 2, Original);
    let mut space = space_for(rules);
    space.each_shard().for_each(|shard| shard.affordable_bytes = 0);
    let mut seen = space.only(&State::start(&rules)).unwrap();
    for _ in 0..12 {
        let reached = through(&mut space, &seen, &TurnKind::FORWARD.steps(2));
        space.absorb(&mut seen, reached).unwrap();
    }
    assert!(space.each_shard().all(|shard| shard.live_bytes > 0));
    assert_eq!(space.count(&seen), Ok(583_808));
}
