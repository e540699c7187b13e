//! Freeing memory without making a reply late.

/// Drops `tables` on a thread of their own, since giving hundreds of megabytes back takes longer
/// than a search may overrun its limit. They should hold their claim, so that it ends with them.
pub(crate) fn free_in_background(tables: impl Send + 'static) {
    // If there is no thread to be had, they are dropped here.
    drop(std::thread::Builder::new().spawn(move || drop(tables)));
}
