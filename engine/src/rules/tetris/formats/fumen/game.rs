//! A whole game as a fumen.

use super::{FIELD_ROWS, Fumen, FumenError, Page};
use crate::rules::tetris::{Event, EventKind, Player, Tetris};
use crate::sim::{Counted, Rules, Seat, Timeline};

impl Fumen {
    /// One player's game up to the timeline's cursor, with a page for each piece.
    pub fn of_game(timeline: &Timeline<Tetris>, seat: Seat) -> Result<Self, FumenError> {
        if timeline.state().player(seat).stats().pieces as usize > Self::MAX_PAGES {
            return Err(FumenError::TooLong);
        }
        let mut game = Tetris::start(timeline.config(), timeline.seed());
        let (mut pages, mut events) = (Vec::new(), Vec::new());
        let mut entries = timeline.entries().iter().peekable();
        // The position as the piece in play found it, before any hold.
        let mut before = Some(game.player(seat).page());
        loop {
            let mut is_edited = false;
            if let Some(entry) = entries.next_if(|entry| entry.tick <= game.elapsed()) {
                // The timeline holds only commands that the rules have accepted.
                game.apply(entry.seat, &entry.command, &mut events).ok();
                is_edited = entry.command.is_edit();
            } else if game.elapsed() < timeline.now() && !game.is_over() {
                game.tick(&mut events);
            } else {
                break;
            }
            let player = game.player(seat);
            for Event { kind, .. } in events.drain(..).filter(|event| event.seat == seat) {
                is_edited |= kind == EventKind::Wiped;
                pages.extend(page_of_lock(kind, &mut before, player));
            }
            if is_edited || before.is_none() && player.falling().is_some() {
                before = Some(player.page());
            }
        }
        if pages.is_empty() {
            pages.push(game.player(seat).page());
        }
        Ok(Self { pages })
    }

    /// A warning for the player, if any page loses its top when the fumen is written.
    pub fn cropping(&self) -> Option<String> {
        let is_cropped = |page: &&Page| page.drawn().board().height() > FIELD_ROWS;
        let first = 1 + self.pages.iter().position(|page| is_cropped(&page))?;
        let count = Counted(self.pages.iter().filter(is_cropped).count() as u64, "page");
        Some(format!("a fumen holds {FIELD_ROWS} rows, which crops {count}, from page {first}"))
    }
}

/// A piece that fumen does not know is drawn into the field.
fn page_of_lock(event: EventKind, before: &mut Option<Page>, player: &Player) -> Option<Page> {
    let EventKind::Locked { id, pose, .. } = event else { return None };
    let (mut page, piece) = (before.take()?, &player.pieces()[id]);
    match piece.tetromino() {
        Some(kind) => page.piece = Some((kind, pose)),
        None => page.stack.fill(piece, pose),
    }
    Some(page)
}
