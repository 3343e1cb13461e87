//! The bots' weights, which the page fetches after its first frame.

use std::cell::RefCell;

use super::buffer::Buffer;
use super::jobs::Queue;
use crate::games::load_weights;
use crate::host::Job;

#[link(wasm_import_module = "weights")]
unsafe extern "C" {
    safe fn weights_unpacked(is_whole: bool);
}

thread_local! {
    /// Dropping it would cancel the work.
    static UNPACKING: RefCell<Job<()>> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn unpack_weights(file: Buffer) {
    let file = file.bytes();
    let unpack = async move { weights_unpacked(load_weights(&file).await.is_ok()) };
    UNPACKING.set(Job::start(&Queue, unpack));
}
