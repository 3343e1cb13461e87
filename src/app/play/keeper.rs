//! Keeps one game safe: autosave while it lasts, a replay when it ends, and `--record`.

use std::path::PathBuf;

use crate::app::scores::NAME_LIMIT;
use crate::sim::{Marks, Rules, TICKS_PER_SECOND, Tick, Timeline};
use crate::store::{Card, Collection, GameId, RecordOut, Score};
use crate::views::preferences::NAMES;
use crate::views::{Context, Role, Summary, View};

/// With the write itself, this keeps any loss under two seconds.
const AUTOSAVE_TICKS: u32 = TICKS_PER_SECOND;
/// A real-time game that is restarted sooner is a false start, and would crowd out real replays.
const FALSE_START: Tick = 10 * TICKS_PER_SECOND;

/// Where a game came from, and where else it goes.
#[derive(Clone, Default)]
pub(crate) struct Keeping {
    /// The save that is being continued.
    pub(crate) save: Option<PathBuf>,
    pub(crate) record: Option<RecordOut>,
}

/// The card of a game that was played outside the play scene.
pub(crate) fn card_with_scores<V: View>(timeline: &Timeline<V::Rules>, cx: &mut Context) -> Card {
    let mut scores = Vec::new();
    if timeline.state().is_over() {
        scores = V::new(timeline, Role::Replay, cx).outcome(timeline).scores;
        sign(&mut scores, timeline.marks(), cx);
    }
    Card { scores, ..card::<V>(timeline) }
}

/// Gives scores the usual names, or drops them if the game is marked.
pub(super) fn sign(scores: &mut Vec<Score>, marks: Marks, cx: &Context) {
    if marks != Marks::default() {
        scores.clear();
    }
    for score in scores {
        let name = cx.settings.text(&NAMES[usize::from(score.seat) % 2]);
        score.name = name.chars().take(NAME_LIMIT).collect();
    }
}

fn card<V: View>(timeline: &Timeline<V::Rules>) -> Card {
    let Summary { title, detail } = V::summary(timeline);
    Card {
        game: V::Rules::NAME.to_owned(),
        title,
        detail,
        when: jiff::Timestamp::now().as_millisecond(),
        ticks: timeline.now(),
        ..Card::default()
    }
}

pub(super) struct Keeper {
    id: GameId,
    /// There is something new to save.
    pub(super) changed: bool,
    /// There is a file in the collection of saves.
    is_saved: bool,
    ticks_since_save: u32,
}

impl Keeper {
    pub(super) fn new(game: &str) -> Self {
        Self { id: GameId::new(game), changed: false, is_saved: false, ticks_since_save: 0 }
    }

    pub(super) fn continuing(game: &str, save: PathBuf, cx: &Context) -> Self {
        let keeper = Self { is_saved: true, ..Self::new(game) };
        cx.archive.claim(save, &keeper.id);
        keeper
    }

    pub(super) fn tick<V: View>(&mut self, timeline: &Timeline<V::Rules>, cx: &Context) {
        self.ticks_since_save = self.ticks_since_save.saturating_add(1);
        if self.changed && self.ticks_since_save >= AUTOSAVE_TICKS {
            self.save::<V>(timeline, cx);
        }
    }

    /// Saves now, unless nothing has ever happened.
    pub(super) fn save<V: View>(&mut self, timeline: &Timeline<V::Rules>, cx: &Context) {
        if (self.changed || self.is_saved) && !timeline.state().is_over() {
            cx.archive.save(&self.id, card::<V>(timeline), timeline.record());
            (self.is_saved, self.ticks_since_save) = (true, 0);
        }
        self.changed = false;
    }

    /// Files the game among the replays, and returns its path.
    pub(super) fn finish<V: View>(
        self,
        timeline: &Timeline<V::Rules>,
        scores: Vec<Score>,
        cx: &Context,
    ) -> PathBuf {
        cx.archive.finish(&self.id, Card { scores, ..card::<V>(timeline) }, timeline.record());
        cx.archive.path(Collection::Replays, &self.id)
    }

    /// For a restart: the old game can still be watched, and taken over.
    pub(super) fn abandon<V: View>(self, timeline: &Timeline<V::Rules>, cx: &Context) {
        let false_start = V::Rules::REAL_TIME && timeline.now() < FALSE_START;
        if timeline.entries().is_empty() || false_start {
            self.discard(cx);
        } else {
            self.finish::<V>(timeline, Vec::new(), cx);
        }
    }

    pub(super) fn discard(self, cx: &Context) {
        if self.is_saved {
            cx.archive.delete(cx.archive.path(Collection::Saves, &self.id));
        }
    }
}
