//! The names that users give to houses and plans.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::BadValue;
use crate::sim::{quote, unquote};

/// One short line of a user's text, which may be empty.
///
/// `Display` writes it in quotes, as files hold it, and `FromStr` reads it with or without.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label(String);

impl Label {
    /// The most characters in a label.
    #[doc(hidden)]
    pub const MAX_CHARS: usize = 40;

    /// Trims the text. Fails if it is too long or holds a control character.
    #[doc(hidden)]
    pub fn new(text: &str) -> Result<Self, BadValue> {
        let text = text.trim();
        if text.chars().nth(Self::MAX_CHARS).is_some() {
            Err(BadValue::new(format!("a name has at most {} characters", Self::MAX_CHARS)))
        } else if !text.chars().all(is_printable) {
            Err(BadValue::new("a name cannot hold control characters"))
        } else {
            Ok(Self(text.to_owned()))
        }
    }

    /// As much of the text as a label can hold.
    #[doc(hidden)]
    pub fn lossy(text: &str) -> Self {
        let kept = text.trim().chars().filter(|&letter| is_printable(letter)).take(Self::MAX_CHARS);
        Self(kept.collect::<String>().trim().to_owned())
    }

    /// The text itself.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether there is no text.
    #[doc(hidden)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// XML has no way to write the two non-characters, so they count as control characters.
fn is_printable(letter: char) -> bool {
    !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}')
}

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quote(&self.0))
    }
}

impl FromStr for Label {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        Self::new(&unquote(text).map_err(BadValue::new)?)
    }
}
