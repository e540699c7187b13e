//! Bimaru's benchmarks.

mod boards;
mod editor;
mod peer;
mod plain;
mod variants;

pub use boards::without_hints;

use crate::Section;

pub const SECTIONS: &[Section] = &[
    ("bimaru/unique", plain::unique),
    ("bimaru/first", plain::first),
    ("bimaru/crowded", plain::crowded),
    ("bimaru/hidden", plain::hidden),
    ("bimaru/large", plain::large),
    ("bimaru/threads", plain::threads),
    ("bimaru/variants", variants::unique),
    ("bimaru/setter", editor::setter),
    ("bimaru/count", editor::count),
    ("bimaru/repair", editor::repair),
];
