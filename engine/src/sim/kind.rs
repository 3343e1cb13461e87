//! The values that an option or a setting can take.

use super::Tenths;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Toggle {
        default: bool,
    },
    Number {
        default: i32,
        min: i32,
        max: i32,
        step: i32,
        /// Follows the number on screen, as in `" ticks"`.
        unit: &'static str,
        /// Values in the range that are shown and written as a word, such as `(0, "instant")`.
        words: &'static [(i32, &'static str)],
    },
    /// A time from 0 to `max` ticks. Its value is a number of [`Tenths`], and so is its `step`.
    Time {
        default: Tenths,
        max: u8,
        step: i32,
        /// The word for 0, if it has one.
        zero: Option<&'static str>,
    },
    /// One of some words, usually the `NAMES` of a `named_enum!`.
    Choice {
        default: usize,
        names: &'static [&'static str],
    },
    Text {
        default: &'static str,
    },
}

impl Kind {
    /// A plain number that moves in steps of one.
    pub const fn range(default: i32, min: i32, max: i32) -> Self {
        Self::Number { default, min, max, step: 1, unit: "", words: &[] }
    }

    /// Describes the valid values, for help and error messages.
    pub fn expected(self) -> String {
        match self {
            Self::Toggle { .. } => "true or false".to_owned(),
            Self::Number { min, max, words, .. } => {
                // A word at the top of the range, such as "instant", replaces that number.
                let max = max - i32::from(words.iter().any(|&(number, _)| number == max));
                let words = words.iter().map(|(_, word)| format!(", or \"{word}\""));
                format!("{min} to {max}{}", words.collect::<String>())
            }
            Self::Time { max, zero: None, .. } => Tenths::expected(max),
            Self::Time { max, zero: Some(word), .. } => {
                format!("{}, or \"{word}\"", Tenths::expected(max))
            }
            Self::Choice { names, .. } => format!("one of {}", names.join(", ")),
            Self::Text { .. } => "text in quotes".to_owned(),
        }
    }

    /// The value that `text` stands for, in any letter case, if it is one of this kind.
    pub fn read(self, text: &str) -> Option<Value> {
        let word = text.trim().to_lowercase();
        let is_word = |name: &str| name.eq_ignore_ascii_case(&word);
        Some(Value::Number(match self {
            Self::Text { .. } => return Some(Value::Text(text.to_owned())),
            Self::Toggle { .. } => match word.as_str() {
                "true" | "t" | "on" | "yes" | "y" | "1" => 1,
                "false" | "f" | "off" | "no" | "n" | "0" => 0,
                _ => return None,
            },
            Self::Number { min, max, words, .. } => {
                let named = words.iter().find(|(_, name)| is_word(name)).map(|&(value, _)| value);
                named.or_else(|| word.parse().ok().filter(|value| (min..=max).contains(value)))?
            }
            Self::Time { zero, .. } if zero.is_some_and(is_word) => 0,
            Self::Time { max, .. } => Tenths::read(&word, max).ok()?.0,
            Self::Choice { names, .. } => names.iter().position(|name| is_word(name))? as i32,
        }))
    }
}

/// A toggle is 0 or 1, and a choice is its index.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Number(i32),
    Text(String),
}
