//! Hands frames to the canvas.

use crate::app::Arcade;

#[link(wasm_import_module = "display")]
unsafe extern "C" {
    safe fn set_display_style(has_scanlines: bool, has_whole_scale: bool);
    /// The pixels are `0x00RRGGBB`.
    safe fn show_picture(pixels: *const u32, width: usize, height: usize);
}

pub(super) fn present(arcade: &Arcade, has_changed: bool) {
    if has_changed {
        let style = arcade.window_style();
        set_display_style(style.scanlines, style.whole_scale);
        show_picture(arcade.frame().as_ptr(), Arcade::WIDTH, Arcade::HEIGHT);
    }
}
