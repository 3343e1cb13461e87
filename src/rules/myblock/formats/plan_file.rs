//! Writes and reads a plan file: a first line, keys and a grid. Only the grid is needed.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;

use super::PlanError;
use super::grid::GridReader;
use crate::rules::myblock::block::house_number;
use crate::rules::myblock::{BadValue, House, Label, Plan, Scale, Units, split_word};
use crate::sim::{nearest, strip_comment};

/// Version 2 adds feet. A plan in metres is written as version 1, which every release reads.
const VERSION: u32 = 2;
const KEYS: [&str; 3] = ["title", "scale", "house"];

impl Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (block, land) = (&self.block, self.block.size().land());
        let units = self.scale.units();
        writeln!(f, "blockparty plan {}", if units == Units::Metres { 1 } else { VERSION })?;
        if !self.title.is_empty() {
            writeln!(f, "title {}", self.title)?;
        }
        let comment = if units == Units::Metres { "metres a cell" } else { "the side of a cell" };
        writeln!(f, "scale {}  # {comment}\n\n{block}", self.scale)?;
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
            let limit = Self::MAX_BYTES >> 10;
            return Err(PlanError::whole(format!("a plan is at most {limit} KiB")));
        }
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let lines: Vec<&str> = text.split(['\n', '\r']).collect();
        let mut reader = Reader::new(&lines);
        for (line, number) in lines.into_iter().zip(1..) {
            reader.read(number, line).map_err(|cause| PlanError::at(number, cause))?;
        }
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
    fn new(lines: &[&str]) -> Self {
        let grid = GridReader::new(lines);
        Self { has_first_line: false, grid, title: None, scale: None, names: BTreeMap::new() }
    }

    fn read(&mut self, number: usize, line: &str) -> Result<(), BadValue> {
        let text = self.grid.words_of(line);
        let (key, value) = split_key(&text);
        let (kind, version) = split_word(strip_comment(value));
        if key.eq_ignore_ascii_case("blockparty") && kind.eq_ignore_ascii_case("plan") {
            self.has_first_line = true;
            read_version(version)
        } else if self.is_key(key, value) {
            self.read_key(number, key, value)
        } else {
            self.grid.read(number, line, !self.has_first_line)
        }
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
            _ => {
                let keys = nearest(key, KEYS).map_or(KEYS.join(", "), |key| format!("{key:?}"));
                Err(BadValue::expected(format!("a key such as {keys}"), key))
            }
        }
    }

    fn finish(self) -> Result<Plan, PlanError> {
        let (heading, mut block) = self.grid.finish()?;
        for (number, (line, name)) in self.names.into_iter().filter_map(|(n, it)| Some((n, it?))) {
            block.name_house(number, name).map_err(|cause| PlanError::at(line, cause))?;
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

/// Reads a name, which may have a comment after it.
///
/// Without quotes, the `#` of `Flat #2` is part of the name. A comment starts at a `#` that
/// stands alone, or that comes after a tab or two spaces.
fn read_name(value: &str) -> Result<Label, BadValue> {
    if value.starts_with('"') {
        let mut strings = serde_json::Deserializer::from_str(value).into_iter::<String>();
        let end = strings.next().map_or(0, |_| strings.byte_offset());
        let has_comment = value[end..].trim_start().starts_with('#');
        return if has_comment { &value[..end] } else { value }.parse();
    }
    for (at, _) in value.match_indices('#') {
        let (name, (mark, comment)) = (&value[..at], split_word(&value[at..]));
        let is_set_apart = name.ends_with('\t') || name.ends_with("  ");
        if is_set_apart || (mark == "#" && (name.is_empty() || name.ends_with(' '))) {
            let (first, rest) = split_word(comment);
            let is_measure = ["x", "×", "m", "m²", "ft", "ft²"].contains(&split_word(rest).0);
            if !is_set_apart && !name.is_empty() && !is_measure && first.parse::<u32>().is_ok() {
                let advice = "could be a comment or part of the name; put the name in quotes";
                return Err(BadValue::new(format!("\"# {first}\" {advice}")));
            }
            return name.parse();
        }
    }
    value.parse()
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
