//! Frames as PNG and GIF files.

use std::collections::HashMap;

use foldhash::fast::FixedState;

use super::palette::Palette;
use super::{HEIGHT, Rect, Theme, WIDTH};

/// Encodes rows of `0x00RRGGBB` pixels.
pub fn png(pixels: &[u32], width: i32) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let height = pixels.len() / width.max(1) as usize;
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Pixel art repeats exactly, which filters only hide from the compressor.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb(pixels))?;
    writer.finish()?;
    Ok(bytes)
}

fn rgb(pixels: &[u32]) -> Vec<u8> {
    let channels = |pixel: &u32| {
        let [_, red, green, blue] = pixel.to_be_bytes();
        [red, green, blue]
    };
    pixels.iter().flat_map(channels).collect()
}

/// A looping GIF of whole frames in one theme. Only what changes is stored.
pub struct Clip {
    encoder: gif::Encoder<Vec<u8>>,
    indices: HashMap<u32, u8, FixedState>,
    /// The transparent index, which follows the palette's last colour.
    clear: u8,
    previous: Vec<u32>,
}

impl Clip {
    pub fn new(theme: Theme) -> Result<Self, gif::EncodingError> {
        let palette = Palette::of(theme);
        let mut shadows = palette.colours().to_vec();
        theme.darken(&mut shadows);
        let colours = [palette.colours(), &shadows, &[0]].concat();
        let mut encoder =
            gif::Encoder::new(Vec::new(), WIDTH as u16, HEIGHT as u16, &rgb(&colours))?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let clear = colours.len() as u8 - 1;
        Ok(Self {
            encoder,
            indices: colours.into_iter().zip(0..clear).collect(),
            clear,
            previous: vec![u32::MAX; (WIDTH * HEIGHT) as usize],
        })
    }

    /// Adds a frame that is shown for this many hundredths of a second.
    pub fn push(&mut self, pixels: &[u32], delay: u16) -> Result<(), gif::EncodingError> {
        let area = self.changed(pixels);
        let mut buffer = Vec::with_capacity((area.w * area.h) as usize);
        for y in area.y..area.bottom() {
            let row = (y * WIDTH + area.x) as usize..(y * WIDTH + area.right()) as usize;
            for (new, old) in pixels[row.clone()].iter().zip(&self.previous[row]) {
                let index = if new == old { None } else { self.indices.get(new) };
                buffer.push(index.copied().unwrap_or(self.clear));
            }
        }
        self.previous.copy_from_slice(pixels);
        self.encoder.write_frame(&gif::Frame {
            delay,
            transparent: Some(self.clear),
            left: area.x as u16,
            top: area.y as u16,
            width: area.w as u16,
            height: area.h as u16,
            buffer: buffer.into(),
            ..gif::Frame::default()
        })
    }

    /// The rows that differ from the frame before, or one pixel if none do.
    fn changed(&self, pixels: &[u32]) -> Rect {
        let rows = || pixels.chunks(WIDTH as usize).zip(self.previous.chunks(WIDTH as usize));
        let differs = |(new, old): (&[u32], &[u32])| new != old;
        match (rows().position(differs), rows().rposition(differs)) {
            (Some(top), Some(last)) => Rect::new(0, top as i32, WIDTH, (last + 1 - top) as i32),
            _ => Rect::new(0, 0, 1, 1),
        }
    }

    pub fn finish(self) -> Result<Vec<u8>, gif::EncodingError> {
        self.encoder.into_inner()
    }
}
