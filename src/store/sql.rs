//! Statements that serve both databases.
//!
//! sqlx's `QueryBuilder` is tied to one database, and its `Any` driver fails on sums, so a
//! statement is put together here and spelled for its database only when it is run.

use std::fmt::Write;

/// What stands in the place of one `?`. The schema has only text and 64-bit integers, which both
/// databases treat alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Param {
    Text(Option<String>),
    Integer(Option<i64>),
    /// The database's clock plus so many microseconds, or `NULL`.
    Clock(Option<i64>),
}

impl Param {
    fn as_null(&self) -> Self {
        match self {
            Self::Text(_) => Self::Text(None),
            Self::Integer(_) => Self::Integer(None),
            Self::Clock(_) => Self::Clock(None),
        }
    }
}

/// A type that can be a statement's value.
pub(super) trait ToParam {
    /// Postgres wants even a null to have a type.
    const NULL: Param;

    fn to_param(&self) -> Param;
}

impl ToParam for str {
    const NULL: Param = Param::Text(None);

    fn to_param(&self) -> Param {
        // Postgres refuses NUL. Nothing stored has one, so a filter with one need only not match.
        Param::Text(Some(self.replace('\0', "\u{fffd}")))
    }
}

impl ToParam for String {
    const NULL: Param = Param::Text(None);

    fn to_param(&self) -> Param {
        self.as_str().to_param()
    }
}

impl ToParam for i64 {
    const NULL: Param = Param::Integer(None);

    fn to_param(&self) -> Param {
        Param::Integer(Some(*self))
    }
}

impl<T: ToParam + ?Sized> ToParam for &T {
    const NULL: Param = T::NULL;

    fn to_param(&self) -> Param {
        T::to_param(self)
    }
}

impl<T: ToParam> ToParam for Option<T> {
    const NULL: Param = T::NULL;

    fn to_param(&self) -> Param {
        self.as_ref().map_or(T::NULL, T::to_param)
    }
}

/// A moment so many microseconds ahead by the database's clock, which all processes share.
#[derive(Clone, Copy, Debug)]
pub(super) struct FromNow(pub i64);

pub(super) const NOW: FromNow = FromNow(0);

impl ToParam for FromNow {
    const NULL: Param = Param::Clock(None);

    fn to_param(&self) -> Param {
        Param::Clock(Some(self.0))
    }
}

/// The values of one row, or of one part of a statement.
macro_rules! params {
    ($($value:expr),* $(,)?) => { vec![$($crate::store::sql::ToParam::to_param(&$value)),*] };
}

/// A statement, with a value for each `?`.
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::store::sql::Sql::default().with($text, $crate::store::sql::params![$($value),*])
    };
}
pub(super) use {params, sql};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Sqlite,
    Postgres,
}

impl Dialect {
    /// Microseconds since 1970. It stands still during one statement.
    fn clock(self) -> &'static str {
        match self {
            Self::Sqlite => "CAST(unixepoch('subsec') * 1000000 AS INTEGER)",
            Self::Postgres => "CAST(extract(epoch FROM statement_timestamp()) * 1000000 AS BIGINT)",
        }
    }

    /// SQLite reads `$1` too, but takes quadratic time to look such names up. It plans with the
    /// value of a bare `?`, and so compiles the statement anew each time. Its `+` changes no value.
    fn write_placeholder(self, text: &mut String, number: usize) {
        match self {
            Self::Sqlite => text.push_str("+?"),
            Self::Postgres => write!(text, "${number}").expect("a string takes any text"),
        }
    }
}

/// Brackets the text that only Postgres is sent.
const LOCKING: &str = "\0";

/// Its text comes only from `'static` strings, so users' text can only ever be a value.
#[derive(Clone, Debug, Default)]
pub(super) struct Sql {
    text: String,
    params: Vec<Param>,
}

impl Sql {
    pub fn then(self, text: &'static str) -> Self {
        self.with(text, Vec::new())
    }

    /// Adds text that has a `?` for each of `params`.
    pub fn with(mut self, text: &'static str, params: Vec<Param>) -> Self {
        assert_eq!(text.matches('?').count(), params.len(), "the values do not fit: {text}");
        self.text.extend([text, " "]);
        self.params.extend(params);
        self
    }

    /// Adds a clause with one `?`, if there is a value for it.
    pub fn when(self, text: &'static str, value: Option<impl ToParam>) -> Self {
        match value {
            Some(value) => self.with(text, params![value]),
            None => self,
        }
    }

    /// Adds a locking clause, such as `FOR UPDATE`. SQLite has none, as its one writer locks all.
    pub fn locking(mut self, clause: &'static str) -> Self {
        self.text.extend([LOCKING, clause, LOCKING, " "]);
        self
    }

    /// Adds values in brackets, as for `IN` or `VALUES`.
    pub fn list(mut self, values: Vec<Param>) -> Self {
        self.text.push('(');
        for index in 0..values.len() {
            self.text.push_str(if index == 0 { "?" } else { ", ?" });
        }
        self.text.push_str(") ");
        self.params.extend(values);
        self
    }

