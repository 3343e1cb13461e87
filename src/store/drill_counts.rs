//! How each drill has gone, and the player's finesse faults.
//!
//! A count is changed under a lock, on its own line. So two running copies keep each other's, and
//! a line that cannot be read stays as it is.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::change::Change;
use super::{Folders, Writer, files};
use crate::rules::tetris::drill::{Faults, Place, Weaknesses};
use crate::rules::tetris::{Rotation, WIDTH};
use crate::sim::{quote, split_word, strip_comment, unquote};

const FIRST_LINE: &str = "blockparty drill-counts 1";
const MAX_BYTES: usize = 1 << 20;
const ROTATIONS: [&str; 4] = ["north", "east", "south", "west"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Count {
    pub(crate) tries: u32,
    pub(crate) successes: u32,
    /// The most successes in a row.
    pub(crate) best_streak: u32,
}

/// What a line counts.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Drill(String),
    Finesse(Place),
}

type Numbers = [u32; 3];

pub(crate) struct DrillCounts {
    drills: BTreeMap<String, Count>,
    weaknesses: Weaknesses,
    unsaved: BTreeMap<Key, Numbers>,
    path: PathBuf,
    writer: Writer,
}

impl DrillCounts {
    pub(crate) fn load(folders: &Folders, writer: &Writer) -> Self {
        let mut counts = Self {
            drills: BTreeMap::new(),
            weaknesses: Weaknesses::default(),
            unsaved: BTreeMap::new(),
            path: folders.data("drill-counts.txt"),
            writer: writer.clone(),
        };
        match writer.read(&counts.path, |path| files::read_text(path, MAX_BYTES)) {
            Ok(file) => {
                file.warning.iter().for_each(|warning| writer.warn(warning));
                counts.read(&file.text);
            }
            Err(error) if error.is_missing() => {}
            Err(error) => writer.warn(error),
        }
        counts
    }

    fn read(&mut self, text: &str) {
        let name = self.path.display();
        if !is_ours(text) {
            let cause = format!("it does not start with \"{FIRST_LINE}\"");
            return self.writer.warn(format_args!("{name}: {cause}, so no counts are kept in it."));
        }
        for (number, line) in meant_lines(text).skip(1) {
            match read_line(line) {
                Some((Key::Drill(name), [tries, successes, best_streak])) => {
                    self.drills.insert(name, Count { tries, successes, best_streak });
                }
                Some((Key::Finesse(place), [tries, faults, debt])) => {
                    self.weaknesses.0.insert(place, Faults { tries, faults, debt });
                }
                None => self.writer.warn(format_args!(
                    "{name}: line {number} is not a drill or a place with three counts. It is kept."
                )),
            }
        }
    }

    pub(crate) fn of(&self, drill: &str) -> Count {
        self.drills.get(drill).copied().unwrap_or_default()
    }

    pub(crate) fn weaknesses(&self) -> &Weaknesses {
        &self.weaknesses
    }

    /// Counts a try. `streak` is the successes in a row with it, and so 0 for a miss.
    pub(crate) fn note(&mut self, drill: &str, streak: u32) {
        let Count { tries, successes, best_streak } =
            self.drills.entry(drill.to_owned()).or_default();
        *tries = tries.saturating_add(1);
        *successes = successes.saturating_add(u32::from(streak > 0));
        *best_streak = streak.max(*best_streak);
        self.unsaved.insert(Key::Drill(drill.to_owned()), [*tries, *successes, *best_streak]);
    }

    pub(crate) fn note_finesse(&mut self, place: Place, is_clean: bool) {
        self.weaknesses.note(place, is_clean);
        let Faults { tries, faults, debt } = self.weaknesses.0[&place];
        self.unsaved.insert(Key::Finesse(place), [tries, faults, debt]);
    }

    /// Hands what has changed to the writer.
    pub(crate) fn save(&mut self) {
        let unsaved = std::mem::take(&mut self.unsaved);
        if !unsaved.is_empty() {
            let edit = move |text: &str| with_counts(text, unsaved.clone());
            self.writer.change([Change::edit_or_create(self.path.clone(), edit)]);
        }
    }
}

fn meant_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(strip_comment)).filter(|(_, line)| !line.is_empty())
}

