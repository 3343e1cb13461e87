//! Finding a fumen's data in whatever is pasted: a link, a tag, a sentence or wrapped lines.

use super::FumenError;

const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Each version's mark, and the rows of its field.
const VERSIONS: [(&str, i8); 2] = [("115@", super::FIELD_ROWS), ("110@", 21)];
/// A longer run of digits after a space is part of the fumen, and not a word.
const LONGEST_WORD: usize = 20;

/// The digits that may belong to a fumen. Spaces may be line breaks in it, or its end.
pub(super) struct Digits {
    values: Vec<u8>,
    next: usize,
    /// Where each run of digits after a space starts, and what it looks like.
    gaps: Vec<(usize, Follows)>,
}

/// What comes after a point in the data.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Follows {
    /// The end of the text, or a plain word.
    Nothing,
    /// Something short such as `TSD`, which is part of the fumen only if it makes whole pages.
    Unsure,
    Data,
}

impl Digits {
    /// The first fumen in a text, and the rows of its field.
    pub(super) fn find(text: &str) -> Result<(Self, i8), FumenError> {
        let text = unescape(text);
        let marks =
            VERSIONS.iter().filter_map(|&(mark, rows)| Some((text.find(mark)? + mark.len(), rows)));
        let (start, rows) = marks.min().ok_or(FumenError::Version)?;
        // The fumen editor puts in a `?` wherever a line may be broken.
        let is_data = |mark: char| value(mark).is_some() || mark == '?' || mark.is_whitespace();
        let data = text[start..].split(|mark| !is_data(mark)).next().unwrap_or_default();
        let (mut values, mut gaps) = (Vec::new(), Vec::new());
        for word in data.trim_end().trim_end_matches('/').split_whitespace() {
            let is_plain = word.chars().skip(1).all(|it| it.is_ascii_lowercase() || it == '?');
            let follows = match word.len() {
                length if length > LONGEST_WORD => Follows::Data,
                _ if is_plain => Follows::Nothing,
                _ => Follows::Unsure,
            };
            gaps.push((values.len(), follows));
            values.extend(word.chars().filter_map(value));
        }
        Ok((Self { values, next: 0, gaps }, rows))
    }

    /// A number of this many digits, the lowest first.
    pub(super) fn number(&mut self, count: usize) -> Option<usize> {
        let digits = self.values.get(self.next..self.next + count)?;
        self.next += count;
        Some(
            digits
                .iter()
                .rev()
                .fold(0, |number, &digit| number * DIGITS.len() + usize::from(digit)),
        )
    }

    pub(super) fn follows(&self) -> Follows {
        match self.gaps.binary_search_by_key(&self.next, |&(at, _)| at) {
            _ if self.next == self.values.len() => Follows::Nothing,
            Ok(gap) => self.gaps[gap].1,
            Err(_) => Follows::Data,
        }
    }
}

fn value(mark: char) -> Option<u8> {
    DIGITS.iter().position(|&digit| char::from(digit) == mark).map(|value| value as u8)
}

/// Undoes JavaScript's `escape`, which writes `%3F` and `%u30C6`.
pub(super) fn unescape(text: &str) -> String {
    let mut parts = text.split('%');
    let mut units: Vec<u16> = parts.next().unwrap_or_default().encode_utf16().collect();
    for part in parts {
        let (code, digits) = part.strip_prefix('u').map_or((part, 2), |code| (code, 4));
        let unit = code.get(..digits).and_then(|hex| u16::from_str_radix(hex, 16).ok());
        units.push(unit.unwrap_or(b'%'.into()));
        units.extend(if unit.is_some() { &code[digits..] } else { part }.encode_utf16());
    }
    String::from_utf16_lossy(&units)
}
