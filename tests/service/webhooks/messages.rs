//! What is sent, when, and to whom.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::json;

use super::*;

fn secret_of(api: &Api) -> String {
    text(&api.get("/v1/webhooks/secret")["secret"]).to_owned()
}

fn is_signed_with(secret: &str, Heard { headers, body, .. }: &Heard) -> bool {
    let key = BASE64_STANDARD.decode(secret.strip_prefix("whsec_").unwrap()).unwrap();
    let mut mac = Hmac::<sha2::Sha256>::new_from_slice(&key).unwrap();
    mac.update(
        format!("{}.{}.{body}", headers["webhook-id"], headers["webhook-timestamp"]).as_bytes(),
    );
    let signature = BASE64_STANDARD.encode(mac.finalize().into_bytes());
    headers["webhook-signature"] == format!("v1,{signature}")
}

#[test]
fn a_job_is_told_of_however_it_ends_under_its_own_keys_secret() {
    for database in Database::each() {
        let (ada, bob) = (database.create_key("Ada"), database.create_key("Bob"));
        let receiver = Stub::answering(204);
        let (_server, anyone) = database.serve(&format!("--workers 1 {}", allowing(&[&receiver])));
        let api = anyone.with_key(&ada);
        let hooked = |request| with(request, "webhook", receiver.url("/done"));

        let running = api.submit(COUNT, &hooked(endless(60_000)));
        api.await_status(&running, "running");
        let queued = api.submit(SOLVE, &hooked(puzzle(3)));
        api.cancel(&queued);
        api.cancel(&running);
        let jobs = [
            running,
            queued,
            api.submit(COUNT, &hooked(endless(50))),
            api.submit(SOLVE, &hooked(puzzle(3))),
            api.submit("/move", &hooked(json!({ "time_limit_ms": 20 }))),
        ];
        for path in &jobs {
            let delivery = await_delivery(&api, path, is_delivered);
            assert_eq!(
                delivery,
                json!({ "status": "delivered", "attempts": 1, "last_error": null })
            );
            let job = with(api.get(path), "delivery", Value::Null);
            let heard = receiver.heard();
            let message = heard.iter().find(|heard| heard.json()["data"] == job).unwrap();
            assert_eq!(message.json()["type"], "job.finished");
            assert!(is_signed_with(&secret_of(&api), message));
            assert!(!is_signed_with(&secret_of(&anyone.with_key(&bob)), message));
        }
        assert_eq!(receiver.heard().len(), jobs.len());
    }
}

#[test]
fn a_large_job_is_sent_without_its_request_and_result() {
    for database in Database::each() {
        let receiver = Stub::answering(200);
        let (_server, api) = database.serve(&allowing(&[&receiver]));
        let request = with(endless(60_000), "max_solutions", 500);
        api.post(SOLVE, &with(request, "webhook", receiver.url("/"))).expect(200);
        let job = &receiver.await_requests(1)[0].json()["data"];
        assert!(job["status"] == "succeeded" && job.get("request").or(job.get("result")).is_none());
    }
}

#[test]
fn each_batch_is_told_of_once_whichever_process_ends_it() {
    const BATCHES: usize = 20;
    for database in Database::each() {
        let receiver = Stub::answering(200);
        let (_server, api) = database.serve(&allowing(&[&receiver]));
        let _worker = database.spawn(&format!("worker {}", allowing(&[&receiver])));
        let submit = |jobs| {
            let batch = with(batch_of("count", jobs), "webhook", receiver.url("/"));
            format!("/v1/batches/{}", text(&api.post("/v1/batches", &batch).expect(202)["id"]))
        };
        let mut batches: Vec<_> = (1..BATCHES).map(|_| submit(vec![endless(5); 4])).collect();
        batches.push(submit(vec![endless(60_000); 9]));
        api.finish(&batches[BATCHES - 2]);
        api.cancel(&batches[BATCHES - 1]);

        for batch in &batches {
            await_delivery(&api, batch, is_delivered);
        }
        let messages: Value = receiver.heard().iter().map(Heard::json).collect();
        assert_eq!(column(&messages, "type"), ["batch.finished"; BATCHES]);
        assert_eq!(column(&column(&messages, "data").into(), "finished"), [true; BATCHES]);
    }
}

#[test]
fn a_message_outlives_a_crash_and_the_retention_of_its_job() {
    for database in Database::each() {
        let is_up = Arc::new(AtomicBool::new(false));
        let seen_up = Arc::clone(&is_up);
        let receiver = Stub::start(move |_: &Heard, connection: &mut dyn Connection| {
            if seen_up.load(Relaxed) { reply(connection, 200, "") } else { hang(connection) }
        });
        let flags = format!("--retention 200ms {}", allowing(&[&receiver]));
        let (server, api) = database.serve(&flags);
        let job = submit_for(&api, &receiver.url("/"));
        receiver.await_requests(1);
        drop(server);

        is_up.store(true, Relaxed);
        let (_server, api) = database.serve(&flags);
        let heard = receiver.await_requests(2);
        assert_eq!(heard[0].headers["webhook-id"], heard[1].headers["webhook-id"]);
        assert!(heard[0].body == heard[1].body && is_signed_with(&secret_of(&api), &heard[0]));
        eventually("the job is deleted", || api.send("GET", &job, "").status == 404);
        eventually("so is its message", || {
            database.sql("SELECT COUNT(*) FROM deliveries") == Some(0)
        });
    }
}

#[test]
fn a_host_that_is_not_listed_is_refused_wherever_it_is_named() {
    let database = Database::sqlite();
    let (listed, other) = (Stub::answering(200), Stub::answering(200));
    let (_server, api) = database.serve(&allowing(&[&listed]));
    let hooked =
        |request| with(request, "webhook", format!("http://{}@{}/", listed.address, other.address));
    for (route, request, pointer) in [
        (SOLVE, hooked(puzzle(3)), "/webhook"),
        ("/v1/batches", hooked(batch_of("solve", [puzzle(3)])), "/webhook"),
        ("/v1/batches", batch_of("solve", [hooked(puzzle(3))]), "/jobs/0/request/webhook"),
    ] {
        let problem = api.post(route, &request).expect(422);
        assert_eq!(problem["pointer"], pointer);
        assert!(text(&problem["detail"]).contains("--webhook-hosts"));
    }
    assert_eq!(api.get("/v1/jobs")["jobs"], json!([]));
}

#[test]
fn secrets_and_credentials_reach_the_receiver_but_no_log() {
    for database in Database::each() {
        let receiver = Stub::start(|heard: &Heard, connection: &mut dyn Connection| {
            reply(connection, if heard.number == 0 { 500 } else { 410 }, "")
        });
        let (server, api) = database.serve_with(&allowing(&[&receiver]), &[("RUST_LOG", "trace")]);
        let job = submit_for(
            &api,
            &format!("http://ada:hunter2@{}/path-token?query-token", receiver.address),
        );
        await_delivery(&api, &job, |delivery| delivery["status"] == "failed");

        let basic = BASE64_STANDARD.encode("ada:hunter2");
        assert_eq!(receiver.heard()[0].headers["authorization"], format!("Basic {basic}"));
        assert!(!api.get(&job).to_string().contains("hunter2"));
        let secret = secret_of(&api);
        let log = server.log();
        assert!(log.contains("a webhook is given up"));
        for hidden in ["hunter2", &basic, "path-token", "query-token", &secret["whsec_".len()..]] {
            assert!(!log.contains(hidden), "{hidden} is in the log");
        }
    }
}
