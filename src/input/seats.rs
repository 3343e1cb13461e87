//! Whose action a press is.

use super::{Action, Bindings, Device, Devices, PadId, Phase, Press, Slot, Source};
use crate::sim::Seat;

/// The most people who can play at one screen.
const MAX_SEATS: usize = 4;

/// How the people in a game share the devices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sharing {
    /// One person plays this seat, with any device.
    Solo(Seat),
    /// Two take turns, and this seat is to move. Once two pads have been used, each has a seat.
    /// Until then, and on the keyboard, a press plays for whoever is to move.
    Turns(Seat),
    /// This many play at once, in the first seats. A pad takes a seat with its first press, and the
    /// keyboard plays the one or two seats that are left.
    Split(usize),
}

/// An action of a game, with who made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Input<A> {
    pub(crate) seat: Seat,
    pub(crate) action: A,
    pub(crate) phase: Phase,
    /// See [`Press::rolled`].
    pub(crate) rolled: bool,
}

#[derive(Clone, Copy)]
struct Held {
    device: Device,
    source: Source,
    seat: Seat,
    control: usize,
    since: u32,
}

/// The seating of one game.
#[derive(Default)]
pub(crate) struct Seats {
    /// A release goes to whoever got the press, even if the seating has changed since.
    held: Vec<Held>,
    /// The pad that each seat belongs to, for as long as that is plugged in.
    owners: [Option<PadId>; MAX_SEATS],
    /// What each seat played with last.
    latest: [Option<Device>; MAX_SEATS],
}

impl Seats {
    pub(crate) fn resolve<A: Action>(
        &mut self,
        press: Press,
        sharing: Sharing,
        bindings: &Bindings,
        devices: &Devices,
    ) -> Option<Input<A>> {
        let Press { device, source, phase, rolled, .. } = press;
        let (seat, action) = if phase == Phase::Down {
            let candidates = match device {
                Device::Keyboard => self.keyboard_places(sharing, devices),
                Device::Pad(id) => [self.pad_place(id, sharing, devices)?; 2],
            };
            let (seat, action) = candidates
                .into_iter()
                .find_map(|(seat, slot)| Some((seat, bindings.action::<A>(slot, source)?)))?;
            self.held.push(Held {
                device,
                source,
                seat,
                control: action.index(),
                since: devices.now(),
            });
            if let Some(latest) = self.latest.get_mut(seat.index()) {
                *latest = Some(device);
            }
            (seat, action)
        } else {
            let index =
                self.held.iter().position(|it| (it.device, it.source) == (device, source))?;
            let held = if phase == Phase::Up { self.held.remove(index) } else { self.held[index] };
            (held.seat, *A::ALL.get(held.control)?)
        };
        // With two keys down for one action, it ends when the last is let go.
        let goes_on = phase == Phase::Up && self.is_held(seat, action);
        (!goes_on).then_some(Input { seat, action, phase, rolled })
    }

    /// The seats and bindings that a key may stand for, in order of precedence.
    fn keyboard_places(&self, sharing: Sharing, devices: &Devices) -> [(Seat, Slot); 2] {
        let count = match sharing {
            Sharing::Solo(seat) | Sharing::Turns(seat) => return [(seat, Slot::Keyboard); 2],
            Sharing::Split(count) => count,
        };
        let mut free = self.free_seats(count, 0, devices);
        match (free.next().unwrap_or(Seat(0)), free.next()) {
            (first, Some(second)) => [(first, Slot::FirstKeys), (second, Slot::SecondKeys)],
            (Seat(0), None) => [(Seat(0), Slot::Keyboard), (Seat(0), Slot::FirstKeys)],
            (only, None) => [(only, Slot::Keyboard), (only, Slot::SecondKeys)],
        }
    }

