//! The options of a game, and their lines in a record.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Handling, Piece, PieceId, PieceSet, Stack};
use crate::sim::{
    self, BadValue, Header, RecordError, Seat, named_enum, quote, read_within, read_yes_no,
    unquote, yes_no,
};

named_enum! {
    /// A way to play. All but Classic use the modern rules.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Mode {
        /// The old rules, until the well is full.
        #[default]
        Classic = "classic",
        /// Score as much as possible in 150 rows.
        Marathon = "marathon",
        /// Clear 40 rows as fast as possible.
        Sprint = "sprint",
        /// Score as much as possible in two minutes.
        Ultra = "ultra",
        /// Clear the garbage as fast as possible.
        Dig = "dig",
        /// Play without end, and edit the well and the queue.
        Practice = "practice",
        /// Two players send each other garbage.
        Versus = "versus",
    }
}

impl Mode {
    /// Whether it has kicks, the bag, hold, lock delay and spins.
    pub fn is_modern(self) -> bool {
        self != Self::Classic
    }

    /// The rows that usually end it, if rows do.
    pub const fn usual_goal(self) -> Option<u16> {
        match self {
            Self::Marathon => Some(150),
            Self::Sprint => Some(40),
            Self::Dig => Some(18),
            _ => None,
        }
    }
}

/// Who takes the second seat in Versus.
///
/// A program's moves are in the record, so this never makes a replay run anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Opponent {
    /// A second person.
    #[default]
    Human,
    /// The game's own bot, at a level from 1 to 5.
    Cpu(u8),
    /// A Tetris Bot Protocol program.
    Bot,
}

impl Opponent {
    /// The CPU's highest level.
    pub const MAX_CPU: u8 = 5;
}

impl Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.pad("none"),
            Self::Cpu(level) => level.fmt(f),
            Self::Bot => f.pad("bot"),
        }
    }
}

impl FromStr for Opponent {
    type Err = BadValue;

    fn from_str(word: &str) -> Result<Self, BadValue> {
        match (word.parse(), word.to_ascii_lowercase().as_str()) {
            (Ok(level @ 1..=Self::MAX_CPU), _) => Ok(Self::Cpu(level)),
            (_, "none") => Ok(Self::Human),
            (_, "bot") => Ok(Self::Bot),
            _ => Err(BadValue::expected(
                format_args!("a level from 1 to {} or \"none\"", Self::MAX_CPU),
                word,
            )),
        }
    }
}

/// Everything besides the seed that is fixed before a game of Tetris.
///
/// A value outside its stated range plays safely, but its record cannot be read back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Config {
    /// The way to play.
    pub mode: Mode,
    /// The first level, from 1 to [`Config::MAX_LEVEL`].
    pub level: u8,
    /// The rows that end Marathon, Sprint or Dig. 0 makes a Marathon endless.
    pub lines: u16,
    /// In Practice, the level whose gravity applies, or 0 for none. `None` follows the level.
    pub gravity: Option<u8>,
    /// The pieces to play with.
    pub pieces: PieceSet,
    /// What is in the well at the start.
    pub board: Stack,
    /// The first pieces, before the randomiser's.
    pub queue: Vec<PieceId>,
    /// Each seat's handling.
    pub handling: [Handling; 2],
    /// Who takes the second seat in Versus.
    pub opponent: Opponent,
    /// The rounds that win a Versus match. One game is one round.
    pub first_to: u8,
    /// The rounds that each seat has won before this one.
    pub wins: [u8; 2],
}

impl Config {
    /// The highest first level.
    pub const MAX_LEVEL: u8 = 30;
    /// The level at which modern gravity is instant.
    pub const MAX_GRAVITY: u8 = 20;
    /// The largest goal in rows.
    pub const MAX_LINES: u16 = 1000;
    /// The longest match.
    pub const MAX_FIRST_TO: u8 = 15;

    /// The usual options of a mode.
    pub fn new(mode: Mode) -> Self {
        Self {
            mode,
            level: 1,
            lines: mode.usual_goal().unwrap_or(0),
            gravity: None,
            pieces: PieceSet::standard(),
            board: Stack::default(),
            queue: Vec::new(),
            handling: Default::default(),
            opponent: Opponent::Human,
            first_to: 2,
            wins: [0; 2],
        }
    }

    /// The rows that end the game, if any do.
    pub fn goal(&self) -> Option<u16> {
        let is_endless = self.mode == Mode::Marathon && self.lines == 0;
        self.mode.usual_goal().filter(|_| !is_endless).map(|_| self.lines.clamp(1, Self::MAX_LINES))
    }

    /// Whether a person plays this seat.
    pub fn is_human(&self, seat: Seat) -> bool {
        seat.0 == 0 || self.opponent == Opponent::Human
    }

    /// The handling that a seat starts with.
    pub(super) fn handling_of(&self, seat: Seat) -> Handling {
        if self.is_human(seat) { self.handling[seat.index().min(1)] } else { Handling::FOR_PROGRAM }
    }

    fn read_pieces(header: &Header<'_>) -> Result<PieceSet, RecordError> {
        let name = header.get::<String>("pieces")?.map(|name| unquote(&name));
        let name = name.transpose().map_err(|cause| header.reject("pieces", cause))?;
        match (name, header.all::<Piece>("piece")?) {
            (None, pieces) if pieces.is_empty() => Ok(PieceSet::standard()),
            (Some(name), pieces) if pieces.is_empty() => {
                let shipped = PieceSet::shipped().into_iter().find(|set| set.is_named(&name));
                let cause = "a set that does not come with the game needs its \"piece\" lines";
                shipped.ok_or_else(|| header.reject("pieces", cause))
            }
            (name, pieces) => PieceSet::new(name.as_deref().unwrap_or("custom"), pieces)
                .map_err(|cause| header.reject("piece", cause)),
        }
    }

