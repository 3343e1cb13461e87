//! Everything on a touch screen, with its place.

use super::buttons::{ButtonKind, ButtonLayout, PlacedButton};
use super::picture::Picture;
use super::viewport::{Metrics, distance};
use crate::gfx::{Font, LINE, Rect, wrap};
use crate::ui::{Notice, TouchControls, TouchLayout};

/// The room beside a notice's text, in dots.
pub(super) const NOTICE_MARGINS: i32 = 32;
const NOTICE_LINES: usize = 8;

pub(super) struct Layout {
    pub(super) metrics: Metrics,
    pub(super) regions: TouchLayout,
    pub(super) controls: TouchControls,
    /// A notice that the frame does not show itself.
    pub(super) notice: Option<Notice>,
    pub(super) buttons: ButtonLayout,
    pub(super) picture: Picture,
}

impl Layout {
    pub(super) fn new(metrics: Metrics, regions: TouchLayout, controls: TouchControls) -> Self {
        let buttons = ButtonLayout::new(&controls, metrics);
        let room =
            Rect { w: buttons.picture.w.max(1), h: buttons.picture.h.max(1), ..buttons.picture };
        let picture = Picture::new(&regions, &controls, metrics.in_pixels(room), metrics);
        Self { metrics, regions, controls, notice: None, buttons, picture }
    }

    /// A dialog takes the fingers from whatever is under it.
    pub(super) fn drag_area(&self) -> Rect {
        if self.controls.dialog.is_some() { Rect::default() } else { self.regions.drag_area }
    }

    pub(super) fn slides(&self, button: PlacedButton) -> bool {
        matches!(button.kind, ButtonKind::Pad(index) if self.controls.pad[index].slides)
    }

    /// The nearest of some buttons to a point, and how far away it is, in the device's pixels.
    pub(super) fn nearest_button(
        &self,
        point: (i32, i32),
        counts: impl Fn(PlacedButton) -> bool,
    ) -> Option<(PlacedButton, i32)> {
        let buttons = self.buttons.buttons.iter().copied().filter(|&button| counts(button));
        let distances = buttons.map(|it| (it, distance(self.metrics.in_pixels(it.area), point)));
        distances.min_by_key(|it| it.1)
    }

    pub(super) fn label(&self, button: PlacedButton) -> &str {
        match button.kind {
            ButtonKind::Pad(index) => self.controls.pad[index].label,
            ButtonKind::Hint(index) => self.controls.label(index),
        }
    }

    /// In dots.
    pub(super) fn notice_panel(&self) -> Option<Rect> {
        let (text, room) = (&self.notice.as_ref()?.text, self.buttons.picture.inset(2));
        let lines = || wrap(text, Font::Body, room.w - NOTICE_MARGINS).take(NOTICE_LINES);
        let w = lines().map(|line| Font::Body.width(line)).max().unwrap_or(0) + NOTICE_MARGINS;
        let h = lines().count() as i32 * LINE + 10;
        // At the top it would hide where a well's pieces come in, so there it covers the hints.
        let hints = self.buttons.buttons.last().filter(|_| !self.controls.pad.is_empty());
        let y = hints.map_or(room.y, |last| last.area.bottom() - h);
        Some(Rect::new(room.mid_x() - w / 2, y, w, h))
    }

    /// In the device's pixels.
    pub(super) fn notice_area(&self) -> Option<Rect> {
        self.notice_panel().map(|panel| self.metrics.in_pixels(panel))
    }
}
