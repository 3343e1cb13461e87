//! One game after another, for the same people.

mod online;

use std::mem;

use super::autosave::Autosave;
use super::{
    Ending, Files, Follower, Game, Launch, Pacing, Policy, Request, Roster, Wording, chosen_names,
    ending,
};
use crate::sim::{Config, MAX_SEATS, Names, Rejected, Seat, Timeline};
use crate::store::{Archive, RecordOut, Settings};

/// An attempt at a position that is given up within this many moves would only crowd the replays.
const BRIEF_ATTEMPT: usize = 10;

/// Whether the game's time passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clock {
    Countdown {
        ticks_left: u32,
    },
    Running,
    /// A real-time game stands still after a rewind, until a player moves.
    AwaitingInput,
    Paused,
    /// A game over the network stands still, for want of news from its host.
    AwaitingHost,
    Over,
}

impl Clock {
    /// The length of each of the countdown's three beats.
    pub(crate) const BEAT: u32 = 30;
}

pub(crate) struct Session<G: Game> {
    game: Launch<G>,
    /// For a game over the network. `game` then holds what the host has confirmed.
    follower: Option<Follower<G>>,
    roster: Roster<G>,
    policy: Policy,
    clock: Clock,
    archive: Archive,
    autosave: Autosave,
    record: Option<RecordOut>,
    ending: Option<Ending>,
    /// The rest of a match, saved already in case the players leave at the result.
    next_round: Option<(Timeline<G>, Autosave)>,
    /// The matches that each seat has won since the session began, before the present one.
    tally: [u32; MAX_SEATS],
    /// Nobody has moved since an undo, so the agreement to it still holds.
    is_rewinding: bool,
    events: Vec<G::Event>,
    warnings: Vec<String>,
    /// Reused, so that a bot's tick allocates nothing.
    bot_commands: Vec<G::Command>,
}

impl<G: Game> Session<G> {
    pub(crate) fn new(
        mut game: Launch<G>,
        files: Files,
        archive: Archive,
        settings: &Settings,
    ) -> Self {
        if *game.timeline.names() == Names::default() {
            game.timeline.set_names(chosen_names::<G>(game.timeline.config(), settings));
        }
        let mut warnings = Vec::new();
        let roster = Roster::new(&game, settings, &mut |warning| warnings.push(warning));
        let mut session = Self { warnings, ..Self::of(game, roster, files.record, archive) };
        session.update_policy(settings);
        if files.save.is_some() {
            session
                .autosave
                .begin(&session.game.timeline, files.save.filter(|_| !files.keeps_save));
            session.clock = Clock::Paused;
        } else if !G::REAL_TIME || session.timeline().now() == 0 {
            session.resume();
        }
        session.finish_if_over();
        session
    }

    fn of(game: Launch<G>, roster: Roster<G>, record: Option<RecordOut>, archive: Archive) -> Self {
        Self {
            game,
            follower: None,
            roster,
            policy: Policy::default(),
            clock: Clock::AwaitingInput,
            autosave: Autosave::new::<G>(&archive),
            archive,
            record,
            ending: None,
            next_round: None,
            tally: [0; MAX_SEATS],
            is_rewinding: false,
            events: Vec::new(),
            warnings: Vec::new(),
            bot_commands: Vec::with_capacity(64),
        }
    }

    /// The game to show. Over the network it is a prediction with no past, until the game ends.
    pub(crate) fn timeline(&self) -> &Timeline<G> {
        let follower = self.follower.as_ref().filter(|follower| !follower.has_ended());
        follower.map_or(&self.game.timeline, Follower::predicted)
    }

    pub(crate) fn state(&self) -> &G {
        self.timeline().state()
    }

    pub(crate) fn extras(&self) -> &G::Extras {
        &self.game.extras
    }

    /// The coach's note, for as long as a restart returns to the position that it is about.
    pub(crate) fn takeover_note(&self) -> Option<&str> {
        Some(&self.game.takeover.as_ref().filter(|_| self.next_round.is_none())?.note)
    }

    pub(crate) fn roster(&self) -> &Roster<G> {
        &self.roster
    }

