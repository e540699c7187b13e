//! Bimaru's variants through the real binary, as JSON and as published.

mod bimaru_support;
mod common;

use serde_json::json;

use bimaru_support::result;
use common::solvery;

const DIGITAL: &str = include_str!("../examples/variants/digital.txt");
const RETROGRADE: &str = include_str!("../examples/variants/retrograde.txt");
const BATTLEMINES: &str = include_str!("../examples/variants/battlemines.txt");

#[test]
fn each_published_variant_is_read_however_it_is_saved() {
    for (text, solution) in [
        (DIGITAL, "..c..c\nt.....\nm..t.c\nb..b..\n......\n.lr...\n"),
        (RETROGRADE, "c..t.t\n...b.m\n.....b\n..c...\nc.....\n....lr\n"),
        (BATTLEMINES, "..c.c.\n......\nc..t..\n...m.t\n.t.b.b\n.b....\n"),
    ] {
        let windows = format!("\u{feff}Sunday\n{}", text.to_uppercase().replace('\n', " \r\n\r\n"));
        let (keys, cells) = text.split_once("problem").unwrap();
        let side_by_side = format!("{keys}problem{}", cells.replace(' ', ""));
        for saved in [text, &windows, &side_by_side] {
            assert_eq!(solvery("bimaru solve", saved).out, solution, "{saved}");
            assert_eq!(solvery("bimaru count", saved).out, "1\n");
        }
    }
    let all = solvery("bimaru count", [DIGITAL, RETROGRADE, BATTLEMINES].join("\n")).out;
    assert_eq!(all.lines().filter(|line| *line == "1").count(), 3);
}

#[test]
fn retroships_is_read_from_a_link_or_a_file_unless_a_cell_is_empty() {
    let link = "https://puzz.link/p?retroships/3/2/346100/1/21o";
    let file = "pzprv3\nretroships\n2\n3\n1\n21o\n3 4 6\n1 0 0\n# # .\n. . .\n0\n";
    for text in [link, file] {
        assert_eq!(solvery("bimaru solve", text).out, "lr.\n...\n");
    }
    for text in [link.replace("346", "34g"), file.replace("4 6", "4 .")] {
        let ran = solvery("bimaru solve", text);
        assert!(
            ran.code == 2 && ran.err.contains("row 0, column 2 is an empty cell"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn a_malformed_variant_is_refused_where_it_is_wrong() {
    let number = |row| json!([{ "row": row, "column": 0, "count": 1 }]);
    for (puzzle, words) in [
        (json!({ "height": 2, "width": 2 }), "/puzzle/rows: missing field"),
        (json!({ "numbers": number(0), "height": 2 }), "/puzzle/width: missing field"),
        (json!({ "numbers": number(2), "height": 2, "width": 2 }), "/puzzle/numbers/0: row 2"),
        (json!({ "numbers": [], "height": 33, "width": 2 }), "/puzzle/height: height must be"),
        (json!({ "weights": [] }), "/puzzle/weights: a board's sides"),
        (json!({ "weights": [[1, 2], [3]] }), "/puzzle/weights/1: this row has 1 cell,"),
        (json!({ "weights": [[1, 100]] }), "/puzzle/weights/0/1: a weight is from 0 to 99"),
        (json!({ "weights": [[1]], "rows": [1, 0] }), "/puzzle/weights: this has 1 row,"),
        (
            json!({ "weights": [[1]], "width": 2 }),
            "/puzzle/width: width is 2, but the puzzle has 1 column\n",
        ),
        (json!({ "weights": [[1]], "segments": ["cc"] }), "/puzzle/segments/0: this row has 2"),
        (json!({ "segments": ["c.", "w."] }), "/puzzle/segments/1: a segment is one of"),
    ] {
        let ran = solvery("bimaru solve", json!({ "puzzle": puzzle }).to_string());
        assert!(ran.code == 2 && ran.err.contains(words), "{puzzle}: {}", ran.err);
    }
    let ran = solvery("bimaru solve", BATTLEMINES.replacen("- -", "- q", 1));
    assert!(ran.err.contains("line 6: a cell is - or a number"), "{}", ran.err);
}

#[test]
fn hints_and_grades_refuse_a_variant_by_name() {
    for operation in ["hint", "grade"] {
        for (text, field) in
            [(DIGITAL, "weights"), (RETROGRADE, "segments"), (BATTLEMINES, "numbers")]
        {
            let ran = solvery(&format!("bimaru {operation}"), text);
            assert!(ran.code == 2 && ran.err.contains(&format!("variant has {field}")));
        }
    }
}

#[test]
fn a_variants_contradiction_is_explained() {
    let number = |column, count| json!({ "row": 0, "column": column, "count": count });
    let circle = json!([{ "row": 0, "column": 0, "cell": "circle" }]);
    for (mut puzzle, words) in [
        (json!({ "weights": [[2, 3]], "rows": [6] }), "row 0 weighs 5 in all"),
        (json!({ "weights": [[2, 3]], "rows": [2], "columns": [0, 3] }), "column clues to 3"),
        (json!({ "segments": ["t."], "hints": circle }), "but its segment is top"),
        (json!({ "rows": [1], "width": 2, "numbers": [number(0, 2)] }), "has 1 neighbour,"),
        (
            json!({ "rows": [1], "width": 3, "numbers": [number(0, 0), number(2, 1)] }),
            "without the number at row 0, column 0",
        ),
    ] {
        puzzle["fleet"] = json!([1]);
        let solved = result("solve", json!({ "puzzle": puzzle }));
        assert!(solved["reason"].as_str().unwrap().contains(words), "{solved}");
    }
}

#[test]
fn verify_names_the_variants_faults() {
    let puzzle = json!({
        "fleet": [1], "rows": [4], "weights": [[4, 5, 4]], "segments": ["cct"],
        "numbers": [{ "row": 0, "column": 1, "count": 1 }],
    });
    for (grid, codes) in [
        ("#..", vec![]),
        ("..#", vec!["segment-not-met"]),
        (".#.", vec!["wrong-row-count", "number-not-met"]),
    ] {
        let verdict = result("verify", json!({ "puzzle": puzzle, "grid": [grid] }));
        let found = verdict["problems"].as_array().unwrap().iter().map(|it| &it["code"]);
        assert_eq!(found.collect::<Vec<_>>(), codes);
    }

    let number = json!({ "row": 0, "column": 1, "count": 0 });
    let puzzle = json!({ "fleet": [1], "rows": [0], "width": 2, "numbers": [number] });
    let problems = result("verify", json!({ "puzzle": puzzle, "grid": ["#."] })).to_string();
    assert!(problems.contains("has 1 ship cell,") && problems.contains("has 1 ship cell round"));
}
