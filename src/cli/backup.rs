//! The `backup` subcommand.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, bail};

use super::replay::progress_bar;
use super::{escaped, store, warn};
use crate::games::GAMES;
use crate::host::finish;
use crate::platform::files;
use crate::store::{MAX_BACKUP_BYTES, Store};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Write your games, scores, drills, plans and settings as one zip file
    Save {
        /// A file that does not exist yet
        file: PathBuf,
    },
    /// Add what a backup has and you lack. No game is replaced
    Load {
        /// A backup, from the desktop or a browser
        file: PathBuf,
    },
}

pub(super) fn run(command: Command) -> anyhow::Result<()> {
    let (mut store, bar) = (store(), progress_bar()?);
    let report = |done: usize, all: usize| bar.set_position((1000 * done / all) as u64);
    let outcome = match command {
        Command::Save { file } => save(&file, &store, report),
        Command::Load { file } => load(&file, &mut store, report),
    };
    bar.finish_and_clear();
    store.home.flush();
    store.home.take_warnings().iter().for_each(warn);
    Ok(writeln!(io::stdout(), "{}", escaped(outcome?))?)
}

fn save(path: &Path, store: &Store, report: impl Fn(usize, usize)) -> anyhow::Result<String> {
    // `save` typed for `load` would otherwise destroy the backup.
    if path.is_file() {
        bail!("{} exists already, and a backup replaces no file", path.display());
    }
    files::check_output(path, None)?;
    let bytes = finish(GAMES.make_backup(&store.home, &store.settings, report));
    files::write_atomic(path, &bytes.context("no backup was made")?)?;
    Ok(format!("Saved {}", path.display()))
}

fn load(path: &Path, store: &mut Store, report: impl Fn(usize, usize)) -> anyhow::Result<String> {
    let bytes = store.home.read_bytes(path, MAX_BACKUP_BYTES)?;
    let loaded = finish(GAMES.load_backup(&store.home, bytes, report))
        .with_context(|| format!("cannot load {}", path.display()))?;
    let summary = GAMES.finish_loading(loaded, &mut store.settings);
    summary.skipped.iter().for_each(|skipped| warn(format_args!("left out {skipped}")));
    Ok(summary.outcome)
}
