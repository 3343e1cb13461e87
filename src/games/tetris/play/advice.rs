//! Help for the player: the bot's hint, and finesse routes.

use super::route;
use crate::app::Play;
use crate::audio::Cue;
use crate::bots::tetris::{PieceMove, Situation, hint};
use crate::games::tetris::draw::well::Well;
use crate::gfx::{Canvas, Font, Ink, Rect};
use crate::host::{Job, Jobs};
use crate::rules::tetris::{Piece, Player, Pose, Route, Tetris};
use crate::sim::Seat;
use crate::ui::Context;
use crate::ui::timed::Timed;

const FAULT_TICKS: u32 = 240;

#[derive(Default)]
pub(crate) struct Advice {
    search: Job<Option<PieceMove>>,
    hint: Option<PieceMove>,
    fault: Option<Timed<Route>>,
}

impl Advice {
    pub(crate) fn ask(&mut self, game: &Tetris, jobs: &dyn Jobs) {
        if let Some(situation) = Situation::of(game, Seat(0)) {
            self.search = Job::start(jobs, async move { hint(&situation).await });
        }
    }

    /// Shows the hint once it has come.
    pub(crate) fn listen(&mut self, play: &mut Play<'_, Tetris>) {
        if let Some(hint) = play.cx.result(&mut self.search).flatten() {
            self.hint = Some(hint);
            play.mark_assisted();
            play.cx.cue(Cue::Hint);
        }
    }

    /// The position has changed under the hint.
    pub(crate) fn forget_hint(&mut self) {
        self.hint = None;
        self.search.cancel();
    }

    /// A hint that began with a hold stays good after it.
    pub(crate) fn follow_hold(&mut self) {
        let hint = self.hint.filter(|hint| hint.holds);
        self.forget_hint();
        self.hint = hint.map(|hint| PieceMove { holds: false, ..hint });
    }

    pub(crate) fn show_fault(&mut self, route: Option<Route>) {
        self.fault = route.and_then(|route| Timed::start(route, FAULT_TICKS));
    }

    pub(crate) fn tick(&mut self) {
        Timed::tick(&mut self.fault);
    }

    pub(crate) fn draw_hint(&self, canvas: &mut Canvas, well: Well, player: &Player) {
        let Some(hint) = self.hint else { return };
        let text = if hint.holds { "Hold first" } else { "Hint" };
        draw_suggestion(canvas, well, &player.pieces()[hint.id], hint.pose, text);
    }

    /// The shortest keys for the last piece, in a panel whose bottom right is that of `room`.
    pub(crate) fn draw_fault(&self, canvas: &mut Canvas, room: Rect, cx: &Context) {
        let Some(Timed { what: route, .. }) = self.fault else { return };
        route::draw(canvas, room, route, ("Finesse fault", Ink::BAD), cx);
    }
}

/// A piece's outline under a word or two.
pub(crate) fn draw_suggestion(
    canvas: &mut Canvas,
    well: Well,
    piece: &Piece,
    pose: Pose,
    text: &str,
) {
    well.draw_outline(canvas, piece, pose, Ink::WHITE, Ink::EDGE);
    let (bounds, reach) = (well.bounds(piece, pose), Font::Body.width(text) / 2 + 2);
    let x = bounds.mid_x().min(well.area().right() - reach).max(well.area().x + reach);
    canvas.text(x, bounds.y - 10, text, Font::Body.ink(Ink::WHITE).outline(Ink::VOID).centred());
}
