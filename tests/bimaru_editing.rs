//! The tools of a Bimaru editor: grades, repairs, formulas and books.

mod bimaru_support;
mod common;

use std::collections::BTreeSet;
use std::time::Duration;

use serde_json::json;
use solvery::Budget;
use solvery::bimaru::{
    self, Advice, Axis, Difficulty, Hint, NoGrade, Position, Puzzle, Recipe, Rule, Shape,
};

use bimaru_support::result;
use common::solvery;

fn ample() -> Budget {
    Budget::new(Duration::from_secs(600))
}

fn generated(recipe: Recipe, seed: u64) -> bimaru::Generated {
    bimaru::generate(&recipe, seed, &ample()).unwrap().unwrap()
}

fn is_satisfiable(dimacs: &str) -> bool {
    let mut solver: cadical::Solver = cadical::Solver::new();
    for line in dimacs.lines().filter(|line| !line.starts_with(['c', 'p'])) {
        solver.add_clause(line.split(' ').map(|word| word.parse().unwrap()).filter(|&it| it != 0));
    }
    solver.solve().unwrap()
}

/// CaDiCaL must find as many solutions as we do: none, one, or more. Gives that number.
fn confirm(puzzle: &Puzzle) -> usize {
    let solutions = bimaru::solve(puzzle, &ample());
    let found = solutions.found();
    for excluded in 0..=found.len().min(1) {
        let formula = bimaru::dimacs(puzzle, &found[..excluded]).unwrap();
        assert_eq!(is_satisfiable(&formula), excluded < found.len(), "{puzzle:?}");
    }
    found.len()
}

#[test]
fn cadical_confirms_unique_and_unsolvable_on_large_boards() {
    for (seed, side) in [10, 10, 12, 12, 14].into_iter().enumerate() {
        let recipe = Recipe::new(side, side).unwrap().with_auto_fleet();
        let made = generated(recipe.with_difficulty(Difficulty::Hard), seed as u64);
        let puzzle = made.puzzle().clone();
        assert_eq!(confirm(&puzzle), 1);
        assert_eq!(confirm(&puzzle.clone().with_hints(&puzzle.hints()[1..]).unwrap()), 2);

        let ship = made.solution().ships()[0];
        let wrong = [puzzle.hints(), &[Hint::new(ship.row, ship.column, Shape::Water)]].concat();
        assert_eq!(confirm(&puzzle.with_hints(&wrong).unwrap()), 0);
    }
}

#[test]
fn cadical_confirms_repaired_variants_on_large_boards() {
    for seed in 0..3 {
        let made = generated(Recipe::default(), seed);
        let solution = made.solution();
        let is_ship =
            |row, column| solution.shape(row, column).is_some_and(|it| it != Shape::Water);
        let table = |cell: &dyn Fn(usize, usize) -> usize| -> Vec<Vec<usize>> {
            (0..10).map(|row| (0..10).map(|column| cell(row, column)).collect()).collect()
        };
        let weights = table(&|row, column| (7 * row + 3 * column + row * column) % 10);
        let under = table(&|row, column| usize::from(is_ship(row, column)) * weights[row][column]);
        let rows: Vec<_> = under.iter().map(|row| Some(row.iter().sum())).collect();
        let columns: Vec<_> =
            (0..10).map(|at| Some(under.iter().map(|row| row[at]).sum())).collect();
        let digital = Puzzle::new(&rows, &columns, made.puzzle().fleet()).unwrap();

        let blank = Puzzle::new(&[None; 10], &[None; 10], made.puzzle().fleet()).unwrap();
        let near = |line: usize| line.saturating_sub(1)..line + 2;
        let around = |row, column| {
            near(row).map(|at| near(column).filter(|&it| is_ship(at, it)).count()).sum()
        };
        let cells = (0..100).step_by(3).map(|cell| (cell / 10, cell % 10));
        let water = cells.filter(|&(row, column)| !is_ship(row, column));
        let numbers: Vec<_> =
            water.map(|(row, column)| (row, column, around(row, column))).collect();
        let segment = |row, column: usize| match solution.shape(row, column).unwrap() {
            Shape::Water => [Shape::Left, Shape::Right, Shape::Circle][column % 3],
            shape => shape,
        };
        let segments = (0..10).map(|row| (0..10).map(|column| segment(row, column)).collect());

        for variant in [
            digital.with_weights(weights),
            blank.clone().with_numbers(&numbers),
            blank.with_segments(segments.collect()),
        ] {
            let repaired = bimaru::repair(&variant.unwrap(), Some(solution), &ample());
            assert_eq!(confirm(repaired.unwrap().unwrap().puzzle()), 1);
        }
    }
}

