//! What is chosen before a game starts.

use std::str::FromStr;

use super::{Board, Merge, Outcome, Size};
use crate::sim::{Config, Header, RecordError, Seat, named_enum};

named_enum! {
    /// What a direction that moves nothing costs.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum WrongMove {
        /// It gets a warning, and the turn stays.
        #[default]
        Retry = "retry",
        /// The game ends, and the mover loses.
        Forfeit = "forfeit",
    }
}

named_enum! {
    /// How well the CPU plays.
    #[non_exhaustive]
    pub enum Level {
        /// Seldom looks before it moves.
        Easy = "easy",
        /// Takes the most points on offer.
        Medium = "medium",
        /// Mostly weighs the reply to its move.
        Hard = "hard",
        /// Looks several moves ahead.
        Expert = "expert",
    }
}

impl Level {
    /// Reads a level's name, or its number from 1.
    pub(crate) fn from_name_or_number(text: &str) -> Result<Self, crate::sim::UnknownName> {
        let numbered = |number: usize| Self::ALL.get(number.checked_sub(1)?).copied();
        text.trim().parse().ok().and_then(numbered).map_or_else(|| text.parse(), Ok)
    }
}

/// Options that cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionsError {
    /// Not 1 or 2 players.
    #[error("2048 is for 1 or 2 players")]
    PlayerCount,
    /// A CPU in a solo game.
    #[error("the CPU takes the second seat, so it needs 2 players")]
    SoloCpu,
    /// A match in a solo game.
    #[error("a match needs 2 players")]
    SoloMatch,
    /// A size beside a board of another size.
    #[error("the board is {board}, but the size is {size}")]
    SizeMismatch {
        /// The board's size.
        board: Size,
        /// The size that was asked for.
        size: Size,
    },
    /// An even or too long match.
    #[error("a match is the best of an odd number of games, from 1 to 99")]
    MatchLength,
    /// Wins that are unreadable, or enough to have ended the match.
    #[error("expected both players' wins in an undecided match, such as 1-0")]
    Wins,
}

/// Who takes part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Players {
    /// One seat.
    Solo,
    /// Two people.
    #[default]
    Two,
    /// A person in seat 0 and the CPU in seat 1.
    Cpu(Level),
}

impl Players {
    pub(crate) fn new(count: u8, cpu: Option<Level>) -> Result<Self, OptionsError> {
        match (count, cpu) {
            (1, None) => Ok(Self::Solo),
            (1, Some(_)) => Err(OptionsError::SoloCpu),
            (2, None) => Ok(Self::Two),
            (2, Some(level)) => Ok(Self::Cpu(level)),
            _ => Err(OptionsError::PlayerCount),
        }
    }

    /// The level of the CPU, if it sits in `seat`.
    pub fn cpu_at(self, seat: Seat) -> Option<Level> {
        match self {
            Self::Cpu(level) if seat == Seat(1) => Some(level),
            _ => None,
        }
    }
}

/// The first board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// Two tiles on a grid of this size.
    Fresh(Size),
    /// This position. An empty board is dealt two tiles.
    From(Board),
}

impl Default for Start {
    fn default() -> Self {
        Self::Fresh(Size::ORIGINAL)
    }
}

impl Start {
    pub(crate) fn new(size: Option<Size>, board: Option<Board>) -> Result<Self, OptionsError> {
        match (size, board) {
            (Some(size), Some(board)) if board.size() != size => {
                Err(OptionsError::SizeMismatch { board: board.size(), size })
            }
            (_, Some(board)) => Ok(Self::From(board)),
            (size, None) => Ok(size.map_or_else(Self::default, Self::Fresh)),
        }
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        match self {
            Self::Fresh(size) => *size,
            Self::From(board) => board.size(),
        }
    }
}

/// A best-of-N match. A drawn game counts for nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Series {
    length: u8,
    wins: [u8; 2],
}

impl Default for Series {
    fn default() -> Self {
        Self { length: 1, wins: [0; 2] }
    }
}

impl Series {
    /// A match that has not begun. `games` is odd and at most 99.
    pub fn best_of(games: u8) -> Result<Self, OptionsError> {
        if games % 2 == 1 && games <= 99 {
            Ok(Self { length: games, wins: [0; 2] })
        } else {
            Err(OptionsError::MatchLength)
        }
    }

    /// The N of best-of-N.
    pub fn length(self) -> u8 {
        self.length
    }

    /// The games that each seat has won.
    pub fn wins(self) -> [u8; 2] {
        self.wins
    }

    /// How many wins take the match.
    pub fn wins_needed(self) -> u8 {
        self.length / 2 + 1
    }

