//! Converts TBP types to and from ours.

use super::message::{Move, Randomizer, Request, text};
use crate::bots::tetris::{PieceMove, Situation};
use crate::rules::tetris::{PieceId, Pose, Rotation, Spin, Tetromino, WIDTH};

/// The rows of a board in the protocol.
const ROWS: i8 = 40;
/// In the order of the standard set.
const PIECES: [&str; 7] = ["I", "O", "T", "S", "Z", "J", "L"];
/// In the order of [`Rotation::ALL`].
const ORIENTATIONS: [&str; 4] = ["north", "east", "south", "west"];

/// `id` belongs to the standard set.
pub(super) fn piece(id: PieceId) -> &'static str {
    PIECES[usize::from(id.0)]
}

pub(super) fn start(situation: &Situation) -> Request {
    let cell = |x: i8, y: i8| (situation.board.row(y) >> x & 1 == 1).then_some('G');
    // No more than six pieces of the open bag have been dealt, and the queue shows six.
    let from_bag = situation.dealt as usize % Tetromino::ALL.len();
    let dealt = &situation.queue[situation.queue.len().saturating_sub(from_bag)..];
    let left = situation.pieces.ids().filter(|id| !dealt.contains(id));
    Request::Start {
        hold: situation.hold.map(piece),
        queue: situation.queue.iter().copied().map(piece).collect(),
        combo: situation.streak.combo.into(),
        back_to_back: situation.streak.back_to_back,
        board: (0..ROWS).map(|y| (0..WIDTH).map(|x| cell(x, y)).collect()).collect(),
        randomizer: match situation.is_all_bag {
            true => Randomizer::SevenBag { bag_state: left.map(piece).collect() },
            false => Randomizer::Unknown,
        },
    }
}

/// A suggested move, if its words are known and its place could be in a well.
pub(super) fn choice(suggested: &Move, situation: &Situation) -> Option<PieceMove> {
    let location = &suggested.location;
    let id = PieceId(PIECES.iter().position(|&it| location.r#type == it)? as u8);
    let rotation = Rotation::ALL[ORIENTATIONS.iter().position(|&it| location.orientation == it)?];
    // The protocol gives the cell that the piece turns round. Pointing north, that is the
    // second from the left on the bottom row, or for O the first.
    let piece = &situation.pieces[id];
    let centre = i8::from(piece.tetromino() != Some(Tetromino::O));
    let turned = |(x, y): (i8, i8)| (0..rotation as u8).fold((x - centre, y), |(x, y), _| (y, -x));
    let cells = piece.shape(Rotation::North).cells().map(turned);
    let (left, bottom) = cells.fold((0, 0), |(left, bottom), (x, y)| (x.min(left), y.min(bottom)));
    let x = i8::try_from(location.x).ok()?.checked_add(left)?;
    let y = i8::try_from(location.y).ok()?.checked_add(bottom)?;
    let spin = match suggested.spin.as_str() {
        Some("full") if piece.can_spin() => Spin::Full,
        Some("mini") if piece.can_spin() => Spin::Mini,
        _ => Spin::None,
    };
    Some(PieceMove { holds: id != situation.queue[0], id, pose: Pose { x, y, rotation }, spin })
}

/// A suggested move as the bot wrote it, for a message.
pub(super) fn describe(Move { location, .. }: &Move) -> String {
    let (kind, orientation) = (text(&location.r#type), text(&location.orientation));
    let unknown = if !PIECES.contains(&&*kind) {
        format!("; the pieces are {}", PIECES.join(", "))
    } else if !ORIENTATIONS.contains(&&*orientation) {
        format!("; the orientations are {}", ORIENTATIONS.join(", "))
    } else {
        String::new()
    };
    format!("{kind:.12} {orientation:.12} at {},{}{unknown}", location.x, location.y)
}
