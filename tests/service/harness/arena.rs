//! Playing in the arena.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;
use std::time::Duration;

use serde_json::{Value, json};

use super::client::Reply;
use super::{Api, Database, eventually, text};

pub const GAMES: &str = "/v1/arena/games";
pub const TOURNAMENTS: &str = "/v1/arena/tournaments";

pub fn path_of(game: &Value) -> String {
    format!("{GAMES}/{}", text(&game["id"]))
}

pub fn ask_for_game(api: &Api, name: &str, mut fields: Value) -> Reply {
    fields["submitter"] = name.into();
    api.post(GAMES, &fields)
}

#[track_caller]
pub fn seek(api: &Api, name: &str, fields: Value) -> Value {
    ask_for_game(api, name, fields).expect(201)
}

/// A game that has begun: O's seat in it, and X's.
#[track_caller]
pub fn pair(api: &Api, [first, second]: [&str; 2], mut terms: Value) -> [Value; 2] {
    [(first, "O"), (second, "X")].map(|(name, side)| {
        terms["side"] = side.into();
        seek(api, name, terms.clone())
    })
}

pub fn send_move(api: &Api, seated: &Value, ply: usize, played: &str) -> Reply {
    let request = json!({ "seat": seated["seat"], "ply": ply, "move": played });
    api.post(&format!("{}/moves", path_of(seated)), &request)
}

pub fn resign(api: &Api, seated: &Value) -> Reply {
    api.post(&format!("{}/resign", path_of(seated)), &json!({ "seat": seated["seat"] }))
}

/// `Null` for a player who has none.
pub fn rating_of(api: &Api, player: &str) -> Value {
    api.get(&format!("/v1/arena/ratings?player={player}"))["entries"][0].clone()
}

/// Every item of a list, through all its pages. `path` has a query.
pub fn all_pages(api: &Api, path: &str, field: &str) -> Vec<Value> {
    let mut page = api.get(path);
    let mut items = Vec::new();
    loop {
        items.append(page[field].as_array_mut().unwrap());
        let Some(next) = page["next"].as_str() else { return items };
        page = api.get(&format!("{path}&cursor={next}"));
    }
}

pub fn is_over(game: &Value) -> bool {
    game["status"] == "finished" || game["status"] == "aborted"
}

pub fn plies(game: &Value) -> usize {
    game["moves"].as_array().unwrap().len()
}

/// A capture if there is one.
pub fn quick_choice(game: &Value) -> &str {
    let legal: Vec<_> = game["legal_moves"].as_array().unwrap().iter().map(text).collect();
    let capture = legal.iter().find(|played| played.contains('x'));
    capture.or(fastrand::choice(&legal)).unwrap()
}

/// Plays a game to its end through `send`, which takes a path and perhaps a body.
pub fn play_out(seated: &Value, mut send: impl FnMut(&str, Option<Value>) -> Reply) -> Value {
    let path = path_of(seated);
    let mut ply = usize::from(seated["side"] == "X");
    loop {
        let game = send(&format!("{path}?ply={ply}&wait=20"), None).expect(200);
        if is_over(&game) {
            return game;
        }
        if game["status"] == "playing" && plies(&game) == ply {
            let request =
                json!({ "seat": seated["seat"], "ply": ply, "move": quick_choice(&game) });
            let reply = send(&format!("{path}/moves"), Some(request));
            assert!(matches!(reply.status, 200 | 409), "{}", reply.text);
            ply += 2;
        }
    }
}

/// Servers that come and go.
struct Fleet(Mutex<Vec<Api>>);

