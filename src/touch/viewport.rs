//! The size of a touch screen, in the three units that it is measured in.

use crate::gfx::Rect;

/// The part of a touch screen that the arcade has, in CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// With the insets.
    pub width: f32,
    /// With the insets, and without the phone's keyboard.
    pub height: f32,
    /// The device's pixels to a CSS pixel.
    pub pixel_ratio: f32,
    /// What notches and rounded corners take: top, right, bottom and left.
    pub insets: [f32; 4],
}

/// Fingers are measured in CSS pixels, and the picture in the device's. The controls are drawn in
/// dots, which are a whole number of the device's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Metrics {
    /// In the device's pixels.
    pub(super) size: (i32, i32),
    pub(super) pixel_ratio: f32,
    /// The device's pixels to a dot.
    pub(super) dot: i32,
    /// What the insets leave, in dots.
    pub(super) safe: Rect,
}

impl Metrics {
    /// Sizes that no screen has are brought within limits.
    pub(super) fn of(viewport: Viewport) -> Self {
        let limited = |it: f32, low: f32, high: f32| if it > low { it.min(high) } else { low };
        let [width, height] = [viewport.width, viewport.height].map(|it| limited(it, 64.0, 4096.0));
        let pixel_ratio = limited(viewport.pixel_ratio, 1.0, 4.0);
        // The keyboard takes height, and must not change the size of the letters.
        let css_per_dot = if width < 960.0 && height < 960.0 { 1.35 } else { 1.8 };
        let dot = (pixel_ratio * css_per_dot).round() as i32;
        let size = ((width * pixel_ratio).round() as i32, (height * pixel_ratio).round() as i32);
        let in_dots =
            |inset: f32| limited(inset, 0.0, width.min(height) / 4.0) * pixel_ratio / dot as f32;
        let [top, right, bottom, left] = viewport.insets.map(|it| in_dots(it).ceil() as i32);
        let (columns, rows) = (size.0 / dot, size.1 / dot);
        let safe = Rect::new(left, top, columns - left - right, rows - top - bottom);
        Self { size, pixel_ratio, dot, safe }
    }

    pub(super) fn is_portrait(self) -> bool {
        self.size.1 >= self.size.0
    }

    /// Enough dots to cover the screen.
    pub(super) fn bounds(self) -> Rect {
        let [w, h] = [self.size.0, self.size.1].map(|pixels| (pixels + self.dot - 1) / self.dot);
        Rect::new(0, 0, w, h)
    }

    pub(super) fn dots(self, css_pixels: i32) -> i32 {
        (self.pixels(css_pixels) / self.dot as f32).round() as i32
    }

    pub(super) fn pixels(self, css_pixels: i32) -> f32 {
        css_pixels as f32 * self.pixel_ratio
    }

    pub(super) fn in_pixels(self, dots: Rect) -> Rect {
        Rect::new(dots.x * self.dot, dots.y * self.dot, dots.w * self.dot, dots.h * self.dot)
    }

    /// The dots that cover these pixels.
    pub(super) fn in_dots(self, pixels: Rect) -> Rect {
        let (x, y) = (pixels.x / self.dot, pixels.y / self.dot);
        let [right, bottom] =
            [pixels.right(), pixels.bottom()].map(|it| (it + self.dot - 1) / self.dot);
        Rect::new(x, y, right - x, bottom - y)
    }
}

/// How far a point is outside a rectangle, along the axis on which it is further.
pub(super) fn distance(area: Rect, (x, y): (i32, i32)) -> i32 {
    (area.x - x).max(x + 1 - area.right()).max(area.y - y).max(y + 1 - area.bottom()).max(0)
}
