//! What every game shares: a game is a seed, a configuration and a list of commands.
//!
//! A game implements [`Rules`]. A [`Timeline`] runs it and remembers every command, which
//! gives saving, undo, seeking and replay. A [`Record`] is that history as text.

mod comments;
mod config;
mod digest;
mod display;
mod flag;
mod header;
mod kind;
mod lines;
mod match_score;
mod named;
mod names;
mod option;
mod parse;
mod record;
mod rng;
mod seat_set;
mod sort;
mod team;
mod tenths;
mod timeline;
mod value;
mod version;
mod words;

use std::error::Error;
use std::fmt::{self, Debug, Display};
use std::str::FromStr;

pub(crate) use comments::Comments;
pub use lines::LineError;
pub(crate) use option::with_keys;
pub use record::{Entry, Record};
pub use timeline::{Rejected, Timeline};
pub(crate) use value::{read_yes_no, yes_no};
pub(crate) use words::{read_free_text, split_free_text};

// For the arcade, and not promised.
#[doc(hidden)]
pub use self::{
    config::Config,
    digest::Digest,
    display::{Clock, Counted, Grouped, capitalised, excerpt},
    flag::{Flag, FlagValues},
    header::Header,
    kind::{Kind, Value},
    lines::{Line, LineFormat, unknown_key},
    match_score::MatchScore,
    named::{UnknownName, named_enum, nearest},
    names::{CPU_NAMES, MAX_NAME, Names},
    option::{Configurable, GameOption},
    parse::game_of,
    record::{MAX_BYTES, MAX_COMMANDS, MAX_TICKS, Marks, Position},
    rng::Rng,
    seat_set::SeatSet,
    sort::Order,
    team::{OneTeam, Team, Teams},
    tenths::Tenths,
    timeline::RewindPoint,
    value::{BadValue, read_within},
    version::Version,
    words::{comment_on, quote, split_word, strip_comment, unquote},
};

/// Time in a game, counted in sixtieths of a second from its start.
pub type Tick = u32;

/// How many ticks make a second.
pub const TICKS_PER_SECOND: Tick = 60;

/// The most players in one game.
#[doc(hidden)]
pub const MAX_SEATS: usize = 8;

/// A player's place in a game, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub u8);

#[doc(hidden)]
impl Seat {
    /// The seat as an index into a list of players.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The first `count` seats.
    pub fn first(count: u8) -> impl Iterator<Item = Self> + Clone {
        (0..count).map(Self)
    }
}

impl Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}

/// A game as a pure state machine: no clock, I/O, floats or hash order.
pub trait Rules: Clone + Debug + PartialEq + Send + 'static {
    /// The word on a record's `game` line.
    const NAME: &'static str;
    /// Whether the state changes as time passes. If not, [`Rules::tick`] is never called.
    const REAL_TIME: bool;
    /// The command by which a seat gives up, if the game has one. See [`Rules::resign`].
    const RESIGN: Option<Self::Command> = None;

    /// Everything besides the seed that is fixed before play starts.
    type Config: Config;
    /// What a player can do, written as it stands in a record. Parsing ignores letter case.
    type Command: Clone + Debug + PartialEq + Send + Display + FromStr<Err: Display>;
    /// Something that happened, for views to animate.
    type Event: Clone + Debug + Send;
    /// Why a command was not carried out.
    type Refusal: Error + Send + Sync + 'static;

    /// The state at tick 0.
    fn start(config: &Self::Config, seed: u64) -> Self;

    /// Carries out a command. A refused command changes nothing and adds no event.
    fn apply(
        &mut self,
        seat: Seat,
        command: &Self::Command,
        events: &mut Vec<Self::Event>,
    ) -> Result<(), Self::Refusal>;

    /// Ends a game that has no [`Rules::RESIGN`] command, because a seat gives up.
    ///
    /// Returns false, and changes nothing, if the game cannot be given up.
    fn resign(&mut self, _seat: Seat, _events: &mut Vec<Self::Event>) -> bool {
        false
    }

    /// Advances the game by one tick.
    fn tick(&mut self, _events: &mut Vec<Self::Event>) {}

    /// Whether the game has ended.
    fn is_over(&self) -> bool;

    /// Whether the game will end when this tick passes. Until then other seats may still act.
    fn is_ending(&self) -> bool {
        false
    }

    /// The number of the move being made, or `None` between two moves.
    ///
    /// Undo returns to the moments at which this takes a new value.
    fn move_number(&self) -> Option<u32>;

    /// Feeds the visible state to a record's `check` lines.
    ///
    /// Stored records depend on the result, so it must never change for a given state.
    fn digest(&self, digest: &mut Digest);
}
