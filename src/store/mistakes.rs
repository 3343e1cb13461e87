//! The positions in which a player went wrong, and when each is to be tried again.
//!
//! `mistakes/schedule.txt` has a line for each game that the coach has looked through. A game
//! with positions has a record of its own beside it, since its replay is dropped in time.

use std::path::{Path, PathBuf};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::line_file::LineFile;
use super::{Answer, Archive, Collection, LoadError};
use crate::sim::{Rules, Timeline};

/// The most games of each kind that keep their positions. The best known give way.
const MAX_GAMES: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct ExaminedGame {
    /// Its `Rules::NAME`.
    game: String,
    /// The file name of its replay.
    record: String,
    positions: Vec<Exercise>,
}

/// A position to try again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Exercise {
    /// The file name of its record.
    #[serde(skip)]
    pub(crate) record: String,
    /// The move of that record, from 0, and whose it is.
    #[serde(rename = "move")]
    pub(crate) start: usize,
    pub(crate) seat: u8,
    /// The position's digest. A game that was taken over has the positions of the first.
    pub(crate) digest: String,
    /// What was played in the game.
    pub(crate) played: String,
    #[serde(with = "day")]
    pub(crate) due: Date,
    /// The times in a row that it was solved when due.
    pub(crate) streak: u8,
    pub(crate) tries: u32,
    pub(crate) solved: u32,
}

mod day {
    use jiff::civil::Date;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub(super) fn serialize<S: Serializer>(day: &Date, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(day)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Date, D::Error> {
        let text = String::deserialize(from)?;
        text.parse().map_err(|_| de::Error::custom("a date is written as 2027-01-31"))
    }
}

/// What is known of one kind of game.
#[derive(Default)]
pub(crate) struct Schedule {
    /// The file names of the replays that have been looked through.
    pub(crate) examined: Vec<String>,
    pub(crate) exercises: Vec<Exercise>,
}

/// One kind of game's part of the folder. Every change is made on the writer's thread.
#[derive(Clone)]
pub(crate) struct Mistakes {
    game: &'static str,
    archive: Archive,
}

impl Mistakes {
    pub(crate) fn of(game: &'static str, archive: &Archive) -> Self {
        Self { game, archive: archive.clone() }
    }

    fn folder(&self) -> PathBuf {
        self.archive.folders().data("mistakes")
    }

    /// A name that was edited cannot lead out of the folder.
    fn record_path(&self, record: &str) -> PathBuf {
        self.folder().join("records").join(Path::new(record).file_name().unwrap_or("-".as_ref()))
    }

    /// The schedule, once all earlier changes are made.
    pub(crate) fn schedule(&self) -> Answer<Schedule> {
        self.update(|_| {})
    }

    pub(crate) fn load<R: Rules>(&self, exercise: &Exercise) -> Result<Timeline<R>, LoadError> {
        self.archive.open(&self.record_path(&exercise.record))?.load()
    }

    /// Notes that a replay has been looked through. Its positions are in `game`, up to the cursor.
    pub(crate) fn add<R: Rules>(
        &self,
        record: &str,
        positions: Vec<Exercise>,
        game: Option<&Timeline<R>>,
    ) {
        if let Some(text) = game.filter(|_| !positions.is_empty()).map(Timeline::record) {
            self.archive.writer().write(self.record_path(record), move || text.to_string());
        }
        let examined =
            ExaminedGame { game: self.game.to_owned(), record: record.to_owned(), positions };
        self.update(move |games| {
            // Another running copy may have been quicker.
            if games.iter().all(|other| other.record != examined.record) {
                games.push(examined);
            }
        });
    }

    /// Changes an exercise as it now stands in the file. Returning false forgets it.
    pub(crate) fn amend(
        &self,
        exercise: &Exercise,
        change: impl Fn(&mut Exercise) -> bool + Send + 'static,
    ) {
        let (record, start) = (exercise.record.clone(), exercise.start);
        self.update(move |games| {
            for game in games.iter_mut().filter(|game| game.record == record) {
                game.positions.retain_mut(|it| it.start != start || change(it));
            }
        });
    }

    fn update(
        &self,
        change: impl FnOnce(&mut Vec<ExaminedGame>) + Send + 'static,
    ) -> Answer<Schedule> {
        let (this, writer) = (self.clone(), self.archive.writer().clone());
        self.archive.writer().ask(move || {
            let file =
                LineFile { path: this.folder().join("schedule.txt"), kind: "mistakes", writer };
            let mut spent = Vec::new();
            let contents = file.update(|games: &mut Vec<ExaminedGame>| {
                change(games);
                spent = this.tidy(games);
            });
            spent
                .into_iter()
                .filter(|_| contents.is_saved)
                .for_each(|path| file.writer.remove(path));
            let mut schedule = Schedule::default();
            for game in contents.items.into_iter().filter(|it| it.game == this.game) {
                let named = |it: Exercise| Exercise { record: game.record.clone(), ..it };
                schedule.exercises.extend(game.positions.iter().cloned().map(named));
                schedule.examined.push(game.record);
            }
            schedule
        })
    }

    /// Keeps to the limit, and drops the games that have neither a position nor a replay. Returns
    /// the records that are of no more use.
    fn tidy(&self, games: &mut Vec<ExaminedGame>) -> Vec<PathBuf> {
        let mut own: Vec<&mut ExaminedGame> =
            games.iter_mut().filter(|it| it.game == self.game).collect();
        own.sort_by_key(|game| {
            let least = game.positions.iter().map(|it| it.streak).min();
            (least.unwrap_or(u8::MAX), std::cmp::Reverse(game.record.clone()))
        });
        own.iter_mut().skip(MAX_GAMES).for_each(|game| game.positions.clear());
        let emptied = own.iter().filter(|game| game.positions.is_empty());
        let spent =
            emptied.map(|game| self.record_path(&game.record)).filter(|it| it.is_file()).collect();
        let replays = self.archive.writer().list(&self.archive.folder(Collection::Replays));
        games.retain(|game| {
            !game.positions.is_empty() || replays.iter().any(|it| it.ends_with(&game.record))
        });
        spent
    }
}
