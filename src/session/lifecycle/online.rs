//! A session's part in a round that a host runs. Nobody can pause, undo or restart it.

use super::{Clock, Session};
use crate::session::{
    Follower, Game, Lag, Launch, Mailbox, MatchEnd, OnlineRound, Outcome, Pacing, Roster, Verdict,
};
use crate::sim::{Config, LineError, Seat, SeatSet, TICKS_PER_SECOND, Timeline};
use crate::store::{Archive, Card, GameId, RecordOut};

/// How many replays may be of one round, through one crash after another.
const LATEST_REPLAYS: usize = 6;

impl<G: Game> Session<G> {
    /// With no archive, the round is not saved.
    pub(crate) fn online(
        round: &OnlineRound,
        record: Option<RecordOut>,
        archive: Option<Archive>,
    ) -> Result<Self, LineError> {
        let timeline = round.timeline::<G>()?;
        let roster = Roster::online(timeline.config().seats(), round.seats);
        Ok(Self {
            follower: Some(Follower::new(&timeline, round.seats, round.mailbox.clone())),
            has_joined_late: round.is_under_way,
            clock: Clock::Countdown { ticks_left: 3 * Clock::BEAT },
            tally: std::array::from_fn(|seat| round.tally.get(seat).copied().unwrap_or(0)),
            ..Self::of(Launch::of(timeline), roster, record, archive)
        })
    }

    /// Gives a seat to the game's own bot, at a level from 1 to 5.
    pub(crate) fn seat_cpu(&mut self, seat: Seat, level: u8) {
        let timeline = &self.game.timeline;
        if let Some(bot) = G::cpu(timeline.config(), seat, level, timeline.seed()) {
            self.roster.seat_bot(seat, bot);
        }
    }

    /// The game as far as its host has confirmed it.
    pub(crate) fn confirmed(&self) -> &Timeline<G> {
        &self.game.timeline
    }

    pub(crate) fn lag(&self) -> Lag {
        self.follower.as_ref().map(Follower::lag).unwrap_or_default()
    }

    pub(crate) fn is_online(&self) -> bool {
        self.follower.is_some()
    }

    /// Whether no more of the game will come from its host, though it is not over.
    pub(crate) fn is_cut_off(&self) -> bool {
        self.clock == Clock::Over && self.ending.is_none()
    }

    /// Whether the game has skipped ahead, dropping events, since the last call.
    pub(crate) fn take_jump(&mut self) -> bool {
        let has_jumped = self.follower.as_mut().is_some_and(Follower::take_jump);
        if has_jumped {
            self.roster.reset_bots();
        }
        has_jumped
    }

    pub(super) fn with_mailbox<T>(&self, act: impl FnOnce(&mut Mailbox) -> T) -> Option<T> {
        Some(act(&mut self.follower.as_ref()?.mailbox().borrow_mut()))
    }

    /// The seconds that are left on the move clock and whose it is, once it is shown.
    pub(crate) fn move_clock(&self) -> Option<(u32, SeatSet)> {
        let timeout = self.with_mailbox(|mailbox| mailbox.timeout)??;
        let left = timeout.tick.saturating_sub(self.timeline().now());
        (self.clock == Clock::Running).then_some((left.div_ceil(TICKS_PER_SECOND), timeout.seats))
    }

    /// How the match has ended, if this round's result left it open.
    pub(crate) fn match_end(&self) -> Option<MatchEnd> {
        let end = self.with_mailbox(|mailbox| mailbox.match_end)??;
        let seats = self.timeline().config().seats();
        let is_valid = !matches!(end, MatchEnd::Walkover(Seat(seat)) if seat >= seats);
        (is_valid && self.ending.as_ref()?.has_next_round).then_some(end)
    }

    /// Whether anyone at this screen is still in play.
    pub(crate) fn is_playing_here(&self) -> bool {
        self.roster.local_seats().iter().any(|seat| !self.state().is_out(seat))
    }

    /// Resigns the seats of this screen, and sits out the rest of the match.
    pub(crate) fn give_up_match(&mut self) {
        self.with_mailbox(|mailbox| mailbox.gives_up = true);
    }

    pub(super) fn follow_host(&mut self, pacing: Pacing) {
        if self.follower.as_ref().is_some_and(Follower::is_running) {
            self.play_bots(pacing);
        }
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

    /// Rewrites an outcome from the local players' point of view.
    pub(super) fn take_sides(&self, outcome: &mut Outcome) {
        let local = self.roster.local_seats();
        outcome.scores.retain(|score| local.contains(Seat(score.seat)));
        let winners = self.game.timeline.state().winners();
        if !winners.is_empty() {
            outcome.verdict = self.verdict_here(winners);
        }
    }

    /// What a win by these seats means to the people at this screen. Watchers cheer any win.
    pub(crate) fn verdict_here(&self, winners: SeatSet) -> Verdict {
        let local = self.roster.local_seats();
        let has_lost = !local.is_empty() && !local.meets(winners);
        if has_lost { Verdict::Lost } else { Verdict::Won }
    }

    /// Archives the game so far as a replay, since it cannot go on without the others.
    pub(super) fn keep_unfinished(&mut self) {
        if self.ending.is_some() {
            return;
        }
        let autosave = self.replace_autosave(0);
        if self.game.timeline.commands_played() == 0 {
            return autosave.discard();
        }
        let replay = autosave.finish(&self.game.timeline, Vec::new());
        self.delete_cut_short(replay.as_ref());
        self.write_record();
    }

    /// A program that crashed in this round has left the start of it among the replays. Deletes
    /// any such start of `replay`.
    pub(super) fn delete_cut_short(&self, replay: Option<&GameId>) {
        let Some(archive) = self.archive.as_ref().filter(|_| self.has_joined_late) else { return };
        let (whole, origin) = (&self.game.timeline, self.roster.origin(0));
        let is_alike = |card: &Card| card.game == G::NAME && card.origin.as_ref() == Some(&origin);
        let is_start = |start: Timeline<G>| {
            let (known, all) = (start.entries(), whole.entries());
            start.seed() == whole.seed() && all.starts_with(known) && !start.state().is_over()
        };
        for stored in archive.replays(is_alike).iter().take(LATEST_REPLAYS) {
            let load = || archive.open(&stored.id).and_then(|file| file.load::<G>());
            let may_go = Some(&stored.id) != replay && !stored.card.pinned;
            if may_go
                && stored.names.get(Seat(0)) == whole.names().get(Seat(0))
                && load().is_ok_and(is_start)
            {
                archive.delete(&stored.id);
            }
        }
    }
}
