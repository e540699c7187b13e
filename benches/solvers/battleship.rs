//! Battleship beside its peers.

use std::collections::BTreeMap;
use std::process::Command;
use std::time::{Duration, Instant};

use fastrand::Rng;
use serde_json::{Value, json};
use solvery::Budget;

use crate::Section;
use crate::support::{build_peer, call, compare, median, run, setting};

pub const SECTIONS: &[Section] =
    &[("battleship/cover", cover), ("battleship/endgame", endgame), ("battleship/shots", shots)];

const AMPLE: Duration = Duration::from_secs(60);
const GAMES_A_SEED: usize = 2500;
const SIDE: usize = 10;
const FLEET: [usize; 5] = [5, 4, 3, 3, 2];

/// The cover of an empty board, beside the peer's bare count. The targets are ratios of 100 for
/// `classic` and 0.5 for `russian`, which must fit in a gigabyte.
fn cover() {
    let peer = build_peer("battleship_plain.cpp", &["g++", "-O2", "-march=native"]);
    for (rules, arguments) in
        [("classic", "10 1 5 4 3 3 2"), ("russian", "10 0 4 3 3 2 2 2 1 1 1 1")]
    {
        let race = |_| {
            let (count, theirs) = run(Command::new(&peer).args(arguments.split(' ')), "");
            let budget = Budget::with_megabytes(AMPLE, 950);
            let reply = solvery::call("battleship", "analyze", json!({ "rules": rules }), &budget);
            let reply = reply.expect("the request is right");
            assert_eq!(reply.result["exact"], true);
            assert_eq!(reply.result["layouts"], count.trim());
            (reply.solve_time, theirs)
        };
        let (ours, theirs): (Vec<_>, Vec<_>) = (0..setting("RUNS", 3)).map(race).unzip();
        compare(&format!("the empty {rules} board, median"), median(&ours), median(&theirs));
    }
}

/// Whole games that are small enough to solve, beside their published optimal means.
fn endgame() {
    for (side, fleet, published) in [(3, &[2][..], 4.5), (4, &[3], 5.625), (4, &[3, 2], 8.753788)] {
        let request = json!({ "rules": { "height": side, "width": side, "fleet": fleet } });
        let reply = call("battleship", "move", request, AMPLE);
        let mean = reply.result["expected_shots"].as_f64().expect("it is solved");
        let time = reply.solve_time;
        println!("{side}x{side} with {fleet:?}: {mean:.6}, published {published}, in {time:.2?}");
        assert!((mean - published).abs() < 1e-6);
    }
}

/// A ship, or any set of cells: a bit for each, in reading order.
type Cells = u128;
type Fleet = [Cells; FLEET.len()];

fn placements(length: usize) -> Vec<Cells> {
    let line = |start: usize, step: usize| (0..length).map(|nth| 1 << (start + nth * step)).sum();
    let starts = (0..SIDE).flat_map(|line| (0..=SIDE - length).map(move |along| (line, along)));
    starts.flat_map(|(a, b)| [line(a * SIDE + b, 1), line(b * SIDE + a, SIDE)]).collect()
}

