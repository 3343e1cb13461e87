//! Runs a console game on the standard streams.

use std::io;

use super::GameArgs;
use crate::sim::{Rules, Timeline};
use crate::store::files;
use crate::text::{Console, Stop};

/// Calls `play` with the console, and with a function to call whenever the game has changed.
pub(super) fn run<R: Rules>(
    args: &GameArgs,
    play: impl FnOnce(&mut Console<'_>, &mut dyn FnMut(&Timeline<R>)) -> Result<(), Stop>,
) -> anyhow::Result<()> {
    let mut latest = None;
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let outcome = play(&mut Console::new(&mut input, &mut output), &mut |timeline| {
        latest = Some(timeline.record());
    });
    if let (Some(path), Some(record)) = (&args.record, latest) {
        files::write_atomic(path, record.to_string().as_bytes())?;
    }
    match outcome {
        Ok(()) | Err(Stop::EndOfInput) => Ok(()),
        Err(Stop::Io(error)) => Err(error.into()),
    }
}
