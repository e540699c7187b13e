//! Finding jobs, and taking up a stream of events again.

use serde_json::{Value, json};

use crate::harness::*;

fn labelled(number: usize) -> Value {
    with(puzzle(3 + number % 5), "label", number.to_string())
}

#[test]
fn a_batch_lists_its_own_jobs_in_the_order_sent() {
    for database in Database::each() {
        let (ada, bob) = (database.create_key("Ada"), database.create_key("Bob"));
        let (_server, anyone) = database.serve("");
        let api = anyone.with_key(&ada);
        api.post(SOLVE, &puzzle(3)).expect(200);
        let batch = api.post("/v1/batches", &batch_of("solve", (0..25).map(labelled))).expect(202);
        let path = format!("/v1/batches/{}", text(&batch["id"]));
        api.finish(&path);

        let mut page = api.get(&format!("{path}/jobs?limit=10"));
        let mut labels = column(&page["jobs"], "label");
        while let Some(next) = page["next"].as_str() {
            page = api.get(&format!("{path}/jobs?limit=10&cursor={next}"));
            labels.extend(column(&page["jobs"], "label"));
        }
        assert_eq!(labels, column(&batch["jobs"], "label"));
        assert_eq!(page["jobs"][0]["result"]["outcome"], "solved");
        assert_eq!(
            api.get(&format!("{path}/jobs?status=failed")),
            json!({ "jobs": [], "next": null })
        );
        anyone.with_key(&bob).send("GET", &format!("{path}/jobs"), "").expect(404);
    }
}

#[test]
fn filters_match_exactly() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let long = "\u{1f427}".repeat(999);
        let labels = ["a", "A", "ab", "a%", "", &format!("{long}1"), &format!("{long}2")];
        for label in labels {
            api.post(SOLVE, &with(puzzle(3), "label", label)).expect(200);
        }
        api.post(COUNT, &with(puzzle(3), "submitter", "Zo\u{eb}")).expect(200);

        let find = |name: &str, value: &str, field: &str| {
            let value: String = form_urlencoded::byte_serialize(value.as_bytes()).collect();
            column(&api.get(&format!("/v1/jobs?{name}={value}"))["jobs"], field)
        };
        for label in labels {
            assert_eq!(find("label", label, "label"), [label]);
        }
        assert_eq!(find("submitter", "Zoe\u{308}", "operation"), ["count"]);
        assert_eq!(find("operation", "count", "submitter"), ["Zo\u{eb}"]);
        assert!(find("submitter", "Zo", "id").is_empty() && find("label", "\0", "id").is_empty());
        api.send("GET", "/v1/jobs?operation=slove", "").expect(400);
    }
}

#[test]
fn a_brief_job_has_none_of_the_parts_that_can_be_large() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        api.post(SOLVE, &puzzle(3)).expect(200);
        let running = api.submit(COUNT, &endless(60_000));
        eventually("progress", || api.get(&running)["progress"].is_object());

        let page = api.get("/v1/jobs?brief=true");
        assert_eq!(column(&page["jobs"], "status"), ["running", "succeeded"]);
        for job in page["jobs"].as_array().unwrap() {
            assert!(
                job.get("request").or(job.get("result")).or(job["progress"].get("best")).is_none()
            );
        }
        assert!(page["jobs"][0]["progress"]["elapsed_ms"].is_u64());
    }
}

#[test]
fn a_stream_that_has_been_read_to_its_end_is_not_sent_again() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let events = format!("{}/events", api.submit(COUNT, &endless(1500)));
    let stream = api.send("GET", &events, "").text;
    let ids: Vec<&str> = stream.lines().filter_map(|line| line.strip_prefix("id: ")).collect();
    assert_eq!(ids.len(), stream.matches("event: job").count());

    let after = |id| api.with("last-event-id", id).send("GET", &events, "");
    assert_eq!(after(ids[ids.len() - 1]).status, 204);
    let rest = after(ids[0]);
    assert!(rest.status == 200 && rest.text.contains("timed_out"), "{}", rest.text);
}
