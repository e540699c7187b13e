//! Macros embed these folders, and cannot tell Cargo to watch for a new file in them.

fn main() {
    println!("cargo::rerun-if-changed=migrations");
    println!("cargo::rerun-if-changed=web");
}
