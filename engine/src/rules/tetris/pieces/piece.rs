//! A piece as data: a drawing, from which its rotations and kicks follow.

use super::kicks::{self, Offset};
use crate::rules::tetris::{Rotate, Rotation, Shape};
use crate::sim::named_enum;

named_enum! {
    /// The name of a piece's colour. A theme decides what it looks like.
    #[allow(missing_docs, reason = "each variant is the colour of that name")]
    pub enum Tint {
        Cyan = "cyan", Yellow = "yellow", Purple = "purple", Green = "green",
        Red = "red", Blue = "blue", Orange = "orange", Grey = "grey",
        Pink = "pink", Brown = "brown",
    }
}

impl Tint {
    /// The colour for a set's piece that has none yet. Grey is left to garbage.
    pub fn for_piece(index: usize) -> Self {
        let colours = Self::ALL.iter().copied().filter(|&tint| tint != Self::Grey);
        colours.cycle().nth(index).unwrap_or(Self::Cyan)
    }
}

named_enum! {
    /// The standard seven, in the order of the standard set.
    #[allow(missing_docs, reason = "each variant is the piece of that name")]
    pub enum Tetromino { I = "I", O = "O", T = "T", S = "S", Z = "Z", J = "J", L = "L" }
}

impl Tetromino {
    fn shape(self) -> Shape {
        let drawings = ["####", "##/##", ".#./###", ".##/##.", "##./.##", "#../###", "..#/###"];
        drawings[self as usize].parse().expect("the standard drawings are valid")
    }

    /// Its usual colour.
    #[doc(hidden)]
    pub fn tint(self) -> Tint {
        Tint::ALL[self as usize]
    }

    /// The piece itself.
    pub fn piece(self) -> Piece {
        Piece::new(self.name(), self.shape(), self.tint(), 1).expect("the standard names are valid")
    }
}

/// Why a piece cannot be played with.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PieceError {
    /// The name could not be told apart in a queue.
    #[error("a piece's name is 1 to {} letters, digits or apostrophes", Piece::MAX_NAME)]
    Name,
    /// The frequency is out of range.
    #[error("a piece's frequency is a number from 1 to {}", Piece::MAX_FREQUENCY)]
    Frequency,
}

/// A piece in all four rotations.
///
/// It rotates inside the smallest square that holds its drawing, which for the standard seven
/// gives exactly the Super Rotation System.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    name: String,
    tint: Tint,
    frequency: u8,
    tetromino: Option<Tetromino>,
    /// For a T, however it was drawn: the rotation in which it points up.
    upright_t: Option<Rotation>,
    shapes: [Shape; 4],
    /// Where each shape's corner lies in the square.
    corners: [Offset; 4],
    kicks: [[Vec<Offset>; 3]; 4],
}

#[doc(hidden)]
impl Piece {
    /// The most characters in a name.
    pub const MAX_NAME: usize = 8;
    /// The most copies of a piece in one bag.
    pub const MAX_FREQUENCY: u8 = 9;

    /// A piece that spawns as `shape`, and comes `frequency` times in each bag.
    pub fn new(name: &str, shape: Shape, tint: Tint, frequency: u8) -> Result<Self, PieceError> {
        let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || letter == '\'');
        if !is_plain || !(1..=Self::MAX_NAME).contains(&name.chars().count()) {
            return Err(PieceError::Name);
        } else if !(1..=Self::MAX_FREQUENCY).contains(&frequency) {
            return Err(PieceError::Frequency);
        }
        let size = shape.width().max(shape.height());
        let (mut shapes, mut corners) = ([shape; 4], [centred(shape, size); 4]);
        for next in 1..4 {
            let (last, (x, y)) = (shapes[next - 1], corners[next - 1]);
            (shapes[next], corners[next]) = (last.rotated(), (y, size - x - last.width()));
        }
        let t = Tetromino::T.shape();
        let mut piece = Self {
            name: name.to_owned(),
            tint,
            frequency,
            tetromino: Tetromino::ALL.iter().copied().find(|known| known.shape() == shape),
            upright_t: Rotation::ALL.into_iter().find(|&rotation| shapes[rotation as usize] == t),
            shapes,
            corners,
            kicks: Default::default(),
        };
        piece.kicks =
            Rotation::ALL.map(|from| Rotate::ALL.map(|turn| piece.find_kicks(from, turn)));
        Ok(piece)
    }

    fn find_kicks(&self, from: Rotation, turn: Rotate) -> Vec<Offset> {
        let to = from.after(turn);
        let (before, after) = (self.corner(from), self.corner(to));
        let (x, y) = (after.0 - before.0, after.1 - before.1);
        let mut kicks = vec![(x, y)];
        if self.shape(from) == self.shape(to) && (x, y) == (0, 0) {
            return kicks;
        }
        kicks.extend(kicks::table(self.size(), from, turn).iter().map(|(dx, dy)| (x + dx, y + dy)));
        if self.tetromino.is_none() {
            // Keeping the left, right or bottom edge in place frees any shape from any wall.
            let right = self.shape(from).width() - self.shape(to).width();
            for kick in [(0, y), (right, y), (x, 0), (0, 0), (right, 0)] {
                if !kicks.contains(&kick) {
                    kicks.push(kick);
                }
            }
        }
        kicks
    }

    /// What it is called in a queue.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its colour.
    pub fn tint(&self) -> Tint {
        self.tint
    }

    /// How many times it comes in each bag.
    pub fn frequency(&self) -> u8 {
        self.frequency
    }

    /// Which of the standard seven it is drawn as. It then moves exactly like that one.
    #[inline]
    pub fn tetromino(&self) -> Option<Tetromino> {
        self.tetromino
    }

    /// Whether it is a T, and so can score spins.
    #[inline]
    pub(crate) fn can_spin(&self) -> bool {
        self.upright_t.is_some()
    }

    pub(crate) fn upright_t(&self) -> Option<Rotation> {
        self.upright_t
    }

    /// Its cells in a rotation.
    #[inline]
    pub fn shape(&self, rotation: Rotation) -> &Shape {
        &self.shapes[rotation as usize]
    }

    /// The side of the square that it rotates in.
    pub fn size(&self) -> i8 {
        self.shapes[0].width().max(self.shapes[0].height())
    }

    /// Where a rotation's shape lies in that square, from its bottom left.
    #[inline]
    pub fn corner(&self, rotation: Rotation) -> (i8, i8) {
        self.corners[rotation as usize]
    }

    /// The offsets that a rotation tries, in order. The first is no kick.
    #[inline]
    pub fn kicks(&self, from: Rotation, turn: Rotate) -> &[(i8, i8)] {
        &self.kicks[from as usize][turn as usize]
    }
}

/// Centres a shape in its square. An odd gap goes on the side that keeps the weight central,
/// or else on the right and below.
fn centred(shape: Shape, size: i8) -> Offset {
    let lean = |axis: fn(Offset) -> i8, span: i8| -> i32 {
        shape.cells().map(|cell| i32::from(2 * axis(cell) + 1 - span)).sum()
    };
    let x = size - shape.width() + i8::from(lean(|cell| cell.0, shape.width()) < 0);
    let y = size - shape.height() + i8::from(lean(|cell| cell.1, shape.height()) <= 0);
    (x / 2, y / 2)
}
