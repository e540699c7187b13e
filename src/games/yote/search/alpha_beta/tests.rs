//! The engine against plain minimax, and against the other players.

use std::cmp::Reverse;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::iterative_deepening::{Root, analyse};
use super::settings::Settings;
use crate::games::yote::rules::{Colour, Game, Grid, Position, QuietResult, Rules};
use crate::games::yote::search::random::random_move;
use crate::games::yote::search::score::{self, INFINITY, Score, distance};
use crate::games::yote::search::{Analysis, Candidate, Player, PlayerKind};
use crate::games::yote::testing::{ample, game, lattice, legal, random_games};

fn run(game: &Game, settings: Settings) -> Analysis {
    analyse(game, &settings, &mut Rng::with_seed(1), &ample())
}

fn to_depth(depth: u8) -> Settings<'static> {
    Settings { depth, ..Settings::default() }
}

/// Alpha-beta with nothing else: the score of a result that is forced within `depth`, or 0.
fn minimax(game: &Game, depth: u8, ply: u8, mut alpha: Score, beta: Score) -> Score {
    if let Some(ending) = game.position().ending(game.grid(), game.rules()) {
        return score::of_result(ending.result, ply);
    }
    if ply == depth {
        return 0;
    }
    for played in legal(game) {
        alpha = alpha.max(-minimax(&game.after(&played), depth, ply + 1, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// The score under best play to the very end, which a quiet limit makes sure of.
fn solve(game: &Game, solved: &mut FxHashMap<Position<u128>, Score>) -> Score {
    if let Some(ending) = game.position().ending(game.grid(), game.rules()) {
        return score::of_result(ending.result, 0);
    }
    if let Some(&known) = solved.get(game.position()) {
        return known;
    }
    let moves = legal(game);
    let best = moves.iter().map(|played| -solve(&game.after(played), solved)).max().unwrap();
    *solved.entry(*game.position()).or_insert(score::delayed(best, 1))
}

fn small_games(seed: u64, count: usize) -> impl Iterator<Item = Game> {
    let is_small = |game: &Game| game.grid().all().count_ones() <= 12;
    random_games(seed, count).filter(move |game| game.outcome().is_none() && is_small(game))
}

#[test]
fn forced_results_and_their_lengths_agree_with_minimax() {
    let mut forced = 0;
    for game in small_games(7, 150).step_by(2) {
        let truth = minimax(&game, 5, 0, -INFINITY, INFINITY);
        let analysis = run(&game, to_depth(9));
        let Candidate { played, score } = *analysis.best();
        if truth != 0 || distance(score).is_some_and(|plies| plies <= 5) {
            assert_eq!(score, truth, "{:?}\n{game}", game.rules());
            assert_eq!(-minimax(&game.after(&played.bits), 5, 1, -INFINITY, INFINITY), truth);
            forced += 1;
        }
    }
    assert!(forced > 100, "{forced}");
}

#[test]
fn a_search_cut_short_claims_only_what_is_true() {
    let mut claims = 0;
    for (game, nodes) in small_games(8, 150).zip([3, 30, 300, 1000].into_iter().cycle()) {
        let claimed = run(&game, Settings { nodes, ..Settings::default() }).best().score;
        if let Some(plies) = distance(claimed).filter(|&plies| plies <= 7) {
            let truth = minimax(&game, plies, 0, -INFINITY, INFINITY);
            assert_eq!(truth.signum(), claimed.signum(), "{:?}\n{game}", game.rules());
            claims += 1;
        }
    }
    assert!(claims > 100, "{claims}");
}

/// The limit is just long enough for positions with different quiet counts to share table entries.
#[test]
fn long_proofs_hold_against_a_solved_game() {
    let small = Rules { height: 3, width: 3, stones: 3, quiet_limit: 19, ..Rules::BASIC };
    let counted = Rules { quiet_result: QuietResult::MostStones, multi_jump: true, ..small };
    let mut rng = Rng::with_seed(11);
    let mut long_proofs = 0;
    for rules in [small, counted] {
        let mut game = Game::new(rules);
        let mut solved = FxHashMap::default();
        for nodes in [300, 3000, 30_000].into_iter().cycle().take(300) {
            let best = *run(&game, Settings { nodes, ..Settings::default() }).best();
            if let Some(plies) = distance(best.score) {
                let truth = solve(&game, &mut solved);
                let kept = score::delayed(-solve(&game.after(&best.played.bits), &mut solved), 1);
                let holds = if best.score > 0 { kept >= best.score } else { truth <= best.score };
                assert!(holds, "{best:?} against {truth} and {kept}\n{rules:?}\n{game}");
                long_proofs += u32::from(plies > 9);
            }
            let next = game.after(&random_move(&game, &mut rng));
            game = if next.outcome().is_some() { Game::new(rules) } else { next };
        }
    }
    assert!(long_proofs > 30, "{long_proofs}");
}

#[test]
fn helpers_keep_to_the_limit_on_nodes_and_change_no_proof() {
    let with_helpers = |game: &Game, settings| {
        analyse(game, &settings, &mut Rng::with_seed(1), &ample().with_threads(3))
    };
    let start = Game::new(Rules::STANDARD);
    let limited = with_helpers(&start, Settings { nodes: 100_000, ..Settings::default() });
    assert!((30_000..=100_000).contains(&limited.nodes), "{}", limited.nodes);

    let mut long_proofs = 0;
    for game in small_games(12, 200).step_by(3) {
        let alone = run(&game, to_depth(14));
        if alone.nodes > 20_000
            && distance(alone.best().score).is_some_and(|plies| plies <= alone.depth)
        {
            assert_eq!(
                with_helpers(&game, to_depth(64)).best().score,
                alone.best().score,
                "{game}"
            );
            long_proofs += 1;
        }
    }
    assert!(long_proofs > 3, "{long_proofs}");
}

#[test]
fn lines_are_legal_and_a_proved_one_ends_the_game_on_time() {
    for game in small_games(9, 60) {
        let analysis = run(&game, to_depth(6));
        let end = analysis.line.iter().fold(game, |game, played| {
            assert!(game.legal_moves().moves.contains(played));
            game.after(&played.bits)
        });
        let score = analysis.best().score;
        if let Some(plies) = distance(score).filter(|&plies| plies <= 6) {
            assert_eq!(analysis.line.len(), usize::from(plies), "{:?}\n{game}", game.rules());
            let winner = if score > 0 { game.turn() } else { game.turn().other() };
            assert_eq!(end.outcome().unwrap().winner, Some(winner));
        }
    }
}

#[test]
fn candidates_are_distinct_and_best_first() {
    let games = random_games(10, 12).filter(|game| game.outcome().is_none());
    for (game, nodes) in games.chain([lattice()]).zip([1, 100, 3000].into_iter().cycle()) {
        let ranked = run(&game, Settings { top: 5, nodes, ..Settings::default() }).candidates;
        assert_eq!(ranked.len(), game.legal_moves().moves.len().min(5));
        assert!(ranked.is_sorted_by_key(|candidate| Reverse(candidate.score)), "{ranked:?}");
        assert!(ranked[1..].iter().all(|other| other.played != ranked[0].played));
    }
}

#[test]
fn the_standard_grid_searches_as_the_general_one_does() {
    let game = game(Rules::EXTENDED, "O..X../.X..O./..O.../X...../...X.O", [4, 3]);
    let settings = to_depth(3);
    let budget = ample();
    let general = Root::new(game.grid(), &game, &settings, &mut Rng::with_seed(1), &budget);
    let general = general.analyse();
    let standard = run(&game, settings);
    assert_eq!((general.best().score, general.line), (standard.best().score, standard.line));
}

#[test]
fn among_billions_of_moves_it_sees_that_11_stones_lead_64() {
    let best = *run(&lattice(), Settings { nodes: 2000, ..Settings::default() }).best();
    assert!(best.score > 0, "{best:?}");
}

#[test]
fn the_leader_drops_a_stone_rather_than_reach_the_quiet_limit() {
    let start = game(Rules::STANDARD, "OO..../O...../....../.....X/....XX", [5, 1]);
    let late = start.with_quiet_plies(99);
    assert_eq!(run(&late, to_depth(4)).best().played.bits.from, None);
}

#[test]
fn it_beats_greedy_on_any_board() {
    let engine = Player::default().with_depth(5).unwrap();
    let large = Rules { height: 7, width: 7, ..Rules::EXTENDED };
    for rules in [Rules::STANDARD, Rules::BASIC, large] {
        let mut game = Game::new(rules);
        let mut rng = Rng::with_seed(1);
        for player in [Player::new(PlayerKind::Greedy), engine].iter().cycle() {
            if game.outcome().is_some() {
                break;
            }
            game = game.after(&player.choose(&game, &mut rng, &ample()).best().played.bits);
        }
        assert_eq!(game.outcome().unwrap().winner, Some(Colour::X), "{game}");
    }
}
