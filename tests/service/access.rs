use serde_json::{Value, json};

use crate::harness::*;

/// For reading.
const PUBLIC: [&str; 15] = [
    "/healthz",
    "/readyz",
    "/metrics",
    "/v1/stats",
    "/v1/arena/games",
    "/v1/arena/games/{id}",
    "/v1/arena/games/{id}/events",
    "/v1/arena/ratings",
    "/v1/arena/tournaments",
    "/v1/arena/tournaments/{name}",
    "/v1/leaderboard",
    "/v1/leaderboard/players",
    "/v1/sets",
    "/v1/sets/{name}",
    "/v1/sets/{name}/leaderboard",
];

#[test]
fn every_route_keeps_out_strangers_and_other_clients() {
    for database in Database::each() {
        let [own_key, other_key] = ["owner", "other"].map(|name| database.create_key(name));
        let (server, api) = database.serve("--workers 0");
        let worker = database.spawn("worker");
        let teacher = api.with_key(&database.create_key("teacher --admin"));
        open_set(&teacher, boards("exam", 1));
        teacher.post(TOURNAMENTS, &json!({ "name": "exam", "players": ["a", "b"] })).expect(201);
        let game = resign(&teacher, &seek(&teacher, "", json!({}))).expect(200);
        drop(worker);
        let owner = api.with_key(&own_key);
        let attempt = start_attempt(&owner, "exam", "");
        let other = api.with_key(&other_key);
        let batch = owner.post("/v1/batches", &batch_of("solve", [puzzle(3)])).expect(202);
        let challenge = owner.post("/v1/challenges", &json!({ "game": "tile-loop" })).expect(201);
        let job = &batch["jobs"][0];
        let owned = [
            ("jobs/{id}", &job["id"]),
            ("batches/{id}", &batch["id"]),
            ("instances/{instance}", &job["instance"]),
            ("challenges/{id}", &challenge["id"]),
            ("attempts/{id}", &attempt["id"]),
        ];
        for (pattern, methods) in api.get("/openapi.json")["paths"].as_object().unwrap() {
            let path = owned.iter().fold(pattern.clone(), |path, (name, id)| {
                path.replace(name, &format!("{}/{}", name.split_once('/').unwrap().0, text(id)))
            });
            let is_owned = path != *pattern;
            let path = path.replace("{name}", "exam").replace("{id}", text(&game["id"]));
            for (method, operation) in methods.as_object().unwrap() {
                let send = |api: &Api| api.send(&method.to_uppercase(), &path, "");
                let is_public = method == "get" && PUBLIC.contains(&pattern.as_str());
                assert_eq!(operation["security"].is_null(), is_public, "{path}");
                if is_public {
                    assert_eq!(send(&api).status, 200, "{path}");
                    continue;
                }
                send(&api).expect(401);
                send(&api.with_key("solvery_guess")).expect(401);
                if is_owned {
                    send(&other).expect(404);
                }
            }
        }
        for query in [
            String::new(),
            format!("batch={}", text(&batch["id"])),
            format!("instance={}", text(&job["instance"])),
        ] {
            assert_eq!(other.get(&format!("/v1/jobs?{query}"))["jobs"], json!([]));
            assert_eq!(
                column(&owner.get(&format!("/v1/jobs?{query}"))["jobs"], "status"),
                ["queued"]
            );
        }
        owner.get(&format!("/v1/instances/{}", text(&job["instance"])));
        assert!(
            api.send("GET", "/", "").status == 200 && api.send("GET", "/docs", "").status == 200
        );
        assert!(!server.log().contains("solvery_"));
        assert_eq!(
            database.sql(&format!("SELECT count(*) FROM api_keys WHERE hash = '{own_key}'")),
            Some(0)
        );
    }
}

#[test]
fn a_keys_jobs_bear_its_name_and_are_ranked_only_on_request() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let [one, two] = ["one", "two"]
            .map(|name| api.with_key(&database.create_key(name)).with("idempotency-key", "k"));
        let private = one.post(SOLVE, &with(puzzle(3), "submitter", "somebody else")).expect(200);
        let public = two.post(SOLVE, &with(puzzle(4), "public", true)).expect(200);
        assert_eq!(private["submitter"], "one");
        assert_eq!(column(&api.get("/v1/leaderboard")["entries"], "submitter"), ["two"]);
        one.get(&format!("/v1/instances/{}", text(&public["instance"])));
        two.send("GET", &format!("/v1/instances/{}", text(&private["instance"])), "").expect(404);
    }
}

