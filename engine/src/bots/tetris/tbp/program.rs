//! A bot's process, and the messages on its pipes.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use serde_json::{Value, json};
use tbp::frontend_msg::Quit;
use tbp::{BotMessage, FrontendMessage};

use super::Forfeit;
use crate::host::{MAX_LINE, Process, Programs};
use crate::sim::excerpt;

/// The messages of a bot that we know. The protocol says to ignore any other.
const KNOWN: [&str; 4] = ["error", "ready", "info", "suggestion"];

/// Why a bot could not be started.
#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    /// The command names no program, or leaves a quote open.
    #[error("the bot command {0:?} is empty or has an unclosed quote")]
    Command(String),
    /// The system would not run it.
    #[error("cannot run the bot {program:?}: {cause}")]
    Spawn {
        /// The first word of the command.
        program: String,
        /// What the system said.
        cause: io::Error,
    },
}

/// A running Tetris Bot Protocol program. Dropping this ends it.
pub struct Program {
    pub(super) pipes: Pipes,
}

impl Program {
    /// How long a program may take over an answer, unless told otherwise.
    pub const PATIENCE: Duration = Duration::from_secs(5);

    /// Starts a program, and does not wait for it. `patience` is its time for each answer.
    ///
    /// The command is split into words as a shell would, but no shell is run.
    pub fn launch(
        programs: &dyn Programs,
        command: &str,
        patience: Duration,
    ) -> Result<Self, LaunchError> {
        // A backslash separates folders on Windows, and must not be taken for an escape.
        let escaped = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.into() };
        let words = shlex::split(&escaped).unwrap_or_default();
        let (program, arguments) =
            words.split_first().ok_or_else(|| LaunchError::Command(command.to_owned()))?;
        let process = (programs.launch(program, arguments))
            .map_err(|cause| LaunchError::Spawn { program: program.clone(), cause })?;
        Ok(Self { pipes: Pipes { process, patience } })
    }

    /// The CPU time that it and the processes that it started have used, if the system tells.
    pub fn cpu_time(&self) -> Option<Duration> {
        self.pipes.process.cpu_time()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.pipes.send(Quit::new());
        self.pipes.process.end();
    }
}

#[derive(Clone)]
pub(super) struct Pipes {
    pub(super) process: Arc<dyn Process>,
    patience: Duration,
}

impl Pipes {
    pub(super) fn send(&self, message: impl Into<FrontendMessage>) {
        let mut line = serde_json::to_vec(&message.into()).expect("a message is plain data");
        line.push(b'\n');
        self.process.send(line);
    }

    /// Waits for the first message that `pick` takes.
    pub(super) fn receive<T>(&self, pick: impl Fn(BotMessage) -> Option<T>) -> Result<T, Forfeit> {
        let deadline = self.process.age().saturating_add(self.patience);
        while let Some(left) = deadline.checked_sub(self.process.age()) {
            let message = match self.process.receive(left) {
                Ok(line) => parse(&line)?,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Err(Forfeit::Gone),
            };
            if let Some(BotMessage::Error(_)) = message {
                return Err(Forfeit::Refused);
            } else if let Some(picked) = message.and_then(&pick) {
                return Ok(picked);
            }
        }
        Err(Forfeit::Silent(self.patience))
    }
}

/// `None` for a line that is to be ignored.
fn parse(line: &[u8]) -> Result<Option<BotMessage>, Forfeit> {
    if line.len() == MAX_LINE {
        return Err(Forfeit::Garbled(format!("a message is longer than {MAX_LINE} bytes")));
    }
    let text = String::from_utf8_lossy(line);
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        return Ok(None);
    }
    let garbled =
        |cause: serde_json::Error| Forfeit::Garbled(format!("{cause} in {:?}", excerpt(text)));
    let mut value: Value = serde_json::from_str(text).map_err(garbled)?;
    if value["type"].as_str().is_some_and(|kind| !KNOWN.contains(&kind)) {
        return Ok(None);
    }
    drop_unused_fields(&mut value);
    serde_json::from_value(value).map(Some).map_err(garbled)
}

/// Real bots are lax about the fields that we have no use for, and that must not cost them a game.
fn drop_unused_fields(message: &mut Value) {
    let text = |key: &str| match &message[key] {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    };
    *message = match message["type"].as_str() {
        Some("info") => json!({
            "type": "info", "name": text("name"), "version": text("version"), "author": "", "features": [],
        }),
        Some("error") => json!({"type": "error", "reason": text("reason")}),
        Some("suggestion") if message["moves"].is_array() => {
            json!({"type": "suggestion", "moves": message["moves"]})
        }
        _ => return,
    };
}