    pub(crate) fn policy(&self) -> Policy {
        self.policy
    }

    pub(crate) fn clock(&self) -> Clock {
        self.clock
    }

    /// How the game came out, for as long as it is over.
    pub(crate) fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// The matches that a seat has won in this session. A lone game counts as a match.
    pub(crate) fn tally(&self, seat: Seat) -> u32 {
        self.tally[seat.index()] + u32::from(self.match_winner() == Some(seat))
    }

    fn match_winner(&self) -> Option<Seat> {
        self.state().winner().filter(|_| self.ending().is_some_and(|it| !it.has_next_round))
    }

    /// Names a seat after its game, in its scores and for the games to come.
    pub(crate) fn sign(&mut self, seat: Seat, name: &str) {
        let mut names = self.timeline().names().clone();
        names.set(seat, name);
        if let (Some(ending), Some(name)) = (&self.ending, names.get(seat).map(str::to_owned)) {
            self.archive.amend(ending.replay.clone(), move |card| {
                let theirs = card.scores.iter_mut().filter(|score| score.seat == seat.0);
                theirs.for_each(|score| score.name.clone_from(&name));
            });
            self.archive.history(G::splits);
        }
        self.next_round.iter_mut().for_each(|(next, _)| next.set_names(names.clone()));
        self.game.timeline.set_names(names);
    }

    /// Follows settings that have changed during the game.
    pub(crate) fn update_policy(&mut self, settings: &Settings) {
        self.policy = G::policy(self.timeline().config(), settings);
    }

    /// Gives `react` each event since the last call, with the state as it is now.
    pub(crate) fn drain_events(&mut self, mut react: impl FnMut(&G::Event, &G)) {
        self.events.iter().for_each(|event| react(event, self.state()));
        self.events.clear();
    }

