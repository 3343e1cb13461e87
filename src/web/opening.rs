//! Links, and the files that the player picks or drops.

use super::buffer::Buffer;
use super::with_arcade;
use crate::app::Arcade;

#[link(wasm_import_module = "opening")]
unsafe extern "C" {
    safe fn show_file_picker();
}

pub(super) fn handle_requests(arcade: &mut Arcade) {
    if arcade.wants_file() {
        show_file_picker();
    }
}

#[unsafe(no_mangle)]
extern "C" fn set_page_url(url: Buffer) {
    with_arcade(|arcade| arcade.set_page_url(&url.text()));
}

#[unsafe(no_mangle)]
extern "C" fn open_link(link: Buffer) {
    with_arcade(|arcade| arcade.open_link(&link.text()));
}

#[unsafe(no_mangle)]
extern "C" fn max_file_bytes() -> usize {
    Arcade::MAX_FILE_BYTES
}

#[unsafe(no_mangle)]
extern "C" fn open_file(name: Buffer, content: Buffer) {
    with_arcade(|arcade| arcade.open_file(&name.text(), content.bytes()));
}
