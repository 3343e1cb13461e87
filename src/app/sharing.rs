//! What a game adds to links, opened files and backups.

use crate::store::{BackupPart, Setting};
use crate::ui::{Context, Flow};

/// Something that the player has pasted, followed a link to, or opened.
#[derive(Clone, Copy)]
pub(crate) struct SharedText<'a> {
    pub(crate) text: &'a str,
    /// Without its folder. `None` for a link or a paste.
    pub(crate) file_name: Option<&'a str>,
}

/// Where a text leads, or what is wrong with it.
pub(crate) type Opened = Result<Flow, String>;

#[derive(Clone, Copy)]
pub(crate) struct Sharing {
    /// Gives `None` for a text that is in none of this game's formats.
    pub(crate) open: fn(SharedText<'_>, &mut Context) -> Option<Opened>,
    /// Its own files.
    pub(crate) backup: &'static [BackupPart],
    /// The settings that a backup neither holds nor sets, such as a command that is run.
    pub(crate) local_settings: &'static [&'static Setting],
}

impl Sharing {
    pub(crate) const NONE: Self = Self { open: |_, _| None, backup: &[], local_settings: &[] };
}
