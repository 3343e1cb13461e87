//! One player's well: what can be seen of it. The modules below change it.

mod control;
pub(super) mod falling;
pub(crate) mod finesse;
pub(super) mod gravity;
pub(crate) mod handling;
mod lock;
mod practice;
pub(crate) mod scoring;
pub(super) mod stats;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use lock::{CLEAR_DELAY, ENTRY_DELAY};

use super::pieces::randomiser::PieceQueue;
use super::player::finesse::Routes;
use super::player::handling::Keys;
use super::versus::VersusState;
use super::well::garbage::Garbage;
use super::{
    Board, Config, Control, Event, EventKind, Falling, Handling, Mode, PieceId, PieceSet, Pose,
    Revision, RowSet, Stack, Stats, Streak, Target,
};
use crate::rules::tetris::Tetromino;
use crate::sim::{Seat, Tick};

const ROWS_PER_LEVEL: u32 = 10;
/// From this first level, Classic's first piece would land before the player has seen it.
const FIRST_WAIT_LEVEL: u8 = 19;
/// The ticks for which that piece waits.
const FIRST_WAIT: u8 = 60;

/// What never changes during a game, shared by its players and its snapshots.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Setup {
    pub(super) config: Config,
    /// For each piece of the set.
    routes: Vec<Routes>,
}

/// Only what play can change is hashed.
impl Hash for Setup {
    fn hash<H: Hasher>(&self, _hasher: &mut H) {}
}

impl Setup {
    pub(super) fn new(mut config: Config) -> Self {
        config.queue.retain(|id| usize::from(id.0) < config.pieces.pieces().len());
        config.hold.take_if(|id| usize::from(id.0) >= config.pieces.pieces().len());
        let kicks = config.mode.is_modern();
        let routes = config.pieces.pieces().iter().map(|piece| Routes::find(piece, kicks));
        Self { routes: routes.collect(), config }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Phase {
    Falling(Falling),
    /// Classic's pause between two pieces.
    Waiting {
        ticks: u8,
        cleared: RowSet,
    },
    /// The goal is reached.
    Finished,
    /// The well is full, or the player gave up.
    Out,
}

/// One well, with its pieces and its score.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Player {
    pub(super) setup: Arc<Setup>,
    seat: Seat,
    pub(super) now: Tick,
    stack: Stack,
    phase: Phase,
    queue: PieceQueue,
    hold: Option<PieceId>,
    hold_is_used: bool,
    handling: Handling,
    keys: Keys,
    /// Ticks for which a hard drop is still ignored.
    guard: u8,
    /// Ticks for which the first piece still hangs. A soft drop or a lock ends the wait.
    first_wait: u8,
    /// Moves and rotations pressed for this piece, for finesse.
    presses: u8,
    /// The level whose gravity applies, if it does not follow the rows.
    gravity: Option<u8>,
    pub(super) garbage: Garbage,
    pub(super) versus: VersusState,
    streak: Streak,
    score: u64,
    lines: u32,
    stats: Stats,
    /// How often Practice's position was edited. Edits with no play between them count once.
    edits: u32,
    is_being_edited: bool,
}

impl Player {
    pub(super) fn new(setup: Arc<Setup>, seat: Seat, seed: u64) -> Self {
        let config = &setup.config;
        let dig_rows = config.goal().filter(|_| config.mode == Mode::Dig).unwrap_or(0);
        let waits = config.mode == Mode::Classic
            && config.level >= FIRST_WAIT_LEVEL
            && config.has(Revision::FirstPieceWaits);
        let mut player = Self {
            seat,
            now: 0,
            stack: config.board,
            phase: Phase::Out,
            queue: PieceQueue::new(seed, config.mode.is_modern(), &config.pieces, &config.queue),
            hold: config.hold.filter(|_| config.mode.is_modern()),
            hold_is_used: false,
            handling: config.handling_of(seat),
            keys: Keys::default(),
            guard: 0,
            first_wait: if waits { FIRST_WAIT } else { 0 },
            presses: 0,
            gravity: match config.mode {
                Mode::Practice => config.gravity,
                Mode::Versus if config.no_gravity => Some(0),
                Mode::Sprint | Mode::Dig | Mode::Ultra if config.has(Revision::SteadyGravity) => {
                    Some(config.level.max(1))
                }
                _ => None,
            },
            garbage: Garbage::new(seed, dig_rows),
            versus: VersusState::aiming(config.target),
            streak: Streak::default(),
            score: 0,
            lines: 0,
            stats: Stats::default(),
            edits: 0,
            is_being_edited: false,
            setup,
        };
        player.garbage.dig(&mut player.stack, RowSet::default());
        player.spawn_next(&mut Vec::new());
        player
    }

    fn mode(&self) -> Mode {
        self.setup.config.mode
    }

    pub(super) fn emit(&self, events: &mut Vec<Event>, kind: EventKind) {
        events.push(Event { seat: self.seat, kind });
    }

