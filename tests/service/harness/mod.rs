//! Real databases, real processes and a client for them.

mod arena;
mod client;
mod database;
mod document;
mod process;
mod sets;
mod stub;

use std::time::{Duration, Instant};

use serde_json::{Value, json};

pub use arena::*;
pub use client::Api;
pub use database::Database;
pub use document::DOCUMENT;
pub use sets::*;
pub use stub::*;

pub const SOLVE: &str = "/v1/bimaru/solve";
pub const COUNT: &str = "/v1/bimaru/count";
pub const CNF: &str = "/v1/tile-loop/cnf";

/// A request for a 1-row puzzle with one solution. Each `width` from 3 is another instance.
pub fn puzzle(width: usize) -> Value {
    let columns: Vec<u8> = (0..width).map(|column| u8::from(column < 2)).collect();
    json!({ "puzzle": { "rows": [2], "columns": columns, "fleet": [2] } })
}

/// A count that only its limit or a cancel ends.
pub fn endless(time_limit_ms: u64) -> Value {
    let unknown = vec![Value::Null; 16];
    json!({ "puzzle": { "rows": unknown, "columns": unknown }, "time_limit_ms": time_limit_ms })
}

/// A request for a formula of nearly the largest size.
pub fn large_formula() -> Value {
    let row = |row: usize| (1..=5).map(|column| 5 * row + column).collect::<Vec<_>>();
    json!({ "puzzle": { "grid": [row(4), row(3), row(2), row(1), row(0)], "max_moves": 300 } })
}

pub fn with(mut request: Value, field: &str, value: impl Into<Value>) -> Value {
    request[field] = value.into();
    request
}

pub fn batch_of(operation: &str, requests: impl IntoIterator<Item = Value>) -> Value {
    let item = |request| json!({ "game": "bimaru", "operation": operation, "request": request });
    json!({ "jobs": requests.into_iter().map(item).collect::<Vec<_>>() })
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

/// One field of each item of a list.
pub fn column(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

/// The limit is far above any real wait, and only keeps a broken test from hanging.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(60), "never: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}
