//! The games as the shared screens see them, with their types erased.

use std::any::Any;
use std::collections::HashSet;

use super::Host;
use super::Place;
use super::play::PlayScene;
use super::replay::{Replay, Viewer};
use super::review::{self, coached::Coached};
use super::{GameMenu, PartyMenu, Sharing, View};
use crate::gfx::Hue;
use crate::input::{Action, Anywhere, InPlay, Nav, Scheme};
use crate::net::PartyGames;
use crate::session::{Files, Game, KNOWN_NAMES, Launch, NAMES, OnlineRound, Session, Wording};
use crate::sim::{LineError, Rules, Seat};
use crate::store::{Archive, Card, Splits};
use crate::store::{Declared, FileError, Home, RecordFile, RecordOut, Setting, Store};
use crate::ui::preferences::{DISPLAY, GAMEPAD, PARTY, SOUND, WINDOW};
use crate::ui::{Context, GameKey, Screen};

type OpenScene = fn(Box<dyn Any>, Files, &mut Context) -> Box<dyn Screen>;
type OpenRound =
    fn(OnlineRound, Option<RecordOut>, &mut Context) -> Result<Box<dyn Screen>, LineError>;
type PrintReview =
    fn(&RecordFile, &Archive, bool, &dyn Fn(usize, usize)) -> Result<String, FileError>;
type Loaded<T> = Result<Box<T>, FileError>;

/// A game's row in the table of games.
pub(crate) struct GameInfo {
    pub(super) key: GameKey,
    /// The word on its records' `game` line.
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    pub(super) hue: Hue,
    pub(super) wording: Wording,
    pub(super) scheme: &'static Scheme,
    pub(super) touch_help: &'static [(&'static str, &'static str)],
    pub(super) touch_wording: &'static [(&'static str, &'static str)],
    settings: &'static [&'static Setting],
    pub(super) menu: GameMenu,
    pub(super) splits: fn(&RecordFile, Seat) -> Splits,
    /// Takes a `Launch` of this game.
    pub(super) play: OpenScene,
    pub(super) play_online: OpenRound,
    /// Gives a `Launch` of this game.
    pub(super) load: fn(&RecordFile) -> Loaded<dyn Any>,
    pub(crate) replay: fn(&RecordFile, &mut Context) -> Loaded<dyn Replay>,
    pub(crate) print_review: Option<PrintReview>,
    pub(super) sharing: Sharing,
}

impl GameInfo {
    pub(crate) const fn of<V: View>(menu: GameMenu) -> Self {
        Self {
            key: GameKey::of::<V::Rules>(),
            name: V::Rules::NAME,
            title: V::Rules::TITLE,
            hue: V::HUE,
            wording: V::Rules::WORDING,
            scheme: V::Action::SCHEME,
            touch_help: V::TOUCH_HELP,
            touch_wording: V::TOUCH_WORDING,
            settings: V::Rules::SETTINGS,
            menu,
            splits: |file, seat| Splits::of(file.load().ok(), seat, V::Rules::splits),
            play: |launch, files, cx| {
                let launch = launch.downcast().expect("a launch comes with its game's key");
                let session =
                    Session::new(*launch, files, cx.archive.clone(), &cx.settings, cx.programs);
                Box::new(PlayScene::<V>::of(session, cx))
            },
            play_online: |round, record, cx| {
                let session = Session::online(&round, record, Some(cx.archive.clone()))?;
                Ok(Box::new(PlayScene::<V>::of(session, cx)))
            },
            load: |file| Ok(Box::new(Launch::<V::Rules>::of(file.load()?))),
            replay: |file, cx| Ok(Box::new(Viewer::<V>::new(file.load()?, cx))),
            print_review: None,
            sharing: Sharing::NONE,
        }
    }

    pub(crate) const fn with_coach<G: Coached>(self) -> Self {
        Self { print_review: Some(review::print::<G>), ..self }
    }

    pub(crate) const fn with_sharing(self, sharing: Sharing) -> Self {
        Self { sharing, ..self }
    }
}

/// The table of games.
#[derive(Clone, Copy)]
pub(crate) struct Catalogue(pub(crate) &'static [GameInfo]);

impl Catalogue {
    pub(super) fn get(self, key: GameKey) -> &'static GameInfo {
        self.0.iter().find(|game| game.key == key).expect("every game is in the table")
    }

    pub(super) fn named(self, name: &str) -> Option<&'static GameInfo> {
        self.0.iter().find(|game| game.name == name)
    }

    /// The games on the street, from the left.
    pub(super) fn cabinets(self) -> impl Iterator<Item = &'static GameInfo> {
        self.0.iter().filter(|game| game.menu.place == Place::Cabinet)
    }

    /// The game on whose cabinet this one is played, which may be itself.
    pub(super) fn cabinet_of(self, game: &'static GameInfo) -> &'static GameInfo {
        if let Place::Inside(cabinet) = game.menu.place { self.get(cabinet) } else { game }
    }

    pub(super) fn is_on_cabinet(self, card: &Card, cabinet: &GameInfo) -> bool {
        self.named(&card.game).is_some_and(|game| self.cabinet_of(game).key == cabinet.key)
    }

    /// The game that a record belongs to.
    pub(crate) fn game_of(self, file: &RecordFile) -> Result<&'static GameInfo, FileError> {
        self.named(&file.game).ok_or_else(|| file.unknown_game(self.0.iter().map(|game| game.name)))
    }

    /// The games that rooms play, in the order of their numbers in the protocol.
    pub(crate) fn party_menus(self) -> impl Iterator<Item = (GameKey, &'static PartyMenu)> {
        self.0.iter().filter_map(|game| Some((game.key, game.menu.party.as_ref()?)))
    }

    pub(crate) fn party_games(self) -> PartyGames {
        PartyGames(self.party_menus().map(|(_, menu)| &menu.kind).collect())
    }

    /// Opens a player's files, knowing every game's settings and controls.
    pub(crate) fn open_store(self, home: Home) -> Store {
        let shared = DISPLAY.into_iter().chain(WINDOW).chain(SOUND).chain(GAMEPAD).chain(&NAMES);
        let settings = (shared.chain([&KNOWN_NAMES]).chain(PARTY))
            .chain(self.0.iter().flat_map(|game| game.settings.iter().copied()));
        let used = (self.0.iter())
            .flat_map(|game| [&game.scheme].into_iter().chain(game.menu.other_schemes).copied())
            .chain([InPlay::SCHEME, Nav::SCHEME, Anywhere::SCHEME]);
        // A race has the controls of its game.
        let mut names = HashSet::new();
        let schemes = used.filter(|scheme| names.insert(scheme.name));
        Store::open(home, Declared { settings: settings.collect(), schemes: schemes.collect() })
    }

    pub(crate) fn context(self, host: Host, seed: u64) -> Context {
        let Host { home, jobs, network, programs, capabilities } = host;
        let store = self.open_store(home);
        Context::new(store, jobs, network, programs, capabilities, self.party_games(), seed)
    }
}
