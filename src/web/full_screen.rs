//! Keeps the Full screen setting and the browser's full screen the same.

use std::cell::Cell;

use super::with_arcade;
use crate::app::Arcade;

#[link(wasm_import_module = "full_screen")]
unsafe extern "C" {
    safe fn request_full_screen(is_on: bool);
}

thread_local! {
    /// What the browser last reported, or has since been asked for.
    static IS_ON: Cell<bool> = const { Cell::new(false) };
}

/// No page may start in full screen.
pub(super) fn reset(arcade: &mut Arcade) {
    if arcade.window_style().full_screen {
        arcade.set_full_screen(false);
    }
}

pub(super) fn handle_requests(arcade: &Arcade) {
    let is_wanted = arcade.window_style().full_screen;
    if IS_ON.replace(is_wanted) != is_wanted {
        request_full_screen(is_wanted);
    }
}

#[unsafe(no_mangle)]
extern "C" fn full_screen_changed(is_on: bool) {
    IS_ON.set(is_on);
    with_arcade(|arcade| arcade.set_full_screen(is_on));
}
