use super::learning::Learner;
use super::*;
use crate::games::bimaru::layout::Layout;
use crate::games::bimaru::puzzle::{STANDARD_FLEET, Setup};
use crate::games::bimaru::testing::{ample, solved_puzzles, sorted};
use crate::input::Size;

fn drain(mut step: impl FnMut() -> Step) -> Vec<Grid> {
    let mut grids = Vec::new();
    loop {
        match step() {
            Step::Searching => {}
            Step::Found(grid) => grids.push(grid),
            Step::Exhausted => return grids,
        }
    }
}

/// The portfolio's searches one by one, since on small boards only the first gets a turn.
fn assert_each_search_finds(puzzle: &Puzzle, solutions: &[Grid]) {
    let Some(root) = root(puzzle) else { return assert_eq!(solutions, [], "{puzzle:?}") };
    let mut learner = Learner::new(&root, &ample()).unwrap();
    let (mut guided, mut plain) =
        (DepthFirst::guided(root.clone(), 1), DepthFirst::new(root.clone()));
    let by_each = [drain(|| learner.step()), drain(|| guided.step()), drain(|| plain.step())];
    let by_packed = packed::Packed::new(&root).map(|mut search| drain(|| search.advance(&mut 7)));
    for grids in by_each.into_iter().chain(by_packed) {
        assert_eq!(grids.len(), solutions.len(), "{puzzle:?}");
        assert!(sorted(grids) == solutions, "{puzzle:?}");
    }
}

fn random_puzzle(side: usize, fleet: &[usize], seed: u64) -> Puzzle {
    let (size, rng) = (Size { height: side, width: side }, &mut fastrand::Rng::with_seed(seed));
    let grid = Layout::new(size, fleet, rng, &ample()).unwrap().unwrap().stir(rng);
    Puzzle::new(Setup::solved_by(&grid, size, fleet)).unwrap()
}

#[test]
fn every_method_and_the_count_agree_with_brute_force() {
    for (puzzle, solutions) in solved_puzzles(40) {
        for method in [Method::Auto, Method::Dfs, Method::Bfs, Method::Greedy, Method::Astar] {
            let found = solve(&puzzle, method, usize::MAX, &ample());
            assert!(
                found.exhausted && found.grids.len() == solutions.len(),
                "{method:?} {puzzle:?}"
            );
            assert!(sorted(found.grids) == solutions, "{method:?} {puzzle:?}");
        }
        assert_eq!(count(&puzzle, &ample(), |_, _| {}), (solutions.len() as u64, true));
        assert_each_search_finds(&puzzle, &solutions);
    }
}

#[test]
fn the_searches_agree_on_full_size_puzzles() {
    for seed in 0..8 {
        let puzzle = random_puzzle(10, &STANDARD_FLEET, seed);
        let found = solve(&puzzle, Method::Dfs, usize::MAX, &ample());
        assert_each_search_finds(&puzzle, &sorted(found.grids));
    }
}

#[test]
fn a_count_past_what_is_listed_is_exact() {
    // Pairs of the 100 cells, less the 342 that touch.
    let puzzle = Puzzle::new(Setup::blank(Size { height: 10, width: 10 }, &[1, 1])).unwrap();
    assert_eq!(count(&puzzle, &ample(), |_, _| {}), (4950 - 342, true));
}

#[test]
fn a_large_puzzle_without_hints_is_solved() {
    let fleet: Vec<usize> = (1..=7).rev().flat_map(|length| [length].repeat(8 - length)).collect();
    assert_eq!(solve(&random_puzzle(20, &fleet, 1), Method::Auto, 1, &ample()).grids.len(), 1);
}

#[test]
fn a_search_that_is_cut_short_claims_nothing() {
    let puzzle = random_puzzle(10, &STANDARD_FLEET, 1);
    let no_memory = Budget::with_megabytes(std::time::Duration::MAX, 0);
    assert!(!solve(&puzzle, Method::Bfs, 2, &no_memory).exhausted);
    let stopped = ample();
    stopped.stop();
    assert_eq!(find_one(&puzzle, &stopped), Err(Stopped::Time));
}
