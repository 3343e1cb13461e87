//! The players' names and colours, as a record keeps them.

use std::fmt::{self, Display};

use super::{BadValue, Header, LineError, MAX_SEATS, Seat, quote, read_free_text, split_word};

/// The most characters in a player's name.
pub const MAX_NAME: usize = 16;
pub(super) const KEY: &str = "player";
pub(super) const COLOUR_KEY: &str = "colour";

/// A name for each seat that has one. The others go by their game's default, such as `Player 0`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Names {
    names: [String; MAX_SEATS],
    /// For each seat whose player brought another colour from a room.
    colours: [Option<u8>; MAX_SEATS],
}

impl Names {
    pub fn get(&self, seat: Seat) -> Option<&str> {
        self.names.get(seat.index()).map(String::as_str).filter(|name| !name.is_empty())
    }

    /// The name is cut to length, and loses any control characters.
    pub fn set(&mut self, seat: Seat, name: &str) {
        let name: String =
            name.trim().chars().filter(|it| !it.is_control()).take(MAX_NAME).collect();
        if let Some(slot) = self.names.get_mut(seat.index()) {
            name.trim().clone_into(slot);
        }
    }

    /// The number of the seat whose usual colour this seat has, below [`MAX_SEATS`].
    pub fn colour(&self, seat: Seat) -> u8 {
        self.colours.get(seat.index()).copied().flatten().unwrap_or(seat.0) % MAX_SEATS as u8
    }

    pub fn set_colour(&mut self, seat: Seat, colour: u8) {
        if let Some(slot) = self.colours.get_mut(seat.index()) {
            *slot = (colour != seat.0).then_some(colour);
        }
    }

    pub(super) fn from_header(header: &Header<'_>, seats: u8) -> Result<Self, LineError> {
        let mut names = Self::default();
        header.each(KEY, |value| {
            let (seat, name) = split_word(value);
            let seat =
                seat.parse().map(Seat).map_err(|_| BadValue::expected("SEAT NAME", value))?;
            let name = read_free_text(name, MAX_NAME)?;
            if seat.0 >= seats {
                return Err(BadValue::new(format_args!("this game has no seat {seat}")));
            } else if names.get(seat).is_some() {
                return Err(BadValue::new(format_args!("seat {seat} has a name already")));
            }
            names.set(seat, &name);
            match names.get(seat) {
                Some(kept) if kept == name.trim() => Ok(()),
                _ => Err(BadValue::expected(format_args!("1 to {MAX_NAME} characters"), &name)),
            }
        })?;
        header.each(COLOUR_KEY, |value| {
            let (seat, colour) = split_word(value);
            match (seat.parse::<u8>(), colour.parse::<u8>()) {
                (Ok(seat), Ok(colour)) if seat < seats && usize::from(colour) < MAX_SEATS => {
                    names.set_colour(Seat(seat), colour);
                    Ok(())
                }
                _ => {
                    Err(BadValue::expected("a seat of this game, and a colour from 0 to 7", value))
                }
            }
        })?;
        Ok(names)
    }
}

/// Its lines in a header.
impl Display for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut named = self.names.iter().enumerate().filter(|(_, name)| !name.is_empty());
        named.try_for_each(|(seat, name)| writeln!(f, "{KEY} {seat} {}", quote(name)))?;
        let mut colours =
            (0..).zip(self.colours).filter_map(|(seat, it): (u8, _)| Some((seat, it?)));
        colours.try_for_each(|(seat, colour)| writeln!(f, "{COLOUR_KEY} {seat} {colour}"))
    }
}

/// Short, each with its own first letter, and none of them a person's.
pub const CPU_NAMES: [&str; 16] = [
    "Amp", "Byte", "Cog", "Diode", "Fuse", "Gizmo", "Hex", "Jolt", "Laser", "Modem", "Node",
    "Pixel", "Relay", "Servo", "Turbo", "Volt",
];
