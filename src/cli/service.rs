//! What a command needs in order to run for hours with no window.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::Context as _;
use flume::{Receiver, Sender};

use super::escaped;
use crate::net::Code;
pub(super) use crate::platform::CODE_VARIABLE;
use crate::platform::on_termination;

/// A room's code from the environment, which other users cannot read as they can the arguments.
pub(super) fn code_from_environment() -> anyhow::Result<Option<Code>> {
    let text = std::env::var_os(CODE_VARIABLE).filter(|text| !text.is_empty());
    text.map(|text| text.to_string_lossy().parse().context(CODE_VARIABLE)).transpose()
}

/// Non-blocking standard output. Lines are dropped while nobody reads them.
pub(super) struct Log {
    lines: Sender<String>,
    /// Disconnects when all is written.
    written: Receiver<()>,
}

impl Log {
    const BACKLOG: usize = 256;
    const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);

    pub(super) fn start() -> Self {
        let ((lines, unwritten), (writing, written)) =
            (flume::bounded(Self::BACKLOG), flume::unbounded());
        thread::spawn(move || {
            unwritten.iter().for_each(|line: String| drop(writeln!(io::stdout(), "{line}")));
            drop(writing);
        });
        Self { lines, written }
    }

    pub(super) fn line(&self, line: impl Display) {
        self.lines.try_send(escaped(line)).ok();
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        self.lines = flume::bounded(0).0;
        self.written.recv_timeout(Self::FLUSH_TIMEOUT).ok();
    }
}

/// A flag that is set by a termination signal.
pub(super) fn quit_signal() -> &'static AtomicBool {
    static QUITS: AtomicBool = AtomicBool::new(false);
    on_termination(|| QUITS.store(true, Ordering::Relaxed));
    &QUITS
}
