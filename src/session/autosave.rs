//! Keeps one game on disk: as a save while it lasts, and as a replay when it ends.

use super::{Game, SharedRoomMatch, Summary};
use crate::sim::{TICKS_PER_SECOND, Tick, Timeline};
use crate::store::{Archive, Card, Collection, GameId, Origin, RecordOut, SaveFile, Score};

/// With the write itself, this keeps any loss under two seconds.
const INTERVAL: u32 = TICKS_PER_SECOND;
/// A real-time game that is restarted sooner, and within its first move, is a false start.
const FALSE_START: Tick = 10 * TICKS_PER_SECOND;

/// Where a game came from, and where else it goes.
#[derive(Clone, Default)]
pub(crate) struct Files {
    /// The save that is being continued. The game's own save replaces it.
    pub(crate) save: Option<GameId>,
    /// The old save stays too, since it could not be read whole.
    pub(crate) keeps_save: bool,
    /// The file of `--record`.
    pub(crate) record: Option<RecordOut>,
    /// The room at this screen whose match it is.
    pub(crate) room: Option<SharedRoomMatch>,
}

pub(super) struct Autosave {
    /// `None` in an unsaved session.
    file: Option<SaveFile>,
    origin: Origin,
    has_changes: bool,
    ticks_since_save: u32,
}

/// The card of an online round in which nobody here had a seat.
pub(crate) fn watched_card<G: Game>(timeline: &Timeline<G>) -> Card {
    card(timeline, &Origin { online: true, ..Origin::default() })
}

fn card<G: Game>(timeline: &Timeline<G>, origin: &Origin) -> Card {
    let Summary { title, detail } = G::summary(timeline);
    Card {
        game: G::NAME.to_owned(),
        title,
        detail,
        ticks: timeline.now(),
        origin: Some(origin.clone()),
        daily: G::daily(timeline),
        ..Card::default()
    }
}

/// A game in which nobody has moved would only get in the way of the next one.
fn is_worth_saving<G: Game>(timeline: &Timeline<G>, file: &SaveFile) -> bool {
    let is_begun = timeline.entries().iter().any(|it| G::is_human(timeline.config(), it.seat));
    (is_begun || file.exists()) && !timeline.state().is_over()
}

/// The move that the cursor is in, from 0.
pub(super) fn current_move<G: Game>(timeline: &Timeline<G>) -> usize {
    timeline.moves_begun().saturating_sub(1)
}

impl Autosave {
    /// An online round cannot be continued, so it is saved among the replays from the start.
    pub(super) fn new<G: Game>(origin: Origin, archive: Option<&Archive>) -> Self {
        let collection = if origin.online { Collection::Replays } else { Collection::Saves };
        let file = archive.map(|it| SaveFile::new(it.new_id(collection, G::NAME), it.clone()));
        Self { file, origin, has_changes: false, ticks_since_save: 0 }
    }

    /// Its file, once that has been written.
    pub(super) fn id(&self) -> Option<&GameId> {
        self.file.as_ref().filter(|file| file.exists()).map(|file| &file.id)
    }

    pub(super) fn first_move(&self) -> usize {
        self.origin.first_move
    }

    /// Saves at once, even a game with no move yet, and removes `old` when that is done.
    pub(super) fn write<G: Game>(&mut self, timeline: &Timeline<G>, old: Option<GameId>) {
        let Some(file) = &mut self.file else { return };
        file.write(
            timeline,
            Card { when: file.archive.home.now(), ..card(timeline, &self.origin) },
            old,
        );
        (self.has_changes, self.ticks_since_save) = (false, 0);
    }

    pub(super) fn note_change(&mut self) {
        self.has_changes = true;
    }

    /// The game has gone back to where its cursor is now.
    pub(super) fn note_rewind<G: Game>(&mut self, timeline: &Timeline<G>) {
        self.file.iter_mut().for_each(|file| file.rewind(timeline.position()));
        self.origin.first_move = self.origin.first_move.min(current_move(timeline));
        self.has_changes = true;
    }

    pub(super) fn tick<G: Game>(&mut self, timeline: &Timeline<G>) {
        self.ticks_since_save = self.ticks_since_save.saturating_add(1);
        if self.ticks_since_save >= INTERVAL {
            self.save_changes(timeline);
        }
    }

    /// Saves what is new, at a cost that does not grow with the game.
    pub(super) fn save_changes<G: Game>(&mut self, timeline: &Timeline<G>) {
        let Some(file) = &mut self.file else { return };
        if (self.has_changes || file.is_behind()) && is_worth_saving(timeline, file) {
            if !file.append(timeline) {
                self.write(timeline, None);
            }
            (self.has_changes, self.ticks_since_save) = (false, 0);
        }
    }

    /// Saves the whole game, which also brings its card up to date.
    pub(super) fn save<G: Game>(&mut self, timeline: &Timeline<G>) {
        if self.file.as_ref().is_some_and(|file| is_worth_saving(timeline, file)) {
            self.write(timeline, None);
        }
    }

    /// Moves the game to the replays.
    pub(super) fn finish<G: Game>(
        self,
        timeline: &Timeline<G>,
        scores: Vec<Score>,
    ) -> Option<GameId> {
        let SaveFile { id, archive, .. } = self.file?;
        let card = Card { scores, when: archive.home.now(), ..card(timeline, &self.origin) };
        let results = (!card.scores.is_empty()).then(|| card.clone());
        let replay = archive.finish(&id, card, timeline.names().clone(), timeline.record());
        results
            .into_iter()
            .for_each(|card| archive.add_results(card, timeline.record(), G::splits));
        Some(replay)
    }

    /// For a restart: the old game can still be watched, and taken over.
    pub(super) fn abandon<G: Game>(self, timeline: &Timeline<G>) {
        let is_false_start =
            G::REAL_TIME && timeline.now() < FALSE_START && current_move(timeline) == 0;
        if timeline.entries().is_empty() || is_false_start {
            self.discard();
        } else {
            self.finish(timeline, Vec::new());
        }
    }

    pub(super) fn discard(self) {
        self.file.into_iter().for_each(SaveFile::remove);
    }
}
