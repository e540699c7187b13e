//! Every search against brute force, and against the others.

use strum::VariantArray;

use super::cdcl::CdclSearch;
use super::count::count;
use super::depth_first::DepthFirst;
use super::found::{End, Progress};
use super::generator::Layout;
use super::local_search::LocalSearch;
use super::options::Method;
use super::packed::PackedSearch;
use super::propagation::State;
use super::solve::{find, find_one};
use super::sweep::Sweep;
use crate::games::bimaru::rules::{Grid, Puzzle, STANDARD_FLEET, Setup};
use crate::games::bimaru::testing::{ample, solved_puzzles, solved_variants, sorted};
use crate::input::Size;
use crate::search::{Budget, GaveUp, Stopped};

fn drain(mut step: impl FnMut() -> Progress) -> Vec<Grid> {
    let mut grids = Vec::new();
    loop {
        match step() {
            Progress::Searching => {}
            Progress::Found(grid) => grids.push(grid),
            Progress::Exhausted => return grids,
        }
    }
}

/// The portfolio's searches one by one, since on small boards only the first gets a turn.
fn assert_each_search_finds(puzzle: &Puzzle, solutions: &[Grid]) {
    let Some(root) = State::root(puzzle) else { return assert_eq!(solutions, [], "{puzzle:?}") };
    let mut guided = DepthFirst::guided(root.clone(), 1);
    let mut plain = DepthFirst::new(root.clone());
    let by_each = [drain(|| guided.step()), drain(|| plain.step())];
    let by_packed = PackedSearch::new(&root).map(|mut search| drain(|| search.advance(&mut 7)));
    let by_cdcl = CdclSearch::new(&root, &ample()).unwrap().map(|mut it| drain(|| it.step()));
    // Only long lines of heavy weights are too much for it.
    assert!(by_cdcl.is_some() || root.sums().iter().any(|sum| sum.total > 99));
    for grids in by_each.into_iter().chain(by_packed).chain(by_cdcl) {
        assert_eq!(grids.len(), solutions.len(), "{puzzle:?}");
        assert!(sorted(grids) == solutions, "{puzzle:?}");
    }
}

fn random_puzzle(side: usize, fleet: &[usize], seed: u64) -> Puzzle {
    let size = Size { height: side, width: side };
    let rng = &mut fastrand::Rng::with_seed(seed);
    let grid = Layout::new(size, fleet, rng, &ample()).unwrap().unwrap().stir(rng);
    Puzzle::from_setup(Setup::solved_by(&grid, size, fleet)).unwrap()
}

#[test]
fn every_method_and_the_count_agree_with_brute_force() {
    for (puzzle, solutions) in [solved_puzzles(40), solved_variants(60)].concat() {
        for &method in Method::VARIANTS {
            let found = find(&puzzle, method, usize::MAX, &ample());
            assert!(
                found.is_exhaustive() && found.grids.len() == solutions.len(),
                "{method:?} {puzzle:?}"
            );
            assert!(sorted(found.grids) == solutions, "{method:?} {puzzle:?}");
        }
        assert_eq!(count(&puzzle, &ample()).exact(), Some(solutions.len() as u128));
        assert_each_search_finds(&puzzle, &solutions);
    }
}

#[test]
fn the_sweep_agrees_with_brute_force() {
    let mut swept = 0;
    for (puzzle, solutions) in [solved_puzzles(40), solved_variants(60)].concat() {
        let sweep = State::root(&puzzle).and_then(|root| Sweep::new(&root, &ample()));
        let Some(sweep) = sweep else { continue };
        match sweep.count(&ample()) {
            Ok(count) => assert_eq!(count, solutions.len() as u128, "{puzzle:?}"),
            Err(GaveUp::TooLarge) => continue,
            Err(stopped) => panic!("{stopped:?}"),
        }
        swept += usize::from(solutions.len() > 1);
    }
    assert!(swept > 100, "{swept}");
}

