//! Reading a record from text.

use std::str::FromStr;

use super::record::{Check, Position, RecordComment, Resignation, Subject};
use super::{
    BadValue, Config, Entry, Header, Line, LineError, LineFormat, MAX_BYTES, MAX_COMMANDS,
    MAX_TICKS, Marks, Names, Record, Rules, Seat, Tick, Version, excerpt, names, split_free_text,
    split_word, strip_comment,
};

const FORMAT: LineFormat =
    LineFormat { kind: "record", noun: "record", latest: Version::LATEST as u32 };
const SHARED_KEYS: [&str; 4] = ["game", "seed", "rewound", "assisted"];
const MAX_HEADER_LINES: usize = 1000;

/// The game that a record belongs to, in lower case: its [`Rules::NAME`].
pub fn game_of(text: &str) -> Result<String, LineError> {
    game_name(&read_header(text, |line, _| Ok(strip_comment(line)))?.0)
}

fn game_name(header: &Header<'_>) -> Result<String, LineError> {
    let name = header.get::<String>("game")?;
    name.map(|name| name.to_lowercase())
        .ok_or_else(|| LineError::whole("there is no \"game\" line"))
}

/// A game's [`Config::strip_comment`].
type StripComment = for<'a> fn(&'a str, &str) -> Result<&'a str, BadValue>;

/// The header, and the lines after it that are not blank, without their comments.
fn read_header(
    text: &str,
    strip: StripComment,
) -> Result<(Header<'_>, impl Iterator<Item = Line<'_>>), LineError> {
    if text.len() > MAX_BYTES {
        return Err(LineError::whole(format!("a record is at most {} MiB", MAX_BYTES >> 20)));
    }
    let (version, lines) = FORMAT.open(text)?;
    let (mut lines, mut header) = (lines.peekable(), Header::default());
    header.version = Version::numbered(version).expect("the format has no later version");
    let (mut above, mut count) = ("", 0);
    while let Some(line) = lines.next_if(|line| !starts_with_tick(line.text.trim_start())) {
        let content = strip(line.text, above).map_err(|cause| line.error(cause))?;
        above = line.text;
        if content.is_empty() {
            continue;
        }
        count += 1;
        if count > MAX_HEADER_LINES {
            return Err(line.error(format_args!("a header has at most {MAX_HEADER_LINES} lines")));
        }
        let (key, value) = split_word(content);
        // A name may contain a `#`, so the name parser strips the comment itself.
        let is_name = key.eq_ignore_ascii_case(names::KEY);
        header.push(line.number, key, if is_name { split_word(line.text).1 } else { value });
    }
    let is_end = |line: &Line<'_>| split_word(line.content()).1.eq_ignore_ascii_case("end");
    header.has_play = lines.peek().is_some_and(|line| !is_end(line));
    let body = lines.map(|line| Line { text: line.content(), ..line });
    Ok((header, body.filter(|line| !line.text.is_empty())))
}

fn starts_with_tick(line: &str) -> bool {
    line.starts_with(|first: char| first.is_ascii_digit() || first == '-')
}

impl<R: Rules> FromStr for Record<R> {
    type Err = LineError;

    fn from_str(text: &str) -> Result<Self, LineError> {
        let (header, mut lines) = read_header(text, R::Config::strip_comment)?;
        let mut keys = [&SHARED_KEYS, R::Config::KEYS].concat();
        if header.version.has_names() {
            keys.extend([names::KEY, names::COLOUR_KEY]);
        }
        if game_name(&header)? != R::NAME {
            return Err(header.reject("game", format!("expected {}", R::NAME)));
        }
        header.allow_only(&keys)?;
        let config = R::Config::from_header(&header)?;
        let names = Names::from_header(&header, config.seats())?;
        let mut record = Self::new(header.version, config, header.get("seed")?.unwrap_or(0));
        record.names = names;
        record.marks =
            Marks { rewound: header.flag("rewound")?, assisted: header.flag("assisted")? };
        record.remarks = header.into_remarks();
        for line in lines.by_ref() {
            if record.read_line(line.number, line.text).map_err(|cause| line.error(cause))? {
                break;
            }
        }
        match lines.next() {
            Some(line) => Err(line.error("nothing may follow the \"end\" line")),
            None => Ok(Self { comments: record.read_comments(text), ..record }),
        }
    }
}

impl<R: Rules> Record<R> {
    /// The comments of the text that it was read from, except the card, which the store writes.
    fn read_comments(&self, text: &str) -> Vec<RecordComment> {
        let Some(last_hash) = text.rfind('#') else { return Vec::new() };
        let (mut comments, mut loose, mut above) = (Vec::new(), Vec::new(), "");
        let last_line = Line::all(&text[..=last_hash]).count();
        for line in Line::all(text) {
            let is_step = starts_with_tick(line.text.trim_start());
            let content = R::Config::strip_comment(line.text, above).unwrap_or_default();
            let (key, rest) = (split_word(content).0, &line.text.trim()[content.len()..]);
            let is_name = key.eq_ignore_ascii_case(names::KEY);
            let comment = if is_name {
                split_free_text(split_word(split_word(line.text).1).1).1
            } else {
                rest
            };
            let comment = comment.trim().strip_prefix('#').map(str::trim_start);
            loose.extend(comment.filter(|it| !is_card(it)));
            above = line.text;
            if content.is_empty() {
                continue;
            }
            let about = || match key.to_lowercase().replace('_', "-") {
                _ if is_step => {
                    Subject::Step(self.lines.partition_point(|&it| (it as usize) < line.number))
                }
                key if key == "blockparty" => Subject::Key("game".to_owned()),
                key => Subject::Key(key),
            };
            comments.extend(
                loose.drain(..).map(|text| RecordComment { about: about(), text: text.into() }),
            );
            if line.number >= last_line {
                break;
            }
        }
        let at_end =
            |text: &str| RecordComment { about: Subject::Step(self.steps()), text: text.into() };
        comments.into_iter().chain(loose.into_iter().map(at_end)).collect()
    }

    /// Adds one line of the body. Returns whether it was the `end` line.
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

fn is_card(comment: &str) -> bool {
    split_word(comment).0.eq_ignore_ascii_case("card") && comment.contains('{')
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
