//! How each drill has gone, and the player's finesse faults.
//!
//! Tries are added under a lock to what the file then holds, each on its own line. So the counts of
//! two running copies add up, and a line that cannot be read stays as it is.

use std::collections::HashMap;

use crate::rules::tetris::drill::{Drill, Faults, Place, Weaknesses};
use crate::rules::tetris::{Rotation, WIDTH};
use crate::sim::{LineFormat, comment_on, quote, split_word, strip_comment, unquote};
use crate::store::{BackupPart, Home, MergedRow, Row, RowText, Rows};

pub(super) const BACKUP: BackupPart = BackupPart::rows::<CountRow>("drill count");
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

#[derive(Clone, PartialEq)]
struct CountRow(Key, [u32; 3]);

/// A change to the counts.
#[derive(Clone)]
enum Tally {
    /// `streak` is the successes in a row with it, and so 0 for a miss.
    Try {
        drill: String,
        streak: u32,
    },
    Drop {
        place: Place,
        is_clean: bool,
    },
    /// Adds one drill's count to another's, and forgets the first.
    Move {
        from: String,
        to: String,
    },
}

#[derive(Default)]
struct Counts {
    drills: HashMap<String, Count>,
    weaknesses: Weaknesses,
}

impl Count {
    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            tries: self.tries.saturating_add(other.tries),
            successes: self.successes.saturating_add(other.successes),
            best_streak: self.best_streak.max(other.best_streak),
        }
    }
}

impl Counts {
    fn of(rows: &Rows<CountRow>) -> Self {
        let mut counts = Self::default();
        for row in rows.values().cloned() {
            match row {
                CountRow(Key::Drill(name), [tries, successes, best_streak]) => {
                    counts.drills.insert(name, Count { tries, successes, best_streak });
                }
                CountRow(Key::Finesse(place), [tries, faults, drops_to_go]) => {
                    counts.weaknesses.0.insert(place, Faults { tries, faults, drops_to_go });
                }
            }
        }
        counts
    }

    fn apply(&mut self, tally: &Tally) {
        let (drill, more) = match tally {
            &Tally::Drop { place, is_clean } => return self.weaknesses.note(place, is_clean),
            &Tally::Try { ref drill, streak } => {
                (drill, Count { tries: 1, successes: u32::from(streak > 0), best_streak: streak })
            }
            Tally::Move { from, to } => match self.drills.remove(from) {
                Some(count) => (to, count),
                None => return,
            },
        };
        let count = self.drills.entry(drill.clone()).or_default();
        *count = count.plus(more);
    }

    fn rows(&self) -> Rows<CountRow> {
        let drills = self
            .drills
            .iter()
            .map(|(name, it)| (Key::Drill(name.clone()), [it.tries, it.successes, it.best_streak]));
        let places = self
            .weaknesses
            .0
            .iter()
            .map(|(&place, it)| (Key::Finesse(place), [it.tries, it.faults, it.drops_to_go]));
        let mut rows = Rows::<CountRow>::new();
        rows.extend(
            drills.chain(places).map(|(key, numbers)| (key.clone(), CountRow(key, numbers))),
        );
        rows
    }
}

pub(crate) struct DrillCounts {
    counts: Counts,
    unsaved: Vec<Tally>,
    home: Home,
}

impl DrillCounts {
    pub(crate) fn load(home: &Home) -> Self {
        Self {
            counts: Counts::of(&home.rows::<CountRow>().0),
            unsaved: Vec::new(),
            home: home.clone(),
        }
    }

    pub(crate) fn of(&self, drill: &str) -> Count {
        self.counts.drills.get(drill).copied().unwrap_or_default()
    }

    pub(crate) fn weaknesses(&self) -> &Weaknesses {
        &self.counts.weaknesses
    }

    /// The key of one of the player's own drills. A count that is kept under its name alone, as
    /// earlier releases did, moves to this key.
    pub(crate) fn key_of_own(&mut self, drill: &Drill) -> String {
        let key = format!("{} [{:08x}]", key_by_name(&drill.name), drill.fingerprint());
        // Those releases took a `#` in a name without quotes for a comment.
        let names = [&drill.name, drill.name.split(" #").next().unwrap_or_default()];
        if let Some(name) = names.into_iter().find(|name| self.has_by_name(name)) {
            self.add(Tally::Move { from: key_by_name(name), to: key.clone() });
        }
        key
    }

    pub(super) fn has_by_name(&self, name: &str) -> bool {
        self.counts.drills.contains_key(&key_by_name(name))
    }

    /// Counts a try. `streak` is the successes in a row with it, and so 0 for a miss.
    pub(crate) fn note(&mut self, drill: &str, streak: u32) {
        self.add(Tally::Try { drill: drill.to_owned(), streak });
    }

    pub(crate) fn note_finesse(&mut self, place: Place, is_clean: bool) {
        self.add(Tally::Drop { place, is_clean });
    }

    fn add(&mut self, tally: Tally) {
        self.counts.apply(&tally);
        self.unsaved.push(tally);
    }

    /// Writes what has changed.
    pub(crate) fn save(&mut self) {
        let unsaved = std::mem::take(&mut self.unsaved);
        if !unsaved.is_empty() {
            self.home.change([self.home.edit_rows::<CountRow>(move |rows| {
                let mut counts = Counts::of(rows);
                unsaved.iter().for_each(|tally| counts.apply(tally));
                *rows = counts.rows();
            })]);
        }
    }
}

fn key_by_name(name: &str) -> String {
    format!("Own: {name}")
}

fn read_line(line: &str) -> Option<CountRow> {
    let (word, mut rest) = split_word(line);
    let mut numbers = [0; 3];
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
    Some(CountRow(key, numbers))
}

