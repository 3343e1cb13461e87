//! The fewest keys that take a piece to a chosen place.

use super::PieceMove;
use crate::rules::tetris::{
    Board, Command, Control, HEIGHT, Mode, Piece, Pose, Rotate, Spin, WIDTH,
};

const POSES: usize = 4 * WIDTH as usize * HEIGHT as usize;
/// No sensible move takes more keys.
const MAX_KEYS: usize = 64;
const QUARTER_TURNS: &[Rotate] = &[Rotate::Clockwise, Rotate::CounterClockwise];

/// What a route may use, beside taps and soft drops.
#[derive(Clone, Copy)]
struct Allowed {
    turns: &'static [Rotate],
    kicks: bool,
    das: bool,
}

/// One input of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Tap(Control),
    Rotate(Rotate),
    /// A direction held until the piece stops, this many columns away.
    Das(Control, i8),
    /// A soft drop to the floor, this many rows below.
    SonicDrop(i8),
}

impl Key {
    pub(super) fn press(self, commands: &mut Vec<Command>) {
        match self {
            Self::Tap(control) => {
                commands.extend([Command::Press(control), Command::Release(control)]);
            }
            Self::Rotate(turn) => commands.push(Command::Rotate(turn)),
            Self::Das(control, columns) => {
                (0..columns).for_each(|_| Self::Tap(control).press(commands))
            }
            Self::SonicDrop(rows) => {
                (0..rows).for_each(|_| Self::Tap(Control::Soft).press(commands))
            }
        }
    }
}

/// The keys before the hard drop. Finding one allocates nothing, so a frame can afford it.
#[derive(Clone, Debug)]
pub(super) struct Route {
    /// The last key first.
    reversed: [Option<Key>; MAX_KEYS],
}

impl Route {
    pub(super) const EMPTY: Self = Self { reversed: [None; MAX_KEYS] };

    /// With all the moves of a mode.
    pub(super) fn find(
        board: &Board,
        piece: &Piece,
        start: Pose,
        goal: &PieceMove,
        mode: Mode,
    ) -> Option<Self> {
        let turns = if mode.is_modern() { &Rotate::ALL[..] } else { QUARTER_TURNS };
        Self::search(
            board,
            piece,
            start,
            goal,
            Allowed { turns, kicks: mode.is_modern(), das: false },
        )
    }

    /// With kicks, 90° rotations and held directions, which is how spins and finesse are taught.
    pub(super) fn for_a_person(
        board: &Board,
        piece: &Piece,
        start: Pose,
        goal: &PieceMove,
    ) -> Option<Self> {
        Self::search(
            board,
            piece,
            start,
            goal,
            Allowed { turns: QUARTER_TURNS, kicks: true, das: true },
        )
    }

    /// A breadth-first search.
    fn search(
        board: &Board,
        piece: &Piece,
        start: Pose,
        goal: &PieceMove,
        allowed: Allowed,
    ) -> Option<Self> {
        let arrives = |pose: Pose, spin: Spin| match goal.spin {
            Spin::None => {
                pose.x == goal.pose.x && piece.coincides(piece.dropped(board, pose), goal.pose)
            }
            wanted => pose == goal.pose && spin >= wanted,
        };
        if arrives(start, Spin::None) {
            return Some(Self::EMPTY);
        }
        // Each pose found, with the place in this list of the one before it and the key between.
        let mut found = [(start, 0_u16, None); POSES];
        let mut seen = [[0_u16; HEIGHT as usize]; 4];
        seen[start.rotation as usize][start.y as usize] = 1 << start.x;
        let (mut next, mut end) = (0, 1);
        while next < end {
            for (key, pose, spin) in moves(board, piece, found[next].0, allowed) {
                if arrives(pose, spin) {
                    let before = |&at: &usize| (at > 0).then(|| usize::from(found[at].1));
                    let earlier = std::iter::successors(Some(next), before);
                    return Self::of([key].into_iter().chain(earlier.filter_map(|at| found[at].2)));
                }
                let row = &mut seen[pose.rotation as usize][pose.y as usize];
                if *row >> pose.x & 1 == 0 {
                    *row |= 1 << pose.x;
                    found[end] = (pose, next as u16, Some(key));
                    end += 1;
                }
            }
            next += 1;
        }
        None
    }

    fn of(last_first: impl Iterator<Item = Key>) -> Option<Self> {
        let mut route = Self::EMPTY;
        for (index, key) in last_first.enumerate() {
            *route.reversed.get_mut(index)? = Some(key);
        }
        Some(route)
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = Key> {
        self.reversed.iter().rev().flatten().copied()
    }
}

/// Every key that moves the piece. Rotations come first, as they do for a person.
fn moves(
    board: &Board,
    piece: &Piece,
    pose: Pose,
    Allowed { turns, kicks, das }: Allowed,
) -> impl Iterator<Item = (Key, Pose, Spin)> {
    let turns = turns.iter().filter_map(move |&turn| {
        let turned = piece.rotated(board, pose, turn, kicks)?;
        Some((Key::Rotate(turn), turned.pose, turned.spin))
    });
    let floor = piece.dropped(board, pose);
    let held = |control: Control, step: i8| {
        let next = |&pose: &Pose| piece.shifted(board, pose, step, 0);
        let end = std::iter::successors(das.then_some(pose), next).last();
        (
            Key::Das(control, end.map_or(0, |end| (end.x - pose.x).abs())),
            end.filter(|&it| it != pose),
        )
    };
    let shifts = [
        (Key::Tap(Control::Left), piece.shifted(board, pose, -1, 0)),
        (Key::Tap(Control::Right), piece.shifted(board, pose, 1, 0)),
        held(Control::Left, -1),
        held(Control::Right, 1),
        (Key::SonicDrop(pose.y - floor.y), (floor != pose).then_some(floor)),
        (Key::Tap(Control::Soft), piece.shifted(board, pose, 0, -1)),
    ];
    turns.chain(shifts.into_iter().filter_map(|(key, pose)| Some((key, pose?, Spin::None))))
}
