//! Opening what comes from outside: a link, a pasted text or a file.

use std::mem;
use std::path::Path;

use super::Arcade;
use crate::app::SharedText;
use crate::app::backup::screens::loading;
use crate::sim::{MAX_BYTES, capitalised};
use crate::store::{MAX_BACKUP_BYTES, RecordFile, TextFile, is_record, is_zip};
use crate::ui::Context;

/// The limit for an ID, a fumen, a plan, a piece set or a drill.
const MAX_TEXT_BYTES: usize = 1 << 20;

impl Arcade {
    /// The largest file that [`Arcade::open_file`] takes.
    pub(crate) const MAX_FILE_BYTES: usize = MAX_BACKUP_BYTES;

    /// Says that the arcade is a page at this address. Links then lead to it, and files are picked.
    pub(crate) fn set_page_url(&mut self, url: &str) {
        // An invitation's secret comes after the `#`, and must not be passed on.
        self.cx.clipboard.page_url = url.split(['#', '?']).next().map(str::to_owned);
    }

    /// Whether the player has asked to pick a file since the last call. Answer with
    /// [`Arcade::open_file`].
    pub(crate) fn wants_file(&mut self) -> bool {
        mem::take(&mut self.cx.clipboard.is_file_wanted)
    }

    /// Opens the replay, Survey ID or fumen after the `#` of a URL. The rest may be left out.
    pub(crate) fn open_link(&mut self, link: &str) {
        let no_fragment = if link.contains("://") { "" } else { link };
        let text = link.split_once('#').map_or(no_fragment, |(_, fragment)| fragment).trim();
        let is_invitation = text.starts_with("join=");
        if !text.is_empty() && !is_invitation && !self.open(SharedText { text, file_name: None }) {
            self.warn("This link holds no replay, puzzle ID or fumen. It may be cut short.");
        }
    }

    /// Opens a record, a plan, a piece set, a drill or a backup, whatever the file is called.
    pub(crate) fn open_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.stale = true;
        let name = name.rsplit(['/', '\\']).next().unwrap_or_default();
        let limit = if is_zip(&bytes) { Self::MAX_FILE_BYTES } else { MAX_BYTES };
        if bytes.len() > limit {
            return self
                .warn(format_args!("{name} is larger than the limit of {} MiB", limit >> 20));
        } else if is_zip(&bytes) {
            self.interrupt();
            let screen = loading(self.games, name.to_owned(), |_| Ok(bytes), &self.cx);
            return self.show(Box::new(screen));
        }
        let TextFile { text, warning } = TextFile::decode(&bytes, name);
        if self.open(SharedText { text: &text, file_name: Some(name) }) {
            warning.into_iter().for_each(|warning| self.warn(warning));
        } else {
            self.warn(format_args!("{name} is not a record, plan, piece set, drill or backup"));
        }
    }

    /// For tests.
    pub(crate) fn context(&mut self) -> &mut Context {
        &mut self.cx
    }

    /// Opens a text, or says why it cannot. Returns false if it is in no known format.
    pub(super) fn open(&mut self, shared: SharedText<'_>) -> bool {
        self.open_replay(shared) || self.open_in_game(shared)
    }

    /// The same, for a record or its link. The viewer opens over whatever is showing.
    pub(super) fn open_replay(&mut self, SharedText { text, file_name }: SharedText<'_>) -> bool {
        // Chats and forums put a record between lines of backticks.
        let record = text.trim().trim_matches('`');
        let file = match file_name {
            Some(name) if is_record(record) => Some(RecordFile::of_text(Path::new(name), record)),
            None if is_record(record) => Some(RecordFile::pasted(record)),
            _ => RecordFile::linked(text),
        };
        let Some(file) = file else { return false };
        self.interrupt();
        file.and_then(|file| self.show_replay(&file)).unwrap_or_else(|cause| self.warn(cause));
        true
    }

    /// The same, for the games' own formats.
    pub(super) fn open_in_game(&mut self, shared: SharedText<'_>) -> bool {
        if shared.text.len() > MAX_TEXT_BYTES {
            return false;
        } else if self.screens.iter().any(|screen| screen.is_room()) {
            self.cx.inform("Only a replay opens while you are in a room");
            return true;
        }
        let mut games = self.games.0.iter();
        let Some(opened) = games.find_map(|game| (game.sharing.open)(shared, &mut self.cx)) else {
            return false;
        };
        self.interrupt();
        match (opened, shared.file_name) {
            (Ok(flow), _) => self.follow(flow),
            (Err(cause), Some(name)) => self.warn(format_args!("{name}: {cause}")),
            (Err(cause), None) => self.warn(capitalised(cause)),
        }
        // A game may leave the text for the screen that it has opened.
        if let Some(text) = self.cx.clipboard.pasted.take() {
            self.paste_into_screen(&text);
        }
        true
    }

    /// Returns false if the top screen has no use for a paste.
    pub(super) fn paste_into_screen(&mut self, text: &str) -> bool {
        let flow = self.with_top(|screen, cx| screen.paste(text, cx));
        let is_taken = self.cx.clipboard.pasted.take().is_none();
        self.follow(flow);
        is_taken
    }

    fn interrupt(&mut self) {
        self.with_top(|screen, cx| screen.interrupt(cx));
        self.stale = true;
    }
}
