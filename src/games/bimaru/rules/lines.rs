//! A line of the board as a bit mask, with place 0 in the lowest bit.

/// The most rows or columns that a board may have: a line must fit one `u32`.
pub(crate) const MAX_SIDE: usize = 32;

/// A bit mask for each line of one axis.
pub(crate) type Lines = [u32; MAX_SIDE];

/// `length` bits from `start`.
pub(crate) fn span(start: usize, length: usize) -> u32 {
    (((1u64 << length) - 1) << start) as u32
}

/// The places next to those of `mask`.
pub(crate) fn beside(mask: u32) -> u32 {
    mask << 1 | mask >> 1
}

/// The places of a mask's bits, lowest first.
pub(crate) fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        place
    })
}

/// The places where a run of `length` bits of `mask` starts.
#[inline(always)]
pub(crate) fn run_starts(mask: u32, length: usize) -> u32 {
    (1..length).fold(mask, |starts, _| starts & starts >> 1)
}

/// The places that runs of `length` from `starts` cover.
#[inline(always)]
pub(crate) fn run_cover(starts: u32, length: usize) -> u32 {
    (1..length).fold(starts, |cover, _| cover | cover << 1)
}

/// The lines on either side of `line`, merged.
#[inline(always)]
pub(crate) fn flanks(lines: &Lines, line: usize) -> u32 {
    let at = |line: usize| lines.get(line).copied().unwrap_or(0);
    at(line.wrapping_sub(1)) | at(line + 1)
}
