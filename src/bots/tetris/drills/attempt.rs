//! One try at a deal, played by the real rules.

use super::{Deal, Question};
use crate::rules::tetris::drill::{Lock, Miss, Task};
use crate::rules::tetris::{
    Command, Event, EventKind, Handling, PieceId, Player, Tetris, Tetromino,
};
use crate::sim::{Rules, Seat};

const SEAT: Seat = Seat(0);

#[derive(Clone)]
struct State {
    game: Tetris,
    step: usize,
    /// What is left of that step's task.
    task: Task,
}

pub(crate) struct Attempt {
    deal: Deal,
    now: State,
    /// As each piece came into play. Never empty.
    earlier: Vec<State>,
    verdict: Option<Result<(), Miss>>,
}

fn kind_of(id: PieceId) -> Tetromino {
    Tetromino::ALL[usize::from(id.0)]
}

impl Attempt {
    /// `seed` gives the pieces that follow those of the deal.
    pub(crate) fn new(deal: Deal, handling: Handling, seed: u64) -> Self {
        let (mut config, mut ids) = (super::config(handling), deal.pieces.iter().map(|it| it.id()));
        config.board = deal.start;
        config.hold = deal.holds_first.then(|| ids.next()).flatten();
        config.queue = ids.collect();
        let now = State { game: Tetris::start(&config, seed), step: 0, task: deal.tasks[0] };
        Self { deal, earlier: vec![now.clone()], now, verdict: None }
    }

    pub(crate) fn deal(&self) -> &Deal {
        &self.deal
    }

    pub(crate) fn game(&self) -> &Tetris {
        &self.now.game
    }

    pub(crate) fn player(&self) -> &Player {
        self.game().player(SEAT)
    }

    pub(crate) fn task(&self) -> &Task {
        &self.now.task
    }

    /// The step in hand, from 1, and how many there are.
    pub(crate) fn step(&self) -> (usize, usize) {
        (self.now.step + 1, self.deal.tasks.len())
    }

    /// How it has ended, once it has.
    pub(crate) fn verdict(&self) -> Option<Result<(), Miss>> {
        self.verdict
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.player().stats().pieces > 0
    }

    /// A command that the rules refuse, or that comes after the end, does nothing.
    pub(crate) fn apply(&mut self, command: &Command, events: &mut Vec<Event>) {
        let first = events.len();
        if self.verdict.is_none() && self.now.game.apply(SEAT, command, events).is_ok() {
            self.judge(&events[first..]);
        }
    }

    pub(crate) fn tick(&mut self, events: &mut Vec<Event>) {
        if self.verdict.is_none() {
            self.now.game.tick(events);
        }
    }

    fn judge(&mut self, events: &[Event]) {
        let lock = events.iter().find_map(|event| match event.kind {
            EventKind::Locked { id, pose, rows, clear, .. } => {
                let (kind, empties_well) = (kind_of(id), clear.perfect);
                Some(Lock { kind, pose, spin: clear.spin, rows, empties_well })
            }
            _ => None,
        });
        let is_topped_out = events.iter().any(|event| event.kind == EventKind::Wiped);
        let outcome = match lock {
            _ if is_topped_out => Err(Miss::ToppedOut),
            Some(lock) => self.now.task.after(&lock),
            None => return,
        };
        match (outcome, self.deal.tasks.get(self.now.step + 1)) {
            (Ok(Some(task)), _) => self.now.task = task,
            (Ok(None), Some(&next)) => (self.now.step, self.now.task) = (self.now.step + 1, next),
            (Ok(None), None) => {
                (self.now.task.shape, self.verdict) = (Default::default(), Some(Ok(())));
            }
            (Err(miss), _) => self.verdict = Some(Err(miss)),
        }
        self.earlier.push(self.now.clone());
    }

    /// Takes back a hold, or else the last piece. Tells whether there was either.
    pub(crate) fn undo(&mut self) -> bool {
        let has_held = self.verdict.is_none() && !self.player().can_hold();
        if !has_held && self.earlier.len() == 1 {
            return false;
        }
        self.go_back(self.earlier.len() - usize::from(!has_held));
        true
    }

    /// Starts again with the same pieces.
    pub(crate) fn restart(&mut self) {
        self.go_back(1);
    }

    fn go_back(&mut self, kept: usize) {
        self.earlier.truncate(kept);
        (self.now, self.verdict) = (self.earlier[kept - 1].clone(), None);
    }

    /// How to go on from where the piece in play appeared.
    pub(crate) fn question(&self) -> Question {
        let State { game, step, task } = &self.earlier[self.earlier.len() - 1];
        let player = game.player(SEAT);
        let in_hand = player.hold().into_iter().chain(player.falling().map(|it| it.id));
        let mut pieces: Vec<Tetromino> = in_hand.map(kind_of).collect();
        pieces.extend(self.deal.pieces.iter().skip(player.stats().pieces as usize + pieces.len()));
        let tasks = [&[*task], &self.deal.tasks[step + 1..]].concat();
        Question { board: *player.board(), tasks, pieces }
    }
}
