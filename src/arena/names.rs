//! The names of players and tournaments.

use super::limits::LONGEST_TOURNAMENT_NAME;
use crate::games::Level;
use crate::input::Invalid;
use crate::input::text::quoted;
use crate::operation::Options;

/// A guest's name or a house level's, in the one spelling that it is stored under.
pub(super) fn read_player(written: &str, pointer: &str) -> Result<String, Invalid> {
    let refusal = |detail: String| Invalid::new("invalid-value", detail).at(pointer);
    let name = Options::read_name(Some(written), pointer)?;
    let name = name.ok_or_else(|| refusal("a name cannot be blank".into()))?;
    match Level::named(&name) {
        Some(level) => Ok(level.name().to_owned()),
        // Or a slip would wait ten minutes for a player of that name.
        None if is_like_a_level(&name) => {
            let levels = Level::all().map(Level::name).collect::<Vec<_>>().join(", ");
            Err(refusal(format!("there is no {}; the house has {levels}", quoted(&name))))
        }
        None => Ok(name),
    }
}

/// The name of one who asks for a game.
pub(super) fn read_guest(written: &str, pointer: &str) -> Result<String, Invalid> {
    let name = read_player(written, pointer)?;
    if Level::named(&name).is_some() {
        let detail = format!("{name} is the house's name, and nobody else may play under it");
        return Err(Invalid::new("reserved-name", detail).at(pointer));
    }
    Ok(name)
}

fn is_like_a_level(name: &str) -> bool {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    stem.len() < name.len() && Level::named(&format!("{stem}1")).is_some()
}

/// It becomes a part of paths, so it has nothing that a client or a proxy would read as more.
pub(super) fn read_tournament(written: &str, pointer: &str) -> Result<String, Invalid> {
    let name = Options::read_name(Some(written), pointer)?.unwrap_or_default();
    let is_allowed = |c: char| c.is_alphanumeric() || " -_.".contains(c);
    if name.starts_with(char::is_alphanumeric)
        && name.chars().all(is_allowed)
        && name.chars().count() <= LONGEST_TOURNAMENT_NAME
    {
        return Ok(name);
    }
    let detail = format!(
        "a tournament's name starts with a letter or a digit, and has up to \
         {LONGEST_TOURNAMENT_NAME} letters, digits, spaces, hyphens, underscores and full stops"
    );
    Err(Invalid::new("invalid-value", detail).at(pointer))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_houses_names_are_kept_for_it_in_any_spelling() {
        assert_eq!(read_player(" Level-3", ""), Ok("level-3".into()));
        for name in ["level-3", "LEVEL-8 ", "level-9", "level-03", " "] {
            assert!(read_guest(name, "").is_err(), "{name}");
        }
        for name in ["level-", "level-headed", "next level-3", "R2-D2"] {
            assert_eq!(read_guest(name, ""), Ok(name.into()));
        }
    }

    #[test]
    fn a_tournaments_name_is_one_part_of_a_path() {
        assert_eq!(read_tournament("Coupe d'été", "").ok(), None);
        assert_eq!(read_tournament(" Fête 2.0 ", ""), Ok("Fête 2.0".into()));
        for name in ["", "..", "a/b", "a?b", "a%20b", &"a".repeat(65)] {
            assert!(read_tournament(name, "").is_err(), "{name}");
        }
    }
}
