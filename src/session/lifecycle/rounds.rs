//! Archiving a game that has ended, and starting the next.

use std::mem;

use super::{Clock, Session};
use crate::session::autosave::{Autosave, current_move};
use crate::session::{Ending, Game, Roster, ending};
use crate::sim::Timeline;
use crate::store::Settings;

/// Retrying a position within this many moves counts as undoing them, and leaves no replay.
const BRIEF_ATTEMPT: usize = 10;

impl<G: Game> Session<G> {
    /// Starts the next round of a match, a rematch, or this game again. A new game takes `seed`.
    pub(crate) fn restart(&mut self, seed: u64, settings: &Settings) {
        self.game.takeover.take_if(|_| self.next_round.is_some());
        if let Some(takeover) = &self.game.takeover {
            let attempt = mem::replace(&mut self.game.timeline, takeover.start.clone());
            let is_long = attempt.moves_begun() > takeover.start.moves_begun() + BRIEF_ATTEMPT;
            let autosave = self.replace_autosave(current_move(&self.game.timeline));
            if is_long && self.ending.is_none() {
                autosave.abandon(&attempt);
            } else {
                autosave.discard();
            }
            self.events.clear();
            return self.after_jump();
        }
        let point = G::restart_point(self.timeline()).filter(|_| self.ending.is_none());
        if let Some(commands) = point {
            self.game.timeline.undo_to(commands);
            return self.after_jump();
        }
        for winner in self.match_winners().iter() {
            self.tally[winner.index()] += 1;
        }
        let (timeline, autosave) = self.next_round.take().unwrap_or_else(|| {
            let old = self.timeline();
            let config = if self.ending.is_some() { G::rematch(old) } else { old.config().clone() };
            (self.new_timeline(config, seed), self.new_autosave())
        });
        let old = mem::replace(&mut self.game.timeline, timeline);
        let old_autosave = mem::replace(&mut self.autosave, autosave);
        if self.ending.take().is_none() {
            old_autosave.abandon(&old);
        }
        self.roster =
            Roster::new(self.programs, &self.game, settings, &mut |it| self.warnings.push(it));
        self.seat_cpus();
        self.events.clear();
        self.resume();
        self.finish_if_over();
    }

    fn new_autosave(&self) -> Autosave {
        Autosave::new::<G>(self.roster.origin(0), self.archive.as_ref())
    }

    fn new_timeline(&self, config: G::Config, seed: u64) -> Timeline<G> {
        let mut timeline = Timeline::new(config, seed);
        timeline.set_names(self.timeline().names().clone());
        timeline
    }

    pub(super) fn finish_if_over(&mut self) {
        if !self.is_over() || self.ending.is_some() {
            return;
        }
        self.clock = Clock::Over;
        let (timeline, Some(archive)) = (&self.game.timeline, &self.archive) else { return };
        let mut outcome = ending::signed_outcome(timeline);
        if let Some(cause) = self.roster.forfeit() {
            self.warnings.push(format!("Forfeit: {cause}"));
            outcome.headline = "The bot forfeits".to_owned();
            outcome.facts.pop();
            outcome.facts.insert(0, ("Why".to_owned(), cause));
        }
        if self.is_online() || !self.cpus.is_empty() {
            self.take_sides(&mut outcome);
        }
        G::file_result(timeline, &mut outcome, archive);
        let autosave = self.replace_autosave(self.autosave.first_move());
        let timeline = &self.game.timeline;
        let replay = autosave.finish(timeline, outcome.scores.clone());
        self.delete_cut_short(replay.as_ref());
        // A start with no move in it would end every round the same way.
        let was_played = timeline.now() > 0 || timeline.commands_played() > 0;
        let next_round = timeline.state().next_round().filter(|_| was_played);
        let has_next_round = next_round.is_some();
        self.next_round = next_round.filter(|_| !self.is_online()).map(|config| {
            // One seed then fixes a whole match.
            let next = self.new_timeline(config, timeline.seed().wrapping_add(1));
            let mut autosave = self.new_autosave();
            autosave.write(&next, None);
            (next, autosave)
        });
        self.ending = Some(Ending { outcome, standings: Vec::new(), replay, has_next_round });
        self.rank_result();
        self.tell_room_of_result();
        self.write_record();
    }

    /// Finds the result's place in the score tables, if the replays have been read by now.
    pub(crate) fn rank_result(&mut self) {
        if let Some((ending, archive)) = self.ending.as_mut().zip(self.archive.as_ref())
            && ending.standings.len() < ending.outcome.scores.len()
            && archive.is_complete()
        {
            ending.standings = ending::rank(G::NAME, ending, archive);
        }
    }
}
