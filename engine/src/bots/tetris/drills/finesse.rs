//! The finesse drill: one piece at a time, to an outline on the floor, by the fewest keys.

use std::collections::VecDeque;

use crate::rules::tetris::drill::{Place, Weaknesses};
use crate::rules::tetris::{Command, Event, EventKind, Piece, Player, Route};
use crate::sim::Rng;

/// The piece in play, and the previews.
const IN_SIGHT: usize = 6;

/// What came of a drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    Clean,
    TooManyKeys,
    WrongPlace,
}

pub struct Finesse {
    places: VecDeque<Place>,
    rng: Rng,
}

impl Finesse {
    pub fn new(seed: u64, weaknesses: &Weaknesses) -> Self {
        let mut finesse = Self { places: VecDeque::new(), rng: Rng::new(seed) };
        finesse.deal(weaknesses);
        finesse
    }

    /// Where the piece in play is to go.
    pub fn place(&self) -> Place {
        self.places[0]
    }

    pub fn route(&self, player: &Player) -> Route {
        let place = self.place();
        player.route_to(place.kind.id(), place.pose()).unwrap_or_default()
    }

    /// Takes the events of one command.
    pub fn judge(&self, events: &[Event]) -> Option<Landing> {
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

    pub fn next(&mut self, weaknesses: &Weaknesses) {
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
    }

    /// The edits that empty the well and queue the pieces. The game goes on, so a held key keeps
    /// its charge.
    pub fn set_up(&self) -> [Command; 2] {
        let names: String = self.places.iter().map(|place| place.kind.name()).collect();
        [Command::Wipe, Command::Queue(names.into())]
    }
}
