//! Every kick.

use blockparty::rules::tetris::Rotation::{East, North, South, West};
use blockparty::rules::tetris::{Board, Piece, Pose, Rotate, Rotation, Tetromino};

type Kicks = &'static [(i8, i8)];

/// From, to, the kicks of J L S T Z, and those of I.
#[rustfmt::skip]
const SRS: [(Rotation, Rotation, Kicks, Kicks); 8] = [
    (North, East, &[(-1, 0), (-1, 1), (0, -2), (-1, -2)], &[(-2, 0), (1, 0), (-2, -1), (1, 2)]),
    (East, North, &[(1, 0), (1, -1), (0, 2), (1, 2)], &[(2, 0), (-1, 0), (2, 1), (-1, -2)]),
    (East, South, &[(1, 0), (1, -1), (0, 2), (1, 2)], &[(-1, 0), (2, 0), (-1, 2), (2, -1)]),
    (South, East, &[(-1, 0), (-1, 1), (0, -2), (-1, -2)], &[(1, 0), (-2, 0), (1, -2), (-2, 1)]),
    (South, West, &[(1, 0), (1, 1), (0, -2), (1, -2)], &[(2, 0), (-1, 0), (2, 1), (-1, -2)]),
    (West, South, &[(-1, 0), (-1, -1), (0, 2), (-1, 2)], &[(-2, 0), (1, 0), (-2, -1), (1, 2)]),
    (West, North, &[(-1, 0), (-1, -1), (0, 2), (-1, 2)], &[(1, 0), (-2, 0), (1, -2), (-2, 1)]),
    (North, West, &[(1, 0), (1, 1), (0, -2), (1, -2)], &[(-1, 0), (2, 0), (-1, 2), (2, -1)]),
];

const HALF_TURNS: [(Rotation, Kicks); 4] = [
    (North, &[(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)]),
    (South, &[(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)]),
    (East, &[(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)]),
    (West, &[(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)]),
];

/// Leaves room for each kick alone in a solid well, and then for it and all later ones.
fn check_kicks(piece: &Piece, from: Rotation, turn: Rotate, kicks: Kicks) {
    let pose = Pose { x: 3, y: 6, rotation: from };
    let plain = piece.rotated(&Board::EMPTY, pose, turn, true).unwrap().pose;
    let targets = [(0, 0)].iter().chain(kicks);
    let targets: Vec<Pose> =
        targets.map(|(x, y)| Pose { x: plain.x + x, y: plain.y + y, ..plain }).collect();
    for index in 0..targets.len() {
        for open in [&targets[index..=index], &targets[index..]] {
            let mut board: Board = ["##########"; 16].join("/").parse().unwrap();
            open.iter()
                .flat_map(|&pose| piece.cells(pose))
                .for_each(|(x, y)| board.set(x, y, false));
            let first = targets.iter().position(|&pose| piece.fits(&board, pose)).unwrap();
            assert!(open.len() > 1 || first == index);
            let turned = piece.rotated(&board, pose, turn, true).unwrap();
            let context = format!("{} {from:?} {turn:?}, kick {index}", piece.name());
            assert_eq!(
                (turned.pose, usize::from(turned.kick)),
                (targets[first], first),
                "{context}"
            );
        }
    }
}

fn kicking_pieces() -> impl Iterator<Item = Piece> {
    Tetromino::ALL.iter().filter(|&&kind| kind != Tetromino::O).map(|kind| kind.piece())
}

#[test]
fn every_kick_of_both_tables() {
    for piece in kicking_pieces() {
        for (from, to, small, long) in SRS {
            let turn = Rotate::ALL.into_iter().find(|&turn| from.after(turn) == to).unwrap();
            check_kicks(&piece, from, turn, if piece.name() == "I" { long } else { small });
            assert_eq!(piece.kicks(from, turn).len(), 5);
        }
    }
}

#[test]
fn every_kick_of_a_half_turn() {
    for piece in kicking_pieces() {
        HALF_TURNS
            .iter()
            .for_each(|&(from, kicks)| check_kicks(&piece, from, Rotate::By180, kicks));
    }
}

#[test]
fn an_o_does_not_move_when_it_turns() {
    let piece = Tetromino::O.piece();
    for turn in Rotate::ALL {
        let turned = piece.rotated(&Board::EMPTY, piece.entry(), turn, true).unwrap();
        assert!(piece.coincides(turned.pose, piece.entry()));
    }
}
