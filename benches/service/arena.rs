//! The arena under load, and under fire.

use std::sync::Mutex;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::harness::*;

const GAMES_AT_ONCE: usize = 200;
const RUN: Duration = Duration::from_secs(20);

/// What two bots that play each other share.
#[derive(Default)]
struct Table {
    /// When the last move was sent.
    sent: Mutex<Option<Instant>>,
    delays_ms: Mutex<Vec<f64>>,
}

/// The target is a median under 10 ms on Postgres, and no flag. Bots that never think are a closed
/// loop, in which the delay is the number of games over the rate of moves, whatever the server.
pub fn relay(database: &Database) {
    let servers = [database.serve(""), database.serve("")];
    let thoughts = std::env::var("THOUGHT_MS").unwrap_or("250,100,50,0".into());
    for thought_ms in
        thoughts.split(',').map(|ms| ms.parse::<u64>().expect("THOUGHT_MS has numbers"))
    {
        let tables: Vec<Table> = (0..GAMES_AT_ONCE).map(|_| Table::default()).collect();
        let until = Instant::now() + RUN;
        thread::scope(|scope| {
            for (number, table) in tables.iter().enumerate() {
                // A game's two players are at different processes, which is the slower way.
                for (side, (_, api)) in servers.iter().enumerate() {
                    let api = Api::new(&api.address);
                    let names = [side, 1 - side].map(|one| format!("{thought_ms}-{number}-{one}"));
                    scope.spawn(move || play_until(&api, &names, table, thought_ms, until));
                }
            }
        });

        let delays = tables.into_iter().flat_map(|table| table.delays_ms.into_inner().unwrap());
        let mut delays: Vec<f64> = delays.collect();
        delays.sort_by(f64::total_cmp);
        let [median, p99] = [50, 99].map(|percent| delays[delays.len() * percent / 100]);
        // By Little's law. The other pairs are between two games.
        let busy_ms = delays.iter().sum::<f64>() + (delays.len() as u64 * thought_ms) as f64;
        let in_play = busy_ms / RUN.as_millis() as f64;
        let flags = database.sql("SELECT count(*) FROM arena_games WHERE state LIKE '%\"time\"%'");
        println!(
            "bots that think for {thought_ms} ms: {in_play:.0} games in play; {:.0} moves a second \
             reach the opponent in {median:.1} ms (median), {p99:.0} ms (p99); flags so far: {}",
            delays.len() as f64 / RUN.as_secs_f64(),
            flags.expect("it is a count")
        );
    }
    let api = &servers[0].1;
    let request_ms = crate::sorted_ms(1001, &|| api.get("/v1/me"))[500];
    println!(
        "a bare request: {request_ms:.2} ms; a sync: {:.2} ms",
        crate::sets::sync_ms(database)
    );
}

/// The increment pays for a bot's mean thought and no more, so our delays add up on its clock.
fn play_until(
    api: &Api,
    [name, opponent]: &[String; 2],
    table: &Table,
    thought_ms: u64,
    until: Instant,
) {
    let clock = json!({ "initial_ms": 10_000, "increment_ms": thought_ms });
    while Instant::now() < until {
        let seated = seek(api, name, json!({ "opponent": opponent, "clock": clock }));
        let mut ply = usize::from(seated["side"] == "X");
        loop {
            let game = api.get(&format!("{}?ply={ply}&wait=2", path_of(&seated)));
            if is_over(&game) {
                break;
            }
            if Instant::now() >= until {
                resign(api, &seated);
                break;
            }
            if game["status"] != "playing" || plies(&game) < ply {
                continue;
            }
            if let Some(sent) = table.sent.lock().unwrap().filter(|_| ply > 0) {
                table.delays_ms.lock().unwrap().push(sent.elapsed().as_secs_f64() * 1000.0);
            }
            sleep(Duration::from_millis(thought_ms).mul_f64(0.5 + fastrand::f64()));
            *table.sent.lock().unwrap() = Some(Instant::now());
            send_move(api, &seated, ply, quick_choice(&game));
            ply += 2;
        }
    }
}

pub fn kills(database: &Database) {
    let [games, kills] = hold_tournament_under_fire(database, 20, Duration::from_millis(500));
    println!("{games} games through {kills} kills: none lost, doubled or rated twice");
}

/// Level 8 in a hundred games on the shortest clock, with every slot for jobs busy.
pub fn house(database: &Database) {
    let (_server, api) = database.serve("--max-arena-games 100");
    for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
        api.await_status(&api.submit(COUNT, &endless(600_000)), "running");
    }
    let moves_in_time = || {
        let request = json!({ "moves": ["c3", "d4"], "time_limit_ms": 100 });
        let times = crate::sorted_ms(50, &|| api.post("/move", &request).expect(200));
        times.partition_point(|ms| *ms <= 100.0)
    };
    let without = moves_in_time();

    let waits_ms = Mutex::new(Vec::new());
    let play = |_| {
        let api = Api::new(&api.address);
        let clock = json!({ "initial_ms": 1000, "increment_ms": 100 });
        let seated = seek(&api, "guest", json!({ "opponent": "level-8", "clock": clock }));
        play_out(&seated, |path, body| match body {
            Some(body) => api.post(path, &body),
            None => {
                let began = Instant::now();
                let reply = api.send("GET", path, "");
                waits_ms.lock().unwrap().push(began.elapsed().as_millis());
                reply
            }
        })
    };
    let (beside, games): (_, Vec<Value>) = thread::scope(|scope| {
        let guests: Vec<_> = (0..100).map(|number| scope.spawn(move || play(number))).collect();
        (moves_in_time(), guests.into_iter().map(|guest| guest.join().unwrap()).collect())
    });

    let mut waits_ms = waits_ms.into_inner().unwrap();
    waits_ms.sort_unstable();
    let flags = games.iter().filter(|game| game["outcome"]["reason"] == "time").count();
    println!(
        "the house answers in {} ms (median), {} ms at most; flags: {flags}; \
         moves of 100 ms in time: {beside} of 50, and {without} with no house",
        waits_ms[waits_ms.len() / 2],
        waits_ms[waits_ms.len() - 1]
    );
}
