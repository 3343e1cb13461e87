//! The options of a game, and who plays it.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Fumen, Handling, PieceId, PieceSet, Revision, Stack, Target, Tetromino};
use crate::sim::{self, BadValue, Teams, Tick, Version, named_enum};

named_enum! {
    /// A way to play. All but Classic use the modern rules.
    #[derive(Default)]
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
        /// Two to eight players send each other garbage.
        Versus = "versus",
    }
}

#[doc(hidden)]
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

/// Who takes a seat in Versus.
///
/// A program's moves are in the record, so this never makes a replay run anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Opponent {
    /// A person.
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
    /// As the set-up screen and the settings file name them.
    pub const CHOICES: &[&str] = &["human", "CPU 1", "CPU 2", "CPU 3", "CPU 4", "CPU 5", "program"];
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
        let lower = word.to_ascii_lowercase();
        match (lower.trim_start_matches("cpu ").parse(), lower.as_str()) {
            (Ok(level @ 1..=Self::MAX_CPU), _) => Ok(Self::Cpu(level)),
            (_, "none" | "human") => Ok(Self::Human),
            (_, "bot" | "program") => Ok(Self::Bot),
            _ => Err(BadValue::expected(
                format_args!("a level from 1 to {} or \"none\"", Self::MAX_CPU),
                word,
            )),
        }
    }
}

/// The options that each seat has for itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct SeatOptions {
    pub(super) played_by: Opponent,
    pub(super) handling: Handling,
    pub(super) wins: u8,
    pub(super) handicap: u8,
}

/// Everything besides the seed that is fixed before a game of Tetris.
///
/// A value outside its stated range plays safely, but its record cannot be read back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    /// The way to play.
    pub mode: Mode,
    /// The first level, from 1 to `Config::MAX_LEVEL`.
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
    /// What is in the hold at the start.
    #[doc(hidden)]
    pub hold: Option<PieceId>,
    /// The page of a fumen that was asked for, until the board has been read.
    pub(super) page: Option<usize>,
    /// The rounds that win a Versus match. One game is one round.
    pub first_to: u8,
    /// The seats of Versus.
    pub(super) players: u8,
    /// Those past `players` are at their defaults.
    pub(super) seat_options: [SeatOptions; sim::MAX_SEATS],
    /// Who plays with whom in Versus.
    #[doc(hidden)]
    pub teams: Teams,
    /// The ticks for which an attack waits in the meter before it can rise.
    #[doc(hidden)]
    pub garbage_delay: Tick,
    /// How every player aims at the start, among three or more.
    pub(super) target: Target,
    /// The pieces that each CPU places in a minute. `None` follows its level.
    #[doc(hidden)]
    pub cpu_speed: Option<u16>,
    /// Whether the pieces of Versus hang until they are dropped, as in a duel of two bots.
    pub(crate) no_gravity: bool,
    /// The version of the record format whose rules apply.
    pub(super) version: Version,
}

impl Config {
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
            hold: None,
            page: None,
            first_to: 2,
            players: 2,
            seat_options: Default::default(),
            teams: Teams::default(),
            garbage_delay: 0,
            target: Target::Spread,
            cpu_speed: None,
            no_gravity: false,
            version: Version::LATEST,
        }
    }

    /// The highest first level.
    pub(crate) const MAX_LEVEL: u8 = 30;
    /// The level at which modern gravity is instant.
    #[doc(hidden)]
    pub const MAX_GRAVITY: u8 = 20;
    /// The largest goal in rows.
    #[doc(hidden)]
    pub const MAX_LINES: u16 = 1000;
    /// The longest match.
    pub(crate) const MAX_FIRST_TO: u8 = 15;
    /// The most players in Versus.
    #[doc(hidden)]
    pub const MAX_SEATS: u8 = sim::MAX_SEATS as u8;
    /// The most people at one screen.
    #[doc(hidden)]
    pub const MAX_PEOPLE: usize = 4;
    /// The greatest handicap, in percent.
    #[doc(hidden)]
    pub const MAX_HANDICAP: u8 = 90;

    /// The rows that end the game, if any do.
    #[doc(hidden)]
    pub fn goal(&self) -> Option<u16> {
        let is_endless = self.mode == Mode::Marathon && self.lines == 0;
        self.mode.usual_goal().filter(|_| !is_endless).map(|_| self.lines.clamp(1, Self::MAX_LINES))
    }

    #[doc(hidden)]
    pub fn has(&self, revision: Revision) -> bool {
        self.version >= revision.since()
    }

    /// Whether it starts from a position that was set up.
    #[doc(hidden)]
    pub fn has_start_position(&self) -> bool {
        !self.board.board().is_empty() || !self.queue.is_empty() || self.hold.is_some()
    }

    /// Takes rows of cells or a fumen. A fumen's quiz comment gives the hold and the queue too.
    pub(super) fn read_board(&mut self, text: &str) -> Result<(), BadValue> {
        if Fumen::is_meant_by(text) && !self.has(Revision::WholeFumen) {
            return Fumen::first_field(text).map(|board| self.board = board).map_err(BadValue::new);
        }
        let page = Fumen::read_board(text)?.position(self.page.take()).map_err(BadValue::new)?;
        self.board = page.stack;
        if let Some(quiz) = page.quiz.filter(|_| self.pieces.is_standard()) {
            self.queue = quiz.queue.into_iter().map(Tetromino::id).collect();
            self.hold = quiz.hold.map(Tetromino::id).filter(|_| self.mode.is_modern());
        }
        Ok(())
    }

    /// Fails if a page was given, and no board to take it from.
    #[doc(hidden)]
    pub fn check_page(&self) -> Result<(), BadValue> {
        self.page.map_or(Ok(()), |_| Err(BadValue::new("it needs a board that is a fumen")))
    }
}

impl Default for Config {
    fn default() -> Self {
        Self::new(Mode::Classic)
    }
}