/// Uniform over the layouts, since a clash starts the whole fleet again.
fn random_fleet(places: &[Vec<Cells>; FLEET.len()], rng: &mut Rng) -> Fleet {
    loop {
        let fleet = places.each_ref().map(|places| places[rng.usize(..places.len())]);
        let cells = fleet.iter().fold(0, |cells, ship| cells | ship);
        if cells.count_ones() as usize == FLEET.iter().sum::<usize>() {
            return fleet;
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Heard {
    Miss,
    Hit,
    Sunk(u32),
}

type Shots = [(usize, Heard)];

fn hear(fleet: &Fleet, cell: usize, struck: Cells) -> Heard {
    match fleet.iter().find(|&ship| ship >> cell & 1 == 1) {
        None => Heard::Miss,
        Some(ship) if ship & !struck == 0 => Heard::Sunk(ship.count_ones()),
        Some(_) => Heard::Hit,
    }
}

/// The shots that each game takes. A player sees only the shots so far, so games that have gone
/// alike ask it once between them.
fn play(fleets: &[Fleet], player: impl Fn(&Shots) -> usize) -> Vec<f64> {
    let mut taken = vec![0.0; fleets.len()];
    let mut pending = vec![(Vec::new(), (0..fleets.len()).collect::<Vec<_>>())];
    while let Some((shots, games)) = pending.pop() {
        let cell = player(&shots);
        let before: Cells = shots.iter().map(|(cell, _)| 1 << cell).sum();
        assert!(cell < SIDE * SIDE && before >> cell & 1 == 0, "the shot is legal");
        let struck = before | 1 << cell;
        let mut outcomes = BTreeMap::<Heard, Vec<usize>>::new();
        for game in games {
            taken[game] += 1.0;
            if fleets[game].iter().any(|ship| ship & !struck != 0) {
                outcomes.entry(hear(&fleets[game], cell, struck)).or_default().push(game);
            }
        }
        let after = |heard| [&shots[..], &[(cell, heard)]].concat();
        pending.extend(outcomes.into_iter().map(|(heard, games)| (after(heard), games)));
    }
    taken
}

fn our_shot(seed: usize, shots: &Shots) -> usize {
    let write = |&(cell, heard): &(usize, Heard)| {
        let (result, length) = match heard {
            Heard::Miss => ("miss", None),
            Heard::Hit => ("hit", None),
            Heard::Sunk(length) => ("sunk", Some(length)),
        };
        json!({ "row": cell / SIDE, "column": cell % SIDE, "result": result, "length": length })
    };
    let request = json!({ "shots": shots.iter().map(write).collect::<Value>(), "seed": seed });
    let reply = call("battleship", "move", request, Duration::from_millis(500));
    let number = |name| reply.result["shot"][name].as_u64().expect("there is a shot") as usize;
    number("row") * SIDE + number("column")
}

/// The peer: the cell that the most placements of the ships afloat cross, each ship counted alone
/// and weighted by the open hits that it would explain.
fn density_shot(places: &[Vec<Cells>; FLEET.len()], shots: &Shots) -> usize {
    const PER_HIT: u64 = 50;
    let mut afloat = [true; FLEET.len()];
    let mut struck = 0;
    let mut hits = 0;
    for &(cell, heard) in shots {
        struck |= 1 << cell;
        hits |= Cells::from(heard != Heard::Miss) << cell;
        let Heard::Sunk(length) = heard else { continue };
        let sunk = (0..FLEET.len()).find(|&ship| afloat[ship] && FLEET[ship] == length as usize);
        let sunk = sunk.expect("it was afloat");
        afloat[sunk] = false;
        // Only the cells that the wreck must lie on stop being open hits.
        let wrecks = places[sunk].iter().filter(|&ship| ship >> cell & 1 == 1 && ship & !hits == 0);
        hits &= !wrecks.fold(Cells::MAX, |common, ship| common & ship);
    }
    let mut density = [0; SIDE * SIDE];
    let ships =
        places.iter().zip(afloat).filter(|(_, afloat)| *afloat).flat_map(|(ships, _)| ships);
    for ship in ships.filter(|&ship| ship & struck & !hits == 0) {
        let weight = PER_HIT.pow((ship & hits).count_ones());
        let mut cells = ship & !struck;
        while cells != 0 {
            density[cells.trailing_zeros() as usize] += weight;
            cells &= cells - 1;
        }
    }
    let open = (0..SIDE * SIDE).rev().filter(|cell| struck >> cell & 1 == 0);
    open.max_by_key(|&cell| density[cell]).expect("the game is not over")
}

/// The mean, and its 95% interval.
fn interval(values: &[f64]) -> String {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    format!("{mean:.3} ± {:.3}", 1.96 * (variance / count).sqrt())
}

/// Mean shots on `classic`. The targets are at most 44.3, and fewer than the density player's.
fn shots() {
    let places = FLEET.map(placements);
    let mut rng = Rng::with_seed(setting("SEED", 2026));
    let games = setting("GAMES", 40_000);
    let fleets: Vec<Fleet> = (0..games).map(|_| random_fleet(&places, &mut rng)).collect();
    let began = Instant::now();
    // The seed breaks ties, so one alone would measure just one of our openings.
    let with_seed = |(seed, fleets)| play(fleets, |shots| our_shot(seed, shots));
    let ours: Vec<f64> = fleets.chunks(GAMES_A_SEED).enumerate().flat_map(with_seed).collect();
    let time = began.elapsed();
    let theirs = play(&fleets, |shots| density_shot(&places, shots));
    let saved: Vec<f64> = theirs.iter().zip(&ours).map(|(theirs, ours)| theirs - ours).collect();
    println!("mean shots in {games} games, with 95% intervals; ours took {time:.0?}");
    println!("ours {}, density {}, saved {}", interval(&ours), interval(&theirs), interval(&saved));
}
