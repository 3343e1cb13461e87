//! Tetris on a touch screen: the buttons for the thumbs, and what shows in portrait.

use super::controls::Action;
use super::draw::layout::{Place, Size};
use crate::gfx::{Canvas, Hue, Ink, Rect, Sprite};
use crate::input::{Action as _, Source};
use crate::rules::tetris::Mode;
use crate::ui::{HINT_BAR, PadButton, Thumb, TouchLayout};

const SMALL_WELLS_A_SIDE: usize = 4;
/// In portrait an opponent takes no more than this, in pixels of the large well.
const SMALL_WELL_WIDTH: i32 = 76;

pub(super) const HELP: &[(&str, &str)] = &[
    ("Left, Right", "Tap for one column. Hold to go on to the wall."),
    ("Soft", "Hold to fall faster. Your thumb can slide between these three."),
    ("CCW, CW, 180", "Rotate. The other thumb can stay down."),
    ("Drop", "Sends the piece straight down."),
    ("Hold", "Keeps the piece for later."),
    ("Target", "Changes whom you attack, with three or more players."),
];

const fn icon(rows: &'static [&'static str]) -> Sprite {
    Sprite { rows, legend: &[] }
}

#[rustfmt::skip]
mod icons {
    use super::{Sprite, icon};

    pub(super) const LEFT: Sprite = icon(&[
        ".....3.....", "....33.....", "...333.....", "..333333333", ".3333333333", "33333333333",
        ".2333333333", "..233322222", "...233.....", "....23.....", ".....2.....",
    ]);
    pub(super) const RIGHT: Sprite = icon(&[
        ".....3.....", ".....33....", ".....333...", "333333333..", "3333333333.", "33333333333",
        "3333333332.", "222223332..", ".....332...", ".....32....", ".....2.....",
    ]);
    pub(super) const SOFT: Sprite = icon(&[
        "...33333...", "...........", "...33333...", "...33333...", "...33333...", "33333333333",
        ".233333332.", "..2333332..", "...23332...", "....232....", ".....2.....",
    ]);
    pub(super) const HARD: Sprite = icon(&[
        "...33333...", "...33333...", "...33333...", "33333333333", ".233333332.", "..2333332..",
        "...23332...", "....232....", ".....2.....", "33333333333", "22222222222",
    ]);
    pub(super) const COUNTER_CLOCKWISE: Sprite = icon(&[
        "3...3333...", "33.333333..", "3333....33.", "3333.....33", "33333....33", ".........33",
        ".........33", ".22......33", ".222....33.", "..2223333..", "....2233...",
    ]);
    pub(super) const CLOCKWISE: Sprite = icon(&[
        "...3333...3", "..333333.33", ".33....3333", "33.....3333", "33....33333", "33.........",
        "33.........", "33......22.", ".33....222.", "..3333222..", "...3322....",
    ]);
    pub(super) const HALF_TURN: Sprite = icon(&[
        "...........", "..33333....", ".3333333...", "33.....33..", "33.....33..", "33.....33..",
        "33...333333", "22....3333.", "22.....33..", "...........", "...........",
    ]);
    pub(super) const HOLD: Sprite = icon(&[
        "222.....222", "2.........2", "2...333...2", "....333....", "....333....", ".333333333.",
        ".333333333.", ".333333333.", "2.........2", "2.........2", "222.....222",
    ]);
}

const fn button(
    action: Action,
    label: &'static str,
    icon: &'static Sprite,
    hue: Hue,
    (thumb, cells): (Thumb, Rect),
) -> PadButton {
    let source = Source::Action(Action::SCHEME.name, action as u8);
    let slides = matches!(action, Action::Left | Action::Right | Action::Soft);
    PadButton { source, label, icon, hue, thumb, cells, slides }
}

const TOP: Rect = Rect::new(0, 0, 2, 2);
const INNER: [Rect; 2] = [Rect::new(0, 2, 1, 4), Rect::new(1, 2, 1, 4)];
const BOTTOM: Rect = Rect::new(0, 6, 2, 3);

