//! A file with a version line, and then one row on each line.
//!
//! An edit rewrites only the rows that it changes, and keeps their comments. A line that cannot be
//! parsed is reported and kept, and the others still load.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Home, TextFile, edit};
use crate::host::Change;
use crate::sim::{Line, LineError, LineFormat, MAX_BYTES};

pub(crate) trait Row: RowText + Clone + PartialEq + 'static {
    /// The file's place in the home.
    const FILE: &'static str;
    const FORMAT: LineFormat;

    /// The row's unique key.
    type Key: Ord + Clone;

    fn key(&self) -> Self::Key;
}

/// A row that a backup carries.
pub(crate) trait MergedRow: Row + Send + Sync {
    /// Takes in the same row of another home. Doing it twice must change nothing more.
    fn merge(&mut self, other: &Self);
}

pub(crate) type Rows<T> = BTreeMap<<T as Row>::Key, T>;

pub(crate) trait RowText: Sized {
    /// The row on a line, and the comment after it.
    fn read(line: &str) -> Result<(Self, &str), String>;

    fn write(&self) -> String;
}

/// Most rows are in JSON.
impl<T: Serialize + DeserializeOwned> RowText for T {
    fn read(line: &str) -> Result<(Self, &str), String> {
        let mut values = serde_json::Deserializer::from_str(line).into_iter();
        let row = values.next().ok_or("expected a value")?;
        let row = row.map_err(|cause| cause.to_string().replace("line 1 ", ""))?;
        match line[values.byte_offset()..].trim() {
            comment if comment.is_empty() || comment.starts_with('#') => Ok((row, comment)),
            _ => Err(format!("trailing characters at column {}", values.byte_offset() + 1)),
        }
    }

    fn write(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

/// Returns false for a blank file, which is yet to get its version line.
fn check_version<T: Row>(text: &str) -> Result<bool, LineError> {
    if Line::all(text).all(Line::is_blank) { Ok(false) } else { T::FORMAT.open(text).map(|_| true) }
}

/// The lines that should hold rows.
pub(super) fn row_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    // Looking for a comment takes as long as parsing, so a line of JSON is spared it.
    Line::all(text).filter(|line| line.text.starts_with('{') || !line.is_blank()).skip(1)
}

pub(super) fn row_on<T: Row>(line: Line<'_>) -> Result<T, LineError> {
    T::read(line.text).map(|(row, _)| row).map_err(|cause| line.error(cause))
}

fn parse_rows<T: Row>(text: &str, skip: &mut dyn FnMut(LineError)) -> Rows<T> {
    let mut rows = Rows::<T>::new();
    for line in row_lines(text) {
        match row_on::<T>(line) {
            Ok(row) => drop(rows.insert(row.key(), row)),
            Err(cause) => skip(cause),
        }
    }
    rows
}

/// `text` with its rows changed, or `None` if it cannot be or need not be.
fn edited<T: Row>(text: &str, change: &dyn Fn(&mut Rows<T>)) -> Option<String> {
    let has_version = check_version::<T>(text).ok()?;
    let before: Rows<T> = parse_rows(text, &mut drop);
    let (mut rows, mut lines) = (before.clone(), Vec::<String>::new());
    change(&mut rows);
    if rows == before {
        return None;
    }
    for line in Line::all(text) {
        match T::read(line.text) {
            Ok((row, comment)) if rows.get(&row.key()) != before.get(&row.key()) => {
                let new = rows.get(&row.key()).map(T::write).unwrap_or_default();
                let new = format!("{new}  {comment}").trim().to_owned();
                lines.extend((!new.is_empty()).then_some(new));
            }
            _ => lines.push(line.text.to_owned()),
        }
    }
    lines.extend((!has_version).then(|| T::FORMAT.to_string()));
    for (key, row) in &rows {
        lines.extend((!before.contains_key(key)).then(|| row.write()));
    }
    Some(lines.join("\n") + "\n")
}

impl Home {
    /// The text of a file of rows. If it has a warning, no edit can change it.
    pub(super) fn row_file<T: Row>(&self) -> TextFile {
        let path = self.path(T::FILE);
        let file = self.read_or_empty(&path, MAX_BYTES);
        let Err(cause) = check_version::<T>(&file.text) else { return file };
        let warning = format!("{}: {cause}. It is left as it is.", path.display());
        self.warn(&warning);
        TextFile { text: String::new(), warning: Some(warning) }
    }

    pub(super) fn warn_of_row<T: Row>(&self, first_error: Option<LineError>) {
        if let Some(cause) = first_error {
            let path = self.path(T::FILE);
            self.warn(format_args!("{}: {cause}. That line is skipped.", path.display()));
        }
    }

