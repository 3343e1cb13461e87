//! Reads a grid of numbers, as the console displays it or a spreadsheet saves it.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::fields::{Separator, Splitter, read_cell};
use crate::rules::myblock::{BadValue, Cell, Cells, Footprint, House, Label, MyBlock};
use crate::sim::LineError;

const MAX_FILLED_WIDTH: usize = 100;
const REMOVE_LABELS: &str = "remove the row and column labels, and save only the block's cells";
const MARK_THE_CORNER: &str = "; a spreadsheet drops empty rows and columns at the end, so put a 0 in the bottom right corner";

/// One line of the grid. `None` is an empty cell of a spreadsheet.
struct Row {
    line: usize,
    cells: Vec<Option<u32>>,
}

impl Row {
    fn is_blank(&self) -> bool {
        self.cells.iter().all(Option::is_none)
    }

    fn numbers(&self) -> impl Iterator<Item = u32> {
        self.cells.iter().flatten().copied()
    }

    /// The column just past its last number.
    fn end(&self) -> usize {
        self.cells.iter().rposition(Option::is_some).map_or(0, |last| last + 1)
    }
}

pub(super) struct GridReader {
    splitter: Splitter,
    separator: Separator,
    /// The first words above the grid.
    title: Label,
    rows: Vec<Row>,
    has_begun: bool,
}

impl GridReader {
    pub(super) fn new(lines: &[&str]) -> Self {
        let mut splitter = Splitter::default();
        let separator = splitter.usual_separator(lines);
        Self { splitter, separator, title: Label::default(), rows: Vec::new(), has_begun: false }
    }

    /// Whether a row with a number in it has been read.
    pub(super) fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// The line as it was typed, or the text of its cells if a spreadsheet saved it.
    pub(super) fn words_of(&mut self, line: &str) -> String {
        let symbol = self.separator.symbol();
        let after_first_word = line.trim_start_matches(char::is_alphabetic);
        let is_in_cells = after_first_word.starts_with(symbol)
            || line.starts_with('"')
            || line.ends_with(&format!("{symbol}{symbol}"));
        if self.separator == Separator::Space || !is_in_cells {
            return line.to_owned();
        }
        self.joined(line)
    }

    fn joined(&mut self, line: &str) -> String {
        let mut words = self.splitter.fields(line, self.separator);
        words.retain(|word| !word.is_empty());
        words.join(" ")
    }

    /// Takes a line that is a row, a comment, a blank or, if `may_be_title`, words above the grid.
    pub(super) fn read(
        &mut self,
        number: usize,
        line: &str,
        may_be_title: bool,
    ) -> Result<(), BadValue> {
        let is_blank = line.trim().is_empty() && self.separator != Separator::Tab;
        if line.is_empty() || is_blank || is_comment(line) {
            return Ok(());
        }
        let content = line.split(" #").next().unwrap_or(line);
        // A row that was typed with another separator than the rest is still a row.
        let mut separators = [self.separator].into_iter().chain(Separator::ALL);
        let separator = separators.find(|&it| self.splitter.is_row(content, it));
        let fields = self.splitter.fields(content, separator.unwrap_or(self.separator));
        if !self.has_begun && are_column_letters(&fields) {
            self.rows.clear();
        } else if !self.has_begun && may_be_title && self.is_title(&fields) {
            self.rows.clear();
            // Excel's `sep=;` line names the separator, not the plan.
            if self.title.is_empty() && !line.to_ascii_lowercase().starts_with("sep=") {
                self.title = Label::lossy(&self.joined(line));
            }
        } else if !fields.is_empty() {
            let cells = fields.iter().map(|field| read_cell(field)).collect::<Result<_, _>>()?;
            let row = Row { line: number, cells };
            self.has_begun |= !row.is_blank();
            self.rows.push(row);
        }
        Ok(())
    }

    /// A row with a typo must not be taken for a title, or it would be dropped silently.
    fn is_title(&self, fields: &[String]) -> bool {
        let filled = || fields.iter().filter(|field| !field.is_empty());
        let numeric = filled().filter(|field| field.starts_with(|c: char| c.is_ascii_digit()));
        let letters = || filled().flat_map(|field| field.chars()).filter(|c| c.is_alphanumeric());
        let is_like_zero = |letter: char| matches!(letter, '0' | 'o' | 'O');
        if letters().filter(|&c| is_like_zero(c)).count() >= 3
            && letters().filter(|&c| !is_like_zero(c)).count() <= 1
            && !fields[0].starts_with(|c: char| matches!(c, '1'..='9'))
        {
            return false;
        }
        match (fields.first().map_or("", String::as_str), filled().count(), numeric.count()) {
            (_, 0, _) | ("0", ..) => false,
            ("", _, numeric) => numeric == 0 && self.rows.is_empty(),
            // No house may stand in the corner, so a lone number there is a title too.
            (_, 1, _) => true,
            (_, words, numeric) if self.separator == Separator::Space => {
                numeric < 2 || numeric * 2 <= words
            }
            (_, _, numeric) => numeric == 0 || (numeric == 1 && self.rows.is_empty()),
        }
    }

    /// The title, which may be empty, and the block.
    pub(super) fn finish(self) -> Result<(Label, MyBlock), LineError> {
        refuse_labels(&self.rows)?;
        Ok((self.title, block_of(&without_margins(self.rows))?))
    }
}

/// A spreadsheet's errors, such as `#REF!`, start with `#` too, but stand for a cell.
fn is_comment(line: &str) -> bool {
    let Some(text) = line.trim_start().strip_prefix('#') else { return false };
    let first_cell = text.split([',', ';', '\t']).next().unwrap_or(text);
    let is_error = first_cell == "N/A" || first_cell.ends_with(['!', '?']);
    !is_error || first_cell == text || first_cell.contains(|c: char| c.is_lowercase() || c == ' ')
}

