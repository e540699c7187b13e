//! Collections that are saved as one JSON object, as puzzlekit's are.

use super::fields::Fields;

/// The name and the text of each puzzle, if the object is such a collection and no request.
pub(crate) fn puzzles(object: &Fields) -> Option<Vec<(&str, &str)>> {
    let entries = object.get("data").or_else(|| object.get("puzzles"))?.as_object()?;
    let named =
        entries.iter().map(|(name, entry)| Some((name.as_str(), entry["problem"].as_str()?)));
    named.collect::<Option<Vec<_>>>().filter(|puzzles| !puzzles.is_empty())
}
