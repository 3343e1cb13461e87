//! The replay's menu: review the game, or share it.

use super::clip::{ClipExport, ClipMaker};
use super::{Replay, Viewer, wait_between};
use crate::app::{ExportName, Exporting, Notation, View};
use crate::audio::Cue;
use crate::session::{Game, name_of};
use crate::sim::{Config as _, Rules, Seat, TICKS_PER_SECOND, Tick, Timeline};
use crate::store::link_of;
use crate::ui::{self, Clipping, Context, Dialog, Flow, Item};

/// The longest clip that the window makes.
const CLIP_SECONDS: u32 = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ReplayAction {
    Review,
    CopyLink,
    CopyRecord,
    ExportRecord,
    WholeClip { speed: u32 },
    ClipFromHere,
    CopyNotation(Seat),
    Close,
}

/// How many ticks a replay takes at normal speed.
fn running_time<R: Rules>(timeline: &Timeline<R>) -> Tick {
    if R::REAL_TIME {
        return timeline.end();
    }
    let ticks = timeline.entries().iter().map(|entry| entry.tick);
    ticks.fold((0, 0), |(sum, last), tick| (sum + wait_between(last, tick), tick)).0
}

/// `speed` is that of a GIF of the whole game.
fn export_items(speed: u32, has_review: bool, is_midway: bool) -> Vec<Item<ReplayAction>> {
    let review = Item::button(ReplayAction::Review, "Review with the coach")
        .help("Each move, what it cost, and what was better.");
    let from_here = Item::button(ReplayAction::ClipFromHere, "Export a GIF from here")
        .help("Up to a minute from this moment, at normal speed.");
    let mut items = Vec::from_iter(has_review.then_some(review));
    items.extend([
        Item::button(ReplayAction::CopyLink, "Copy link")
            .help("Short enough for a chat. A friend follows it, or pastes it in their arcade."),
        Item::button(ReplayAction::CopyRecord, "Copy the record")
            .help("The whole text, with a line for each move."),
        Item::button(ReplayAction::ExportRecord, "Export the record")
            .help("A small text file that replays exactly."),
        Item::button(ReplayAction::WholeClip { speed }, "Export a GIF")
            .value(format!("{speed}× speed"))
            .help("All of it, fast enough to fit in a minute."),
    ]);
    items.extend(is_midway.then_some(from_here));
    items
}

impl<V: View> Viewer<V> {
    /// The whole game, wherever the viewer is in it.
    fn whole(&self) -> Timeline<V::Rules> {
        let mut timeline = self.timeline.clone();
        timeline.seek(timeline.end());
        timeline
    }

    pub(super) fn open_menu(&mut self, cx: &mut Context) {
        let speed = running_time(&self.whole()).div_ceil(CLIP_SECONDS * TICKS_PER_SECOND).max(1);
        let is_midway = self.progress().0 > 0 && self.timeline.has_future();
        let mut items = export_items(speed, V::REVIEW.is_some(), is_midway);
        items.append(&mut self.notation_items());
        self.menu = Some(Dialog::new("This replay", "", items, ReplayAction::Close));
        self.dragging = false;
        cx.cue(Cue::MenuSelect);
    }

    /// A row for each seat.
    fn notation_items(&self) -> Vec<Item<ReplayAction>> {
        let Some(Notation { name, help, .. }) = V::NOTATION else { return Vec::new() };
        let seats = self.timeline.config().seats();
        let item = |seat: Seat| {
            let whose = (seats > 1).then(|| name_of(&self.timeline, seat).to_string());
            let row = Item::button(ReplayAction::CopyNotation(seat), format!("Copy as {name}"));
            row.value(whose.unwrap_or_default()).help(help)
        };
        Seat::first(seats).map(item).collect()
    }

    pub(super) fn choose(&mut self, choice: ReplayAction, cx: &mut Context) -> Flow {
        self.menu = None;
        let whole = self.whole();
        let title = V::Rules::summary(&whole).title;
        let name = |extension: &'static str| ExportName { kind: V::Rules::NAME, title, extension };
        let (replay, seconds, speed) = match choice {
            ReplayAction::Close => return Flow::Stay,
            ReplayAction::Review => {
                return V::REVIEW.map_or(Flow::Stay, |open| Flow::Push(open(whole)));
            }
            ReplayAction::CopyLink => {
                match link_of(&whole.record().to_string()) {
                    Ok(link) => cx.copy(Clipping::new(link, "the link").or_link("the link")),
                    Err(cause) => cx.warn(format_args!("Export this record instead: {cause}.")),
                }
                return Flow::Stay;
            }
            ReplayAction::CopyRecord => {
                cx.copy(Clipping::new(whole.record(), "the record"));
                return Flow::Stay;
            }
            ReplayAction::CopyNotation(seat) => {
                match V::NOTATION.map(|notation| (notation.write)(&whole, seat)) {
                    Some(Ok(game)) => {
                        cx.copy(Clipping::new(game.text, "the whole game"));
                        game.warning
                            .iter()
                            .for_each(|it| cx.warn(format_args!("Copied, but {it}")));
                    }
                    Some(Err(cause)) => cx.warn(ui::capitalised(cause)),
                    None => {}
                }
                return Flow::Stay;
            }
            ReplayAction::ExportRecord => {
                let record = whole.record();
                let encode = move || Ok(record.to_string().into_bytes());
                return Flow::push(Exporting::start(name("txt"), V::HUE, cx, encode));
            }
            // The speed fits the game into the limit, and the last position stays on after it.
            ReplayAction::WholeClip { speed } => (Self::new(whole, cx), 2 * CLIP_SECONDS, speed),
            ReplayAction::ClipFromHere => {
                let mut replay = Self::new(whole, cx);
                replay.seek_to(self.progress().0 as i64);
                (replay, CLIP_SECONDS, 1)
            }
        };
        match ClipMaker::new(Box::new(replay), seconds, speed, cx) {
            Ok(maker) => Flow::push(ClipExport::new(maker, name("gif"), V::HUE)),
            Err(cause) => {
                cx.warn(cause);
                Flow::Stay
            }
        }
    }
}
