//! Reading the puzzles of a set, which are numbered from 0.

use super::access::Visibility;
use super::error::Result;
use super::handle::Store;
use super::session::only;
use super::sets::SetRow;
use super::sql::sql;
use super::values::Json;

impl Store {
    pub async fn set_puzzle(&self, set_id: &str, number: i64) -> Result<Json> {
        let select =
            sql!("SELECT puzzle FROM set_puzzles WHERE set_id = ? AND number = ?", set_id, number);
        let (puzzle,) = only(self.database.read(select).await?)?;
        Ok(puzzle)
    }

    /// All of an open set's, in order.
    pub async fn set_puzzles(&self, set: &SetRow, reader: &Visibility) -> Result<Vec<Json>> {
        let select =
            sql!("SELECT puzzle FROM set_puzzles WHERE set_id = ? ORDER BY number", set.id);
        let bytes = set.terms.count * set.most_bytes;
        let rows = self.database.read_sized(select, reader, bytes).await?;
        Ok(rows.into_iter().map(|(puzzle,)| puzzle).collect())
    }
}
