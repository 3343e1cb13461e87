//! How one piece may move, laid out for the flood fill.

use super::lanes::Roll;
use super::planes::{FLOOR, MARGIN, MAX_REACH};
use crate::rules::tetris::{HEIGHT, Piece, Pose, Rotate, Rotation, Tetromino, WIDTH};

/// Where a piece starts and which kicks it has. It shifts, drops and makes 90° rotations.
#[derive(Clone, Debug)]
pub struct Mobility {
    pub(super) piece: Piece,
    pub(super) start: Pose,
    /// Whether a blocked start is tried again one row higher.
    pub(super) may_rise: bool,
    pub(super) finds_spins: bool,
    pub(super) facings: [Facing; 4],
    pub(super) kicks: Kicks,
    /// How many rotations differ in their cells: 1, 2 or 4. They are the first so many.
    pub(super) shapes: usize,
    /// No rotation moves the piece's square by more levels than this, which is at least 2.
    pub(super) reach: usize,
    /// How many levels above a stack the piece can rotate its way down into it from.
    pub(super) sink: usize,
    /// The lowest level at which it fits in an empty well.
    pub(super) lowest: usize,
    /// Over a stack this high or lower, every pose just above it is in reach.
    pub(super) clearance: Option<usize>,
}

/// Which code makes the piece's rotations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kicks {
    /// No rotation changes its cells.
    None,
    /// The table of J, L, S, T and Z, and that of I, which are compiled in.
    Small,
    Long,
    /// Those in its facings.
    Listed,
}

/// A piece in one rotation.
#[derive(Clone, Debug)]
pub(super) struct Facing {
    /// In fours, so that the standard pieces need no loop. The last repeats to fill its four.
    pub(super) cells: Vec<[Cell; 4]>,
    /// The bits at which the piece is between the walls.
    pub(super) columns: u16,
    /// The bit and the level of the pose at `(0, 0)`.
    pub(super) first_bit: u32,
    pub(super) first_level: usize,
    /// The lowest level at which it goes through the ceiling.
    pub(super) ceiling: usize,
    pub(super) turns: [Turning; 2],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    /// The shift that takes a block to the bit of the pose that has this cell on it.
    pub(super) shift: u32,
    /// Its row in the square.
    pub(super) dy: u8,
}

/// A 90° rotation out of one rotation.
#[derive(Clone, Debug)]
pub(super) struct Turning {
    pub(super) to: usize,
    pub(super) kicks: Vec<Kick>,
}

/// A move of the piece's square.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kick {
    /// Sideways, from where the kick before it led.
    pub(super) roll: Roll,
    pub(super) dy: isize,
}

impl Mobility {
    /// Under modern rules: with kicks and T-spins, from either spawn row.
    pub fn modern(piece: &Piece) -> Self {
        let finds_spins = piece.can_spin();
        Self { may_rise: true, finds_spins, ..Self::new(piece, piece.entry(), true) }
    }

    /// Under classic rules, which have no kicks.
    #[doc(hidden)]
    pub fn classic(piece: &Piece) -> Self {
        Self::new(piece, piece.classic_entry(), false)
    }

    /// As [`perft`](super::perft) counts: kicks, one spawn row and no spins.
    pub(in crate::rules::tetris) fn counted(piece: &Piece) -> Self {
        Self::new(piece, piece.entry(), true)
    }

    /// The same for a piece that is already at `start`.
    #[doc(hidden)]
    pub fn starting_at(self, start: Pose) -> Self {
        let clearance = clearance(&self.piece, start, self.sink);
        Self { start, may_rise: false, clearance, ..self }
    }

    fn new(piece: &Piece, start: Pose, has_kicks: bool) -> Self {
        let facings = Rotation::ALL.map(|rotation| Facing::new(piece, rotation, has_kicks));
        let repeats =
            |&count: &usize| piece.shape(Rotation::ALL[count]) == piece.shape(Rotation::North);
        let shapes = [1, 2].into_iter().find(repeats).unwrap_or(4);
        let kicks = match piece.tetromino() {
            _ if shapes == 1 => Kicks::None,
            Some(Tetromino::I) if has_kicks => Kicks::Long,
            Some(_) if has_kicks => Kicks::Small,
            _ => Kicks::Listed,
        };
        let turns = facings.iter().flat_map(|facing| &facing.turns);
        let rises = turns.flat_map(|turning| &turning.kicks).map(|kick| kick.dy);
        let reach = rises.clone().map(isize::unsigned_abs).fold(2, usize::max);
        debug_assert!(reach <= MAX_REACH);
        // In the open, one of the level kicks of a standard piece always fits.
        let sink =
            if kicks == Kicks::Listed { rises.fold(0, isize::min).unsigned_abs() } else { 0 };
        Self {
            piece: piece.clone(),
            start,
            may_rise: false,
            finds_spins: false,
            kicks,
            shapes,
            reach,
            sink,
            lowest: facings.iter().map(|facing| facing.first_level).fold(FLOOR, usize::min),
            clearance: clearance(piece, start, sink),
            facings,
        }
    }

    /// The rotations that a fill must tell apart.
    #[inline(always)]
    pub(super) fn turning_facings(&self) -> &[Facing] {
        &self.facings[..if self.kicks == Kicks::None { 1 } else { 4 }]
    }

    pub(super) fn starts_inside(&self) -> bool {
        self.piece.fits(&Default::default(), self.start)
    }
}

/// A piece whose whole square is in the open can go to any pose on its level or below.
fn clearance(piece: &Piece, start: Pose, sink: usize) -> Option<usize> {
    let square = start.y.saturating_sub(piece.corner(start.rotation).1);
    let is_inside = piece.fits(&Default::default(), start) && square <= HEIGHT - piece.size();
    usize::try_from(square).ok().filter(|_| is_inside)?.checked_sub(sink.saturating_sub(1))
}

impl Facing {
    fn new(piece: &Piece, rotation: Rotation, has_kicks: bool) -> Self {
        let (shape, (left, bottom)) = (piece.shape(rotation), piece.corner(rotation));
        let (first_bit, first_level) = (MARGIN - left as u32, FLOOR - bottom as usize);
        let cell = |(x, y): (i8, i8)| Cell { shift: first_bit - x as u32, dy: (bottom + y) as u8 };
        let cells: Vec<Cell> = shape.cells().map(cell).collect();
        let four = |cells: &[Cell]| std::array::from_fn(|index| cells[index.min(cells.len() - 1)]);
        Self {
            cells: cells.chunks(4).map(four).collect(),
            columns: ((1 << (WIDTH - shape.width() + 1)) - 1) << first_bit,
            first_bit,
            first_level,
            ceiling: first_level + (HEIGHT - shape.height() + 1) as usize,
            turns: [Rotate::Clockwise, Rotate::CounterClockwise]
                .map(|turn| Turning::new(piece, rotation, turn, has_kicks)),
        }
    }
}

impl Turning {
    fn new(piece: &Piece, from: Rotation, turn: Rotate, has_kicks: bool) -> Self {
        let offsets = piece.kicks(from, turn);
        let offsets = if has_kicks { offsets } else { &offsets[..1] };
        // The first offset is the rotation that leaves the square where it is.
        let (mut before, level) = offsets[0];
        let kick = |&(dx, dy): &(i8, i8)| Kick {
            roll: Roll::by(dx - std::mem::replace(&mut before, dx)),
            dy: (dy - level).into(),
        };
        Self { to: from.after(turn) as usize, kicks: offsets.iter().map(kick).collect() }
    }
}
