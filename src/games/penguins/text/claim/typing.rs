//! Giving each word of a claim its meaning, and checking that every operator gets its kind.

use super::fault::Fault;
use super::grammar::{Form, Syntax, Word};
use crate::games::penguins::rules::{
    Card, Comparison, Condition, Expression, Field, Quantified, Quantifier, SEATS, Status, Who,
};
use crate::input::text::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Truth,
    Number,
    Status,
    Condition,
    Penguin,
}

impl Kind {
    fn name(self) -> &'static str {
        match self {
            Self::Truth => "a truth",
            Self::Number => "a number",
            Self::Status => "a status (playing, won or tied)",
            Self::Condition => "a card's condition (held, armed or used)",
            Self::Penguin => "a penguin",
        }
    }
}

const KEYWORDS: [(&str, Expression, Kind); 9] = [
    ("status", Expression::Status, Kind::Status),
    ("playing", Expression::Constant(Status::Playing as i64), Kind::Status),
    ("won", Expression::Constant(Status::Won as i64), Kind::Status),
    ("tied", Expression::Constant(Status::Tied as i64), Kind::Status),
    ("held", Expression::Constant(Condition::Held as i64), Kind::Condition),
    ("armed", Expression::Constant(Condition::Armed as i64), Kind::Condition),
    ("used", Expression::Constant(Condition::Used as i64), Kind::Condition),
    ("true", Expression::Constant(1), Kind::Truth),
    ("false", Expression::Constant(0), Kind::Truth),
];

const FIELDS: [(&str, Field, Kind); 9] = [
    ("health", Field::Health, Kind::Number),
    ("points", Field::Points, Kind::Number),
    ("row", Field::Row, Kind::Number),
    ("column", Field::Column, Kind::Number),
    ("stunned", Field::Stunned, Kind::Truth),
    ("on_board", Field::OnBoard, Kind::Truth),
    ("earmuffs", Field::Card(Card::Earmuffs), Kind::Condition),
    ("snowshoes", Field::Card(Card::Snowshoes), Kind::Condition),
    ("slingshot", Field::Card(Card::Slingshot), Kind::Condition),
];

const SEAT_NAMES: [&str; SEATS] = ["p0", "p1", "p2", "p3"];

/// The statement that `syntax` makes about a game of so many penguins.
pub(super) fn statement(syntax: &Syntax, penguins: usize) -> Result<Expression, Fault> {
    Scope { penguins, names: Vec::new() }.expect(Kind::Truth, syntax)
}

struct Scope<'a> {
    penguins: usize,
    /// Those that quantifiers have bound, from the outermost. An inner one hides its namesakes.
    names: Vec<&'a str>,
}

type Typed = (Expression, Kind);

impl<'a> Scope<'a> {
    fn expect(&mut self, wanted: Kind, syntax: &Syntax<'a>) -> Result<Expression, Fault> {
        let (expression, kind) = self.infer(syntax)?;
        if kind != wanted {
            return Err(Fault::expected(syntax.offset, wanted.name(), kind.name()));
        }
        Ok(expression)
    }

