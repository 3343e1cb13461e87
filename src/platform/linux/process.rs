//! How the program ends on Linux, and on macOS, which has the same signals.

use std::{mem, ptr};

pub fn set_termination_handler(handler: impl FnMut() + Send + 'static) {
    // `nohup` starts a program with SIGHUP ignored, and ctrlc takes it over regardless.
    let under_nohup = is_hangup_ignored();
    ctrlc::set_handler(handler).ok();
    if under_nohup {
        // SAFETY: ignoring a signal runs no code of ours.
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    }
}

fn is_hangup_ignored() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(libc::SIGHUP, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
