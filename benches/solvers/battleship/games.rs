//! Classic games, with a referee that shares no code with the engine.

use std::collections::BTreeMap;

use fastrand::Rng;

pub const SIDE: usize = 10;
pub const FLEET: [usize; 5] = [5, 4, 3, 3, 2];

/// A ship, or any set of cells: a bit for each, in reading order.
pub type Cells = u128;
pub type Fleet = [Cells; FLEET.len()];
/// For each ship, where it may lie.
pub type Places = [Vec<Cells>; FLEET.len()];

pub fn placements(length: usize) -> Vec<Cells> {
    let line = |start: usize, step: usize| (0..length).map(|nth| 1 << (start + nth * step)).sum();
    let starts = (0..SIDE).flat_map(|line| (0..=SIDE - length).map(move |along| (line, along)));
    starts.flat_map(|(a, b)| [line(a * SIDE + b, 1), line(b * SIDE + a, SIDE)]).collect()
}

/// Uniform over the layouts, since a clash starts the whole fleet again.
pub fn random_fleet(places: &Places, rng: &mut Rng) -> Fleet {
    loop {
        let fleet = places.each_ref().map(|places| places[rng.usize(..places.len())]);
        let cells = fleet.iter().fold(0, |cells, ship| cells | ship);
        if cells.count_ones() as usize == FLEET.iter().sum::<usize>() {
            return fleet;
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heard {
    Miss,
    Hit,
    Sunk(u32),
}

pub type Shots = [(usize, Heard)];

fn hear(fleet: &Fleet, cell: usize, struck: Cells) -> Heard {
    match fleet.iter().find(|&ship| ship >> cell & 1 == 1) {
        None => Heard::Miss,
        Some(ship) if ship & !struck == 0 => Heard::Sunk(ship.count_ones()),
        Some(_) => Heard::Hit,
    }
}

/// The shots that each game takes. A player sees only the shots so far, so games that have gone
/// alike ask it once between them.
pub fn play(fleets: &[Fleet], player: impl Fn(&Shots) -> usize) -> Vec<f64> {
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

/// The mean, and its 95% interval.
pub fn interval(values: &[f64]) -> String {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    format!("{mean:.3} ± {:.3}", 1.96 * (variance / count).sqrt())
}
