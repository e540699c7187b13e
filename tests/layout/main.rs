//! The layout that docs/architecture.md describes, held against the source.

mod imports;

use std::collections::{BTreeMap, BTreeSet};

use imports::{Module, Source, source_folder, sources};

/// Each may import only those after it.
const LAYERS: [&str; 20] = [
    "cli",
    "http",
    "webhooks",
    "challenges",
    "sets",
    "arena",
    "rejection",
    "jobs",
    "store",
    "webhook_url",
    "tls",
    "glicko",
    "ration",
    "spreadsheet",
    "library",
    "contests",
    "games",
    "operation",
    "input",
    "search",
];

/// Each may import only those before it.
const ROOMS: [&str; 4] = ["rules", "text", "search", "operations"];

fn layer(module: &Module) -> Option<usize> {
    let name = module.first()?;
    Some(LAYERS.iter().position(|layer| layer == name).unwrap_or_else(|| panic!("no layer {name}")))
}

fn game(module: &Module) -> Option<&str> {
    module.get(1).filter(|_| module[0] == "games").map(String::as_str)
}

fn room(module: &Module) -> Option<usize> {
    game(module)?;
    ROOMS.iter().position(|room| Some(*room) == module.get(2).map(String::as_str))
}

/// The imports of the crate that `is_wrong` picks out, in words.
fn imports_where(is_wrong: impl Fn(&Module, &Module) -> bool) -> Vec<String> {
    let mut wrong = Vec::new();
    for (module, source) in sources() {
        for import in source.imports.iter().filter(|import| is_wrong(&module, import)) {
            wrong.push(format!("{} imports {}", module.join("::"), import.join("::")));
        }
    }
    wrong
}

fn leads_to(sources: &BTreeMap<Module, Source>, from: &Module, goal: &Module) -> bool {
    let mut seen = BTreeSet::new();
    let mut waiting = vec![from];
    while let Some(module) = waiting.pop() {
        waiting.extend(sources[module].imports.iter().filter(|import| seen.insert(*import)));
    }
    seen.contains(goal)
}

#[track_caller]
fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn imports_are_found_through_groups_and_relative_paths() {
    let module = |path: &str| -> Module { path.split("::").map(String::from).collect() };
    let sources = sources();
    assert!(sources[&module("search::budget")].imports.contains(&module("search::stopped")));
    assert!(sources[&module("http::resources")].imports.contains(&module("http::health")));
    assert!(leads_to(&sources, &module("cli"), &module("search::budget")));
}

#[test]
fn no_file_is_in_a_cycle_of_imports() {
    let sources = sources();
    assert_none(imports_where(|module, import| leads_to(&sources, import, module)));
}

#[test]
fn imports_point_down_the_layers() {
    assert_none(imports_where(|module, import| layer(import) < layer(module)));
}

#[test]
fn every_game_has_the_four_rooms_and_nothing_else() {
    let expected = BTreeSet::from_iter(ROOMS.into_iter().chain(["mod.rs"]).map(String::from));
    for game in sources().keys().filter_map(game).collect::<BTreeSet<_>>() {
        let entries = std::fs::read_dir(source_folder().join("games").join(game)).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let found: BTreeSet<String> = names.filter(|name| !name.starts_with("test")).collect();
        assert_eq!(found, expected, "{game}");
    }
}

#[test]
fn a_room_imports_only_the_rooms_before_it_in_its_own_game() {
    assert_none(imports_where(|module, import| {
        let is_later = room(import) > room(module);
        room(module).is_some()
            && game(import).is_some()
            && (is_later || game(import) != game(module))
    }));
}

#[test]
fn only_a_games_operations_know_of_the_wire() {
    let is_library = |module: &Module| room(module).is_some_and(|room| ROOMS[room] != "operations");
    assert_none(imports_where(|module, import| is_library(module) && import[0] == "operation"));
    for (module, source) in sources().iter().filter(|(module, _)| is_library(module)) {
        assert!(!source.roots.contains("serde_json"), "{} talks JSON", module.join("::"));
    }
}

#[test]
fn shared_code_names_no_game() {
    // The crate's root and the list of games name them all, and a game may have commands of its own.
    let is_shared = |module: &Module| {
        !module.is_empty()
            && module[0] != "games"
            && !module.starts_with(&["cli".into(), "games".into()])
    };
    assert_none(imports_where(|module, import| is_shared(module) && game(import).is_some()));

    let sources = sources();
    let names: BTreeSet<String> =
        sources.keys().filter_map(game).map(|game| game.replace('_', "-")).collect();
    for (module, source) in sources.iter().filter(|(module, _)| is_shared(module)) {
        assert!(source.strings.is_disjoint(&names), "{} names a game", module.join("::"));
    }
}

#[test]
fn only_the_store_speaks_sql_and_it_has_no_wire_types() {
    for (module, source) in sources() {
        let is_store = module.first().is_some_and(|name| name == "store");
        let foreign = if is_store { "utoipa" } else { "sqlx" };
        assert!(!source.roots.contains(foreign), "{} uses {foreign}", module.join("::"));
    }
}
