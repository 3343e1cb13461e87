//! What a bot is shown.

use super::PieceMove;
use super::route::{Key, Route};
use crate::rules::tetris::{Board, Command, Mode, PieceId, PieceSet, Pose, Streak, Tetris};
use crate::sim::Seat;

/// What a player can see of their own well while a piece is in play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Situation {
    pub(super) mode: Mode,
    pub(super) pieces: PieceSet,
    pub(super) board: Board,
    /// The piece in play, then the previews.
    pub(super) queue: Vec<PieceId>,
    pub(super) pose: Pose,
    pub(super) hold: Option<PieceId>,
    pub(super) can_hold: bool,
    pub(super) streak: Streak,
    pub(super) incoming: u8,
    /// How many pieces have locked, and how many the randomiser has dealt.
    pub(super) locked: u32,
    pub(super) dealt: u32,
    /// Whether every piece comes from the bag, and none from a queue that was given.
    pub(super) is_all_bag: bool,
}

impl Situation {
    /// `None` if that seat has no piece in play.
    pub fn of(game: &Tetris, seat: Seat) -> Option<Self> {
        let player = game.players().get(seat.index()).filter(|_| game.outcome().is_none())?;
        let falling = player.falling()?;
        let queue: Vec<PieceId> = [falling.id].iter().chain(player.next()).copied().collect();
        let locked = player.stats().pieces;
        let seen = locked + u32::from(player.hold().is_some()) + queue.len() as u32;
        let given = game.config().queue.len() as u32 + u32::from(game.config().hold.is_some());
        Some(Self {
            mode: game.config().mode,
            pieces: player.pieces().clone(),
            board: *player.board(),
            queue,
            pose: falling.pose,
            hold: player.hold(),
            can_hold: player.can_hold(),
            streak: player.streak(),
            incoming: player.incoming(),
            locked,
            is_all_bag: game.config().queue.is_empty() && game.config().hold.is_none(),
            dealt: seen.saturating_sub(given),
        })
    }

    /// The piece that a hold would bring into play.
    pub(super) fn swapped(&self) -> Option<PieceId> {
        self.hold.or(self.queue.get(1).copied())
    }

    /// Whether only the pose of the piece in play tells the two apart.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        Self { pose: other.pose, ..self.clone() } == *other
    }

    /// The commands that carry out a choice at once, if it can be carried out.
    ///
    /// They suit a soft drop that is not instant, and end with the hard drop.
    pub fn commands(&self, choice: &PieceMove) -> Option<Vec<Command>> {
        let mut commands = Vec::new();
        if choice.holds {
            commands.push(Command::Hold);
        }
        self.route(choice)?.keys().for_each(|key: Key| key.press(&mut commands));
        commands.push(Command::HardDrop);
        Some(commands)
    }

    /// The keys that come after any hold.
    pub(super) fn route(&self, choice: &PieceMove) -> Option<Route> {
        let id =
            if choice.holds { self.swapped().filter(|_| self.can_hold)? } else { self.queue[0] };
        let piece = &self.pieces[id];
        let start = if choice.holds { piece.spawn(&self.board)? } else { self.pose };
        Route::find(&self.board, piece, start, choice, self.mode).filter(|_| id == choice.id)
    }
}
