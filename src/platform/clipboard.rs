//! Carries text between the arcade and the system's clipboard.

use std::thread;
use std::time::{Duration, Instant};

use flume::{Receiver, RecvTimeoutError};

use crate::app::Arcade;

/// How long the frame waits for a paste, so that a key pressed just after it comes after it.
const FRAME_WAIT: Duration = Duration::from_millis(50);
/// A later answer is dropped, since the player has moved on.
const TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Clipboard {
    /// Opened at the first copy, since on X11 it takes a connection and a thread.
    writer: Option<arboard::Clipboard>,
    /// The text that was last copied.
    copied: String,
    paste: Option<PendingPaste>,
}

/// The text comes from the program that copied it, which may hang, so a thread fetches it.
struct PendingPaste {
    answer: Receiver<Result<String, arboard::Error>>,
    started: Instant,
}

impl PendingPaste {
    fn start() -> Self {
        let (sender, answer) = flume::unbounded();
        let fetch = move || sender.send(arboard::Clipboard::new().and_then(|mut it| it.get_text()));
        thread::Builder::new().name("paste".into()).spawn(fetch).ok();
        Self { answer, started: Instant::now() }
    }

    /// Gives the arcade the text or a warning, if it is time to. Returns whether it did.
    fn finish(&self, arcade: &mut Arcade) -> bool {
        match self.answer.recv_timeout(FRAME_WAIT.saturating_sub(self.started.elapsed())) {
            Ok(Ok(text)) => arcade.paste(&text),
            Ok(Err(arboard::Error::ContentNotAvailable)) => arcade.paste(""),
            Ok(Err(error)) => arcade.warn(format_args!("Cannot paste: {}", cause(&error))),
            Err(RecvTimeoutError::Timeout) if self.started.elapsed() < TIMEOUT => return false,
            Err(_) => arcade.warn("Cannot paste: the program that copied the text does not answer"),
        }
        true
    }
}

impl Clipboard {
    /// Does any copying or pasting that the arcade has asked for.
    pub fn handle_requests(&mut self, arcade: &mut Arcade) {
        if arcade.wants_paste() {
            self.paste.get_or_insert_with(PendingPaste::start);
        }
        self.paste.take_if(|paste| paste.finish(arcade));
        if let Some(text) = arcade.copied()
            && let Err(error) = self.copy(text)
        {
            arcade.warn(format_args!("Cannot copy: {}", cause(&error)));
        }
    }

    fn copy(&mut self, text: String) -> Result<(), arboard::Error> {
        let writer = self.writer.take().map_or_else(arboard::Clipboard::new, Ok)?;
        self.copied = text;
        self.writer.insert(writer).set_text(&self.copied)
    }
}

#[cfg(target_os = "linux")]
impl Drop for Clipboard {
    fn drop(&mut self) {
        if let Some(writer) = self.writer.take() {
            super::linux::selection::hand_over(writer, &self.copied);
        }
    }
}

fn cause(error: &arboard::Error) -> &'static str {
    match error {
        arboard::Error::ClipboardOccupied => "another program is using the clipboard",
        arboard::Error::ConversionFailure => "the clipboard's text cannot be read",
        _ if cfg!(target_os = "linux") => "the clipboard needs X11 or XWayland",
        _ => "the clipboard does not answer",
    }
}
