//! Statements and rows that serve both databases.

use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{Decode, Postgres, Row as _, Sqlite, Type};

use super::Result;

/// The schema has only text and 64-bit integers, which both databases treat alike.
#[derive(Clone, Debug)]
pub(super) enum Param {
    Text(Option<String>),
    Integer(Option<i64>),
}

impl From<Option<&str>> for Param {
    fn from(text: Option<&str>) -> Self {
        // Postgres refuses NUL. Nothing stored has one, so a filter with one need only not match.
        Self::Text(text.map(|text| text.replace('\0', "\u{fffd}")))
    }
}

impl From<&str> for Param {
    fn from(text: &str) -> Self {
        Some(text).into()
    }
}

impl From<&String> for Param {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<&Option<String>> for Param {
    fn from(text: &Option<String>) -> Self {
        text.as_deref().into()
    }
}

impl From<Option<i64>> for Param {
    fn from(number: Option<i64>) -> Self {
        Self::Integer(number)
    }
}

impl From<i64> for Param {
    fn from(number: i64) -> Self {
        Some(number).into()
    }
}

/// The values of one row, or of one statement.
macro_rules! params {
    ($($value:expr),* $(,)?) => { vec![$($crate::store::sql::Param::from($value)),*] };
}

/// A statement, with `?` for each value and `NOW` for the database's clock in microseconds.
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::store::sql::Sql::default().then($text, $crate::store::sql::params![$($value),*])
    };
}
pub(super) use {params, sql};

/// Its text comes only from `'static` strings, so users' text can only ever be a value.
#[derive(Clone, Debug, Default)]
pub(super) struct Sql {
    text: String,
    pub params: Vec<Param>,
}

impl Sql {
    pub fn then(mut self, text: &'static str, params: Vec<Param>) -> Self {
        self.text.extend([text, " "]);
        self.params.extend(params);
        self
    }

    /// Adds a clause with one `?`, if there is a value for it.
    pub fn when(self, text: &'static str, value: Option<&str>) -> Self {
        if value.is_some() { self.then(text, params![value]) } else { self }
    }

    /// Adds `text` once for each of `rows`, with commas between.
    pub fn each(mut self, text: &'static str, rows: impl IntoIterator<Item = Vec<Param>>) -> Self {
        for (index, row) in rows.into_iter().enumerate() {
            self.text.push_str(if index == 0 { "" } else { "," });
            self = self.then(text, row);
        }
        self
    }

    pub fn for_sqlite(&self) -> String {
        self.text.replace("NOW", "CAST(unixepoch('subsec') * 1000000 AS INTEGER)")
    }

    pub fn for_postgres(&self) -> String {
        let now = "CAST(extract(epoch FROM statement_timestamp()) * 1000000 AS BIGINT)";
        let text = self.text.replace("NOW", now);
        let numbered =
            |(index, part)| if index == 0 { String::from(part) } else { format!("${index}{part}") };
        text.split('?').enumerate().map(numbered).collect()
    }
}

/// An `INSERT` of any number of rows.
pub(super) struct Insert {
    pub head: &'static str,
    pub row: &'static str,
    pub tail: &'static str,
}

impl Insert {
    /// Takes rows in powers of two, so that a few prepared statements serve every count.
    pub fn statements(&self, rows: Vec<Vec<Param>>) -> impl Iterator<Item = Sql> {
        const MOST_ROWS: usize = 64;
        let mut rows = rows.into_iter();
        std::iter::from_fn(move || {
            let count = 1 << rows.len().min(MOST_ROWS).checked_ilog2()?;
            Some(
                sql!(self.head)
                    .each(self.row, rows.by_ref().take(count))
                    .then(self.tail, Vec::new()),
            )
        })
    }
}

pub(super) enum Row {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

impl Row {
    pub fn get<T>(&self, column: &str) -> Result<T>
    where
        T: for<'r> Decode<'r, Sqlite>
            + for<'r> Decode<'r, Postgres>
            + Type<Sqlite>
            + Type<Postgres>,
    {
        Ok(match self {
            Self::Sqlite(row) => row.try_get(column)?,
            Self::Postgres(row) => row.try_get(column)?,
        })
    }
}
