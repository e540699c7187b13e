//! Exact counts for a few ships: place those on hits and the longest, and count the last three in
//! closed form, by the Euler characteristic and inclusion and exclusion.

mod count;
mod trio;

pub(super) use count::{count, reach, work};
