//! What a game gives the arcade, in return for pausing, saving, undo, replays and scores.

use super::{Context, Flow, Play, Row, Screen};
use crate::audio::Tune;
use crate::gfx::{Canvas, Hue, Rect};
use crate::input::{Action, Event, Input, Scheme, Sharing};
use crate::sim::{Report, Rules, Seat, Timeline};
use crate::store::{Score, Setting};
use crate::ui::{Chart, Hints};

/// The width and height of a cabinet's screen.
pub(crate) const ATTRACT_SIZE: (i32, i32) = (96, 84);

type ConfigOf<V> = <<V as View>::Rules as Rules>::Config;
type OpenReview<R> = fn(Timeline<R>) -> Box<dyn Screen>;

/// A game in the window. A value holds only what is for show, or for making the next command:
/// animation, a cursor, a bot. The state of the game is in the timeline.
pub(crate) trait View: Sized + 'static {
    type Rules: Rules + Report;
    type Action: Action;
    /// What a launch needs that must not be in a record, such as the command of a bot.
    type Extras: Clone + Default + 'static;

    const TITLE: &'static str;
    /// A few words under the cabinet.
    const TAGLINE: &'static str;
    const HUE: Hue;
    const TUNE: Tune;
    /// Whether the seed makes any difference.
    const IS_SEEDED: bool = true;
    const LESSONS: &'static [Lesson];
    /// Every setting that the game declares.
    const SETTINGS: &'static [&'static Setting];
    /// The controls of the game's own screens, which can then be rebound too.
    const OTHER_SCHEMES: &'static [&'static Scheme] = &[];
    /// `Some(review::open::<Self>)` for a game that has a coach.
    const REVIEW: Option<OpenReview<Self::Rules>> = None;

    /// The rows of the set-up screen, below Start. It is asked again after each change.
    fn setup(cx: &Context) -> Vec<Row>;

    /// The game's rows in the options screen.
    fn options(_cx: &Context) -> Vec<Row> {
        Vec::new()
    }

    /// A new game as set up, or why there can be none.
    fn launch(cx: &mut Context) -> Result<Launch<Self>, String>;

    fn attract() -> Box<dyn Attract>;

    /// What the lists of saves and replays say.
    fn summary(timeline: &Timeline<Self::Rules>) -> Summary;

    fn sharing(_timeline: &Timeline<Self::Rules>) -> Sharing {
        Sharing::Solo(Seat(0))
    }

    fn manner(_config: &ConfigOf<Self>, _cx: &Context) -> Manner {
        Manner::default()
    }

    /// The next game of a match that a finished game has not decided.
    fn next_round(_timeline: &Timeline<Self::Rules>) -> Option<ConfigOf<Self>> {
        None
    }

    /// The game that "Play again" starts, with a new seed. A match starts from nil.
    fn rematch(config: &ConfigOf<Self>) -> ConfigOf<Self> {
        config.clone()
    }

    /// The timeline may be at any tick.
    fn new(timeline: &Timeline<Self::Rules>, role: Role<'_, Self>, cx: &mut Context) -> Self;

    /// Sees each event of live play first, for the mouse, for Esc to cancel a drag, or for a
    /// dialog. Returning a flow uses the event up.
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

    /// Once a tick of live play, before the rules' tick. Bots move here.
    fn update(&mut self, _play: &mut Play<'_, Self::Rules>) -> Flow {
        Flow::Stay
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

    /// The timeline jumped, by undo, redo or a seek: drop animations, hints and bots' plans.
    fn resync(&mut self, timeline: &Timeline<Self::Rules>);

    /// Draws every pixel, without allocating. The bar of hints covers `y` 344 and below, and a
    /// replay's seek bar 334 and below.
    fn draw(&self, canvas: &mut Canvas, timeline: &Timeline<Self::Rules>, cx: &Context);

    /// Draws the paused game, when [`Manner::hides_when_paused`] is set.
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

    /// Actions for the pause menu, so that arrows and Enter reach them on any keyboard.
    fn pause_items(&self, _state: &Self::Rules) -> Vec<(Self::Action, &'static str)> {
        Vec::new()
    }

    /// The result of a game that is over.
    fn outcome(&self, timeline: &Timeline<Self::Rules>) -> Outcome;
}

/// Why a view is made.
pub(crate) enum Role<'a, V: View> {
    Live(&'a V::Extras),
    /// It gets no input and no `update`, so it needs no bot and shows no cursor.
    Replay,
}

/// A game to be played.
pub(crate) struct Launch<V: View> {
    pub(crate) timeline: Timeline<V::Rules>,
    pub(crate) extras: V::Extras,
}

impl<V: View> Launch<V> {
    pub(crate) fn new(config: ConfigOf<V>, seed: u64) -> Self {
        Self::of(Timeline::new(config, seed))
    }

    pub(crate) fn of(timeline: Timeline<V::Rules>) -> Self {
        Self { timeline, extras: V::Extras::default() }
    }
}

/// How the play scene treats a game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Manner {
    /// It counts down at the start and after a pause.
    pub(crate) counts_down: bool,
    /// The pause screen must not give time to think.
    pub(crate) hides_when_paused: bool,
}

/// A game playing itself on a cabinet. It must be cheap, and start no thread.
pub(crate) trait Attract {
    fn tick(&mut self);

    /// Fills `area`, which has the size [`ATTRACT_SIZE`].
    fn draw(&self, canvas: &mut Canvas, area: Rect);
}

/// A page of "How to play". The last page, the controls, is added for every game.
pub(crate) struct Lesson {
    pub(crate) title: &'static str,
    /// Up to 18 lines of 290 pixels, wrapped.
    pub(crate) text: &'static str,
    /// Draws into an area of 200x220 pixels, given the ticks since the page opened.
    pub(crate) picture: fn(&mut Canvas, Rect, u32),
}

pub(crate) struct Summary {
    /// The mode or size, such as `Sprint`.
    pub(crate) title: String,
    /// How far it has got, such as `32 lines`.
    pub(crate) detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// A person won, or reached the goal.
    Won,
    Lost,
    Drawn,
}

pub(crate) struct Outcome {
    pub(crate) verdict: Verdict,
    /// Up to 24 characters.
    pub(crate) headline: String,
    /// Up to 8 labelled figures.
    pub(crate) facts: Vec<(String, String)>,
    pub(crate) chart: Option<Chart>,
    /// People's results for the tables. The scene drops them if the game is marked.
    pub(crate) scores: Vec<Score>,
}
