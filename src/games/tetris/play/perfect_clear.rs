//! Practice's sign that says whether a perfect clear is still possible, and its solution.

use crate::app::Play;
use crate::audio::Cue;
use crate::bots::tetris::perfect_clear::{Outlook, Plan, Tracker};
use crate::games::tetris::controls::Action;
use crate::games::tetris::draw::well::{Well, hue};
use crate::gfx::{Canvas, Font, Ink, LINE, Rect, Style};
use crate::input::{Action as _, InPlay, Source};
use crate::rules::tetris::{EventKind, Player, Tetris};
use crate::sim::{Counted, RewindPoint, Timeline};
use crate::ui::{Context, keycap, panel};

/// Beside the previews. Its height follows its text.
const SIGN: Rect = Rect::new(484, 48, 128, 0);
/// The most that the sign takes.
pub(crate) const ROOM: Rect = Rect { h: 79, ..SIGN };
const MARGIN: i32 = 6;

#[derive(Default)]
pub(crate) struct PerfectClear {
    tracker: Tracker,
    /// From when it is asked for until the perfect clear is made or lost.
    shows_solution: bool,
}

/// What [`Action::PerfectClear`] does just now.
#[derive(Clone, Copy)]
enum Offer {
    Rewind(RewindPoint),
    Show,
    Hide,
}

impl Offer {
    fn label(self) -> &'static str {
        match self {
            Self::Rewind(_) => "Rewind there",
            Self::Show => "Show solution",
            Self::Hide => "Hide solution",
        }
    }
}

impl PerfectClear {
    pub(crate) fn new(timeline: &Timeline<Tetris>) -> Self {
        Self { tracker: Tracker::of(timeline), shows_solution: false }
    }

    /// For its touch button, which is there even while it has nothing to do.
    pub(crate) fn button_label(&self) -> &'static str {
        self.offer().unwrap_or(Offer::Show).label()
    }

    pub(crate) fn tick(&mut self, game: &Tetris, cx: &Context) {
        self.tracker.observe(game);
        self.tracker.think(cx.jobs);
        let is_gone = self.tracker.outlook().is_some_and(|outlook| outlook.plan().is_none());
        self.shows_solution &= !is_gone && self.tracker.loss().is_none();
    }

    /// Several moves may come between two ticks.
    pub(crate) fn react(&mut self, kind: &EventKind, game: &Tetris) {
        self.tracker.observe(game);
        if matches!(kind, EventKind::Locked { clear, .. } if clear.perfect) {
            self.shows_solution = false;
        }
    }

    pub(crate) fn resync(&mut self, game: &Tetris) {
        self.tracker.observe(game);
    }

    fn offer(&self) -> Option<Offer> {
        if let Some(loss) = self.tracker.loss() {
            return Some(Offer::Rewind(loss.point));
        }
        self.tracker.latest_outlook()?.plan().filter(|plan| !plan.moves.is_empty())?;
        Some(if self.shows_solution { Offer::Hide } else { Offer::Show })
    }

    pub(crate) fn pause_item(&self) -> Option<(Action, &'static str)> {
        let label = match self.offer()? {
            Offer::Rewind(_) => "Rewind to the lost clear",
            Offer::Show => "Show the perfect clear",
            Offer::Hide => "Hide the perfect clear",
        };
        Some((Action::PerfectClear, label))
    }

    pub(crate) fn act(&mut self, play: &mut Play<'_, Tetris>) {
        match self.offer() {
            Some(Offer::Rewind(point)) => play.rewind_to = Some(point),
            Some(Offer::Show) => {
                self.shows_solution = true;
                play.mark_assisted();
                play.cx.cue(Cue::Hint);
            }
            Some(Offer::Hide) => self.shows_solution = false,
            None => play.cx.cue(Cue::Refuse),
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, well: Well, player: &Player, cx: &Context) {
        // Its room shows in portrait, however little of it the sign takes.
        if cx.is_portrait() {
            panel(canvas, ROOM);
        }
        self.draw_sign(canvas, cx);
        let plan = self.tracker.outlook().and_then(Outlook::plan);
        if let Some(plan) = plan.filter(|_| self.shows_solution && player.falling().is_some()) {
            draw_solution(canvas, well, player, plan);
        }
    }

    fn draw_sign(&self, canvas: &mut Canvas, cx: &Context) {
        let Some(outlook) = self.tracker.latest_outlook() else { return };
        let (verdict, ink) = match outlook {
            Outlook::Certain(_) => ("YES", Ink::GOOD),
            Outlook::Open(_) => ("MAYBE", Ink::ACCENT),
            Outlook::Impossible => ("NO", Ink::BAD),
            Outlook::Unknown => return,
        };
        let (loss, offer) = (self.tracker.loss(), self.offer());
        let (x, y) = (SIGN.x + MARGIN, SIGN.y + MARGIN);
        let lines = 3 + i32::from(loss.is_some());
        let bottom = y + lines * LINE + 4;
        if !cx.is_portrait() {
            panel(
                canvas,
                Rect { h: bottom - SIGN.y + if offer.is_some() { 19 } else { 2 }, ..SIGN },
            );
        }
        canvas.text(x, y, "Perfect clear", Style::MUTED);
        canvas.fill(Rect::new(SIGN.x + 4, y + LINE - 1, SIGN.w - 8, 13), Ink::VOID);
        let (middle, heading) = (SIGN.mid_x(), Font::Heading.ink(ink).centred());
        match outlook.plan().and_then(|plan| plan.chance).map(|chance| chance.percent()) {
            // Every queue finishes it, but the order of holds may hang on pieces yet unseen.
            Some(100) => canvas.text(middle, y + LINE + 2, "LIKELY", heading),
            Some(percent) => {
                canvas.text(middle, y + LINE + 2, format_args!("{verdict} {percent}%"), heading)
            }
            None => canvas.text(middle, y + LINE + 2, verdict, heading),
        };
        let (y, text) = (y + 2 * LINE + 5, Style::TEXT);
        match outlook {
            Outlook::Certain(Plan { moves, .. }) => {
                canvas.text(x, y, format_args!("In {}", Counted(moves.len() as u64, "piece")), text)
            }
            Outlook::Open(Plan { lines, chance: Some(_), .. }) => {
                canvas.text(x, y, format_args!("In {}", Counted((*lines).into(), "line")), text)
            }
            Outlook::Open(Plan { lines, .. }) => canvas.text(
                x,
                y,
                format_args!("In {}, with luck", Counted((*lines).into(), "line")),
                text,
            ),
            _ => canvas.text(x, y, "None within 6 lines", text),
        };
        if let Some(loss) = loss {
            let lost = if outlook.plan().is_some() { "Missed one" } else { "Lost" };
            canvas.text(x, y + LINE, format_args!("{lost} at piece {}", loss.piece), text);
        }
        offer.inspect(|&offer| draw_offer(canvas, x, bottom + 1, offer, cx));
    }
}

