//! The games, and the table of their operations.

mod battleship;
mod bimaru;
#[cfg(feature = "service")]
pub(crate) mod challenge;
pub(crate) mod common;
mod entry;
mod penguins;
mod request;
mod schema;
mod tile_loop;
pub(crate) mod yote;

use common::Invalid;
use common::text::quoted;
pub(crate) use entry::{Answer, Entry, Task};
pub(crate) use request::{Body, Options, Request, Unreadable, deserialize};
pub(crate) use schema::{Scalar, ScalarKind};

/// Each game's operations. An entry there gives a route, an OpenAPI entry, a command and a worker.
pub(crate) static GAMES: &[&[Entry]] = &[
    bimaru::OPERATIONS,
    tile_loop::OPERATIONS,
    yote::OPERATIONS,
    battleship::OPERATIONS,
    penguins::OPERATIONS,
];

pub(crate) fn operations() -> impl Iterator<Item = &'static Entry> {
    GAMES.iter().copied().flatten()
}

pub(crate) fn find(game: &str, operation: &str) -> Result<&'static Entry, Invalid> {
    operations().find(|entry| entry.game == game && entry.name == operation).ok_or_else(|| {
        let detail = format!("there is no operation {} for {}", quoted(operation), quoted(game));
        Invalid::new("unknown-operation", detail)
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;

    use super::*;
    use crate::search::Budget;

    #[test]
    fn every_example_is_answered_and_can_be_written_as_text() {
        for entry in operations() {
            let request =
                Request::new(entry, serde_json::from_str(entry.example).unwrap()).unwrap();
            let answer = request.task.run(&Budget::new(Duration::from_secs(60)));
            assert!(answer.answered && !answer.faulty, "{entry}");
            assert!(
                request.task.write_text(answer.result.get()).unwrap().ends_with('\n'),
                "{entry}"
            );
        }
    }

    #[test]
    fn every_operation_refuses_an_unknown_field_by_name() {
        for entry in operations() {
            let mut fields: common::Fields = serde_json::from_str(entry.example).unwrap();
            fields.insert("tpyo".into(), 1.into());
            let refusal = Request::new(entry, fields).err().unwrap();
            assert_eq!(
                (refusal.code, refusal.pointer.as_deref()),
                ("unknown-field", Some("/tpyo"))
            );
        }
    }

    proptest! {
        #[test]
        fn arbitrary_bytes_are_refused_without_a_panic(bytes: Vec<u8>) {
            for entry in operations() {
                let Ok(body) = Body::read(&bytes) else { continue };
                let read = body.into_fields(entry).and_then(|fields| Request::new(entry, fields));
                prop_assert!(read.err().is_none_or(|refusal| !refusal.detail.is_empty()));
            }
        }
    }
}
