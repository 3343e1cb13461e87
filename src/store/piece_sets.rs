//! The player's piece sets: one text file each, in a folder that files can be dropped into.

use std::fs;
use std::path::{Path, PathBuf};

use super::files::{FileError, read_text};
use super::{Folders, Writer};
use crate::rules::tetris::{PieceSet, SetFileError};

const EXTENSION: &str = "txt";
/// Far more than the largest set needs, with comments.
const MAX_BYTES: usize = 256 << 10;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SetLoadError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {cause}", path.display())]
    Text { path: PathBuf, cause: SetFileError },
}

/// A set, with its file unless it comes with the game.
#[derive(Clone, Debug)]
pub(crate) struct StoredSet {
    pub(crate) set: PieceSet,
    pub(crate) path: Option<PathBuf>,
}

pub(crate) fn folder(folders: &Folders) -> PathBuf {
    folders.data("pieces")
}

pub(crate) fn read(path: &Path) -> Result<PieceSet, SetLoadError> {
    let text = read_text(path, MAX_BYTES)?;
    text.parse().map_err(|cause| SetLoadError::Text { path: path.to_owned(), cause })
}

/// The shipped sets and then the player's. A file that cannot be read goes to `fault`, and is
/// left as it is.
pub(crate) fn all(folders: &Folders, mut fault: impl FnMut(SetLoadError)) -> Vec<StoredSet> {
    let entries = fs::read_dir(folder(folders)).into_iter().flatten().flatten();
    let is_set =
        |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION));
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_set).collect();
    paths.sort();
    let shipped = PieceSet::shipped().into_iter();
    let mut sets: Vec<StoredSet> = shipped.map(|set| StoredSet { set, path: None }).collect();
    for path in paths {
        let Ok(set) = read(&path).map_err(&mut fault) else { continue };
        // A friend's set may well bear the name of one's own.
        let renamed = PieceSet::new(&free_name(&sets, set.name()), set.pieces().to_vec());
        sets.push(StoredSet { set: renamed.unwrap_or(set), path: Some(path) });
    }
    sets
}

/// `wanted`, with a number after it if one of `sets` has that name.
pub(crate) fn free_name(sets: &[StoredSet], wanted: &str) -> String {
    let name = |number: usize| {
        let suffix = if number > 1 { format!(" {number}") } else { String::new() };
        wanted.chars().take(PieceSet::MAX_NAME - suffix.len()).chain(suffix.chars()).collect()
    };
    let is_free = |name: &String| sets.iter().all(|it| !it.set.is_named(name));
    (1..).map(name).find(is_free).unwrap_or_default()
}

/// A file for a new set, named after it. It is never one that exists.
pub(crate) fn new_path(folders: &Folders, name: &str) -> PathBuf {
    let plain = |letter: char| if letter.is_alphanumeric() { letter } else { '-' };
    let stem: String = name.to_lowercase().chars().map(plain).collect();
    // The number also keeps clear of names that Windows reserves, such as `con`.
    let path = |number: u32| folder(folders).join(format!("{stem}-{number}.{EXTENSION}"));
    (1..).map(path).find(|path| !path.exists()).unwrap_or_default()
}

pub(crate) fn save(writer: &Writer, path: PathBuf, set: PieceSet) {
    writer.write(path, move || set.to_string());
}

pub(crate) fn remove(writer: &Writer, path: PathBuf) {
    writer.run(move || fs::remove_file(&path).map_err(|cause| FileError::Write { path, cause }));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_are_kept_by_name_and_a_damaged_file_is_named_and_left() {
        let home = tempfile::tempdir().unwrap();
        let (folders, writer) = (Folders::inside(home.path()), Writer::spawn());
        let set = PieceSet::new("../Zoë's", PieceSet::standard().pieces()[..2].to_vec()).unwrap();
        let damaged = new_path(&folders, set.name());
        assert_eq!(damaged, home.path().join("pieces/---zoë-s-1.txt"));
        writer.write(damaged.clone(), || "blockparty pieces 9".to_owned());
        writer.flush();
        for _ in 0..2 {
            save(&writer, new_path(&folders, set.name()), set.clone());
            writer.flush();
        }

        let mut faults = Vec::new();
        let sets = all(&folders, |fault| faults.push(fault.to_string()));
        assert_eq!(
            sets.iter().map(|it| it.set.name()).collect::<Vec<_>>(),
            ["standard", "tromino", "pentomino", "../Zoë's", "../Zoë's 2"]
        );
        assert_eq!(sets[3].set, set);
        assert!(faults.len() == 1 && faults[0].contains("-1.txt: line 1: this set has version 9"));
        assert_eq!(fs::read_to_string(damaged).unwrap(), "blockparty pieces 9");
    }
}