/// A pad has no button to spare, and goes through the pause menu.
fn draw_offer(canvas: &mut Canvas, x: i32, y: i32, offer: Offer, cx: &Context) {
    let (bindings, slot) = (cx.settings.bindings(), cx.devices.last().slot());
    let own = bindings.sources(Action::SCHEME, slot, Action::PerfectClear.index());
    let pause = bindings.sources(InPlay::SCHEME, slot, InPlay::Pause.index());
    let source: Option<&Source> = own.first().or(pause.first()).filter(|_| !cx.uses_touch());
    let x = source.map_or(x, |&source| keycap(canvas, x, y, source) + 4);
    canvas.text(x, y + 3, offer.label(), Style::MUTED);
}

/// Every piece of a plan in its colour, numbered, where it lies in the well as it is now.
fn draw_solution(canvas: &mut Canvas, well: Well, player: &Player, plan: &Plan) {
    for ((choice, cells), number) in plan.cells(player.board(), player.pieces()).zip(1..) {
        let hue = hue(player.pieces()[choice.id].tint());
        cells.iter().for_each(|&(x, y)| canvas.dither(well.cell(x, y), hue.base(), 6));
        well.draw_border(canvas, cells.into_iter(), hue.light());
        let cell = well.cell(cells[1].0, cells[1].1);
        let style = Font::Body.ink(Ink::WHITE).outline(Ink::VOID).centred();
        canvas.text(cell.mid_x(), cell.y + 4, number, style);
    }
    let Some(first) = plan.moves.first() else { return };
    well.draw_edge(canvas, &player.pieces()[first.id], first.pose, Ink::WHITE);
    if first.holds {
        let style = Font::Body.ink(Ink::WHITE).outline(Ink::VOID).centred();
        canvas.text(well.area().mid_x(), well.cell(0, plan.lines as i8).y + 3, "Hold first", style);
    }
}
