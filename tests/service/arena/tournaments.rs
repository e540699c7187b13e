//! Tournaments.

use std::time::Duration;

use serde_json::{Value, json};

use crate::harness::*;

fn enter(api: &Api, name: &str) -> Value {
    seek(api, name, json!({ "tournament": "cup" }))
}

#[test]
fn no_game_is_lost_doubled_or_rated_twice_while_servers_are_killed() {
    for database in Database::each() {
        let [games, kills] = hold_tournament_under_fire(&database, 3, Duration::from_millis(700));
        assert!(games == 20 && kills > 0);
    }
}

#[test]
fn a_pairing_stays_open_until_its_game_begins() {
    for database in Database::each() {
        let (_server, api) = database.serve("");
        let cup = json!({ "name": "cup", "players": ["=a", "b"], "rules": "basic" });
        assert_eq!(api.post(TOURNAMENTS, &cup).expect(201)["games_left"], 2);
        api.post(TOURNAMENTS, &cup).expect(409);
        let ask = |name| ask_for_game(&api, name, json!({ "tournament": "cup" }));
        ask("stranger").expect(403);

        resign(&api, &enter(&api, "=a")).expect(200);
        let asked = [(); 2].map(|()| enter(&api, "=a"));
        assert_eq!(column(&json!(asked), "side"), ["O", "X"]);
        assert_eq!(ask("=a").expect(409)["type"], "urn:solvery:all-games-asked-for");
        assert_eq!(seek(&api, "b", json!({ "rules": "basic" }))["status"], "waiting");

        let joined = [(); 2].map(|()| enter(&api, "b"));
        assert_eq!(column(&json!(joined), "id"), column(&json!(asked), "id"));
        ask("b").expect(409);
        resign(&api, &asked[0]).expect(200);
        let path = format!("{TOURNAMENTS}/cup");
        assert_eq!(column(&api.get(&path)["standings"], "player"), ["b", "=a"]);
        assert_eq!(api.get(&path)["finished"], false);

        resign(&api, &joined[1]).expect(200);
        assert_eq!(api.get(&path)["finished"], true);
        let table = api.with("accept", "text/csv").send("GET", &path, "").text;
        assert_eq!(table, "rank,player,points,wins,draws,losses\n1,'=a,1,1,0,1\n1,b,1,1,0,1\n");
        assert_eq!(rating_of(&api, "b"), Value::Null);
    }
}

#[test]
fn closing_needs_an_organiser_and_drops_only_what_has_not_begun() {
    for database in Database::each() {
        let keys = ["boss --admin", "a", "b", "c"].map(|name| database.create_key(name));
        let (_server, public) = database.serve("");
        let [boss, a, b, c] = keys.map(|key| public.with_key(&key));
        let drawish = json!({ "quiet_limit": 1 });
        let cup = json!({ "name": "cup", "players": ["a", "b", "c"], "rules": drawish });
        a.post(TOURNAMENTS, &cup).expect(403);
        boss.post(TOURNAMENTS, &cup).expect(201);
        let [first, second, waiting] = [&a, &b, &c].map(|api| enter(api, "ignored"));

        let close = format!("{TOURNAMENTS}/cup/close");
        a.send("POST", &close, "").expect(403);
        let closed = boss.send("POST", &close, "").expect(200);
        assert_eq!((&closed["finished"], &closed["games_playing"]), (&json!(false), &json!(1)));
        assert_eq!(public.finish(&path_of(&waiting))["status"], "aborted");
        ask_for_game(&c, "c", json!({ "tournament": "cup" })).expect(409);

        for (ply, (seated, played)) in
            [(&first, "a1"), (&second, "f5"), (&first, "a1a2")].iter().enumerate()
        {
            send_move(&a, seated, ply, played).expect(200);
        }
        let ended = public.get(&format!("{TOURNAMENTS}/cup"));
        assert_eq!(ended["finished"], true);
        assert_eq!(column(&ended["standings"], "points"), [0.5, 0.5, 0.0]);
        assert_eq!(column(&ended["standings"], "rank"), [1, 1, 3]);
    }
}

#[test]
fn house_levels_play_each_other_one_game_at_a_time() {
    for database in Database::each() {
        let servers = [database.serve(""), database.serve("")];
        let api = &servers[0].1;
        let made = api.post(
            TOURNAMENTS,
            &json!({ "name": "Fête 1", "players": ["level-1", "level-2", "level-3"] }),
        );
        made.expect(201);
        api.post(TOURNAMENTS, &json!({ "name": "later", "players": ["a", "b"] })).expect(201);
        eventually("it finishes", || {
            let tournament = api.get(made.headers["location"].to_str().unwrap());
            assert!(tournament["games_playing"].as_u64() <= Some(1));
            tournament["finished"] == true
        });
        assert_eq!(column(&api.get(GAMES)["games"], "status"), ["finished"; 6]);
        let listed = all_pages(api, &format!("{TOURNAMENTS}?limit=1"), "tournaments");
        assert_eq!(column(&json!(listed), "name"), ["later", "Fête 1"]);
    }
}

#[test]
fn a_bad_tournament_is_refused_at_its_field_and_the_largest_is_not() {
    let database = Database::sqlite();
    let (_server, api) = database.serve("");
    let names =
        |count: usize| json!((0..count).map(|number| number.to_string()).collect::<Vec<_>>());
    let cup = json!({ "name": "cup", "players": names(200) });
    for (field, value, pointer) in [
        ("name", json!("a/b"), "/name"),
        ("players", names(1), "/players"),
        ("players", names(201), "/players"),
        ("players", json!(["a", "b", " a"]), "/players/2"),
        ("games_per_pair", json!(3), "/games_per_pair"),
        ("games_per_pair", json!(4), "/games_per_pair"),
        ("games_per_pair", json!(i64::MAX - 1), "/games_per_pair"),
        ("rules", json!({ "quiet_limit": 0 }), "/rules/quiet_limit"),
    ] {
        assert_eq!(
            api.post(TOURNAMENTS, &with(cup.clone(), field, value)).expect(422)["pointer"],
            pointer
        );
    }
    assert_eq!(api.post(TOURNAMENTS, &cup).expect(201)["games_left"], 39_800);
    api.send("GET", &format!("{TOURNAMENTS}/%00"), "").expect(404);
}
