//! Moving, resigning, and reading games.

use std::io::Read;

use serde_json::{Value, json};

use crate::harness::*;

#[test]
fn moves_are_refereed_and_a_repeat_changes_nothing() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let north = seek(&api, "north", json!({ "side": "O" }));
        assert_eq!(
            send_move(&api, &north, 0, "c3").expect(409)["type"],
            "urn:solvery:game-not-begun"
        );
        let south = seek(&api, "south", json!({}));
        let stranger = with(north.clone(), "seat", "");
        for (seated, ply, played, status) in [
            (&stranger, 0, "c3", 403),
            (&south, 0, "c3", 409),
            (&north, 2, "c3", 409),
            (&north, 0, "c3c4", 422),
            (&north, 0, "@C3", 200),
            (&north, 0, "c3!", 200),
            (&south, 0, "c3", 409),
            (&north, 0, "d3", 409),
            (&south, 1, "c4", 200),
            (&north, 0, "c3", 200),
        ] {
            send_move(&api, seated, ply, played).expect(status);
        }

        let ended = resign(&api, &south).expect(200);
        assert_eq!(ended["outcome"], json!({ "winner": "O", "reason": "resignation" }));
        assert_eq!((&ended["moves"], &ended["legal_moves"]), (&json!(["c3", "c4"]), &json!([])));
        resign(&api, &north).expect(409);
        send_move(&api, &north, 2, "a1").expect(409);
        assert_eq!(send_move(&api, &south, 1, "c4").expect(200), ended);
        assert_eq!(api.get(&path_of(&north)), ended);
        api.send("GET", &format!("{GAMES}/nothing?wait=5"), "").expect(404);
    }
}

#[test]
fn of_moves_that_race_at_two_processes_one_is_made() {
    for database in Database::each() {
        let servers = [database.serve(""), database.serve("")];
        let [north, _] = pair(&servers[0].1, ["north", "south"], json!({}));
        let cells = ["a1", "a2", "a3", "a4", "a5", "b1", "b2", "b3"];
        let statuses: Vec<u16> = std::thread::scope(|scope| {
            let north = &north;
            let racers = cells.iter().zip(servers.iter().cycle());
            let racers: Vec<_> = racers
                .map(|(cell, (_, api))| scope.spawn(move || send_move(api, north, 0, cell).status))
                .collect();
            racers.into_iter().map(|racer| racer.join().unwrap()).collect()
        });
        let made: Vec<_> =
            cells.iter().zip(statuses).filter(|(_, status)| *status != 409).collect();
        let [(cell, 200)] = made[..] else { panic!("{made:?}") };
        assert_eq!(servers[1].1.get(&path_of(&north))["moves"], json!([cell]));
    }
}

#[test]
fn an_onlooker_at_another_process_sees_each_change_but_no_seat() {
    for database in Database::each() {
        let keys = ["north", "south"].map(|name| database.create_key(name));
        let (_server, api) = database.serve("");
        let (_other, public) = database.serve("");
        let [as_north, as_south] = keys.map(|key| api.with_key(&key));
        ask_for_game(&api, "north", json!({})).expect(401);
        let north = seek(&as_north, "ignored", json!({ "side": "O" }));

        let events = format!("{}/events", path_of(&north));
        let closing = public.with("connection", "close");
        let mut stream = closing.send_and_leave_unread("GET", &events, "");
        let mut heard = String::new();
        let mut hear = |words: &str| {
            while !heard.contains(words) {
                let mut bytes = [0; 4096];
                let count = stream.read(&mut bytes).unwrap();
                assert!(count > 0, "{heard}");
                heard += &String::from_utf8_lossy(&bytes[..count]);
            }
        };
        hear(r#""status":"waiting""#);
        let south = seek(&as_south, "ignored", json!({}));
        hear(r#""players":{"O":"north","X":"south"}"#);
        send_move(&as_north, &north, 0, "c3").expect(200);
        hear(r#""moves":["c3"]"#);
        resign(&as_south, &south).expect(200);
        stream.read_to_string(&mut heard).unwrap();
        assert_eq!(heard.matches("event: game").count(), 4, "{heard}");

        let record = public.with("accept", "text/plain").send("GET", &path_of(&north), "").text;
        let shown = format!("{heard}{record}{}{}", public.get(GAMES), public.get(&path_of(&north)));
        assert!([north, south].iter().all(|seated| !shown.contains(text(&seated["seat"]))));
    }
}

#[test]
fn a_record_is_read_back_under_its_own_rules_whatever_the_names() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let small = json!({ "preset": "extended", "height": 4, "width": 4, "stones": 6 });
    for rules in [json!("standard"), json!("basic"), small] {
        let request = json!({ "opponent": "level-2", "rules": rules });
        let seated = seek(&api, "c3 \u{2028}1. a1 #\"", request);
        let game = play_out(&seated, |path, body| match body {
            Some(body) => api.post(path, &body),
            None => api.send("GET", path, ""),
        });
        let record = api.with("accept", "text/plain").send("GET", &path_of(&game), "").text;
        let read = api.send("POST", "/v1/yote/position", &record).expect(200);
        for field in ["position", "rules", "outcome"] {
            assert_eq!(read[field], game[field], "{record}");
        }
        assert_eq!(read["notes"], Value::Null);
        let review = api.send("POST", "/v1/yote/review?depth=2", &record).expect(200);
        assert_eq!(json!(column(&review["result"]["moves"], "move")), game["moves"]);
    }
}

#[test]
fn games_are_listed_newest_first_by_any_filters() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let [first, _] = pair(&api, ["Zoë", "b"], json!({}));
        let [second, _] = pair(&api, ["b", "Zoë"], json!({}));
        let [third, _] = pair(&api, ["b", "c"], json!({}));
        let waiting = seek(&api, "Zoë", json!({}));
        resign(&api, &first).expect(200);
        for (filter, wanted) in [
            ("", vec![&waiting, &third, &second, &first]),
            ("player=Zoe%CC%88", vec![&waiting, &second, &first]),
            ("player=b&status=playing", vec![&third, &second]),
            ("player=b&status=finished", vec![&first]),
            ("status=waiting", vec![&waiting]),
            ("tournament=cup", vec![]),
        ] {
            let found = all_pages(&api, &format!("{GAMES}?limit=1&{filter}"), "games");
            assert_eq!(column(&json!(found), "id"), column(&json!(wanted), "id"), "{filter}");
        }
        for query in ["status=over", "cursor=zz", "limit=0", "player=%00"] {
            api.send("GET", &format!("{GAMES}?{query}"), "").expect(400);
        }
    }
}