impl Fleet {
    /// Asks any server, again and again, as a careful bot would.
    fn send(&self, path: &str, body: Option<Value>) -> Reply {
        let key = format!("{:x}", fastrand::u64(..));
        let method = if body.is_some() { "POST" } else { "GET" };
        let body = body.map(|body| body.to_string()).unwrap_or_default();
        let mut reply = None;
        eventually("a server answers", || {
            let api = fastrand::choice(self.0.lock().unwrap().iter()).unwrap().clone();
            let sent = api.with("idempotency-key", &key).try_send(method, path, body.as_bytes());
            reply = sent.ok().filter(|reply| reply.status != 503);
            reply.is_some()
        });
        reply.unwrap()
    }

    /// Gives the player's games, as each ended.
    fn enter(&self, name: &str) -> Vec<Value> {
        let mut games = Vec::new();
        loop {
            let reply = self.send(GAMES, Some(json!({ "submitter": name, "tournament": "cup" })));
            if reply.status == 409 {
                return games;
            }
            games.push(play_out(&reply.expect(201), |path, body| self.send(path, body)));
        }
    }
}

/// Holds a tournament of some bots and two levels on two servers, one of which is killed after each
/// `pause`. Checks that no game is lost, doubled or rated twice, and gives the games and the kills.
pub fn hold_tournament_under_fire(database: &Database, bots: usize, pause: Duration) -> [usize; 2] {
    let (mut servers, apis): (Vec<_>, Vec<_>) = (0..2).map(|_| database.serve("")).unzip();
    let bots: Vec<_> = (0..bots).map(|number| format!("bot-{number}")).collect();
    let players = [&bots[..], &["level-1".into(), "level-2".into()]].concat();
    apis[0].post(TOURNAMENTS, &json!({ "name": "cup", "players": players })).expect(201);

    let fleet = Fleet(apis.into());
    let mut kills = 0;
    let seen: Vec<Value> = std::thread::scope(|scope| {
        let entrants: Vec<_> = bots.iter().map(|name| scope.spawn(|| fleet.enter(name))).collect();
        while entrants.iter().any(|entrant| !entrant.is_finished()) {
            std::thread::sleep(pause);
            let victim = kills % 2;
            servers[victim].signal("KILL");
            let (server, api) = database.serve("");
            servers[victim] = server;
            fleet.0.lock().unwrap()[victim] = api;
            kills += 1;
        }
        entrants.into_iter().flat_map(|entrant| entrant.join().unwrap()).collect()
    });

    let api = fleet.0.into_inner().unwrap().remove(0);
    eventually("it finishes", || api.get(&format!("{TOURNAMENTS}/cup"))["finished"] == true);
    let games = all_pages(&api, &format!("{GAMES}?tournament=cup"), "games");
    assert!(seen.iter().all(|game| games.contains(game)), "a game has changed since it ended");
    assert_each_game_counts_once(&api, &games, players.len());
    [games.len(), kills]
}

fn assert_each_game_counts_once(api: &Api, games: &[Value], players: usize) {
    let pairings: BTreeSet<_> = games.iter().map(|game| game["players"].to_string()).collect();
    assert_eq!([games.len(), pairings.len()], [players * (players - 1); 2]);

    let mut tallies: BTreeMap<&str, [u64; 3]> = BTreeMap::new();
    for game in games {
        let replayed =
            api.post("/v1/yote/position", &json!({ "moves": game["moves"] })).expect(200);
        assert_eq!(
            (&replayed["position"], &replayed["outcome"]),
            (&game["position"], &game["outcome"])
        );
        for side in ["O", "X"] {
            let winner = game["outcome"]["winner"].as_str();
            let column = winner.map_or(1, |winner| if winner == side { 0 } else { 2 });
            tallies.entry(text(&game["players"][side])).or_default()[column] += 1;
        }
    }
    for standing in api.get(&format!("{TOURNAMENTS}/cup"))["standings"].as_array().unwrap() {
        let player = text(&standing["player"]);
        for entry in [standing, &rating_of(api, player)] {
            assert_eq!(
                json!([entry["wins"], entry["draws"], entry["losses"]]),
                json!(tallies[player])
            );
        }
    }
}
