//! Writes and reads a plan file: a first line, keys and a grid. Only the grid is needed.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;

use super::grid::GridReader;
use crate::rules::myblock::block::house_number;
use crate::rules::myblock::{BadValue, House, Label, Plan, Scale, Units, split_word};
use crate::sim::{Comments, Line, LineError, LineFormat, nearest, split_free_text, unknown_key};

/// Version 2 adds feet. A plan in metres is written as version 1, which every release reads.
const FORMAT: LineFormat = LineFormat { kind: "plan", noun: "plan", latest: 2 };
const KEYS: [&str; 3] = ["title", "scale", "house"];
const IN_METRES: &str = "# metres a cell";
const IN_FEET: &str = "# the side of a cell";
const TOTALS: [&str; 4] = ["# Block: ", "# Built: ", "# Open land: ", "# Site coverage: "];

impl Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (block, land) = (&self.block, self.block.size().land());
        let units = self.scale.units();
        writeln!(
            f,
            "{}",
            if units == Units::Metres { LineFormat { latest: 1, ..FORMAT } } else { FORMAT }
        )?;
        if !self.title.is_empty() {
            writeln!(f, "title {}", self.title)?;
        }
        let comment = if units == Units::Metres { IN_METRES } else { IN_FEET };
        writeln!(f, "scale {}  {comment}\n\n{block}", self.scale)?;
        for House { number, footprint, name } in block.houses() {
            let (size, area) = (self.dimensions(*footprint), self.area(*footprint));
            writeln!(f, "house {number} {name}  # {size}, {area}")?;
        }
        let [whole, built, open, coverage] = TOTALS;
        writeln!(f, "{whole}{}, {}", self.dimensions(land), self.area(land))?;
        writeln!(f, "{built}{}", self.area(block.built()))?;
        writeln!(f, "{open}{}", self.area(block.open()))?;
        writeln!(f, "{coverage}{}%", block.coverage())
    }
}

impl FromStr for Plan {
    type Err = LineError;

    fn from_str(text: &str) -> Result<Self, LineError> {
        if text.len() > Self::MAX_BYTES {
            let limit = Self::MAX_BYTES >> 10;
            return Err(LineError::whole(format!("a plan is at most {limit} KiB")));
        }
        let mut reader = Reader::new(text);
        Line::all(text).try_for_each(|line| reader.read(line))?;
        reader.finish()
    }
}

/// A value, and the line that gave it.
type Given<T> = Option<(usize, T)>;

struct Reader {
    has_first_line: bool,
    grid: GridReader,
    title: Given<Label>,
    scale: Given<Scale>,
    names: BTreeMap<u32, Given<Label>>,
}

impl Reader {
    fn new(text: &str) -> Self {
        let grid = GridReader::new(&Vec::from_iter(Line::all(text).map(|line| line.text)));
        Self { has_first_line: false, grid, title: None, scale: None, names: BTreeMap::new() }
    }

    fn read(&mut self, line: Line<'_>) -> Result<(), LineError> {
        let text = self.grid.words_of(line.text);
        let (key, value) = split_key(&text);
        let outcome = if let Some(version) = FORMAT.version_on(Line { text: &text, ..line }) {
            self.has_first_line = true;
            return version.map(drop);
        } else if self.is_key(key, value) {
            self.read_key(line.number, key, value)
        } else {
            self.grid.read(line.number, line.text, !self.has_first_line)
        };
        outcome.map_err(|cause| line.error(cause))
    }

    /// Without the first line, a key must be told from a title such as `Scale model`.
    fn is_key(&self, key: &str, value: &str) -> bool {
        let is_lower_case = !key.contains(char::is_uppercase);
        let has_number = value.starts_with(|first: char| first.is_ascii_digit() || first == '.');
        match key.to_ascii_lowercase().as_str() {
            "" => false,
            _ if self.has_first_line => true,
            "title" => {
                !value.is_empty() && (is_lower_case || !value.starts_with(char::is_lowercase))
            }
            "scale" => is_lower_case || has_number,
            "house" => {
                has_number && (is_lower_case || value.contains('"') || self.grid.has_begun())
            }
            _ => is_lower_case && has_number && nearest(key, ["scale"]).is_some(),
        }
    }

