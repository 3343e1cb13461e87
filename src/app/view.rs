//! The `View` trait: a game's input, animation and drawing.

use super::Play;
use crate::audio::Tune;
use crate::gfx::{Canvas, Hue, Rect};
use crate::input::{Action, Event, Input};
use crate::session::Game;
use crate::sim::{Rules, Seat, SeatSet, Timeline};
use crate::ui::{Clipping, Context, Flow, Hints, Screen, TouchLayout};

type OpenReview<R> = fn(Timeline<R>) -> Box<dyn Screen>;

/// A game in the window. A view holds only display and input state, such as
/// animation, a cursor or a hint. The state of the game is in the timeline.
pub(crate) trait View: Sized + 'static {
    type Rules: Game;
    type Action: Action;

    const HUE: Hue;
    const TUNE: Tune;
    /// `Some(review::open::<Self>)` for a game that has a coach.
    const REVIEW: Option<OpenReview<Self::Rules>> = None;
    /// For a game that players share in a notation of their own.
    const NOTATION: Option<Notation<Self::Rules>> = None;
    /// Where the result goes if the finished game should stay in view. It grows downwards to fit.
    const RESULT_AREA: Option<Rect> = None;
    /// The Controls page of How to play on a touch screen: a gesture or a button, and what it does.
    const TOUCH_HELP: &'static [(&'static str, &'static str)] = &[];
    /// Sentences of the lessons, each with what a touch screen says in its place.
    const TOUCH_WORDING: &'static [(&'static str, &'static str)] = &[];

    /// The timeline may be at any tick.
    fn new(timeline: &Timeline<Self::Rules>, role: Role<'_, Self::Rules>, cx: &mut Context)
    -> Self;

    /// After a restart, takes from the view before it whatever is still of use.
    fn inherit(&mut self, _earlier: Self) {}

    /// Looks up the best result again, since the replays had not been read when the view was made.
    fn find_best(&mut self, _timeline: &Timeline<Self::Rules>, _cx: &Context) {}

    /// Sees each event of live play first, for the mouse, for Esc to cancel a drag, or for a
    /// dialog. Returning a flow consumes the event.
    fn intercept(&mut self, _event: &Event, _play: &mut Play<'_, Self::Rules>) -> Option<Flow> {
        None
    }

    /// See [`Screen::captures_keys`].
    fn captures_keys(&self) -> bool {
        false
    }

    /// Whether the game's time stands still, though the view takes input and gives commands.
    fn holds_clock(&self) -> bool {
        false
    }

    /// An action in live play. It comes as it is made, between ticks.
    fn input(&mut self, input: Input<Self::Action>, play: &mut Play<'_, Self::Rules>) -> Flow;

    /// Live play starts, or goes on after a countdown, a pause, a rewind or another screen.
    /// Presses and releases were not delivered meanwhile: compare with [`Play::is_held`].
    fn resume(&mut self, _play: &mut Play<'_, Self::Rules>) {}

    /// Called once per tick of live play, before the bots and the rules are ticked.
    fn update(&mut self, _play: &mut Play<'_, Self::Rules>) -> Flow {
        Flow::Stay
    }

    /// In a turn-based game, whether the last move has been shown for long enough.
    fn is_ready_for_bot(&self, _cx: &Context) -> bool {
        true
    }

    /// Starts motion and sound for an event, in play and in replays. `state` is the state after
    /// the command or tick that it came from.
    fn react(
        &mut self,
        event: &<Self::Rules as Rules>::Event,
        state: &Self::Rules,
        cx: &mut Context,
    );

    /// Once a tick unless paused, also after the game has ended.
    fn animate(&mut self, state: &Self::Rules, cx: &mut Context);

    /// The timeline jumped, by undo, redo or a seek: drop animations and hints.
    fn resync(&mut self, timeline: &Timeline<Self::Rules>);

    /// Draws every pixel, without allocating. The bar of hints covers `y` 344 and below, and a
    /// replay's seek bar 334 and below.
    fn draw(&self, canvas: &mut Canvas, timeline: &Timeline<Self::Rules>, cx: &Context);

    /// Draws the paused game, when its policy hides it.
    fn draw_hidden(&self, canvas: &mut Canvas, timeline: &Timeline<Self::Rules>, cx: &Context) {
        self.draw(canvas, timeline, cx);
    }

    /// Whether nothing moves, so that ticks need no new frame.
    fn is_still(&self) -> bool {
        false
    }

    /// The controls for the bar, most needed first. The scene adds undo and pause. It draws no
    /// bar while [`View::captures_keys`] holds, since a dialog brings its own.
    fn hints(&self, state: &Self::Rules, hints: &mut Hints<'_>);

    /// See [`Screen::touch_layout`].
    fn touch_layout(&self, _state: &Self::Rules) -> TouchLayout {
        TouchLayout::default()
    }

    /// Actions for the pause menu, so that arrows and Enter reach them on any keyboard.
    fn pause_items(&self, _state: &Self::Rules) -> Vec<(Self::Action, &'static str)> {
        Vec::new()
    }

    /// The player has chosen to leave. A view with a question opens it and returns true, and
    /// later leaves by itself.
    fn asks_before_leaving(&mut self, _play: &mut Play<'_, Self::Rules>) -> bool {
        false
    }

    /// Whether Ctrl+V has a use in this game. If so, it also ends a pause.
    fn takes_paste(&self) -> bool {
        false
    }

    fn paste(&mut self, _text: &str, _play: &mut Play<'_, Self::Rules>) {}

    /// What Ctrl+C copies, in play and in a replay.
    fn copy(_timeline: &Timeline<Self::Rules>) -> Option<Clipping> {
        None
    }
}

/// How a whole game is written for other programs.
pub(crate) struct Notation<R: Rules> {
    /// With its article, such as `a fumen`.
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    /// One seat's game on one line, or why it cannot be written.
    pub(crate) write: fn(&Timeline<R>, Seat) -> Result<Notated, String>,
}

/// A game in its [`Notation`].
pub(crate) struct Notated {
    pub(crate) text: String,
    /// What the notation could not hold.
    pub(crate) warning: Option<String>,
}

/// Why a view is made.
pub(crate) enum Role<'a, G: Game> {
    /// With the seats of the people at this screen. A watcher has none.
    Live(&'a G::Extras, SeatSet),
    /// It gets no input and no `update`, so it shows no cursor.
    Replay,
}
