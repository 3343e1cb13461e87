//! Keeps a window's pixels up to date with the frame, at the least cost.

use super::layout::{Area, HEIGHT, Layout, Size, WIDTH};
use crate::app::WindowStyle;
use crate::gfx::present::{Damage, Scaler};

pub(super) struct Presenter {
    layout: Layout,
    scanlines: bool,
    scaler: Scaler,
    damage: Damage,
    patch: Vec<u32>,
}

impl Presenter {
    pub fn new() -> Self {
        Self {
            layout: Layout::fitting((WIDTH, HEIGHT), false),
            scanlines: false,
            scaler: Scaler::new((WIDTH, HEIGHT), false),
            damage: Damage::default(),
            patch: Vec::new(),
        }
    }

    /// Fits the picture to a window. Returns true if that changed it, and may have left some of the
    /// old one in the margins.
    pub fn fit(&mut self, window: Size, style: WindowStyle) -> bool {
        let layout = Layout::fitting(window, style.whole_scale);
        let is_new = (layout, style.scanlines) != (self.layout, self.scanlines);
        if is_new {
            (self.layout, self.scanlines) = (layout, style.scanlines);
            self.scaler = Scaler::new((layout.0.width, layout.0.height), style.scanlines);
            self.invalidate();
        }
        is_new
    }

    /// Makes the next update cover the whole picture.
    pub fn invalidate(&mut self) {
        self.damage.invalidate();
    }

    /// Gives `show` each part of the window that `frame` changes, with its pixels.
    pub fn update(&mut self, frame: &[u32], changed: bool, mut show: impl FnMut(Area, &mut [u32])) {
        if changed || self.damage.is_invalidated() {
            self.damage.update(frame, |part| {
                let area = self.scaler.draw(frame, part, &mut self.patch);
                let (x, y) = (self.layout.0.x + area.x, self.layout.0.y + area.y);
                show(Area { x, y, ..area }, &mut self.patch[..area.width * area.height]);
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::layout::PLAIN;
    use crate::sim::Rng;

    fn update(presenter: &mut Presenter, frame: &[u32], size: Size, screen: &mut [u32]) {
        presenter.fit(size, WindowStyle { scanlines: true, ..PLAIN });
        presenter.update(frame, true, |area, pixels| {
            for (y, row) in (area.y..).zip(pixels.chunks_exact(area.width)) {
                screen[y * size.0 + area.x..][..area.width].copy_from_slice(row);
            }
        });
    }

    #[test]
    fn patches_leave_no_seam_in_a_window_of_any_size() {
        let mut rng = Rng::new(1);
        for size in [(1, 1), (3, 900), (333, 200), (640, 360), (777, 500), (1280, 800), (1366, 768)]
        {
            let (mut presenter, mut frame) = (Presenter::new(), vec![0; WIDTH * HEIGHT]);
            let (mut screen, mut fresh) = (vec![0; size.0 * size.1], vec![0; size.0 * size.1]);
            for _ in 0..6 {
                for _ in 0..200 {
                    frame[rng.next_u64() as usize % (WIDTH * HEIGHT)] = rng.next_u64() as u32 >> 8;
                }
                update(&mut presenter, &frame, size, &mut screen);
            }
            update(&mut Presenter::new(), &frame, size, &mut fresh);
            assert!(screen == fresh, "{size:?}");
        }
    }
}
