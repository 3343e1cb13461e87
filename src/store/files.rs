//! Reading text as people save it, and writing so that a crash loses nothing.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

/// Half-written files carry this prefix, so that those left by a crash can be swept up.
pub(super) const TEMPORARY_PREFIX: &str = ".blockparty-";

#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} is larger than the limit of {} KiB", path.display(), limit >> 10)]
    TooLarge { path: PathBuf, limit: usize },
}

impl FileError {
    pub(crate) fn is_missing(&self) -> bool {
        matches!(self, Self::Read { cause, .. } if is_missing(cause))
    }
}

pub(super) fn is_missing(cause: &io::Error) -> bool {
    matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// A file's text, with `\n` line ends.
#[derive(Debug)]
pub(crate) struct TextFile {
    pub(crate) text: String,
    /// For the player, if some bytes could not be decoded. Such a file must not be rewritten.
    pub(crate) warning: Option<String>,
}

impl TextFile {
    /// The bytes are UTF-8, unless a byte order mark says UTF-16.
    pub(crate) fn decode(bytes: &[u8], name: impl Display) -> Self {
        let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
        let warning = has_errors
            .then(|| format!("{name} has bytes that are not text. Save it as UTF-8 to mend it."));
        Self { text: text.replace("\r\n", "\n").replace('\r', "\n"), warning }
    }
}

/// Reads a text file of at most `limit` bytes.
pub(crate) fn read_text(path: &Path, limit: usize) -> Result<TextFile, FileError> {
    let failed = |cause: io::Error| FileError::Read { path: path.to_owned(), cause };
    let too_large = || FileError::TooLarge { path: path.to_owned(), limit };
    let file = File::open(path).map_err(failed)?;
    if file.metadata().map_err(failed)?.len() > limit as u64 {
        return Err(too_large());
    }
    // A pipe reports no length, so the read is bounded too.
    let mut bytes = Vec::new();
    file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() > limit {
        Err(too_large())
    } else {
        Ok(TextFile::decode(&bytes, path.display()))
    }
}

/// Fails now, not after a whole game or a long export, if a file must not or cannot be written.
///
/// `input` is a file that the output is made from, and so must not replace.
pub(crate) fn check_output(path: &Path, input: Option<&Path>) -> Result<(), FileError> {
    let failed = |cause: io::Error| FileError::Write { path: path.to_owned(), cause };
    let target = resolve(path).map_err(failed)?;
    let folder = target.parent().unwrap_or(&target);
    let cause = match fs::metadata(path) {
        Ok(existing) if existing.is_dir() => "it is a folder",
        // A device or a pipe is written directly.
        Ok(existing) if !existing.is_file() => return Ok(()),
        Ok(_) if input.is_some_and(|input| resolve(input).is_ok_and(|it| it == target)) => {
            "it is the input, which would be lost"
        }
        Ok(existing) if existing.permissions().readonly() => "it is read-only",
        _ if !folder.is_dir() => "its folder does not exist",
        _ => return temporary_in(folder).map(drop).map_err(failed),
    };
    Err(failed(io::Error::other(cause)))
}

/// The file that a path leads to, through any symbolic links.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path))
}

fn temporary_in(folder: &Path) -> io::Result<tempfile::NamedTempFile> {
    let create = |name: &Path| File::options().write(true).create_new(true).open(name);
    tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, create)
}

/// Keeps other running copies from changing the files beside `path`, until the result is dropped.
///
/// After a second it goes ahead without the lock, since a stopped copy must not block saving.
pub(super) fn lock_folder(path: &Path) -> Option<File> {
    let file = File::create(path.with_file_name(".lock")).ok()?;
    for _ in 0..200 {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(5)),
            outcome => return outcome.ok().map(|()| file),
        }
    }
    None
}

/// Writes a file atomically, making its folder first.
pub(super) fn write_with_folder(path: &Path, text: &str) -> Result<(), FileError> {
    path.parent().map_or(Ok(()), create_folder)?;
    write_atomic(path, text.as_bytes())
}

pub(crate) fn create_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path).map_err(|cause| FileError::Write { path: path.to_owned(), cause })
}

/// Replaces a file in one step: after a crash it holds either the old bytes or the new.
pub(crate) fn write_atomic(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace(path, bytes).map_err(|cause| FileError::Write { path: path.to_owned(), cause })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // Renaming over a device or a pipe would replace it with a plain file.
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    // A symbolic link stays a link.
    let path = resolve(path)?;
    let folder = path.parent().unwrap_or(&path);
    let mut temporary = temporary_in(folder)?;
    if let Some(metadata) = existing {
        temporary.as_file().set_permissions(metadata.permissions())?;
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    // Windows refuses while another program, such as a virus scanner, has either file open.
    let mut retries = if cfg!(windows) { 40 } else { 0 };
    while let Err(refusal) = temporary.persist(&path) {
        if retries == 0 {
            return Err(refusal.error);
        }
        (temporary, retries) = (refusal.file, retries - 1);
        std::thread::sleep(std::time::Duration::from_millis(25));
    }
    // Windows cannot open a folder; elsewhere this makes the rename survive a power cut.
    if let Ok(folder) = File::open(folder) {
        folder.sync_all().ok();
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf_8_and_marked_utf_16_read_alike() {
        let text = "name Zoë\r\nend\r\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let forms = [
            text.as_bytes().to_vec(),
            [b"\xef\xbb\xbf", text.as_bytes()].concat(),
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xfe\xff", &big[..]].concat(),
            "name Zoë\rend\r".into(),
        ];
        for bytes in forms {
            let file = TextFile::decode(&bytes, "a.txt");
            assert_eq!((&*file.text, file.warning), ("name Zoë\nend\n", None), "{bytes:?}");
        }
    }

    #[test]
    fn a_stray_byte_costs_one_character_and_is_named() {
        let file = TextFile::decode(&["Zoë ".as_bytes(), b"\xe9"].concat(), "a.txt");
        assert_eq!(file.text, "Zoë \u{fffd}");
        assert!(file.warning.is_some_and(|it| it.contains("a.txt") && it.contains("UTF-8")));
    }

    #[test]
    fn a_file_past_the_limit_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("big.txt");
        write_atomic(&path, &[b'a'; 2049]).unwrap();
        assert!(matches!(read_text(&path, 2048), Err(FileError::TooLarge { .. })));
        assert_eq!(read_text(&path, 2049).unwrap().text.len(), 2049);
    }
}
