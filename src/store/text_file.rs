//! Text as people save it, and what can go wrong with a file.

use std::fmt::Display;
use std::io;
use std::path::PathBuf;

use crate::sim::LineError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum FileError {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} is larger than the limit of {} KiB", path.display(), limit >> 10)]
    TooLarge { path: PathBuf, limit: usize },
    #[error("{}: {cause}", path.display())]
    Text { path: PathBuf, cause: LineError },
}

impl FileError {
    pub(crate) fn is_missing(&self) -> bool {
        matches!(self, Self::Read { cause, .. } if cause.kind() == io::ErrorKind::NotFound)
    }
}

/// A file's text, with `\n` line ends.
#[derive(Debug, Default)]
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
        let text = match text.contains('\r') {
            true => text.replace("\r\n", "\n").replace('\r', "\n"),
            false => text.into_owned(),
        };
        Self { text, warning }
    }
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
}