    fn expect_each(&mut self, kind: Kind, parts: &[Syntax<'a>]) -> Result<Vec<Expression>, Fault> {
        parts.iter().map(|part| self.expect(kind, part)).collect()
    }

    fn infer(&mut self, syntax: &Syntax<'a>) -> Result<Typed, Fault> {
        use Kind::{Number, Truth};
        Ok(match &syntax.form {
            Form::Number(value) => (Expression::Constant(*value), Number),
            Form::Word(word) => self.word(*word)?,
            Form::Field(owner, name) => self.field(*owner, *name)?,
            Form::Not(inner) => (self.expect(Truth, inner)?.negated(), Truth),
            Form::Minus(inner) => (Expression::Minus(self.expect(Number, inner)?.into()), Number),
            Form::Sum(parts) => (Expression::Sum(self.expect_each(Number, parts)?), Number),
            Form::And(parts) => (Expression::And(self.expect_each(Truth, parts)?), Truth),
            Form::Or(parts) => (Expression::Or(self.expect_each(Truth, parts)?), Truth),
            Form::Compare(left, comparison, right) => {
                (self.comparison(left, *comparison, right)?, Truth)
            }
            Form::Quantified(quantifier, names, body) => {
                let kind = if *quantifier == Quantifier::Count { Number } else { Truth };
                (self.quantified(*quantifier, names, body)?, kind)
            }
        })
    }

    fn comparison(
        &mut self,
        left: &Syntax<'a>,
        comparison: Comparison,
        right: &Syntax<'a>,
    ) -> Result<Expression, Fault> {
        let (left, kind) = match comparison {
            Comparison::Equal | Comparison::Unequal => self.infer(left)?,
            _ => (self.expect(Kind::Number, left)?, Kind::Number),
        };
        let right = self.expect(kind, right)?;
        Ok(Expression::Compare(Box::new(left), comparison, Box::new(right)))
    }

    fn quantified(
        &mut self,
        quantifier: Quantifier,
        names: &[Word<'a>],
        body: &Syntax<'a>,
    ) -> Result<Expression, Fault> {
        let outer = self.names.len();
        for name in names {
            let is_keyword =
                keyword(name.text).is_some() || name.text.parse::<Quantifier>().is_ok();
            if is_keyword || self.names[outer..].contains(&name.text) {
                let found = format!("{}, which is taken", quoted(name.text));
                return Err(Fault::expected(name.offset, "a new name for a penguin", &found));
            }
            self.names.push(name.text);
        }
        let body = self.expect(Kind::Truth, body)?;
        self.names.truncate(outer);

        let outer_names = (0..outer).filter(|&level| body.mentions(Who::Bound(level))).collect();
        let quantified = Quantified { quantifier, names: names.len(), outer_names, body };
        Ok(Expression::Quantified(Box::new(quantified)))
    }

    fn word(&self, word: Word) -> Result<Typed, Fault> {
        if let Some(typed) = keyword(word.text) {
            return Ok(typed);
        }
        if let Some(who) = self.find_penguin(word.text) {
            return Ok((Expression::Penguin(who), Kind::Penguin));
        }
        let wanted = if FIELDS.iter().any(|&(name, ..)| name == word.text) {
            format!("a penguin before its field, as in p0.{}", word.text)
        } else {
            format!("{} or {}", KEYWORDS.map(|(name, ..)| name).join(", "), self.any_penguin())
        };
        Err(Fault::expected(word.offset, &wanted, &quoted(word.text)))
    }

    fn field(&self, owner: Word, name: Word) -> Result<Typed, Fault> {
        let Some(who) = self.find_penguin(owner.text) else {
            return Err(Fault::expected(owner.offset, &self.any_penguin(), &quoted(owner.text)));
        };
        match FIELDS.into_iter().find(|&(known, ..)| known == name.text) {
            Some((_, field, kind)) => Ok((Expression::Field(who, field), kind)),
            None => {
                let wanted = format!("one of {}", FIELDS.map(|(known, ..)| known).join(", "));
                Err(Fault::expected(name.offset, &wanted, &quoted(name.text)))
            }
        }
    }

    fn find_penguin(&self, name: &str) -> Option<Who> {
        let bound = self.names.iter().rposition(|&known| known == name).map(Who::Bound);
        let playing = &SEAT_NAMES[..self.penguins];
        bound.or_else(|| playing.iter().position(|&known| known == name).map(Who::Seat))
    }

    fn any_penguin(&self) -> String {
        let last = SEAT_NAMES[self.penguins - 1];
        format!("a penguin that is playing (p0 to {last}, or a name that a quantifier binds)")
    }
}

fn keyword(word: &str) -> Option<Typed> {
    let found = KEYWORDS.into_iter().find(|&(name, ..)| name == word);
    found.map(|(_, expression, kind)| (expression, kind))
}
