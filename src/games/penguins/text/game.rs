//! A game for people: each turn in words, and the board after it.

use std::fmt::{self, Display};

use crate::games::penguins::rules::{
    Action, Card, Cell, Choice, Condition, Game, Penguin, Rules, State, Status,
};
use crate::input::counted;

impl Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = self.states();
        writeln!(f, "Start")?;
        write_state(f, self.rules(), &states[0])?;
        for (index, choices) in self.turns().enumerate() {
            writeln!(f, "\nTurn {}", index + 1)?;
            for (seat, action) in self.actions(index).iter().enumerate() {
                let deeds = deeds(states[index].penguins[seat], choices[seat], action);
                writeln!(f, "  {seat} {}", deeds.join(", "))?;
            }
            writeln!(f)?;
            write_state(f, self.rules(), &states[index + 1])?;
        }
        let leader = self.rules().seats().max_by_key(|&seat| self.points()[seat]);
        match (self.status(), leader) {
            (Status::Won, Some(seat)) => writeln!(f, "\nPenguin {seat} has won."),
            (Status::Tied, _) => writeln!(f, "\nThe game is tied."),
            _ => Ok(()),
        }
    }
}

fn deeds(before: Penguin, choice: Choice, action: &Action) -> Vec<String> {
    const DIAGONALS: [&str; 4] = ["north-east", "south-east", "south-west", "north-west"];
    let played = choice.card.filter(|&card| before.cards[card] == Condition::Held);
    let mut deeds = Vec::from_iter(played.map(|card| format!("plays {card}")));

    match action.cell {
        None => {
            deeds.push("returns home".into());
            return deeds;
        }
        Some(_) if action.cell == before.cell => deeds.push("stays".into()),
        Some(Cell { row, column }) => deeds.push(format!("moves to row {row} column {column}")),
    }

    let slung = played == Some(Card::Slingshot) || before.cards.is_armed(Card::Slingshot);
    if action.collided {
        deeds.push("collides and cannot throw".into());
    } else if slung {
        deeds.push(format!("throws {}", DIAGONALS[choice.throw as usize]));
    } else {
        deeds.push(format!("throws {}", choice.throw));
    }
    deeds.extend(action.hit.iter().map(|seat| format!("hits {seat}")));
    deeds
}

/// The board, with a line about each penguin beside it.
fn write_state(f: &mut fmt::Formatter<'_>, rules: &Rules, state: &State) -> fmt::Result {
    let rows: Vec<String> = (0..rules.board.side).map(|row| draw_row(rules, state, row)).collect();
    let notes: Vec<String> = rules.seats().map(|seat| describe_penguin(state, seat)).collect();
    let width = rows[0].len();
    for index in 0..rows.len().max(notes.len()) {
        let row = rows.get(index).map_or("", String::as_str);
        let note = notes.get(index).map_or("", String::as_str);
        writeln!(f, "{}", format!("  {row:width$}  {note}").trim_end())?;
    }
    Ok(())
}

fn draw_row(rules: &Rules, state: &State, row: u8) -> String {
    // Wide enough for all the penguins on one cell.
    let width = rules.penguins;
    let draw_cell = |column| {
        let cell = Cell { row, column };
        let seats = rules.seats().filter(|&seat| state.penguins[seat].cell == Some(cell));
        let mut mark: String = seats.map(|seat| seat.to_string()).collect();
        if mark.is_empty() {
            mark.push(if cell == rules.board.drift() { '#' } else { '.' });
        }
        format!("{mark:width$}")
    };
    (0..rules.board.side).map(draw_cell).collect::<Vec<_>>().join(" ")
}

fn describe_penguin(state: &State, seat: usize) -> String {
    let Penguin { facing, health, stunned, cards, .. } = state.penguins[seat];
    let mut facts = vec![
        if stunned { "stunned".into() } else { format!("faces {facing}") },
        format!("health {health}"),
        counted(state.points[seat].into(), "point"),
    ];
    let played = Card::ALL.into_iter().filter(|&card| cards[card] != Condition::Held);
    facts.extend(played.map(|card| format!("{card} {}", cards[card])));
    format!("{seat}: {}", facts.join(", "))
}