fn is_ours(text: &str) -> bool {
    let words = |line: &str| line.to_lowercase().split_whitespace().eq(FIRST_LINE.split(' '));
    meant_lines(text).next().is_none_or(|(_, line)| words(line))
}

fn read_line(line: &str) -> Option<(Key, Numbers)> {
    let (word, mut rest) = split_word(line);
    let mut numbers = Numbers::default();
    for number in numbers.iter_mut().rev() {
        let (before, last) = rest.trim_end().rsplit_once(char::is_whitespace)?;
        (rest, *number) = (before, last.parse().ok()?);
    }
    let key = match (&*word.to_lowercase(), &rest.split_whitespace().collect::<Vec<_>>()[..]) {
        ("drill", _) => Key::Drill(unquote(rest).ok()?),
        ("finesse", [kind, rotation, column]) => {
            let rotation = ROTATIONS.iter().position(|it| it.eq_ignore_ascii_case(rotation))?;
            let column = column.parse().ok().filter(|it: &i8| (1..=WIDTH).contains(it))?;
            let (kind, rotation) = (kind.parse().ok()?, Rotation::ALL[rotation]);
            Key::Finesse(Place { kind, rotation, x: column - 1 })
        }
        _ => return None,
    };
    Some((key, numbers))
}

fn write_line((key, [first, second, third]): (Key, Numbers)) -> String {
    let key = match key {
        Key::Drill(name) => format!("drill {}", quote(&name)),
        Key::Finesse(Place { kind, rotation, x }) => {
            format!("finesse {kind} {} {}", ROTATIONS[rotation as usize], x + 1)
        }
    };
    format!("{key} {first} {second} {third}")
}

/// `None` for a file of another kind or version.
fn with_counts(text: &str, counts: BTreeMap<Key, Numbers>) -> Option<String> {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    if meant_lines(text).next().is_none() {
        lines.push(FIRST_LINE.to_owned());
    }
    let known = meant_lines(text).filter_map(|(number, line)| Some((read_line(line)?.0, number)));
    let known: BTreeMap<Key, usize> = known.collect();
    for count in counts {
        match known.get(&count.0) {
            Some(number) => lines[number - 1] = write_line(count),
            None => lines.push(write_line(count)),
        }
    }
    is_ours(text).then(|| lines.join("\n") + "\n")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::rules::tetris::Tetromino;

    const PLACE: Place = Place { kind: Tetromino::T, rotation: Rotation::East, x: 3 };

    #[test]
    fn version_1_counts_read_and_write_the_same_for_good() {
        let frozen = include_str!("../../tests/data/drills/counts-v1.txt").replace("\r\n", "\n");
        let (home, writer) = (tempfile::tempdir().unwrap(), Writer::spawn());
        let load = || DrillCounts::load(&Folders::inside(home.path()), &writer);
        let (mut counts, mut other_copy) = (load(), load());
        for streak in [1, 2, 0] {
            counts.note("Zoë's \"#1\" 2", streak);
            counts.save();
        }
        [false, true].into_iter().for_each(|is_clean| other_copy.note_finesse(PLACE, is_clean));
        other_copy.save();
        writer.flush();
        assert_eq!(fs::read_to_string(&counts.path).unwrap(), frozen);
        assert_eq!(load().of("Zoë's \"#1\" 2"), Count { tries: 3, successes: 2, best_streak: 2 });
        assert_eq!(load().weaknesses.0[&PLACE], Faults { tries: 2, faults: 1, debt: 1 });
    }

    #[test]
    fn a_bad_line_and_a_newer_file_are_named_and_kept() {
        let newer = "blockparty drill-counts 2\n";
        let damaged = "blockparty drill-counts 1\ndrill TKI 3 two 1\n";
        for (text, added, cause) in
            [(newer, "", "does not start"), (damaged, "drill \"MKO\" 1 0 0\n", "line 2")]
        {
            let (home, writer) = (tempfile::tempdir().unwrap(), Writer::spawn());
            fs::write(home.path().join("drill-counts.txt"), text).unwrap();
            let mut counts = DrillCounts::load(&Folders::inside(home.path()), &writer);
            counts.note("MKO", 0);
            counts.save();
            writer.flush();
            assert_eq!(fs::read_to_string(&counts.path).unwrap(), format!("{text}{added}"));
            assert!(writer.take_warnings().concat().contains(cause));
        }
    }
}