/// Whether these are a spreadsheet's headings: A, B, C and so on.
fn are_column_letters(fields: &[String]) -> bool {
    let filled = || fields.iter().filter(|field| !field.is_empty());
    let is_letter = |(field, letter): (&String, char)| field.to_uppercase().chars().eq([letter]);
    filled().count() >= 3 && filled().zip('A'..).all(is_letter)
}

/// Numbers that count along the first row or down the first column are never a legal layout.
fn refuse_labels(rows: &[Row]) -> Result<(), LineError> {
    let filled = || rows.iter().filter(|row| !row.is_blank());
    let counts_up = |numbers: Vec<u32>| {
        let last_three = numbers.last_chunk::<3>();
        last_three.is_some_and(|&[first, second, third]| [first + 1, first + 2] == [second, third])
    };
    let Some(top) = filled().next() else { return Ok(()) };
    let along_top = top.cells.iter().skip_while(|cell| cell.is_none()).map_while(|cell| *cell);
    let cause = if counts_up(along_top.collect()) {
        "this row numbers the columns"
    } else if counts_up(filled().filter_map(|row| *row.cells.first()?).collect()) {
        "the first column numbers the rows"
    } else {
        return Ok(());
    };
    Err(LineError::at(top.line, format!("{cause}; {REMOVE_LABELS}")))
}

/// Tells empty cells that are land from those that only surround the grid.
///
/// If the top and bottom rows are written out in zeros, whatever is empty beyond them is margin.
/// If a 0 marks the bottom right corner, the block ends there. Otherwise every empty cell is
/// land, including those left off the end of a row.
fn without_margins(mut rows: Vec<Row>) -> Vec<Row> {
    let filled = || rows.iter().filter(|row| !row.is_blank());
    let left = filled().filter_map(|row| row.cells.iter().position(Option::is_some)).min();
    let is_zeros = |row: &Row| row.numbers().all(|number| number == 0);
    let is_edge = |row: &Row| is_zeros(row) && row.numbers().count() >= 3;
    let right = filled().map(Row::end).max().unwrap_or(0);
    let bottom = rows.iter().rposition(|row| !row.is_blank()).unwrap_or(0);
    let has_corner = bottom >= 2 && right >= 3 && {
        let (last, above) = (&rows[bottom], &rows[..bottom]);
        let is_clear = |row: &Row| row.cells.get(right - 1).copied().flatten().unwrap_or(0) == 0;
        is_zeros(last) && last.end() == right && above.iter().all(is_clear)
    };
    let mut width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let has_zero = |row: &Row| row.cells.contains(&Some(0));
    if filled().next().is_some_and(is_edge) && filled().next_back().is_some_and(is_edge) {
        let width = filled().next().map_or(0, |row| row.numbers().count());
        // Between the edges, an empty row is land if the other rows leave land empty too.
        let blanks_are_land = filled().any(|row| row.numbers().count() < width);
        let top = rows.iter().position(|row| !row.is_blank()).unwrap_or(0);
        rows.truncate(bottom + 1);
        rows.drain(..top);
        rows.retain(|row| blanks_are_land || !row.is_blank());
        for row in &mut rows {
            row.cells.drain(..left.unwrap_or(0).min(row.cells.len()));
            row.cells.truncate(row.end().max(width));
        }
        return rows;
    } else if has_corner {
        width = right;
        rows.truncate(bottom + 1);
        rows.iter_mut().for_each(|row| row.cells.truncate(width));
    }
    // Where open land is written as 0, a short row is a mistake.
    if !rows.iter().rev().skip(usize::from(has_corner)).any(has_zero) {
        // A grid that is too wide is refused anyway, so there is no need to fill it.
        rows.iter_mut().for_each(|row| row.cells.resize(width.min(MAX_FILLED_WIDTH), None));
    }
    rows
}

fn block_of(rows: &[Row]) -> Result<MyBlock, LineError> {
    let first = rows.first().ok_or_else(|| LineError::whole("there is no grid of numbers"))?;
    let width = first.cells.len();
    if let Some(Row { line, cells }) = rows.iter().find(|row| row.cells.len() != width) {
        let cause = format!("this row has {} cells, but the first has {width}", cells.len());
        return Err(LineError::at(*line, cause));
    }
    let mut block = MyBlock::new(rows.len() as i32, width as i32)
        .map_err(|cause| LineError::at(first.line, cause))?;
    let mut houses: BTreeMap<u32, Cells> = BTreeMap::new();
    for cell in block.size().land().cells().iter() {
        if let Some(number @ 1..) = rows[cell.row as usize].cells[cell.col as usize] {
            *houses.entry(number).or_default() |= cell.into();
        }
    }
    for (number, cells) in houses {
        let corner = cells.first().unwrap_or_default();
        let footprint = Footprint::between(corner, cells.iter().last().unwrap_or(corner));
        let error = |cause: &dyn Display| {
            let Cell { row, col } = corner;
            let cause = format!("house {number}, at row {row}, column {col}, {cause}");
            LineError::at(rows[row as usize].line, cause)
        };
        if footprint.cells() != cells {
            return Err(error(&"is not one full rectangle"));
        }
        let house = House { number, footprint, name: Label::default() };
        let is_last =
            |cell: Cell| cell.row as usize + 1 == rows.len() || cell.col as usize + 1 == width;
        let may_be_cut =
            cells.iter().any(is_last) && rows.iter().any(|row| row.cells.contains(&None));
        let advice = if may_be_cut { MARK_THE_CORNER } else { "" };
        block.restore(house).map_err(|rule| error(&format_args!("breaks {rule}{advice}")))?;
    }
    Ok(block)
}
