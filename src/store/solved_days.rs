//! The daily puzzles that have been solved. They stay when their replays are deleted.
//!
//! Each day has its own file, such as `dailies/2027-01-31.txt`, so that two processes never
//! share one. Its name says that the day is solved, and its text gives the time.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::civil::Date;

use super::{Archive, FileError, edit};
use crate::host::{lock, yield_now};
use crate::sim::{LineError, LineFormat, Tick, split_word, unknown_key};

pub(super) const FOLDER: &str = "dailies";
const FORMAT: LineFormat = LineFormat { kind: "daily", noun: "solved day", latest: 1 };
const MAX_BYTES: usize = 4 << 10;

#[derive(Clone, Copy, PartialEq)]
struct SolvedDay {
    /// The time of its first solution, unless that had help.
    time: Option<Tick>,
    /// Of its file, when that was read.
    modified: Option<Timestamp>,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct SolvedDays {
    times: HashMap<Date, SolvedDay>,
}

impl Archive {
    pub(crate) fn solved_days(&self) -> SolvedDays {
        self.library().days.clone()
    }

    /// Keeps a day's first solution. Returns false, and changes no file, for a later one.
    pub(crate) fn add_solved_day(&self, day: Date, time: Option<Tick>) -> bool {
        // Another process may have solved it since the folder was read.
        let earlier = self.read_day(&self.day_path(day));
        if earlier.is_none() {
            let ticks = time.map(|ticks| format!("ticks {ticks}\n")).unwrap_or_default();
            let create = move |old: &str| old.is_empty().then(|| format!("{FORMAT}\n{ticks}"));
            self.home.change([edit(self.day_path(day), create)]);
        }
        let solved = SolvedDay { time: earlier.unwrap_or(time), modified: None };
        self.library().days.times.insert(day, solved);
        earlier.is_none()
    }

    fn day_path(&self, day: Date) -> PathBuf {
        self.home.path(FOLDER).join(format!("{day}.txt"))
    }

    /// `None` if there is no such file. A day whose file cannot be read is still solved.
    fn read_day(&self, path: &Path) -> Option<Option<Tick>> {
        let time = self.home.load(path, MAX_BYTES, |file| parse(&file.text));
        let is_missing = time.as_ref().is_err_and(FileError::is_missing);
        (!is_missing).then(|| time.map_err(|error| self.home.warn(error)).unwrap_or_default())
    }

    /// Reads the files that have changed, and returns whether there were any.
    pub(super) async fn read_days(&self) -> bool {
        let (before, mut times) = (lock(&self.library).days.times.clone(), HashMap::new());
        for file in self.home.files(&self.home.path(FOLDER), &["txt"]) {
            let stem = file.path.file_stem().and_then(|stem| stem.to_str());
            let Some(day) = stem.and_then(|stem| stem.parse().ok()) else { continue };
            let modified = file.modified;
            let mut known = before.get(&day).copied();
            if modified.is_none() || known.is_none_or(|it| it.modified != modified) {
                known = self.read_day(&file.path).map(|time| SolvedDay { time, modified });
                yield_now().await;
            }
            times.extend(known.map(|solved| (day, solved)));
        }
        let current = &mut lock(&self.library).days.times;
        // A day may have been solved meanwhile.
        times.extend(current.iter().filter(|(day, _)| !before.contains_key(day)));
        *current = times;
        *current != before
    }
}

impl SolvedDays {
    pub(crate) fn contains(&self, day: Date) -> bool {
        self.times.contains_key(&day)
    }

    pub(crate) fn time(&self, day: Date) -> Option<Tick> {
        self.times.get(&day)?.time
    }

    pub(crate) fn count(&self) -> usize {
        self.times.len()
    }

    /// The solved days in a row up to `today`. An unsolved today does not break the streak.
    pub(crate) fn streak(&self, today: Date) -> usize {
        self.run_up_to(if self.contains(today) { Some(today) } else { today.yesterday().ok() })
    }

    pub(crate) fn longest_streak(&self) -> usize {
        let is_last = |day: &&Date| !day.tomorrow().is_ok_and(|next| self.contains(next));
        self.times.keys().filter(is_last).map(|&day| self.run_up_to(Some(day))).max().unwrap_or(0)
    }

    fn run_up_to(&self, last: Option<Date>) -> usize {
        let days = std::iter::successors(last, |day| day.yesterday().ok());
        days.take_while(|&day| self.contains(day)).count()
    }
}

fn parse(text: &str) -> Result<Option<Tick>, LineError> {
    let Some(line) = FORMAT.open(text)?.1.find(|line| !line.is_blank()) else { return Ok(None) };
    let (key, ticks) = split_word(line.content());
    if !key.eq_ignore_ascii_case("ticks") {
        return Err(line.error(unknown_key(key, &["ticks"])));
    }
    ticks.parse().map(Some).map_err(|_| line.error("ticks must be a number"))
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;
    use crate::platform::home_in;

    #[test]
    fn a_streak_runs_across_months_and_waits_for_today() {
        let folder = tempfile::tempdir().unwrap();
        let archive = Archive::new(home_in(folder.path()));
        for (month, day) in [(2, 20), (2, 21), (2, 22), (2, 23), (2, 28), (2, 29), (3, 1)] {
            assert!(archive.add_solved_day(date(2028, month, day), None));
        }
        let days = archive.solved_days();
        assert_eq!([1, 2, 3].map(|today| days.streak(date(2028, 3, today))), [3, 3, 0]);
        assert_eq!((days.longest_streak(), days.count()), (4, 7));
        archive.home.flush();
    }

    #[test]
    fn a_version_1_day_reads_and_writes_the_same_for_good() {
        let frozen = include_str!("../../tests/data/dailies/2027-01-04.txt").replace("\r\n", "\n");
        let (folder, day) = (tempfile::tempdir().unwrap(), date(2027, 1, 4));
        let archive = Archive::new(home_in(folder.path()));
        assert!(archive.add_solved_day(day, Some(4512)) && !archive.add_solved_day(day, Some(60)));
        archive.home.flush();
        assert_eq!(
            std::fs::read_to_string(folder.path().join("dailies/2027-01-04.txt")).unwrap(),
            frozen
        );
        assert_eq!(Archive::new(home_in(folder.path())).solved_days().time(day), Some(4512));
    }
}
