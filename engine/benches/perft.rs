//! The move generator: each instruction set against a plain search, on the same boards and queue.

mod support;

use blockparty_engine::rules::tetris::{
    Board, HEIGHT, Instructions, Piece, PieceSet, Pose, Rotate, Rotation, perft,
};
use support::{Suite, Target};

/// Deep enough to fill the lanes, and shallow enough for the plain search.
const QUEUE: &str = "IOLT";

const BOARDS: [(&str, &str); 3] = [
    ("empty", ""),
    (
        "clean",
        "#########./#########./#########./#########./#########./#########./#########./#########.",
    ),
    (
        "messy",
        "..#....#../.##..#.##./###.##.#.#/#.####..##/##.#.#####/\
         ####..##.#/.###.#####/##.####.##/#.##.#####/####.###.#",
    ),
];

/// A bit for each column, by rotation and row.
#[derive(Default)]
struct Poses([[u16; HEIGHT as usize]; 4]);

impl Poses {
    /// Whether the pose is new.
    fn insert(&mut self, pose: Pose) -> bool {
        let row = &mut self.0[pose.rotation as usize][pose.y as usize];
        std::mem::replace(row, *row | 1 << pose.x) != *row
    }
}

/// One pose at a time, through the game's movement rules. Like the generator, it starts just above
/// the stack where it can, and only counts the last piece's placements.
fn plain_perft(board: &Board, queue: &[&Piece], pending: &mut Vec<Pose>) -> u64 {
    let Some((piece, rest)) = queue.split_first() else { return 1 };
    let (mut seen, mut landed) = (Poses::default(), Poses::default());
    let (entry, earlier) = (piece.entry(), pending.len());
    let sky = board.height() + piece.size() - 1;
    let start = Pose { y: entry.y.min(sky), ..entry };
    pending.extend(piece.shifted(board, start, 0, 0).filter(|&pose| seen.insert(pose)));
    let mut nodes = 0;
    while pending.len() > earlier
        && let Some(pose) = pending.pop()
    {
        let steps = [(0, -1), (-1, 0), (1, 0)].map(|(dx, dy)| piece.shifted(board, pose, dx, dy));
        let turns = [Rotate::Clockwise, Rotate::CounterClockwise]
            .map(|turn| piece.rotated(board, pose, turn, true).map(|turned| turned.pose));
        pending.extend(steps.into_iter().chain(turns).flatten().filter(|&pose| seen.insert(pose)));
        if steps[0].is_some() {
            continue;
        }
        let mut twins = Rotation::ALL.into_iter().map(|rotation| Pose { rotation, ..pose });
        if !landed.insert(twins.find(|&twin| piece.coincides(twin, pose)).unwrap_or(pose)) {
            continue;
        }
        nodes += if rest.is_empty() {
            1
        } else {
            let mut child = *board;
            child.lock(piece.shape(pose.rotation), pose.x, pose.y);
            child.clear();
            plain_perft(&child, rest, pending)
        };
    }
    nodes
}

fn main() {
    let set = PieceSet::standard();
    let ids = set.read_queue(QUEUE).expect("these are standard pieces");
    let queue: Vec<&Piece> = ids.into_iter().map(|id| &set[id]).collect();

    let mut suite = Suite::from_args();
    for (name, board) in BOARDS {
        let board: Board = board.parse().expect("the boards are valid");
        let nodes = perft(&board, &queue, Instructions::best());
        suite.bench(&format!("perft/{name}/plain"), nodes as usize, || {
            assert_eq!(plain_perft(&board, &queue, &mut Vec::new()), nodes);
        });
        for instructions in Instructions::available() {
            suite.bench(&format!("perft/{name}/{}", instructions.name()), nodes as usize, || {
                assert_eq!(perft(&board, &queue, instructions), nodes);
            });
        }
    }
    for (name, _) in BOARDS {
        let best = format!("perft/{name}/{}", Instructions::best().name());
        suite.ratio(&format!("perft/{name}/plain"), &best, Target::AtLeast(100.0));
    }
    let (name, _) = BOARDS[0];
    let [best, plain] =
        [Instructions::best().name(), "plain"].map(|it| format!("perft/{name}/{it}"));
    suite.headline("Tetris: a node of move generation", &best, Some(&plain));
}
