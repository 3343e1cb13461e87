//! The folders of kept plans and of exported drawings.

use std::fs;
use std::path::{Path, PathBuf};

use super::Folders;
use super::files::{self, FileError};
use crate::rules::myblock::{Designer, Plan, PlanError};
use crate::sim::{MAX_BYTES, RecordError, Timeline, strip_comment};

/// What the plans folder may hold: our own files, and grids saved from a spreadsheet.
const EXTENSIONS: [&str; 3] = ["txt", "csv", "tsv"];

#[derive(Debug, thiserror::Error)]
pub(crate) enum PlanLoadError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {cause}", path.display())]
    Plan { path: PathBuf, cause: PlanError },
    #[error("{}: {cause}", path.display())]
    Record { path: PathBuf, cause: RecordError },
}

/// Reads a plan file, a grid of numbers, or the design that a record ends with.
pub(crate) fn read_plan(path: &Path) -> Result<Plan, PlanLoadError> {
    let (text, path) = (files::read_text(path, MAX_BYTES)?.text, path.to_owned());
    let words = text.lines().flat_map(|line| strip_comment(line).split_whitespace());
    if words.take(2).map(str::to_lowercase).eq(["blockparty", "record"]) {
        let design = text.parse().and_then(Timeline::<Designer>::load);
        let design = design.map_err(|cause| PlanLoadError::Record { path, cause })?;
        Ok(design.state().plan().clone())
    } else {
        text.parse().map_err(|cause| PlanLoadError::Plan { path, cause })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Plans {
    kept: PathBuf,
    exports: PathBuf,
}

impl Plans {
    pub(crate) fn new(folders: &Folders) -> Self {
        Self { kept: folders.data("plans"), exports: folders.data("exports") }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.kept
    }

    pub(crate) fn exports_folder(&self) -> &Path {
        &self.exports
    }

    /// The files in the plans folder, the latest changed first.
    pub(crate) fn list(&self) -> Vec<PathBuf> {
        let is_plan = |path: &PathBuf| {
            let extension = path.extension().unwrap_or_default();
            path.is_file() && EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
        };
        let entries = fs::read_dir(&self.kept).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_plan).collect();
        paths.sort_by_cached_key(|path| {
            let changed = fs::metadata(path).and_then(|metadata| metadata.modified()).ok();
            (std::cmp::Reverse(changed), path.clone())
        });
        paths
    }

    /// Whether [`Plans::add`] could have named this file.
    pub(crate) fn is_ours(path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with("plan") && name.ends_with(".txt")
    }

    /// Keeps a plan in a new file, and gives its path.
    pub(crate) fn add(&self, title: &str, text: &str) -> Result<PathBuf, FileError> {
        write_unused(&self.kept, title, "txt", text.as_bytes())
    }

    /// Writes an export beside the earlier ones, and gives its path.
    pub(crate) fn export(
        &self,
        title: &str,
        extension: &str,
        bytes: &[u8],
    ) -> Result<PathBuf, FileError> {
        write_unused(&self.exports, title, extension, bytes)
    }

    pub(crate) fn remove(&self, path: &Path) -> Result<(), FileError> {
        fs::remove_file(path).map_err(|cause| FileError::Write { path: path.to_owned(), cause })
    }
}

/// A file name that is safe on every system, whatever the title holds.
fn stem(title: &str) -> String {
    let words =
        title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    // The prefix also keeps clear of the names that Windows reserves, such as CON.
    words.fold("plan".to_owned(), |stem, word| format!("{stem}-{}", word.to_lowercase()))
}

/// Claims a name before writing, so that not even another running copy's file is replaced.
fn write_unused(
    folder: &Path,
    title: &str,
    extension: &str,
    bytes: &[u8],
) -> Result<PathBuf, FileError> {
    let failed = |cause: std::io::Error| FileError::Write { path: folder.to_owned(), cause };
    files::create_folder(folder)?;
    let stem = stem(title);
    let mut path = folder.join(format!("{stem}.{extension}"));
    for copy in 2_u32.. {
        match fs::File::create_new(&path) {
            Ok(_) => break,
            Err(cause) if cause.kind() != std::io::ErrorKind::AlreadyExists => {
                return Err(failed(cause));
            }
            Err(_) => path = folder.join(format!("{stem}-{copy}.{extension}")),
        }
    }
    files::write_atomic(&path, bytes).inspect_err(|_| drop(fs::remove_file(&path)))?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_stays_in_the_folder_and_replaces_nothing() {
        let home = tempfile::tempdir().unwrap();
        let plans = Plans::new(&Folders::inside(home.path()));
        let titles = ["../<b> & \"Zoë\"", "B zoë", "", "CON"];
        let paths = titles.map(|title| plans.add(title, title).unwrap());
        let names = ["plan-b-zoë.txt", "plan-b-zoë-2.txt", "plan.txt", "plan-con.txt"];
        assert_eq!(paths, names.map(|name| plans.folder().join(name)));
        assert_eq!(paths.each_ref().map(|path| fs::read_to_string(path).unwrap()), titles);
        plans.remove(&paths[0]).unwrap();
        assert_eq!(plans.list().len(), 3);
    }
}
