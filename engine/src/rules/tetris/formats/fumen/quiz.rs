//! The comment `#Q=[T](I)OSZ`, which gives the held piece, the one in play and those to come.

use std::fmt::{self, Display};

use crate::rules::tetris::{PieceSet, Tetromino};

const MARK: &str = "#Q=";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quiz {
    pub hold: Option<Tetromino>,
    /// The piece in play, and then the next ones.
    pub queue: Vec<Tetromino>,
}

impl Quiz {
    /// `None` for any other comment. Words may follow a quiz, after a semicolon.
    pub(super) fn read(comment: &str) -> Option<Self> {
        let text = comment.trim().strip_prefix(MARK)?.split(';').next()?;
        let (hold, queue) = text.trim_start().strip_prefix('[')?.split_once(']')?;
        let pieces = |text: &str| -> Option<Vec<Tetromino>> {
            let letters = text.chars().filter(|mark| !"() ".contains(*mark));
            letters.take(PieceSet::MAX_QUEUE).map(|it| it.to_string().parse().ok()).collect()
        };
        Some(Self { hold: pieces(hold)?.first().copied(), queue: pieces(queue)? })
    }

    /// What is left once a piece is played, after a hold if it needs one.
    pub fn after(&self, played: Tetromino) -> Option<Self> {
        let current = self.queue.first().copied();
        let (hold, taken) = match self.hold {
            _ if current == Some(played) => (self.hold, 1),
            Some(held) if held == played => (current, 1),
            None if self.queue.get(1) == Some(&played) => (current, 2),
            _ => return None,
        };
        Some(Self { hold, queue: self.queue.iter().skip(taken).copied().collect() })
    }

    /// Whether it says all that `other` does.
    pub(super) fn covers(&self, other: &Self) -> bool {
        self.hold == other.hold && self.queue.starts_with(&other.queue)
    }
}

impl Display for Quiz {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |piece: Option<Tetromino>| piece.map_or("", Tetromino::name);
        write!(f, "{MARK}[{}]({})", name(self.hold), name(self.queue.first().copied()))?;
        self.queue.iter().skip(1).try_for_each(|piece| piece.fmt(f))
    }
}