    /// As [`list`](Self::list), for `IN`. There must be at least one value.
    pub fn any_of(self, values: &[impl ToParam]) -> Self {
        self.list(padded(values).map(ToParam::to_param).collect())
    }

    /// Adds `VALUES` and rows, of which there must be at least one.
    pub fn values(mut self, rows: impl Iterator<Item = Vec<Param>>) -> Self {
        for (index, row) in rows.enumerate() {
            self = self.then(if index == 0 { "VALUES" } else { "," }).list(row);
        }
        self
    }

    /// Adds a `WHERE` for the columns that have a value. Only the first of those is written so
    /// that it can use its index.
    pub fn narrowest_first<const N: usize>(
        mut self,
        columns: [(&'static str, Option<&str>); N],
    ) -> Self {
        self = self.then("WHERE true");
        let mut comparison = "= ?";
        for (column, value) in columns {
            if let Some(value) = value {
                self = self.then("AND").then(column).with(comparison, params![value]);
                comparison = "|| '' = ?";
            }
        }
        self
    }

    pub fn append(mut self, rest: Self) -> Self {
        self.text.push_str(&rest.text);
        self.params.extend(rest.params);
        self
    }

    /// The text for one database, and the values to bind to it in order.
    pub fn spell(self, dialect: Dialect) -> (String, Vec<Param>) {
        let step = if dialect == Dialect::Postgres { 1 } else { 2 };
        let whole: String = self.text.split(LOCKING).step_by(step).collect();
        let mut pieces = whole.split('?');
        let mut text = String::from(pieces.next().unwrap_or_default());
        for (index, (param, piece)) in self.params.iter().zip(pieces).enumerate() {
            if let Param::Clock(_) = param {
                text.extend(["(", dialect.clock(), " + "]);
                dialect.write_placeholder(&mut text, index + 1);
                text.push(')');
            } else {
                dialect.write_placeholder(&mut text, index + 1);
            }
            text.push_str(piece);
        }
        (text, self.params)
    }
}

/// Repeats items up to a power of two, so that a few prepared statements serve every count.
pub(super) fn padded<T>(items: &[T]) -> impl Iterator<Item = &T> {
    items.iter().cycle().take(items.len().next_power_of_two())
}

/// An `INSERT` of any number of rows.
pub(super) struct Insert {
    /// Up to the rows.
    pub head: &'static str,
    pub on_conflict: &'static str,
}

impl Insert {
    /// Each statement costs a trip to the database, so one takes as many rows as it can. They are
    /// padded to a power of two, so that a few prepared statements serve every count.
    pub fn statements(&self, rows: Vec<Vec<Param>>) -> impl Iterator<Item = Sql> {
        const MOST_ROWS: usize = 64;
        let mut left = rows.into_iter();
        std::iter::from_fn(move || {
            let mut rows: Vec<_> = left.by_ref().take(MOST_ROWS).collect();
            let count = rows.len();
            let blank = rows.first()?.iter().map(Param::as_null).collect();
            rows.resize(count.next_power_of_two(), blank);
            let padded = sql!(self.head).then("SELECT * FROM (").values(rows.into_iter());
            Some(padded.with(") AS padded LIMIT ?", params![count as i64]).then(self.on_conflict))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_placeholders_are_rewritten() {
        let statement = sql!("SELECT 'UNKNOWN', ?, ?", "why?", FromNow(5));
        let (text, params) = statement.spell(Dialect::Postgres);
        assert_eq!(text, format!("SELECT 'UNKNOWN', $1, ({} + $2) ", Dialect::Postgres.clock()));
        assert_eq!(params, [Param::Text(Some("why?".into())), Param::Clock(Some(5))]);
    }

    #[test]
    fn only_postgres_is_sent_a_locking_clause() {
        let statement = sql!("(SELECT 1").locking("FOR UPDATE").then(")");
        assert_eq!(statement.clone().spell(Dialect::Postgres).0, "(SELECT 1 FOR UPDATE ) ");
        assert_eq!(statement.spell(Dialect::Sqlite).0, "(SELECT 1  ) ");
    }

    #[test]
    #[should_panic(expected = "the values do not fit")]
    fn a_placeholder_without_a_value_is_caught_where_it_is_written() {
        sql!("SELECT ?, ?", 1);
    }

    #[test]
    fn an_insert_is_padded_to_a_power_of_two_and_limited_to_its_rows() {
        let insert = Insert { head: "INSERT INTO t (n)", on_conflict: "" };
        let statements: Vec<_> = insert.statements(vec![params![1]; 131]).collect();
        let sizes: Vec<usize> = statements.iter().map(|statement| statement.params.len()).collect();
        assert_eq!(sizes, [65, 65, 5]);
        assert_eq!(statements[2].params, params![1, 1, 1, None::<i64>, 3]);
    }
}
