//! The arcade on a touch screen.
//!
//! Screens draw the same frame as on the desktop. A [`TouchScreen`] shows that frame, or in
//! portrait the regions that the screen names, with buttons round it, and turns fingers into the
//! presses and mouse events that screens already know.

mod buttons;
mod draw;
mod fingers;
mod layout;
mod picture;
mod stray_taps;
mod viewport;

use self::fingers::Fingers;
pub(crate) use self::fingers::Gesture;
pub use self::fingers::{Touch, TouchPhase};
use self::layout::Layout;
use self::viewport::Metrics;
pub use self::viewport::Viewport;
use crate::gfx::{Canvas, Rect, Theme, WIDTH};
use crate::ui::{Notice, TextField, TouchControls, TouchLayout};

/// Which pixels a [`Blit`] copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Frame,
    /// [`TouchScreen::controls`].
    Controls,
}

/// A rectangle to copy to the screen, which is measured in the device's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Blit {
    pub(crate) layer: Layer,
    pub(crate) from: Rect,
    pub(crate) to: Rect,
}

/// What a touch screen shows. Places are in CSS pixels, as `[x, y, width, height]`.
pub struct TouchScreen {
    layout: Layout,
    /// The viewport, which the layout follows at its next update.
    metrics: Metrics,
    fingers: Fingers,
    canvas: Canvas,
    /// A bit for each button that was drawn as pressed.
    pressed: u32,
    /// Counts the changes to anything but the frame.
    revision: u32,
}

impl TouchScreen {
    pub(crate) fn new(viewport: Viewport) -> Self {
        let metrics = Metrics::of(viewport);
        let layout = Layout::new(metrics, TouchLayout::default(), TouchControls::default());
        let canvas = Canvas::new(0, 0, Theme::default());
        Self { layout, metrics, fingers: Fingers::default(), canvas, pressed: 0, revision: 0 }
    }

    /// A finger's place means nothing in another layout, so a change of width lifts them all.
    pub(crate) fn resize(&mut self, viewport: Viewport, gestures: &mut Vec<Gesture>) {
        let old = std::mem::replace(&mut self.metrics, Metrics::of(viewport));
        if old.size.0 != self.metrics.size.0 {
            self.cancel(gestures);
        }
    }

    pub(crate) fn is_portrait(&self) -> bool {
        self.metrics.is_portrait()
    }

    pub(crate) fn touch(&mut self, touch: Touch, gestures: &mut Vec<Gesture>) {
        self.fingers.touch(touch, &self.layout, gestures);
    }

    pub(crate) fn cancel(&mut self, gestures: &mut Vec<Gesture>) {
        self.fingers.cancel(gestures);
    }

    pub(crate) fn tick(&mut self, gestures: &mut Vec<Gesture>) {
        self.fingers.tick(&self.layout, gestures);
    }

    /// Follows the frame that has just been drawn.
    pub(crate) fn update(
        &mut self,
        regions: TouchLayout,
        controls: &TouchControls,
        notice: Option<&Notice>,
        theme: Theme,
    ) {
        let (old, bounds) = (&self.layout, self.metrics.bounds());
        let is_same =
            old.metrics == self.metrics && old.regions == regions && old.controls == *controls;
        // The picture must not move under a finger that is drawing on it.
        let must_stay = self.fingers.is_pointing()
            && old.metrics == self.metrics
            && old.controls.dialog == controls.dialog
            && !old.drag_area().is_empty()
            && !regions.drag_area.is_empty();
        let mut has_changed = !is_same && !must_stay;
        if has_changed {
            self.layout = Layout::new(self.metrics, regions, controls.clone());
        }
        if self.layout.notice.as_ref() != notice {
            (self.layout.notice, has_changed) = (notice.cloned(), true);
        }
        if (self.canvas.bounds(), self.canvas.theme()) != (bounds, theme) {
            (self.canvas, has_changed) = (Canvas::new(bounds.w, bounds.h, theme), true);
        }
        let buttons = self.layout.buttons.buttons.iter();
        let pressed =
            buttons.fold(0, |bits, it| bits << 1 | u32::from(self.fingers.is_on(it.source)));
        if has_changed || pressed != self.pressed {
            draw::draw(&mut self.canvas, &self.layout, &self.fingers);
            (self.pressed, self.revision) = (pressed, self.revision.wrapping_add(1));
        }
    }