#[test]
fn the_formula_excludes_an_answer_file_and_refuses_a_bad_grid() {
    assert!(is_satisfiable(&solvery("bimaru cnf examples/bimaru.txt", "").out));
    assert!(!is_satisfiable(
        &solvery("bimaru cnf examples/bimaru.txt examples/bimaru.out", "").out
    ));
    let request = json!({ "puzzle": "1x1f1:1,1,", "exclude": [["#"], ["##"]] });
    assert!(solvery("bimaru cnf", request.to_string()).err.contains("/exclude/1/0: row 0 has 2"));
    let heavy = json!({ "weights": vec![[99; 32]; 32], "rows": vec![1500; 32] });
    assert!(solvery("bimaru cnf", json!({ "puzzle": heavy }).to_string()).err.contains("32 MB"));
}

#[test]
fn scores_rise_with_the_grade_and_a_seed_gives_each_grade_its_own_solution() {
    let mut solutions = BTreeSet::new();
    let mut total_score = |difficulty| {
        let score = |seed| {
            let made = generated(Recipe::default().with_difficulty(difficulty), seed);
            assert!(solutions.insert(made.solution().to_string()));
            made.grade().score()
        };
        (1..=17).map(score).sum::<u32>()
    };
    let [easy, medium, hard] =
        [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard].map(&mut total_score);
    assert!(3 * easy < 2 * medium && 2 * medium < hard, "{easy} {medium} {hard}");
}

#[test]
fn a_grade_counts_the_steps_that_hints_give_and_each_says_why() {
    for seed in 0..6 {
        let made = generated(Recipe::default().with_difficulty(Difficulty::Hard), seed);
        let mut marks = Vec::new();
        let mut rules = Vec::new();
        while let Advice::Step(step) =
            bimaru::advise(&Position::new(made.puzzle().clone(), &marks).unwrap(), &ample())
                .unwrap()
        {
            let because = step.because();
            let lines = because.lines(Axis::Across).chain(because.lines(Axis::Down));
            assert!(because.cells().count() + lines.count() > 0, "{step}");
            assert!(step.rule() == Rule::Trial || step.chain().is_none());
            for link in step.chain().unwrap_or_default() {
                assert!(step.to_string().contains(link.to_string().trim_end_matches('.')));
            }
            // The places that a ship loses are among the grounds.
            assert!(!step.to_string().contains("place would be") || because.cells().count() > 1);
            rules.push(step.rule());
            marks.extend(step.cells());
        }
        rules.sort();
        let counted = rules.chunk_by(Rule::eq).map(|alike| (alike[0], alike.len()));
        assert!(made.grade().steps().eq(counted));
    }
}

#[test]
fn numbering_from_one_changes_only_the_sentences() {
    let puzzle = json!({ "rows": [2], "columns": [1, 1, 0], "fleet": [2] });
    let request = json!({ "puzzle": puzzle, "numbered_from": 1 });
    assert_eq!(result("hint", request.clone())["step"]["because"]["columns"], json!([2]));
    assert_eq!(
        solvery("bimaru hint --text", request.to_string()).out,
        "Column 3 has no ship cells, so it is all water.\nrow 1, column 3: water\n"
    );
    let unsolvable = solvery("bimaru hint --numbered-from 1", "2x1f1:1,0,3,").out;
    assert!(unsolvable.contains("row 1 has 2 cells"), "{unsolvable}");
    assert_eq!(solvery("bimaru hint --numbered-from 2", "1x1f1:1,1,").code, 2);
}

#[test]
fn generate_keeps_to_a_range_of_scores_or_says_what_it_saw() {
    for (least, most) in [(0, 26), (60, 70), (300, 400)] {
        let made = result("generate", json!({ "min_score": least, "max_score": most, "seed": 1 }));
        assert!((least..=most).contains(&made["score"].as_u64().unwrap()), "{made}");
        let graded = result("grade", json!({ "puzzle": made["puzzle"] }));
        assert_eq!(
            (&graded["score"], &graded["difficulty"]),
            (&made["score"], &made["difficulty"])
        );
    }
    let none = result("generate", json!({ "difficulty": "easy", "min_score": 300 }));
    assert!(none["outcome"] == "not_found" && none["reason"].to_string().contains("ran from"));
    assert_eq!(solvery("bimaru generate --min-score 9 --max-score 8", "").code, 2);
}

