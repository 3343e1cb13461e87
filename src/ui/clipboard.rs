//! Copying to and pasting from the system's clipboard.

use std::fmt::Display;

/// Text to copy.
pub(crate) struct Clipping {
    pub(crate) text: String,
    /// The words after "Copied" in the notice, such as `the puzzle's ID`.
    pub(crate) what: &'static str,
    /// The same for a link to the text, which a browser copies in its place.
    what_as_link: Option<&'static str>,
}

impl Clipping {
    pub(crate) fn new(text: impl Display, what: &'static str) -> Self {
        Self { text: text.to_string(), what, what_as_link: None }
    }

    /// For a text that opens from a link.
    pub(crate) fn or_link(self, what: &'static str) -> Self {
        Self { what_as_link: Some(what), ..self }
    }
}

/// The arcade has no window, so its host does the actual copying and pasting.
#[derive(Default)]
pub(crate) struct Clipboard {
    /// Text that has yet to reach the system.
    pub(crate) copied: Option<String>,
    /// The player has pressed Ctrl+V, and the text has yet to come.
    pub(crate) is_wanted: bool,
    /// The pasted text, while the screen handles the paste.
    pub(crate) pasted: Option<String>,
    /// The notices that the last paste gave.
    pub(crate) paste_notices: Vec<super::Notice>,
    /// The address of the page, if the arcade runs in a browser.
    pub(crate) page_url: Option<String>,
    /// The player has asked to pick a file, and the host has yet to hear of it.
    pub(crate) is_file_wanted: bool,
}

impl Clipboard {
    /// Returns what was copied, in words.
    pub(super) fn copy(&mut self, Clipping { text, what, what_as_link }: Clipping) -> &'static str {
        let link = self.page_url.as_ref().zip(what_as_link);
        let (text, what) =
            link.map(|(url, it)| (format!("{url}#{text}"), it)).unwrap_or((text, what));
        self.copied = Some(text);
        what
    }

    /// Asks for the host's file picker. Returns false on a host that has none.
    pub(crate) fn pick_file(&mut self) -> bool {
        self.is_file_wanted = self.has_file_picker();
        self.is_file_wanted
    }

    pub(crate) fn has_file_picker(&self) -> bool {
        self.page_url.is_some()
    }
}
