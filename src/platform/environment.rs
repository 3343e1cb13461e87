//! The environment of the programs that we start.

use std::ffi::OsStr;
use std::process::Command;

/// Gives a room code to `serve` and `join` without showing it in the process list.
pub(crate) const CODE_VARIABLE: &str = "BLOCKPARTY_CODE";

/// A command that runs `program` without the room code, which is a secret.
pub(crate) fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env_remove(CODE_VARIABLE);
    command
}