impl Row for CountRow {
    const FILE: &'static str = "drill-counts.txt";
    const FORMAT: LineFormat =
        LineFormat { kind: "drill-counts", noun: "file of counts", latest: 1 };
    type Key = Key;

    fn key(&self) -> Self::Key {
        self.0.clone()
    }
}

/// Sums would count a try again each time that a backup is loaded, so the higher count stays.
impl MergedRow for CountRow {
    fn merge(&mut self, Self(key, other): &Self) {
        let best_streak = self.1[2].max(other[2]);
        if other[0] > self.1[0] {
            self.1 = *other;
        }
        if matches!(key, Key::Drill(_)) {
            self.1[2] = best_streak;
        }
    }
}

impl RowText for CountRow {
    fn read(line: &str) -> Result<(Self, &str), String> {
        let row = read_line(strip_comment(line));
        Ok((row.ok_or("expected a drill or a placement, and three counts")?, comment_on(line)))
    }

    fn write(&self) -> String {
        let Self(key, [first, second, third]) = self;
        let key = match key {
            Key::Drill(name) => format!("drill {}", quote(name)),
            &Key::Finesse(Place { kind, rotation, x }) => {
                format!("finesse {kind} {} {}", ROTATIONS[rotation as usize], x + 1)
            }
        };
        format!("{key} {first} {second} {third}")
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::games::tetris::drills;
    use crate::platform::home_in;
    use crate::rules::tetris::Tetromino;

    const PLACE: Place = Place { kind: Tetromino::T, rotation: Rotation::East, x: 3 };

    #[test]
    fn version_1_counts_read_and_write_the_same_for_good() {
        let frozen = include_str!("../../../tests/data/drills/counts-v1.txt").replace("\r\n", "\n");
        let folder = tempfile::tempdir().unwrap();
        let home = home_in(folder.path());
        let load = || DrillCounts::load(&home);
        let (mut counts, mut other_copy) = (load(), load());
        for streak in [1, 2, 0] {
            counts.note("Zoë's \"#1\" 2", streak);
            counts.save();
        }
        [false, true].into_iter().for_each(|is_clean| other_copy.note_finesse(PLACE, is_clean));
        other_copy.save();
        home.flush();
        assert_eq!(fs::read_to_string(home.path(CountRow::FILE)).unwrap(), frozen);
        assert_eq!(load().of("Zoë's \"#1\" 2"), Count { tries: 3, successes: 2, best_streak: 2 });
        assert_eq!(load().weaknesses().0[&PLACE], Faults { tries: 2, faults: 1, drops_to_go: 1 });
    }

    #[test]
    fn the_counts_of_two_copies_add_up_and_keep_their_comment() {
        let folder = tempfile::tempdir().unwrap();
        let home = home_in(folder.path());
        let path = folder.path().join("drill-counts.txt");
        fs::write(&path, "blockparty drill-counts 1\ndrill TKI 1 1 1 # mine\n").unwrap();
        let load = || DrillCounts::load(&home);
        for (mut copy, streaks) in [(load(), &[1, 2, 3, 0][..]), (load(), &[1])] {
            streaks.iter().for_each(|&streak| copy.note("TKI", streak));
            copy.note_finesse(PLACE, false);
            copy.save();
        }
        home.flush();
        let lines = "drill \"TKI\" 6 5 3  # mine\nfinesse T east 4 2 2 4\n";
        assert_eq!(fs::read_to_string(path).unwrap(), format!("{}\n{lines}", CountRow::FORMAT));
    }

    #[test]
    fn a_count_by_name_goes_to_the_first_drill_of_that_name_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let home = home_in(folder.path());
        let path = folder.path().join("drill-counts.txt");
        let old =
            "blockparty drill-counts 1\ndrill \"Own: TSD\" 5 4 3\ndrill \"Own: Fumen 1\" 2 2 2\n";
        fs::write(&path, old).unwrap();
        let frozen: Drill =
            include_str!("../../../tests/data/drills/drill-v1.txt").parse().unwrap();
        let first = Drill { name: "TSD #1".into(), ..frozen };
        let second = first.mirrored();
        let pasted = Drill { name: String::new(), ..first.clone() };
        let pasted = drills::read(&drills::keep(&home, pasted), &home).unwrap();
        for order in [[&first, &second, &pasted], [&pasted, &second, &first]] {
            let mut counts = DrillCounts::load(&home);
            for drill in order {
                let key = counts.key_of_own(drill);
                assert_eq!(counts.of(&key).tries, if *drill == first { 5 } else { 0 }, "{key}");
            }
            counts.save();
            home.flush();
        }
        let frozen =
            include_str!("../../../tests/data/drills/counts-v1-own.txt").replace("\r\n", "\n");
        assert_eq!(fs::read_to_string(path).unwrap(), frozen);
    }

    #[test]
    fn a_bad_line_and_a_newer_file_are_named_and_kept() {
        let newer = "blockparty drill-counts 2\n";
        let damaged = "blockparty drill-counts 1\ndrill TKI 3 two 1\n";
        for (text, added, cause) in
            [(newer, "", "from a newer"), (damaged, "drill \"MKO\" 1 0 0\n", "line 2")]
        {
            let folder = tempfile::tempdir().unwrap();
            let home = home_in(folder.path());
            fs::write(folder.path().join("drill-counts.txt"), text).unwrap();
            let mut counts = DrillCounts::load(&home);
            counts.note("MKO", 0);
            counts.save();
            home.flush();
            assert_eq!(
                fs::read_to_string(home.path(CountRow::FILE)).unwrap(),
                format!("{text}{added}")
            );
            assert!(home.take_warnings().concat().contains(cause));
        }
    }
}
