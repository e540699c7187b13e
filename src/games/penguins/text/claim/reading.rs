//! Making a claim from its text.

use super::{grammar, typing};
use crate::games::penguins::rules::{Claim, Mode, Property, Rules};
use crate::input::Invalid;

const MAX_CHARACTERS: usize = 2000;

impl Claim {
    /// The claim that `statement` is true at the end of every turn of every game.
    ///
    /// # Errors
    ///
    /// If it is not a truth about the penguins that are playing. The error gives the column and
    /// what was expected there.
    pub fn always(rules: &Rules, statement: &str) -> Result<Self, Invalid> {
        Self::read(rules, Mode::Always, statement)
    }

    /// The claim that `statement` is true at the end of some turn of some game.
    ///
    /// # Errors
    ///
    /// As for [`always`](Self::always).
    pub fn reachable(rules: &Rules, statement: &str) -> Result<Self, Invalid> {
        Self::read(rules, Mode::Reachable, statement)
    }

    /// `None` for the one liveness property, which no single state can break.
    pub(crate) fn of_property(rules: &Rules, property: Property) -> Option<Self> {
        let statement = match property {
            Property::OnBoardXorStunned => "all(p: p.on_board != p.stunned)",
            Property::StunnedIffNoHealth => "all(p: p.stunned == (p.health <= 0))",
            Property::CardsHeldXorUsed => {
                "all(p: p.earmuffs != armed && p.snowshoes != armed && p.slingshot != armed)"
            }
            Property::GameEnds => return None,
        };
        Some(Self::always(rules, statement).expect("it suits any rules"))
    }

    pub(crate) fn read(rules: &Rules, mode: Mode, text: &str) -> Result<Self, Invalid> {
        if text.chars().nth(MAX_CHARACTERS).is_some() {
            let column = MAX_CHARACTERS + 1;
            let detail =
                format!("column {column}: a claim has at most {MAX_CHARACTERS} characters");
            return Err(Invalid::new("out-of-range", detail));
        }
        let statement = grammar::parse(text)
            .and_then(|syntax| typing::statement(&syntax, rules.penguins))
            .map_err(|fault| fault.in_text(text))?;
        Ok(Self { rules: *rules, mode, text: text.into(), statement })
    }
}
