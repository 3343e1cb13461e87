//! What a player can do, what can come of it, and why it may be refused.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{
    Clear, Config, Control, Fumen, Handling, Outcome, PieceId, Pose, Rotate, Route, Row, RowSet,
    SetError, Spin, Stack, Target, VISIBLE_HEIGHT, WIDTH,
};
use crate::sim::{BadValue, Seat, excerpt, read_within, split_word};

/// One input to the rules. Each is documented with its words in a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// `+left`, `+right`, `+soft`: moves the piece by a cell now, and again while held.
    Press(Control),
    /// `+left T`, `+right T`: a press of a key that has been down for this many ticks already,
    /// as through a countdown. They count towards its DAS.
    Charge(Control, u8),
    /// `-left`, `-right`, `-soft`.
    Release(Control),
    /// `hard`.
    HardDrop,
    /// `cw`, `ccw`, `flip`.
    Rotate(Rotate),
    /// `hold`.
    Hold,
    /// `forfeit`: gives up the game. In Versus the others play on.
    Forfeit,
    /// `target STRATEGY` or `target SEAT`: says where attacks go, among three players or more.
    Target(Target),
    /// `target`: steps through the strategies, and then the opponents who are still in.
    NextTarget,
    /// `handling DAS ARR SDF KEEP-DAS GUARD [DAS-CUT]`: changes the seat's handling from now on.
    Handling(Handling),
    /// `paint X Y` or `erase X Y`, in Practice.
    Paint {
        /// The column.
        x: i8,
        /// The row.
        y: i8,
        /// Whether the cell is filled or emptied.
        filled: bool,
    },
    /// `wipe`: empties the well, in Practice.
    Wipe,
    /// `queue NAMES`: replaces the falling piece and all that follow, in Practice.
    Queue(Box<str>),
    /// `gravity N`: sets the level whose gravity applies, or 0 for none, in Practice.
    Gravity(u8),
    /// `board ROWS`: replaces all that is in the well, in Practice. Grey is written `X`.
    Board(Box<Stack>),
    /// `hold NAME` or `hold none`: replaces what is in the hold, in Practice.
    SetHold(Box<str>),
}

#[doc(hidden)]
impl Command {
    /// Whether it is one of Practice's changes to the position.
    pub fn is_edit(&self) -> bool {
        matches!(
            self,
            Self::Paint { .. }
                | Self::Wipe
                | Self::Queue(_)
                | Self::Gravity(_)
                | Self::Board(_)
                | Self::SetHold(_)
        )
    }
}

/// The commands that are a single word.
const WORDS: [(&str, Command); 14] = [
    ("+left", Command::Press(Control::Left)),
    ("-left", Command::Release(Control::Left)),
    ("+right", Command::Press(Control::Right)),
    ("-right", Command::Release(Control::Right)),
    ("+soft", Command::Press(Control::Soft)),
    ("-soft", Command::Release(Control::Soft)),
    ("hard", Command::HardDrop),
    ("cw", Command::Rotate(Rotate::Clockwise)),
    ("ccw", Command::Rotate(Rotate::CounterClockwise)),
    ("flip", Command::Rotate(Rotate::By180)),
    ("hold", Command::Hold),
    ("forfeit", Command::Forfeit),
    ("target", Command::NextTarget),
    ("wipe", Command::Wipe),
];

impl Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Paint { x, y, filled: true } => write!(f, "paint {x} {y}"),
            Self::Paint { x, y, filled: false } => write!(f, "erase {x} {y}"),
            Self::Queue(names) => write!(f, "queue {}", names.replace(char::is_whitespace, ",")),
            Self::Handling(handling) => write!(f, "handling {handling}"),
            Self::Charge(control, ticks) => write!(f, "{} {ticks}", Self::Press(*control)),
            Self::Target(target) => write!(f, "target {target}"),
            Self::Gravity(level) => write!(f, "gravity {level}"),
            Self::Board(stack) if stack.board().is_empty() => f.write_str("board .........."),
            // After a command's first words, `#` would start a comment.
            Self::Board(stack) => write!(f, "board {}", stack.to_string().replace('#', "X")),
            Self::SetHold(name) if name.trim().is_empty() => f.write_str("hold -"),
            Self::SetHold(name) => write!(f, "hold {}", name.replace(char::is_whitespace, ",")),
            _ => f.write_str(WORDS.iter().find(|(_, known)| known == self).ok_or(fmt::Error)?.0),
        }
    }
}

