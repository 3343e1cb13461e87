//! What the arcade's menus show of a game.

use super::{Context, Row, View};
use crate::gfx::{Canvas, Hue, Rect};
use crate::input::{Action, Scheme};
use crate::session::{Game, Launch};
use crate::sim::{Config, Rules, Seat};
use crate::store::Setting;

/// The width and height of a cabinet's screen.
pub(crate) const ATTRACT_SIZE: (i32, i32) = (96, 84);

/// A game's cabinet, set-up screen and lessons.
pub(crate) trait GameMenu: View {
    /// A few words under the cabinet.
    const TAGLINE: &'static str;
    const LESSONS: &'static [Lesson];
    /// The controls of the game's own screens, which can then be rebound too.
    const OTHER_SCHEMES: &'static [&'static Scheme] = &[];

    /// The rows of the set-up screen, below Start. It is asked again after each change.
    fn setup(cx: &Context) -> Vec<Row>;

    /// How many people the set-up screen has a name for.
    fn people(_cx: &Context) -> usize {
        1
    }

    /// The game's rows in the options screen.
    fn options(_cx: &Context) -> Vec<Row> {
        Vec::new()
    }

    /// A new game as set up, or why there can be none.
    fn launch(cx: &mut Context) -> Result<Launch<Self::Rules>, String>;

    fn attract() -> Box<dyn Attract>;
}

pub(crate) fn people_in<G: Game>(config: &G::Config) -> usize {
    Seat::first(config.seats()).filter(|&seat| G::is_human(config, seat)).count()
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    /// On the street.
    Cabinet,
    /// Reached from another game's set-up screen.
    Inside,
}

/// A [`GameMenu`] with its types erased, for the screens that list every game.
pub(crate) struct GameInfo {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) tagline: &'static str,
    pub(crate) hue: Hue,
    pub(crate) place: Place,
    pub(crate) scheme: &'static Scheme,
    pub(crate) other_schemes: &'static [&'static Scheme],
    pub(crate) settings: &'static [&'static Setting],
    pub(crate) attract: fn() -> Box<dyn Attract>,
    pub(crate) options: fn(&Context) -> Vec<Row>,
}

impl GameInfo {
    pub(crate) const fn of<V: GameMenu>(place: Place) -> Self {
        Self {
            name: V::Rules::NAME,
            title: V::Rules::TITLE,
            tagline: V::TAGLINE,
            hue: V::HUE,
            place,
            scheme: V::Action::SCHEME,
            other_schemes: V::OTHER_SCHEMES,
            settings: V::Rules::SETTINGS,
            attract: V::attract,
            options: V::options,
        }
    }
}
