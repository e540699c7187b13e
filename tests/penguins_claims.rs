//! Claims of one's own about Power Penguins, as a caller sees them.

mod common;

use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};
use solvery::penguins::{self, Claim, Rules, Status};
use solvery::{Budget, Invalid, Reply, Stopped};

fn call(request: Value, budget: &Budget) -> Result<Reply, Invalid> {
    solvery::call("penguins", "check", request, budget)
}

fn checked(request: Value) -> Value {
    call(request, &Budget::new(Duration::MAX)).unwrap().result
}

fn printed(request: Value) -> String {
    let ran = common::solvery("penguins check --text", request.to_string());
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.out
}

/// What the script in `examples/` says of a result, or its complaint.
fn confirm(result: &Value) -> Result<String, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, result.to_string()).unwrap();
    let mut script = Command::new("python3");
    let ran = script.arg("examples/penguins_certificate.py").arg(file.path()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if ran.status.success() { Ok(text(ran.stdout)) } else { Err(text(ran.stderr)) }
}

#[test]
fn a_witness_and_a_counterexample_are_games_that_simulate_replays() {
    let rules = json!({ "penguins": 2 });
    let questions = [
        ("reachable", "status == tied", "holds", "witness", "counterexample"),
        ("always", "status != tied", "violated", "counterexample", "witness"),
    ];
    for (mode, claim, verdict, given, absent) in questions {
        let result = checked(json!({ "rules": rules, mode: claim }));
        assert_eq!((&result["verdict"], &result["safe_turns"]), (&json!(verdict), &json!(6)));
        assert!(result[absent].is_null());
        let game = &result[given];
        assert_eq!(game["states"][6]["status"], "tied");

        let replay = json!({ "rules": rules, "turns": game["turns"] });
        let replayed = solvery::call("penguins", "simulate", replay, &Budget::new(Duration::MAX));
        assert_eq!(replayed.unwrap().result["states"], game["states"]);
    }
}

#[test]
fn a_counterexample_names_a_penguin_only_if_the_claim_is_about_each() {
    let culprit = |claim| checked(json!({ "always": claim }))["counterexample"]["penguin"].take();
    assert_eq!(culprit("all(p: p == p2 -> p.health < 4)"), 2);
    assert_eq!(culprit("any(p: p.health < 4)"), Value::Null);
}

#[test]
fn the_text_form_says_what_was_shown_and_how() {
    let about_two = |mode: &str, claim| printed(json!({ "rules": { "penguins": 2 }, mode: claim }));
    assert_eq!(
        about_two("reachable", "p1.column == 1\n  && p1.row == 1"),
        "reachable p1.column == 1 && p1.row == 1: violated, by induction over 636 states of single penguins\n"
    );
    assert!(
        about_two("reachable", "status == tied").ends_with(
            "The game is tied.\n\nThe claim is true here. No shorter game gets there.\n"
        )
    );
    assert!(about_two("always", "p0.points == 0").ends_with("No shorter game breaks it.\n"));
    assert!(
        about_two("always", "p1.points < 5 || p0.points > 3").contains(": holds, by a backward")
    );
}

#[test]
fn the_manual_gives_each_built_in_claim_as_it_is_checked() {
    for property in ["on_board_xor_stunned", "stunned_iff_no_health", "cards_held_xor_used"] {
        let rules = json!({ "variant": "repaired" });
        let result = checked(json!({ "rules": rules, "property": property, "certificate": true }));
        let statement = result["certificate"]["always"].as_str().unwrap();
        assert!(include_str!("../docs/penguins.md").contains(&format!("`{statement}`")));
    }
}

