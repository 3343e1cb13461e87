//! Converts TBP types to and from ours.

use tbp::MaybeUnknown::Known;
use tbp::data::{self, Orientation};
use tbp::frontend_msg::Start;
use tbp::randomizer::{RandomizerState, SevenBag};

use crate::bots::tetris::{PieceMove, Situation};
use crate::rules::tetris::{PieceId, Pose, Rotation, Spin, Tetromino, WIDTH};

/// The rows of a board in the protocol.
const ROWS: i8 = 40;

/// `id` belongs to the standard set.
pub(super) fn piece(id: PieceId) -> data::Piece {
    use data::Piece::{I, J, L, O, S, T, Z};
    [I, O, T, S, Z, J, L][usize::from(id.0)].clone()
}

fn id_of(piece: &data::Piece) -> Option<PieceId> {
    let is_it =
        |id: &PieceId| std::mem::discriminant(&self::piece(*id)) == std::mem::discriminant(piece);
    (0..Tetromino::ALL.len() as u8).map(PieceId).find(is_it)
}

pub(super) fn start(situation: &Situation) -> Start {
    let cell = |x: i8, y: i8| (situation.board.row(y) >> x & 1 == 1).then_some('G');
    let mut start = Start::new(
        situation.hold.map(|id| piece(id).into()),
        situation.queue.iter().map(|&id| piece(id).into()).collect(),
        situation.streak.combo.into(),
        situation.streak.back_to_back,
        (0..ROWS).map(|y| (0..WIDTH).map(|x| cell(x, y)).collect()).collect(),
    );
    if !situation.is_all_bag {
        return start;
    }
    // No more than six pieces of the open bag have been dealt, and the queue shows six.
    let from_bag = situation.dealt as usize % Tetromino::ALL.len();
    let dealt = &situation.queue[situation.queue.len().saturating_sub(from_bag)..];
    let left = situation.pieces.ids().filter(|id| !dealt.contains(id));
    start.randomizer = RandomizerState::SevenBag(SevenBag::new(left.map(piece).collect()));
    start
}

/// A suggested move, if its words are known and its place could be in a well.
pub(super) fn choice(suggested: &data::Move, situation: &Situation) -> Option<PieceMove> {
    let location = &suggested.location;
    let (Known(kind), Known(orientation)) = (&location.kind, &location.orientation) else {
        return None;
    };
    let id = id_of(kind)?;
    let rotation = match orientation {
        Orientation::North => Rotation::North,
        Orientation::East => Rotation::East,
        Orientation::South => Rotation::South,
        Orientation::West => Rotation::West,
        _ => return None,
    };
    // The protocol gives the cell that the piece turns round. Pointing north, that is the
    // second from the left on the bottom row, or for O the first.
    let piece = &situation.pieces[id];
    let centre = i8::from(piece.tetromino() != Some(Tetromino::O));
    let turned = |(x, y): (i8, i8)| (0..rotation as u8).fold((x - centre, y), |(x, y), _| (y, -x));
    let cells = piece.shape(Rotation::North).cells().map(turned);
    let (left, bottom) = cells.fold((0, 0), |(left, bottom), (x, y)| (x.min(left), y.min(bottom)));
    let x = i8::try_from(location.x).ok()?.checked_add(left)?;
    let y = i8::try_from(location.y).ok()?.checked_add(bottom)?;
    let spin = match suggested.spin {
        Known(data::Spin::Full) if piece.can_spin() => Spin::Full,
        Known(data::Spin::Mini) if piece.can_spin() => Spin::Mini,
        _ => Spin::None,
    };
    Some(PieceMove { holds: id != situation.queue[0], id, pose: Pose { x, y, rotation }, spin })
}

/// A suggested move as the bot wrote it, for a message.
pub(super) fn describe(suggested: &data::Move) -> String {
    let location = &suggested.location;
    let word = |word: serde_json::Result<String>| -> String {
        word.unwrap_or_default().trim_matches('"').chars().take(12).collect()
    };
    let kind = word(serde_json::to_string(&location.kind));
    let orientation = word(serde_json::to_string(&location.orientation));
    format!("{kind} {orientation} at {},{}", location.x, location.y)
}
