//! A claim's syntax, by recursive descent with one function for each level of precedence.
//!
//! Each parser is told how deep it is nested, and takes the blanks after what it has read. Once a
//! token has decided what must follow, an error is final, so that it points at the real place.

use winnow::combinator::{
    alt, cut_err, eof, fail, not, opt, peek, preceded, repeat, separated, terminated,
};
use winnow::error::{ContextError, ErrMode};
use winnow::stream::Location;
use winnow::token::{one_of, take_while};
use winnow::{LocatingSlice, Parser};

use super::fault::{Fault, is_in_word, our_spelling};
use crate::games::penguins::rules::{Comparison, Quantifier};
use crate::input::text::is_blank;

const MAX_DEPTH: usize = 32;
/// So that no sum within the longest claim can overflow.
const MAX_DIGITS: usize = 15;

/// A part of a claim, and its offset in the text.
pub(super) struct Syntax<'a> {
    pub offset: usize,
    pub form: Form<'a>,
}

pub(super) enum Form<'a> {
    Number(i64),
    Word(Word<'a>),
    Field(Word<'a>, Word<'a>),
    Not(Box<Syntax<'a>>),
    Minus(Box<Syntax<'a>>),
    Sum(Vec<Syntax<'a>>),
    Compare(Box<Syntax<'a>>, Comparison, Box<Syntax<'a>>),
    And(Vec<Syntax<'a>>),
    Or(Vec<Syntax<'a>>),
    Quantified(Quantifier, Vec<Word<'a>>, Box<Syntax<'a>>),
}

#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub offset: usize,
    pub text: &'a str,
}

#[derive(Clone, Copy, Debug)]
enum Problem {
    Expected(&'static str),
    TooDeep,
    TooManyDigits,
    ChainedComparison,
}

type Input<'a> = LocatingSlice<&'a str>;
type Error = ErrMode<ContextError<Problem>>;
type Parsed<'a> = Result<Syntax<'a>, Error>;

pub(super) fn parse(text: &str) -> Result<Syntax<'_>, Fault> {
    claim.parse(Input::new(text)).map_err(|error| {
        let offset = error.offset();
        let message = match error.inner().context().next().expect("every error is explained") {
            Problem::Expected(wanted) => return Fault::unexpected(text, offset, wanted),
            Problem::TooDeep => format!("a claim nests at most {MAX_DEPTH} deep"),
            Problem::TooManyDigits => format!("a number has at most {MAX_DIGITS} digits"),
            Problem::ChainedComparison => {
                "comparisons do not chain; expected && between two of them".into()
            }
        };
        Fault::new(offset, message)
    })
}

fn claim<'a>(input: &mut Input<'a>) -> Parsed<'a> {
    blanks(input)?;
    let claim = implication(input, 0)?;
    required(eof, "an operator or the end of the claim").parse_next(input)?;
    Ok(claim)
}

/// `a -> b` is read as `!a || b`.
fn implication<'a>(input: &mut Input<'a>, depth: usize) -> Parsed<'a> {
    let premise = disjunction(input, depth)?;
    if !opens_a_level("->", input, depth)? {
        return Ok(premise);
    }
    let conclusion = implication(input, depth + 1)?;
    let offset = premise.offset;
    let denial = Syntax { offset, form: Form::Not(Box::new(premise)) };
    Ok(Syntax { offset, form: Form::Or(vec![denial, conclusion]) })
}

fn disjunction<'a>(input: &mut Input<'a>, depth: usize) -> Parsed<'a> {
    let part = |input: &mut Input<'a>| conjunction(input, depth);
    separated(1.., part, symbol("||")).map(|parts| joined(parts, Form::Or)).parse_next(input)
}

fn conjunction<'a>(input: &mut Input<'a>, depth: usize) -> Parsed<'a> {
    let part = |input: &mut Input<'a>| comparison(input, depth);
    separated(1.., part, symbol("&&")).map(|parts| joined(parts, Form::And)).parse_next(input)
}

fn comparison<'a>(input: &mut Input<'a>, depth: usize) -> Parsed<'a> {
    let left = sum(input, depth)?;
    let Some(comparison) = opt(comparison_sign).parse_next(input)? else { return Ok(left) };
    let right = sum(input, depth)?;
    cut_err(not(comparison_sign)).context(Problem::ChainedComparison).parse_next(input)?;
    let offset = left.offset;
    Ok(Syntax { offset, form: Form::Compare(Box::new(left), comparison, Box::new(right)) })
}

fn comparison_sign(input: &mut Input<'_>) -> Result<Comparison, Error> {
    let signs = take_while(1.., ['=', '<', '>']);
    // The signs are read as a whole, so that `<=>` or `===` is refused where it begins.
    let sign = alt(("!=", terminated(signs, not("->")))).verify_map(|sign| match sign {
        "==" => Some(Comparison::Equal),
        "!=" => Some(Comparison::Unequal),
        "<" => Some(Comparison::Less),
        "<=" => Some(Comparison::AtMost),
        ">" => Some(Comparison::Greater),
        ">=" => Some(Comparison::AtLeast),
        _ => None,
    });
    terminated(sign, blanks).parse_next(input)
}

