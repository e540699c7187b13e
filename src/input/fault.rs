//! What is wrong with an answer that was sent to be checked.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Something wrong that `verify` found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub(crate) struct Fault {
    /// A stable name in kebab case.
    pub code: String,
    pub detail: String,
    /// A JSON pointer into the request.
    pub pointer: String,
}

impl Fault {
    pub fn new(code: &str, detail: impl Into<String>, pointer: impl Into<String>) -> Self {
        Self { code: code.to_owned(), detail: detail.into(), pointer: pointer.into() }
    }

    /// At least its length in a list in JSON.
    pub fn json_bytes(&self) -> usize {
        const FRAME: &str = r#"{"code":"","detail":"","pointer":""},"#;
        let escapes = self.detail.matches(['"', '\\']).count();
        FRAME.len() + self.code.len() + self.detail.len() + escapes + self.pointer.len()
    }

    /// The text output of a `verify`: `valid`, or `invalid` and a line for each fault.
    pub fn list(faults: &[Self]) -> String {
        let verdict = if faults.is_empty() { "valid\n" } else { "invalid\n" };
        faults.iter().fold(verdict.to_owned(), |text, fault| text + &fault.detail + "\n")
    }
}
