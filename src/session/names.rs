//! What the players are called.

use std::fmt::{self, Display};

use super::Game;
use crate::sim::{Config, Kind, Names, Seat, Timeline, Value};
use crate::store::{Setting, Settings};

pub(crate) const KNOWN_NAMES: Setting = Setting {
    path: "players.known",
    label: "Known names",
    help: "The names that the set-up screens offer, with commas between them.",
    kind: Kind::Text { default: "" },
};

/// The names of the people at this screen, in the order of their seats.
pub(crate) const NAMES: [Setting; 4] = [
    Setting {
        path: "players.first",
        label: "First player",
        help: "The name of the first player, or of one who plays alone.",
        kind: Kind::Text { default: "Player" },
    },
    Setting {
        path: "players.second",
        label: "Second player",
        help: "The name of the second player.",
        kind: Kind::Text { default: "Guest" },
    },
    Setting {
        path: "players.third",
        label: "Third player",
        help: "The name of the third player.",
        kind: Kind::Text { default: "Guest 2" },
    },
    Setting {
        path: "players.fourth",
        label: "Fourth player",
        help: "The name of the fourth player.",
        kind: Kind::Text { default: "Guest 3" },
    },
];

/// The names that the people of a game have chosen. A setting at its default is no choice.
pub(crate) fn chosen_names<G: Game>(config: &G::Config, settings: &Settings) -> Names {
    let mut names = Names::default();
    let people = Seat::first(config.seats()).filter(|&seat| G::is_human(config, seat));
    for (seat, setting) in people.zip(&NAMES) {
        if settings.text(setting) != setting.default_text() {
            names.set(seat, settings.text(setting));
        }
    }
    names
}

/// The names that have been used before, the latest first.
pub(crate) fn known_names(settings: &Settings) -> Vec<String> {
    let names = settings.text(&KNOWN_NAMES).split(',').map(str::trim);
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

/// A name with a comma in it is left out, since it would come back as two.
pub(crate) fn set_known_names(settings: &mut Settings, names: &[String]) {
    let names: Vec<&str> =
        names.iter().map(String::as_str).filter(|it| !it.contains(',')).collect();
    settings.set(&KNOWN_NAMES, Value::Text(names.join(", ")));
}

/// What a seat is called: by its player's choice, or else by its game.
pub(crate) struct Name<'a, G: Game> {
    timeline: &'a Timeline<G>,
    seat: Seat,
}

pub(crate) fn name_of<G: Game>(timeline: &Timeline<G>, seat: Seat) -> Name<'_, G> {
    Name { timeline, seat }
}

impl<G: Game> Display for Name<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.timeline.names().get(self.seat) {
            Some(name) => f.write_str(name),
            None => G::default_name(self.timeline.config(), self.seat, f),
        }
    }
}
