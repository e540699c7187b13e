//! The game in progress that `analyze` and `move` are asked about.

use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::switches::Switches;
use super::wire::{NotationName, spelling};
use crate::games::battleship::rules::{History, Letters, RawShot, Shot};
use crate::games::battleship::search::{NoShot, conflict};
use crate::games::battleship::text::{GivenShot, Record, Records, Spelling, draw_snapshot};
use crate::input::{Invalid, read_all};
use crate::operation::{Fields, Instance, Readings};
use crate::search::{Budget, Seed};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Question {
    #[serde(default)]
    pub(super) rules: Switches,
    /// The shots so far, in order, each with its result. With a `board`, those made since.
    #[serde(default)]
    #[schema(max_items = 256)]
    pub(super) shots: Vec<GivenShot>,
    /// In place of shots, one string a row: `.` not struck, `o` miss, `x` hit, `s` a sunk ship.
    #[schema(max_items = 16)]
    pub(super) board: Option<Vec<String>>,
    pub(super) letters: Option<Letters>,
    pub(super) notation: Option<NotationName>,
    /// The same seed draws the same samples, and breaks ties the same way.
    pub(super) seed: Option<Seed>,
}

/// A game in progress, as the player knows it.
pub(crate) struct Situation {
    pub history: History,
    pub spelling: Spelling,
    pub seed: Seed,
}

impl Situation {
    pub(super) fn new(question: Question) -> Result<Self, Invalid> {
        let Question { rules, shots, board, letters, notation, seed } = question;
        let record = Record { board, shots, letters };
        let spelling = spelling(letters, notation, record.has_lettered_shot());
        let history = record.history(rules.resolve()?, spelling)?;
        Ok(Self { history, spelling, seed: seed.unwrap_or_else(Seed::random) })
    }

    pub(super) fn instance(&self) -> Instance {
        let History { rules, start, .. } = &self.history;
        let mut shots: Vec<Shot> = self.history.shots().collect();
        // Order matters only to sinkings.
        if !rules.announce_sunk() {
            shots.sort_by_key(|shot| shot.cell());
        }
        let mut game = json!({
            "rules": {
                "height": rules.height(),
                "width": rules.width(),
                "fleet": rules.fleet(),
                "touching": rules.touching(),
                "announce_sunk": rules.announce_sunk(),
            },
            "shots": shots.into_iter().map(canonical).collect::<Value>(),
        });
        if !start.struck().is_empty() {
            game["board"] = draw_snapshot(start, rules.size()).into();
        }
        Instance::of(&game)
    }

    /// For shots that nothing fits. It is `None` too if the time runs out.
    pub(super) fn conflict(&self, budget: &Budget) -> Option<usize> {
        conflict(&self.history, budget).ok().flatten()
    }

    /// Says that nothing fits and, if it is known, from which shot on.
    pub(super) fn conflict_text(&self, conflict: Option<usize>) -> String {
        let shot = conflict.and_then(|index| self.history.shots().nth(index));
        let Some((index, shot)) = conflict.zip(shot) else {
            return format!("{}\n", NoShot::NoLayout);
        };
        let shot = RawShot::written(shot, self.spelling.notation());
        format!("{}\nsome did until shot {} ({shot})\n", NoShot::NoLayout, index + 1)
    }
}

fn canonical(shot: Shot) -> Value {
    let cell = shot.cell();
    let mut json = json!({ "row": cell.row(), "column": cell.column(), "result": shot.result() });
    if let Some(length) = shot.length() {
        json["length"] = length.into();
    }
    json
}

/// Reads text into a request's `shots`, and any `board` with the `letters` that it shows.
pub(super) fn read_fields(text: &str) -> Readings<'_> {
    Box::new(read_all::<Records>(text).map(|reading| reading.map(fields)))
}

fn fields(Record { board, shots, letters }: Record) -> Fields {
    let mut fields = Fields::new();
    fields.extend(board.map(|rows| ("board".to_owned(), rows.into())));
    fields.insert("shots".to_owned(), shots.into_iter().map(as_echoed).collect());
    fields.extend(letters.map(|letters| ("letters".to_owned(), json!(letters))));
    fields
}

/// A stored job echoes a shot with its `length`, even a `null`. A lettered cell stays as it is,
/// since `letters` may come later, in a flag.
fn as_echoed(GivenShot { row, column, cell, result, length, ship }: GivenShot) -> Value {
    let mut json = match cell {
        Some(cell) => json!({ "cell": cell, "result": result, "length": length }),
        None => json!({ "row": row, "column": column, "result": result, "length": length }),
    };
    if let Some(ship) = ship {
        json["ship"] = ship.into();
    }
    json
}
