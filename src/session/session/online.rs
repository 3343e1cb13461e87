//! A session's part in a round that a host runs. Nobody can pause, undo or restart it.

use std::mem;

use super::{Autosave, Clock, Session};
use crate::session::{Follower, Game, Launch, OnlineRound, Outcome, Roster, Verdict};
use crate::sim::{Config, RecordError, Seat};
use crate::store::{Archive, RecordOut};

impl<G: Game> Session<G> {
    pub(crate) fn online(
        round: OnlineRound,
        record: Option<RecordOut>,
        archive: Archive,
    ) -> Result<Self, RecordError> {
        let timeline = round.timeline::<G>()?;
        let roster = Roster::online(timeline.config().seats(), round.seats);
        Ok(Self {
            follower: Some(Follower::new(&timeline, round.seats, round.mailbox)),
            clock: Clock::Countdown { ticks_left: 3 * Clock::BEAT },
            tally: std::array::from_fn(|seat| round.tally.get(seat).copied().unwrap_or(0)),
            ..Self::of(Launch::of(timeline), roster, record, archive)
        })
    }

    pub(crate) fn is_online(&self) -> bool {
        self.follower.is_some()
    }

    /// Whether no more of the game will come from its host, though it is not over.
    pub(crate) fn is_cut_off(&self) -> bool {
        self.clock == Clock::Over && self.ending.is_none()
    }

    /// Whether the game has moved on without its events since the last call.
    pub(crate) fn take_jump(&mut self) -> bool {
        self.follower.as_mut().is_some_and(Follower::take_jump)
    }

    pub(super) fn follow_host(&mut self) {
        let Some(follower) = self.follower.as_mut().filter(|it| !it.has_ended()) else { return };
        let before = self.game.timeline.commands_played();
        follower.tick(&mut self.game.timeline, &mut self.events);
        if G::REAL_TIME || self.game.timeline.commands_played() > before {
            self.autosave.note_change();
        }
        self.clock = match follower.ticks_to_start() {
            _ if follower.has_ended() => Clock::Over,
            // A host counts in whole seconds.
            Some(ticks) => Clock::Countdown { ticks_left: ticks.div_ceil(2).min(3 * Clock::BEAT) },
            None if follower.is_held_up() => Clock::AwaitingHost,
            None => Clock::Running,
        };
        self.finish_if_over();
    }

    /// Makes an outcome that of the people at this screen.
    pub(super) fn take_sides(&self, outcome: &mut Outcome) {
        let mut local = self.roster.local_seats();
        outcome.scores.retain(|score| local.clone().any(|seat| seat == Seat(score.seat)));
        if let Some(winner) = self.game.timeline.state().winner() {
            let has_lost = local.clone().next().is_some() && local.all(|seat| seat != winner);
            outcome.verdict = if has_lost { Verdict::Lost } else { Verdict::Won };
        }
    }

    /// Files the game so far among the replays, since it cannot go on without the others.
    pub(super) fn keep_unfinished(&mut self) {
        if self.ending.is_some() {
            return;
        }
        let autosave = mem::replace(&mut self.autosave, Autosave::new::<G>(&self.archive));
        if self.game.timeline.commands_played() == 0 {
            return autosave.discard();
        }
        autosave.finish(&self.game.timeline, Vec::new(), &self.archive);
        self.write_record();
    }
}
