//! Opens the arcade's window.

use super::{GameArgs, fresh_seed, warn};
use crate::app::{Arcade, Keeping, catalogue};
use crate::platform;
use crate::store::Folders;
use crate::views::{Context, Launch, View};

/// The player's settings and files.
pub(super) fn context(seed: u64) -> Context {
    Context::new(Folders::locate(), catalogue::declared(), seed, false)
}

/// The same, for a program that will open its window.
pub(super) fn window_context() -> Context {
    platform::prepare_for_window();
    context(fresh_seed())
}

/// Goes straight into the game that `launch` makes, given the settings and the seed.
pub(super) fn play<V: View>(
    args: &GameArgs,
    launch: impl FnOnce(&mut Context, u64) -> anyhow::Result<Launch<V>>,
) -> anyhow::Result<()> {
    let record = args.record_out()?;
    let mut cx = window_context();
    cx.fixed_seed = args.seed;
    let launch = launch(&mut cx, args.seed())?;
    let mut arcade = Arcade::new(cx);
    arcade.start(launch, Keeping { record: record.clone(), save: None });
    run(arcade)?;
    Ok(record.map_or(Ok(()), |record| record.outcome())?)
}

pub(super) fn run(mut arcade: Arcade) -> anyhow::Result<()> {
    // Faults in the settings file are told at once, even if no window can open.
    arcade.warnings().iter().for_each(warn);
    let outcome = platform::run(&mut arcade);
    arcade.shut_down();
    arcade.warnings().iter().for_each(warn);
    Ok(outcome?)
}
