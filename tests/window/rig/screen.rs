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
        Self { file, start: header_bytes + 12 * colours, row_bytes }
    }

    /// The `0RGB` pixels of `area`, row by row.
    pub fn pixels(&self, area: Area) -> Vec<u32> {
        let mut bytes = vec![0; 4 * area.width * area.height];
        for (y, row) in (area.y..).zip(bytes.chunks_mut(4 * area.width)) {
            let offset = self.start + y * self.row_bytes + 4 * area.x;
            self.file.read_exact_at(row, offset as u64).unwrap();
        }
        bytes.as_chunks().0.iter().map(|&pixel| u32::from_ne_bytes(pixel) & 0xff_ffff).collect()
    }

    /// Whether anything has been drawn in `area`.
    pub fn is_lit(&self, area: Area) -> bool {
        self.pixels(area).iter().any(|&pixel| pixel != 0)
    }
}
