//! A whole game as data, and its text form.

use std::fmt::{self, Display, Write};

use super::{Config, LineError, Names, Rules, Seat, TICKS_PER_SECOND, Tick, Version, split_word};

/// The longest game: 100 hours.
pub const MAX_TICKS: Tick = 100 * 3600 * TICKS_PER_SECOND;
/// The most commands in one game.
pub const MAX_COMMANDS: usize = 3_000_000;
/// The largest record as text.
pub const MAX_BYTES: usize = 128 << 20;

/// A command, with who gave it and when.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry<C> {
    /// The command applies before this tick's gravity.
    pub tick: Tick,
    /// Who gave it.
    pub seat: Seat,
    /// What they did.
    pub command: C,
}

/// A resignation, in a game that has no command for it. It is the last step of its record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Resignation {
    pub(super) tick: Tick,
    pub(super) seat: Seat,
}

impl Resignation {
    pub(super) const WORD: &str = "resign";
}

impl Display for Resignation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.tick, self.seat, Self::WORD)
    }
}

/// Help that a player had. A marked game stays off the score tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// A move was taken back, or play went on from a replay.
    pub rewound: bool,
    /// A hint was shown.
    pub assisted: bool,
}

/// A moment in a game. The derived order is the order of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// How many steps have been applied: the entries, and then any resignation.
    pub(super) applied: usize,
    pub(super) tick: Tick,
}

impl Position {
    /// Whether this is no later than `other`, in both steps and ticks.
    pub fn is_before_or_at(self, other: Self) -> bool {
        self.applied <= other.applied && self.tick <= other.tick
    }
}

/// The digest that the state must have at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Check {
    pub(super) at: Position,
    pub(super) digest: u64,
    /// The line that it was read from, or 0.
    pub(super) line: usize,
}

impl Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} check {:016x}", self.at.tick, self.digest)
    }
}

/// A comment that a user wrote in a record. It is written again above the line that it was about.
#[derive(Clone, Debug)]
pub(super) struct RecordComment {
    pub(super) about: Subject,
    /// What follows the `#`.
    pub(super) text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    /// A line of the header, by its key in lower case.
    Key(String),
    /// A step, counted from 0.
    Step(usize),
}

impl Display for RecordComment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // With the space, it can never be taken for a row of a board.
        f.write_str(format!("# {}", self.text).trim_end())
    }
}

/// Its line in a record.
impl<C: Display> Display for Entry<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.tick, self.seat, self.command)
    }
}

/// Everything needed to play a game again. A saved game is a record that is not over yet.
///
/// `Display` writes the text form and `FromStr` reads it.
#[derive(Clone, Debug)]
pub struct Record<R: Rules> {
    pub(super) version: Version,
    pub(super) names: Names,
    pub(super) config: R::Config,
    pub(super) seed: u64,
    pub(super) marks: Marks,
    pub(super) entries: Vec<Entry<R::Command>>,
    pub(super) resignation: Option<Resignation>,
    /// The line that each step was read from. Empty for a record that was not parsed from text.
    pub(super) lines: Vec<u32>,
    /// Warnings about a header that loaded, but perhaps not as its author meant.
    pub(super) remarks: Vec<LineError>,
    /// In the order of the text that they were read from.
    pub(super) comments: Vec<RecordComment>,
    pub(super) checks: Vec<Check>,
    pub(super) end: Tick,
}

#[doc(hidden)]
impl<R: Rules> Record<R> {
    /// A record with no commands.
    pub(super) fn new(version: Version, config: R::Config, seed: u64) -> Self {
        Self {
            version,
            names: Names::default(),
            config,
            seed,
            marks: Marks::default(),
            entries: Vec::new(),
            resignation: None,
            lines: Vec::new(),
            remarks: Vec::new(),
            comments: Vec::new(),
            checks: Vec::new(),
            end: 0,
        }
    }

    /// The game's options.
    pub fn config(&self) -> &R::Config {
        &self.config
    }

    /// The random seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Its commands, in order.
    pub fn entries(&self) -> &[Entry<R::Command>] {
        &self.entries
    }

    /// The tick at which it stops.
    pub fn end(&self) -> Tick {
        self.end
    }

    /// How many steps it has: its entries, and any resignation.
    pub(super) fn steps(&self) -> usize {
        self.entries.len() + usize::from(self.resignation.is_some())
    }

    /// The tick of a step, counted from 0.
    pub(super) fn tick_of(&self, step: usize) -> Option<Tick> {
        let resignation = self.resignation.filter(|_| step == self.entries.len());
        self.entries.get(step).map(|entry| entry.tick).or(resignation.map(|it| it.tick))
    }
}

impl<R: Rules> Display for Record<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut header = format!("game {}\nseed {}\n", R::NAME, self.seed);
        if self.version.has_names() {
            write!(header, "{}", self.names)?;
        }
        let marks = [("rewound", self.marks.rewound), ("assisted", self.marks.assisted)];
        let marks =
            marks.into_iter().filter(|&(_, is_set)| is_set).map(|(key, _)| (key, "yes".into()));
        for (key, value) in self.config.to_header().into_iter().chain(marks) {
            writeln!(header, "{key} {value}")?;
        }
        writeln!(f, "blockparty record {}", self.version)?;
        let mut comments: Vec<&RecordComment> = self.comments.iter().collect();
        for line in header.lines() {
            let key = Subject::Key(split_word(line).0.to_owned());
            comments.extract_if(.., |it| it.about == key).try_for_each(|it| writeln!(f, "{it}"))?;
            writeln!(f, "{line}")?;
        }
        let (mut checks, mut comments) =
            (self.checks.iter().peekable(), comments.into_iter().peekable());
        for applied in 0..=self.steps() {
            while let Some(check) = checks.next_if(|check| check.at.applied == applied) {
                writeln!(f, "{check}")?;
            }
            let is_later =
                |it: &RecordComment| matches!(it.about, Subject::Step(step) if step > applied);
            while let Some(comment) =
                comments.next_if(|it| applied == self.steps() || !is_later(it))
            {
                writeln!(f, "{comment}")?;
            }
            if let Some(entry) = self.entries.get(applied) {
                writeln!(f, "{entry}")?;
            } else if let Some(resignation) = self.resignation.filter(|_| applied < self.steps()) {
                writeln!(f, "{resignation}")?;
            }
        }
        writeln!(f, "{} end", self.end)
    }
}
