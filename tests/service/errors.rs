use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::harness::*;

#[test]
fn every_refusal_is_a_problem_that_names_its_cause() {
    for database in Database::each() {
        let (_server, api) = database.serve("--max-body-mb 1");
        let changed = |field, value| with(puzzle(3), field, value).to_string();
        for (request, body, status, words) in [
            ("POST /v1/bimaru/solve", "{\"puzzle\": ".into(), 400, "not valid JSON"),
            ("POST /v1/bimaru/solve", "\u{1}\u{2}".into(), 400, "neither JSON nor text"),
            ("POST /v1/bimaru/solve", String::new(), 422, "/puzzle"),
            ("POST /v1/bimaru/solve", "ROW 1\nCOLUMN x".into(), 422, "\"line\":2"),
            ("POST /v1/bimaru/solve", changed("time_limt", json!(5)), 422, "/time_limt"),
            ("POST /v1/bimaru/solve", changed("time_limit_ms", json!(600_001)), 422, "600000"),
            ("POST /v1/bimaru/solve", changed("submitter", json!("a\0b")), 422, "/submitter"),
            ("POST /v1/bimaru/solve?wait=soon", puzzle(3).to_string(), 400, "seconds"),
            ("POST /v1/bimaru/solve?colour=red", puzzle(3).to_string(), 400, "colour"),
            ("POST /v1/bimaru/solve?max_solutions=x", puzzle(3).to_string(), 400, "max_solutions"),
            ("POST /v1/chess/solve", String::new(), 404, "route"),
            ("POST /v1/batches", "hello".into(), 422, "JSON object"),
            ("GET /v1/bimaru/solve", String::new(), 405, "GET"),
            ("POST /openapi.json", String::new(), 405, "POST"),
            ("GET /docs/nothing", String::new(), 404, "no such"),
            ("GET /v1/jobs/%00", String::new(), 404, "job"),
            ("GET /v1/jobs/%ff", String::new(), 404, "id"),
            ("GET /v1/jobs?limit=0", String::new(), 400, "limit"),
            ("GET /v1/jobs?status=done", String::new(), 400, "succeeded"),
            ("GET /v1/stats?game=Bimaru", String::new(), 400, "tile-loop"),
            ("GET /v1/leaderboard?size=10X10", String::new(), 400, "10x10"),
            ("GET /v1/jobs?cursor=nonsense", String::new(), 400, "cursor"),
            ("POST /v1/bimaru/solve", " ".repeat((1 << 20) + 1), 413, "1 MiB"),
        ] {
            let (method, path) = request.split_once(' ').unwrap();
            let problem = Api::new(&api.address).send(method, path, body).expect(status);
            assert!(problem.to_string().contains(words), "{request}: {problem}");
        }
        assert_eq!(api.get("/v1/jobs?instance=%00")["jobs"], json!([]));
        assert_eq!(database.sql("SELECT count(*) FROM jobs"), Some(0));
    }
}

#[test]
fn a_compressed_body_is_refused_as_such() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let gzip = b"\x1f\x8b\x08\0\0\0\0\0";
    let declared = api.with("content-encoding", "GZIP").send("POST", SOLVE, gzip);
    assert!(text(&declared.expect(415)["detail"]).contains("gzip"));
    assert_eq!(declared.headers["accept-encoding"], "identity");
    assert!(text(&api.send("POST", SOLVE, gzip).expect(400)["detail"]).contains("gzip"));
    api.with("content-encoding", "UTF-8").post(SOLVE, &puzzle(3)).expect(200);
}

#[test]
fn slow_and_idle_connections_are_ended() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--client-timeout 200ms");
    let last_words = |sent: &str| {
        let mut stream = TcpStream::connect(&api.address).unwrap();
        let mut reply = String::new();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(20))).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    };
    assert_eq!(last_words(""), "");
    assert_eq!(last_words("GET /healthz HT"), "");
    assert!(last_words("GET /healthz HTTP/1.1\r\n\r\n").starts_with("HTTP/1.1 200"));
    assert!(
        last_words("POST /move HTTP/1.1\r\ncontent-length: 9\r\n\r\n{").starts_with("HTTP/1.1 408")
    );
}
