//! Reading the answers of a request. Which field holds a solution depends on the set's game.

use serde_json::Value;

use super::limits::MOST_PUZZLES;
use crate::input::{Invalid, StringList, deserialize, pointer_step, within};
use crate::operation::Fields;

/// It takes about as much memory as it did in the request.
pub(crate) struct Answer {
    /// Its puzzle's.
    pub(super) number: i64,
    pub(super) content: Content,
}

pub(super) enum Content {
    List(StringList),
    /// A program's output, or a solution as one text.
    Text {
        text: String,
        pointer: String,
    },
    Unsolvable,
}

/// `solution_field` is the game's, and `puzzles` is the set's count.
pub(crate) fn read_answers(
    mut request: Fields,
    solution_field: &str,
    puzzles: i64,
) -> Result<Vec<Answer>, Invalid> {
    const FIELD: &str = "answers";
    let answers = request.shift_remove(FIELD).unwrap_or_default();
    if let Some(other) = request.keys().next() {
        let detail = "this request has answers, a list, and nothing else";
        return Err(Invalid::new("unknown-field", detail).at(pointer_step(other)));
    }
    let read = |item| read_answer(item, solution_field, puzzles);
    let read_at = |(place, item)| read(item).map_err(|fault| fault.at(format!("/{place}")));
    let answers = match answers {
        Value::Null => Err(Invalid::new("missing-field", "give a list of answers")),
        Value::Array(items) if (1..=MOST_PUZZLES).contains(&items.len()) => {
            items.into_iter().enumerate().map(read_at).collect()
        }
        Value::Array(items) => {
            let detail = format!("a request has 1 to {MOST_PUZZLES} answers, not {}", items.len());
            Err(Invalid::new("out-of-range", detail))
        }
        alone => read(alone).map(|answer| vec![answer]),
    };
    answers.map_err(|fault| fault.at(pointer_step(FIELD)))
}

fn read_answer(item: Value, solution_field: &str, puzzles: i64) -> Result<Answer, Invalid> {
    let refusal = |code| {
        let detail = format!(
            "an answer has index, and one of {solution_field}, output and unsolvable: true"
        );
        Invalid::new(code, detail)
    };
    let Value::Object(fields) = item else { return Err(refusal("invalid-value")) };

    let mut number = None;
    let mut contents = Vec::new();
    for (name, value) in fields {
        let in_field = |fault: Invalid| fault.at(pointer_step(&name));
        match (name.as_str(), value) {
            (_, Value::Null) | ("unsolvable", Value::Bool(false)) => {}
            ("index", value) => number = Some(deserialize(&value).map_err(in_field)?),
            ("unsolvable", Value::Bool(true)) => contents.push(Content::Unsolvable),
            (field, Value::String(text)) if field == "output" || field == solution_field => {
                contents.push(Content::Text { text, pointer: pointer_step(field) });
            }
            (name, value) if name == solution_field => {
                contents.push(Content::List(deserialize(&value).map_err(in_field)?));
            }
            ("output" | "unsolvable", _) => return Err(in_field(refusal("invalid-value"))),
            _ => return Err(in_field(refusal("unknown-field"))),
        }
    }

    let number = number.ok_or_else(|| refusal("missing-field").at("/index"))?;
    within(number, 0..=puzzles - 1, "/index")?;
    let content =
        contents.pop().ok_or_else(|| refusal("missing-field").at(pointer_step(solution_field)))?;
    if !contents.is_empty() {
        return Err(refusal("invalid-value"));
    }
    Ok(Answer { number, content })
}