    /// While this stays the same, only the frame's pixels change.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// The sky, the buttons and any notice.
    pub(crate) fn controls(&self) -> &Canvas {
        &self.canvas
    }

    /// In the order to copy them. The first covers the screen with [`Self::controls`].
    pub(crate) fn blits(&self) -> impl Iterator<Item = Blit> {
        let controls = |from: Rect| Blit {
            layer: Layer::Controls,
            from,
            to: self.layout.metrics.in_pixels(from),
        };
        let panes = self.layout.picture.panes.iter();
        let frame = panes.map(|pane| Blit { layer: Layer::Frame, from: pane.from, to: pane.to });
        let notice = self.layout.notice_panel().map(controls);
        [controls(self.canvas.bounds())].into_iter().chain(frame).chain(notice)
    }

    /// In the device's pixels.
    pub fn size(&self) -> (usize, usize) {
        (self.layout.metrics.size.0 as usize, self.layout.metrics.size.1 as usize)
    }

    /// The whole screen, as a host shows it with this frame.
    pub fn compose(&self, frame: &[u32]) -> Vec<u32> {
        let (width, height) = self.layout.metrics.size;
        let mut screen = vec![0; (width * height) as usize];
        for Blit { layer, from, to } in self.blits() {
            let (pixels, stride) = match layer {
                Layer::Frame => (frame, WIDTH),
                Layer::Controls => (self.controls().pixels(), self.controls().bounds().w),
            };
            let shown = to.intersect(Rect::new(0, 0, width, height));
            for y in shown.y..shown.bottom() {
                let row = from.y + (2 * (y - to.y) + 1) * from.h / (2 * to.h);
                for x in shown.x..shown.right() {
                    let column = from.x + (2 * (x - to.x) + 1) * from.w / (2 * to.w);
                    let pixel = pixels.get((row * stride + column) as usize);
                    screen[(y * width + x) as usize] = pixel.copied().unwrap_or(0);
                }
            }
        }
        screen
    }

    fn in_css(&self, area: Rect) -> [f32; 4] {
        [area.x, area.y, area.w, area.h].map(|it| it as f32 / self.layout.metrics.pixel_ratio)
    }

    /// Each button's label and place.
    pub fn buttons(&self) -> impl Iterator<Item = (&str, [f32; 4])> {
        let layout = &self.layout;
        let buttons = layout.buttons.buttons.iter();
        buttons.map(|&it| (layout.label(it), self.in_css(layout.metrics.in_pixels(it.area))))
    }

    /// The line of text under the picture, in portrait.
    pub fn caption(&self) -> &str {
        &self.layout.controls.caption
    }

    /// The place of each part of the picture.
    pub fn panes(&self) -> impl Iterator<Item = [f32; 4]> {
        self.layout.picture.panes.iter().map(|pane| self.in_css(pane.to))
    }

    /// Where a pixel of the frame is shown, if it is.
    pub fn locate(&self, x: i32, y: i32) -> Option<(f32, f32)> {
        let (x, y) = self.layout.picture.pane_of(x, y)?.screen_point((x, y));
        let [x, y, ..] = self.in_css(Rect::new(x, y, 0, 0));
        Some((x, y))
    }

    /// The place of as much of a rectangle of the frame as the topmost region with its middle shows.
    fn place_of(&self, area: Rect) -> Option<[f32; 4]> {
        let pane = self.layout.picture.pane_of(area.mid_x(), area.mid_y())?;
        let (left, right) = (area.x.max(pane.from.x), area.right().min(pane.from.right()));
        let (from, to) = (self.locate(left, area.y)?, self.locate(right - 1, area.bottom() - 1)?);
        Some([from.0, from.1, to.0 - from.0, to.1 - from.1])
    }

    /// The place of each row of the menu that shows.
    pub fn rows(&self) -> impl Iterator<Item = [f32; 4]> {
        self.layout.controls.rows.iter().filter_map(|row| self.place_of(row.area))
    }

    /// The text field that is open, and its place.
    pub fn text_field(&self) -> Option<(&TextField, [f32; 4])> {
        let field = self.layout.controls.field.as_ref()?;
        Some((field, self.place_of(field.area).unwrap_or_default()))
    }
}
