//! Some of a game's seats.

use super::{MAX_SEATS, Seat};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SeatSet([bool; MAX_SEATS]);

impl SeatSet {
    pub fn contains(self, seat: Seat) -> bool {
        self.0.get(seat.index()) == Some(&true)
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Its seat, if it has exactly one.
    pub fn only(self) -> Option<Seat> {
        self.iter().next().filter(|_| self.len() == 1)
    }

    pub fn len(self) -> usize {
        self.iter().count()
    }

    /// Whether the two have a seat in common.
    pub fn meets(self, other: Self) -> bool {
        self.iter().any(|seat| other.contains(seat))
    }

    /// In rising order.
    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        Seat::first(MAX_SEATS as u8).filter(move |&seat| self.contains(seat))
    }
}

impl FromIterator<Seat> for SeatSet {
    fn from_iter<T: IntoIterator<Item = Seat>>(seats: T) -> Self {
        let mut set = Self::default();
        seats.into_iter().for_each(|seat| set.0[seat.index()] = true);
        set
    }
}
