//! What lets a guest into a room: its code, or the secret of its link.

use std::fmt::{self, Display};
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use crate::sim::BadValue;

/// Without vowels a code spells nothing, and has no letter that looks like a digit.
pub(crate) const CODE_LETTERS: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";

/// Hyphens, dashes and the minus sign, which phones and word processors swap for each other.
pub(super) fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// The soft hyphen, zero-width spaces and direction marks that come with copied text.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// What comes before the secret in a link. A browser sends nothing from the `#` on.
pub(super) const LINK_MARKER: &str = "#join=";
const LINK_DIGITS: usize = 16;

#[derive(Clone, Debug)]
pub(crate) enum Code {
    /// Letter case, spaces, dashes and the way that an accent is encoded make no difference.
    Typed(String),
    /// Too long to guess, so wrong ones need not be slowed. Its text is the end of the link.
    Link(u64),
}

impl Code {
    /// Of the codes that rooms make up.
    pub(crate) const LENGTH: usize = 6;
    pub(crate) const MAX_LENGTH: usize = 64;

    pub(crate) fn from_random(mut random: u64) -> Self {
        let mut next = || {
            let letter = CODE_LETTERS[(random % CODE_LETTERS.len() as u64) as usize];
            random /= CODE_LETTERS.len() as u64;
            char::from(letter)
        };
        Self::Typed((0..Self::LENGTH).map(|_| next()).collect())
    }

    pub(crate) fn is_link(&self) -> bool {
        matches!(self, Self::Link(_))
    }

    /// What both ends make their key from.
    pub(super) fn secret(&self) -> String {
        let counts = |&it: &char| !(it.is_whitespace() || is_dash(it) || is_invisible(it));
        self.to_string().nfkd().filter(counts).flat_map(char::to_uppercase).nfc().collect()
    }

    /// Whether it is shorter than the codes that rooms make up.
    pub(crate) fn is_short(&self) -> bool {
        self.secret().chars().count() < Self::LENGTH
    }
}

impl FromStr for Code {
    type Err = BadValue;

    fn from_str(text: &str) -> Result<Self, BadValue> {
        let text = text.trim();
        if let Some((_, rest)) = text.split_once(LINK_MARKER) {
            // A link in a sentence may be followed by anything.
            let digits = rest.split(|it: char| !it.is_ascii_alphanumeric()).next();
            let digits = digits.filter(|it| it.len() == LINK_DIGITS);
            let secret = digits.and_then(|it| u64::from_str_radix(it, 16).ok());
            return secret.map(Self::Link).ok_or_else(|| BadValue::new("that link is incomplete"));
        }
        let code = Self::Typed(text.to_owned());
        let fits = text.chars().count() <= Self::MAX_LENGTH && !text.contains(char::is_control);
        if fits && !code.secret().is_empty() {
            Ok(code)
        } else {
            Err(BadValue::new(format_args!("a code is 1 to {} characters", Self::MAX_LENGTH)))
        }
    }
}

impl Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Typed(text) => f.pad(text),
            Self::Link(secret) => write!(f, "{LINK_MARKER}{secret:0LINK_DIGITS$x}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_the_same_however_a_keyboard_spells_it() {
        let secret = |text: &str| text.parse::<Code>().unwrap().secret();
        for typed in ["café 12", "CAFE\u{301}–12", "café\u{a0}−１２", "\u{200e}Caf\u{ad}é—12"]
        {
            assert_eq!(secret(typed), "CAFÉ12", "{typed}");
        }
        assert_ne!(secret("cafe 12"), "CAFÉ12");
        assert!("– —".parse::<Code>().is_err());
    }
}
