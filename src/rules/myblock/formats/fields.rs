//! Splits the lines of a grid into cells, at spaces or as a spreadsheet does.

use std::io::{Cursor, SeekFrom};

use crate::rules::myblock::{BadValue, MyBlock};

/// What stands between the cells of a row. Of two that split as many rows, the first is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Space,
    Semicolon,
    Comma,
    Tab,
}

impl Separator {
    pub(super) const ALL: [Self; 4] = [Self::Space, Self::Semicolon, Self::Comma, Self::Tab];

    pub(super) fn symbol(self) -> char {
        [' ', ';', ',', '\t'][self as usize]
    }
}

/// Holds a CSV reader for each separator, since making one costs far more than reading a line.
#[derive(Default)]
pub(super) struct Splitter([Option<csv::Reader<Cursor<Vec<u8>>>>; Separator::ALL.len()]);

impl Splitter {
    pub(super) fn fields(&mut self, line: &str, separator: Separator) -> Vec<String> {
        if separator == Separator::Space {
            return line.split_whitespace().map(str::to_owned).collect();
        }
        let reader = self.0[separator as usize].get_or_insert_with(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(separator.symbol() as u8).has_headers(false).flexible(true);
            builder.from_reader(Cursor::default())
        });
        *reader.get_mut() = Cursor::new(line.into());
        reader.seek_raw(SeekFrom::Start(0), csv::Position::new()).ok();
        let record = reader.records().flatten().next();
        record.iter().flatten().map(|field| field.trim().to_owned()).collect()
    }

    /// Whether a separator splits the line into enough cells for a row, and nothing else.
    pub(super) fn is_row(&mut self, line: &str, separator: Separator) -> bool {
        let line = if separator == Separator::Space { line.trim() } else { line };
        if !line.contains(separator.symbol()) {
            return false;
        }
        let fields = self.fields(line, separator);
        fields.len() >= 3 && fields.iter().all(|field| read_cell(field).is_ok())
    }

    /// The separator of most rows.
    pub(super) fn usual_separator(&mut self, lines: &[&str]) -> Separator {
        let rows = |&separator: &Separator| {
            lines.iter().filter(|line| self.is_row(line, separator)).count()
        };
        Separator::ALL.into_iter().rev().max_by_key(rows).unwrap_or(Separator::Space)
    }
}

/// `None` for an empty cell. A spreadsheet may write a whole number as `2.00` or `2.00E+00`.
pub(super) fn read_cell(field: &str) -> Result<Option<u32>, BadValue> {
    let digits = field.strip_suffix("E+00").unwrap_or(field);
    let (whole, decimals) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    let is_whole = decimals.len() <= 2 && decimals.bytes().all(|digit| digit == b'0');
    match whole.parse::<u32>() {
        Ok(number) if is_whole && number <= MyBlock::MAX_NUMBER => Ok(Some(number)),
        _ if field.is_empty() => Ok(None),
        _ => Err(BadValue::expected("0 or a house's number", field)),
    }
}
