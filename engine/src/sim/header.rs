//! The `key value` lines at the head of a record.

use std::cell::RefCell;
use std::fmt::Display;
use std::str::FromStr;

use super::{BadValue, LineError, Version, read_yes_no, unknown_key};

/// The options of a record, before a game has read them.
#[derive(Debug, Default)]
pub struct Header<'a> {
    pub version: Version,
    /// Whether any command or check follows it. If not, it is only a position.
    pub(crate) has_play: bool,
    fields: Vec<Field<'a>>,
    remarks: RefCell<Vec<LineError>>,
}

#[derive(Debug)]
struct Field<'a> {
    line: usize,
    key: &'a str,
    value: &'a str,
}

impl Field<'_> {
    fn parse<T: FromStr<Err: Display>>(&self) -> Result<T, LineError> {
        self.value.parse().map_err(|cause| self.error(cause))
    }

    fn error(&self, cause: impl Display) -> LineError {
        LineError::at(self.line, format!("{}: {cause}", self.key))
    }
}

impl<'a> Header<'a> {
    pub(super) fn push(&mut self, line: usize, key: &'a str, value: &'a str) {
        self.fields.push(Field { line, key, value });
    }

    /// Keys match in any letter case, and with `_` for `-`.
    fn is_key(written: &str, key: &str) -> bool {
        let plain = |byte: u8| if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
        written.bytes().map(plain).eq(key.bytes())
    }

    fn fields(&self, key: &str) -> impl Iterator<Item = &Field<'a>> {
        self.fields.iter().filter(move |field| Self::is_key(field.key, key))
    }

    /// The value of a key that may appear only once.
    pub fn get<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Option<T>, LineError> {
        let mut fields = self.fields(key);
        match (fields.next(), fields.next()) {
            (Some(first), Some(second)) => {
                Err(second.error(format!("already given on line {}", first.line)))
            }
            (first, _) => first.map(Field::parse).transpose(),
        }
    }

    /// The values of a key that may be repeated, in order.
    pub fn all<T: FromStr<Err: Display>>(&self, key: &str) -> Result<Vec<T>, LineError> {
        self.fields(key).map(Field::parse).collect()
    }

    /// Gives `read` each value of a key that may be repeated. An error points at its line.
    pub fn each(
        &self,
        key: &str,
        mut read: impl FnMut(&str) -> Result<(), BadValue>,
    ) -> Result<(), LineError> {
        self.fields(key).try_for_each(|field| read(field.value).map_err(|it| field.error(it)))
    }

    /// An error that points at the line of `key`, for a value that parses but cannot be used.
    pub fn reject(&self, key: &str, cause: impl Display) -> LineError {
        match self.fields(key).next() {
            Some(field) => field.error(cause),
            None => LineError::whole(format!("{key}: {cause}")),
        }
    }

    /// Adds a warning about a key that loads, but perhaps not as its author meant.
    pub fn remark(&self, key: &str, text: impl Display) {
        self.remarks.borrow_mut().push(self.reject(key, text));
    }

    pub(super) fn into_remarks(self) -> Vec<LineError> {
        self.remarks.into_inner()
    }

    pub(super) fn flag(&self, key: &str) -> Result<bool, LineError> {
        let word = self.get::<String>(key)?;
        word.map_or(Ok(false), |word| read_yes_no(&word)).map_err(|cause| self.reject(key, cause))
    }

    pub(super) fn allow_only(&self, keys: &[&str]) -> Result<(), LineError> {
        let known = |field: &&Field<'_>| keys.iter().any(|key| Self::is_key(field.key, key));
        let unknown = self.fields.iter().find(|field| !known(field));
        unknown.map_or(Ok(()), |field| Err(LineError::at(field.line, unknown_key(field.key, keys))))
    }
}
