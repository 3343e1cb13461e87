//! Deletes many old replays at once.

use std::sync::Arc;

use super::working::{Steps, Working};
use crate::audio::Cue;
use crate::gfx::Hue;
use crate::host::Reporter;
use crate::store::{Card, StoredGame};
use crate::ui::{Context, Counted, Dialog, Flow, FormScreen, Row};

const HEADING: &str = "Clean up replays";
const DAY_MS: i64 = 24 * 3600 * 1000;

/// Whether a replay belongs to a group, given its age in days.
type Belongs = fn(&StoredGame, i64) -> bool;

const GROUPS: [(&str, Belongs); 6] = [
    ("Only watched", |game, _| game.card.is_watched()),
    ("Without a score", |game, _| game.card.scores.is_empty()),
    ("Older than a year", |_, days| days >= 365),
    ("Older than a month", |_, days| days >= 30),
    ("Older than a week", |_, days| days >= 7),
    ("All", |_, _| true),
];

/// How many replays there are and the space that they take, as in `12 replays · 3.4 MB`.
pub(super) fn usage(games: &[Arc<StoredGame>]) -> String {
    let size = file_size(games.iter().map(|game| game.bytes).sum());
    format!("{} · {size}", Counted(games.len() as u64, "replay"))
}

pub(super) fn file_size(bytes: u64) -> String {
    match bytes.div_ceil(1000) {
        kilobytes @ ..1000 => format!("{kilobytes} kB"),
        kilobytes => format!("{:.1} MB", kilobytes as f64 / 1000.0),
    }
}

pub(super) fn confirm_deletion(title: &str, what: String) -> Dialog<bool> {
    Dialog::confirm(title, what, "Keep", "Delete")
}

/// It offers only the replays that `is_listed` accepts.
pub(super) fn screen(is_listed: impl Fn(&Card) -> bool + 'static, title: &str) -> FormScreen {
    let note = "Pinned games, top tens, personal bests and files that you copied in always \
        stay. Progress keeps every result.";
    FormScreen::new("clear-out", HEADING, Hue::Green, move |cx| rows(&is_listed, cx))
        .titled(title, note)
}

fn rows(is_listed: &dyn Fn(&Card) -> bool, cx: &Context) -> Vec<Row> {
    let (mut replays, now) = (cx.archive.clearable(), cx.home.now());
    replays.retain(|it| is_listed(&it.card));
    let days = |it: &StoredGame| now.saturating_sub(it.card.when) / DAY_MS;
    let group = |belongs: Belongs| replays.iter().filter(move |it| belongs(it, days(it)));
    GROUPS.map(|(label, belongs)| row(label, group(belongs).cloned().collect())).into()
}

fn row(label: &str, games: Vec<Arc<StoredGame>>) -> Row {
    if games.is_empty() {
        let refuse = |cx: &mut Context| {
            cx.cue(Cue::Refuse);
            cx.inform("There is nothing here to delete");
            Flow::Stay
        };
        return Row::button(label, "", refuse).noted("Nothing to delete");
    }
    let usage = usage(&games);
    let delete = move |cx: &mut Context| {
        let (archive, games, count) = (cx.archive.clone(), games.clone(), games.len());
        let work = |reporter: Reporter<Steps>| {
            archive.clear_out(games, move |done| reporter.report((done, count)))
        };
        let titles = [HEADING, "Deleting"];
        Flow::Replace(Box::new(Working::start(titles, Hue::Green, cx, work, |(), _| Flow::Pop)))
    };
    let row = Row::button(label, "", delete).noted(&usage);
    row.confirmed_by(confirm_deletion("Delete these replays?", usage))
}