#[test]
fn a_default_fleet_that_cannot_fit_leads_to_auto() {
    assert!(solvery("bimaru generate --height 6", "").out.contains(r#"fleet: "auto""#));
    assert!(!solvery("bimaru generate --height 3 --fleet 4", "").out.contains("auto"));
    let puzzle = solvery("bimaru generate --height 6 --fleet auto", "").out;
    assert_eq!(solvery("bimaru count", puzzle).out, "1\n");
    let slip = solvery("bimaru generate", json!({ "fleet": [3, "two"] }).to_string());
    assert!(slip.err.contains("/fleet/1"), "{}", slip.err);
}

#[test]
fn an_ambiguous_puzzle_is_graded_once_it_is_repaired() {
    let puzzle: Puzzle = include_str!("../examples/bimaru.txt").parse().unwrap();
    let loose = puzzle.with_hints(&[]).unwrap();
    assert_eq!(bimaru::grade(&loose, &ample()), Ok(Err(NoGrade::Ambiguous)));
    assert!(solvery("bimaru grade", loose.to_string()).out.starts_with("ambiguous: "));

    let repaired = solvery("bimaru repair - examples/bimaru.out", loose.to_string()).out;
    assert!(repaired.contains("# no fewer hints"), "{repaired}");
    let meant = include_str!("../examples/bimaru.out").to_lowercase();
    assert_eq!(solvery("bimaru solve", &repaired).out.to_lowercase(), meant);
    assert!(solvery("bimaru grade", &repaired).out.contains(", score "));
}

#[test]
fn repair_tells_a_second_puzzle_from_an_answer_and_refuses_a_wrong_one() {
    let both = solvery("bimaru repair examples/bimaru.txt examples/variants/digital.txt", "").out;
    assert!(both.contains("# it had one solution already") && both.contains("weights"), "{both}");
    assert!(solvery("bimaru repair --format svg examples/bimaru.txt", "").out.starts_with("<svg"));
    let wrong = solvery("bimaru repair --grid .", "1x1f1:1,1,");
    assert!(wrong.code == 2 && wrong.err.contains("does not solve the puzzle"), "{}", wrong.err);
    assert_eq!(result("repair", json!({ "puzzle": "1x1f1:0,0," }))["outcome"], "unsolvable");
}

#[test]
fn a_repair_that_is_not_proved_the_least_says_so() {
    let made = generated(Recipe::default(), 1);
    let blank = Puzzle::new(&[None; 10], &[None; 10], made.puzzle().fleet()).unwrap();
    let repair = |budget| bimaru::repair(&blank, Some(made.solution()), &budget).unwrap().unwrap();
    let [hurried, proved] = [Budget::new(Duration::ZERO), ample()].map(repair);
    assert!(!hurried.is_minimal() && proved.is_minimal());
    assert!(proved.added().len() < hurried.added().len());
    for repaired in [hurried, proved] {
        assert_eq!(bimaru::solve(repaired.puzzle(), &ample()).found(), [made.solution().clone()]);
    }
}

#[test]
fn a_book_has_different_puzzles_of_each_grade_and_its_title_as_text() {
    let command = "bimaru book --count 9 --seed 1 --height 6 --fleet auto --title <b>&";
    let book = solvery(command, "").out;
    assert_eq!(book, solvery(command, "").out);
    assert!(book.contains("<title>&lt;b&gt;&amp;</title>") && !book.contains("<b>&"));
    // The cover has an example.
    let pictures: BTreeSet<_> =
        book.split("<svg").filter_map(|it| it.split_once("</svg>")).collect();
    assert_eq!(pictures.iter().map(|it| it.0).collect::<BTreeSet<_>>().len(), 2 * (9 + 1));
    for grade in ["easy", "medium", "hard"] {
        assert_eq!(book.matches(&format!("<span>{grade} ")).count(), 3);
    }
    // One cell of a 3x3 board is a corner, an edge or the middle.
    let few = solvery("bimaru book --count 4 --height 3 --fleet 1 --difficulty easy --seed 1", "");
    assert!(few.code == 2 && few.err.contains("only 3 different"), "{}", few.err);
}

#[test]
fn a_book_sets_given_puzzles_unless_one_is_ambiguous() {
    let book = solvery("bimaru book examples/bimaru.txt examples/variants", "");
    assert_eq!((book.code, book.out.matches("<svg").count()), (0, 2 * (4 + 1)));
    assert!(book.out.contains("In <b>Retrograde</b> puzzles") && book.err.is_empty());
    let twice = solvery("bimaru book examples/bimaru.txt examples/bimaru.txt", "");
    assert!(twice.code == 0 && twice.err.contains("mirrored"), "{}", twice.err);
    let ambiguous = solvery("bimaru book -", "2x1f1:-,-,1,");
    assert!(ambiguous.code == 2 && ambiguous.out.is_empty() && ambiguous.err.contains("repair"));
    assert_eq!(
        solvery(
            "bimaru book --count 1 --height 25 --fleet auto --difficulty hard --time-limit-ms 1",
            ""
        )
        .code,
        3
    );
}
