//! Merging a backup into a home. Nothing is replaced, and a second time changes nothing.

use std::collections::HashMap;
use std::fmt::Display;
use std::io;
use std::path::PathBuf;

use super::zip::{ZipEntry, ZipReader};
use super::{
    BackupError, BackupPart, Contents, FORMAT, MANIFEST, REPLAYS, SAVES, SHARED_PARTS,
    portable_name,
};
use crate::host::{Action, Change, Failure, yield_now};
use crate::sim::{Digest, MAX_BYTES};
use crate::store::archive::FILES_PER_FLUSH;
use crate::store::{Card, FileError, Home, SETTINGS_FILE, TextFile, is_record};

/// What loading a backup did.
#[derive(Default)]
pub(crate) struct LoadedBackup {
    /// A noun, and how many of that were new.
    pub(crate) added: Vec<(&'static str, usize)>,
    /// How many files the home had already.
    pub(crate) known: usize,
    /// Each file or line that was left out, with the cause.
    pub(crate) skipped: Vec<String>,
    /// The text of its settings, which the caller takes in.
    pub(crate) settings: String,
}

struct Loader {
    home: Home,
    /// The files of the home, by the names that they have in a backup.
    existing: HashMap<String, PathBuf>,
    failure: Failure,
    loaded: LoadedBackup,
}

/// `parts` are the games' own. `report` is told how many files are done, of how many.
pub(crate) async fn load_backup(
    home: Home,
    parts: Vec<BackupPart>,
    bytes: Vec<u8>,
    report: impl Fn(usize, usize),
) -> Result<LoadedBackup, BackupError> {
    let zip = ZipReader::open(bytes)?;
    let mut entries = entries_of(&zip)?;
    let (total, parts) = (entries.len(), Vec::from_iter(SHARED_PARTS.into_iter().chain(parts)));
    let files = parts.iter().flat_map(|part| part.files(&home));
    let existing = files.map(|(name, file)| (name, file.path)).collect();
    let mut loader =
        Loader { home, existing, failure: Failure::default(), loaded: Default::default() };
    let mut done = 0;
    for part in parts {
        let is_of_part = |name: &str| match part.contents {
            Contents::Rows(_) => name == part.name,
            _ => name.rsplit_once('/').is_some_and(|(folder, _)| folder == part.name),
        };
        let mut added = 0;
        for (name, entry) in Vec::from_iter(entries.extract_if(.., |(name, _)| is_of_part(name))) {
            report(done, total);
            done += 1;
            yield_now().await;
            match zip.read(entry) {
                Ok(bytes) => added += loader.add(part, name, bytes),
                Err(cause) => loader.skip(name, cause),
            }
            if done % FILES_PER_FLUSH == 0 {
                loader.flush(part)?;
            }
        }
        loader.flush(part)?;
        loader.loaded.added.extend(part.noun.filter(|_| added > 0).map(|noun| (noun, added)));
    }
    for (name, entry) in entries {
        match (name == SETTINGS_FILE).then(|| zip.read(entry)) {
            Some(Ok(bytes)) => loader.loaded.settings = TextFile::decode(&bytes, name).text,
            Some(Err(cause)) => loader.skip(name, cause),
            None => loader.skip(name, "it is no part of a backup"),
        }
    }
    Ok(loader.loaded)
}

/// Checks the version, and gives the other files by their names from the top of the backup.
///
/// One that was unpacked and packed again may lie in a folder, beside a system's hidden files.
fn entries_of(zip: &ZipReader) -> Result<Vec<(&str, &ZipEntry)>, BackupError> {
    let is_manifest = |entry: &&ZipEntry| entry.name.rsplit('/').next() == Some(MANIFEST);
    let manifest = zip.entries.iter().filter(is_manifest).min_by_key(|entry| entry.name.len());
    let manifest = manifest.ok_or(BackupError::NotABackup)?;
    let bytes =
        zip.read(manifest).map_err(|cause| FileError::Read { path: MANIFEST.into(), cause })?;
    FORMAT.open(&TextFile::decode(&bytes, "").text).map(drop).map_err(BackupError::Manifest)?;
    let top = &manifest.name[..manifest.name.len() - MANIFEST.len()];
    let is_hidden = |name: &str| name.rsplit('/').next().is_some_and(|it| it.starts_with('.'));
    let named = zip.entries.iter().map(|it| (it.name.strip_prefix(top).unwrap_or(&it.name), it));
    Ok(named.filter(|(name, _)| *name != MANIFEST && !is_hidden(name)).collect())
}

/// The same for two files that differ only in their line ends, their encoding or their cards.
fn fingerprint(text: &str) -> u64 {
    Digest::of(|digest| {
        Card::other_lines(text).for_each(|line| {
            digest.bytes(line.as_bytes());
            digest.bytes(b"\n");
        })
    })
}

impl Loader {
    fn skip(&mut self, name: &str, cause: impl Display) {
        self.loaded.skipped.push(format!("{name:.120}: {cause}"));
    }

