//! Where the frame lies in a window.

use crate::gfx;

pub(super) const WIDTH: usize = gfx::WIDTH as usize;
pub(super) const HEIGHT: usize = gfx::HEIGHT as usize;

/// The frame at the largest whole scale that fits, centred. A smaller window shows its middle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub scale: usize,
    pub left: i32,
    pub top: i32,
}

impl Layout {
    pub fn fitting((width, height): (usize, usize)) -> Self {
        let scale = (width / WIDTH).min(height / HEIGHT).max(1);
        let margin = |window: usize, frame: usize| (window as i32 - (frame * scale) as i32) / 2;
        Self { scale, left: margin(width, WIDTH), top: margin(height, HEIGHT) }
    }

    /// The pixel of the frame under a point of the window. It may lie outside the frame.
    pub fn frame_pixel(self, (x, y): (f32, f32)) -> (i32, i32) {
        let along =
            |at: f32, margin: i32| ((at - margin as f32) / self.scale as f32).floor() as i32;
        (along(x, self.left), along(y, self.top))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_is_whole_and_the_rest_is_margin() {
        for (window, scale, left, top) in [
            ((1280, 720), 2, 0, 0),
            ((1920, 1200), 3, 0, 60),
            ((1919, 1080), 2, 319, 180),
            ((3840, 2160), 6, 0, 0),
            ((1, 1), 1, -319, -179),
            ((0, 0), 1, -320, -180),
        ] {
            assert_eq!(Layout::fitting(window), Layout { scale, left, top });
        }
    }

    #[test]
    fn a_point_in_the_margin_is_outside_the_frame() {
        let layout = Layout::fitting((1400, 800));
        assert_eq!(layout.frame_pixel((60.0, 40.0)), (0, 0));
        assert_eq!(layout.frame_pixel((59.0, 39.0)), (-1, -1));
        assert_eq!(layout.frame_pixel((1339.0, 759.0)), (639, 359));
    }
}
