//! Which games can be raced, and how their own operations set and judge a challenge.

use serde::Deserialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::common::text::quoted;
use super::common::{Fields, Invalid, Size, within};
use super::{Request, bimaru, find};
use crate::search::Budget;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[schema(as = ChallengeGame)]
pub(crate) enum Race {
    Bimaru,
    TileLoop,
}

impl Race {
    pub fn named(game: &str) -> Result<Self, Invalid> {
        let race = [Self::Bimaru, Self::TileLoop].into_iter().find(|race| race.game() == game);
        race.ok_or_else(|| {
            Invalid::new("invalid-value", format!("{} has no challenges", quoted(game)))
        })
    }

    pub fn game(self) -> &'static str {
        ["bimaru", "tile-loop"][self as usize]
    }

    /// The side of a board that the request leaves open.
    pub fn usual_side(self) -> usize {
        [10, 4][self as usize]
    }

    /// A fresh puzzle, and its grade if the game has grades.
    pub fn set(
        self,
        size: Size,
        difficulty: Option<String>,
        budget: &Budget,
    ) -> Result<(Value, Option<String>), Invalid> {
        let sides = if self == Self::Bimaru { 4..=32 } else { 2..=50 };
        let (height, width) =
            (within(size.height, sides.clone(), "/height")?, within(size.width, sides, "/width")?);
        let mut request = json!({ "height": height, "width": width });
        match (self, difficulty) {
            (Self::Bimaru, difficulty) => {
                request["difficulty"] = difficulty.into();
                request["fleet"] = bimaru::fleet_for(size).into();
            }
            (Self::TileLoop, None) => {}
            (Self::TileLoop, Some(_)) => {
                return Err(
                    Invalid::new("invalid-value", "only Bimaru has a difficulty").at("/difficulty")
                );
            }
        }
        loop {
            let mut made = self.run("generate", request.clone(), budget)?;
            let puzzle = made["puzzle"].take();
            if puzzle.is_null() {
                let reason = made["reason"].as_str().unwrap_or("the time ran out");
                return Err(Invalid::new(
                    "no-such-puzzle",
                    format!("no puzzle could be made: {reason}"),
                ));
            }
            // A tiny board can come out of its shuffle solved.
            if self == Self::Bimaru
                || self.run("verify", json!({ "puzzle": puzzle, "moves": [] }), budget)?["valid"]
                    == false
            {
                return Ok((puzzle, made["difficulty"].as_str().map(str::to_owned)));
            }
        }
    }

    /// What is wrong with an answer, as `verify` says it.
    pub fn judge(
        self,
        puzzle: Value,
        mut answer: Fields,
        budget: &Budget,
    ) -> Result<Vec<Value>, Invalid> {
        let field = ["grid", "moves"][self as usize];
        let detail = format!("an answer to this challenge has {field} and nothing else");
        match answer.keys().find(|name| *name != field) {
            Some(other) => {
                return Err(Invalid::new("unknown-field", detail)
                    .at(format!("/{}", other.replace('~', "~0").replace('/', "~1"))));
            }
            None if answer.get(field).is_none_or(Value::is_null) => {
                return Err(Invalid::new("missing-field", detail).at(format!("/{field}")));
            }
            None => answer.insert("puzzle".into(), puzzle),
        };
        let mut verdict = self.run("verify", answer.into(), budget)?;
        Ok(serde_json::from_value(verdict["problems"].take()).expect("a verify lists its problems"))
    }

    fn run(self, operation: &str, request: Value, budget: &Budget) -> Result<Value, Invalid> {
        let fields = serde_json::from_value(request).expect("it is an object");
        let answer = Request::new(find(self.game(), operation)?, fields)?.task.run(budget);
        Ok(serde_json::from_str(answer.result.get()).expect("a result is JSON"))
    }
}
