//! Carries text between the arcade and the browser's clipboard.

use super::buffer::Buffer;
use super::with_arcade;
use crate::app::Arcade;

#[link(wasm_import_module = "clipboard")]
unsafe extern "C" {
    safe fn copy_text(text: *const u8, length: usize);
    safe fn request_paste();
}

pub(super) fn handle_requests(arcade: &mut Arcade) {
    if let Some(text) = arcade.copied() {
        copy_text(text.as_ptr(), text.len());
    }
    if arcade.wants_paste() {
        request_paste();
    }
}

#[unsafe(no_mangle)]
extern "C" fn paste(text: Buffer) {
    with_arcade(|arcade| arcade.paste(&text.text()));
}
