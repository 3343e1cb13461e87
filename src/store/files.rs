//! Reading text as people save it, and writing so that a crash loses nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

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
        use io::ErrorKind::{NotADirectory, NotFound};
        matches!(self, Self::Read { cause, .. } if matches!(cause.kind(), NotFound | NotADirectory))
    }
}

/// Reads a text file of at most `limit` bytes, in any common encoding, with `\n` line ends.
pub(crate) fn read_text(path: &Path, limit: usize) -> Result<String, FileError> {
    let failed = |cause: io::Error| FileError::Read { path: path.to_owned(), cause };
    let too_large = || FileError::TooLarge { path: path.to_owned(), limit };
    let file = File::open(path).map_err(failed)?;
    if file.metadata().map_err(failed)?.len() > limit as u64 {
        return Err(too_large());
    }
    // A pipe reports no length, so the read is bounded too.
    let mut bytes = Vec::new();
    file.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() > limit { Err(too_large()) } else { Ok(decode(&bytes)) }
}

/// Decodes UTF-8, UTF-16 or Windows-1252, with or without a byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let encoding: &Encoding = match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => WINDOWS_1252,
    };
    // A byte order mark overrides the guess.
    let (text, _, _) = encoding.decode(bytes);
    // The DOS end-of-file mark is still written by some tools.
    let text = text.trim_end_matches('\u{1a}');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}

/// Fails now, not after a whole game or a long export, if the path can hold no file.
pub(crate) fn check_writable(path: &Path) -> Result<(), FileError> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let cause = if path.is_dir() {
        "it is a folder"
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        "its folder does not exist"
    } else {
        return Ok(());
    };
    Err(FileError::Write { path: path.to_owned(), cause: io::Error::other(cause) })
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
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let create = |name: &Path| File::options().write(true).create_new(true).open(name);
    let mut temporary =
        tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, create)?;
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
    fn every_encoding_reads_alike() {
        let text = "name Zoë\r\nend\r\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let forms = [
            text.as_bytes().to_vec(),
            [b"\xef\xbb\xbf", text.as_bytes()].concat(),
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xfe\xff", &big[..]].concat(),
            little,
            big,
            b"name Zo\xeb\rend\r".to_vec(),
        ];
        for bytes in forms {
            assert_eq!(decode(&bytes), "name Zoë\nend\n", "{bytes:?}");
        }
    }

    #[test]
    fn a_file_past_the_limit_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("big.txt");
        write_atomic(&path, &[b'a'; 2049]).unwrap();
        assert!(matches!(read_text(&path, 2048), Err(FileError::TooLarge { .. })));
        assert_eq!(read_text(&path, 2049).unwrap().len(), 2049);
    }
}
