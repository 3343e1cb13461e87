//! Splits the lines of a grid into cells, at spaces or as a spreadsheet does.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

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
pub(super) struct Splitter([Option<Reader>; Separator::ALL.len()]);

impl Splitter {
    pub(super) fn fields(&mut self, line: &str, separator: Separator) -> Vec<String> {
        if separator == Separator::Space {
            return line.split_whitespace().map(str::to_owned).collect();
        }
        let reader = self.0[separator as usize].get_or_insert_with(|| {
            ReaderBuilder::new().delimiter(separator.symbol() as u8).build()
        });
        reader.reset();
        // A field is never longer than its line, but the reader wants a byte to spare.
        let (mut rest, mut field) = (line.as_bytes(), vec![0; line.len() + 1]);
        let (mut fields, mut length) = (Vec::new(), 0);
        loop {
            let (result, read, written) = reader.read_field(rest, &mut field[length..]);
            (rest, length) = (&rest[read..], length + written);
            match result {
                // Given no more input, it ends the last field.
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    fields.push(String::from_utf8_lossy(&field[..length]).trim().to_owned());
                    length = 0;
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return fields,
            }
        }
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
            // `0, 0, 0` splits at its spaces too, since `0,` is a number with a decimal comma.
            let lines =
                lines.iter().filter(|line| separator != Separator::Space || !line.contains(", "));
            lines.filter(|line| self.is_row(line, separator)).count()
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