    /// The pieces that ids refer to.
    #[doc(hidden)]
    pub fn pieces(&self) -> &PieceSet {
        &self.setup.config.pieces
    }

    /// Which cells are locked.
    pub fn board(&self) -> &Board {
        self.stack.board()
    }

    /// The locked cells with their colours.
    #[doc(hidden)]
    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    /// The piece in play.
    #[doc(hidden)]
    pub fn falling(&self) -> Option<Falling> {
        match self.phase {
            Phase::Falling(falling) => Some(falling),
            _ => None,
        }
    }

    /// Where a hard drop would put the piece in play.
    #[doc(hidden)]
    pub fn ghost(&self) -> Option<Pose> {
        self.falling().map(|falling| self.pieces()[falling.id].dropped(self.board(), falling.pose))
    }

    /// During Classic's pause: the rows that have just gone, and the ticks to the next piece.
    #[doc(hidden)]
    pub fn pause(&self) -> Option<(RowSet, u8)> {
        match self.phase {
            Phase::Waiting { ticks, cleared } => Some((cleared, ticks)),
            _ => None,
        }
    }

    /// The piece in the hold.
    #[doc(hidden)]
    pub fn hold(&self) -> Option<PieceId> {
        self.hold
    }

    /// Whether the piece in play may be held.
    #[doc(hidden)]
    pub fn can_hold(&self) -> bool {
        self.mode().is_modern() && !self.hold_is_used
    }

    /// The pieces that the player is shown: one in Classic, else five.
    #[doc(hidden)]
    pub fn next(&self) -> &[PieceId] {
        let next = self.queue.next();
        if self.mode().is_modern() { next } else { &next[..1] }
    }

    /// What the open 7-bag holds after the previews, as a player who counts pieces knows it.
    /// `None` if the next piece does not come from such a bag.
    pub(crate) fn left_in_bag(&self) -> Option<Vec<Tetromino>> {
        let copies = self.queue.left_in_bag().filter(|_| self.pieces().is_standard())?;
        Some(Tetromino::ALL.iter().copied().filter(|&kind| copies[kind as usize] > 0).collect())
    }

    /// How held keys repeat for this player.
    #[doc(hidden)]
    pub fn handling(&self) -> Handling {
        self.handling
    }

    /// Whether a key is down, as far as the rules know.
    #[doc(hidden)]
    pub fn is_held(&self, control: Control) -> bool {
        self.keys.is_held(control)
    }

    /// The combo and back-to-back so far.
    #[doc(hidden)]
    pub fn streak(&self) -> Streak {
        self.streak
    }

    /// The rows of garbage that wait to rise.
    #[doc(hidden)]
    pub fn incoming(&self) -> u8 {
        self.garbage.waiting()
    }

    /// Those of the waiting rows whose garbage delay has passed.
    #[doc(hidden)]
    pub fn incoming_due(&self) -> u8 {
        self.garbage.due(self.now)
    }

    /// How this player's attacks find an opponent.
    #[doc(hidden)]
    pub fn target(&self) -> Target {
        self.versus.target
    }

    /// The points so far.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The rows cleared so far.
    pub fn lines(&self) -> u32 {
        self.lines
    }

    /// The rows that count towards the goal: in Dig, only those of garbage.
    #[doc(hidden)]
    pub fn progress(&self) -> u32 {
        match self.setup.config.goal() {
            Some(goal) if self.mode() == Mode::Dig => u32::from(goal - self.garbage.left_to_dig()),
            _ => self.lines,
        }
    }

    /// The level, which multiplies points.
    #[doc(hidden)]
    pub fn level(&self) -> u32 {
        u32::from(self.setup.config.level.max(1)) + self.lines / ROWS_PER_LEVEL
    }

    /// The level whose gravity applies, or 0 for none.
    ///
    /// Practice can set it, and Sprint, Dig and Ultra keep the first level's.
    #[doc(hidden)]
    pub fn gravity(&self) -> u32 {
        self.gravity.map_or(self.level(), u32::from)
    }

    /// Counts of how the game has been played.
    #[doc(hidden)]
    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    /// Whether the player has topped out or given up.
    #[doc(hidden)]
    pub fn is_out(&self) -> bool {
        self.phase == Phase::Out
    }

    /// This player's part of [`Rules::move_number`](crate::sim::Rules::move_number).
    pub(super) fn move_number(&self) -> Option<u32> {
        let is_in_move = self.falling().is_some() && !self.is_being_edited;
        (is_in_move || self.versus.out_at.is_some()).then_some(self.moves_and_edits())
    }

    /// The number of the move in play, or during an edit, of the one that the next key begins.
    pub(crate) fn moves_and_edits(&self) -> u32 {
        self.stats.pieces + self.edits
    }

    pub(super) fn is_finished(&self) -> bool {
        self.phase == Phase::Finished
    }
}
