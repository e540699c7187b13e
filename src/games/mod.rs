//! The games, and the list through which shared code finds them.

pub mod battleship;
pub mod bimaru;
pub mod penguins;
#[cfg(test)]
mod reply_tests;
#[cfg(test)]
mod request_tests;
pub mod tile_loop;
pub mod yote;

use std::collections::BTreeSet;

use crate::input::Invalid;
use crate::input::text::quoted;
use crate::operation::{Endpoint, Kind, Registration};
use crate::search::TableRecipe;

// The one game of the arena, under the names that shared code knows it by.
pub(crate) use yote::{
    Bout, Colour as Side, Level, Moved, Setup as BoutPosition, Switches as RulesRequest, Terms,
    WireClock as BoutClock, WireOutcome as BoutOutcome, WireRules as BoutRules,
};

pub(crate) static GAMES: &[&Registration] =
    &[&bimaru::GAME, &tile_loop::GAME, &yote::GAME, &battleship::GAME, &penguins::GAME];

pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|game| game.name)
}

pub(crate) fn named(name: &str) -> Option<&'static Registration> {
    GAMES.iter().copied().find(|game| game.name.eq_ignore_ascii_case(name))
}

pub(crate) fn endpoints() -> impl Iterator<Item = Endpoint> {
    GAMES.iter().flat_map(|game| game.endpoints())
}

/// Each comes after those that it is built from.
pub(crate) fn table_recipes() -> Vec<TableRecipe> {
    GAMES.iter().filter_map(|game| game.tables).flat_map(|recipes| recipes()).collect()
}

pub(crate) fn job_endpoints() -> impl Iterator<Item = Endpoint> {
    endpoints().filter(|endpoint| endpoint.operation.kind != Kind::Instant)
}

pub(crate) fn job_operation_names() -> BTreeSet<&'static str> {
    job_endpoints().map(|endpoint| endpoint.operation.name).collect()
}

/// For names that come from outside: a request, a command line or a stored job. They may be in
/// either case.
pub(crate) fn find(game: &str, operation: &str) -> Result<Endpoint, Invalid> {
    let mut offered = named(game).into_iter().flat_map(Registration::endpoints);
    offered.find(|endpoint| endpoint.operation.name.eq_ignore_ascii_case(operation)).ok_or_else(
        || {
            let detail =
                format!("there is no operation {} for {}", quoted(operation), quoted(game));
            Invalid::new("unknown-operation", detail)
        },
    )
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;

    use super::*;
    use crate::operation::{Body, Fields, Format, Request};
    use crate::search::Budget;

    fn example(endpoint: Endpoint) -> Fields {
        serde_json::from_str(endpoint.operation.example).unwrap()
    }

    #[test]
    fn every_example_is_answered_and_can_be_written_as_text() {
        for endpoint in endpoints() {
            let task = Request::new(endpoint, example(endpoint).into()).unwrap().task;
            let answer = task.run(&Budget::new(Duration::from_secs(60)));
            assert!(answer.stopped.is_none(), "{endpoint}");
            assert!(task.write_text(answer.result.get()).unwrap().ends_with('\n'), "{endpoint}");
        }
    }

    #[test]
    fn a_result_from_another_process_is_printed_as_it_was_written() {
        for endpoint in endpoints() {
            let task = Request::new(endpoint, example(endpoint).into()).unwrap().task;
            let budget = Budget::new(Duration::from_secs(60));
            let result = task.run(&budget).result;
            let printout = task.adopt(result.get(), false, Format::Json, &budget).unwrap();
            assert_eq!(printout.text, format!("{result}\n"), "{endpoint}");
            assert!(!printout.is_faulty && !printout.was_stopped, "{endpoint}");
        }
    }

    #[test]
    fn every_operation_refuses_an_unknown_field_by_name() {
        for endpoint in endpoints() {
            let mut fields = example(endpoint);
            fields.insert("tpyo".into(), 1.into());
            let refusal = Request::new(endpoint, fields.into()).err().unwrap();
            assert_eq!(refusal.code, "unknown-field");
            assert_eq!(refusal.pointer.as_deref(), Some("/tpyo"));
        }
    }

    proptest! {
        #[test]
        fn arbitrary_bytes_are_refused_without_a_panic(bytes: Vec<u8>) {
            for endpoint in endpoints() {
                let Ok(body) = Body::decode(&bytes).and_then(|text| Body::parse(&text)) else { continue };
                let read = body.into_draft(endpoint).and_then(|all| Request::new(endpoint, all));
                prop_assert!(read.err().is_none_or(|refusal| !refusal.detail.is_empty()));
            }
        }
    }
}