impl FromStr for Command {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let text = text.trim();
        if let Some((_, command)) = WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)) {
            return Ok(command.clone());
        }
        let (word, rest) = split_word(text);
        let word = word.to_ascii_lowercase();
        if let Some(&(_, Self::Press(control))) = WORDS.iter().find(|(known, _)| *known == word) {
            return read_within(rest, &(0..=u8::MAX)).map(|ticks| Self::Charge(control, ticks));
        }
        match word.as_str() {
            "paint" | "erase" => {
                match rest.split_whitespace().map(str::parse).collect::<Vec<_>>()[..] {
                    [Ok(x), Ok(y)] => Ok(Self::Paint { x, y, filled: word == "paint" }),
                    _ => Err(BadValue::new(format_args!("{word} takes a column and a row"))),
                }
            }
            "handling" => rest.parse().map(Self::Handling),
            "target" => rest.parse().map(Self::Target),
            "queue" => Ok(Self::Queue(rest.replace(char::is_whitespace, ",").into())),
            "hold" => Ok(Self::SetHold(rest.into())),
            "board" if rest.is_empty() => Err(BadValue::new(
                "board takes rows, with X for grey, since # starts a comment here",
            )),
            "board" => {
                let page = Fumen::read_board(rest)?.position(None);
                page.map(|page| Self::Board(Box::new(page.stack))).map_err(BadValue::new)
            }
            "gravity" => {
                rest.parse().map(Self::Gravity).map_err(|_| BadValue::new(Refusal::Gravity))
            }
            _ => {
                let text = excerpt(text);
                let words = WORDS.map(|(word, _)| word).join(" ");
                Err(BadValue::new(format_args!(
                    "{text:?} is not one of: {words} handling paint erase board queue gravity"
                )))
            }
        }
    }
}

/// Why a command was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The game has ended, or has no such seat.
    #[error("nobody is playing in that seat")]
    NotPlaying,
    /// The next piece has not come yet.
    #[error("no piece is in play")]
    NoPiece,
    /// The key was not down.
    #[error("that key is not held")]
    NotHeld,
    /// The last piece has only just locked by itself.
    #[error("the guard spares a new piece from a late hard drop")]
    Guarded,
    /// This piece came by a hold.
    #[error("there is one hold a piece")]
    HoldUsed,
    /// Classic has no hold and no 180° rotation.
    #[error("Classic has no hold and no half turn")]
    NotInClassic,
    /// The game has fewer than three players.
    #[error("targets are for three players or more")]
    NoChoiceOfTarget,
    /// The seat to attack is the player's own, a team-mate's, or not in the game.
    #[error("no opponent has that seat")]
    NotAnOpponent,
    /// The command belongs to Practice.
    #[error("only Practice can be edited")]
    PracticeOnly,
    /// The cell is outside the well, or under the falling piece.
    #[error("a cell to paint is in columns 0 to {}, rows 0 to {}, and clear of the piece", WIDTH - 1, VISIBLE_HEIGHT - 1)]
    Cell,
    /// The gravity is out of range.
    #[error("gravity is a level from 0 to {}", Config::MAX_GRAVITY)]
    Gravity,
    /// The queue does not suit the set.
    #[error(transparent)]
    Queue(#[from] SetError),
    /// The board leaves a piece of the set no room to appear.
    #[error("that stack is so high that a piece could not appear")]
    NoRoom,
}

/// Something that happened in one player's well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    /// Whose well it is.
    pub seat: Seat,
    /// What happened.
    pub kind: EventKind,
}

/// What can happen in a well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// A piece came into play.
    Spawned(PieceId),
    /// The piece moved sideways.
    Shifted,
    /// The piece rotated.
    Rotated(Spin),
    /// The piece had no room to rotate.
    TurnBlocked,
    /// The piece was soft-dropped.
    SoftDropped,
    /// The piece was hard-dropped. `Locked` follows.
    HardDropped {
        /// Which piece.
        id: PieceId,
        /// Where it landed.
        pose: Pose,
        /// How far it fell.
        rows: u8,
    },
    /// The piece went into the hold.
    Held,
    /// A full row was removed. These come top row first, before their `Locked`.
    RowCleared {
        /// Where it was.
        y: i8,
        /// What it held.
        cells: Row,
    },
    /// A piece locked.
    Locked {
        /// Which piece.
        id: PieceId,
        /// Where, before any rows were removed.
        pose: Pose,
        /// The rows that it filled.
        rows: RowSet,
        /// What that amounts to.
        clear: Clear,
        /// What it scored.
        points: u64,
    },
    /// The piece that locked could have been placed by this shorter route.
    FinesseFault(Route),
    /// The level rose.
    LevelUp,
    /// An attack was made.
    Attack {
        /// The rows that went to the opponent.
        sent: u8,
        /// The rows that cancelled waiting garbage.
        cancelled: u8,
    },
    /// Garbage rose.
    Garbage {
        /// By how many rows.
        rows: u8,
    },
    /// Practice emptied the well, on request or in place of a top-out.
    Wiped,
    /// Practice changed a cell, the board or the hold. The payload tells whether it is now filled.
    Painted(bool),
    /// The game ended.
    Over(Outcome),
    /// An attack entered this player's meter. A game of version 1 does not tell of it.
    Attacked {
        /// Who sent it.
        by: Seat,
        /// Its size.
        rows: u8,
    },
    /// The player chose a target.
    Targeted(Target),
    /// One of three players or more went out.
    Eliminated,
}
