//! Each solver beside its peer, in one run, and the command on much input.
//!
//! `cargo bench --bench solvers -- NAME…` runs the sections whose names start with a NAME.

mod battleship;
mod bimaru;
mod folders;
mod penguins;
mod reading;
mod support;
mod tile_loop;
mod yote;
mod yote_endings;
mod yote_release;

/// A name such as `yote/perft`, and what measures and prints it.
pub type Section = (&'static str, fn());

fn main() {
    let names: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let all = [
        bimaru::SECTIONS,
        tile_loop::SECTIONS,
        yote::SECTIONS,
        yote_endings::SECTIONS,
        yote_release::SECTIONS,
        battleship::SECTIONS,
        penguins::SECTIONS,
        reading::SECTIONS,
        folders::SECTIONS,
    ];
    for (section, run) in all.concat() {
        if names.is_empty() || names.iter().any(|name| section.starts_with(name)) {
            println!("== {section}");
            run();
        }
    }
}
