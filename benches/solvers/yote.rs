//! Yote beside its peer, a plain alpha-beta with a table.
//!
//! `YOTE_GAMES` sets the games of each match, `YOTE_PARALLEL` how many are played at once, and
//! `YOTE_MOVE_MS` the time limit of a move.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::Section;
use crate::support::{build_peer, call, compare, run, setting, solvery};

pub const SECTIONS: &[Section] = &[
    ("yote/perft", perft),
    ("yote/deadline", deadline),
    ("yote/simple-players", simple_players),
    ("yote/levels", levels),
    ("yote/depth-2", || against_peer(2, 100, "95% wins and no loss")),
    ("yote/equal-time", || against_peer(60, 400, "a score of 70%")),
];

const AMPLE: Duration = Duration::from_secs(3600);
/// What the service keeps back from a move's limit for the reply. The peer searches all of it.
const REPLY_MS: u64 = 3;

fn peer() -> PathBuf {
    build_peer("yote_spar.rs", &["rustc", "-O", "--edition=2021"])
}

pub fn move_time_ms() -> u64 {
    setting("YOTE_MOVE_MS", 30)
}

fn our_time_ms() -> u64 {
    move_time_ms().saturating_sub(REPLY_MS).max(1)
}

fn perft() {
    let (ours, our_time) = run(solvery().args(["yote", "perft", "6"]), "");
    let (theirs, their_time) = run(Command::new(peer()).args(["perft", "6"]), "");
    assert_eq!((ours.trim(), theirs.trim()), ("832521806", "832521806"));
    compare("perft 6 (target: ratio 2)", our_time, their_time);
}

/// How long after its limit a search returns. The service keeps some milliseconds for the reply.
fn deadline() {
    let lattice = ".X.X.X.X.X./X.X.X.X.X.X/".repeat(5) + "OX.X.X.X.XO";
    let board: Vec<_> = lattice.split('/').collect();
    let chains = json!({
        "rules": { "preset": "extended", "height": 11, "width": 11, "stones": 64 },
        "position": { "board": board, "to_move": "O", "reserve": { "O": 10, "X": 4 } },
    });
    for (name, request) in
        [("6x5", json!({ "moves": ["c3", "d4"] })), ("billions of chains", chains)]
    {
        for (limit, runs) in [(1, 200), (10, 200), (500, 5)] {
            let limit = Duration::from_millis(limit);
            let overrun = |_| {
                let began = Instant::now();
                call("yote", "move", request.clone(), limit);
                began.elapsed().saturating_sub(limit)
            };
            let mut overruns: Vec<_> = (0..runs).map(overrun).collect();
            overruns.sort();
            let median = overruns[runs / 2];
            let p99 = overruns[runs * 99 / 100];
            println!("{name}, limit {limit:?}: late by {median:.0?} (median), {p99:.0?} (p99)");
        }
    }
}

fn simple_players() {
    for opponent in ["greedy", "random"] {
        let players = json!([{ "move_time_ms": our_time_ms() }, { "player": opponent }]);
        let request = json!({ "players": players, "games": setting("YOTE_GAMES", 100), "seed": 1 });
        let result = call("yote", "match", request, AMPLE).result;
        let wins = &result["wins"];
        let draws = &result["draws"];
        println!("against {opponent} (target: 99% wins): +{} ={draws} -{}", wins[0], wins[1]);
    }
}

/// Each level against the one below, and the ratings that follow, with level 4 at 1500.
fn levels() {
    let mut ratings = vec![0.0];
    for level in 1..=8 {
        let (below, target) = match level {
            1 => (json!({ "player": "greedy" }), "under 50%"),
            _ => (json!({ "level": level - 1 }), "60% to 95%"),
        };
        let [won, drawn, lost] = tally_of_matches(&json!([{ "level": level }, below]));
        let score = (won as f64 + drawn as f64 / 2.0) / (won + drawn + lost) as f64;
        let percent = 100.0 * score;
        println!("level {level} (target: {target}): +{won} ={drawn} -{lost}, score {percent:.1}%");
        ratings.push(ratings[level - 1] + 400.0 * (score / (1.0 - score)).log10());
    }
    let anchored = ratings[1..].iter().map(|rating| format!("{:.0}", rating - ratings[4] + 1500.0));
    println!("ratings: {}", anchored.collect::<Vec<_>>().join(", "));
}

