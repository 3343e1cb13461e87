//! The finesse drill: one piece at a time, to an outline on the floor, by the fewest keys.

use std::collections::VecDeque;

use crate::rules::tetris::drill::{Place, Weaknesses};
use crate::rules::tetris::{Command, Event, EventKind, Handling, Piece, Route, Tetris};
use crate::sim::{Rng, Rules, Seat};

const SEAT: Seat = Seat(0);
/// The piece in play, and the previews.
const IN_SIGHT: usize = 6;

/// What came of a drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Landing {
    Clean,
    TooManyKeys,
    WrongPlace,
}

pub(crate) struct Finesse {
    game: Tetris,
    places: VecDeque<Place>,
    rng: Rng,
}

impl Finesse {
    pub(crate) fn new(handling: Handling, seed: u64, weaknesses: &Weaknesses) -> Self {
        let game = Tetris::start(&super::config(handling), seed);
        let mut finesse = Self { game, places: VecDeque::new(), rng: Rng::new(seed) };
        finesse.deal(weaknesses);
        finesse
    }

    pub(crate) fn game(&self) -> &Tetris {
        &self.game
    }

    /// Where the piece in play is to go.
    pub(crate) fn place(&self) -> Place {
        self.places[0]
    }

    pub(crate) fn route(&self) -> Route {
        let place = self.place();
        self.game.player(SEAT).route_to(place.kind.id(), place.pose()).unwrap_or_default()
    }

    /// After a landing, call [`Finesse::next`] or [`Finesse::again`].
    pub(crate) fn apply(&mut self, command: &Command, events: &mut Vec<Event>) -> Option<Landing> {
        if *command == Command::Hold {
            return None;
        }
        self.game.apply(SEAT, command, events).ok()?;
        let pose = events.iter().find_map(|event| match event.kind {
            EventKind::Locked { pose, .. } => Some(pose),
            _ => None,
        })?;
        let place = self.place();
        Some(if !Piece::standard(place.kind).coincides(pose, place.pose()) {
            Landing::WrongPlace
        } else if events.iter().any(|event| matches!(event.kind, EventKind::FinesseFault(_))) {
            Landing::TooManyKeys
        } else {
            Landing::Clean
        })
    }

    pub(crate) fn tick(&mut self, events: &mut Vec<Event>) {
        self.game.tick(events);
    }

    pub(crate) fn next(&mut self, weaknesses: &Weaknesses) {
        self.places.pop_front();
        self.deal(weaknesses);
    }

    fn deal(&mut self, weaknesses: &Weaknesses) {
        while self.places.len() < IN_SIGHT {
            let place = weaknesses.draw(&mut self.rng);
            if self.places.back() != Some(&place) {
                self.places.push_back(place);
            }
        }
        self.again();
    }

    /// Takes the piece back. The game goes on, so a held key keeps its charge.
    pub(crate) fn again(&mut self) {
        let names: String = self.places.iter().map(|place| place.kind.name()).collect();
        for edit in [Command::Wipe, Command::Queue(names.into())] {
            self.game.apply(SEAT, &edit, &mut Vec::new()).expect("Practice takes any edit");
        }
    }
}
