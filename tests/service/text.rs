//! Text bodies: what is skipped is reported, and several puzzles are refused.

use serde_json::json;

use crate::harness::*;

const TITLED: &str = "Zoë's <b>\n1x1f1:1,1,\n";
const NOTE: &str = r#"line 1: skipped "Zoë's <b>" as a title"#;

#[test]
fn a_skipped_title_is_stored_with_its_job() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let job = api.send("POST", SOLVE, TITLED).expect(200);
        assert_eq!(job["notes"], json!([NOTE]));
        assert_eq!(api.get(&format!("/v1/jobs/{}", text(&job["id"]))), job);
        assert_eq!(api.post(SOLVE, &puzzle(3)).expect(200)["notes"], json!([]));

        let batch = batch_of("solve", [json!({ "puzzle": TITLED })]);
        let item = &api.post("/v1/batches", &batch).expect(202)["jobs"][0];
        assert_eq!(api.finish(&format!("/v1/jobs/{}", text(&item["id"])))["notes"], json!([NOTE]));
    }
}

#[test]
fn a_reply_that_is_no_job_reports_a_title_too() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let position = api.send("POST", "/v1/yote/position", "Final\nc3").expect(200);
    assert_eq!(position["notes"], json!([r#"line 1: skipped "Final" as a title"#]));
    let answer = json!({ "puzzle": "1x1f1:1,1,", "grid": "My answer\nc" });
    assert_eq!(
        api.post("/v1/bimaru/verify", &answer).expect(200)["notes"].as_array().unwrap().len(),
        1
    );

    let as_text = api.with("accept", "text/plain").send("POST", SOLVE, TITLED);
    assert_eq!(as_text.text, "c\n");
    assert_eq!(as_text.headers["solvery-note"], NOTE.replace('ë', r"\u{eb}"));
}

#[test]
fn what_reads_well_but_breaks_the_rules_is_refused_on_its_line() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    for (operation, body, line, pointer) in [
        ("yote/position", "c3 d4\n\nb2 c3\na1", 3, "/moves/3"),
        ("yote/move", "Final\n6/6/6/6 O 12 12 0\nc3", 2, "/position/board"),
        ("battleship/analyze", "# log\nB2 hit\nB2 miss\nC3 miss", 3, "/shots/1"),
    ] {
        let problem = api.send("POST", &format!("/v1/{operation}"), body).expect(422);
        assert_eq!((&problem["line"], text(&problem["pointer"])), (&json!(line), pointer));
    }
}

#[test]
fn a_route_refuses_several_puzzles_and_points_to_batches() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    for (path, one) in [(SOLVE, "1x1f1:1,1,\n"), ("/v1/tile-loop/solve", "BACD\n")] {
        let problem = api.send("POST", path, one.repeat(2)).expect(422);
        assert_eq!(
            (text(&problem["type"]), &problem["line"]),
            ("urn:solvery:several-puzzles", &json!(2))
        );
        assert!(text(&problem["detail"]).contains("/v1/batches"));
    }
    assert_eq!(api.get("/v1/jobs")["jobs"], json!([]));
}