#[test]
fn a_request_has_exactly_one_claim_and_its_faults_are_pointed_at() {
    let refusals = [
        (json!({}), "/property: give property, always or reachable"),
        (json!({ "property": "game_ends", "always": "true" }), "/always: give only one"),
        (json!({ "always": "true", "reachable": "true" }), "/reachable: give only one"),
        (json!({ "reachable": "p3.row" }), "/reachable: column 1: expected a truth"),
        (json!({ "rules": { "penguins": 3 }, "always": "!p3.stunned" }), "/always: column 2:"),
    ];
    for (request, beginning) in refusals {
        let refusal = call(request, &Budget::new(Duration::MAX)).unwrap_err().to_string();
        assert!(refusal.starts_with(beginning), "{refusal}");
    }
}

#[test]
fn a_search_that_is_cut_short_settles_neither_kind_of_claim() {
    let rules = Rules::default().with_board(5).unwrap().with_tie_limit(50).unwrap();
    let claims =
        [Claim::reachable(&rules, "status == tied"), Claim::always(&rules, "status != tied")];
    for claim in claims {
        let finding =
            penguins::check_claim(&claim.unwrap(), &Budget::with_megabytes(Duration::MAX, 16));
        assert_eq!((finding.stopped(), finding.safe_turns()), (Some(Stopped::Memory), Some(1)));
        assert!(
            !finding.holds() && finding.witness().is_none() && finding.counterexample().is_none()
        );
    }
    let reply =
        call(json!({ "reachable": "status == tied" }), &Budget::new(Duration::ZERO)).unwrap();
    assert_eq!((reply.answered, &reply.result["verdict"]), (false, &json!("unknown")));
}

#[test]
fn a_long_game_is_found_as_well_as_a_short_one() {
    let rules = Rules::default().with_penguins(2).unwrap().with_tie_limit(60).unwrap();
    let claim = Claim::reachable(&rules, "status == tied").unwrap();
    let finding = penguins::check_claim(&claim, &Budget::new(Duration::MAX));
    let game = finding.witness().unwrap();
    assert_eq!((game.status(), game.points()), (Status::Tied, &[61, 61][..]));
}

#[test]
fn the_script_confirms_every_kind_of_certificate() {
    let requests = [
        json!({ "property": "stunned_iff_no_health" }),
        json!({ "rules": { "variant": "repaired", "penguins": 3 }, "property": "cards_held_xor_used" }),
        json!({ "rules": { "board": 5, "penguins": 2 }, "reachable": "p0.row == 2 && p0.column == 2" }),
        json!({ "always": "count(p: p.health == 4 && p.earmuffs != used) == 0" }),
        json!({ "always": "all(p, q: p != q -> -p.row + q.row <= 3 || false)" }),
    ];
    for mut request in requests {
        assert!(checked(request.clone())["certificate"].is_null());
        request["certificate"] = true.into();
        assert!(confirm(&checked(request)).unwrap().starts_with("Confirmed for "));
    }
    let by_search = checked(json!({ "always": "p0.points < 9", "certificate": true }));
    assert!(confirm(&by_search).unwrap_err().starts_with("There is no certificate"));
}

#[test]
fn the_script_refuses_a_certificate_that_was_tampered_with() {
    let sound = checked(json!({ "always": "all(p: p.health <= 4)", "certificate": true }));
    let complaint = |tamper: fn(&mut Value)| {
        let mut result = sound.clone();
        tamper(&mut result["certificate"]);
        confirm(&result).unwrap_err()
    };
    fn last_set(certificate: &mut Value) -> &mut Vec<Value> {
        certificate["penguins"][3].as_array_mut().unwrap()
    }
    assert!(complaint(|it| drop(last_set(it).remove(0))).contains("penguin 3's start is missing"));
    assert!(complaint(|it| drop(last_set(it).pop())).contains("take penguin 3 out of its set"));
    assert!(complaint(|it| it["always"] = "p3.health <= 3".into()).contains("claim is not true"));
    assert!(complaint(|it| it["always"] = "status == won".into()).contains("Not confirmed"));
    assert!(complaint(|it| it["penguins"] = json!([])).contains("sets for 0 penguins"));
    assert!(complaint(|it| it["always"] = "é".into()).contains("not a certificate"));
    assert!(complaint(|it| it["penguins"] = json!([[{}]])).contains("not a certificate"));
}
