//! How one piece may move, laid out for the flood fill.

use super::lanes::Roll;
use crate::rules::tetris::{HEIGHT, Piece, Pose, Rotation, Turn, WIDTH};

/// No kick moves a piece further than this: four cells within its square, and two beyond.
pub(super) const MAX_KICK: usize = 6;

/// Where a piece starts and which kicks it has. It shifts, drops and makes quarter turns.
#[derive(Clone, Debug)]
pub struct Mobility {
    pub(super) piece: Piece,
    pub(super) start: Pose,
    /// Whether a blocked start is tried again one row higher.
    pub(super) may_rise: bool,
    pub(super) finds_spins: bool,
    pub(super) facings: [Facing; 4],
    /// The most rows by which a kick lowers the piece, and at least 1.
    pub(super) sink: usize,
}

/// A piece in one rotation.
#[derive(Clone, Debug)]
pub(super) struct Facing {
    /// The `(x, y)` cells.
    pub(super) cells: Vec<(u32, usize)>,
    pub(super) height: usize,
    /// A bit for each column at which the piece is between the walls.
    pub(super) columns: u16,
    /// The first rotation that has the same cells.
    pub(super) twin: usize,
    pub(super) turns: [Turning; 2],
}

/// A quarter turn out of one rotation.
#[derive(Clone, Debug)]
pub(super) struct Turning {
    pub(super) to: usize,
    /// In fives, so that the standard ones need no loop. The last repeats to fill its five.
    pub(super) kicks: Vec<[Kick; 5]>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Kick {
    /// Sideways, from where the kick before it led.
    pub(super) roll: Roll,
    pub(super) dy: i32,
}

impl Mobility {
    /// Under modern rules: with kicks and T-spins, from either spawn row.
    pub fn modern(piece: &Piece) -> Self {
        let finds_spins = piece.can_spin();
        Self { may_rise: true, finds_spins, ..Self::new(piece, piece.entry(), true) }
    }

    /// Under classic rules, which have no kicks.
    pub fn classic(piece: &Piece) -> Self {
        Self::new(piece, piece.classic_entry(), false)
    }

    /// As [`perft`](super::perft) counts: kicks, one spawn row and no spins.
    pub(in crate::rules::tetris) fn counted(piece: &Piece) -> Self {
        Self::new(piece, piece.entry(), true)
    }

    /// The same for a piece that is already at `start`.
    pub fn starting_at(self, start: Pose) -> Self {
        Self { start, may_rise: false, ..self }
    }

    fn new(piece: &Piece, start: Pose, kicks: bool) -> Self {
        let facings = Rotation::ALL.map(|rotation| Facing::new(piece, rotation, kicks));
        let turns = facings.iter().flat_map(|facing| &facing.turns);
        let kicks = turns.flat_map(|turning| turning.kicks.as_flattened());
        let sink = kicks.map(|kick| -kick.dy).fold(1, i32::max) as usize;
        Self { piece: piece.clone(), start, may_rise: false, finds_spins: false, facings, sink }
    }

    /// Whether the piece starts so far above a stack that every pose just over it is in reach.
    pub(super) fn clears(&self, stack: usize) -> bool {
        let square = self.start.y.saturating_sub(self.piece.corner(self.start.rotation).1);
        let highest = HEIGHT - self.piece.size();
        self.starts_inside() && ((stack + self.sink) as i8..=highest).contains(&square)
    }

    pub(super) fn starts_inside(&self) -> bool {
        self.piece.fits(&Default::default(), self.start)
    }
}

impl Facing {
    fn new(piece: &Piece, rotation: Rotation, kicks: bool) -> Self {
        let shape = piece.shape(rotation);
        let twin = Rotation::ALL.into_iter().find(|&other| piece.shape(other) == shape);
        Self {
            cells: shape.cells().map(|(x, y)| (x as u32, y as usize)).collect(),
            height: shape.height() as usize,
            columns: (1 << (WIDTH - shape.width() + 1)) - 1,
            twin: twin.unwrap_or(rotation) as usize,
            turns: [Turn::Clockwise, Turn::CounterClockwise].map(|turn| {
                let offsets = piece.kicks(rotation, turn);
                Turning::new(rotation.after(turn), if kicks { offsets } else { &offsets[..1] })
            }),
        }
    }
}

impl Turning {
    fn new(to: Rotation, offsets: &[(i8, i8)]) -> Self {
        let kick = |index: usize| {
            let offset = |index: usize| offsets[index.min(offsets.len() - 1)];
            let (dx, dy) = offset(index);
            debug_assert!(usize::from(dx.unsigned_abs().max(dy.unsigned_abs())) <= MAX_KICK);
            let before = index.checked_sub(1).map_or(0, |index| offset(index).0);
            Kick { roll: Roll::by(dx - before), dy: dy.into() }
        };
        let five = |first: usize| std::array::from_fn(|index| kick(first + index));
        Self { to: to as usize, kicks: (0..offsets.len()).step_by(5).map(five).collect() }
    }
}
