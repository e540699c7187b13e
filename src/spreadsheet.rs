//! Tables as CSV that is safe to open in a spreadsheet.

/// A table being written.
pub(crate) struct Spreadsheet(csv::Writer<Vec<u8>>);

impl Spreadsheet {
    pub fn new(columns: &[&str]) -> Self {
        let mut sheet = Self(csv::Writer::from_writer(Vec::new()));
        sheet.add_row(columns);
        sheet
    }

    /// A cell that would be run as a formula gets a leading `'`, so none may be a negative number.
    pub fn add_row(&mut self, cells: &[&str]) {
        let as_text = |cell: &&str| {
            let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
            [if is_formula { "'" } else { "" }, cell].concat()
        };
        self.0.write_record(cells.iter().map(as_text)).expect("each row has every column");
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0.into_inner().expect("memory takes any bytes")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        let mut sheet = Spreadsheet::new(&["a", "b"]);
        sheet.add_row(&["=1+1", "\t@x"]);
        sheet.add_row(&["O\"Neil, Jo", "a-b"]);
        assert_eq!(sheet.into_bytes(), b"a,b\n'=1+1,'\t@x\n\"O\"\"Neil, Jo\",a-b\n");
    }
}
