//! Writes and reads a plan file. Also reads a bare grid from the console or a spreadsheet.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;

use crate::rules::myblock::block::house_number;
use crate::rules::myblock::{
    BadValue, Cell, Cells, Footprint, House, Label, MyBlock, Plan, split_word,
};
use crate::sim::{nearest, strip_comment};

const VERSION: u32 = 1;
const KEYS: [&str; 3] = ["title", "scale", "house"];

/// What is wrong with a plan, and on which line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlanError {
    line: Option<usize>,
    cause: String,
}

impl PlanError {
    fn at(line: usize, cause: impl Display) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    fn whole(cause: impl Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }
}

impl Display for PlanError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.cause)
    }
}

impl std::error::Error for PlanError {}

/// One line of the grid. `None` is an empty cell of a spreadsheet.
struct Row {
    line: usize,
    cells: Vec<Option<u32>>,
}

impl Row {
    fn is_blank(&self) -> bool {
        self.cells.iter().all(Option::is_none)
    }
}

#[derive(Default)]
struct Reader {
    plan: Plan,
    /// A plan file has keys. In a bare grid, words above the numbers are the title.
    is_plan_file: bool,
    rows: Vec<Row>,
    names: Vec<(usize, u32, Label)>,
}

impl Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (block, land) = (&self.block, self.block.size().land());
        writeln!(f, "blockparty plan {VERSION}")?;
        if !self.title.is_empty() {
            writeln!(f, "title {}", self.title)?;
        }
        writeln!(f, "scale {}  # metres a cell\n\n{block}", self.scale)?;
        for House { number, footprint, name } in block.houses() {
            let (size, area) = (self.dimensions(*footprint), self.area(*footprint));
            writeln!(f, "house {number} {name}  # {size}, {area}")?;
        }
        writeln!(f, "# Block: {}, {}", self.dimensions(land), self.area(land))?;
        writeln!(f, "# Built: {}", self.area(block.built()))?;
        writeln!(f, "# Open land: {}", self.area(block.open()))?;
        writeln!(f, "# Site coverage: {}%", block.coverage())
    }
}

impl FromStr for Plan {
    type Err = PlanError;

    fn from_str(text: &str) -> Result<Self, PlanError> {
        if text.len() > Self::MAX_BYTES {
            return Err(PlanError::whole(format!(
                "a plan is at most {} KiB",
                Self::MAX_BYTES >> 10
            )));
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let lines: Vec<&str> = text.split(['\n', '\r']).collect();
        let delimiter = delimiter(&lines);
        let mut reader = Reader::default();
        for (line, number) in lines.into_iter().zip(1..) {
            reader.read(number, line, delimiter).map_err(|cause| PlanError::at(number, cause))?;
        }
        let Reader { mut plan, rows, names, .. } = reader;
        plan.block = block_of(&without_margins(rows))?;
        for (line, number, name) in names {
            plan.block.name_house(number, name).map_err(|cause| PlanError::at(line, cause))?;
        }
        Ok(plan)
    }
}

impl Reader {
    fn read(&mut self, number: usize, line: &str, delimiter: Option<u8>) -> Result<(), BadValue> {
        let content = strip_comment(line);
        let (key, value) = split_word(content);
        let (kind, version) = split_word(value);
        if key.eq_ignore_ascii_case("blockparty") && kind.eq_ignore_ascii_case("plan") {
            self.is_plan_file = true;
            return read_version(version);
        } else if self.is_plan_file && key.starts_with(char::is_alphabetic) {
            return self.read_key(number, key, value);
        } else if content.is_empty() && (line.contains('#') || delimiter != Some(b'\t')) {
            return Ok(());
        }
        let cells = fields(line.split(" #").next().unwrap_or(line), delimiter);
        let is_above_grid = !self.is_plan_file && self.rows.iter().all(Row::is_blank);
        if is_above_grid && self.is_title(&cells, delimiter) {
            self.read_title(line, delimiter);
        } else if !cells.is_empty() {
            let cells = cells.iter().map(|field| cell(field)).collect::<Result<_, _>>()?;
            self.rows.push(Row { line: number, cells });
        }
        Ok(())
    }

    /// A row with a typing error must not pass for a title, or the block would lose it unseen.
    fn is_title(&self, cells: &[String], delimiter: Option<u8>) -> bool {
        let filled = || cells.iter().filter(|field| !field.is_empty());
        let numeric = filled().filter(|field| field.starts_with(|c: char| c.is_ascii_digit()));
        match (cells.first().map_or("", String::as_str), filled().count(), numeric.count()) {
            (_, 0, _) | ("0", ..) => false,
            ("", _, numeric) => numeric == 0 && self.rows.is_empty(),
            // No house may stand in the corner, so a lone number there is a title too.
            (_, 1, _) => true,
            (_, words, numeric) if delimiter.is_none() => numeric < 2 || numeric * 2 <= words,
            (_, _, numeric) => numeric < 2,
        }
    }

    fn read_title(&mut self, line: &str, delimiter: Option<u8>) {
        self.rows.clear();
        // Excel's `sep=;` line names the delimiter, not the plan.
        if self.plan.title.is_empty() && !line.to_ascii_lowercase().starts_with("sep=") {
            let mut words = fields(line, delimiter);
            words.retain(|word| !word.is_empty());
            self.plan.title = Label::lossy(&words.join(" "));
        }
    }

