//! Enlarges pixels by a whole number.

/// Enlarges `source`, whose rows are `width` pixels long, into `target`, which must hold `scale`
/// squared times as many pixels. With `scanlines`, the lowest third of each large pixel is dimmed.
pub fn upscale(source: &[u32], width: usize, scale: usize, scanlines: bool, target: &mut [u32]) {
    assert_eq!(target.len(), source.len() * scale * scale, "the target does not fit the scale");
    let dim_rows = if scanlines { (scale + 1) / 3 } else { 0 };
    let bands = target.chunks_exact_mut(width * scale * scale);
    for (row, band) in source.chunks_exact(width).zip(bands) {
        let (first, rest) = band.split_at_mut(width * scale);
        // With the count known, the compiler uses vector shuffles.
        match scale {
            1 => first.copy_from_slice(row),
            2 => widen::<2>(row, first),
            3 => widen::<3>(row, first),
            4 => widen::<4>(row, first),
            6 => widen::<6>(row, first),
            _ => first.chunks_exact_mut(scale).zip(row).for_each(|(run, &pixel)| run.fill(pixel)),
        }
        for (index, copy) in (1..).zip(rest.chunks_exact_mut(first.len())) {
            if index < scale - dim_rows {
                copy.copy_from_slice(first);
            } else {
                copy.iter_mut().zip(&*first).for_each(|(to, &from)| *to = dim(from));
            }
        }
    }
}

fn widen<const SCALE: usize>(row: &[u32], wide: &mut [u32]) {
    for (run, &pixel) in wide.as_chunks_mut::<SCALE>().0.iter_mut().zip(row) {
        *run = [pixel; SCALE];
    }
}

/// Takes a quarter off each of the three channels at once.
fn dim(pixel: u32) -> u32 {
    pixel - (pixel >> 2 & 0x003f_3f3f)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_scale_matches_a_plain_look_up() {
        let source: Vec<u32> = (0..7 * 3).map(|index| index * 0x000b_1d35).collect();
        for scale in 1..=8 {
            let mut target = vec![0; source.len() * scale * scale];
            upscale(&source, 7, scale, false, &mut target);
            for (index, pixel) in target.into_iter().enumerate() {
                let (x, y) = (index % (7 * scale), index / (7 * scale));
                assert_eq!(pixel, source[y / scale * 7 + x / scale], "{x}, {y} at {scale}x");
            }
        }
    }

    #[test]
    fn scanlines_dim_the_foot_of_each_pixel_and_keep_its_hue() {
        for (scale, dim_rows) in [(1, 0), (2, 1), (3, 1), (4, 1), (6, 2)] {
            let mut target = vec![0; scale * scale];
            upscale(&[0x00ff_8003], 1, scale, true, &mut target);
            let (lit, dimmed) = target.split_at(scale * (scale - dim_rows));
            assert!(lit.iter().all(|&pixel| pixel == 0x00ff_8003), "{scale}x");
            assert!(dimmed.iter().all(|&pixel| pixel == 0x00c0_6003), "{scale}x");
        }
    }
}
