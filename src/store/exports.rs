//! The folder of exported drawings, records and clips.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::Folders;
use super::files::{self, FileError};

pub(crate) struct Exports(PathBuf);

impl Exports {
    pub(crate) fn new(folders: &Folders) -> Self {
        Self(folders.data("exports"))
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.0
    }

    /// Writes `KIND-TITLE.EXTENSION` beside the earlier exports, and gives its path. It waits for
    /// the disk.
    ///
    /// The name is claimed first, so that not even another running copy's file is replaced.
    pub(crate) fn write(
        &self,
        kind: &str,
        title: &str,
        extension: &str,
        bytes: &[u8],
    ) -> Result<PathBuf, FileError> {
        files::create_folder(&self.0)?;
        let claim = |path: PathBuf| match fs::File::create_new(&path) {
            Ok(_) => Some(Ok(path)),
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => None,
            Err(cause) => Some(Err(FileError::Write { path, cause })),
        };
        let claimed = paths_for(&self.0, kind, title, extension).find_map(claim);
        let path = claimed.transpose()?.unwrap_or_default();
        files::write_atomic(&path, bytes).inspect_err(|_| drop(fs::remove_file(&path)))?;
        Ok(path)
    }
}

/// `plan-elm-row.txt`, `plan-elm-row-2.txt` and so on, safe on every system whatever the title holds.
pub(super) fn paths_for(
    folder: &Path,
    kind: &str,
    title: &str,
    extension: &str,
) -> impl Iterator<Item = PathBuf> {
    let words =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    // The kind comes first, which keeps clear of the names that Windows reserves, such as CON.
    let stem = words.fold(kind.to_owned(), |stem, word| format!("{stem}-{}", word.to_lowercase()));
    (1_u32..).map(move |copy| match copy {
        1 => folder.join(format!("{stem}.{extension}")),
        _ => folder.join(format!("{stem}-{copy}.{extension}")),
    })
}
