//! Reads the X server's pixels, which Xvfb keeps in a file in the XWD format.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;

/// A rectangle of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

pub struct Screen {
    file: File,
    /// The offset of the first pixel.
    start: usize,
    row_bytes: usize,
    pixel_bytes: usize,
    /// The bits of red, green and blue.
    masks: [u32; 3],
}

impl Screen {
    pub fn open(path: &Path) -> Self {
        let file = File::open(path).unwrap();
        let field = |index: u64| {
            let mut bytes = [0; 4];
            file.read_exact_at(&mut bytes, 4 * index).unwrap();
            u32::from_be_bytes(bytes) as usize
        };
        let (header_bytes, row_bytes, colours) = (field(0), field(12), field(19));
        let (pixel_bytes, masks) = (field(11) / 8, [14, 15, 16].map(|it| field(it) as u32));
        Self { file, start: header_bytes + 12 * colours, row_bytes, pixel_bytes, masks }
    }

    /// The `0RGB` pixels of `area`, row by row.
    pub fn pixels(&self, area: Area) -> Vec<u32> {
        let mut bytes = vec![0; self.pixel_bytes * area.width * area.height];
        for (y, row) in (area.y..).zip(bytes.chunks_mut(self.pixel_bytes * area.width)) {
            let offset = self.start + y * self.row_bytes + self.pixel_bytes * area.x;
            self.file.read_exact_at(row, offset as u64).unwrap();
        }
        let (wide, narrow) = (bytes.as_chunks().0.iter(), bytes.as_chunks().0.iter());
        let to_rgb = |pixel: u32| {
            let top_byte = |mask: u32| (pixel & mask) << mask.leading_zeros() >> 24;
            self.masks.iter().fold(0, |rgb, &mask| rgb << 8 | top_byte(mask))
        };
        match (self.pixel_bytes, self.masks) {
            (2, _) => narrow.map(|&pixel| to_rgb(u16::from_ne_bytes(pixel).into())).collect(),
            (_, [.., 0xff]) => wide.map(|&pixel| u32::from_ne_bytes(pixel) & 0xff_ffff).collect(),
            _ => wide.map(|&pixel| to_rgb(u32::from_ne_bytes(pixel))).collect(),
        }
    }

    /// Whether anything has been drawn in `area`.
    pub fn is_lit(&self, area: Area) -> bool {
        self.pixels(area).iter().any(|&pixel| pixel != 0)
    }
}