    fn read_handling(header: &Header<'_>) -> Result<[Handling; 2], RecordError> {
        let usual = Handling::default();
        let ticks = |key: &str, usual: u8| per_seat(header, key, usual, Handling::read_ticks);
        let (das, arr) = (ticks("das", usual.das)?, ticks("arr", usual.arr)?);
        let guard = ticks("guard", usual.guard)?;
        let sdf = per_seat(header, "sdf", usual.sdf, str::parse)?;
        let keep_das = per_seat(header, "keep-das", usual.keep_das, read_yes_no)?;
        Ok([0, 1].map(|seat| Handling {
            das: das[seat],
            arr: arr[seat],
            sdf: sdf[seat],
            keep_das: keep_das[seat],
            guard: guard[seat],
        }))
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::new(Mode::Classic)
    }
}

fn number<T: FromStr + PartialOrd + Display>(
    header: &Header<'_>,
    key: &str,
    range: RangeInclusive<T>,
) -> Result<Option<T>, RecordError> {
    let number = header.get::<String>(key)?.map(|word| read_within(&word, &range));
    number.transpose().map_err(|cause| header.reject(key, cause))
}

/// One value for both seats, or one for each.
fn per_seat<T: Copy>(
    header: &Header<'_>,
    key: &str,
    usual: T,
    read: impl Fn(&str) -> Result<T, BadValue>,
) -> Result<[T; 2], RecordError> {
    let Some(text) = header.get::<String>(key)? else { return Ok([usual; 2]) };
    let values: Result<Vec<T>, BadValue> = text.split_whitespace().map(read).collect();
    match values.map_err(|cause| header.reject(key, cause))?[..] {
        [both] => Ok([both; 2]),
        [first, second] => Ok([first, second]),
        _ => Err(header.reject(key, "expected one value, or one for each seat")),
    }
}

impl sim::Config for Config {
    const KEYS: &'static [&'static str] = &[
        "mode", "level", "lines", "gravity", "pieces", "piece", "board", "queue", "das", "arr",
        "sdf", "keep-das", "guard", "cpu", "first-to", "wins",
    ];

    fn from_header(header: &Header<'_>) -> Result<Self, RecordError> {
        let usual = Self::new(header.get("mode")?.unwrap_or_default());
        let pieces = Self::read_pieces(header)?;
        let queue = pieces.read_queue(&header.get::<String>("queue")?.unwrap_or_default());
        let mut config = Self {
            mode: usual.mode,
            level: number(header, "level", 1..=Self::MAX_LEVEL)?.unwrap_or(usual.level),
            lines: number(header, "lines", 0..=Self::MAX_LINES)?.unwrap_or(usual.lines),
            gravity: number(header, "gravity", 0..=Self::MAX_GRAVITY)?,
            board: header.get("board")?.unwrap_or_default(),
            queue: queue.map_err(|cause| header.reject("queue", cause))?,
            pieces,
            handling: Self::read_handling(header)?,
            opponent: header.get("cpu")?.unwrap_or_default(),
            first_to: number(header, "first-to", 1..=Self::MAX_FIRST_TO)?.unwrap_or(usual.first_to),
            wins: per_seat(header, "wins", 0, |word| read_within(word, &(0..=Self::MAX_FIRST_TO)))?,
        };
        // What the mode ignores is checked and then dropped, since it would not be written back.
        if config.mode.usual_goal().is_none() {
            config.lines = usual.lines;
        }
        if config.mode != Mode::Versus {
            (config.opponent, config.first_to, config.wins) =
                (usual.opponent, usual.first_to, usual.wins);
        }
        Ok(config)
    }

    fn to_header(&self) -> Vec<(&'static str, String)> {
        let mut lines = vec![("mode", self.mode.to_string()), ("level", self.level.to_string())];
        if self.mode.usual_goal().is_some() {
            lines.push(("lines", self.lines.to_string()));
        }
        lines.extend(self.gravity.map(|gravity| ("gravity", gravity.to_string())));
        if self.pieces.is_standard() {
            lines.push(("pieces", self.pieces.name().to_owned()));
        } else {
            lines.push(("pieces", quote(self.pieces.name())));
            lines.extend(self.pieces.pieces().iter().map(|piece| ("piece", piece.to_string())));
        }
        if !self.board.board().is_empty() {
            lines.push(("board", self.board.to_string()));
        }
        if !self.queue.is_empty() {
            lines.push(("queue", self.pieces.write_queue(self.queue.iter().copied())));
        }
        let each = |value: fn(&Handling) -> String| {
            let [first, second] = self.handling.each_ref().map(value);
            if first == second { first } else { format!("{first} {second}") }
        };
        lines.extend([
            ("das", each(|handling| handling.das.to_string())),
            ("arr", each(|handling| handling.arr.to_string())),
            ("sdf", each(|handling| handling.sdf.to_string())),
            ("keep-das", each(|handling| yes_no(handling.keep_das).to_owned())),
            ("guard", each(|handling| handling.guard.to_string())),
        ]);
        if self.mode == Mode::Versus {
            lines.extend([
                ("cpu", self.opponent.to_string()),
                ("first-to", self.first_to.to_string()),
                ("wins", format!("{} {}", self.wins[0], self.wins[1])),
            ]);
        }
        lines
    }

    fn seats(&self) -> u8 {
        if self.mode == Mode::Versus { 2 } else { 1 }
    }
}
