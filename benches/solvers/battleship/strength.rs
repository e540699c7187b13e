//! The shots that classic fleets take, over thousands of games.

use std::thread;
use std::time::{Duration, Instant};

use fastrand::Rng;
use serde_json::{Value, json};

use super::density::{self, even_odds, odds_among};
use super::games::{
    Cells, FLEET, Fleet, Heard, Places, SIDE, Shots, interval, placements, play, random_fleet,
};
use crate::support::{call, run, setting, solvery};

/// A move's default limit.
const MOVE_LIMIT: Duration = Duration::from_millis(500);
/// The seed breaks ties, so one alone would measure just one of our openings.
const SEEDS: usize = 16;
/// The fleets from which the peer learns `hide`'s odds. It plays against others.
const FLEETS_TO_STUDY: usize = 20_000;

fn our_shot(seed: usize, opponent: &str, shots: &Shots) -> usize {
    let write = |&(cell, heard): &(usize, Heard)| {
        let (result, length) = match heard {
            Heard::Miss => ("miss", None),
            Heard::Hit => ("hit", None),
            Heard::Sunk(length) => ("sunk", Some(length)),
        };
        json!({ "row": cell / SIDE, "column": cell % SIDE, "result": result, "length": length })
    };
    let shots: Value = shots.iter().map(write).collect();
    let request = json!({ "shots": shots, "opponent": opponent, "seed": seed });
    let reply = call("battleship", "move", request, MOVE_LIMIT);
    let number = |name| reply.result["shot"][name].as_u64().expect("there is a shot") as usize;
    number("row") * SIDE + number("column")
}

/// Half of the seeds are on each of two threads. Every move has one thread.
fn our_games(fleets: &[Fleet], opponent: &str) -> Vec<f64> {
    let by_seed: Vec<_> = fleets.chunks(fleets.len().div_ceil(SEEDS)).enumerate().collect();
    let play_all = |part: &[(usize, &[Fleet])]| -> Vec<f64> {
        let with_seed = |&(seed, fleets)| play(fleets, |shots| our_shot(seed, opponent, shots));
        part.iter().flat_map(with_seed).collect()
    };
    let (first, second) = by_seed.split_at(by_seed.len() / 2);
    thread::scope(|scope| {
        let second = scope.spawn(|| play_all(second));
        [play_all(first), second.join().expect("every shot is legal")].concat()
    })
}

fn fleets(places: &Places, usual_games: usize) -> Vec<Fleet> {
    let mut rng = Rng::with_seed(setting("SEED", 2026));
    (0..setting("GAMES", usual_games)).map(|_| random_fleet(places, &mut rng)).collect()
}

fn difference(first: &[f64], second: &[f64]) -> String {
    interval(&first.iter().zip(second).map(|(first, second)| first - second).collect::<Vec<_>>())
}

/// Random fleets. The targets are under 43.8, and fewer shots than the density player.
pub fn shots() {
    let places = FLEET.map(placements);
    let fleets = fleets(&places, 40_000);
    let began = Instant::now();
    let ours = our_games(&fleets, "random");
    let time = began.elapsed();
    let odds = even_odds(&places);
    let theirs = play(&fleets, |shots| density::shot(&odds, shots));
    let saved = difference(&theirs, &ours);
    println!("mean shots in {} games, with 95% intervals; ours took {time:.0?}", fleets.len());
    println!("ours {}, density {}, saved {saved}", interval(&ours), interval(&theirs));
}

/// What expecting a habit saves. The targets are at least 5 shots on fleets along the edges, and a
/// loss of at most 1.5 on random ones.
pub fn habits() {
    let anywhere = FLEET.map(placements);
    let is_edge = |line: usize| line == 0 || line == SIDE - 1;
    let edges = (0..SIDE * SIDE).filter(|cell| is_edge(cell / SIDE) || is_edge(cell % SIDE));
    let edges: Cells = edges.map(|cell| 1 << cell).sum();
    let mut on_edges = anywhere.clone();
    on_edges.iter_mut().for_each(|places| places.retain(|ship| ship & !edges == 0));

    for (name, places) in [("along the edges", on_edges), ("at random", anywhere)] {
        let fleets = fleets(&places, 5000);
        let [blind, wary] = ["random", "hides"].map(|opponent| our_games(&fleets, opponent));
        let saved = difference(&blind, &wary);
        let [blind, wary] = [blind, wary].map(|shots| interval(&shots));
        println!("{} fleets {name}: random {blind}, hides {wary}, saved {saved}", fleets.len());
    }
}

fn hidden_fleet(seed: u64) -> Fleet {
    let reply = call("battleship", "hide", json!({ "seed": seed }), Duration::from_secs(10));
    std::array::from_fn(|index| {
        let ship = &reply.result["ships"][index];
        let number = |name| ship[name].as_u64().expect("the fleet is whole") as usize;
        let step = if ship["direction"] == "down" { SIDE } else { 1 };
        let start = number("row") * SIDE + number("column");
        (0..number("length")).map(|nth| 1 << (start + nth * step)).sum()
    })
}

/// What `hide`'s fleets cost. The target is at least 45.5 shots, against every player.
pub fn hide() {
    let games = setting("GAMES", 5000);
    let seed = setting("SEED", 2026);
    let mut rng = Rng::with_seed(seed);
    let mut draw = |count| Vec::from_iter((0..count).map(|_| hidden_fleet(rng.u64(..1 << 53))));
    let fleets = draw(games);
    println!("mean shots at {games} hidden fleets, with 95% intervals");
    for opponent in ["random", "hides"] {
        println!("ours, with {opponent}: {}", interval(&our_games(&fleets, opponent)));
    }

    let odds = odds_among(&FLEET.map(placements), &draw(FLEETS_TO_STUDY));
    let theirs = play(&fleets, |shots| density::shot(&odds, shots));
    println!("density, knowing their odds: {}", interval(&theirs));
    println!("ours, knowing their odds: {}", informed_hunter(4 * games, seed));
}

/// No request can tell the engine a habit. The hider's trainer does, and its first round plays
/// against the habit in use.
fn informed_hunter(games: usize, seed: u64) -> String {
    let arguments = format!("battleship train hider --rounds 1 --games {games} --seed {seed}");
    let (printed, _) = run(solvery().args(arguments.split(' ')), "");
    let mean = printed.lines().next().and_then(|line| line.strip_prefix("round 1 of 1: "));
    format!("{}, in {games} games", mean.expect("it reports its round"))
}
