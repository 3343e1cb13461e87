//! Locks that the tabs of one browser share.

use std::path::Path;

use crate::host::Lock;

#[link(wasm_import_module = "locks")]
unsafe extern "C" {
    safe fn take_lock(name: *const u8, length: usize) -> bool;
    safe fn release_lock(name: *const u8, length: usize);
    safe fn holds_locks() -> bool;
}

struct Held(String);

impl Drop for Held {
    fn drop(&mut self) {
        release_lock(self.0.as_ptr(), self.0.len());
    }
}

/// `None` if this tab or another holds it.
pub(super) fn take(path: &Path) -> Option<Lock> {
    let name = path.display().to_string();
    take_lock(name.as_ptr(), name.len()).then(|| Box::new(Held(name)) as Lock)
}

/// Only a guest's identity and a room's slot stay locked.
pub(super) fn is_in_room() -> bool {
    holds_locks()
}
