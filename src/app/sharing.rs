//! What a game adds to links and opened files.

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
}

impl Sharing {
    pub(crate) const NONE: Self = Self { open: |_, _| None };
}
