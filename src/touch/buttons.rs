//! Where the buttons go, and the room that they leave for the picture. All in dots.

use super::viewport::Metrics;
use crate::gfx::{Font, HEIGHT, LINE, Rect, WIDTH};
use crate::input::Source;
use crate::ui::{PadButton, Thumb, TouchControls};

// In CSS pixels.
const GAP: i32 = 5;
const BUTTON_HEIGHT: i32 = 46;
const LEAST_BUTTON_HEIGHT: i32 = 31;
const LEAST_BUTTON_WIDTH: i32 = 58;
const GREATEST_BUTTON_WIDTH: i32 = 190;
/// The width of a column of buttons beside the picture.
const COLUMN: i32 = 76;

/// Between a label and each side of its button, in dots.
pub(super) const LABEL_MARGIN: i32 = 3;
/// The height of a button that holds two lines clear of its edges, in dots.
const TWO_LINES: i32 = 2 * LINE + 6;

/// An index into the lists of [`TouchControls`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ButtonKind {
    Pad(usize),
    Hint(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PlacedButton {
    pub(super) area: Rect,
    pub(super) source: Source,
    pub(super) kind: ButtonKind,
}

#[derive(Default)]
pub(super) struct ButtonLayout {
    pub(super) buttons: Vec<PlacedButton>,
    pub(super) caption: Rect,
    pub(super) picture: Rect,
}

/// The width at which no word of a hint's label is broken.
fn least_width(controls: &TouchControls, index: i32) -> i32 {
    let words = controls.label(index as usize).split(' ');
    words.map(|word| Font::Body.width(word)).max().unwrap_or(0) + 2 * LABEL_MARGIN
}

impl ButtonLayout {
    /// In landscape the buttons go beside the picture or below it, whichever leaves it larger.
    pub(super) fn new(controls: &TouchControls, metrics: Metrics) -> Self {
        let below = Self::below(controls, metrics);
        if metrics.is_portrait() {
            return below;
        }
        let beside = Self::beside(controls, metrics);
        let size = |it: &Self| (it.picture.w * HEIGHT).min(it.picture.h * WIDTH);
        if size(&below) > size(&beside) { below } else { beside }
    }

    fn below(controls: &TouchControls, metrics: Metrics) -> Self {
        let (safe, gap, mut layout) = (metrics.safe, metrics.dots(GAP), Self::default());
        let mut room = safe.inset(gap);
        if !controls.pad.is_empty() {
            let h = (safe.h * 3 / 10).clamp(metrics.dots(150), metrics.dots(250)).min(safe.h / 2);
            let w = (room.w / 2 - gap).min(metrics.dots(230));
            layout.add_pad(controls.pad, room, (w, h), gap);
            // The wider gap keeps a hurried thumb off Pause and Undo.
            room.h -= h + 2 * gap;
        }
        room.h -= layout.add_rows(controls, room, metrics);
        if metrics.is_portrait() && !controls.caption.is_empty() {
            room.h -= 2 * LINE + 4;
            layout.caption = Rect { y: room.bottom(), h: 2 * LINE + 2, ..room };
        }
        Self { picture: Rect { h: room.bottom() - safe.y, ..safe }, ..layout }
    }

    fn beside(controls: &TouchControls, metrics: Metrics) -> Self {
        let (safe, gap, mut layout) = (metrics.safe, metrics.dots(GAP), Self::default());
        let room = safe.inset(gap);
        if controls.pad.is_empty() {
            let used = layout.add_columns(controls, room, metrics);
            return Self { picture: Rect { w: safe.w - used - gap, ..safe }, ..layout };
        }
        let w = (safe.w * 17 / 100).clamp(metrics.dots(104), metrics.dots(170)).min(safe.w / 4);
        layout.add_pad(controls.pad, room, (w, room.h.min(metrics.dots(250))), gap);
        let middle = room.centred(room.w - 2 * (w + gap), room.h);
        let used = layout.add_rows(controls, middle.centred(middle.w - 4 * gap, middle.h), metrics);
        Self { picture: Rect { y: safe.y, h: middle.bottom() - used - safe.y, ..middle }, ..layout }
    }

    /// Puts each thumb's buttons in a bottom corner of `room`.
    fn add_pad(&mut self, pad: &[PadButton], room: Rect, (w, h): (i32, i32), gap: i32) {
        let (columns, rows) = PadButton::GRID;
        for (index, &PadButton { source, thumb, cells, .. }) in pad.iter().enumerate() {
            let left = if thumb == Thumb::Left { room.x } else { room.right() - w };
            let x = |column: i32| left + column * (w + gap) / columns;
            let y = |row: i32| room.bottom() - h + row * (h + gap) / rows;
            let (x, right, y, bottom) =
                (x(cells.x), x(cells.right()), y(cells.y), y(cells.bottom()));
            let area = Rect::new(x, y, right - x - gap, bottom - y - gap);
            self.buttons.push(PlacedButton { area, source, kind: ButtonKind::Pad(index) });
        }
    }

    fn add_hint(&mut self, controls: &TouchControls, index: i32, area: Rect) {
        let (source, kind) =
            (controls.buttons[index as usize].source, ButtonKind::Hint(index as usize));
        self.buttons.push(PlacedButton { area, source, kind });
    }

    /// Puts the hints along the bottom of `room`, and returns the height that they take. A screen
    /// with none keeps an empty row, so that its picture stays put when one comes.
    fn add_rows(&mut self, controls: &TouchControls, room: Rect, metrics: Metrics) -> i32 {
        let (count, gap) = (controls.buttons.len() as i32, metrics.dots(GAP));
        let most = ((room.w + gap) / (metrics.dots(LEAST_BUTTON_WIDTH) + gap)).max(1);
        let (rows, pitch) = (((count + most - 1) / most).max(1), metrics.dots(BUTTON_HEIGHT) + gap);
        let mut per_row = (count + rows - 1) / rows;
        // A pair stays on one row.
        let opening = controls.buttons.iter().take(per_row as usize).filter(|it| it.is_paired);
        if opening.count() % 2 == 1 && per_row < most {
            per_row += 1;
        }
        for index in 0..count {
            let (row, column) = (index / per_row, index % per_row);
            let in_row = per_row.min(count - row * per_row);
            let span = (room.w + gap).min(in_row * metrics.dots(GREATEST_BUTTON_WIDTH));
            // A long word takes width from its neighbours.
            let share = |column: i32| {
                (least_width(controls, row * per_row + column) + gap).max(span * 5 / 6 / in_row)
            };
            let before = |column: i32| (0..column).map(share).sum::<i32>();
            let x = |column: i32| {
                room.x + (room.w + gap - span) / 2 + before(column) * span / before(in_row)
            };
            let y = room.bottom() + gap - (rows - row) * pitch;
            let area = Rect::new(x(column), y, x(column + 1) - x(column) - gap, pitch - gap);
            self.add_hint(controls, index, area);
        }
        rows * pitch
    }

    /// The same down the right side, where the last hint is always in the bottom corner.
    fn add_columns(&mut self, controls: &TouchControls, room: Rect, metrics: Metrics) -> i32 {
        let (count, gap) = (controls.buttons.len() as i32, metrics.dots(GAP));
        let most = ((room.h + gap) / (metrics.dots(LEAST_BUTTON_HEIGHT) + gap)).max(1);
        let columns = ((count + most - 1) / most).max(1);
        let rows = ((count + columns - 1) / columns).max(1);
        let pitch = ((room.h + gap) / rows).min(metrics.dots(BUTTON_HEIGHT + 12) + gap);
        // A low button has room for one line only.
        let needed = |index: i32| match pitch - gap < TWO_LINES {
            true => Font::Body.width(controls.label(index as usize)) + 2 * LABEL_MARGIN,
            false => least_width(controls, index),
        };
        let width = (0..count).map(needed).fold(metrics.dots(COLUMN), i32::max) + gap;
        for index in 0..count {
            let from_end = count - 1 - index;
            let x = room.right() + gap - (1 + from_end % columns) * width;
            let y = room.bottom() + gap - (1 + from_end / columns) * pitch;
            self.add_hint(controls, index, Rect::new(x, y, width - gap, pitch - gap));
        }
        columns * width
    }
}
