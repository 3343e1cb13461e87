//! The positions in which a player went wrong, and when each is to be tried again.
//!
//! `mistakes/schedule.txt` has a line for each game that the coach has looked through. A game
//! with positions has a record of its own beside it, since its replay may be deleted.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{
    Archive, Card, Collection, FileError, GameId, MergedRow, RecordFile, Row, Rows, StoredGame,
    remove, write,
};
use crate::host::{Change, yield_now};
use crate::sim::{LineFormat, Rules, Timeline};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ExaminedGame {
    /// Its `Rules::NAME`.
    game: String,
    /// The file name of its replay.
    record: String,
    positions: Vec<Exercise>,
    /// The version of the coach that looked through it.
    #[serde(default)]
    coach: u8,
}

/// Raise it when the coach's verdicts change, and every stored position is judged again.
const COACH: u8 = 2;

impl Row for ExaminedGame {
    const FILE: &'static str = "mistakes/schedule.txt";
    const FORMAT: LineFormat =
        LineFormat { kind: "mistakes", noun: "schedule of mistakes", latest: 1 };
    type Key = String;

    fn key(&self) -> Self::Key {
        self.record.clone()
    }
}

/// A position takes the schedule of the home that has tried it more often. One that was forgotten
/// here stays forgotten.
impl MergedRow for ExaminedGame {
    fn merge(&mut self, other: &Self) {
        for own in &mut self.positions {
            let is_ahead = |it: &&Exercise| {
                (it.start, it.seat) == (own.start, own.seat) && it.tries > own.tries
            };
            if let Some(ahead) = other.positions.iter().filter(is_ahead).max_by_key(|it| it.tries) {
                *own = Exercise { retired: own.retired, ..ahead.clone() };
            }
        }
    }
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
    /// A later coach found that it was no mistake. It keeps its counts, but never comes up.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) retired: bool,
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

/// What is known of a replay that has been looked through.
pub(crate) struct Examined {
    /// Whether that was by today's coach.
    pub(crate) is_current: bool,
    /// The record that is kept with its positions, if there is one that can be read.
    pub(crate) copy: Option<StoredGame>,
    /// Everyone's.
    pub(crate) positions: Vec<Exercise>,
}

/// One kind of game's part of the folder.
#[derive(Clone)]
pub(crate) struct Mistakes {
    game: &'static str,
    archive: Archive,
}

impl Mistakes {
    pub(crate) fn of(game: &'static str, archive: &Archive) -> Self {
        Self { game, archive: archive.clone() }
    }

    fn records(&self) -> PathBuf {
        self.archive.home.path("mistakes").join("records")
    }

    /// A name that was edited cannot lead out of the folder.
    fn record_path(&self, record: &str) -> PathBuf {
        self.records().join(Path::new(record).file_name().unwrap_or("-".as_ref()))
    }

    fn edit(&self, change: impl Fn(&mut Rows<ExaminedGame>) + Send + Sync + 'static) -> Change {
        self.archive.home.edit_rows::<ExaminedGame>(change)
    }

    /// By the file name of each replay. It reads many files, so only a job calls it.
    pub(crate) async fn schedule(&self) -> HashMap<String, Examined> {
        let mut games = Vec::from_iter(self.archive.home.rows::<ExaminedGame>().0.into_values());
        games.retain(|it| it.game == self.game);
        self.tidy(&games);
        let mut schedule = HashMap::new();
        for ExaminedGame { record, mut positions, coach, .. } in games {
            yield_now().await;
            positions.iter_mut().for_each(|it| it.record.clone_from(&record));
            let id = Some(GameId(self.record_path(&record))).filter(|_| !positions.is_empty());
            let copy = id.and_then(|id| self.archive.examine(&id));
            schedule.insert(record, Examined { is_current: coach >= COACH, copy, positions });
        }
        schedule
    }

    pub(crate) fn load<R: Rules>(&self, exercise: &Exercise) -> Result<Timeline<R>, FileError> {
        RecordFile::read(&self.archive.home, &self.record_path(&exercise.record))?.load()
    }

    /// Keeps the record of a replay's positions, which are in `game` up to the cursor.
    pub(crate) fn keep_record<R: Rules>(&self, replay: &StoredGame, game: &Timeline<R>) {
        let (copy, card) = (game.record(), Card { scores: Vec::new(), ..replay.card.clone() });
        let path = self.record_path(&replay.file_name());
        self.archive.home.change([write(path, move || card.attach(&copy.to_string()))]);
    }

    /// Notes that today's coach has looked through a replay. A position that was noted before
    /// keeps its schedule.
    pub(crate) fn note(&self, record: &str, positions: Vec<Exercise>) {
        let (game, record) = (self.game.to_owned(), record.to_owned());
        let unseen = ExaminedGame { game, record, positions: Vec::new(), coach: 0 };
        self.archive.home.change([self.edit(move |games| {
            let game = games.entry(unseen.key()).or_insert_with(|| unseen.clone());
            // Another running copy may have been quicker.
            for new in positions.iter().filter(|_| game.coach < COACH) {
                match game
                    .positions
                    .iter_mut()
                    .find(|it| (it.start, it.seat) == (new.start, new.seat))
                {
                    Some(old) => old.retired = new.retired,
                    None => game.positions.push(new.clone()),
                }
            }
            game.coach = game.coach.max(COACH);
        })]);
    }

    /// Changes an exercise as it now stands in the file. Returning false forgets it.
    pub(crate) fn amend(
        &self,
        exercise: &Exercise,
        change: impl Fn(&mut Exercise) -> bool + Send + Sync + 'static,
    ) {
        let (record, place) = (exercise.record.clone(), (exercise.start, exercise.seat));
        self.archive.home.change([self.edit(move |games| {
            if let Some(game) = games.get_mut(&record) {
                game.positions.retain_mut(|it| (it.start, it.seat) != place || change(it));
            }
        })]);
    }

    /// Removes the record of each game with no position left, and its line once the replay is gone.
    fn tidy(&self, games: &[ExaminedGame]) {
        let (home, replays) = (&self.archive.home, self.archive.folder(Collection::Replays));
        let files: HashSet<PathBuf> =
            home.storage.list(&self.records()).into_iter().map(|it| it.path).collect();
        let spent = games.iter().filter(|it| it.positions.is_empty()).map(|it| it.record.clone());
        let is_listed = |record: &String| {
            self.archive.library().index(Collection::Replays).get(record.as_ref()).is_some()
        };
        let is_gone = |record: &String| !is_listed(record) && !home.exists(&replays.join(record));
        let gone: HashSet<String> = spent.clone().filter(is_gone).collect();
        let copies = spent.map(|it| self.record_path(&it)).filter(|path| files.contains(path));
        let removals: Vec<Change> = copies.map(remove).collect();
        if !gone.is_empty() || !removals.is_empty() {
            let lines = self.edit(move |games| games.retain(|record, _| !gone.contains(record)));
            home.change([lines].into_iter().chain(removals));
        }
    }
}