/// The first player's wins, draws and losses, over matches of one opening from both sides.
fn tally_of_matches(players: &Value) -> [u64; 3] {
    let openings = setting("YOTE_GAMES", 400) / 2;
    let next_opening = AtomicU64::new(0);
    let tally = [0; 3].map(AtomicU64::new);
    in_parallel(|| {
        while let seed = next_opening.fetch_add(1, Relaxed)
            && seed < openings
        {
            let request = json!({ "players": players, "games": 2, "seed": seed });
            let result = call("yote", "match", request, AMPLE).result;
            let counts = [&result["wins"][0], &result["draws"], &result["wins"][1]];
            for (sum, count) in tally.iter().zip(counts) {
                sum.fetch_add(count.as_u64().expect("it is a count"), Relaxed);
            }
        }
    });
    tally.map(AtomicU64::into_inner)
}

fn in_parallel(work: impl Fn() + Sync) {
    std::thread::scope(|scope| {
        for _ in 0..setting("YOTE_PARALLEL", 1) {
            scope.spawn(&work);
        }
    });
}

/// Gives its move for a position and a seed.
pub type Mover<'a> = Box<dyn FnMut(&Value, u64) -> String + 'a>;

fn against_peer(depth: u32, games: u64, target: &str) {
    let program = peer();
    let limit = Duration::from_millis(our_time_ms());
    play_games(games, target, || {
        let ours = move |position: &Value, seed: u64| {
            let reply = call("yote", "move", json!({ "position": position, "seed": seed }), limit);
            reply.result["move"].as_str().expect("a move is a string").to_owned()
        };
        let mut peer = Peer::start(&program, depth);
        [Box::new(ours), Box::new(move |position, seed| peer.choose(position, seed))]
    });
}

/// Prints the first mover's score. Each thread makes its own movers.
pub fn play_games<'a>(games: u64, target: &str, movers: impl Fn() -> [Mover<'a>; 2] + Sync) {
    let games = setting("YOTE_GAMES", games);
    let next_game = AtomicU64::new(0);
    let tally = [0; 3].map(AtomicU64::new);
    in_parallel(|| {
        let mut movers = movers();
        while let game = next_game.fetch_add(1, Relaxed)
            && game < games
        {
            tally[play(&mut movers, game)].fetch_add(1, Relaxed);
        }
    });
    let [won, drawn, lost] = tally.map(AtomicU64::into_inner);
    let score = 100.0 * (won as f64 + drawn as f64 / 2.0) / games as f64;
    let time = move_time_ms();
    println!("{time} ms a move (target: {target}): +{won} ={drawn} -{lost}, score {score:.1}%");
}

/// Plays one side of an opening of two random drops. 0 is our win, 1 a draw and 2 our loss.
fn play(movers: &mut [Mover; 2], game: u64) -> usize {
    let us = if game.is_multiple_of(2) { "O" } else { "X" };
    let mut state = call("yote", "position", json!({}), AMPLE).result;
    for ply in 0.. {
        let position = &state["position"];
        let seed = game * 10_000 + ply;
        let (operation, request) = if ply < 2 {
            (
                "move",
                json!({ "position": position, "player": "random", "seed": game / 2 * 2 + ply }),
            )
        } else {
            let played = movers[usize::from(position["to_move"] != us)](position, seed);
            ("position", json!({ "position": position, "moves": [played] }))
        };
        state = call("yote", operation, request, AMPLE).result;
        if !state["outcome"].is_null() {
            break;
        }
    }
    state["outcome"]["winner"].as_str().map_or(1, |winner| if winner == us { 0 } else { 2 })
}

struct Peer {
    process: Child,
    replies: BufReader<ChildStdout>,
    depth: u32,
}

impl Peer {
    fn start(program: &Path, depth: u32) -> Self {
        let spawned = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = spawned.expect("the peer was built");
        let replies = BufReader::new(process.stdout.take().expect("it is piped"));
        Self { process, replies, depth }
    }

    fn choose(&mut self, position: &Value, seed: u64) -> String {
        let rows = position["board"].as_array().expect("a board is a list");
        let board: String = rows.iter().filter_map(Value::as_str).collect();
        let to_move = position["to_move"].as_str().expect("a colour is a string");
        let o = &position["reserve"]["O"];
        let x = &position["reserve"]["X"];
        let quiet = &position["quiet"];
        let depth = self.depth;
        let time = move_time_ms();
        let question = format!("{board} {to_move} {o} {x} {quiet} {depth} {time} {seed}\n");
        let input = self.process.stdin.as_mut().expect("it is piped");
        input.write_all(question.as_bytes()).expect("the peer reads");
        let mut reply = String::new();
        self.replies.read_line(&mut reply).expect("the peer replies");
        reply.split(' ').next().unwrap_or_default().to_owned()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // Waiting closes the peer's input, which ends it.
        let _ = self.process.wait();
    }
}
