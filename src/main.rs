//! The `blockparty` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    blockparty::run()
}
