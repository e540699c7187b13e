//! The tables, and the engine's use of them, against the rules themselves.

use fastrand::Rng;
use tempfile::TempDir;

use super::index::Index;
use super::material::Material;
use super::{Endgames, Verdict, table_recipes};
use crate::games::yote::rules::{Bits, Colour, Game, Position, Rules, Side};
use crate::games::yote::search::score::{self, Score};
use crate::games::yote::search::{Analysis, Evaluation, Player};
use crate::games::yote::testing::{ample, game, legal};
use crate::search::{Budget, Tables};

/// The tables last as long as the folder.
fn with_tables(names: &[&str]) -> (TempDir, Budget) {
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::in_folder(folder.path());
    let budget = ample().with_tables(&tables);
    for recipe in table_recipes().into_iter().filter(|recipe| names.contains(&&*recipe.kind.name)) {
        let contents = (recipe.build)(&budget.clone().with_threads(2), &|_| {}).unwrap();
        tables.store(&recipe.kind, &contents).unwrap();
    }
    (folder, budget)
}

fn analyse(game: &Game, budget: &Budget) -> Analysis {
    Player::default().choose(game, &mut Rng::with_seed(1), budget)
}

fn random_ending([mover, waiter]: [usize; 2], quiet: u32, rng: &mut Rng) -> Game {
    let mut cells: Vec<u8> = (0..30).collect();
    rng.shuffle(&mut cells);
    let side = |cells: &[u8]| Side::new(cells.iter().map(|&cell| u128::of(cell)).sum(), 0);
    let (own, others) = cells.split_at(mover);
    let position = Position { mover: side(own), waiter: side(&others[..waiter]), quiet };
    Game::at(Rules::STANDARD, position, Colour::O)
}

fn value(game: &Game, budget: &Budget) -> Score {
    match game.position().ending(game.grid(), game.rules()) {
        Some(ending) => score::of_result(ending.result, 0),
        None => analyse(game, budget).best().score,
    }
}

/// A value that is everywhere the best of its moves' values is the true one, by induction from the
/// end of the game. Gives it.
fn assert_is_best_of_its_moves(game: &Game, budget: &Budget) -> Score {
    let after = |played| score::delayed(-value(&game.after(&played), budget), 1);
    let best = legal(game).into_iter().map(after).max().unwrap();
    let analysis = analyse(game, budget);
    assert_eq!(analysis.best().score, best, "{game}");
    assert_eq!(after(analysis.best().played.bits), best, "{game}");
    assert_eq!(analysis.line.len(), score::distance(best).map_or(1, usize::from), "{game}");
    best
}

#[test]
fn four_against_two_has_the_known_wins_and_each_result_follows_from_the_next() {
    let (_folder, budget) = with_tables(&["yote-4v2"]);
    let endgames = Endgames::new(&Rules::STANDARD, &budget).unwrap();
    let fours = Index::new(Material { more: 4, fewer: 2 }).columns();
    let [mut positions, mut wins] = [0; 2];
    for (low, high) in (0..30).flat_map(|high| (0..high).map(move |low| (low, high))) {
        let open_up = |set: u32, gap: u8| set & ((1 << gap) - 1) | set >> gap << gap << 1;
        for &four in &fours {
            let mover = Side::new(open_up(open_up(four, low), high), 0);
            let waiter = Side::new(u32::of(low) | u32::of(high), 0);
            let verdict = endgames.probe(&Position { mover, waiter, quiet: 0 }).unwrap();
            positions += 1;
            wins += u32::from(verdict != Verdict::Drawn);
        }
    }
    assert_eq!((wins, positions), (8_727_787, 8_906_625));

    let mut rng = Rng::with_seed(1);
    let mut results = [0; 3];
    for stones in [[4, 2], [2, 4]].into_iter().cycle().take(200) {
        let ending = random_ending(stones, rng.u32(..100), &mut rng);
        results[(assert_is_best_of_its_moves(&ending, &budget).signum() + 1) as usize] += 1;
    }
    assert!(results.iter().all(|&count| count > 20), "{results:?}");
}

/// The lone stone can capture into another ending, which starts the quiet count again.
#[test]
fn results_stay_exact_across_captures_and_near_the_quiet_limit() {
    let (_folder, budget) = with_tables(&["yote-4v1", "yote-6v1"]);
    let mut rng = Rng::with_seed(2);
    let mut outlasting = 0;
    for stones in [[6, 1], [1, 6], [4, 1], [1, 4]].into_iter().cycle().take(1200) {
        let left = rng.u32(1..16);
        let ending = random_ending(stones, 100 - left, &mut rng);
        if ending.outcome().is_none() {
            let plies = score::distance(assert_is_best_of_its_moves(&ending, &budget));
            outlasting += u32::from(plies.is_some_and(|plies| u32::from(plies) > left));
        }
    }
    assert!(outlasting > 0);
}

#[test]
fn the_search_steers_for_a_won_ending_but_only_at_full_strength() {
    let (_folder, budget) = with_tables(&["yote-4v1"]);
    // The capture leaves four against one.
    let start = game(Rules::STANDARD, "OX...X/....../O...../O...../O....X", [0, 0]);
    let win_in = |player: Player, game: &Game| {
        player.with_depth(2).unwrap().choose(game, &mut Rng::with_seed(1), &budget).best().win_in()
    };
    assert!(win_in(Player::default(), &start).is_some_and(|plies| plies > 2));
    assert_eq!(win_in(Player::at_level(7).unwrap(), &start), None);
    assert_eq!(win_in(Player::default().with_evaluation(Evaluation::Captures), &start), None);

    let other_rules = Rules::STANDARD.with_quiet_limit(90).unwrap();
    assert_eq!(
        win_in(Player::default(), &Game::at(other_rules, *start.position(), Colour::O)),
        None
    );
}

#[test]
fn a_table_cannot_be_built_without_those_that_it_needs() {
    let (_folder, budget) = with_tables(&[]);
    let recipe = table_recipes().into_iter().find(|recipe| recipe.kind.name == "yote-6v1").unwrap();
    assert_eq!(recipe.needs, ["yote-4v1"]);
    assert!((recipe.build)(&budget, &|_| {}).is_err());
}
