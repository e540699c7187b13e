//! `solvery yote ugi`, as a match runner talks to it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use solvery::yote::{Game, Rules};

struct Engine {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Engine {
    fn start() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_solvery"));
        command.args(["yote", "ugi", "--tables", ""]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        Self { output: BufReader::new(process.stdout.take().unwrap()), process }
    }

    /// All that it says, up to a line that starts with `word`.
    fn ask(&mut self, lines: &str, word: &str) -> String {
        writeln!(self.process.stdin.as_ref().unwrap(), "{lines}").unwrap();
        let mut said = String::new();
        while !said.lines().last().is_some_and(|line| line.starts_with(word)) {
            assert!(self.output.read_line(&mut said).unwrap() > 0, "it ended after {said}");
        }
        said
    }

    fn last_word(&mut self, lines: &str, word: &str) -> String {
        self.ask(lines, word).split_whitespace().last().unwrap().to_owned()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
fn it_plays_a_whole_game_under_each_kind_of_limit_and_agrees_with_the_rules() {
    let mut engine = Engine::start();
    let greeting = engine.ask("\u{feff}ugi\r", "ugiok");
    assert!(["Level", "Threads", "Rules"].iter().all(|name| greeting.contains(name)));
    engine.ask(
        "setoption name Level value 3\nsetoption name rules value basic width=4\nisready",
        "readyok",
    );

    let mut game = Game::new(Rules::BASIC.with_size(5, 4).unwrap());
    let mut position = "position startpos moves".to_owned();
    let limits = ["depth 2", "nodes 50", "movetime 5", "p1time 900 p2time -3 p1inc 0 p2inc 9"];
    for limit in limits.iter().cycle() {
        let is_over = engine.last_word(&format!("{position}\nquery gameover"), "response");
        assert_eq!(is_over, game.outcome().is_some().to_string());
        if game.outcome().is_some() {
            break;
        }
        let played = engine.last_word(&format!("go {limit}"), "bestmove");
        game = game.play_record(&played).unwrap();
        position = format!("{position} {played}");
    }
    assert_ne!(engine.last_word("query result", "response"), "none");
    assert_eq!(engine.last_word("go depth 1", "bestmove"), "0000");
}

#[test]
fn an_infinite_search_keeps_its_move_until_it_is_stopped() {
    let mut engine = Engine::start();
    let proof = engine.ask("position fen 6/2O3/2X3/6/6 O 5 0 0\ngo infinite", "info");
    assert!(proof.contains("score mate 1") && proof.ends_with("pv c4c2\n"), "{proof}");
    assert_eq!(engine.ask("isready", "readyok"), "readyok\n");
    assert_eq!(engine.ask("stop", "bestmove"), "bestmove c4c2\n");
}

#[test]
fn a_bad_command_is_explained_and_never_answered_from_an_older_position() {
    let mut engine = Engine::start();
    for (command, complaint) in [
        ("setoption name Level value 9", "from 1 to 8"),
        ("setoption name Rules value bonus=some", "bonus=some"),
        ("setoption name Colour value red", "no option"),
        ("dance", "no command"),
        ("position fen 6/6 O 1 1 0", "5 rows"),
        ("position startpos moves c3 c3", "illegal"),
    ] {
        let said = engine.ask(&format!("{command}\nisready"), "readyok");
        assert!(said.starts_with("info string error") && said.contains(complaint), "{said}");
    }
    assert_eq!(engine.last_word("go depth 1", "bestmove"), "0000");
    assert_eq!(engine.last_word("query p1turn", "response"), "unknown");
    assert_eq!(engine.last_word("uginewgame\nquery p1turn", "response"), "true");
}

#[test]
fn the_end_of_a_script_waits_for_its_search() {
    let mut engine = Engine::start();
    writeln!(engine.process.stdin.take().unwrap(), "go depth 5").unwrap();
    let said = std::io::read_to_string(&mut engine.output).unwrap();
    assert!(said.starts_with("info depth 5 ") && said.contains("\nbestmove "), "{said}");
    assert!(engine.process.wait().unwrap().success());
}
