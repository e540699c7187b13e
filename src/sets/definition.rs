//! Reading what an organiser asks for into a set that can be stored.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::limits::{
    LONGEST_NAME, MOST_ATTEMPTS_OF_ENTRANT, MOST_PUZZLES, MOST_SET_BYTES, MOST_TIME_LIMIT_MS,
    USUAL_TIME_LIMIT_MS,
};
use crate::contests::ContestGame;
use crate::input::{Invalid, Notes, deserialize, several_puzzles, within};
use crate::operation::{Body, Fields, RankBy};
use crate::search::{MEGABYTE, Seed};
use crate::store::{Flag, Json, NewSet, SetTerms};

/// A set as it is asked for.
pub(crate) struct SetDefinition {
    pub name: String,
    pub game: String,
    pub puzzles: Option<Vec<Value>>,
    pub generate: Option<Fields>,
    pub rank_by: Option<RankBy>,
    pub time_limit_ms: Option<i64>,
    pub max_attempts: Option<i64>,
}

/// How a set's puzzles are generated, as it is stored.
#[derive(Serialize, Deserialize)]
pub(super) struct Recipe {
    pub seed: Seed,
    /// A request for the game's `generate`, with no seed.
    pub request: Value,
}

/// The fields of `generate` that are the set's own.
#[derive(Deserialize)]
struct OwnFields {
    count: usize,
    seed: Option<Seed>,
}

impl SetDefinition {
    /// Also gives what was skipped in the puzzles' texts.
    pub fn validate(self) -> Result<(NewSet, Vec<String>), Invalid> {
        check_name(&self.name)?;
        let game = ContestGame::named(&self.game).map_err(|fault| fault.at("/game"))?;
        let rank_by = self.rank_by.unwrap_or_default();
        if rank_by == RankBy::Moves && !game.contest.counts_moves {
            let detail = format!("{} has no moves to rank by", game.name());
            return Err(Invalid::new("invalid-value", detail).at("/rank_by"));
        }
        let time_limit_ms = self.time_limit_ms.unwrap_or(USUAL_TIME_LIMIT_MS);
        within(time_limit_ms, 1..=MOST_TIME_LIMIT_MS, "/time_limit_ms")?;
        if let Some(most) = self.max_attempts {
            within(most, 1..=MOST_ATTEMPTS_OF_ENTRANT, "/max_attempts")?;
        }

        let mut notes = Notes::default();
        let (count, puzzles, recipe) = match (self.puzzles, self.generate) {
            (Some(puzzles), None) => {
                (puzzles.len(), read_puzzles(game, puzzles, &mut notes)?, None)
            }
            (None, Some(fields)) => {
                let read = read_recipe(game, fields);
                let (count, recipe) = read.map_err(|fault| fault.at("/generate"))?;
                (count, Vec::new(), Some(Json::of(&recipe)))
            }
            (None, None) => {
                return Err(
                    Invalid::new("missing-field", "give puzzles or generate").at("/puzzles")
                );
            }
            (Some(_), Some(_)) => {
                let detail = "give puzzles or generate, not both";
                return Err(Invalid::new("invalid-value", detail).at("/generate"));
            }
        };
        let terms = SetTerms {
            name: self.name,
            game: game.name().into(),
            is_starter: Flag(false),
            count: count as i64,
            rank_by,
            time_limit_ms,
            max_attempts: self.max_attempts,
        };
        Ok((NewSet { terms, puzzles, recipe }, notes.into_sentences()))
    }
}

fn check_name(name: &str) -> Result<(), Invalid> {
    let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
    if (1..=LONGEST_NAME).contains(&name.len()) && name.bytes().all(is_allowed) {
        return Ok(());
    }
    let detail = format!("a set's name is 1 to {LONGEST_NAME} of a-z, 0-9 and -");
    Err(Invalid::new("invalid-value", detail).at("/name"))
}

fn read_puzzles(
    game: ContestGame,
    written: Vec<Value>,
    notes: &mut Notes,
) -> Result<Vec<Json>, Invalid> {
    if !(1..=MOST_PUZZLES).contains(&written.len()) {
        let detail = format!("a set has 1 to {MOST_PUZZLES} puzzles, not {}", written.len());
        return Err(Invalid::new("out-of-range", detail).at("/puzzles"));
    }
    let mut puzzles = Vec::new();
    let mut bytes = 0;
    for (number, item) in written.into_iter().enumerate() {
        let read = read_puzzle(game, item);
        let (puzzle, skipped) = read.map_err(|fault| fault.at(format!("/puzzles/{number}")))?;
        for note in skipped {
            notes.add(|| format!("puzzle {number}, {note}"));
        }
        bytes += puzzle.get().len();
        if bytes > MOST_SET_BYTES {
            return Err(Invalid::new("out-of-range", too_large(number)).at("/puzzles"));
        }
        puzzles.push(puzzle);
    }
    Ok(puzzles)
}

/// The item is the `puzzle` of a request for `solve`, or a whole request.
fn read_puzzle(game: ContestGame, item: Value) -> Result<(Json, Vec<String>), Invalid> {
    let read = |request| {
        let draft = Body::Json(request).into_draft(game.solve()).map_err(without_batches)?;
        let (puzzle, notes) = game.read(draft)?;
        Ok((puzzle.json().into(), notes))
    };
    match item {
        Value::Object(request) if request.contains_key("puzzle") => read(request),
        puzzle => {
            let request = Fields::from_iter([("puzzle".into(), puzzle)]);
            read(request).map_err(|fault: Invalid| fault.out_of("/puzzle"))
        }
    }
}

/// The usual advice for a text of several puzzles is about jobs.
fn without_batches(fault: Invalid) -> Invalid {
    if fault.code != several_puzzles().code {
        return fault;
    }
    let detail =
        "this holds several puzzles; give each its own item, as `solvery sets create` does";
    Invalid { detail: detail.into(), ..fault }
}

pub(super) fn too_large(fitting: usize) -> String {
    let most = MOST_SET_BYTES / MEGABYTE;
    format!("as JSON, a set's puzzles may take up to {most} MiB, which only its first {fitting} do")
}

/// Gives the number of puzzles too.
fn read_recipe(game: ContestGame, mut fields: Fields) -> Result<(usize, Recipe), Invalid> {
    let own = ["count", "seed"].into_iter().filter_map(|name| fields.shift_remove_entry(name));
    let own = Value::Object(own.collect());
    if own.get("count").is_none() {
        return Err(Invalid::new("missing-field", "give the count of puzzles").at("/count"));
    }
    let OwnFields { count, seed } = deserialize(&own)?;
    within(count, 1..=MOST_PUZZLES, "/count")?;
    let request = Value::Object(fields);
    (game.contest.generator)(&request).map(drop)?;
    Ok((count, Recipe { seed: seed.unwrap_or_else(Seed::random), request }))
}