    /// The seat and bindings of a pad. It takes a seat if it has none and one is free.
    fn pad_place(
        &mut self,
        id: PadId,
        sharing: Sharing,
        devices: &Devices,
    ) -> Option<(Seat, Slot)> {
        let rank = devices.rank(id)?;
        let seat = match sharing {
            Sharing::Solo(seat) => return Some((seat, Slot::Pad)),
            Sharing::Turns(to_move) => {
                let is_alone = devices.pads().filter_map(|pad| devices.rank(pad)).count() == 1;
                let own =
                    self.seat_pad(id, 2, if is_alone { to_move.index() } else { rank }, devices)?;
                if self.free_seats(2, 0, devices).next().is_some() { to_move } else { own }
            }
            Sharing::Split(count) => {
                self.seat_pad(id, count, keyboard_seats(count, devices) + rank, devices)?
            }
        };
        Some((seat, pad_slot(rank)))
    }

    /// Finds a pad's seat, or gives it a free one, looking from `first` on.
    fn seat_pad(
        &mut self,
        id: PadId,
        count: usize,
        first: usize,
        devices: &Devices,
    ) -> Option<Seat> {
        if let Some(index) = self.owners.iter().take(count).position(|&owner| owner == Some(id)) {
            return Some(Seat(index as u8));
        }
        // `first` allows for untouched pads, but they must not push anyone off the keyboard.
        let has_untouched = devices.pads().any(|pad| devices.rank(pad).is_none());
        let is_typed =
            |seat: &Seat| has_untouched && self.latest[seat.index()] == Some(Device::Keyboard);
        let seat = self.free_seats(count, first, devices).min_by_key(is_typed)?;
        self.owners[seat.index()] = Some(id);
        Some(seat)
    }

    /// Those of `count` seats that no pad has, going round from `first`.
    fn free_seats(
        &self,
        count: usize,
        first: usize,
        devices: &Devices,
    ) -> impl Iterator<Item = Seat> {
        let count = count.min(MAX_SEATS);
        let seats = (first..first + count).map(move |index| Seat((index % count) as u8));
        seats.filter(|&seat| self.owner(seat, devices).is_none())
    }

    fn owner(&self, seat: Seat, devices: &Devices) -> Option<PadId> {
        self.owners.get(seat.index())?.filter(|&id| devices.pads().any(|pad| pad == id))
    }

    pub(crate) fn is_held<A: Action>(&self, seat: Seat, action: A) -> bool {
        self.held.iter().any(|held| (held.seat, held.control) == (seat, action.index()))
    }

    /// The ticks for which an action has been held.
    pub(crate) fn held_for<A: Action>(&self, seat: Seat, action: A, devices: &Devices) -> u32 {
        let held = self.held.iter().find(|it| (it.seat, it.control) == (seat, action.index()));
        held.map_or(0, |held| devices.now().wrapping_sub(held.since))
    }

    /// Forgets presses whose release went to another screen.
    pub(crate) fn forget_released(&mut self, devices: &Devices) {
        self.held.retain(|held| devices.is_down(held.device, held.source));
    }

    /// The pad that a seat is being played with.
    pub(crate) fn pad(&self, seat: Seat) -> Option<PadId> {
        match self.latest.get(seat.index()) {
            Some(&Some(Device::Pad(id))) => Some(id),
            _ => None,
        }
    }

    /// The bindings to show to one of `count` players who play at once.
    pub(crate) fn split_slot(&self, seat: Seat, count: usize, devices: &Devices) -> Slot {
        if let Some(id) = self.owner(seat, devices) {
            return pad_slot(devices.rank(id).unwrap_or(0));
        }
        let is_typed = self.latest.get(seat.index()) == Some(&Some(Device::Keyboard));
        let expects_pad = !is_typed && keyboard_seats(count, devices) == 0;
        let keys = self.keyboard_places(Sharing::Split(count), devices);
        match keys.into_iter().find(|&(place, _)| place == seat) {
            Some((_, slot)) if !expects_pad => slot,
            _ => pad_slot(seat.index()),
        }
    }
}

/// How many of the first seats are left to the keyboard, for want of pads.
fn keyboard_seats(count: usize, devices: &Devices) -> usize {
    count.saturating_sub(devices.pads().count())
}

fn pad_slot(rank: usize) -> Slot {
    if rank == 1 { Slot::SecondPad } else { Slot::Pad }
}
