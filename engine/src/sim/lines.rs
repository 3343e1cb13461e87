//! What all our line formats share: numbered lines, the version line, and errors that name a line.
//!
//! A file starts with `blockparty KIND VERSION`. Blank lines, `#` comments, letter case and the
//! kind of line end make no difference.

use std::fmt::{self, Display};

use super::{excerpt, nearest, split_word, strip_comment};

/// What is wrong with a text, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineError {
    line: Option<usize>,
    cause: String,
}

#[doc(hidden)]
impl LineError {
    /// Line 0 means that the data did not come from text.
    pub fn at(line: usize, cause: impl Display) -> Self {
        Self { line: (line > 0).then_some(line), cause: cause.to_string() }
    }

    /// An error that belongs to no single line.
    pub fn whole(cause: impl Display) -> Self {
        Self::at(0, cause)
    }

    /// The line of the error, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl Display for LineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for LineError {}

/// One line as it was written, without its line end.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// Every line of a text, blank ones too. A Markdown code fence counts as blank.
    pub fn all(text: &'a str) -> impl Iterator<Item = Self> + Clone {
        let lines = text.trim_start_matches('\u{feff}').lines();
        let lines = lines.flat_map(|line| line.trim_end_matches('\r').split('\r'));
        let lines = lines.map(|line| if line.starts_with("```") { "" } else { line });
        lines.zip(1..).map(|(text, number)| Self { number, text })
    }

    /// The trimmed text without its comment.
    pub fn content(self) -> &'a str {
        strip_comment(self.text)
    }

    pub fn is_blank(self) -> bool {
        self.content().is_empty()
    }

    pub fn error(self, cause: impl Display) -> LineError {
        LineError::at(self.number, cause)
    }
}

/// One kind of file. `Display` writes the version line of its latest version.
#[derive(Clone, Copy, Debug)]
pub struct LineFormat {
    /// The second word of the version line.
    pub kind: &'static str,
    /// What messages call such a file.
    pub noun: &'static str,
    pub latest: u32,
}

impl LineFormat {
    /// Checks the version line. Returns the version, and all the lines after it.
    pub fn open(
        self,
        text: &str,
    ) -> Result<(u32, impl Iterator<Item = Line<'_>> + Clone), LineError> {
        let mut lines = Line::all(text);
        let first = lines.find(|line| !line.is_blank()).unwrap_or(Line { number: 1, text: "" });
        let version = self.version_on(first).unwrap_or_else(|| Err(self.wrong_start(first)))?;
        Ok((version, lines))
    }

    /// The version on a line, or `None` if it is not this format's version line.
    pub(crate) fn version_on(self, line: Line<'_>) -> Option<Result<u32, LineError>> {
        let (program, rest) = split_word(line.content());
        let (kind, version) = split_word(rest);
        let is_ours =
            program.eq_ignore_ascii_case("blockparty") && kind.eq_ignore_ascii_case(self.kind);
        let Self { noun, latest, .. } = self;
        is_ours.then(|| match version.parse::<u32>() {
            Ok(version) if version > latest => Err(line.error(format_args!(
                "this {noun} has version {version}, from a newer Block Party; \
                this one reads up to version {latest}"
            ))),
            Ok(version @ 1..) => Ok(version),
            _ => Err(self.wrong_start(line)),
        })
    }

    fn wrong_start(self, line: Line<'_>) -> LineError {
        line.error(format_args!("not a {}: it must start with \"{self}\"", self.noun))
    }
}

impl Display for LineFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "blockparty {} {}", self.kind, self.latest)
    }
}

/// The message for a key that is none of `keys`.
pub fn unknown_key(key: &str, keys: &[&str]) -> String {
    let advice = match nearest(key, keys.iter().copied()) {
        Some(key) => format!("did you mean {key:?}?"),
        None => format!("the keys are {}", keys.join(", ")),
    };
    format!("unknown key {:?}; {advice}", excerpt(key))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIST: LineFormat = LineFormat { kind: "list", noun: "list", latest: 2 };

    #[test]
    fn lines_are_numbered_alike_whatever_ends_them() {
        for end in ["\n", "\r\n", "\r", "\r\r\n"] {
            let text =
                "\u{feff}```text;# mine;\tBlockParty  LIST 1 # old;;one # 1".replace(';', end);
            let (version, lines) = LIST.open(&text).unwrap();
            let lines: Vec<_> = lines.map(|line| (line.number, line.content())).collect();
            assert_eq!((version, lines), (1, vec![(4, ""), (5, "one")]), "{end:?}");
        }
    }

    #[test]
    fn a_wrong_version_line_is_named() {
        for (text, cause) in [
            ("", "line 1: not a list: it must start with \"blockparty list 2\""),
            ("\nblockparty plan 1", "line 2: not a list"),
            ("blockparty list 0", "line 1: not a list"),
            ("blockparty list", "line 1: not a list"),
            ("blockparty list 3", "line 1: this list has version 3, from a newer Block Party"),
        ] {
            let error = LIST.open(text).map(drop).unwrap_err().to_string();
            assert!(error.starts_with(cause), "{error}");
        }
    }
}
