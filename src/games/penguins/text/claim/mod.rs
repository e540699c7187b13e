//! The language of claims. `grammar` parses a text, and `typing` gives its words their meanings.

mod fault;
mod grammar;
mod reading;
#[cfg(test)]
mod tests;
mod typing;
