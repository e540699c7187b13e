//! Power Penguins' operations, as a caller sees them.

mod common;

use std::time::Duration;

use serde_json::{Value, json};
use solvery::penguins::Direction::{North, South};
use solvery::penguins::{self, Card, Choice, Condition, Game, Property, Rules, Status};
use solvery::{Budget, Invalid, Reply, Stopped};

fn call(operation: &str, request: Value, limit: Duration) -> Result<Reply, Invalid> {
    solvery::call("penguins", operation, request, &Budget::new(limit))
}

fn result(operation: &str, request: Value) -> Value {
    let reply = call(operation, request, Duration::MAX).unwrap();
    assert!(reply.answered);
    reply.result
}

/// The pointer of the refusal.
fn refused_at(operation: &str, request: Value) -> String {
    let message = call(operation, request, Duration::MAX).unwrap_err().to_string();
    message.split(':').next().unwrap().to_owned()
}

fn printed(operation: &str, file: &str) -> String {
    let ran = common::solvery(&format!("penguins {operation} {file} --text"), "");
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.out
}

fn won_game() -> Value {
    serde_json::from_str(include_str!("../examples/penguins-game.json")).unwrap()
}

#[test]
fn the_manual_shows_the_counterexample_as_it_is_printed() {
    let text = printed("check", "examples/penguins-check.json");
    assert!(text.contains("slingshot armed"));
    assert!(include_str!("../docs/penguins.md").contains(&text), "{text}");
}

#[test]
fn a_game_is_told_to_its_end() {
    let text = printed("simulate", "examples/penguins-game.json");
    assert!(text.contains("0 plays slingshot, stays, throws north-east, hits 1\n"), "{text}");
    assert!(text.ends_with("Penguin 0 has won.\n"), "{text}");
}

#[test]
fn a_counterexample_replays_through_simulate() {
    for property in ["cards_held_xor_used", "game_ends"] {
        let found = result("check", json!({ "property": property }))["counterexample"].take();
        let replayed = result("simulate", json!({ "turns": found["turns"] }));
        for field in ["start", "actions", "states"] {
            assert_eq!(found[field], replayed[field]);
        }
    }
}

#[test]
fn random_turns_repeat_with_their_seed_and_are_legal() {
    let rules = json!({ "board": 5, "penguins": 3, "points_to_win": 10 });
    let game = result("simulate", json!({ "rules": rules, "random_turns": 300 }));
    let again = json!({ "rules": rules, "random_turns": 300, "seed": game["seed"] });
    assert_eq!(result("simulate", again), game);
    let replayed = result("simulate", json!({ "rules": rules, "turns": game["turns"] }));
    assert_eq!(replayed["states"], game["states"]);
}

#[test]
fn rules_out_of_range_are_pointed_at() {
    let faults =
        [("board", 4), ("board", 11), ("penguins", 1), ("points_to_win", 0), ("tie_limit", 61)];
    for (field, value) in faults {
        let pointer = refused_at("explore", json!({ "rules": { field: value } }));
        assert_eq!(pointer, format!("/rules/{field}"));
    }
    assert_eq!(refused_at("explore", json!({ "max_turns": 0 })), "/max_turns");
    assert_eq!(refused_at("explore", json!({ "max_turns": 2, "total_only": true })), "/total_only");
    assert_eq!(refused_at("simulate", json!({ "random_turns": 2001 })), "/random_turns");
    assert_eq!(refused_at("simulate", json!({})), "/turns");
}

#[test]
fn illegal_choices_are_pointed_at() {
    let changed = |change: fn(&mut Value)| {
        let mut game = won_game();
        change(&mut game);
        refused_at("simulate", game)
    };
    fn add_turn(game: &mut Value) {
        let turns = game["turns"].as_array_mut().unwrap();
        turns.push(turns[2].clone());
    }
    assert_eq!(changed(|game| game["turns"][1][0]["distance"] = 6.into()), "/turns/1/0/distance");
    assert_eq!(changed(|game| game["rules"]["penguins"] = 3.into()), "/turns/0");
    assert_eq!(changed(add_turn), "/turns/3");
    let snowshoes_off_the_board = |game: &mut Value| {
        add_turn(game);
        game["rules"]["points_to_win"] = 9.into();
        game["turns"][2][1]["card"] = Value::Null;
    };
    assert_eq!(changed(snowshoes_off_the_board), "/turns/3/1/card");
}

#[test]
fn reaching_max_turns_is_an_answer_and_running_out_of_time_is_not() {
    assert_eq!(
        result("explore", json!({ "rules": { "penguins": 2 }, "max_turns": 2 })),
        json!({ "states": "6109", "by_turn": ["52", "6109"], "complete": false })
    );
    assert_eq!(
        result("explore", json!({ "rules": { "penguins": 2 }, "total_only": true })),
        json!({ "states": "583808", "by_turn": [], "complete": true })
    );
    let count = call("explore", json!({}), Duration::ZERO).unwrap();
    assert_eq!((count.answered, &count.result["complete"]), (false, &json!(false)));
    let check =
        call("check", json!({ "property": "on_board_xor_stunned" }), Duration::ZERO).unwrap();
    assert_eq!((check.answered, &check.result["verdict"]), (false, &json!("unknown")));
}

#[test]
fn a_game_is_played_turn_by_turn_and_a_refused_turn_changes_nothing() {
    let rules = Rules::default().with_penguins(2).unwrap();
    let idle = Choice { card: None, distance: 0, step: North, throw: South, face: North };
    let slinging = Choice { card: Some(Card::Slingshot), throw: North, ..idle };
    let mut game = Game::new(rules.with_points_to_win(1).unwrap());
    assert_eq!(game.play(&[idle]).unwrap_err().code(), "invalid-value");
    assert_eq!(
        game.play(&[idle, Choice { distance: 6, ..idle }]).unwrap_err().code(),
        "out-of-range"
    );
    assert_eq!(game.turns().len(), 0);

    game.play(&[slinging, idle]).unwrap();
    assert_eq!(game.points(), [1, 0]);
    assert_eq!(game.penguins()[0].cards[Card::Slingshot], Condition::Used);
    assert_eq!(game.penguins()[1].health, 2);
    assert_eq!(game.status(), Status::Won);
    assert_eq!(game.play(&[idle, idle]).unwrap_err().code(), "game-over");
}

#[test]
fn a_typed_search_that_stops_says_why() {
    let rules = Rules::default();
    let spent = Budget::new(Duration::ZERO);
    let finding = penguins::check(&rules, Property::OnBoardXorStunned, &spent);
    assert_eq!(finding.stopped(), Some(Stopped::Time));
    assert!(!finding.holds() && finding.counterexample().is_none());

    let cancelled = Budget::new(Duration::MAX);
    cancelled.stop();
    assert_eq!(penguins::explore(&rules, None, &cancelled).stopped(), Some(Stopped::Cancelled));

    let cramped = Budget::with_megabytes(Duration::MAX, 4);
    assert_eq!(penguins::explore(&rules, None, &cramped).stopped(), Some(Stopped::Memory));
    let reply = solvery::call("penguins", "explore", json!({}), &cramped).unwrap();
    assert_eq!(reply.stopped, Some(Stopped::Memory));
}

#[test]
fn a_property_is_read_by_the_name_that_it_prints() {
    assert_eq!(Property::GameEnds.to_string().parse(), Ok(Property::GameEnds));
    assert!("fair".parse::<Property>().unwrap_err().to_string().contains("cards_held_xor_used"));
}
