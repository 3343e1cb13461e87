//! Drills: a well to start from, and the tasks to do in it, one after another.

mod alternatives;
mod file;
mod picture;
mod task;
#[cfg(test)]
mod tests;
mod weaknesses;

pub(crate) use self::alternatives::{Alternative, Alternatives};
pub use self::task::{Aim, Goal, Lock, Miss, Task};
pub use self::weaknesses::{Faults, Place, Weaknesses};
use super::{Board, Stack, Tetromino, Tint, WIDTH};
use crate::sim::Digest;

macro_rules! shipped {
    ($folder:literal: $($name:literal)*) => {
        [$(include_str!(concat!("../../../../assets/drills/", $folder, "/", $name, ".txt"))),*]
            .iter()
            .map(|text| text.parse().expect("the shipped drills are valid"))
            .collect()
    };
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drill {
    pub name: String,
    /// A sentence or two for the menu.
    pub about: String,
    pub start: Stack,
    /// The pieces of every attempt. If there are none, each attempt is dealt its own.
    pub queue: Vec<Tetromino>,
    /// Never empty.
    pub alternatives: Alternatives,
}

impl Drill {
    pub const MAX_NAME: usize = 24;
    /// Above this a shape would be in the way of the pieces as they appear.
    pub const MAX_ROWS: i8 = 18;

    /// A drill whose steps have one way each.
    pub(crate) fn of_tasks(start: Stack, tasks: impl IntoIterator<Item = Task>) -> Self {
        let alternatives = Alternatives::in_a_row(start.board(), tasks);
        Self { start, alternatives, ..Self::default() }
    }

    /// The set-ups of the first perfect clear of a game, and those of the second.
    pub fn perfect_clears() -> Vec<Self> {
        shipped!(".": "openers/perfect-clear-opener" "clears/second")
    }

    pub fn openers() -> Vec<Self> {
        shipped!("openers": "perfect-clear-opener" "tki" "dt-cannon" "mko" "albatross" "hachispin"
            "bt-cannon" "pelican" "stickspin" "c-spin")
    }

    pub fn spins() -> Vec<Self> {
        shipped!("spins": "t-spin-double" "t-spin-triple" "mini" "super-t-spin-double"
            "imperial-cross" "fin" "neo" "s-spin-double" "s-spin-triple" "l-spin" "i-spin")
    }

    /// The same with left and right swapped, and so S with Z and J with L.
    pub fn mirrored(&self) -> Self {
        let recolour = |tint: Tint| tint.tetromino().map_or(tint, |it| it.mirrored().tint());
        let mirror = |stack: &Stack| stack.mirrored(recolour);
        Self {
            start: mirror(&self.start),
            queue: self.queue.iter().map(|kind| kind.mirrored()).collect(),
            alternatives: self.alternatives.mirrored(mirror),
            ..self.clone()
        }
    }

    /// Tells drills apart by what they ask for. Stored counts depend on it, so it must not change.
    pub fn fingerprint(&self) -> u32 {
        let hash = Digest::of(|digest| {
            digest.bytes(self.start.to_string().as_bytes());
            self.queue.iter().for_each(|&kind| digest.number(kind as u8));
            for (index, alternative) in self.alternatives.iter().enumerate() {
                let Alternative { step, well, task: Task { shape, aim } } = alternative;
                if *step != index {
                    digest.bytes(format!(";{step} {well}").as_bytes());
                }
                digest.bytes(format!(";{shape}").as_bytes());
                digest.bytes(&match *aim {
                    Aim::Shape(None) => [0, 0, 0],
                    Aim::Shape(Some(goal)) | Aim::Spin { goal, .. } => {
                        [1, goal.spin as u8, goal.rows]
                    }
                    Aim::PerfectClear { lines } => [2, 0, lines],
                    Aim::Dig { rows } => [3, 0, rows],
                });
            }
        });
        (hash ^ hash >> 32) as u32
    }

    /// The task of each alternative, with the well that it starts from.
    pub fn steps(&self) -> impl Iterator<Item = (Stack, &Task)> {
        self.alternatives.iter().scan(vec![self.start], |wells, Alternative { well, task, .. }| {
            let before = *wells.iter().rfind(|it| it.board() == well)?;
            wells.push(task.built_on(&before));
            Some((before, task))
        })
    }
}

impl Tetromino {
    fn mirrored(self) -> Self {
        match self {
            Self::S => Self::Z,
            Self::Z => Self::S,
            Self::J => Self::L,
            Self::L => Self::J,
            Self::I | Self::O | Self::T => self,
        }
    }
}

impl Tint {
    /// The standard piece that has this colour.
    pub fn tetromino(self) -> Option<Tetromino> {
        Tetromino::ALL.get(self as usize).copied()
    }
}

impl Stack {
    /// The column, row and colour of each block, from the bottom left.
    pub fn blocks(&self) -> impl Iterator<Item = (i8, i8, Tint)> + Clone {
        let cells = (0..self.board().height()).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
        cells.filter_map(|(x, y)| Some((x, y, self.row(y)[x as usize]?)))
    }

    fn grey(board: &Board) -> Self {
        let cells = (0..board.height()).flat_map(|y| (0..WIDTH).map(move |x| (x, y, Tint::Grey)));
        Self::of_blocks(cells.filter(|&(x, y, _)| board.is_blocked(x, y)))
    }

    pub fn of_blocks(blocks: impl IntoIterator<Item = (i8, i8, Tint)>) -> Self {
        let mut stack = Self::default();
        blocks.into_iter().for_each(|(x, y, tint)| stack.set(x, y, Some(tint)));
        stack
    }
}

#[doc(hidden)]
impl Board {
    pub fn block_count(&self) -> usize {
        self.rows().iter().map(|row| row.count_ones() as usize).sum()
    }
}
