//! A game for people: each turn in words, and the board after it.

use serde::Serialize;

use super::record::{Action, Player, Record, Snapshot};
use super::rules::{Board, Card, Cell, Choice, Condition, Status};

/// The name that an enum's value has in JSON.
pub(super) fn name(value: impl Serialize) -> String {
    let json = serde_json::to_value(value).expect("a name is plain data");
    json.as_str().unwrap_or_default().to_owned()
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn write_game(board: Board, record: &Record) -> String {
    let mut text = format!("Start\n{}", write_state(board, &record.start));
    let mut before = &record.start;
    for (index, after) in record.states.iter().enumerate() {
        text += &format!("\nTurn {}\n", index + 1);
        for (seat, player) in before.penguins.iter().enumerate() {
            let deeds = deeds(player, &record.turns[index][seat], &record.actions[index][seat]);
            text += &format!("  {seat} {}\n", deeds.join(", "));
        }
        text += &format!("\n{}", write_state(board, after));
        before = after;
    }
    text + &ending(before)
}

fn deeds(before: &Player, choice: &Choice, action: &Action) -> Vec<String> {
    let played = choice.card.filter(|&card| before.cards[card] == Condition::Held);
    let mut deeds = Vec::from_iter(played.map(|card| format!("plays {}", name(card))));
    let Some(Cell { row, column }) = action.cell else {
        deeds.push("returns home".into());
        return deeds;
    };
    deeds.push(match action.cell == before.cell {
        true => "stays".into(),
        false => format!("moves to row {row} column {column}"),
    });
    let slung = played == Some(Card::Slingshot) || before.cards.is_armed(Card::Slingshot);
    let diagonals = ["north-east", "south-east", "south-west", "north-west"];
    deeds.push(match (action.collided, slung) {
        (true, _) => "collides and cannot throw".into(),
        (false, true) => format!("throws {}", diagonals[choice.throw as usize]),
        (false, false) => format!("throws {}", name(choice.throw)),
    });
    deeds.extend(action.hit.iter().map(|seat| format!("hits {seat}")));
    deeds
}

/// The board, with a line about each penguin beside it.
fn write_state(board: Board, state: &Snapshot) -> String {
    let rows: Vec<String> = (0..board.side).map(|row| write_row(board, row, state)).collect();
    let blank = " ".repeat(rows[0].len());
    let line = |index: usize| {
        let about = state.penguins.get(index).map(|player| write_player(index, player));
        let line =
            format!("  {}  {}", rows.get(index).unwrap_or(&blank), about.unwrap_or_default());
        format!("{}\n", line.trim_end())
    };
    (0..rows.len().max(state.penguins.len())).map(line).collect()
}

fn write_row(board: Board, row: u8, state: &Snapshot) -> String {
    let width = state.penguins.len();
    let write_cell = |column| {
        let cell = Cell { row, column };
        let seats = (0..width).filter(|&seat| state.penguins[seat].cell == Some(cell));
        let mut mark: String = seats.map(|seat| seat.to_string()).collect();
        if mark.is_empty() {
            mark.push(if cell == board.drift() { '#' } else { '.' });
        }
        format!("{mark:width$}")
    };
    (0..board.side).map(write_cell).collect::<Vec<_>>().join(" ")
}

fn write_player(seat: usize, player: &Player) -> String {
    let mut facts = vec![
        if player.stunned { "stunned".into() } else { format!("faces {}", name(player.facing)) },
        format!("health {}", player.health),
        counted(player.points.into(), "point"),
    ];
    let played = Card::ALL.into_iter().filter(|&card| player.cards[card] != Condition::Held);
    facts.extend(played.map(|card| format!("{} {}", name(card), name(player.cards[card]))));
    format!("{seat}: {}", facts.join(", "))
}

fn ending(last: &Snapshot) -> String {
    let leader = (0..last.penguins.len()).max_by_key(|&seat| last.penguins[seat].points);
    match (last.status, leader) {
        (Status::Won, Some(seat)) => format!("\nPenguin {seat} has won.\n"),
        (Status::Tied, _) => "\nThe game is tied.\n".into(),
        _ => String::new(),
    }
}