/// Classic has all but the last two.
static PAD: [PadButton; 8] = [
    button(Action::Left, "Left", &icons::LEFT, Hue::Cyan, (Thumb::Left, INNER[0])),
    button(Action::Right, "Right", &icons::RIGHT, Hue::Cyan, (Thumb::Left, INNER[1])),
    button(Action::Soft, "Soft", &icons::SOFT, Hue::Cyan, (Thumb::Left, BOTTOM)),
    button(
        Action::CounterClockwise,
        "CCW",
        &icons::COUNTER_CLOCKWISE,
        Hue::Purple,
        (Thumb::Right, INNER[0]),
    ),
    button(Action::Clockwise, "CW", &icons::CLOCKWISE, Hue::Purple, (Thumb::Right, INNER[1])),
    button(Action::Hard, "Drop", &icons::HARD, Hue::Red, (Thumb::Right, BOTTOM)),
    button(Action::Hold, "Hold", &icons::HOLD, Hue::Green, (Thumb::Left, TOP)),
    button(Action::Rotate180, "180", &icons::HALF_TURN, Hue::Purple, (Thumb::Right, TOP)),
];

pub(super) fn pad(mode: Mode) -> &'static [PadButton] {
    &PAD[..PAD.len() - if mode.is_modern() { 0 } else { 2 }]
}

/// Draws a button as small as a key, and returns where it ends.
pub(super) fn draw_cap(canvas: &mut Canvas, x: i32, y: i32, action: Action) -> i32 {
    let cap = Rect::new(x, y, 15, 13);
    canvas.rounded(cap, Ink::HAZE);
    if let Some(button) = PAD.iter().find(|button| button.source == Source::of(action)) {
        canvas.sprite(x + 2, y + 1, button.icon, button.hue);
    }
    cap.right()
}

/// One player's well with all of its panels.
pub(super) const SOLO: Rect = Rect::new(132, 0, 376, HINT_BAR.y);

/// [`SOLO`] under a row of signs, and without the corners that those reach into.
pub(super) fn solo_under(signs: TouchLayout) -> TouchLayout {
    let part = |x: i32, right: i32, y: i32| Rect::new(x, y, right - x, SOLO.bottom() - y);
    signs.row(part(SOLO.x, 160, 84)).beside(part(160, 482, 22)).beside(part(482, SOLO.right(), 222))
}

/// A well with its own panels.
fn extent(place: Place) -> Rect {
    match place.size {
        Size::Full => Rect::new(place.well.left - 84, 0, 300, HINT_BAR.y),
        _ => place.bounds().inset(-1),
    }
}

/// The large well, with the others small beside it: on the right, and from the fifth on the left.
pub(super) fn versus(large: Place, others: impl Iterator<Item = Place> + Clone) -> TouchLayout {
    let count = others.clone().count();
    let on_left = if count > SMALL_WELLS_A_SIDE { count / 2 } else { 0 };
    let height = HINT_BAR.y / (count - on_left).max(2) as i32;
    let column = |mut layout: TouchLayout, (index, place): (usize, Place)| {
        let (well, is_full) = (place.well.with_sky(), place.size == Size::Full);
        if is_full {
            let plate = Rect::new(well.right() + 10, place.well.area().y + 180, 60, 60);
            layout = layout.beside(plate);
        }
        let area = match place.size {
            Size::Full => Rect::new(well.x - 14, well.y, well.w + 22, well.h + 8),
            _ => extent(place),
        };
        let layout =
            if index == 0 && !is_full { layout.beside(area) } else { layout.stacked(area) };
        layout.scaled((100 * height / area.h).min(100 * SMALL_WELL_WIDTH / area.w))
    };
    let left = others.clone().take(on_left).enumerate().fold(TouchLayout::default(), column);
    others.skip(on_left).enumerate().fold(left.beside(extent(large)), column)
}

/// Wells that are all alike, as in a replay, in two rows.
pub(super) fn side_by_side(places: impl Iterator<Item = Place> + Clone) -> TouchLayout {
    let widths = places.clone().map(|place| extent(place).w);
    let width = widths.clone().max().unwrap_or(0) * widths.count().div_ceil(2) as i32;
    TouchLayout::default().wrapped(places.map(extent), width, 100)
}