    /// What the players should be told, such as that a bot could not start.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        mem::take(&mut self.warnings)
    }

    /// Carries out a command now, between ticks.
    pub(crate) fn apply(
        &mut self,
        seat: Seat,
        command: G::Command,
    ) -> Result<(), Rejected<G::Refusal>> {
        if let Some(follower) = &mut self.follower {
            return follower.apply(seat, Some(command), &mut self.events);
        }
        self.game.timeline.apply(seat, command)?;
        self.is_rewinding = false;
        self.autosave.note_change();
        self.collect_events();
        Ok(())
    }

    /// Gives up the game for a seat, whether or not it is that seat's turn.
    pub(crate) fn resign(&mut self, seat: Seat) -> Result<(), Rejected<G::Refusal>> {
        if let Some(follower) = &mut self.follower {
            return follower.apply(seat, None, &mut self.events);
        }
        self.game.timeline.resign(seat)?;
        self.autosave.note_change();
        self.collect_events();
        Ok(())
    }

    /// Notes that a hint was shown, which keeps the game off the score tables.
    pub(crate) fn mark_assisted(&mut self) {
        if !self.is_online() {
            self.game.timeline.mark_assisted();
            self.autosave.note_change();
        }
    }

    /// Lets each bot give the commands that it has ready.
    pub(crate) fn play_bots(&mut self, pacing: Pacing) {
        let mut commands = mem::take(&mut self.bot_commands);
        for seat in Seat::first(self.timeline().config().seats()) {
            let Some(bot) = self.roster.bot(seat) else { continue };
            bot.commands(self.game.timeline.state(), pacing, &mut commands);
            // A refusal, such as of a key after the game has ended, is part of play.
            commands.drain(..).for_each(|command| drop(self.apply(seat, command)));
        }
        self.bot_commands = commands;
    }

    /// Lets a sixtieth of a second pass: for the countdown, the bots, the rules and the autosave.
    pub(crate) fn tick(&mut self, pacing: Pacing) {
        match &mut self.clock {
            _ if self.follower.is_some() => self.follow_host(),
            Clock::Countdown { ticks_left: ..=1 } => self.clock = Clock::Running,
            Clock::Countdown { ticks_left } => *ticks_left -= 1,
            Clock::Running => self.tick_game(pacing),
            Clock::AwaitingInput | Clock::Paused | Clock::AwaitingHost | Clock::Over => {}
        }
        self.tick_idle();
    }

    /// Lets a sixtieth of a second pass while the player is busy elsewhere, and the game waits.
    pub(crate) fn tick_idle(&mut self) {
        self.autosave.tick(&self.game.timeline);
    }

    fn tick_game(&mut self, pacing: Pacing) {
        self.play_bots(pacing);
        self.game.timeline.tick();
        if G::REAL_TIME {
            self.autosave.note_change();
        }
        self.collect_events();
        if self.timeline().is_full() && self.clock == Clock::Running {
            let warning = "This game is as long as a record can be. It is saved, but cannot go on.";
            self.warnings.push(warning.to_owned());
            self.pause();
        }
    }

    fn collect_events(&mut self) {
        self.events.extend_from_slice(self.game.timeline.events());
        self.finish_if_over();
    }

    /// Stops the clock and saves. Returns false if it was stopped already, or is a host's.
    pub(crate) fn pause(&mut self) -> bool {
        let was_going = !matches!(self.clock, Clock::Paused | Clock::Over) && !self.is_online();
        if was_going {
            self.clock = Clock::Paused;
            self.autosave.save(&self.game.timeline);
        }
        was_going
    }

    /// Goes on, after a countdown if the policy has one.
    pub(crate) fn resume(&mut self) {
        self.run();
        if self.policy.counts_down && self.clock == Clock::Running && !self.is_online() {
            self.clock = Clock::Countdown { ticks_left: 3 * Clock::BEAT };
        }
    }

    /// Goes on at once.
    pub(crate) fn run(&mut self) {
        if self.ending.is_none() && !self.is_online() {
            self.clock = Clock::Running;
        }
    }

    /// The people who must agree before a request is met. `asker` has, if it is known who asked.
    pub(crate) fn must_agree(&self, request: Request, asker: Option<Seat>) -> Vec<Seat> {
        let people = self.roster.local_seats();
        let is_shared = people.clone().count() > 1;
        let is_at_stake = !self.timeline().entries().is_empty()
            && match request {
                Request::Undo => is_shared && !self.is_rewinding,
                Request::Restart => {
                    self.ending.is_none() && (is_shared || self.policy.confirms_restart)
                }
            };
        people.filter(|&seat| is_at_stake && (!is_shared || Some(seat) != asker)).collect()
    }

    /// Takes back a move. Returns whether there was one.
    pub(crate) fn undo(&mut self) -> bool {
        let timeline = &mut self.game.timeline;
        let set_up = G::restart_point(timeline).filter(|&count| count < timeline.entries().len());
        let has_moved = timeline.undo();
        // A move made in the tick of an edit would take the edit with it.
        if let Some(count) = set_up.filter(|&count| timeline.entries().len() < count) {
            timeline.seek_command(count);
        }
        if has_moved {
            self.after_jump();
        }
        has_moved
    }

    /// Goes back to where the move of this number began. Returns whether there was one.
    pub(crate) fn undo_to_move(&mut self, number: u32) -> bool {
        let has_moved = self.game.timeline.undo_to_move(number);
        if has_moved {
            self.after_jump();
        }
        has_moved
    }

    /// Makes a move again that was taken back. Returns whether there was one.
    pub(crate) fn redo(&mut self) -> bool {
        let has_moved = self.game.timeline.redo();
        if has_moved {
            self.after_jump();
        }
        has_moved
    }

    fn after_jump(&mut self) {
        if self.ending.take().is_some() && G::UNDO_IS_FREE {
            // The solution has been seen, and its score is filed.
            self.game.timeline.mark_assisted();
        }
        if let Some((_, autosave)) = self.next_round.take() {
            autosave.discard();
        }
        self.is_rewinding = true;
        self.autosave.note_rewind(&self.game.timeline);
        self.roster.reset_bots();
        self.clock = if G::REAL_TIME { Clock::AwaitingInput } else { Clock::Running };
        self.finish_if_over();
    }

    /// Starts the next round of a match, a rematch, or this game again. A new game takes `seed`.
    pub(crate) fn restart(&mut self, seed: u64, settings: &Settings) {
        self.game.takeover.take_if(|_| self.next_round.is_some());
        if let Some(takeover) = &self.game.takeover {
            let attempt = mem::replace(&mut self.game.timeline, takeover.start.clone());
            let autosave = mem::replace(&mut self.autosave, Autosave::new::<G>(&self.archive));
            let is_long = attempt.moves_begun() > takeover.start.moves_begun() + BRIEF_ATTEMPT;
            if is_long && self.ending.is_none() {
                autosave.abandon(&attempt, &self.archive);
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
        if let Some(winner) = self.match_winner() {
            self.tally[winner.index()] += 1;
        }
        let (timeline, autosave) = self.next_round.take().unwrap_or_else(|| {
            let old = self.timeline();
            let config = if self.ending.is_some() { G::rematch(old) } else { old.config().clone() };
            (self.new_timeline(config, seed), Autosave::new::<G>(&self.archive))
        });
        let old = mem::replace(&mut self.game.timeline, timeline);
        let old_autosave = mem::replace(&mut self.autosave, autosave);
        if self.ending.take().is_none() {
            old_autosave.abandon(&old, &self.archive);
        }
        self.roster = Roster::new(&self.game, settings, &mut |it| self.warnings.push(it));
        self.events.clear();
        self.resume();
        self.finish_if_over();
    }

    fn new_timeline(&self, config: G::Config, seed: u64) -> Timeline<G> {
        let mut timeline = Timeline::latest(config, seed);
        timeline.set_names(self.timeline().names().clone());
        timeline
    }

    fn finish_if_over(&mut self) {
        let timeline = &self.game.timeline;
        if !timeline.state().is_over() || self.ending.is_some() {
            return;
        }
        let mut outcome = ending::signed_outcome(timeline);
        if let Some(cause) = self.roster.forfeit() {
            self.warnings.push(format!("Forfeit: {cause}"));
            outcome.headline = "The bot forfeits".to_owned();
            outcome.facts.pop();
            outcome.facts.insert(0, ("Why".to_owned(), cause));
        }
        if self.is_online() {
            self.take_sides(&mut outcome);
        }
        G::file_result(timeline, &mut outcome, &self.archive);
        let standings = ending::rank(G::NAME, &outcome.scores, &self.archive);
        let autosave = mem::replace(&mut self.autosave, Autosave::new::<G>(&self.archive));
        let replay = autosave.finish(timeline, outcome.scores.clone(), &self.archive);
        // A start with no move in it would end every round the same way.
        let was_played = timeline.now() > 0 || timeline.commands_played() > 0;
        let next_round = timeline.state().next_round().filter(|_| was_played);
        let has_next_round = next_round.is_some();
        self.next_round = next_round.filter(|_| !self.is_online()).map(|config| {
            // One seed then fixes a whole match.
            let next = self.new_timeline(config, timeline.seed().wrapping_add(1));
            let mut autosave = Autosave::new::<G>(&self.archive);
            autosave.begin(&next, None);
            (next, autosave)
        });
        self.ending = Some(Ending { outcome, standings, replay, has_next_round });
        self.clock = Clock::Over;
        self.write_record();
    }

    /// The game's words, or those for a position that is being retried.
    pub(crate) fn wording(&self) -> Wording {
        let retry = self.takeover_note().map(|_| "Retry the position");
        let Wording { restart, again, .. } = G::WORDING;
        Wording { restart: retry.unwrap_or(restart), again: retry.unwrap_or(again), ..G::WORDING }
    }

    /// Saves what has changed, without waiting for the next autosave.
    pub(crate) fn save_changes(&mut self) {
        self.autosave.save_changes(&self.game.timeline);
    }

    /// Saves everything, since the players are leaving.
    pub(crate) fn close(&mut self) {
        if self.is_online() {
            return self.keep_unfinished();
        }
        self.autosave.save(&self.game.timeline);
        self.write_record();
    }

    fn write_record(&self) {
        if let Some(out) = &self.record {
            out.write(&self.game.timeline, self.archive.writer());
        }
    }
}
