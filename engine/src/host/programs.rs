//! Other programs, which exchange lines of text with the arcade.

use std::io;
use std::sync::Arc;
use std::time::Duration;

/// Starts programs.
pub trait Programs: Sync {
    /// Does not wait for the program. No shell is run.
    fn launch(&self, program: &str, arguments: &[String]) -> io::Result<Arc<dyn Process>>;
}

/// The most bytes that [`Process::receive`] gives at a time.
pub const MAX_LINE: usize = 1 << 20;

/// Why a program gave no line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoLine {
    /// It wrote none in time.
    Timeout,
    /// It has died, or closed its output.
    Closed,
}

/// A running program. One thread may end it while another waits for it.
pub trait Process: Send + Sync {
    /// Queues bytes for its standard input. If it has died, `receive` will tell.
    fn send(&self, bytes: Vec<u8>);

    /// Waits for a line of its standard output, so only a job calls it.
    fn receive(&self, timeout: Duration) -> Result<Vec<u8>, NoLine>;

    /// The time since it started.
    fn age(&self) -> Duration;

    /// Gives it time to think, so only a job calls it.
    fn sleep(&self, time: Duration);

    /// The CPU time that it and its children have used, if the system tells.
    fn cpu_time(&self) -> Option<Duration>;

    /// Gives it a moment to quit by itself, and then kills it and all that it has started.
    fn end(&self);
}
