//! What the players are called.

use std::fmt::{self, Display};

use super::Game;
use crate::sim::{Config, Kind, Names, Seat, Timeline, Value};
use crate::store::{Setting, Settings, StoredGame};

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

/// The names that the people of a game have chosen. A setting at its default does not count.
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

/// The people who play at this screen, by the names that they have chosen.
#[derive(Clone)]
pub(crate) struct People {
    /// The name of whoever is the first player now.
    first: Option<String>,
    pub(crate) names: Vec<String>,
}

impl People {
    pub(crate) fn of(settings: &Settings) -> Self {
        let chosen = |setting: &Setting| {
            Some(settings.text(setting).to_owned()).filter(|name| name != setting.default_text())
        };
        let names = NAMES.iter().filter_map(chosen).chain(known_names(settings)).collect();
        Self { first: chosen(&NAMES[0]), names }
    }

    /// The seat that the first player had in a game, among `seats`, which people played here.
    ///
    /// It is the seat with their name, or else the first one, unless that has the name of someone
    /// else who plays here.
    pub(crate) fn own_seat(&self, game: &StoredGame, seats: &[u8]) -> Option<u8> {
        let name = |seat: &&u8| game.names.get(Seat(**seat));
        let named =
            seats.iter().find(|it| self.first.is_some() && name(it) == self.first.as_deref());
        let is_free = |seat: &&u8| self.names.iter().all(|other| Some(&**other) != name(seat));
        named.or(seats.first().filter(is_free)).copied()
    }
}

/// What a seat is called: by its player's choice, or else by its game.
pub(crate) fn name_of<G: Game>(timeline: &Timeline<G>, seat: Seat) -> impl Display {
    fmt::from_fn(move |f| match timeline.names().get(seat) {
        Some(name) => f.write_str(name),
        None => G::default_name(timeline.config(), seat, f),
    })
}

/// The name of a seat's team, or of its player if they have no team-mate.
pub(crate) fn side_name<G: Game>(timeline: &Timeline<G>, seat: Seat) -> String {
    let teams = G::teams(timeline.config());
    let team = teams.of(seat).filter(|_| teams.allies(seat).len() > 1);
    team.map_or_else(|| name_of(timeline, seat).to_string(), |team| team.to_string())
}
