//! Making sets, and taking part in them.

use serde_json::{Value, json};

use super::client::Reply;
use super::{Api, text};

/// A request for a set of `count` copies of a board that `0d 2l` solves.
pub fn boards(name: &str, count: usize) -> Value {
    let board = json!({ "grid": [[4, 2, 3], [9, 5, 6], [1, 7, 8]] });
    json!({ "name": name, "game": "tile-loop", "puzzles": vec![board; count] })
}

/// A right answer to one of those boards, in two moves.
pub fn right(index: usize) -> Value {
    json!({ "index": index, "moves": ["0d", "2l"] })
}

pub fn wrong(index: usize) -> Value {
    json!({ "index": index, "moves": ["0d"] })
}

#[track_caller]
pub fn open_set(api: &Api, request: Value) -> Value {
    let made = api.post("/v1/sets", &request).expect(201);
    let set = api.finish(&format!("/v1/sets/{}", text(&made["name"])));
    assert_eq!(set["status"], "open", "{set}");
    set
}

#[track_caller]
pub fn start_attempt(api: &Api, set: &str, submitter: &str) -> Value {
    api.post(&format!("/v1/sets/{set}/attempts"), &json!({ "submitter": submitter })).expect(201)
}

pub fn answer(api: &Api, attempt: &Value, answers: impl IntoIterator<Item = Value>) -> Reply {
    let path = format!("/v1/attempts/{}/answers", text(&attempt["id"]));
    api.post(&path, &json!({ "answers": Value::from_iter(answers) }))
}

/// The first page of a ranking, without our own solver.
#[track_caller]
pub fn entrants(api: &Api, set: &str) -> Value {
    let mut entries = api.get(&format!("/v1/sets/{set}/leaderboard"))["entries"].take();
    entries.as_array_mut().unwrap().retain(|entry| entry["house"] == false);
    entries
}
