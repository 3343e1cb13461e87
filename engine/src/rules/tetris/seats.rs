//! The options that each seat has for itself.

use super::config::SeatOptions;
use super::{Config, Handling, Mode, Opponent};
use crate::sim::{BadValue, Config as _, Seat, Team, Teams};

#[doc(hidden)]
impl Config {
    /// A seat that no game has is at its defaults.
    fn seat(&self, seat: Seat) -> SeatOptions {
        self.seat_options.get(seat.index()).copied().unwrap_or_default()
    }

    /// A seat that no game has is ignored.
    fn change_seat(&mut self, seat: Seat, change: impl FnOnce(&mut SeatOptions)) {
        self.seat_options.get_mut(seat.index()).map(change);
    }

    /// The handling of a seat, if a person plays it.
    pub fn handling(&self, seat: Seat) -> Handling {
        self.seat(seat).handling
    }

    /// Sets the handling of a seat.
    pub fn set_handling(&mut self, seat: Seat, handling: Handling) {
        self.change_seat(seat, |it| it.handling = handling);
    }

    /// The rounds that a seat has won before this one.
    pub fn wins(&self, seat: Seat) -> u8 {
        self.seat(seat).wins
    }

    /// Sets the rounds that a seat has won before this one.
    pub fn set_wins(&mut self, seat: Seat, wins: u8) {
        self.change_seat(seat, |it| it.wins = wins);
    }

    /// The same options, with each seat's wins changed.
    pub fn with_wins(&self, wins: impl Fn(Seat) -> u8) -> Self {
        let mut config = self.clone();
        Seat::first(self.seats()).for_each(|seat| config.set_wins(seat, wins(seat)));
        config
    }

    /// A seat's team, if the game has teams.
    pub fn team(&self, seat: Seat) -> Option<Team> {
        self.teams.of(seat)
    }

    /// Reads a team for each seat.
    pub(super) fn read_teams(&mut self, text: &str) -> Result<(), BadValue> {
        let teams: Vec<Team> = words(text).into_iter().map(str::parse).collect::<Result<_, _>>()?;
        let (count, seats) = (teams.len(), self.players);
        if count != usize::from(seats) {
            let cause =
                format_args!("expected a team for each of {seats} players, but found {count}");
            return Err(BadValue::new(cause));
        }
        self.teams = Teams::new(teams.into_iter().map(Some)).map_err(BadValue::new)?;
        Ok(())
    }

    /// The number of players that a list of teams is for, or the nearest that Versus seats.
    pub fn players_in(teams: &str) -> u8 {
        words(teams).len().clamp(2, Self::MAX_SEATS.into()) as u8
    }

    /// Who plays a seat.
    pub fn played_by(&self, seat: Seat) -> Opponent {
        self.seat(seat).played_by
    }

    /// Sets who plays a seat.
    pub fn set_played_by(&mut self, seat: Seat, player: Opponent) {
        self.change_seat(seat, |it| it.played_by = player);
    }

    /// Whether a person plays this seat.
    pub fn is_human(&self, seat: Seat) -> bool {
        self.played_by(seat) == Opponent::Human
    }

    /// The seats that people play.
    pub fn people(&self) -> impl Iterator<Item = Seat> + Clone {
        Seat::first(self.seats()).filter(|&seat| self.is_human(seat))
    }

    /// Who plays each seat.
    pub fn line_up(&self) -> impl Iterator<Item = Opponent> + Clone {
        Seat::first(self.seats()).map(|seat| self.played_by(seat))
    }

    /// By how many percent a seat's attacks are weakened.
    pub fn handicap(&self, seat: Seat) -> u8 {
        self.seat(seat).handicap
    }

    pub fn set_handicap(&mut self, seat: Seat, percent: u8) {
        self.change_seat(seat, |it| it.handicap = percent.min(Self::MAX_HANDICAP));
    }

    /// Gives Versus from 2 to [`Config::MAX_SEATS`] seats. Those that go forget their options,
    /// and the teams are dissolved.
    pub fn set_players(&mut self, count: u8) {
        self.teams = Teams::default();
        self.players = count.clamp(2, Self::MAX_SEATS);
        self.seat_options[usize::from(self.players)..].fill(SeatOptions::default());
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
