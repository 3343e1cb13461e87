//! The choices before a game.

use super::screens::position_editor::Editor;
use super::{Twenty48View, attract, lessons};
use crate::games::twenty48::settings;
use crate::rules::twenty48::Game;
use crate::session::Launch;
use crate::views::{
    Attract, Context, Flow, GameMenu, Lesson, Row, View, mistakes, people_in, progress, train,
};

impl GameMenu for Twenty48View {
    const TAGLINE: &'static str = "One board, two players";
    const LESSONS: &'static [Lesson] = lessons::LESSONS;

    fn setup(cx: &Context) -> Vec<Row> {
        let help = "Lay out the tiles by hand, and play from there.";
        let editor = Row::button("Set up a position", help, |cx| Flow::push(Editor::new(cx)));
        let help = "Try your own mistakes again, and see your progress.";
        let train =
            train::row(help, Self::HUE, || vec![mistakes::row::<Self>(), progress::row::<Self>()]);
        settings::rows(&cx.settings).map(Row::Setting).chain([editor, train]).collect()
    }

    fn people(cx: &Context) -> usize {
        people_in::<Game>(&settings::options(&cx.settings))
    }

    fn launch(cx: &mut Context) -> Result<Launch<Game>, String> {
        Ok(Launch::new(settings::options(&cx.settings), cx.fresh_seed()))
    }

    fn attract() -> Box<dyn Attract> {
        Box::new(attract::Demo::new())
    }
}
