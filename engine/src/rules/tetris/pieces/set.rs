//! The pieces that a game is played with.

use std::ops::Index;
use std::sync::{Arc, LazyLock};

use crate::rules::tetris::{Piece, Tetromino};

/// A piece's place in its [`PieceSet`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId(pub u8);

/// Why pieces do not make a set, or a queue does not suit one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetError {
    /// There are no pieces, or too many.
    #[error("a set has 1 to {} pieces", PieceSet::MAX_PIECES)]
    Size,
    /// The set's name is empty, too long or not on one line.
    #[error("a set's name is 1 to {} characters on one line", PieceSet::MAX_NAME)]
    Name,
    /// Two pieces share a name. Letter case does not tell names apart.
    #[error("two pieces are named {0:?}")]
    Duplicate(String),
    /// A queue names a piece that the set lacks.
    #[error("{found:?} names no piece; the pieces are {names}")]
    Unknown {
        /// The text from the first bad name on.
        found: String,
        /// The names that would do.
        names: String,
    },
    /// A queue is too long.
    #[error("a queue has at most {} pieces", PieceSet::MAX_QUEUE)]
    QueueLength,
    /// The hold was given several pieces.
    #[error("the hold takes one piece, or none")]
    HoldsOne,
}

/// A named list of pieces. Copies share them, so cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceSet {
    name: Arc<str>,
    pieces: Arc<[Piece]>,
}

static STANDARD: LazyLock<PieceSet> = LazyLock::new(|| PieceSet {
    name: "standard".into(),
    pieces: Tetromino::ALL.iter().map(|tetromino| tetromino.piece()).collect(),
});

#[doc(hidden)]
impl Piece {
    /// A piece of the standard set, which is made only once.
    pub fn standard(kind: Tetromino) -> &'static Self {
        &STANDARD[kind.id()]
    }
}

#[doc(hidden)]
impl Tetromino {
    /// Its id in the standard set.
    pub fn id(self) -> PieceId {
        PieceId(self as u8)
    }
}

impl PieceSet {
    /// The most pieces in a set.
    #[doc(hidden)]
    pub const MAX_PIECES: usize = 32;
    /// The most characters in a set's name.
    #[doc(hidden)]
    pub const MAX_NAME: usize = 24;
    /// The most pieces in a given queue.
    #[doc(hidden)]
    pub const MAX_QUEUE: usize = 1000;

    /// Groups pieces under a name.
    #[doc(hidden)]
    pub fn new(name: &str, pieces: Vec<Piece>) -> Result<Self, SetError> {
        let name = name.trim();
        if !(1..=Self::MAX_NAME).contains(&name.chars().count()) || name.contains(char::is_control)
        {
            return Err(SetError::Name);
        } else if !(1..=Self::MAX_PIECES).contains(&pieces.len()) {
            return Err(SetError::Size);
        }
        for (index, piece) in pieces.iter().enumerate() {
            if pieces[..index].iter().any(|other| other.name().eq_ignore_ascii_case(piece.name())) {
                return Err(SetError::Duplicate(piece.name().to_owned()));
            }
        }
        Ok(Self { name: name.into(), pieces: pieces.into() })
    }

    /// The seven tetrominoes, in the order of [`Tetromino::ALL`].
    #[doc(hidden)]
    pub fn standard() -> Self {
        STANDARD.clone()
    }

    /// Whether this is [`PieceSet::standard`].
    #[doc(hidden)]
    pub fn is_standard(&self) -> bool {
        *self == Self::standard()
    }

    /// What the set is called.
    #[doc(hidden)]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its pieces, in the order of their ids.
    #[doc(hidden)]
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The id of each piece.
    #[doc(hidden)]
    pub fn ids(&self) -> impl Iterator<Item = PieceId> + Clone + use<> {
        (0..self.pieces.len() as u8).map(PieceId)
    }

    /// Reads names such as `IOT` or `F', X`. Where names run together, the longest is taken.
    pub fn read_queue(&self, text: &str) -> Result<Vec<PieceId>, SetError> {
        let mut queue = Vec::new();
        for mut word in text.split(|mark: char| mark == ',' || mark.is_whitespace()) {
            while !word.is_empty() {
                let id = self.first_named_in(word)?;
                if queue.len() == Self::MAX_QUEUE {
                    return Err(SetError::QueueLength);
                }
                queue.push(id);
                word = &word[self[id].name().len()..];
            }
        }
        Ok(queue)
    }

    /// Reads one name. `none`, `-` and no text at all stand for an empty hold.
    #[doc(hidden)]
    pub fn read_hold(&self, text: &str) -> Result<Option<PieceId>, SetError> {
        let is_none = ["", "-", "none"].iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
        match self.read_queue(text).as_deref() {
            Ok(&[id]) => Ok(Some(id)),
            _ if is_none => Ok(None),
            Ok(_) => Err(SetError::HoldsOne),
            Err(cause) => Err(cause.clone()),
        }
    }

    fn first_named_in(&self, word: &str) -> Result<PieceId, SetError> {
        let starts =
            |name: &str| word.get(..name.len()).is_some_and(|s| s.eq_ignore_ascii_case(name));
        let found = self.ids().filter(|&id| starts(self[id].name()));
        found.max_by_key(|&id| self[id].name().len()).ok_or_else(|| SetError::Unknown {
            found: word.chars().take(Piece::MAX_NAME).collect(),
            names: self.pieces.iter().map(Piece::name).collect::<Vec<_>>().join(" "),
        })
    }

    /// Writes what [`PieceSet::read_queue`] reads.
    #[doc(hidden)]
    pub fn write_queue(&self, queue: impl IntoIterator<Item = PieceId>) -> String {
        let are_letters = self.pieces.iter().all(|piece| piece.name().chars().count() == 1);
        let names: Vec<&str> = queue.into_iter().map(|id| self[id].name()).collect();
        names.join(if are_letters { "" } else { "," })
    }
}

impl Default for PieceSet {
    fn default() -> Self {
        Self::standard()
    }
}

impl Index<PieceId> for PieceSet {
    type Output = Piece;

    #[inline]
    fn index(&self, id: PieceId) -> &Piece {
        &self.pieces[usize::from(id.0)]
    }
}
