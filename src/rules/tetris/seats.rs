//! The options that each seat has for itself.

use super::{Config, Handling, Mode, Opponent};
use crate::sim::{BadValue, Config as _, MAX_SEATS, Seat};

/// Each seat's options. Where [`Config`] has a public field for a seat, that field holds instead.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct SeatOptions {
    players: [Opponent; MAX_SEATS],
    handling: [Handling; MAX_SEATS],
    wins: [u8; MAX_SEATS],
    handicaps: [u8; MAX_SEATS],
}

#[expect(deprecated, reason = "the first two seats are in the two-seat arrays")]
impl Config {
    /// The handling of a seat, if a person plays it.
    pub fn handling(&self, seat: Seat) -> Handling {
        let at = seat.index();
        self.handling.get(at).or(self.by_seat.handling.get(at)).copied().unwrap_or_default()
    }

    /// Sets the handling of a seat. A seat that no game has is ignored.
    pub fn set_handling(&mut self, seat: Seat, handling: Handling) {
        let at = seat.index();
        if let Some(slot) = self.handling.get_mut(at).or(self.by_seat.handling.get_mut(at)) {
            *slot = handling;
        }
    }

    /// The rounds that a seat has won before this one.
    pub fn wins(&self, seat: Seat) -> u8 {
        let at = seat.index();
        self.wins.get(at).or(self.by_seat.wins.get(at)).copied().unwrap_or(0)
    }

    /// Sets the rounds that a seat has won before this one. A seat that no game has is ignored.
    pub fn set_wins(&mut self, seat: Seat, wins: u8) {
        let at = seat.index();
        if let Some(slot) = self.wins.get_mut(at).or(self.by_seat.wins.get_mut(at)) {
            *slot = wins;
        }
    }
}

impl Config {
    /// Who plays a seat.
    pub fn played_by(&self, seat: Seat) -> Opponent {
        match seat {
            Seat(1) => self.opponent,
            _ => self.by_seat.players.get(seat.index()).copied().unwrap_or_default(),
        }
    }

    pub(crate) fn set_played_by(&mut self, seat: Seat, player: Opponent) {
        match seat {
            Seat(1) => self.opponent = player,
            _ => self.by_seat.players[seat.index()] = player,
        }
    }

    /// Whether a person plays this seat.
    pub fn is_human(&self, seat: Seat) -> bool {
        self.played_by(seat) == Opponent::Human
    }

    /// The seats that people play.
    pub(crate) fn people(&self) -> impl Iterator<Item = Seat> + Clone {
        Seat::first(self.seats()).filter(|&seat| self.is_human(seat))
    }

    /// Who plays each seat.
    pub(crate) fn line_up(&self) -> impl Iterator<Item = Opponent> + Clone {
        Seat::first(self.seats()).map(|seat| self.played_by(seat))
    }

    /// By how many percent a seat's attacks are weakened.
    pub fn handicap(&self, seat: Seat) -> u8 {
        self.by_seat.handicaps.get(seat.index()).copied().unwrap_or(0)
    }

    pub(crate) fn set_handicap(&mut self, seat: Seat, percent: u8) {
        self.by_seat.handicaps[seat.index()] = percent.min(Self::MAX_HANDICAP);
    }

    /// Gives Versus from 2 to [`Config::MAX_SEATS`] seats. Those that go forget their options.
    pub(crate) fn set_players(&mut self, count: u8) {
        self.players = count.clamp(2, Self::MAX_SEATS);
        let (seats, kept) = (&mut self.by_seat, usize::from(self.players));
        seats.players[kept..].fill(Opponent::Human);
        seats.handling[kept..].fill(Handling::USUAL);
        seats.wins[kept..].fill(0);
        seats.handicaps[kept..].fill(0);
    }

    /// The handling that a seat starts with.
    pub(super) fn handling_of(&self, seat: Seat) -> Handling {
        if self.is_human(seat) { self.handling(seat) } else { Handling::FOR_PROGRAM }
    }

    /// Splits a value that is one word for all seats, or one for each.
    pub(super) fn per_seat<'a>(&self, text: &'a str) -> Result<Vec<(Seat, &'a str)>, BadValue> {
        let words = words(text);
        if words.len() != 1 && words.len() != usize::from(self.players) {
            let cause = format_args!("expected one value, or one for each seat ({})", self.players);
            return Err(BadValue::new(cause));
        }
        Ok(Seat::first(self.players).zip(words.into_iter().cycle()).collect())
    }

    /// A value for each seat, as a header gives it.
    pub(super) fn seat_values<T: ToString>(&self, value: impl Fn(Seat) -> T) -> Vec<String> {
        Seat::first(self.players).map(|seat| value(seat).to_string()).collect()
    }

    /// Reads one player for all of the opponents, one for each of them, or one for each seat.
    pub(super) fn read_line_up(&mut self, text: &str) -> Result<(), BadValue> {
        let text = text.to_ascii_lowercase().replace("cpu ", "");
        let given: Vec<Opponent> =
            words(&text).into_iter().map(str::parse).collect::<Result<_, _>>()?;
        let seats = usize::from(self.players);
        let first = match given.len() {
            count if count == 1 || count == seats - 1 => 1,
            count if count == seats => 0,
            // A flag is first checked alone, before the number of players is known.
            2.. if self.mode != Mode::Versus => return Ok(()),
            count => {
                return Err(BadValue::new(format_args!(
                    "expected one value, or one for each opponent, but there are {count} values and {seats} players"
                )));
            }
        };
        for (seat, player) in Seat::first(self.players).skip(first).zip(given.into_iter().cycle()) {
            self.set_played_by(seat, player);
        }
        Ok(())
    }

    pub(super) fn write_line_up(&self) -> String {
        let first = usize::from(self.is_human(Seat(0)));
        self.seat_values(|seat| self.played_by(seat))[first..].join(" ")
    }
}

/// The items of a list, with spaces or commas between them.
fn words(text: &str) -> Vec<&str> {
    text.split(|it: char| it == ',' || it.is_whitespace()).filter(|it| !it.is_empty()).collect()
}
