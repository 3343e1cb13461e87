//! The formats of the files that all games share, on top of the host's storage.

mod archive;
mod backup;
mod card;
mod history;
mod home;
mod identities;
mod line_file;
mod link;
mod mistakes;
mod record_file;
mod rooms;
mod save_file;
mod score_tables;
mod setting;
mod settings;
mod settings_file;
mod solved_days;
mod stored_game;
mod text_file;

#[cfg(test)]
mod tests;

pub(crate) use archive::{Archive, Collection, LibraryScanner, MAX_WATCHED};
pub(crate) use backup::{
    BackupError, BackupPart, LoadedBackup, MAX_BACKUP_BYTES, is_zip, load_backup, make_backup,
};
pub(crate) use card::{Card, Daily, Measure, Origin, Score};
pub(crate) use history::{PastResult, Splits};
pub(crate) use home::{DOWNLOADS, Home, edit, file_name, has_extension, remove, write};
pub(crate) use identities::{Identities, Identity, IdentityRequest, Visit};
pub(crate) use line_file::{MergedRow, Row, RowText, Rows};
pub(crate) use link::percent_decoded;
pub use link::{LinkError, link_of, record_in_link};
pub(crate) use mistakes::{Examined, Exercise, Mistakes};
pub(crate) use record_file::{RecordFile, RecordOut, format_of, is_record};
pub(crate) use rooms::{HostedRoom, RoomSlot, SavedDevice, SavedPlayer, SavedRoom};
pub(crate) use save_file::SaveFile;
pub(crate) use score_tables::{Placing, TOP, retained_scores};
pub(crate) use setting::Setting;
pub(crate) use settings::{Declared, SETTINGS_FILE, Settings};
pub(crate) use solved_days::SolvedDays;
pub(crate) use stored_game::{GameId, StoredGame};
pub(crate) use text_file::{FileError, TextFile};

pub(crate) use crate::sim::{Kind, Value};

/// One player's files, opened.
pub(crate) struct Store {
    pub(crate) home: Home,
    pub(crate) settings: Settings,
    pub(crate) archive: Archive,
}

impl Store {
    pub(crate) fn open(home: Home, declared: Declared) -> Self {
        let settings = Settings::load(home.clone(), declared);
        Self { archive: Archive::new(home.clone()), home, settings }
    }
}
