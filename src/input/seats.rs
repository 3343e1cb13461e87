//! Whose action a press is.

use super::{Action, Bindings, Device, Devices, PadId, Phase, Press, Slot, Source};
use crate::sim::Seat;

/// How the people in a game share the devices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sharing {
    /// One person plays this seat, with any device.
    Solo(Seat),
    /// Two take turns, and this seat is to move. With two pads each has one; otherwise every
    /// device plays for whoever is to move.
    Turns(Seat),
    /// Two play at once: on the halves of the keyboard, on two pads, or on the whole keyboard
    /// and one pad, which takes the second seat.
    Split,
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
}

/// The seating of one game.
#[derive(Default)]
pub(crate) struct Seats {
    /// A release goes to whoever got the press, even if the seating has changed since.
    held: Vec<Held>,
    /// What each seat played with last.
    latest: [Option<(Device, Slot)>; 2],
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
            let (seat, slot, action) = self
                .candidates(device, sharing, devices)
                .into_iter()
                .find_map(|(seat, slot)| Some((seat, slot, bindings.action::<A>(slot, source)?)))?;
            self.held.push(Held { device, source, seat, control: action.index() });
            self.latest[seat.index() % 2] = Some((device, slot));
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

    /// The places that a device may stand for, in order of precedence.
    fn candidates(&self, device: Device, sharing: Sharing, devices: &Devices) -> [(Seat, Slot); 2] {
        let two_pads = devices.pads().count() >= 2;
        let second_pad = devices.pads().position(|id| device == Device::Pad(id)) == Some(1);
        match (sharing, device) {
            (Sharing::Turns(_) | Sharing::Split, Device::Pad(_)) if two_pads => {
                [if second_pad { (Seat(1), Slot::SecondPad) } else { (Seat(0), Slot::Pad) }; 2]
            }
            (Sharing::Solo(seat) | Sharing::Turns(seat), _) => [(seat, device.slot()); 2],
            (Sharing::Split, Device::Pad(_)) => [(Seat(1), Slot::Pad); 2],
            (Sharing::Split, Device::Keyboard) if self.has_whole_keyboard(devices) => {
                [(Seat(0), Slot::Keyboard), (Seat(0), Slot::FirstKeys)]
            }
            (Sharing::Split, Device::Keyboard) => {
                [(Seat(0), Slot::FirstKeys), (Seat(1), Slot::SecondKeys)]
            }
        }
    }

    /// A pad that merely lies connected does not take the second half of the keyboard away.
    fn has_whole_keyboard(&self, devices: &Devices) -> bool {
        self.pad(Seat(1)).is_some_and(|id| devices.pads().any(|connected| connected == id))
    }

    pub(crate) fn is_held<A: Action>(&self, seat: Seat, action: A) -> bool {
        self.held.iter().any(|held| (held.seat, held.control) == (seat, action.index()))
    }

    /// Forgets presses whose release went to another screen.
    pub(crate) fn forget_released(&mut self, devices: &Devices) {
        self.held.retain(|held| devices.is_down(held.device, held.source));
    }

    /// The pad that a seat is being played with.
    pub(crate) fn pad(&self, seat: Seat) -> Option<PadId> {
        match self.latest[seat.index() % 2] {
            Some((Device::Pad(id), _)) => Some(id),
            _ => None,
        }
    }

    /// The bindings to show to one of two players who play at once.
    pub(crate) fn split_slot(&self, seat: Seat, devices: &Devices) -> Slot {
        let two_pads = devices.pads().count() >= 2;
        match (seat, self.latest[seat.index() % 2]) {
            (_, Some((Device::Pad(_), slot))) => slot,
            (Seat(0), None) if two_pads => Slot::Pad,
            (_, None) if two_pads => Slot::SecondPad,
            (Seat(0), _) if self.has_whole_keyboard(devices) => Slot::Keyboard,
            (Seat(0), _) => Slot::FirstKeys,
            _ => Slot::SecondKeys,
        }
    }
}