#[test]
fn keys_take_effect_on_a_running_server_and_revoking_all_does_not_open_it() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        api.get("/v1/jobs");
        let client = api.with_key(&database.create_key("only"));
        eventually("it closes", || api.send("GET", "/v1/jobs", "").status == 401);
        client.get("/v1/jobs");
        assert_eq!(database.command("keys create only").status.code(), Some(2));
        assert!(database.command("keys revoke only").status.success());
        eventually("the key fails", || client.send("GET", "/v1/jobs", "").status == 401);
        api.send("GET", "/v1/jobs", "").expect(401);
        let list = String::from_utf8(database.command("keys list").stdout).unwrap();
        assert!(list.starts_with("only\t") && list.contains("revoked"), "{list}");
    }
}

#[test]
fn a_server_with_no_keys_stays_on_loopback() {
    let refused = Database::sqlite().command("serve --listen 0.0.0.0:0");
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("--open"));
}

#[test]
fn other_sites_are_kept_out_unless_they_are_named() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--cors-origin https://friend.example");
    let from = |origin: &str| api.with("origin", origin).post(SOLVE, &puzzle(3));
    from(&format!("http://{}", api.address)).expect(200);
    assert_eq!(
        from("https://friend.example").headers["access-control-allow-origin"],
        "https://friend.example"
    );
    from("https://stranger.example").expect(403);
    from("null").expect(403);
    api.with("host", "stranger.example").send("GET", "/v1/jobs", "").expect(403);
}

#[test]
fn each_key_or_address_has_its_own_rate_limit() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("--rate-limit 1 --trusted-proxy 127.0.0.1");
    (0..10).for_each(|_| _ = api.get("/v1/stats"));
    let keyed = api.with_key(&database.create_key("client"));
    for client in
        [keyed, api.with("x-forwarded-for", "192.0.2.1"), api.with("x-forwarded-for", "192.0.2.2")]
    {
        client.get("/v1/stats");
        let refusal = (0..1000)
            .map(|_| client.send("GET", "/v1/stats", ""))
            .find(|reply| reply.status != 200);
        refusal.unwrap().expect(429);
        client.get("/healthz");
        assert_eq!(client.send("GET", "/web/main.js", "").status, 200);
    }
}

#[test]
fn a_file_of_the_front_page_is_sent_again_only_if_it_differs() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let first = api.send("GET", "/web/main.js", "");
    let tag = first.headers["etag"].to_str().unwrap();
    let status = |held: &str, path| api.with("if-none-match", held).send("GET", path, "").status;
    assert_eq!(status(tag, "/web/main.js"), 304);
    assert_eq!(status(&format!("W/{tag}"), "/web/main.js"), 304);
    assert_eq!(status(tag, "/web/lib/dom.js"), 200);
}

#[test]
fn logs_are_json_on_request_and_carry_the_request_id() {
    let database = Database::sqlite();
    let (server, api) = database.serve("--log-format json");
    let id_of = |sent| {
        api.with("x-request-id", sent).send("GET", "/nothing", "").headers["x-request-id"].clone()
    };
    assert_eq!(id_of("trace-7"), "trace-7");
    assert_ne!(id_of("a \"b\""), "a \"b\"");
    let lines: Vec<Value> =
        server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().any(|line| line["request_id"] == "trace-7" && line["status"] == 404));
}

#[test]
fn names_are_read_as_programs_write_them() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let job = |name| api.post(SOLVE, &with(puzzle(3), "submitter", name)).expect(200);
        assert_eq!(job(" Zoe\u{308}\n")["submitter"], "Zo\u{eb}");
        assert_eq!(job(" ")["submitter"], Value::Null);

        let wish = json!({ "game": "Bimaru", "height": 6.0, "difficulty": "EASY", "submitter": "e\u{301} " });
        let challenge = api.post("/v1/challenges", &wish).expect(201);
        let shown = ["game", "size", "difficulty", "submitter"].map(|name| text(&challenge[name]));
        assert_eq!(shown, ["bimaru", "6x6", "easy", "\u{e9}"]);

        let mut batch = batch_of("Solve", [puzzle(3)]);
        batch["jobs"][0]["game"] = text(&batch["jobs"][0]["game"]).to_uppercase().into();
        let item = &api.post("/v1/batches", &batch).expect(202)["jobs"][0];
        assert_eq!(item["instance"], job("")["instance"]);

        let run = |arguments| database.command(arguments).status.success();
        assert!(run("keys create Zoe\u{308}") && !run("keys create Zo\u{eb}"));
        // As an earlier release may have stored it. A second revocation must spare its twin.
        database.create_key("old");
        database.sql("UPDATE api_keys SET name = '\u{feff}Zo\u{eb}' WHERE name = 'old'");
        assert!(run("keys revoke \u{feff}Zo\u{eb}") && !run("keys revoke \u{feff}Zo\u{eb}"));
        assert!(run("keys revoke Zoe\u{308}"));
    }
}
