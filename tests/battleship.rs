//! Battleship's operations, through the library and the real binary.

mod common;

use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};
use solvery::battleship::{
    self, Cell, Culprit, Direction, History, Layouts, Method, NoShot, Preset, Recipe, Rules, Ship,
    Shot,
};
use solvery::{Budget, Invalid, Stopped};

fn call(operation: &str, request: Value) -> Result<Value, Invalid> {
    let budget = Budget::new(Duration::from_secs(60));
    Ok(solvery::call("battleship", operation, request, &budget)?.result)
}

fn ask(operation: &str, request: Value) -> Value {
    call(operation, request).unwrap()
}

fn command(arguments: &str) -> String {
    let ran = common::solvery(&format!("battleship {arguments}"), "");
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.out
}

fn shot(row: i32, column: i32, result: &str) -> Value {
    json!({ "row": row, "column": column, "result": result })
}

fn sunk(row: i32, column: i32, length: u8) -> Value {
    json!({ "row": row, "column": column, "result": "sunk", "length": length })
}

fn across(row: i32, column: i32, length: u8) -> Value {
    json!({ "row": row, "column": column, "length": length, "direction": "across" })
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn changed(mut request: Value, changes: Value) -> Value {
    request.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    request
}

#[test]
fn the_order_of_hits_and_sinkings_changes_the_odds() {
    let rules = json!({ "height": 1, "width": 6, "fleet": [2, 2] });
    let cover =
        |shots: Value| ask("analyze", json!({ "rules": rules, "shots": shots }))["cover"].take();
    let early = json!([shot(0, 2, "hit"), sunk(0, 3, 2), shot(0, 4, "hit")]);
    let late = json!([shot(0, 2, "hit"), shot(0, 4, "hit"), sunk(0, 3, 2)]);
    let never = json!([sunk(0, 3, 2), shot(0, 2, "hit"), shot(0, 4, "hit")]);
    assert_eq!(cover(early), json!([["0", "0", "1", "1", "1", "1"]]));
    assert_eq!(cover(late), json!([["0", "1", "2", "2", "2", "1"]]));
    assert_eq!(cover(never), json!([["0", "0", "0", "0", "0", "0"]]));
}

#[test]
fn an_estimate_says_that_it_is_one() {
    let request =
        json!({ "rules": { "height": 16, "width": 16, "fleet": [6, 5, 5, 4, 4, 3, 3, 2] } });
    let budget = Budget::new(Duration::from_millis(50));
    let reply = solvery::call("battleship", "analyze", request, &budget).unwrap();
    assert!(reply.answered && reply.result["exact"] == false);
    assert!(reply.result["error"]["probability"].as_f64().unwrap() > 0.0);
    assert!(reply.result["layouts"].as_str().unwrap().bytes().all(|digit| digit.is_ascii_digit()));
}

#[test]
fn move_says_why_it_has_no_shot() {
    let rules = json!({ "height": 2, "width": 2, "fleet": [2] });
    for (shots, reason) in [
        (json!([shot(0, 0, "hit"), sunk(0, 1, 2)]), "game_over"),
        (json!([shot(0, 0, "hit"), shot(0, 1, "hit")]), "no_layout"),
        (json!([shot(0, 0, "miss"), shot(1, 1, "miss")]), "no_layout"),
    ] {
        let result = ask("move", json!({ "rules": rules, "shots": shots }));
        assert_eq!((&result["shot"], &result["reason"]), (&Value::Null, &json!(reason)));
    }
}

#[test]
fn a_wrong_request_is_refused_with_a_pointer() {
    for (request, pointer) in [
        (json!({ "shots": [shot(1, 1, "miss"), shot(1, 1, "miss")] }), "/shots/1"),
        (json!({ "shots": [shot(10, 0, "miss")] }), "/shots/0"),
        (json!({ "shots": [shot(0, -1, "hit")] }), "/shots/0"),
        (json!({ "shots": [sunk(0, 0, 6)] }), "/shots/0/length"),
        (json!({ "shots": [changed(sunk(0, 0, 2), shot(0, 0, "miss"))] }), "/shots/0/length"),
        (json!({ "shots": [{ "row": 0, "column": 0 }] }), "/shots/0/result"),
        (json!({ "rules": "small", "shots": [sunk(0, 0, 2)] }), "/shots/0/result"),
        (json!({ "rules": "huge" }), "/rules"),
        (json!({ "rules": { "width": 17 } }), "/rules/width"),
        (json!({ "rules": { "fleet": [] } }), "/rules/fleet"),
        (json!({ "rules": { "fleet": [2, 0] } }), "/rules/fleet/1"),
    ] {
        for operation in ["analyze", "move"] {
            let refusal = call(operation, request.clone()).unwrap_err().to_string();
            assert!(refusal.starts_with(&format!("{pointer}: ")), "{refusal}");
        }
    }
}

#[test]
fn every_trace_verifies_by_its_shots_and_by_its_boards() {
    let mut rng = Rng::with_seed(1);
    for seed in 0..90 {
        let (rules, hits, water) =
            [("small", 6, 30), ("classic", 17, 83), ("russian", 20, 80)][seed % 3];
        let misses = rng.usize(..=water);
        let boards = 1 + hits + misses + rng.usize(..3);
        let order = json!({ "rules": rules, "misses": misses, "boards": boards, "seed": seed });
        let trace = ask("trace", order.clone());
        assert_eq!(list(&trace["boards"]).len(), boards);
        assert_eq!(list(&trace["shots"]).len(), hits + misses);
        let verdict =
            json!({ "valid": true, "problems": [], "finished": true, "shots": trace["shots"] });
        for field in ["shots", "boards"] {
            let game = json!({ "rules": rules, "ships": trace["ships"], field: trace[field] });
            assert_eq!(ask("verify", game), verdict);
        }
        let opening = &list(&trace["shots"])[..rng.usize(..=hits + misses)];
        let again = ask("trace", changed(order, json!({ "shots": opening })));
        assert!(list(&again["shots"]).starts_with(opening), "{again}");
    }
}

#[test]
fn a_trace_is_impossible_only_if_it_is_so_for_every_layout() {
    let rules = json!({ "height": 1, "width": 7, "fleet": [2, 1] });
    let mut rng = Rng::with_seed(2);
    for seed in 0..300 {
        let mut columns: Vec<i32> = (0..7).collect();
        rng.shuffle(&mut columns);
        columns.truncate(rng.usize(..=7));
        let results = [None, None, None, None, Some("miss"), Some("hit"), Some("sunk")];
        let strike = |column| json!({ "row": 0, "column": column, "result": rng.choice(results) });
        let shots: Value = columns.into_iter().map(strike).collect();
        let order = json!({ "rules": rules, "shots": shots, "misses": rng.u8(..5), "seed": seed });
        let found = |order| ask("trace", order)["outcome"] == "found";
        let layouts = (0..6).flat_map(|a| (0..7).map(move |b| [across(0, a, 2), across(0, b, 1)]));
        let mut orders = layouts.map(|ships| changed(order.clone(), json!({ "ships": ships })));
        assert_eq!(found(order.clone()), orders.any(found), "{order}");
    }
}

#[test]
fn a_trace_finds_what_chance_would_not() {
    let corner = (0..17).map(|cell| json!({ "row": cell / 6, "column": cell % 6 }));
    for order in [
        json!({ "shots": corner.collect::<Value>() }),
        json!({ "rules": { "height": 15, "width": 15, "fleet": vec![1; 64], "touching": false } }),
        json!({ "rules": { "height": 7, "width": 7, "preset": "russian" } }),
    ] {
        assert_eq!(ask("trace", order)["outcome"], "found");
    }
}

#[test]
fn an_impossible_trace_says_why() {
    let ships = [across(0, 0, 2), across(1, 0, 2), across(1, 1, 2)];
    for (order, words) in [
        (json!({ "boards": 9, "misses": 3 }), "take 10 boards"),
        (json!({ "misses": 31 }), "no room"),
        (json!({ "shots": [shot(0, 0, "miss")] }), "too many misses"),
        (json!({ "shots": [shot(6, 0, "hit")] }), "off the 6x6 board"),
        (json!({ "ships": ships }), "overlaps"),
        (json!({ "rules": { "preset": "russian", "height": 6, "width": 6 } }), "does not fit"),
    ] {
        let trace = ask("trace", changed(json!({ "rules": "small" }), order));
        assert_eq!(trace["outcome"], "impossible");
        assert!(trace["reason"].as_str().unwrap().contains(words), "{trace}");
    }
}

#[test]
fn verify_names_each_kind_of_corruption() {
    let rules = json!({ "height": 1, "width": 5, "fleet": [2, 1], "touching": false });
    let game = json!({ "rules": rules, "ships": [across(0, 0, 2), across(0, 3, 1)] });
    let whole = [shot(0, 0, "hit"), sunk(0, 1, 2), sunk(0, 3, 1)];
    let boards =
        |rows: &str| json!({ "boards": rows.split(' ').map(|row| [row]).collect::<Vec<_>>() });
    for (change, code, pointer) in [
        (json!({ "ships": [across(0, 0, 2)] }), "wrong-fleet", "/ships"),
        (json!({ "ships": [across(0, 4, 2), across(0, 0, 1)] }), "ship-off-board", "/ships/0"),
        (json!({ "ships": [across(0, 0, 2), across(0, 1, 1)] }), "ships-overlap", "/ships/1"),
        (json!({ "ships": [across(0, 0, 2), across(0, 2, 1)] }), "ships-touch", "/ships/1"),
        (json!({ "shots": [shot(-1, 0, "miss")] }), "shot-off-board", "/shots/0"),
        (json!({ "shots": [whole[0], whole[0]] }), "repeated-shot", "/shots/1"),
        (
            json!({ "shots": [whole[0], whole[1], whole[2], shot(0, 2, "miss")] }),
            "shot-after-end",
            "/shots/3",
        ),
        (json!({ "shots": [shot(0, 3, "hit")] }), "wrong-result", "/shots/0"),
        (json!({ "shots": [sunk(0, 3, 2)] }), "wrong-result", "/shots/0"),
        (boards("##.#"), "malformed-board", "/boards/0"),
        (boards("##.#?"), "malformed-board", "/boards/0"),
        (boards("x#.#."), "wrong-first-board", "/boards/0"),
        (boards("##.#. ##x#."), "wrong-ships", "/boards/1"),
        (boards("##.#. xx.#."), "many-strikes", "/boards/1"),
        (boards("##.#. ##.#."), "idle-before-end", "/boards/1"),
        (boards("##.#. x#.#. #x.#."), "strike-undone", "/boards/2"),
        (boards("##.#. x#.#. xx.#. xx.x. xxox."), "shot-after-end", "/boards/4"),
        (changed(boards("##.#."), json!({ "shots": whole })), "boards-differ", "/boards"),
    ] {
        let verdict = ask("verify", changed(game.clone(), change));
        let [problem] = list(&verdict["problems"]) else { panic!("{verdict}") };
        assert_eq!([&problem["code"], &problem["pointer"]], [code, pointer]);
        assert_eq!(verdict["valid"], false);
    }
}

#[test]
fn the_examples_print_for_people() {
    let map = command("analyze examples/battleship.txt");
    assert!(map.contains('█') && map.ends_with(", exactly\n"), "{map}");
    assert_eq!(map.lines().count(), 12);
    assert!(command("move examples/battleship.txt").contains("chance of a hit"));
    let trace = command("trace examples/battleship-trace.json --text");
    assert!(trace.contains("row 0, column 0: miss\no") && trace.matches("idle").count() == 2);
}

fn ample() -> Budget {
    Budget::new(Duration::from_secs(600))
}

fn cell(row: usize, column: usize) -> Cell {
    Cell::new(row, column).unwrap()
}

fn square(side: usize, fleet: &[usize]) -> Rules {
    Rules::default().with_size(side, side).unwrap().with_fleet(fleet).unwrap()
}

#[test]
fn a_parsed_history_gives_exact_odds_and_prints_back() {
    let history =
        History::from_text(Rules::default(), include_str!("../examples/battleship.txt")).unwrap();
    assert_eq!(History::from_text(Rules::default(), &history.to_string()).as_ref(), Ok(&history));
    assert_eq!("6 8 SUNK 3".parse(), Ok(Shot::sunk(cell(6, 8), 3)));
    let odds = battleship::odds(&history, 1, &ample()).unwrap();
    assert_eq!(odds.layouts(), Layouts::Exactly(14_435_418));
    assert_eq!((odds.sampling_error(), odds.stopped()), (None, None));
    assert_eq!(odds.cover(cell(7, 3)), odds.layouts());
    assert_eq!(odds.probability(cell(4, 4)), 0.0);
    assert_eq!(odds.probability(cell(15, 15)), 0.0);
}

#[test]
fn a_refused_shot_leaves_the_history_as_it_was() {
    let mut history = History::new(square(4, &[2]));
    history.record(Shot::miss(cell(0, 0))).unwrap();
    let before = history.clone();
    for (shot, code) in [
        (Shot::hit(cell(0, 0)), "illegal-shot"),
        (Shot::hit(cell(4, 0)), "illegal-shot"),
        (Shot::sunk(cell(1, 1), 258), "illegal-shot"),
        (Shot::at(cell(1, 1)), "missing-field"),
    ] {
        assert_eq!(history.record(shot).unwrap_err().code(), code);
        assert_eq!(history, before);
    }
}

#[test]
fn arguments_out_of_range_are_refused() {
    for refusal in [
        Cell::new(16, 0).err(),
        Ship::new(cell(0, 0), 0, Direction::Down).err(),
        Rules::default().with_size(0, 5).err(),
        Rules::default().with_fleet(&[]).err(),
        Rules::default().with_fleet(&[usize::MAX]).err(),
    ] {
        assert_eq!(refusal.unwrap().code(), "out-of-range");
    }
    assert!("16 0 miss".parse::<Shot>().is_err());
}

#[test]
fn a_typed_trace_is_verified_and_leaves_no_shot_to_choose() {
    let rules = Preset::Russian.rules();
    let recipe = Recipe::new(rules.clone()).with_misses(5).with_opening(&[Shot::hit(cell(2, 2))]);
    let game = battleship::trace(&recipe, u64::MAX, &ample()).unwrap().unwrap();
    assert_eq!((game.shots().len(), game.boards().len()), (25, 26));
    let verdict = battleship::verify(&rules, game.ships(), game.shots());
    assert!(verdict.violations().is_empty() && verdict.is_finished());
    let history = History::from_shots(rules, game.shots()).unwrap();
    assert_eq!(battleship::choose_shot(&history, 1, &ample()), Err(NoShot::GameOver));
    assert!(battleship::trace(&recipe.with_misses(usize::MAX), 1, &ample()).unwrap().is_err());
}

#[test]
fn a_violation_names_its_culprit() {
    let down = |row, column| Ship::new(cell(row, column), 2, Direction::Down).unwrap();
    let shots = [Shot::at(cell(0, 0)), Shot::hit(cell(2, 2))];
    let verdict = battleship::verify(&square(3, &[2, 2]), &[down(0, 0), down(15, 15)], &shots);
    let found: Vec<_> =
        verdict.violations().iter().map(|one| (one.code(), one.culprit())).collect();
    assert_eq!(found, [("ship-off-board", Culprit::Ship(1)), ("wrong-result", Culprit::Shot(1))]);
    assert_eq!(verdict.shots(), [Shot::hit(cell(0, 0)), Shot::miss(cell(2, 2))]);
}

#[test]
fn every_search_says_why_it_stopped() {
    let russian = History::new(Preset::Russian.rules());
    // There is one layout, which random draws do not find.
    let packed = square(15, &[1; 64]).with_touching(false);
    let cancelled = ample();
    cancelled.stop();
    for (budget, reason) in
        [(Budget::new(Duration::ZERO), Stopped::Time), (cancelled, Stopped::Cancelled)]
    {
        let estimate = battleship::odds(&russian, 1, &budget).unwrap();
        assert_eq!((estimate.method(), estimate.stopped()), (Method::Sampling, Some(reason)));
        assert_eq!(battleship::odds(&History::new(packed.clone()), 1, &budget).err(), Some(reason));
        assert_eq!(battleship::choose_shot(&russian, 1, &budget).unwrap().stopped(), Some(reason));
        assert_eq!(battleship::trace(&Recipe::new(packed.clone()), 1, &budget), Err(reason));
    }
}

#[test]
fn a_lack_of_memory_is_reported_but_a_limit_on_effort_is_not() {
    let no_memory = Budget::with_megabytes(Duration::MAX, 0);
    let russian = History::new(Preset::Russian.rules());
    assert_eq!(battleship::odds(&russian, 1, &no_memory).unwrap().stopped(), Some(Stopped::Memory));
    let tiny = History::new(square(4, &[3, 2]));
    let starved = battleship::choose_shot(&tiny, 1, &no_memory).unwrap();
    assert_eq!((starved.stopped(), starved.expected_shots()), (Some(Stopped::Memory), None));
    let sampled = battleship::choose_shot(&russian, 1, &ample()).unwrap();
    assert_eq!((sampled.stopped(), sampled.is_exact()), (None, false));
}

#[test]
fn a_first_shot_in_another_notation_is_not_taken_for_a_title() {
    let analyze =
        |first| common::solvery("battleship analyze --json", format!("{first}\n0 0 miss"));
    for first in ["E5 hit", "hit 4 4", "(4,4) hit"] {
        let result: Value = analyze(first).out.parse().unwrap();
        assert_eq!(result["layouts"], "2996599830", "{first}");
    }
    let refused = analyze("russian");
    assert!(refused.code == 2 && refused.err.contains("--preset"), "{}", refused.err);
}
