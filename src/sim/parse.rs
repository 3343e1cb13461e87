//! Reading a record from text.

use std::iter::Peekable;
use std::str::FromStr;

use super::record::{Check, Position, Resignation};
use super::words::{excerpt, split_word, strip_comment};
use super::{
    Config, Entry, Header, MAX_BYTES, MAX_COMMANDS, MAX_TICKS, Marks, Names, Record, RecordError,
    Rules, Seat, Tick, Version, names,
};

const SHARED_KEYS: [&str; 4] = ["game", "seed", "rewound", "assisted"];
const MAX_HEADER_LINES: usize = 1000;

/// The game that a record belongs to, in lower case: its [`Rules::NAME`].
pub fn game_of(text: &str) -> Result<String, RecordError> {
    game_name(&read_header(&mut lines(text)?)?)
}

fn game_name(header: &Header<'_>) -> Result<String, RecordError> {
    let name = header.get::<String>("game")?;
    name.map(|name| name.to_lowercase())
        .ok_or_else(|| RecordError::whole("there is no \"game\" line"))
}

/// The lines that say something, with their numbers.
fn lines(text: &str) -> Result<Peekable<impl Iterator<Item = (usize, &str)>>, RecordError> {
    if text.len() > MAX_BYTES {
        return Err(RecordError::whole(format!("a record is at most {} MiB", MAX_BYTES >> 20)));
    }
    let mut follows_board = false;
    Ok(text
        .trim_start_matches('\u{feff}')
        .lines()
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
        .zip(1..)
        .map(move |(line, number)| {
            // A row under a `board` line is kept, to be refused, and not lost as a comment.
            let word = split_word(line).0;
            let is_row = follows_board && is_board_row(word);
            follows_board = word.eq_ignore_ascii_case("board");
            (number, if is_row { word } else { without_comment(line) })
        })
        .filter(|(_, line)| !line.is_empty())
        .peekable())
}

/// As [`strip_comment`], except that on a `board` line a row is no comment, though it starts with `#`.
fn without_comment(line: &str) -> &str {
    let line = line.trim();
    if !split_word(line).0.eq_ignore_ascii_case("board") {
        return strip_comment(line);
    }
    let mut words = line.match_indices('#').map(|(at, _)| line.split_at(at));
    let comment = words.find(|(before, rest)| {
        let (word, is_first) = (split_word(rest).0, split_word(before).1.is_empty());
        let expects_row = is_first || before.trim_end().ends_with('/');
        before.ends_with(char::is_whitespace) && !(is_board_row(word) || expects_row && word != "#")
    });
    comment.map_or(line, |(before, _)| before.trim_end())
}

/// Whether a word starts with ten cells of a well, with a gap among them.
fn is_board_row(word: &str) -> bool {
    let row = word.split('/').next().unwrap_or_default();
    row.len() == 10 && row.contains(['.', '_']) && row.chars().all(|it| "#._IOTSZJLGX".contains(it))
}

fn read_header<'a>(
    lines: &mut Peekable<impl Iterator<Item = (usize, &'a str)>>,
) -> Result<Header<'a>, RecordError> {
    let (number, first) = lines.next().ok_or_else(|| RecordError::whole("the record is empty"))?;
    let mut header = Header::default();
    header.version = read_version(first).map_err(|cause| RecordError::at(number, cause))?;
    let mut count = 0;
    while let Some((number, line)) = lines.next_if(|(_, line)| !starts_with_tick(line)) {
        count += 1;
        if count > MAX_HEADER_LINES {
            let cause = format!("a header has at most {MAX_HEADER_LINES} lines");
            return Err(RecordError::at(number, cause));
        }
        let (key, value) = split_word(line);
        if is_board_row(key) {
            return Err(RecordError::at(
                number,
                "a board stands on one line, with / between its rows",
            ));
        }
        header.push(number, key, value);
    }
    let is_end = |line: &str| split_word(line).1.eq_ignore_ascii_case("end");
    header.has_play = lines.peek().is_some_and(|(_, line)| !is_end(line));
    Ok(header)
}

fn starts_with_tick(line: &str) -> bool {
    line.starts_with(|first: char| first.is_ascii_digit() || first == '-')
}

