//! Requests from the system to quit.

/// Calls `handler`, on a thread of its own, for each SIGINT, SIGTERM and SIGHUP (on Windows, for
/// Ctrl+C and the console closing). The signal then no longer ends the process.
///
/// A process has one handler, so only the first call counts.
pub(crate) fn on_termination(handler: impl FnMut() + Send + 'static) {
    // Without a handler the signal ends the process, and the autosave limits the loss.
    ctrlc::set_handler(handler).ok();
}