    fn read_key(&mut self, line: usize, key: &str, value: &str) -> Result<(), BadValue> {
        match key.to_ascii_lowercase().as_str() {
            "title" => self.plan.title = value.parse()?,
            "scale" => self.plan.scale = value.parse()?,
            "house" => {
                let (number, name) = split_word(value);
                self.names.push((line, house_number(number)?, name.parse()?));
            }
            _ => {
                let keys = nearest(key, KEYS).map_or(KEYS.join(", "), |key| format!("{key:?}"));
                return Err(BadValue::expected(format!("a key such as {keys}"), key));
            }
        }
        Ok(())
    }
}

fn read_version(word: &str) -> Result<(), BadValue> {
    match word.parse::<u32>() {
        Ok(1..=VERSION) => Ok(()),
        Ok(version @ 1..) => Err(BadValue::new(format!(
            "this plan has version {version}, from a newer Block Party; this one reads up to version {VERSION}"
        ))),
        _ => Err(BadValue::expected("the plan's version", word)),
    }
}

/// What stands between the numbers of a row, or `None` for spaces.
fn delimiter(lines: &[&str]) -> Option<u8> {
    let splits = |delimiter: u8, line: &str| {
        let cells = fields(line, Some(delimiter));
        cells.len() >= 3 && cells.iter().all(|field| cell(field).is_ok())
    };
    let rows = |delimiter: u8| lines.iter().filter(|line| splits(delimiter, line)).count();
    let is_spaced = |line: &&&str| line.contains(' ') && splits(b' ', line.trim());
    let (count, best) = b",;\t".iter().map(|&delimiter| (rows(delimiter), delimiter)).max()?;
    (count > lines.iter().filter(is_spaced).count()).then_some(best)
}

fn fields(line: &str, delimiter: Option<u8>) -> Vec<String> {
    let Some(delimiter) = delimiter else {
        return line.split_whitespace().map(str::to_owned).collect();
    };
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).buffer_capacity(256);
    let record = builder.from_reader(line.as_bytes()).into_records().flatten().next();
    record.iter().flatten().map(|field| field.trim().to_owned()).collect()
}

/// A spreadsheet may write a whole number with decimals: `2.00`.
fn cell(field: &str) -> Result<Option<u32>, BadValue> {
    let (whole, decimals) = field.split_once(['.', ',']).unwrap_or((field, ""));
    let is_whole = decimals.len() <= 2 && decimals.bytes().all(|digit| digit == b'0');
    match whole.parse::<u32>() {
        Ok(number) if is_whole && number <= MyBlock::MAX_NUMBER => Ok(Some(number)),
        _ if field.is_empty() => Ok(None),
        _ => Err(BadValue::expected("0 or a house's number", field)),
    }
}

/// Tells empty cells that are land from those that only surround the grid.
///
/// Where the edge of the block is written out in zeros, whatever is empty beyond it is margin.
/// Otherwise every empty cell is land, including those left off the end of a row.
fn without_margins(mut rows: Vec<Row>) -> Vec<Row> {
    let filled = || rows.iter().filter(|row| !row.is_blank());
    let left = filled().filter_map(|row| row.cells.iter().position(Option::is_some)).min();
    let is_edge = |row: &Row| {
        let zeros = row.cells.iter().filter(|&&cell| cell == Some(0)).count();
        zeros >= 3 && zeros == row.cells.iter().flatten().count()
    };
    if filled().next().is_some_and(is_edge) && filled().next_back().is_some_and(is_edge) {
        let width = filled().next().map_or(0, |row| row.cells.iter().flatten().count());
        rows.retain(|row| !row.is_blank());
        for row in &mut rows {
            row.cells.drain(..left.unwrap_or(0));
            while row.cells.len() > width && row.cells.last() == Some(&None) {
                row.cells.pop();
            }
        }
    } else if rows.iter().all(|row| !row.cells.contains(&Some(0))) {
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        // A grid that is too wide is refused anyway, so there is no need to fill it.
        rows.iter_mut().for_each(|row| row.cells.resize(width.min(1000), None));
    }
    rows
}

fn block_of(rows: &[Row]) -> Result<MyBlock, PlanError> {
    let first = rows.first().ok_or_else(|| PlanError::whole("there is no grid of numbers"))?;
    let width = first.cells.len();
    if let Some(Row { line, cells }) = rows.iter().find(|row| row.cells.len() != width) {
        let cause = format!("this row has {} cells, but the first has {width}", cells.len());
        return Err(PlanError::at(*line, cause));
    }
    let mut block = MyBlock::new(rows.len() as i32, width as i32).map_err(PlanError::whole)?;
    let mut houses: BTreeMap<u32, Cells> = BTreeMap::new();
    for cell in block.size().land().cells().iter() {
        if let Some(number @ 1..) = rows[cell.row as usize].cells[cell.col as usize] {
            *houses.entry(number).or_default() |= cell.into();
        }
    }
    for (number, cells) in houses {
        let corner = cells.first().unwrap_or_default();
        let footprint = Footprint::between(corner, cells.iter().last().unwrap_or(corner));
        let fault = |cause: &dyn Display| {
            let Cell { row, col } = corner;
            let cause = format!("house {number}, at row {row}, column {col}, {cause}");
            PlanError::at(rows[row as usize].line, cause)
        };
        if footprint.cells() != cells {
            return Err(fault(&"is not one full rectangle"));
        }
        let house = House { number, footprint, name: Label::default() };
        block.restore(house).map_err(|rule| fault(&format_args!("breaks {rule}")))?;
    }
    Ok(block)
}