fn read_version(line: &str) -> Result<Version, String> {
    let (program, rest) = split_word(line);
    let (kind, version) = split_word(rest);
    let named = program.eq_ignore_ascii_case("blockparty") && kind.eq_ignore_ascii_case("record");
    let latest = Version::LATEST;
    match version.parse::<u32>() {
        Ok(number @ 1..) if named => Version::numbered(number).ok_or_else(|| {
            format!(
                "this record has version {number}, from a newer Block Party; this one reads up to version {latest}"
            )
        }),
        _ => Err(format!("not a record: it must start with \"blockparty record {latest}\"")),
    }
}

impl<R: Rules> FromStr for Record<R> {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Self, RecordError> {
        let mut lines = lines(text)?;
        let header = read_header(&mut lines)?;
        let mut keys = [&SHARED_KEYS, R::Config::KEYS].concat();
        keys.extend(header.version.has_names().then_some(names::KEY));
        if game_name(&header)? != R::NAME {
            return Err(header.reject("game", format!("expected {}", R::NAME)));
        }
        header.allow_only(&keys)?;
        let config = R::Config::from_header(&header)?;
        let mut record = Self {
            version: header.version,
            names: Names::from_header(&header, config.seats())?,
            config,
            seed: header.get("seed")?.unwrap_or(0),
            marks: Marks { rewound: header.flag("rewound")?, assisted: header.flag("assisted")? },
            entries: Vec::new(),
            resignation: None,
            lines: Vec::new(),
            remarks: header.into_remarks(),
            checks: Vec::new(),
            end: 0,
        };
        for (number, line) in lines.by_ref() {
            let ended = record.read_line(number, line);
            if ended.map_err(|cause| RecordError::at(number, cause))? {
                break;
            }
        }
        match lines.next() {
            Some((number, _)) => {
                Err(RecordError::at(number, "nothing may follow the \"end\" line"))
            }
            None => Ok(record),
        }
    }
}

impl<R: Rules> Record<R> {
    /// Adds one line of the body, and tells whether it was the last.
    fn read_line(&mut self, number: usize, line: &str) -> Result<bool, String> {
        let (tick, rest) = split_word(line);
        let tick = read_tick(tick, self.end)?;
        self.end = tick;
        let (word, rest) = split_word(rest);
        if word.eq_ignore_ascii_case("end") && rest.is_empty() {
            return Ok(true);
        }
        if word.eq_ignore_ascii_case("check") {
            let digest = u64::from_str_radix(rest, 16)
                .map_err(|_| "a check is up to 16 hexadecimal digits")?;
            let at = Position { applied: self.steps(), tick };
            self.checks.push(Check { at, digest, line: number });
            return Ok(false);
        }
        let seat = match word.parse::<u8>() {
            Ok(seat) if seat < self.config.seats() => Seat(seat),
            Ok(seat) => return Err(format!("this game has no seat {seat}")),
            Err(_) => return Err("expected \"TICK SEAT COMMAND\" or \"TICK end\"".to_owned()),
        };
        if self.entries.len() == MAX_COMMANDS {
            return Err(format!("a record holds at most {MAX_COMMANDS} commands"));
        }
        if self.resignation.is_some() {
            return Err("no command may follow a resignation".to_owned());
        }
        let is_resignation = rest.eq_ignore_ascii_case(Resignation::WORD);
        match (rest.parse(), R::RESIGN) {
            (Err(cause), _) if !is_resignation => return Err(format!("bad command: {cause}")),
            (Ok(command), _) | (_, Some(command)) => {
                self.entries.push(Entry { tick, seat, command });
            }
            (_, None) => self.resignation = Some(Resignation { tick, seat }),
        }
        self.lines.push(number as u32);
        Ok(false)
    }
}

fn read_tick(word: &str, previous: Tick) -> Result<Tick, String> {
    if !word.bytes().all(|byte| byte.is_ascii_digit()) {
        let word = excerpt(word);
        return Err(format!("{word:?} is not a tick; options come before the first command"));
    }
    match word.parse::<Tick>() {
        Ok(tick) if tick < previous => Err(format!("tick {tick} comes after tick {previous}")),
        Ok(tick) if tick <= MAX_TICKS => Ok(tick),
        _ => Err(format!("a game lasts at most {MAX_TICKS} ticks (100 hours)")),
    }
}
