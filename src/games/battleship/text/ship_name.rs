//! The names that the boxed game gives its ships.

use crate::input::Invalid;
use crate::input::text::quoted;

/// Each with the lengths that it has had in some edition.
const NAMES: [(&str, &[u8]); 8] = [
    ("carrier", &[5]),
    ("aircraft carrier", &[5]),
    ("battleship", &[4]),
    ("cruiser", &[3]),
    ("submarine", &[3]),
    ("sub", &[3]),
    ("destroyer", &[2, 3]),
    ("patrol boat", &[2]),
];

pub(super) const KNOWN_NAMES: &str =
    "carrier, battleship, cruiser, submarine, destroyer or patrol boat";

/// The name as the table spells it, and its lengths. Case and what parts the words are free.
pub(super) fn look_up(name: &str) -> Option<(&'static str, &'static [u8])> {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| !" _-".contains(*c)).map(|c| c.to_ascii_lowercase())
    }
    NAMES.into_iter().find(|(known, _)| letters(known).eq(letters(name)))
}

/// The length of the named ship in this fleet. `stated` is the length given beside it, if any.
pub(super) fn length_of(name: &str, stated: Option<u8>, fleet: &[usize]) -> Result<u8, Invalid> {
    let refuse = |detail: String| Err(Invalid::new("illegal-shot", detail));
    let Some((name, lengths)) = look_up(name) else {
        return refuse(format!("{} is not {KNOWN_NAMES}; give its length instead", quoted(name)));
    };
    if let Some(length) = stated {
        let is_right = lengths.contains(&length);
        return if is_right {
            Ok(length)
        } else {
            refuse(format!("no {name} has length {length}"))
        };
    }
    let in_fleet = lengths.iter().filter(|&&length| fleet.contains(&length.into()));
    match in_fleet.copied().collect::<Vec<_>>()[..] {
        [length] => Ok(length),
        [] => {
            let lengths: Vec<String> = lengths.iter().map(u8::to_string).collect();
            refuse(format!("the fleet has no {name}, a ship of length {}", lengths.join(" or ")))
        }
        _ => refuse(format!(
            "a {name} has length 2 or 3 by edition, so write patrol boat or 2 for the one, \
             and cruiser or 3 for the other"
        )),
    }
}
