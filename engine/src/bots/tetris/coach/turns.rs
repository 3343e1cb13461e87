//! Reading from a record what each person saw and did, piece by piece.

use std::sync::Arc;

use super::Move;
use crate::bots::coach::RecordedMove;
use crate::bots::tetris::{PieceMove, Situation};
use crate::rules::tetris::{Command, Control, Event, EventKind, Mode, Stack, Tetris};
use crate::sim::{MAX_SEATS, Rules, Seat};

/// From this level of gravity, a piece may land before the keys can take it everywhere.
const FAST_GRAVITY: u32 = 10;
/// The ticks from one key to the next, for the fastest players.
const KEY_TICKS: u32 = 4;

/// The moment at which a piece came into play.
#[derive(Clone)]
pub(super) struct Arrival {
    pub(super) seat: Seat,
    /// As `Timeline::seek_move` counts.
    pub(super) index: usize,
    pub(super) seen: Situation,
    /// How many rows from the floor can still matter, in a Sprint.
    pub(super) rows_left: Option<u32>,
    /// The game, if its gravity limits the moves.
    fast_game: Option<Box<Tetris>>,
}

impl Arrival {
    pub(super) fn of(game: &Tetris, seat: Seat, index: usize) -> Option<Self> {
        let (seen, player) = (Situation::of(game, seat)?, game.player(seat));
        let goal = game.config().goal().filter(|_| seen.mode == Mode::Sprint);
        let rows_left = goal.map(|goal| u32::from(goal).saturating_sub(player.progress()));
        let fast_game = (player.gravity() >= FAST_GRAVITY).then(|| Box::new(game.clone()));
        Some(Self { seat, index, seen, rows_left, fast_game })
    }

    /// Whether a fast player can make a move before gravity gets in the way.
    pub(super) fn is_in_reach(&self, choice: &PieceMove) -> bool {
        let Some(mut game) = self.fast_game.clone() else { return true };
        let Some(commands) = self.seen.commands(choice) else { return false };
        let (seat, mut events) = (self.seat, Vec::new());
        let releases = [Control::Left, Control::Right, Control::Soft].map(Command::Release);
        for command in releases.into_iter().chain(commands) {
            game.apply(seat, &command, &mut events).ok();
            let ends_key = matches!(
                command,
                Command::Rotate(_) | Command::Release(Control::Left | Control::Right)
            );
            if ends_key && events.iter().any(|event: &Event| event.seat == seat) {
                (0..KEY_TICKS).for_each(|_| game.tick(&mut events));
            }
        }
        let locked = events.iter().find_map(|event| match event.kind {
            EventKind::Locked { id, pose, .. } if event.seat == seat => Some((id, pose)),
            _ => None,
        });
        let piece = &self.seen.pieces[choice.id];
        locked.is_some_and(|(id, pose)| id == choice.id && piece.coincides(pose, choice.pose))
    }
}

/// One piece of one person.
pub(super) struct Turn {
    pub(super) arrival: Arrival,
    /// With the garbage that rose after it.
    pub(super) made: Move,
    /// The garbage that waited when it locked, some of which may have come while it fell.
    pub(super) last_incoming: u8,
}

#[derive(Default)]
pub(super) struct Reader {
    pub(super) turns: Vec<Turn>,
    falling: [Option<FallingPiece>; MAX_SEATS],
}

struct FallingPiece {
    arrival: Arrival,
    stack: Arc<Stack>,
    has_held: bool,
    incoming: u8,
}

impl Reader {
    pub(super) fn read(&mut self, recorded: RecordedMove<'_, Tetris>) {
        let RecordedMove { index, before: mut game, ticks, entries } = recorded;
        let (mut now, mut entries, mut events) = (ticks.start, entries.iter().peekable(), vec![]);
        while entries.peek().is_some() || now < ticks.end {
            for seat in game.config().people() {
                match &mut self.falling[seat.index()] {
                    Some(falling) => falling.incoming = game.player(seat).incoming(),
                    none => {
                        *none = Arrival::of(&game, seat, index).map(|arrival| {
                            let (incoming, stack) =
                                (arrival.seen.incoming, game.player(seat).stack());
                            FallingPiece {
                                arrival,
                                has_held: false,
                                incoming,
                                stack: Arc::new(*stack),
                            }
                        });
                    }
                }
            }
            if let Some(entry) = entries.next_if(|entry| entry.tick <= now) {
                game.apply(entry.seat, &entry.command, &mut events).ok();
                if entry.command.is_edit() {
                    self.falling[entry.seat.index()] = None;
                }
            } else {
                game.tick(&mut events);
                now += 1;
            }
            events.drain(..).for_each(|event: Event| self.note(event, &game));
        }
    }

    /// `game` has just had the event.
    fn note(&mut self, Event { seat, kind }: Event, game: &Tetris) {
        let (falling, player) = (&mut self.falling[seat.index()], game.player(seat));
        match kind {
            EventKind::Held => falling.iter_mut().for_each(|it| it.has_held = true),
            EventKind::Wiped => *falling = None,
            EventKind::Locked { id, pose, clear, .. } => {
                let Some(FallingPiece { arrival, stack, has_held, incoming }) = falling.take()
                else {
                    return;
                };
                let choice = PieceMove { holds: has_held, id, pose, spin: clear.spin };
                let mut made = Move::new(arrival.seen.clone(), choice);
                made.colours = Some(stack);
                // Classic's next piece comes only after a pause.
                let is_blocked = !made.seen.mode.is_modern() && made.sequel().is_none();
                made.tops_out = player.is_out() || is_blocked;
                self.turns.push(Turn { arrival, made, last_incoming: incoming });
            }
            EventKind::Garbage { rows } if game.config().is_human(seat) => {
                let turn = self.turns.iter_mut().rfind(|it| it.arrival.seat == seat);
                let Some(Turn { made, .. }) = turn else { return };
                let gap = |y: i8| player.board().row(y).trailing_ones() as i8;
                made.garbage = (0..rows as i8).rev().map(gap).collect();
                made.after = *player.board();
            }
            _ => {}
        }
    }
}
