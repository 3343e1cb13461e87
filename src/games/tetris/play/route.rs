//! The keys that take a piece to its place, shown as the player's own keys.

use crate::bots::tetris::drills::RouteKey;
use crate::games::tetris::controls::Action;
use crate::games::tetris::touch;
use crate::gfx::{Canvas, Font, Ink, LINE, Rect, Style};
use crate::input::Action as _;
use crate::rules::tetris::{Control, FinesseKey, Rotate, Route};
use crate::ui::{self, Context, keycap};

const STEP_HEIGHT: i32 = 15;
const HEAD_HEIGHT: i32 = 2 * LINE + 6;

/// A key, what it does, and how many times it is pressed.
type Press = (Action, &'static str, usize);

const CLOCKWISE: (Action, &str) = (Action::Clockwise, "Rotate CW");
const COUNTER_CLOCKWISE: (Action, &str) = (Action::CounterClockwise, "Rotate CCW");

/// Draws the finesse of a piece in a panel whose bottom right is that of `room`.
pub(crate) fn draw(
    canvas: &mut Canvas,
    room: Rect,
    route: Route,
    title: (&str, Ink),
    cx: &Context,
) {
    let press = |step: FinesseKey| {
        let (action, label) = match step {
            FinesseKey::HoldLeft => (Action::Left, "To wall"),
            FinesseKey::HoldRight => (Action::Right, "To wall"),
            FinesseKey::Left => (Action::Left, "Tap"),
            FinesseKey::Right => (Action::Right, "Tap"),
            FinesseKey::Clockwise => CLOCKWISE,
            FinesseKey::CounterClockwise => COUNTER_CLOCKWISE,
        };
        (action, label, 1)
    };
    draw_presses(
        canvas,
        room,
        (title, cx.keys_or_touch("Shortest keys:", "Shortest way:")),
        || route.steps().map(press),
        cx,
    );
}

/// The same for a move that may take soft drops and kicks. Each key comes with its count.
pub(crate) fn draw_hint(canvas: &mut Canvas, room: Rect, keys: &[(RouteKey, usize)], cx: &Context) {
    let press = |&(key, count): &(RouteKey, usize)| {
        let (action, label) = match key {
            RouteKey::Tap(Control::Left) => (Action::Left, "Tap"),
            RouteKey::Tap(Control::Right) => (Action::Right, "Tap"),
            RouteKey::Tap(Control::Soft) => (Action::Soft, "One row"),
            RouteKey::Das(Control::Left, _) => (Action::Left, "All the way"),
            RouteKey::Das(..) => (Action::Right, "All the way"),
            RouteKey::SonicDrop(_) => (Action::Soft, "Until it lands"),
            RouteKey::Rotate(Rotate::Clockwise) => CLOCKWISE,
            RouteKey::Rotate(Rotate::CounterClockwise) => COUNTER_CLOCKWISE,
            RouteKey::Rotate(Rotate::By180) => (Action::Rotate180, "180"),
        };
        (action, label, count)
    };
    let heading = (("Hint", Ink::ACCENT), cx.keys_or_touch("Keys from here:", "From here:"));
    draw_presses(canvas, room, heading, || keys.iter().map(press), cx);
}

/// Lists the presses and then the hard drop, as far as there is room on the screen.
fn draw_presses<I: Iterator<Item = Press>>(
    canvas: &mut Canvas,
    room: Rect,
    ((title, ink), subtitle): ((&str, Ink), &str),
    presses: impl Fn() -> I,
    cx: &Context,
) {
    let most = ((room.bottom() - HEAD_HEIGHT - 4) / STEP_HEIGHT) as usize;
    let rows = || presses().chain([(Action::Hard, "Drop", 1)]).take(most);
    let height = HEAD_HEIGHT + 4 + STEP_HEIGHT * rows().count() as i32;
    let area = Rect { y: room.bottom() - height, h: height, ..room };
    ui::panel(canvas, area);
    canvas.text(area.x + 6, area.y + 7, title, Font::Body.ink(ink));
    canvas.text(area.x + 6, area.y + 7 + LINE, subtitle, Style::MUTED);
    let tops = (area.y + HEAD_HEIGHT..).step_by(STEP_HEIGHT as usize);
    for ((action, label, count), y) in rows().zip(tops) {
        let bound = cx.settings.bindings().sources(
            Action::SCHEME,
            cx.devices.last().slot(),
            action.index(),
        );
        let x = match bound.first() {
            _ if cx.uses_touch() => touch::draw_cap(canvas, area.x + 4, y, action) - 2,
            Some(&source) => keycap(canvas, area.x + 6, y, source),
            None => area.x,
        };
        let end = canvas.text(x + 4, y + 3, label, Style::TEXT.within(area.right() - x - 8));
        if count > 1 {
            canvas.text(end + 4, y + 3, format_args!("x{count}"), Font::Body.ink(Ink::ACCENT));
        }
    }
}
