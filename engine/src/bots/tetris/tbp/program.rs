//! A bot's process, and the messages on its pipes.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::Forfeit;
use super::message::{Reply, Request, parse};
use crate::host::{NoLine, Process, Programs};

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
        self.pipes.send(&Request::Quit);
        self.pipes.process.end();
    }
}

#[derive(Clone)]
pub(super) struct Pipes {
    pub(super) process: Arc<dyn Process>,
    patience: Duration,
}

impl Pipes {
    pub(super) fn send(&self, message: &Request) {
        let mut line = serde_json::to_vec(message).expect("a message is plain data");
        line.push(b'\n');
        self.process.send(line);
    }

    /// Waits for the first message that `pick` takes, which is one of type `kind`.
    pub(super) fn receive<T>(
        &self,
        kind: &'static str,
        pick: impl Fn(Reply) -> Option<T>,
    ) -> Result<T, Forfeit> {
        let deadline = self.process.age().saturating_add(self.patience);
        while let Some(left) = deadline.checked_sub(self.process.age()) {
            let message = match self.process.receive(left) {
                Ok(line) => parse(&line)?,
                Err(NoLine::Timeout) => break,
                Err(NoLine::Closed) => return Err(Forfeit::Gone),
            };
            if let Some(picked) = message.and_then(&pick) {
                return Ok(picked);
            }
        }
        Err(Forfeit::Silent(kind, self.patience))
    }
}