    fn read_key(&mut self, line: usize, key: &str, value: &str) -> Result<(), BadValue> {
        match key.to_ascii_lowercase().as_str() {
            "title" => give_once(&mut self.title, line, read_name(value)?, "the title"),
            "scale" => {
                let scale = value.split('#').next().unwrap_or(value).trim().parse()?;
                give_once(&mut self.scale, line, scale, "the scale")
            }
            "house" => {
                let (number, name) = split_word(value);
                let given = self.names.entry(house_number(number.trim_end_matches(':'))?);
                give_once(given.or_default(), line, read_name(name)?, "this house's name")
            }
            _ => Err(BadValue::new(unknown_key(key, &KEYS))),
        }
    }

    fn finish(self) -> Result<Plan, LineError> {
        let (heading, mut block) = self.grid.finish()?;
        for (number, (line, name)) in self.names.into_iter().filter_map(|(n, it)| Some((n, it?))) {
            block.name_house(number, name).map_err(|cause| LineError::at(line, cause))?;
        }
        let title = self.title.map_or(heading, |(_, title)| title);
        Ok(Plan { block, title, scale: self.scale.map(|(_, scale)| scale).unwrap_or_default() })
    }
}

/// The letters that a line starts with, and the rest after any `:` or `=`.
fn split_key(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (key, rest) =
        line.split_at(line.find(|it: char| !it.is_alphabetic()).unwrap_or(line.len()));
    let rest = rest.trim_start();
    (key, rest.strip_prefix([':', '=']).unwrap_or(rest).trim_start())
}

fn give_once<T: PartialEq>(
    given: &mut Given<T>,
    line: usize,
    value: T,
    what: &str,
) -> Result<(), BadValue> {
    if let Some((first, _)) = given.as_ref().filter(|(_, earlier)| *earlier != value) {
        return Err(BadValue::new(format!("{what} is already given on line {first}")));
    }
    *given = Some((line, value));
    Ok(())
}

/// Reads a name, which may have a comment after it. A comment may well start with a measure.
fn read_name(value: &str) -> Result<Label, BadValue> {
    let (name, comment) = split_free_text(value);
    let (first, rest) = split_word(split_word(comment).1);
    let is_measure = ["x", "×", "m", "m²", "ft", "ft²"].contains(&split_word(rest).0);
    let is_close = name.ends_with(' ') && !name.ends_with("  ") && !name.starts_with('"');
    if is_close && !is_measure && first.parse::<u32>().is_ok() {
        return Err(BadValue::comment_or_name(&format!("# {first}")));
    }
    name.parse()
}

/// What a line of a plan's file is about.
#[derive(PartialEq)]
enum PlanLine {
    Key(String),
    House(String),
    Row(usize),
}

/// Each line's key and comment.
fn keyed_lines(text: &str) -> impl Iterator<Item = (Option<PlanLine>, &str)> {
    let mut rows = 0;
    Line::all(text).map(move |line| {
        let (key, value) = split_key(line.text);
        let after_hash = value.find('#').map_or("", |at| &value[at..]);
        match key.to_lowercase() {
            _ if line.is_blank() => (None, line.text.trim()),
            key if key == "house" => {
                let (number, name) = split_word(value);
                (
                    Some(PlanLine::House(number.trim_end_matches(':').into())),
                    split_free_text(name).1,
                )
            }
            key if key == "title" => (Some(PlanLine::Key(key)), split_free_text(value).1),
            key if !key.is_empty() => (Some(PlanLine::Key(key)), after_hash),
            _ => {
                rows += 1;
                (Some(PlanLine::Row(rows)), after_hash)
            }
        }
    })
}

/// Whether the program wrote a comment, and so writes it again with today's figures.
fn is_generated(key: Option<&PlanLine>, comment: &str) -> bool {
    let is_figures =
        |text: &str| text.starts_with(|it: char| it.is_ascii_digit()) && text.ends_with(['²', '%']);
    match key {
        None => TOTALS.iter().any(|total| comment.strip_prefix(total).is_some_and(is_figures)),
        Some(PlanLine::House(_)) => is_figures(split_word(comment).1) && comment.contains(" × "),
        Some(_) => [IN_METRES, IN_FEET].contains(&comment),
    }
}

#[doc(hidden)]
impl Plan {
    /// The plan's file, with the user's comments from `old`, which it replaces.
    pub fn to_text_replacing(&self, old: &str) -> String {
        let mut comments = Comments::new();
        for (key, comment) in keyed_lines(old) {
            let comment = if is_generated(key.as_ref(), comment) { "" } else { comment };
            comments.read(key, comment);
        }
        let new = self.to_string();
        comments.write(keyed_lines(&new).map(|(key, _)| key).zip(new.lines()))
    }
}
