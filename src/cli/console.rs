//! Runs a console game on the standard streams, and keeps it as safe as one in the window.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::{GameArgs, exit_status, warn, window};
use crate::app::catalogue;
use crate::platform::on_termination;
use crate::sim::{Rules, Timeline};
use crate::store::{GameId, RecordOut};
use crate::text::{Console, Stop};
use crate::views::Context;

const AUTOSAVE: Duration = Duration::from_secs(1);

/// A copy of the game, for threads that save it while the console waits for a line.
struct Mirror<R: Rules> {
    timeline: Option<Timeline<R>>,
    changed: bool,
    is_saved: bool,
    id: GameId,
    record: Option<RecordOut>,
    cx: Context,
}

impl<R: Rules> Mirror<R> {
    /// Repeats the latest change, since copying the whole game at each move would be quadratic.
    fn follow(&mut self, game: &Timeline<R>) {
        if self.timeline.as_ref().is_some_and(|mirror| mirror.seed() != game.seed()) {
            return self.begin_next(game);
        }
        let mirror = self.timeline.get_or_insert_with(|| game.clone());
        while mirror.entries().len() > game.entries().len() && mirror.undo() {}
        for entry in game.entries().iter().skip(mirror.entries().len()) {
            mirror.apply(entry.seat, entry.command.clone()).ok();
        }
        if (mirror.state(), mirror.marks()) != (game.state(), game.marks()) {
            mirror.clone_from(game);
        }
        self.changed = self.is_saved || !game.entries().is_empty();
    }

    /// Files the game that ended, and saves the next at once, since it holds the match's score.
    fn begin_next(&mut self, game: &Timeline<R>) {
        self.put_away();
        (self.timeline, self.id) = (Some(game.clone()), GameId::new(R::NAME));
        self.changed = true;
        self.save();
    }

    fn save(&mut self) {
        if let Some(timeline) = self.timeline.as_ref().filter(|_| self.changed)
            && let Some(game) = catalogue::find(R::NAME)
        {
            let card = (game.card)(timeline, &mut self.cx);
            if timeline.state().is_over() {
                self.cx.archive.finish(&self.id, card, timeline.record());
            } else {
                self.cx.archive.save(&self.id, card, timeline.record());
            }
            (self.changed, self.is_saved) = (false, true);
        }
        self.cx.writer.take_warnings().iter().for_each(warn);
    }

    fn put_away(&mut self) {
        self.save();
        if let (Some(out), Some(timeline)) = (&mut self.record, self.timeline.take()) {
            out.write(&timeline, &self.cx.writer);
        }
    }

    fn close(&mut self) -> anyhow::Result<()> {
        self.put_away();
        self.cx.writer.flush();
        self.cx.writer.take_warnings().iter().for_each(warn);
        Ok(self.record.as_ref().map_or(Ok(()), RecordOut::outcome)?)
    }
}

fn lock<R: Rules>(mirror: &Mutex<Mirror<R>>) -> MutexGuard<'_, Mirror<R>> {
    mirror.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Calls `play` with the console, and with a function to call whenever the game has changed.
pub(super) fn run<R: Rules>(
    args: &GameArgs,
    play: impl FnOnce(&mut Console<'_>, &mut dyn FnMut(&Timeline<R>)) -> Result<(), Stop>,
) -> anyhow::Result<()> {
    let mirror = Arc::new(Mutex::new(Mirror::<R> {
        timeline: None,
        changed: false,
        is_saved: false,
        id: GameId::new(R::NAME),
        record: args.record_out()?,
        cx: window::context(0),
    }));
    let (for_signal, for_timer) = (Arc::clone(&mirror), Arc::downgrade(&mirror));
    on_termination(move || {
        let mut mirror = lock(&for_signal);
        std::process::exit(exit_status(mirror.close()).into());
    });
    thread::spawn(move || {
        while let Some(mirror) = for_timer.upgrade() {
            thread::sleep(AUTOSAVE);
            lock(&mirror).save();
        }
    });
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut console = Console::new(&mut input, &mut output);
    let outcome = play(&mut console, &mut |timeline| lock(&mirror).follow(timeline));
    lock(&mirror).close()?;
    match outcome {
        Ok(()) | Err(Stop::EndOfInput) => Ok(()),
        Err(Stop::Io(error)) => Err(error.into()),
    }
}
