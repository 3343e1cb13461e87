//! The `blockparty` program.

#[cfg(windows)]
#[path = "platform/windows/process/console.rs"]
mod console;

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(windows)]
    console::close_after_double_click();
    blockparty::run()
}
