//! Single values, as a record writes them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::excerpt;

/// A value that could not be parsed. The message says what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadValue(String);

impl BadValue {
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    pub(crate) fn comment_or_name(text: &str) -> Self {
        let text = excerpt(text);
        Self(format!("{text:?} could be a comment or part of the name; put the name in quotes"))
    }

    pub fn expected(what: impl Display, found: &str) -> Self {
        Self(format!("expected {what}, not {:?}", excerpt(found)))
    }
}

pub(crate) fn yes_no(flag: bool) -> &'static str {
    if flag { "yes" } else { "no" }
}

pub(crate) fn read_yes_no(word: &str) -> Result<bool, BadValue> {
    match word.to_ascii_lowercase().as_str() {
        "yes" | "true" => Ok(true),
        "no" | "false" => Ok(false),
        _ => Err(BadValue::expected("yes or no", word)),
    }
}

pub fn read_within<T: FromStr + PartialOrd + Display>(
    word: &str,
    range: &RangeInclusive<T>,
) -> Result<T, BadValue> {
    let (least, most) = (range.start(), range.end());
    let number = word.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| BadValue::expected(format_args!("a number from {least} to {most}"), word))
}
