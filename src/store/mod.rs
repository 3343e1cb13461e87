//! Everything that is kept on disk. No other module opens a file.

mod archive;
mod card;
pub(crate) mod files;
mod folders;
pub(crate) mod piece_sets;
mod plans;
mod record_file;
mod setting;
mod settings;
mod settings_file;
mod writer;

#[cfg(test)]
mod tests;

pub(crate) use archive::{
    Archive, Collection, GameId, MAX_REPLAYS, StoredGame, TOP, retained_scores, tables,
};
pub(crate) use card::{Card, Measure, Score};
pub(crate) use folders::Folders;
pub(crate) use plans::{Plans, read_plan};
pub(crate) use record_file::{LoadError, RecordFile, RecordOut};
pub(crate) use setting::{Kind, Setting, Value};
pub(crate) use settings::{Declared, Settings};
pub(crate) use writer::Writer;