fn sum<'a>(input: &mut Input<'a>, depth: usize) -> Parsed<'a> {
    let operand = |input: &mut Input<'a>| prefixed(input, depth);
    let added = preceded(symbol("+"), operand);
    let subtracted = preceded((not("->"), symbol("-")), operand)
        .map(|operand| Syntax { offset: operand.offset, form: Form::Minus(Box::new(operand)) });

    let first = operand(input)?;
    let mut parts: Vec<_> = repeat(0.., alt((added, subtracted))).parse_next(input)?;
    parts.insert(0, first);
    Ok(joined(parts, Form::Sum))
}

fn prefixed<'a>(input: &mut Input<'a>, depth: usize) -> Parsed<'a> {
    let offset = input.current_token_start();
    required(not(alt(("->", "!="))), OPERAND).parse_next(input)?;
    let form = if opens_a_level("!", input, depth)? {
        Form::Not(Box::new(prefixed(input, depth + 1)?))
    } else if opens_a_level("-", input, depth)? {
        Form::Minus(Box::new(prefixed(input, depth + 1)?))
    } else if opens_a_level("(", input, depth)? {
        up_to_closing_bracket(input, depth + 1)?.form
    } else {
        let quantified = |input: &mut Input<'a>| quantified(input, depth);
        required(alt((number, quantified, word_or_field)), OPERAND).parse_next(input)?
    };
    Ok(Syntax { offset, form })
}

const OPERAND: &str = "a value, such as p0.health, status, 3 or all(p: …)";

fn up_to_closing_bracket<'a>(input: &mut Input<'a>, depth: usize) -> Parsed<'a> {
    let inner = implication(input, depth)?;
    required(symbol(")"), "an operator or a closing bracket").parse_next(input)?;
    Ok(inner)
}

fn number<'a>(input: &mut Input<'a>) -> Result<Form<'a>, Error> {
    let is_digit = |c: char| c.is_ascii_digit();
    let too_long = take_while(MAX_DIGITS + 1.., is_digit);
    cut_err(not(too_long)).context(Problem::TooManyDigits).parse_next(input)?;
    let digits = take_while(1.., is_digit).parse_to();
    terminated(digits, blanks).map(Form::Number).parse_next(input)
}

fn quantified<'a>(input: &mut Input<'a>, depth: usize) -> Result<Form<'a>, Error> {
    let quantifier = word.verify_map(|word| word.text.parse().ok()).parse_next(input)?;
    if !opens_a_level("(", input, depth)? {
        return required(fail, "an opening bracket, as in all(p: …)").parse_next(input);
    }
    let name = || required(word, "a name for a penguin, as in all(p: …)");
    let mut names = vec![name().parse_next(input)?];
    names.extend(opt(preceded(symbol(","), name())).parse_next(input)?);
    required(symbol(":"), "a colon after one name or two").parse_next(input)?;
    let body = up_to_closing_bracket(input, depth + 1)?;
    Ok(Form::Quantified(quantifier, names, Box::new(body)))
}

fn word_or_field<'a>(input: &mut Input<'a>) -> Result<Form<'a>, Error> {
    let first = word(input)?;
    let field = preceded(symbol("."), required(word, "a field, such as health"));
    Ok(match opt(field).parse_next(input)? {
        Some(field) => Form::Field(first, field),
        None => Form::Word(first),
    })
}

/// Another language's keyword, such as `not`, is no word here, so that the error can give ours.
fn word<'a>(input: &mut Input<'a>) -> Result<Word<'a>, Error> {
    let offset = input.current_token_start();
    let initial = one_of(|c: char| c.is_alphabetic() || c == '_');
    let text = preceded(peek(initial), take_while(1.., is_in_word))
        .verify(|text: &str| our_spelling(text).is_none());
    terminated(text, blanks).map(|text| Word { offset, text }).parse_next(input)
}

/// Takes `sign` if it is next, unless what follows it would be nested too deep.
fn opens_a_level(sign: &'static str, input: &mut Input<'_>, depth: usize) -> Result<bool, Error> {
    if depth == MAX_DEPTH {
        cut_err(not(sign)).context(Problem::TooDeep).parse_next(input)?;
    }
    Ok(opt(symbol(sign)).parse_next(input)?.is_some())
}

fn joined<'a>(mut parts: Vec<Syntax<'a>>, form: fn(Vec<Syntax<'a>>) -> Form<'a>) -> Syntax<'a> {
    match parts.len() {
        1 => parts.remove(0),
        _ => Syntax { offset: parts[0].offset, form: form(parts) },
    }
}

fn required<'a, T>(
    parser: impl Parser<Input<'a>, T, Error>,
    wanted: &'static str,
) -> impl Parser<Input<'a>, T, Error> {
    cut_err(parser).context(Problem::Expected(wanted))
}

fn symbol<'a>(sign: &'static str) -> impl Parser<Input<'a>, &'a str, Error> {
    terminated(sign, blanks)
}

fn blanks(input: &mut Input<'_>) -> Result<(), Error> {
    take_while(0.., is_blank).void().parse_next(input)
}