#[test]
fn the_empty_board_is_the_sum_over_a_clues_values() {
    let size = Size { height: 8, width: 8 };
    let count_with = |row, column| {
        let mut setup = Setup::blank(size, &[4, 3, 2, 2, 1, 1]);
        setup.rows[2] = row;
        setup.columns[5] = column;
        count(&Puzzle::from_setup(setup).unwrap(), &ample()).exact().unwrap()
    };
    let by_row = (0..=8).map(|clue| count_with(Some(clue), None));
    assert_eq!(by_row.sum::<u128>(), count_with(None, None));
    let by_column = (0..=8).map(|clue| count_with(Some(3), Some(clue)));
    assert_eq!(by_column.sum::<u128>(), count_with(Some(3), None));

    let empty = Puzzle::from_setup(Setup::blank(Size { height: 10, width: 10 }, &STANDARD_FLEET));
    assert_eq!(count(&empty.unwrap(), &ample()).exact(), Some(1_855_545_978_831_780));
}

/// Its rows are all undecided at the start, in every one of their 32 bits.
#[test]
fn a_sum_is_applied_on_the_widest_board() {
    let mut setup = Setup::blank(Size { height: 32, width: 32 }, &[1]);
    setup.rows = vec![Some(0); 32];
    setup.rows[7] = Some(5);
    setup.variants.weights = Some(vec![(1..=32).collect(); 32]);
    let found = find(&Puzzle::from_setup(setup).unwrap(), Method::Auto, 2, &ample());
    assert_eq!(found.grids, [Grid::from_iter([(7, 4)])]);
}

#[test]
fn the_searches_agree_on_full_size_puzzles() {
    for seed in 0..8 {
        let puzzle = random_puzzle(10, &STANDARD_FLEET, seed);
        let found = find(&puzzle, Method::Dfs, usize::MAX, &ample());
        assert_each_search_finds(&puzzle, &sorted(found.grids));
    }
}

#[test]
fn local_search_finds_only_solutions_and_seldom_none() {
    let [mut solvable, mut solved] = [0; 2];
    for (puzzle, solutions) in solved_puzzles(40) {
        let Some(root) = State::root(&puzzle).filter(|root| !root.is_complete()) else { continue };
        let mut search = LocalSearch::new(&root, 1);
        let mut found_any = false;
        for _ in 0..2000 {
            if let Progress::Found(grid) = search.step() {
                assert!(solutions.contains(&grid), "{puzzle:?}");
                found_any = true;
            }
        }
        solvable += usize::from(!solutions.is_empty());
        solved += usize::from(found_any);
    }
    assert!(solvable > 10 && 10 * solved >= 9 * solvable, "{solved} of {solvable}");
}

/// There are too many solutions for the opening turns, which one thread takes alone.
#[test]
fn threads_find_each_solution_once() {
    let blank = Setup::blank(Size { height: 6, width: 6 }, &[3, 2, 1]);
    let puzzle = Puzzle::from_setup(blank).unwrap();
    let alone = sorted(find(&puzzle, Method::Auto, usize::MAX, &ample()).grids);
    assert!(alone.len() > 15_000, "{}", alone.len());
    for threads in [2, 3, 7] {
        let budget = ample().with_threads(threads);
        let all = find(&puzzle, Method::Auto, usize::MAX, &budget);
        assert!(
            all.is_exhaustive() && all.grids.len() == alone.len() && sorted(all.grids) == alone
        );
        let most = find(&puzzle, Method::Auto, alone.len() - 1, &budget);
        assert_eq!((most.end, most.grids.len()), (End::Enough, alone.len() - 1));
    }
}

#[test]
fn a_count_past_what_is_listed_is_exact() {
    // Pairs of the 100 cells, less the 342 that touch.
    let puzzle = Puzzle::from_setup(Setup::blank(Size { height: 10, width: 10 }, &[1, 1])).unwrap();
    assert_eq!(count(&puzzle, &ample()).exact(), Some(4950 - 342));
}

#[test]
fn a_large_puzzle_without_hints_is_solved() {
    let fleet: Vec<usize> = (1..=7).rev().flat_map(|length| [length].repeat(8 - length)).collect();
    assert_eq!(find(&random_puzzle(20, &fleet, 1), Method::Auto, 1, &ample()).grids.len(), 1);
}

#[test]
fn a_search_that_is_cut_short_claims_nothing() {
    let puzzle = random_puzzle(10, &STANDARD_FLEET, 1);
    let no_memory = Budget::with_megabytes(std::time::Duration::MAX, 0);
    assert_eq!(find(&puzzle, Method::Bfs, 2, &no_memory).end, End::Stopped(Stopped::Memory));
    let stopped = ample();
    stopped.stop();
    assert_eq!(find_one(&puzzle, &stopped), Err(Stopped::Cancelled));
}
