//! Plain versions of what the searches do, and random claims, for the tests to compare with.

use std::time::Duration;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::successors::successors;
use crate::games::penguins::rules::{
    Card, Comparison, Expression, Field, Quantifier, Rulebook, Rules, State, Who,
};
use crate::search::Budget;

pub fn ample() -> Budget {
    Budget::new(Duration::MAX)
}

/// For each turn up to `turns`, the states that the simulator first reaches in it.
pub fn listed_layers(book: &dyn Rulebook, turns: usize) -> Vec<Vec<State>> {
    let rules = book.rules();
    let mut seen = FxHashSet::default();
    let mut layers = vec![vec![State::start(rules)]];
    for turn in 0..turns {
        let playing = layers[turn].iter().filter(|state| state.is_playing(rules));
        let reached = playing.flat_map(|&state| successors(book, state, turn == 0));
        let new = reached.map(|(_, next)| next.normalised()).filter(|&next| seen.insert(next));
        let layer: Vec<State> = new.collect();
        if layer.is_empty() {
            break;
        }
        layers.push(layer);
    }
    layers.split_off(1)
}

pub fn is_true(truth: &Expression, rules: &Rules, state: &State) -> bool {
    value(truth, rules, state, &[]) == 1
}

fn value(expression: &Expression, rules: &Rules, state: &State, bound: &[usize]) -> i64 {
    let of = |part: &Expression| value(part, rules, state, bound);
    let seat_of = |who| match who {
        Who::Seat(seat) => seat,
        Who::Bound(level) => bound[level],
    };
    match expression {
        Expression::Constant(constant) => *constant,
        Expression::Status => state.status(rules) as i64,
        Expression::Penguin(who) => seat_of(*who) as i64,
        Expression::Field(who, field) => field_value(state, seat_of(*who), *field),
        Expression::Not(truth) => 1 - of(truth),
        Expression::Minus(number) => -of(number),
        Expression::Sum(parts) => parts.iter().map(of).sum(),
        Expression::And(parts) => parts.iter().all(|part| of(part) == 1).into(),
        Expression::Or(parts) => parts.iter().any(|part| of(part) == 1).into(),
        Expression::Compare(left, comparison, right) => i64::from(match comparison {
            Comparison::Equal => of(left) == of(right),
            Comparison::Unequal => of(left) != of(right),
            Comparison::Less => of(left) < of(right),
            Comparison::AtMost => of(left) <= of(right),
            Comparison::Greater => of(left) > of(right),
            Comparison::AtLeast => of(left) >= of(right),
        }),
        Expression::Quantified(quantified) => {
            let mut values = Vec::new();
            for first in rules.seats() {
                for second in rules.seats().filter(|&it| (it == first) == (quantified.names == 1)) {
                    let bound = [bound, &[first, second][..quantified.names]].concat();
                    values.push(value(&quantified.body, rules, state, &bound));
                }
            }
            match quantified.quantifier {
                Quantifier::All => (!values.contains(&0)).into(),
                Quantifier::Any => values.contains(&1).into(),
                Quantifier::Count => values.iter().sum(),
            }
        }
    }
}

fn field_value(state: &State, seat: usize, field: Field) -> i64 {
    let penguin = state.penguins[seat];
    match (field, penguin.cell) {
        (Field::Row, Some(cell)) => cell.row.into(),
        (Field::Column, Some(cell)) => cell.column.into(),
        (Field::Row | Field::Column, None) => -1,
        (Field::Health, _) => penguin.health.max(0).into(),
        (Field::Points, _) => state.points[seat].into(),
        (Field::Stunned, _) => penguin.stunned.into(),
        (Field::OnBoard, cell) => cell.is_some().into(),
        (Field::Card(card), _) => penguin.cards[card] as i64,
    }
}

/// A statement that is true of `state` alone.
pub fn description(rules: &Rules, state: &State) -> String {
    let numbers = [
        ("health", Field::Health),
        ("points", Field::Points),
        ("row", Field::Row),
        ("column", Field::Column),
    ];
    let mut facts = Vec::new();
    for seat in rules.seats() {
        for (name, field) in numbers {
            facts.push(format!("p{seat}.{name} == {}", field_value(state, seat, field)));
        }
        for card in Card::ALL {
            facts.push(format!("p{seat}.{card} == {}", state.penguins[seat].cards[card]));
        }
    }
    facts.join(" && ")
}

/// Writes random statements that use the whole language.
pub struct Author {
    rng: Rng,
    names: Vec<String>,
}

impl Author {
    pub fn new(rules: &Rules, seed: u64) -> Self {
        Self {
            rng: Rng::with_seed(seed),
            names: rules.seats().map(|seat| format!("p{seat}")).collect(),
        }
    }

    pub fn truth(&mut self, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        match self.rng.usize(..if depth == 0 { 5 } else { 12 }) {
            0 => self.field(&["stunned", "on_board"]),
            1 => format!(
                "status {} {}",
                self.one_of(&["==", "!="]),
                self.one_of(&["playing", "won", "tied"])
            ),
            2 => {
                let card = self.field(&["earmuffs", "snowshoes", "slingshot", "slingshot"]);
                format!("{card} == {}", self.one_of(&["held", "armed", "used"]))
            }
            3..=5 => {
                let comparison = self.one_of(&["==", "!=", "<", "<=", ">", ">="]);
                format!("{} {comparison} {}", self.number(depth), self.number(inner))
            }
            6 => format!("!({})", self.truth(inner)),
            7..=9 => {
                let operator = self.one_of(&["&&", "&&", "||", "->", "=="]);
                format!("({}) {operator} ({})", self.truth(inner), self.truth(inner))
            }
            10 => self.quantified("all", inner),
            _ => self.quantified("any", inner),
        }
    }

    fn number(&mut self, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        match self.rng.usize(..if depth == 0 { 3 } else { 6 }) {
            0 => self.rng.i8(-1..5).to_string(),
            1 | 2 => self.field(&["health", "points", "row", "column"]),
            3 | 4 => format!(
                "{} {} {}",
                self.number(inner),
                self.one_of(&["+", "-"]),
                self.number(inner)
            ),
            _ => self.quantified("count", inner),
        }
    }

    fn quantified(&mut self, quantifier: &str, depth: usize) -> String {
        let outer = self.names.len();
        let names = self.one_of(&["p", "q", "p, q", "q, r"]);
        self.names.extend(names.split(", ").map(String::from));
        let body = self.truth(depth);
        self.names.truncate(outer);
        format!("{quantifier}({names}: {body})")
    }

    fn field(&mut self, fields: &[&'static str]) -> String {
        let field = self.one_of(fields);
        format!("{}.{field}", self.names[self.rng.usize(..self.names.len())])
    }

    fn one_of(&mut self, words: &[&'static str]) -> &'static str {
        words[self.rng.usize(..words.len())]
    }
}
