//! The Progress tab of Scores: how the results in one mode have changed over time.

mod figures;
mod graph;
mod series;

use std::sync::Arc;

use self::figures::LONG;
use self::series::Series;
use crate::audio::Cue;
use crate::gfx::{Canvas, Hue, Rect, Style};
use crate::input::{Event, MouseChange, Nav};
use crate::store::PastResult;
use crate::ui::{Context, Counted, Flow, Hints, TouchLayout};

/// The panel that both tabs are drawn in.
pub(super) const PANEL: Rect = Rect::new(12, 40, 616, 296);

pub(super) struct Progress {
    /// Everyone's results, the oldest first.
    results: Vec<Arc<PastResult>>,
    /// Whose results are shown, if not everyone's.
    pub(super) player: Option<String>,
    has_several_players: bool,
    series: Series,
    shown: usize,
}

impl Progress {
    /// `None` if there are no results. It shows everyone's unless `player` has some.
    pub(super) fn new(
        results: Vec<Arc<PastResult>>,
        player: Option<String>,
        cx: &Context,
    ) -> Option<Self> {
        let player = player.filter(|player| results.iter().any(|it| it.score.name == *player));
        let is_shown =
            |it: &&Arc<PastResult>| player.as_ref().is_none_or(|name| *name == it.score.name);
        let series =
            Series::new(results.iter().filter(is_shown).cloned().collect(), cx.home.time_zone())?;
        let has_several_players = results.iter().any(|it| it.score.name != results[0].score.name);
        Some(Self { shown: series.results.len() - 1, results, player, has_several_players, series })
    }

    /// Stays on the game that `earlier` showed, if it is still there and was not the latest.
    pub(super) fn keep_place_of(&mut self, earlier: &Self) {
        let when = earlier.series.results[earlier.shown].when;
        let was_latest = earlier.shown + 1 == earlier.series.results.len();
        if !was_latest && self.series.results.get(earlier.shown).is_some_and(|it| it.when == when) {
            self.shown = earlier.shown;
        }
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        self.results.iter().map(|result| &result.score.name)
    }

    fn watch(&self, cx: &mut Context) -> Flow {
        let result = &self.series.results[self.shown];
        match cx.archive.replays(|it| (&it.game, it.when) == (&result.game, result.when)).first() {
            Some(stored) => Flow::Watch(stored.id.clone()),
            None => {
                cx.inform("The replay of that game was deleted");
                Flow::Stay
            }
        }
    }

    fn show_next_player(&mut self, cx: &mut Context) {
        let next = self.names().filter(|&name| Some(name) > self.player.as_ref()).min().cloned();
        if let Some(progress) = Self::new(self.results.clone(), next, cx) {
            *self = progress;
            cx.cue(Cue::MenuChange);
        }
    }

    pub(super) fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        let mouse = if let Event::Mouse(mouse) = event { Some(*mouse) } else { None };
        let count = self.series.results.len();
        let stepped = |by: isize| Some(self.shown.saturating_add_signed(by).min(count - 1));
        let target = match (cx.nav(event), mouse.map(|mouse| mouse.change)) {
            (Some(Nav::Accept), _) => return self.watch(cx),
            (Some(Nav::More), _) if self.has_several_players => {
                self.show_next_player(cx);
                None
            }
            (Some(Nav::Up), _) => stepped(-1),
            (Some(Nav::Down), _) => stepped(1),
            (Some(Nav::Previous), _) => stepped(-(LONG as isize)),
            (Some(Nav::Next), _) => stepped(LONG as isize),
            (_, Some(MouseChange::Wheel(notches))) => stepped(-notches as isize),
            _ => mouse.filter(|it| it.is_click()).and_then(|it| graph::game_at(it.x, it.y, count)),
        };
        if let Some(at) = target.filter(|&at| at != self.shown) {
            self.shown = at;
            cx.cue(Cue::MenuMove);
        }
        Flow::Stay
    }

    pub(super) fn touch_layout() -> TouchLayout {
        let graph = TouchLayout::of(graph::AREA).framed();
        graph.row(figures::FIGURES.inset(-4)).framed().row(figures::SPLITS).framed()
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, hue: Hue, hints: &mut Hints<'_>) {
        let (series, area) = (&self.series, graph::AREA);
        graph::draw(canvas, series, self.shown, hue);
        let games = Counted(series.results.len() as u64, "game");
        let whose = self.player.as_deref().unwrap_or("everyone");
        let caption = format_args!("{games}, by {whose}");
        canvas.text(area.mid_x() + 24, area.bottom() - 10, caption, Style::MUTED.centred());
        figures::draw(canvas, series, self.shown, hue);
        figures::draw_splits(canvas, series, self.shown, hue);
        hints.group(&[Nav::Up, Nav::Down], "Game").add(Nav::Accept, "Watch");
        if self.has_several_players {
            hints.add(Nav::More, "Player");
        }
    }
}
