//! A plain search over the game's own movement rules, and random material to run it on.

use std::collections::BTreeMap;

use blockparty::rules::tetris::{
    Board, HEIGHT, Piece, Placement, Pose, Rotate, Rotation, Shape, Spin, Tint, WIDTH,
};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;

/// Every resting place, by trying each move from each pose. Sorted.
pub fn placements(
    board: &Board,
    piece: &Piece,
    start: Option<Pose>,
    kicks: bool,
) -> Vec<Placement> {
    let mut seen = [[[false; HEIGHT as usize]; WIDTH as usize]; 4];
    let mut landed: BTreeMap<Pose, Spin> = BTreeMap::new();
    let start = start.filter(|&pose| piece.fits(board, pose));
    let mut pending: Vec<(Pose, Spin)> = start.map(|pose| (pose, Spin::None)).into_iter().collect();
    while let Some((pose, spin)) = pending.pop() {
        if piece.shifted(board, pose, 0, -1).is_none() {
            let mut twins = Rotation::ALL.into_iter().map(|rotation| Pose { rotation, ..pose });
            let first = twins.find(|&twin| piece.coincides(twin, pose)).unwrap();
            let best = landed.entry(first).or_default();
            *best = spin.max(*best);
        }
        if std::mem::replace(
            &mut seen[pose.rotation as usize][pose.x as usize][pose.y as usize],
            true,
        ) {
            continue;
        }
        for (dx, dy) in [(-1, 0), (1, 0), (0, -1)] {
            pending.extend(piece.shifted(board, pose, dx, dy).map(|pose| (pose, Spin::None)));
        }
        for turn in [Rotate::Clockwise, Rotate::CounterClockwise] {
            pending.extend(piece.rotated(board, pose, turn, kicks).map(|to| (to.pose, to.spin)));
        }
    }
    landed.into_iter().map(|(pose, spin)| Placement { pose, spin }).collect()
}

/// A stack `height` rows high, anywhere from nearly empty to nearly solid.
pub fn random_board(rng: &mut Rng, height: i8) -> Board {
    let mut board = Board::EMPTY;
    let density = rng.random_range(0.1..0.7);
    for y in 0..height {
        for x in 0..WIDTH {
            board.set(x, y, rng.random_bool(density));
        }
    }
    board
}

/// Up to eight cells anywhere in a square of up to five, joined or not.
pub fn random_piece(rng: &mut Rng, name: &str) -> Piece {
    let (size, cells) = (rng.random_range(1..=5), rng.random_range(1..=8));
    let cells = (0..cells).map(|_| (rng.random_range(0..size), rng.random_range(0..size)));
    Piece::new(name, Shape::from_cells(cells).unwrap(), Tint::Grey, 1).unwrap()
}
