//! Ends the processes that a bot has started, as a wrapper script does, along with the bot.

use std::io;
use std::process::{Child, Command, Stdio};

/// A process group whose leader kills it when our end of a pipe closes.
///
/// The system closes that end however we stop, so the group cannot outlive even a crash.
#[cfg(unix)]
#[derive(Debug)]
pub(super) struct ProcessGroup(Child);

#[cfg(unix)]
impl ProcessGroup {
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::unix::process::CommandExt;

        let mut leader = (Command::new("/bin/sh").args(["-c", "read -r _; kill -s KILL 0"]))
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        match command.process_group(leader.id() as i32).spawn() {
            Ok(child) => Ok((child, Self(leader))),
            Err(cause) => leader.wait().and(Err(cause)),
        }
    }

    pub(super) fn id(&self) -> u32 {
        self.0.id()
    }

    pub(super) fn end(&mut self, _bot: &mut Child) {
        // Waiting closes the pipe first.
        self.0.wait().ok();
    }
}

/// The bot's tree of processes.
#[cfg(not(unix))]
#[derive(Debug)]
pub(super) struct ProcessGroup;

#[cfg(not(unix))]
impl ProcessGroup {
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        Ok((command.spawn()?, Self))
    }

    pub(super) fn end(&mut self, bot: &mut Child) {
        if matches!(bot.try_wait(), Ok(None)) {
            let mut taskkill = Command::new("taskkill");
            taskkill.args(["/T", "/F", "/PID", &bot.id().to_string()]);
            taskkill.stdout(Stdio::null()).stderr(Stdio::null()).status().ok();
        }
    }
}
