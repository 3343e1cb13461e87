//! One step of a drill, and what each piece that locks does to it.

use std::fmt::{self, Display};

use crate::rules::tetris::{Board, Piece, Pose, RowSet, Spin, Stack, Tetromino, WIDTH};

/// A clear to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    /// The least that will do.
    pub spin: Spin,
    pub rows: u8,
}

impl Goal {
    /// Every goal that a drill can name.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let spins = [(Spin::None, 4), (Spin::Mini, 2), (Spin::Full, 3)].into_iter();
        spins.flat_map(|(spin, most)| (1..=most).map(move |rows| Self { spin, rows }))
    }

    fn is_met_by(self, lock: &Lock) -> bool {
        lock.rows.count() == self.rows && lock.spin >= self.spin
    }
}

impl Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spin = ["", "mini T-spin ", "T-spin "][self.spin as usize];
        let rows = ["single", "double", "triple", "tetris"][usize::from(self.rows.clamp(1, 4)) - 1];
        write!(f, "{spin}{rows}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aim {
    /// Fill the shape, and on the way make this clear and no other.
    Shape(Option<Goal>),
    /// Empty the well, with no piece above this many rows.
    PerfectClear { lines: u8 },
    /// Make a T-spin with the first T, as one of this many pieces.
    Spin { goal: Goal, pieces: u8 },
    /// Clear this many of the bottom rows.
    Dig { rows: u8 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Task {
    /// The cells that are still to fill, each in the colour of its piece.
    pub shape: Stack,
    pub aim: Aim,
}

/// A piece that has locked.
pub struct Lock {
    pub kind: Tetromino,
    pub pose: Pose,
    pub spin: Spin,
    pub rows: RowSet,
    pub(crate) empties_well: bool,
}

/// Why an attempt has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Miss {
    #[error("The {0} does not go there.")]
    Misplaced(Tetromino),
    #[error("This step has no {0}. Hold it.")]
    NotNeeded(Tetromino),
    #[error("That was no {0}.")]
    WrongClear(Goal),
    #[error("That is above the rows to clear.")]
    TooHigh,
    #[error("The well is full.")]
    ToppedOut,
}

impl Task {
    /// The most pieces in a perfect clear. It takes too long to deal a longer one.
    const MAX_CLEAR_PIECES: usize = 10;
    const MAX_CLEAR_LINES: u8 = 6;

    pub(crate) fn without_shape(aim: Aim) -> Self {
        Self { shape: Stack::default(), aim }
    }

    /// The rows of each perfect clear that the count of cells allows, lowest first.
    pub(crate) fn clear_heights(board: &Board) -> impl Iterator<Item = u8> {
        let (lowest, blocks) = (board.height().max(1) as u8, board.block_count());
        let fits = move |&lines: &u8| {
            let empty = usize::from(lines) * WIDTH as usize - blocks;
            empty.is_multiple_of(4) && (1..=Self::MAX_CLEAR_PIECES).contains(&(empty / 4))
        };
        (lowest..=Self::MAX_CLEAR_LINES).filter(fits)
    }

    pub fn cells_of(&self, kind: Tetromino) -> usize {
        self.shape.blocks().filter(|&(.., tint)| tint == kind.tint()).count()
    }

    /// The well once the shape is built and its full rows have gone.
    pub(crate) fn built_on(&self, well: &Stack) -> Stack {
        let mut built = Stack::of_blocks(well.blocks().chain(self.shape.blocks()));
        built.clear_rows();
        built
    }

    /// What is left to do, or `None` if that piece has completed the task.
    pub fn after(&self, lock: &Lock) -> Result<Option<Self>, Miss> {
        let mut cells = Piece::standard(lock.kind).cells(lock.pose);
        let aim = match self.aim {
            Aim::Shape(goal) => return self.after_building(lock, goal),
            Aim::PerfectClear { .. } if lock.empties_well => return Ok(None),
            Aim::PerfectClear { lines } if cells.any(|(_, y)| y >= lines as i8) => {
                return Err(Miss::TooHigh);
            }
            Aim::PerfectClear { lines } => Aim::PerfectClear { lines: lines - lock.rows.count() },
            Aim::Spin { goal, .. } if goal.is_met_by(lock) => return Ok(None),
            Aim::Spin { goal, pieces } if pieces == 1 || lock.kind == Tetromino::T => {
                return Err(Miss::WrongClear(goal));
            }
            Aim::Spin { goal, pieces } => Aim::Spin { goal, pieces: pieces - 1 },
            Aim::Dig { rows } => match rows - rows_below(lock.rows, rows as i8) as u8 {
                0 => return Ok(None),
                rows => Aim::Dig { rows },
            },
        };
        Ok(Some(Self::without_shape(aim)))
    }

    fn after_building(&self, lock: &Lock, goal: Option<Goal>) -> Result<Option<Self>, Miss> {
        let (kind, mut shape) = (lock.kind, self.shape);
        for (x, y) in Piece::standard(kind).cells(lock.pose) {
            if shape.row(y)[x as usize] != Some(kind.tint()) {
                let is_needed = self.cells_of(kind) > 0;
                return Err(if is_needed { Miss::Misplaced(kind) } else { Miss::NotNeeded(kind) });
            }
            shape.set(x, y, None);
        }
        let lowered = shape.blocks().map(|(x, y, tint)| (x, y - rows_below(lock.rows, y), tint));
        let goal = goal.filter(|goal| !goal.is_met_by(lock));
        let left = Self { shape: Stack::of_blocks(lowered), aim: Aim::Shape(goal) };
        let is_built = left.shape.board().is_empty();
        match goal {
            Some(goal) if is_built || lock.rows.count() > 0 => Err(Miss::WrongClear(goal)),
            Some(goal) if goal.spin != Spin::None && left.cells_of(Tetromino::T) == 0 => {
                Err(Miss::WrongClear(goal))
            }
            _ => Ok((!is_built).then_some(left)),
        }
    }
}

fn rows_below(rows: RowSet, y: i8) -> i8 {
    rows.iter().take_while(|&row| row < y).count() as i8
}

/// What the player is told to do.
impl Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Shape(None) => f.write_str("Build the shape"),
            Self::Shape(Some(goal)) | Self::Spin { goal, .. } => write!(f, "Make a {goal}"),
            Self::PerfectClear { .. } => f.write_str("Make a perfect clear"),
            Self::Dig { .. } => f.write_str("Dig to the floor"),
        }
    }
}
