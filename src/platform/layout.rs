//! How large a window is, and where the frame lies in it.

use crate::app::WindowStyle;
pub(super) use crate::gfx::present::{Area, HEIGHT, Size, WIDTH};

/// The density at which a desktop enlarges nothing.
pub(super) const BASE_DPI: usize = 96;

/// The size that the settings ask for at a density, or as much of it as there is room for.
pub(super) fn window_size(style: WindowStyle, dpi: usize, room: Size) -> Size {
    let wanted = |side: usize| side * usize::from(style.scale) * dpi / BASE_DPI;
    let most = (wanted(WIDTH).min(room.0), wanted(HEIGHT).min(room.1));
    let Layout(Area { width, height, .. }) = Layout::fitting(most, style.whole_scale);
    (width, height)
}

/// The part of a window that shows the frame: as large as fits, in the frame's shape, and centred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout(pub Area);

impl Layout {
    /// A window too small for any whole scale is filled even with `whole_scale`.
    pub fn fitting(window: Size, whole_scale: bool) -> Self {
        let (across, down) = (window.0.max(1), window.1.max(1));
        let (width, height) = match (across / WIDTH).min(down / HEIGHT) {
            scale @ 1.. if whole_scale => (WIDTH * scale, HEIGHT * scale),
            _ => (
                across.min((down * WIDTH + HEIGHT / 2) / HEIGHT),
                down.min((across * HEIGHT + WIDTH / 2) / WIDTH),
            ),
        };
        Self(Area { x: (across - width) / 2, y: (down - height) / 2, width, height })
    }

    /// The rest of the window.
    #[cfg(target_os = "linux")]
    pub fn margins(self, (width, height): Size) -> impl Iterator<Item = Area> {
        let (right, bottom) = (self.0.x + self.0.width, self.0.y + self.0.height);
        let margins = [
            Area { x: 0, y: 0, width: self.0.x, height },
            Area { x: 0, y: 0, width, height: self.0.y },
            Area { x: right, y: 0, width: width.saturating_sub(right), height },
            Area { x: 0, y: bottom, width, height: height.saturating_sub(bottom) },
        ];
        margins.into_iter().filter(|margin| margin.width > 0 && margin.height > 0)
    }

    /// The pixel of the frame under the middle of a pixel of the window. It may lie outside.
    pub fn frame_pixel(self, x: i32, y: i32) -> (i32, i32) {
        let along = |at: i32, margin: usize, shown: usize, frame: usize| {
            let halves = 2 * (i64::from(at) - margin as i64) + 1;
            (halves * frame as i64).div_euclid(2 * shown as i64) as i32
        };
        (along(x, self.0.x, self.0.width, WIDTH), along(y, self.0.y, self.0.height, HEIGHT))
    }
}

#[cfg(test)]
pub(super) const PLAIN: WindowStyle = WindowStyle {
    scale: 2,
    borderless: false,
    scanlines: false,
    full_screen: false,
    whole_scale: false,
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::present::Scaler;

    #[test]
    fn the_mouse_points_at_the_pixel_that_shows_most() {
        let stripes: Vec<u32> = (0..WIDTH * HEIGHT).map(|index| index as u32 % 2 * 255).collect();
        for size in [(641, 361), (1000, 563), (1280, 720), (1365, 768), (1600, 900)] {
            let layout = Layout::fitting(size, false);
            let (mut scaled, row) = (Vec::new(), Area { x: 0, y: 0, width: WIDTH, height: 1 });
            Scaler::new(size, false).draw(&stripes, row, &mut scaled);
            for (&pixel, x) in scaled[..size.0].iter().zip(0..) {
                let under = stripes[layout.frame_pixel(x, 0).0 as usize];
                assert!(pixel.abs_diff(under) <= 128, "{x} of {size:?}");
            }
        }
    }

    #[test]
    fn the_frame_keeps_its_shape_and_the_rest_is_margin() {
        for (window, whole_scale, [x, y, width, height]) in [
            ((1280, 720), false, [0, 0, 1280, 720]),
            ((1366, 768), false, [0, 0, 1365, 768]),
            ((1366, 768), true, [43, 24, 1280, 720]),
            ((1920, 1200), false, [0, 60, 1920, 1080]),
            ((3440, 1440), false, [440, 0, 2560, 1440]),
            ((1919, 1080), true, [319, 180, 1280, 720]),
            ((320, 400), true, [0, 110, 320, 180]),
            ((0, 0), false, [0, 0, 1, 1]),
        ] {
            assert_eq!(Layout::fitting(window, whole_scale).0, Area { x, y, width, height });
        }
    }

    #[test]
    fn a_point_in_the_margin_is_outside_the_frame() {
        let layout = Layout::fitting((1400, 800), true);
        assert_eq!(layout.frame_pixel(60, 40), (0, 0));
        assert_eq!(layout.frame_pixel(59, 39), (-1, -1));
        assert_eq!(layout.frame_pixel(1339, 759), (639, 359));
    }

    #[test]
    fn a_window_grows_with_the_density_and_fits_the_desktop() {
        assert_eq!(window_size(PLAIN, 96, (1920, 1000)), (1280, 720));
        assert_eq!(window_size(PLAIN, 144, (3840, 2000)), (1920, 1080));
        assert_eq!(window_size(PLAIN, 144, (1920, 972)), (1728, 972));
        assert_eq!(window_size(PLAIN, 96, (1366, 693)), (1232, 693));
        let whole = WindowStyle { whole_scale: true, ..PLAIN };
        assert_eq!(window_size(whole, 144, (1920, 972)), (1280, 720));
    }
}