    fn flush(&self, part: BackupPart) -> Result<(), FileError> {
        self.home.flush();
        let cause = self.failure.get().map(|cause| io::Error::other(cause.to_string()));
        cause.map_or(Ok(()), |cause| {
            Err(FileError::Write { path: self.home.path(part.name), cause })
        })
    }

    /// Returns how many files or rows were new.
    fn add(&mut self, part: BackupPart, name: &str, bytes: Vec<u8>) -> usize {
        let text = TextFile::decode(&bytes, name).text;
        let file_name = portable_name(name.rsplit('/').next().unwrap_or_default());
        let target = match part.contents {
            Contents::Rows(merge) => {
                return merge(&self.home.clone(), &text, &mut |cause| self.skip(name, cause));
            }
            Contents::Games if !is_record(&text) => {
                self.skip(name, "it is not a record");
                return 0;
            }
            // The game has been finished since.
            _ if part.name == SAVES && self.exists(REPLAYS, &file_name) => None,
            Contents::Facts => Some(file_name).filter(|it| !self.exists(part.name, it)),
            Contents::Games | Contents::Documents => self.free_name(part.name, file_name, &text),
        };
        let Some(target) = target else {
            self.loaded.known += 1;
            return 0;
        };
        // An edit, so that not even a file that another process has just made is replaced.
        let action = Action::Edit(Box::new(move |old| old.is_empty().then(|| bytes.clone())));
        let (path, failure) = (self.path(part.name, &target), Some(self.failure.clone()));
        self.home.change([Change { path, action, failure }]);
        1
    }

    fn path(&self, folder: &str, name: &str) -> PathBuf {
        let existing = self.existing.get(&format!("{folder}/{name}")).cloned();
        existing.unwrap_or_else(|| self.home.path(folder).join(name))
    }

    fn exists(&self, folder: &str, name: &str) -> bool {
        self.home.exists(&self.path(folder, name))
    }

    /// The name under which to add a file, or `None` if the folder has it already.
    ///
    /// If another file has its name, it gets its fingerprint as a suffix. It is then known again
    /// the next time, and when it comes back to the home that it left.
    fn free_name(&self, folder: &str, name: String, text: &str) -> Option<String> {
        let own = fingerprint(text);
        let (suffix, (stem, extension)) = (format!("-{:08x}", own >> 32), name.rsplit_once('.')?);
        let stem = stem.strip_suffix(&suffix).unwrap_or(stem);
        let (plain, suffixed) =
            (format!("{stem}.{extension}"), format!("{stem}{suffix}.{extension}"));
        let there = self.home.read_bytes(&self.path(folder, &plain), MAX_BYTES);
        let is_same =
            there.is_ok_and(|bytes| fingerprint(&TextFile::decode(&bytes, "").text) == own);
        if is_same || self.exists(folder, &suffixed) {
            return None;
        }
        Some(if self.exists(folder, &name) { suffixed } else { name })
    }
}
