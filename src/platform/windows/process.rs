//! How the program ends on Windows.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;

use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};
use windows_sys::core::BOOL;

static HANDLER: OnceLock<Mutex<Box<dyn FnMut() + Send>>> = OnceLock::new();

pub fn set_termination_handler(handler: impl FnMut() + Send + 'static) {
    if HANDLER.set(Mutex::new(Box::new(handler))).is_ok() {
        // SAFETY: the function has the type that Windows expects, and may run on any thread.
        unsafe { SetConsoleCtrlHandler(Some(on_console_event), true.into()) };
    }
}

/// Windows calls this on a new thread.
extern "system" fn on_console_event(event: u32) -> BOOL {
    if let Some(handler) = HANDLER.get() {
        handler.lock().unwrap_or_else(PoisonError::into_inner)();
    }
    if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
        return true.into();
    }
    // The console is closing, and Windows ends the process as soon as this returns. Until then it
    // allows five seconds, in which the program saves and ends by itself.
    loop {
        thread::park();
    }
}
