//! The list of games. A new game adds one row here.

use std::any::Any;

use super::play::{Keeping, PlayScene, card_with_scores};
use super::replay::{Replay, Viewer};
use super::setup::Setup;
use crate::gfx::Hue;
use crate::input::{Action, Anywhere, InPlay, Nav, Scheme};
use crate::sim::Rules;
use crate::store::{Card, Declared, LoadError, RecordFile, Setting};
use crate::views::preferences::{DISPLAY, GAMEPAD, NAMES, SOUND};
use crate::views::{Attract, Context, Launch, Row, Screen, View};

pub(crate) const GAMES: &[Game] = &[
    Game::of::<crate::views::tetris::TetrisView>(Place::Cabinet),
    //
    Game::of::<crate::views::twenty48::Twenty48View>(Place::Cabinet),
    //
    Game::of::<crate::views::myblock::DesignerView>(Place::Cabinet),
    Game::of::<crate::views::myblock::SurveyView>(Place::Inside),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// On the street.
    Cabinet,
    /// Reached from another game's set-up screen.
    Inside,
}

type OpenScene = fn(Box<dyn Any>, Keeping, &mut Context) -> Box<dyn Screen>;
type Loaded<T> = Result<Box<T>, LoadError>;

/// A [`View`] with its types erased.
pub(crate) struct Game {
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    pub(super) tagline: &'static str,
    pub(super) hue: Hue,
    pub(super) place: Place,
    pub(super) scheme: &'static Scheme,
    other_schemes: &'static [&'static Scheme],
    settings: &'static [&'static Setting],
    pub(super) attract: fn() -> Box<dyn Attract>,
    pub(super) options: fn(&Context) -> Vec<Row>,
    pub(super) lobby: fn() -> Box<dyn Screen>,
    /// Takes a `Launch` of this game.
    pub(super) play: OpenScene,
    /// Gives a `Launch` of this game.
    pub(super) load: fn(&RecordFile) -> Loaded<dyn Any>,
    pub(crate) replay: fn(&RecordFile, &mut Context) -> Loaded<dyn Replay>,
    /// Takes a `Timeline` of this game.
    pub(crate) card: fn(&dyn Any, &mut Context) -> Card,
}

impl Game {
    const fn of<V: View>(place: Place) -> Self {
        Self {
            name: V::Rules::NAME,
            title: V::TITLE,
            tagline: V::TAGLINE,
            hue: V::HUE,
            place,
            scheme: V::Action::SCHEME,
            other_schemes: V::OTHER_SCHEMES,
            settings: V::SETTINGS,
            attract: V::attract,
            options: V::options,
            lobby: || Box::new(Setup::<V>::new()),
            play: |launch, keeping, cx| {
                let launch = launch.downcast().expect("a launch is filed under its game's name");
                Box::new(PlayScene::<V>::new(*launch, keeping, cx))
            },
            load: |file| Ok(Box::new(Launch::<V>::of(file.load()?))),
            replay: |file, cx| Ok(Box::new(Viewer::<V>::new(file.load()?, cx))),
            card: |timeline, cx| {
                card_with_scores::<V>(timeline.downcast_ref().expect("the game's own timeline"), cx)
            },
        }
    }
}

pub(crate) fn find(name: &str) -> Option<&'static Game> {
    GAMES.iter().find(|game| game.name == name)
}

/// The game that a record belongs to.
pub(crate) fn game_of(file: &RecordFile) -> Result<&'static Game, LoadError> {
    find(&file.game).ok_or_else(|| file.unknown_game(GAMES.iter().map(|game| game.name)))
}

pub(crate) fn declared() -> Declared {
    let shared = DISPLAY.into_iter().chain(SOUND).chain(GAMEPAD).chain(&NAMES);
    let settings = shared.chain(GAMES.iter().flat_map(|game| game.settings.iter().copied()));
    let schemes = GAMES
        .iter()
        .flat_map(|game| [game.scheme].into_iter().chain(game.other_schemes.iter().copied()))
        .chain([InPlay::SCHEME, Nav::SCHEME, Anywhere::SCHEME]);
    Declared { settings: settings.collect(), schemes: schemes.collect() }
}
