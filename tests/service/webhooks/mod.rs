//! Webhooks, against receivers on loopback.

mod messages;
mod receivers;

use serde_json::Value;

use crate::harness::*;

fn allowing(receivers: &[&Stub]) -> String {
    let hosts: Vec<&str> = receivers.iter().map(|receiver| receiver.address.as_str()).collect();
    format!("--webhook-hosts {}", hosts.join(","))
}

/// Queues a quick job, and gives its path.
fn submit_for(api: &Api, url: &str) -> String {
    api.submit(SOLVE, &with(puzzle(3), "webhook", url))
}

#[track_caller]
fn await_delivery(api: &Api, path: &str, is_awaited: impl Fn(&Value) -> bool) -> Value {
    eventually("a state of the delivery", || is_awaited(&api.get(path)["delivery"]));
    api.get(path)["delivery"].take()
}

fn is_delivered(delivery: &Value) -> bool {
    delivery["status"] == "delivered"
}

fn has_error(delivery: &Value) -> bool {
    delivery["last_error"].is_string()
}
