//! Enlarges the frame to any size, with crisp pixels of even size.
//!
//! A pixel of the window takes the colour of the frame's pixel that it lies in. One that lies across
//! an edge mixes the two sides by how much of it each covers, so an edge is never softer than one
//! pixel of the window. At a whole scale nothing mixes.

use std::ops::Range;

use super::{Area, HEIGHT, Size, WIDTH};
use crate::gfx::upscale;

/// The whole of a pixel, as a share.
const ALL: usize = 256;

/// What one column or row of the window shows.
#[derive(Clone, Copy)]
struct Sample {
    first: u16,
    /// The one after `first` if that has a share, and otherwise the same.
    second: u16,
    second_share: u16,
    /// The share that a scanline turns black. Columns have none.
    shade: u16,
}

pub struct Scaler {
    size: Size,
    scanlines: bool,
    columns: Vec<Sample>,
    rows: Vec<Sample>,
    /// The rows of the frame that are in use, at the window's width.
    widened: Vec<u32>,
}

impl Scaler {
    pub fn new(size @ (width, height): Size, scanlines: bool) -> Self {
        // As `upscale` has it: a third of each large pixel, in whole rows, from a scale of 2.
        let scale = (height + HEIGHT / 4) / HEIGHT;
        let dim_rows = if scanlines { (scale + 1) / 3 } else { 0 };
        let (columns, rows) = (samples(WIDTH, width, 0), samples(HEIGHT, height, dim_rows));
        Self { size, scanlines, columns, rows, widened: Vec::new() }
    }

    /// Fills `target` with all that `part` of `frame` has a share in, and says where that lies.
    pub fn draw(&mut self, frame: &[u32], part: Area, target: &mut Vec<u32>) -> Area {
        let across = cover(part.x..part.x + part.width, WIDTH, self.size.0);
        let down = cover(part.y..part.y + part.height, HEIGHT, self.size.1);
        let area = Area { x: across.start, y: down.start, width: across.len(), height: down.len() };
        // It never shrinks, since growing again would clear pixels that are about to be drawn.
        target.resize(target.len().max(area.width * area.height), 0);
        let target = &mut target[..area.width * area.height];
        let scale = self.size.0 / WIDTH;
        if self.size == (WIDTH * scale, HEIGHT * scale) {
            for (y, band) in (part.y..).zip(target.chunks_exact_mut(area.width * scale)) {
                let row = &frame[y * WIDTH + part.x..][..part.width];
                upscale(row, part.width, scale, self.scanlines, band);
            }
        } else {
            self.resample(frame, across, down, target);
        }
        area
    }

    fn resample(
        &mut self,
        frame: &[u32],
        across: Range<usize>,
        down: Range<usize>,
        to: &mut [u32],
    ) {
        let (columns, rows) = (&self.columns[across], &self.rows[down]);
        let (top, bottom) = (usize::from(rows[0].first), usize::from(rows[rows.len() - 1].second));
        self.widened.clear();
        for row in frame[top * WIDTH..(bottom + 1) * WIDTH].chunks_exact(WIDTH) {
            let pixel = |x: u16| row[usize::from(x)];
            let mixed = |it: &Sample| mix(pixel(it.first), pixel(it.second), it.second_share);
            self.widened.extend(columns.iter().map(mixed));
        }
        let widened = |y: u16| &self.widened[(usize::from(y) - top) * columns.len()..];
        for (sample, row) in rows.iter().zip(to.chunks_exact_mut(columns.len())) {
            row.copy_from_slice(&widened(sample.first)[..columns.len()]);
            if sample.second_share > 0 {
                let pairs = row.iter_mut().zip(widened(sample.second));
                pairs.for_each(|(pixel, &below)| *pixel = mix(*pixel, below, sample.second_share));
            }
            if sample.shade > 0 {
                row.iter_mut().for_each(|pixel| *pixel = mix(*pixel, 0, sample.shade));
            }
        }
    }
}

/// One axis of `from` pixels shown in `to`. Lengths are counted in parts that divide both: a pixel
/// of the frame is `to` long, and one of the window is `from`.
fn samples(from: usize, to: usize, dim_rows: usize) -> Vec<Sample> {
    let dim = dim_rows * from;
    let dimmed_before = |at: usize| at / to * dim + (at % to + dim).saturating_sub(to);
    let sample = |index: usize| {
        let (start, end) = (index * from, (index + 1) * from);
        let first = start / to;
        let second_share = end.saturating_sub((first + 1) * to) * ALL / from;
        Sample {
            first: first as u16,
            second: (first + usize::from(second_share > 0)) as u16,
            second_share: second_share as u16,
            shade: ((dimmed_before(end) - dimmed_before(start)) * (ALL / 4) / from) as u16,
        }
    };
    (0..to).map(sample).collect()
}

/// The pixels of the window that some of the frame's have a share in.
fn cover(part: Range<usize>, from: usize, to: usize) -> Range<usize> {
    part.start * to / from..(part.end * to).div_ceil(from)
}

/// Red and blue have room between them to be multiplied at once.
fn mix(first: u32, second: u32, second_share: u16) -> u32 {
    let shares = (ALL as u32 - u32::from(second_share), u32::from(second_share));
    let channels = |mask: u32| ((first & mask) * shares.0 + (second & mask) * shares.1) >> 8 & mask;
    channels(0x00ff_00ff) | channels(0x0000_ff00)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Rng;

    const FRAME: Area = Area { x: 0, y: 0, width: WIDTH, height: HEIGHT };
    const SIZES: [Size; 5] = [(641, 361), (1000, 563), (1280, 720), (1365, 768), (1600, 900)];

    fn scaled(frame: &[u32], size: Size, scanlines: bool) -> Vec<u32> {
        let mut target = Vec::new();
        Scaler::new(size, scanlines).draw(frame, FRAME, &mut target);
        target
    }

    #[test]
    fn each_pixel_is_the_mean_of_what_it_covers() {
        let mut rng = Rng::new(1);
        let frame: Vec<u32> = (0..WIDTH * HEIGHT).map(|_| rng.next_u64() as u32 >> 8).collect();
        let shares = |at: usize, from: usize, to: usize| {
            let [start, end] = [at, at + 1].map(|edge| (edge * from) as f64 / to as f64);
            let overlap = move |it: usize| end.min(it as f64 + 1.0) - start.max(it as f64);
            (start as usize..end.ceil() as usize).map(move |it| (it, overlap(it) / (end - start)))
        };
        for size @ (width, height) in SIZES {
            for (index, pixel) in scaled(&frame, size, false).into_iter().enumerate().step_by(37) {
                for shift in [0, 8, 16] {
                    let mut mean = 0.0;
                    for (y, down) in shares(index / width, HEIGHT, height) {
                        for (x, across) in shares(index % width, WIDTH, width) {
                            mean += f64::from(frame[y * WIDTH + x] >> shift & 255) * across * down;
                        }
                    }
                    assert!((f64::from(pixel >> shift & 255) - mean).abs() < 4.0, "{size:?}");
                }
            }
        }
    }

    #[test]
    fn scanlines_take_the_same_light_from_every_row_of_the_frame() {
        let pixels = scaled(&vec![200; WIDTH * HEIGHT], (1600, 900), true);
        let column: Vec<u32> = pixels.into_iter().step_by(1600).collect();
        assert!(column.chunks(5).all(|two_rows| two_rows == [200, 175, 175, 200, 150]));
    }
}
