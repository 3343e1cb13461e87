//! What happens after a panic. WebAssembly does not unwind, so no destructor saves the game.

use std::panic;

use super::ARCADE;

#[link(wasm_import_module = "crash")]
unsafe extern "C" {
    safe fn note_panic(text: *const u8, length: usize);
}

pub(super) fn report_panics() {
    panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        note_panic(text.as_ptr(), text.len());
    }));
}

/// Saves any game in progress, as dropping the arcade does in a panic on the desktop.
///
/// # Safety
///
/// Call it once, after an export has trapped, and call nothing that uses the arcade afterwards.
#[unsafe(no_mangle)]
unsafe extern "C" fn save_after_crash() {
    // SAFETY: the cell may still be marked as borrowed, but the trap has ended every call that held
    // a reference into it.
    let arcade = ARCADE.with(|cell| unsafe { &mut *cell.as_ptr() });
    arcade.iter_mut().for_each(|arcade| arcade.shut_down());
}