    /// The match with one more game counted.
    pub fn after(mut self, outcome: Outcome) -> Self {
        if let (Some(seat), None) = (outcome.winner(), self.winner())
            && let Some(wins) = self.wins.get_mut(seat.index())
        {
            *wins += 1;
        }
        self
    }

    /// Who has taken the match.
    pub fn winner(self) -> Option<Seat> {
        self.wins.iter().position(|&wins| wins >= self.wins_needed()).map(|seat| Seat(seat as u8))
    }

    /// A match of the same length that has not begun.
    pub fn restarted(self) -> Self {
        Self { wins: [0; 2], ..self }
    }

    fn with_wins(self, text: &str) -> Result<Self, OptionsError> {
        let read = |wins: &str| wins.trim().parse().ok().filter(|&wins| wins < self.wins_needed());
        let wins = text.split_once('-').and_then(|(a, b)| Some([read(a)?, read(b)?]));
        Ok(Self { wins: wins.ok_or(OptionsError::Wins)?, ..self })
    }
}

impl FromStr for Series {
    type Err = OptionsError;

    /// Reads the N of best-of-N.
    fn from_str(text: &str) -> Result<Self, OptionsError> {
        Self::best_of(text.trim().parse().map_err(|_| OptionsError::MatchLength)?)
    }
}

/// Everything that is fixed before a game starts. The default is two people on 4x4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The first board.
    pub start: Start,
    /// Who takes part.
    pub players: Players,
    /// How equal tiles merge.
    pub merge: Merge,
    /// What a direction that moves nothing costs.
    pub wrong_move: WrongMove,
    /// The match that this game is part of, as it stood before this game.
    pub series: Series,
    /// Who moves first when there are two seats.
    pub first: Seat,
}

impl Options {
    /// Whether more than one game decides the winner.
    pub fn is_match(&self) -> bool {
        self.seats() == 2 && self.series.length > 1
    }

    /// The next game of a match that `outcome` leaves undecided. The other seat moves first.
    pub fn next_game(&self, outcome: Outcome) -> Option<Self> {
        let series = self.series.after(outcome);
        let first = Seat(u8::from(self.first == Seat(0)));
        (self.is_match() && series.winner().is_none()).then_some(Self { series, first, ..*self })
    }
}

impl Config for Options {
    const KEYS: &'static [&'static str] =
        &["size", "board", "players", "cpu", "merge", "wrong-move", "best-of", "wins", "first"];

    fn from_header(header: &Header<'_>) -> Result<Self, RecordError> {
        let start = Start::new(header.get("size")?, header.get("board")?)
            .map_err(|cause| header.reject("size", cause))?;
        let cpu = header.get::<String>("cpu")?.map(|level| Level::from_name_or_number(&level));
        let cpu = cpu.transpose().map_err(|cause| header.reject("cpu", cause))?;
        let count = header.get("players")?.unwrap_or(2);
        let players = Players::new(count, cpu).map_err(|cause| header.reject("players", cause))?;
        let mut series: Series = header.get("best-of")?.unwrap_or_default();
        if players == Players::Solo && series.length > 1 {
            return Err(header.reject("best-of", OptionsError::SoloMatch));
        }
        if let Some(wins) = header.get::<String>("wins")? {
            series = series.with_wins(&wins).map_err(|cause| header.reject("wins", cause))?;
        }
        let first = Seat(header.get("first")?.unwrap_or(0));
        if first.0 >= count {
            return Err(header.reject("first", format!("this game has no seat {first}")));
        }
        let merge = header.get("merge")?.unwrap_or_default();
        let wrong_move = header.get("wrong-move")?.unwrap_or_default();
        Ok(Self { start, players, merge, wrong_move, series, first })
    }

    fn to_header(&self) -> Vec<(&'static str, String)> {
        let mut header = vec![
            ("size", self.start.size().to_string()),
            ("players", self.seats().to_string()),
            ("merge", self.merge.to_string()),
            ("wrong-move", self.wrong_move.to_string()),
        ];
        if let Start::From(board) = self.start {
            header.push(("board", board.to_string()));
        }
        if let Players::Cpu(level) = self.players {
            header.push(("cpu", level.to_string()));
        }
        if self.seats() == 2 {
            header.push(("first", (self.first.0 % 2).to_string()));
        }
        if self.is_match() {
            let [first, second] = self.series.wins;
            header.push(("best-of", self.series.length.to_string()));
            header.push(("wins", format!("{first}-{second}")));
        }
        header
    }

    fn seats(&self) -> u8 {
        if self.players == Players::Solo { 1 } else { 2 }
    }
}