    /// The rows of a file, and whether an edit can change it. The first error becomes a warning.
    pub(crate) fn rows<T: Row>(&self) -> (Rows<T>, bool) {
        let (file, mut first_error) = (self.row_file::<T>(), None);
        let rows: Rows<T> =
            parse_rows(&file.text, &mut |cause| _ = first_error.get_or_insert(cause));
        self.warn_of_row::<T>(first_error);
        (rows, file.warning.is_none())
    }

    /// Merges in the rows of another home's file, and returns how many of ours that adds or changes.
    pub(super) fn merge_rows<T: MergedRow>(
        &self,
        text: &str,
        skip: &mut dyn FnMut(LineError),
    ) -> usize {
        let (ours, is_writable) = self.rows::<T>();
        let refusal = (!is_writable).then(|| LineError::whole("your own file cannot be changed"));
        if let Some(cause) = check_version::<T>(text).err().or(refusal) {
            skip(cause);
            return 0;
        }
        let theirs: Rows<T> = parse_rows(text, skip);
        let merged = |own: Option<&T>, other: &T| {
            let mut row = own.unwrap_or(other).clone();
            row.merge(other);
            row
        };
        let is_news =
            |row: &T| ours.get(&row.key()).is_none_or(|own| merged(Some(own), row) != *own);
        let news = Vec::from_iter(theirs.into_values().filter(is_news));
        let count = news.len();
        if count > 0 {
            self.change([self.edit_rows::<T>(move |rows| {
                news.iter().for_each(|row| {
                    drop(rows.insert(row.key(), merged(rows.get(&row.key()), row)))
                });
            })]);
        }
        count
    }

    /// Adds rows without parsing those that are there. Of two rows with one key, the later counts.
    pub(super) fn append_rows<T: Row>(
        &self,
        rows: impl FnOnce() -> Vec<T> + Send + 'static,
    ) -> Change {
        let lines =
            LazyLock::new(|| String::from_iter(rows().iter().map(|row| row.write() + "\n")));
        edit(self.path(T::FILE), move |text| {
            let header = (!check_version::<T>(text).ok()?).then(|| format!("{}\n", T::FORMAT));
            let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
            Some([text, line_end, &header.unwrap_or_default(), &lines].concat())
        })
    }

    /// Reads, modifies and writes the rows of a file. New rows go last.
    pub(crate) fn edit_rows<T: Row>(
        &self,
        change: impl Fn(&mut Rows<T>) + Send + Sync + 'static,
    ) -> Change {
        edit(self.path(T::FILE), move |text| edited::<T>(text, &change))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::{MemoryStorage, Storage};

    impl Row for [u8; 1] {
        const FILE: &'static str = "list.txt";
        const FORMAT: LineFormat = LineFormat { kind: "list", noun: "list", latest: 1 };
        type Key = u8;

        fn key(&self) -> u8 {
            self[0] % 10
        }
    }

    /// The rows that are read, the text after an edit, and the warnings.
    fn add_to(bytes: &[u8]) -> (Vec<[u8; 1]>, Vec<u8>, Vec<String>) {
        let storage = MemoryStorage::default();
        storage.export("list.txt".as_ref(), bytes).unwrap();
        let home = Home::in_memory(storage.clone());
        let read = home.rows::<[u8; 1]>().0.into_values().collect();
        home.change([home.edit_rows::<[u8; 1]>(|rows| {
            rows.remove(&4);
            rows.extend([(3, [13]), (9, [9])]);
        })]);
        (read, storage.read("list.txt".as_ref(), 999).unwrap(), home.take_warnings())
    }

    #[test]
    fn a_bad_line_is_named_and_kept_and_costs_no_other() {
        let (read, text, warnings) = add_to(
            b"\xef\xbb\xbfBlockParty  list 1\r\n[1]\r\n[2\r\n\r\n# mine\r\n [3] # best\n[4]",
        );
        assert_eq!(read, [[1], [3], [4]]);
        assert_eq!(text, b"BlockParty  list 1\n[1]\n[2\n\n# mine\n[13]  # best\n[9]\n");
        assert!(warnings.len() == 1 && warnings[0].contains("list.txt: line 3: "), "{warnings:?}");
    }

    #[test]
    fn a_newer_or_undecodable_file_is_never_rewritten() {
        let cases: [(&[u8], usize, &str); 2] = [
            (b"blockparty list 2\n[1]\n", 0, "newer"),
            (b"blockparty list 1\n[1]\n# \xe9\n", 1, "UTF-8"),
        ];
        for (bytes, count, cause) in cases {
            let (read, text, warnings) = add_to(bytes);
            assert_eq!((read.len(), &text[..]), (count, bytes));
            assert!(warnings[0].contains(cause), "{warnings:?}");
        }
    }
}
