//! A link as a QR code, on the canvas or in a terminal.

use qrcodegen::QrCodeEcc;

use crate::gfx::{Canvas, Ink, Rect};

/// The light margin that scanners need, in modules.
const QUIET_ZONE: i32 = 4;

pub(crate) struct QrCode(qrcodegen::QrCode);

impl QrCode {
    /// `None` if the text is too long for one.
    pub(crate) fn new(text: &str) -> Option<Self> {
        qrcodegen::QrCode::encode_text(text, QrCodeEcc::Medium).ok().map(Self)
    }

    /// Fills a square area, with modules of a whole number of pixels.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let size = self.0.size();
        let scale = area.w / (size + 2 * QUIET_ZONE);
        let Rect { x, y, .. } = area.centred(size * scale, size * scale);
        canvas.rounded(area, Ink::WHITE);
        for (column, row) in (0..size * size).map(|index| (index % size, index / size)) {
            if self.0.get_module(column, row) {
                canvas
                    .fill(Rect::new(x + column * scale, y + row * scale, scale, scale), Ink::VOID);
            }
        }
    }

    /// For light text on a dark background. Each line holds two rows of modules.
    pub(crate) fn lines(&self) -> impl Iterator<Item = String> {
        let span = || -QUIET_ZONE..self.0.size() + QUIET_ZONE;
        span().step_by(2).map(move |y| {
            let character = |x: i32| match [y, y + 1].map(|y| self.0.get_module(x, y)) {
                [false, false] => '█',
                [false, true] => '▀',
                [true, false] => '▄',
                [true, true] => ' ',
            };
            span().map(character).collect()
        })
    }
}
