//! Hands frames to the canvas.

use std::arch::wasm32::{u8x16_shuffle, u32x4, u32x4_splat, v128, v128_or};
use std::cell::RefCell;
use std::slice;

use super::with_arcade;
use crate::app::Arcade;

#[link(wasm_import_module = "display")]
unsafe extern "C" {
    safe fn set_display_style(has_scanlines: bool, has_whole_scale: bool);
    /// The pixels are `0x00RRGGBB`.
    safe fn show_picture(pixels: *const u32, width: usize, height: usize);
}

pub(super) fn present(arcade: &Arcade, has_changed: bool) {
    if has_changed && !super::touch::present(arcade) {
        let style = arcade.window_style();
        set_display_style(style.scanlines, style.whole_scale);
        show_picture(arcade.frame().as_ptr(), Arcade::WIDTH, Arcade::HEIGHT);
    }
}

#[unsafe(no_mangle)]
extern "C" fn present_again() {
    with_arcade(|arcade| present(arcade, true));
}

thread_local! {
    static RGBA: RefCell<Vec<v128>> = const { RefCell::new(Vec::new()) };
}

/// Gives `0x00RRGGBB` pixels as a canvas takes them, until the next call. An import may call it.
///
/// # Safety
///
/// There must be `count` pixels at `pixels`.
#[unsafe(no_mangle)]
unsafe extern "C" fn to_rgba(pixels: *const u32, count: usize) -> *const v128 {
    // SAFETY: the caller promises it.
    let (fours, rest) = unsafe { slice::from_raw_parts(pixels, count) }.as_chunks::<4>();
    let mut last = [0; 4];
    last[..rest.len()].copy_from_slice(rest);
    RGBA.with_borrow_mut(|rgba| {
        rgba.resize(rgba.len().max(fours.len() + 1), u32x4_splat(0));
        rgba[fours.len()] = four_to_rgba(last);
        for (to, &from) in rgba.iter_mut().zip(fours) {
            *to = four_to_rgba(from);
        }
        rgba.as_ptr()
    })
}

#[inline(always)]
fn four_to_rgba([a, b, c, d]: [u32; 4]) -> v128 {
    let opaque = v128_or(u32x4(a, b, c, d), u32x4_splat(0xff00_0000));
    u8x16_shuffle::<2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15>(opaque, opaque)
}
