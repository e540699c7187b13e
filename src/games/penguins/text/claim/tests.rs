use proptest::prelude::*;

use crate::games::penguins::rules::{Claim, Expression, Rules, Variant};

fn read(text: &str) -> Result<Expression, String> {
    let claim = Claim::always(&Rules::of(3, 2, Variant::Original), text);
    claim.map(|claim| claim.statement).map_err(|fault| fault.to_string())
}

#[test]
fn operators_bind_as_the_manual_says() {
    let alike = [
        ("true || false && true", "true || (false && true)"),
        ("true -> false -> true", "true -> (false -> true)"),
        ("true || false -> true && false", "!(true || false) || (true && false)"),
        ("!p0.stunned == true", "(!p0.stunned) == true"),
        ("-p0.row + 1 < 2 && true", "(((-p0.row) + 1) < 2) && true"),
        ("3 - 2 - 1 == 0", "3 + -2 + -1 == 0"),
        ("p0.row<-1->p0.row>-1", "(p0.row < -1) -> (p0.row > -1)"),
        ("all(p: any(p: p.stunned))", "all(a: any(b: b.stunned))"),
        ("all(p0, p1: p0.row == p1.row)", "all(p, q: p.row == q.row)"),
        ("any(alligator: alligator != p1)", "any(p: p != p1)"),
        ("\u{feff}all (\r\n\tp\u{a0}: p . stunned )\n", "all(p:p.stunned)"),
    ];
    for (text, plain) in alike {
        assert_eq!(read(text).unwrap(), read(plain).unwrap(), "{text}");
    }
}

#[test]
fn a_fault_gives_its_column_and_what_was_expected() {
    let faults = [
        ("", "column 1: expected a value"),
        ("p1.heath < 3", "column 4: expected one of health, points,"),
        ("p2.row == 0", "column 1: expected a penguin that is playing (p0 to p1,"),
        ("all(p: true) && p.stunned", "column 17: expected a penguin that is playing"),
        ("health > 0", "column 1: expected a penguin before its field, as in p0.health"),
        ("status == tie", "column 11: expected status, playing, won, tied,"),
        ("p1.points", "column 1: expected a truth, found a number"),
        ("all(p: p.health)", "column 8: expected a truth, found a number"),
        ("true && (1 + 2)", "column 9: expected a truth, found a number"),
        ("!p0.health == 3", "column 2: expected a truth, found a number"),
        ("p0.stunned + 1 > 0", "column 1: expected a number, found a truth"),
        ("status < won", "column 1: expected a number, found a status"),
        ("p1.earmuffs != tied", "column 16: expected a card's condition (held, armed or used)"),
        ("(p1.stunned", "column 12: expected an operator or a closing bracket, found the end"),
        ("p0.stunned)", "column 11: expected an operator or the end of the claim, found \")\""),
        ("true &&", "column 8: expected a value"),
        ("true && -> false", "column 9: expected a value"),
        ("p0.", "column 4: expected a field"),
        ("1 < 2 < 3", "column 7: comparisons do not chain"),
        ("all p: true", "column 5: expected an opening bracket"),
        ("all(p.stunned)", "column 6: expected a colon"),
        ("all(p, q, r: true)", "column 9: expected a colon after one name or two"),
        ("all(p, p: true)", "column 8: expected a new name"),
        ("all(won: true)", "column 5: expected a new name"),
        ("1234567890123456 > 0", "column 1: a number has at most 15 digits"),
        ("all(é: é.row > 0.5)", "column 17: expected an operator or a closing bracket"),
    ];
    for (text, beginning) in faults {
        let message = read(text).unwrap_err();
        assert!(message.starts_with(beginning), "{text}: {message}");
    }
}

#[test]
fn another_languages_operator_is_answered_with_ours() {
    let spellings = [
        ("status = won", "=="),
        ("true and false", "&&"),
        ("true | false", "||"),
        ("not p0.stunned", "!"),
        ("true => false", "->"),
        ("true <-> false", "=="),
        ("p0.row ≤ 1", "<="),
    ];
    for (text, ours) in spellings {
        let message = read(text).unwrap_err();
        assert!(message.ends_with(&format!("which is written {ours}")), "{text}: {message}");
    }
}

#[test]
fn every_way_to_nest_counts_up_to_32() {
    for (opening, closing) in [("(", ")"), ("!", ""), ("any(p: ", ")"), ("true -> ", "")] {
        let nest = |depth| format!("{}true{}", opening.repeat(depth), closing.repeat(depth));
        assert!(read(&nest(32)).is_ok(), "{opening}");
        assert!(read(&nest(33)).unwrap_err().ends_with("nests at most 32 deep"), "{opening}");
    }
    let negatives = |depth| format!("{}1 < 2", "-".repeat(depth));
    assert!(read(&negatives(32)).is_ok());
    assert_eq!(read(&negatives(33)).unwrap_err(), "column 33: a claim nests at most 32 deep");
    assert!(read(&format!("{}1 - 1 != 2{}", "(".repeat(32), ")".repeat(32))).is_ok());
}

#[test]
fn a_claim_has_at_most_2000_characters_however_it_spends_them() {
    let longest = format!("{}11>0", "1+".repeat(998));
    assert!(read(&longest).is_ok());
    assert!(read(&format!("true{}", "\u{3000}".repeat(1996))).is_ok());
    assert!(read(&format!("{longest} ")).unwrap_err().contains("at most 2000 characters"));
}

proptest! {
    #[test]
    fn any_run_of_tokens_is_read_or_refused_at_a_column(
        text in r"(all\(|count\(|p|p0|\.|row|stunned|status|won|true|[0-9]|[(),:!<>=+é ]|-|->|&&){0,14}"
    ) {
        if let Err(message) = read(&text) {
            let (column, _) = message.strip_prefix("column ").unwrap().split_once(':').unwrap();
            prop_assert!(column.parse::<usize>().unwrap() <= text.chars().count() + 1);
        }
    }
}
