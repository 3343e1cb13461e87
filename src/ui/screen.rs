//! The `Screen` trait, and navigation between screens.

use std::any::{Any, TypeId};

use super::{Clipping, Context, TouchLayout};
use crate::audio::Tune;
use crate::gfx::Canvas;
use crate::input::{Event, Scheme};
use crate::net::GameChoice;
use crate::session::{Entrant, Game, Launch, OnlineRound};
use crate::sim::{Config, Seat};
use crate::store::{GameId, RecordOut};

/// Names a game by the type of its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GameKey(TypeId);

impl GameKey {
    pub(crate) const fn of<G: Game>() -> Self {
        Self(TypeId::of::<G>())
    }
}

/// Where to go next.
#[must_use]
pub(crate) enum Flow {
    Stay,
    Push(Box<dyn Screen>),
    /// Takes the place of the top screen.
    Replace(Box<dyn Screen>),
    Pop,
    /// Gives the top screen to the one below, to keep running: see [`Screen::adopt`].
    Background,
    /// To a game's How to play.
    Lessons(GameKey),
    /// To Options, on this game's page if it has one.
    Options(Option<GameKey>),
    /// Into a game, leaving any that is open. Made by [`Flow::play`].
    Play(GameKey, Box<dyn Any>),
    /// Into the saved game in this file.
    Continue(GameId),
    /// To the replay in this file.
    Watch(GameId),
    /// Into a round that a host has started, with the file of `--record`.
    Round(OnlineRound, Option<RecordOut>),
    /// To the join screen of a room at this screen. Made by [`Flow::sit_down`].
    SitDown(GameChoice, Vec<Entrant>),
    Quit,
}

impl Flow {
    pub(crate) fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    pub(crate) fn play<G: Game>(launch: Launch<G>) -> Self {
        Self::Play(GameKey::of::<G>(), Box::new(launch))
    }

    /// Lets people take their seats before a game. `None` if no room can play these options.
    ///
    /// `handicaps` are for the first seats. They stay with their players, who may change seats.
    pub(crate) fn sit_down<G: Game>(
        config: &G::Config,
        handicaps: &[u8],
        cx: &Context,
    ) -> Option<Self> {
        (G::PARTY.check)(config).ok()?;
        let entrant = |seat: Seat| Entrant {
            cpu: G::cpu_level(config, seat),
            team: G::teams(config).of(seat),
            handicap: handicaps.get(seat.index()).copied().unwrap_or(0),
            wins: 0,
        };
        let entrants: Vec<Entrant> = Seat::first(config.seats()).map(entrant).collect();
        // The room can change teams and handicaps, so the options must not fix them.
        let loose =
            Vec::from_iter(entrants.iter().map(|it| Entrant { cpu: it.cpu, ..Entrant::default() }));
        let choice = cx.party_games.choose::<G>((G::PARTY.round)(config, &loose, 0)).ok()?;
        Some(Self::SitDown(choice, entrants))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Music {
    /// Whatever the screen below asks for.
    Inherit,
    Silence,
    Play(Tune),
}

/// A whole screen. Only the top one gets input and ticks, and it draws every pixel.
pub(crate) trait Screen {
    /// The name that `Arcade::screen` returns. Only tests and scripts use it.
    fn name(&self) -> &'static str;

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow;

    fn tick(&mut self, _cx: &mut Context) -> Flow {
        Flow::Stay
    }

    /// A tick while other screens lie over it. Returns true to have them closed.
    fn tick_covered(&mut self, _cx: &mut Context) -> bool {
        false
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context);

    /// The parts of its frame that a phone shows in portrait, and where a finger drags. A dialog
    /// takes their place by itself.
    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        TouchLayout::default()
    }

    /// Whether the picture changes only with input, so that ticks need no new frame.
    fn is_still(&self, _cx: &Context) -> bool {
        false
    }

    /// Whether it needs every key, the mute key included, as while a name is typed.
    fn captures_keys(&self) -> bool {
        false
    }

    /// Whether it waits for a key to bind, which may be F11 too.
    fn is_rebinding(&self) -> bool {
        false
    }

    /// Whether it is a game's set-up screen, to which leaving that game returns.
    fn is_setup(&self) -> bool {
        false
    }

    /// Whether it is a room, which a link must not make the player leave.
    fn is_room(&self) -> bool {
        false
    }

    /// A shortcut has changed a setting that it may show.
    fn settings_changed(&mut self, _cx: &mut Context) {}

    /// The saves, the replays or the solved days have been read, or have changed outside.
    fn library_changed(&mut self, _cx: &mut Context) {}

    /// The controls of a game that is being played on it. Where they use Ctrl or Alt, that key
    /// starts no shortcut.
    fn controls(&self) -> Option<&'static Scheme> {
        None
    }

    /// What Ctrl+C copies when no text field is open.
    fn copy(&self, _cx: &Context) -> Option<Clipping> {
        None
    }

    /// Takes what Ctrl+V pastes when no text field is open. The text is never blank.
    fn paste(&mut self, text: &str, cx: &mut Context) -> Flow {
        refuse_paste(text, cx)
    }

    fn music(&self) -> Music {
        Music::Inherit
    }

    /// It has come to the top: it was pushed, or the screen above it has gone.
    fn enter(&mut self, _cx: &mut Context) {}

    /// The window lost the focus, or a pad was unplugged.
    fn interrupt(&mut self, _cx: &mut Context) {}

    /// Takes the screen above it, which has asked to keep running in the background.
    fn adopt(&mut self, mut screen: Box<dyn Screen>, cx: &mut Context) {
        screen.leave(cx);
    }

    /// What Ctrl+Q opens while this screen is in the stack, if quitting would affect others.
    fn quit_question(&self) -> Option<Box<dyn Screen>> {
        None
    }

    /// It is about to be dropped, perhaps because the program quits. Save any work now.
    fn leave(&mut self, _cx: &mut Context) {}
}

/// Hands the text back to the arcade, which opens it if a game knows its format.
pub(crate) fn refuse_paste(text: &str, cx: &mut Context) -> Flow {
    cx.clipboard.pasted = Some(text.to_owned());
    Flow::Stay
}
