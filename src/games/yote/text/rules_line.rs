//! Rules on one line: perhaps a preset, then the switches that differ, as in `basic height=4`.

use std::fmt::{self, Display};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::games::yote::rules::{Preset, Rules};
use crate::input::text::{self, Line, quoted, whole_number};
use crate::input::{Invalid, named};

const LABEL: &str = "Rules:";

/// It prints as the standard rules and what differs from them, or as another preset's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RulesLine(pub Rules);

impl RulesLine {
    /// What follows `Rules:`, unless the line is something else, such as a title in plain words.
    pub(super) fn in_record<'a>(line: &Line<'a>) -> Option<&'a str> {
        let start = line.text.trim_start_matches('"');
        let (label, rest) = start.split_at_checked(LABEL.len())?;
        let starts_with_preset = text::words(rest).next().and_then(named::<Preset>).is_some();
        let is_preset = starts_with_preset && text::words(rest).count() == 1;
        (label.eq_ignore_ascii_case(LABEL) && (is_preset || rest.contains('='))).then_some(rest)
    }

    pub(super) fn for_record(self) -> String {
        format!("{LABEL} {self}")
    }

    pub fn read(written: &str) -> Result<Self, Invalid> {
        let mut words = text::words(written).peekable();
        let preset = words.next_if(|word| named::<Preset>(word).is_some());
        let mut rules = preset.and_then(named::<Preset>).unwrap_or_default().rules();
        // The two sides are checked together, as it is their product that is limited.
        let mut height = rules.height();
        let mut width = rules.width();
        for word in words {
            let (name, value) = word.split_once('=').ok_or_else(|| not_a_switch(word))?;
            match name.to_ascii_lowercase().as_str() {
                "height" => height = number(word, value)?,
                "width" => width = number(word, value)?,
                name => rules = with_switch(rules, word, name, value)?,
            }
        }
        rules.with_size(height, width).map(Self)
    }
}

fn with_switch(rules: Rules, word: &str, name: &str, value: &str) -> Result<Rules, Invalid> {
    Ok(match name {
        "stones" => rules.with_stones(number(word, value)?)?,
        "bonus" => rules.with_bonus(choice(word, value)?),
        "bonus_from_reserve" => rules.with_bonus_from_reserve(truth(word, value)?),
        "multi_jump" => rules.with_multi_jump(truth(word, value)?),
        "draw_at" => rules.with_draw_at(number(word, value)?)?,
        "quiet_limit" => rules.with_quiet_limit(number(word, value)?)?,
        "quiet_result" => rules.with_quiet_result(choice(word, value)?),
        "blocked" => rules.with_blocked(choice(word, value)?),
        _ => return Err(not_a_switch(word)),
    })
}

fn number(word: &str, value: &str) -> Result<u32, Invalid> {
    whole_number(value).ok_or_else(|| bad_value(word, "a whole number"))
}

fn truth(word: &str, value: &str) -> Result<bool, Invalid> {
    value.to_ascii_lowercase().parse().map_err(|_| bad_value(word, "true or false"))
}

fn choice<T: DeserializeOwned>(word: &str, value: &str) -> Result<T, Invalid> {
    named(value).ok_or_else(|| bad_value(word, "one of that switch's values"))
}

fn bad_value(word: &str, wanted: &str) -> Invalid {
    Invalid::new("invalid-value", format!("{} needs {wanted} after the =", quoted(word)))
}

fn not_a_switch(word: &str) -> Invalid {
    let detail = format!(
        "{} is not standard, basic or extended, nor a switch after it such as bonus=none",
        quoted(word)
    );
    Invalid::new("invalid-value", detail)
}

/// Each switch as `name=value`.
fn switches(rules: &Rules) -> [String; 10] {
    // A variant is written under the name that serde reads it by.
    fn switch(name: &str, value: impl Serialize) -> String {
        format!("{name}={}", fmt::from_fn(|f| value.serialize(f)))
    }
    [
        switch("height", rules.height),
        switch("width", rules.width),
        switch("stones", rules.stones),
        switch("bonus", rules.bonus),
        switch("bonus_from_reserve", rules.bonus_from_reserve),
        switch("multi_jump", rules.multi_jump),
        switch("draw_at", rules.draw_at),
        switch("quiet_limit", rules.quiet_limit),
        switch("quiet_result", rules.quiet_result),
        switch("blocked", rules.blocked),
    ]
}

impl Display for RulesLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Rules::BASIC => return f.write_str("basic"),
            Rules::EXTENDED => return f.write_str("extended"),
            _ => f.write_str("standard")?,
        }
        let standard = switches(&Rules::STANDARD);
        let mut changed = switches(&self.0).into_iter().filter(|one| !standard.contains(one));
        changed.try_for_each(|switch| write!(f, " {switch}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::yote::testing::random_games;

    #[test]
    fn any_rules_read_back_the_same() {
        let random = random_games(1, 200).map(|game| *game.rules());
        for rules in random.chain([Rules::STANDARD, Rules::BASIC, Rules::EXTENDED]) {
            assert_eq!(RulesLine::read(&RulesLine(rules).to_string()), Ok(RulesLine(rules)));
        }
    }

    #[test]
    fn a_slip_is_refused_and_a_title_is_left_alone() {
        for slip in ["bonus=some", "bonsu=none", "height=17", "stones=x", "bonus=none basic"] {
            assert!(RulesLine::read(slip).is_err(), "{slip}");
        }
        let rules_of = |line| RulesLine::in_record(&Line::new(1, line));
        assert_eq!(rules_of("RULES: Basic"), Some(" Basic"));
        assert_eq!(rules_of("Rules: standard, as played at the club"), None);
    }
}
