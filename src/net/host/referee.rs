//! The host's copy of a game, which is the one that counts.

use crate::session::{PartyGame, Planned, Schedule, Step};
use crate::sim::{Names, Seat, Tick, Timeline};

/// How a round came out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoundResult {
    pub(super) winner: Option<Seat>,
    pub(super) has_next_round: bool,
}

/// A [`Referee`] of any game.
pub(crate) trait Judge {
    /// Gives a step its place, and returns it as the record will have it. `None` if it is no command.
    fn schedule(&mut self, step: &Step) -> Option<Step>;

    /// Plays every tick before `until`, or to the end of the game.
    fn confirm(&mut self, until: Tick);

    fn digest(&self) -> u64;

    fn result(&self) -> Option<RoundResult>;

    fn is_full(&self) -> bool;

    fn has_moves(&self) -> bool;

    fn record(&self) -> String;
}

pub(crate) struct Referee<G: PartyGame> {
    timeline: Timeline<G>,
    schedule: Schedule<G>,
}

impl<G: PartyGame> Referee<G> {
    pub(crate) fn new(config: G::Config, names: Names, seed: u64) -> Self {
        let mut timeline = Timeline::latest(config, seed);
        timeline.set_names(names);
        Self { timeline, schedule: Schedule::new() }
    }
}

impl<G: PartyGame> Judge for Referee<G> {
    fn schedule(&mut self, step: &Step) -> Option<Step> {
        let planned = Planned::<G>::read(step)?;
        let step = planned.to_step();
        // Guests read what is written here, so it must come back the same.
        Planned::<G>::read(&step).filter(|again| again.to_step() == step)?;
        self.schedule.insert(planned);
        Some(step)
    }

    fn confirm(&mut self, until: Tick) {
        let mut events = Vec::new();
        for _ in self.timeline.now()..until {
            self.schedule.confirm_tick(&mut self.timeline, &mut events);
        }
    }

    fn digest(&self) -> u64 {
        self.timeline.state().drift_digest()
    }

    fn result(&self) -> Option<RoundResult> {
        let game = self.timeline.state();
        game.is_over().then(|| RoundResult {
            winner: game.winner(),
            // A start with no move in it would end every round the same way.
            has_next_round: game.next_round().is_some() && self.timeline.now() > 0,
        })
    }

    fn is_full(&self) -> bool {
        self.timeline.is_full()
    }

    fn has_moves(&self) -> bool {
        !self.timeline.entries().is_empty()
    }

    fn record(&self) -> String {
        self.timeline.record().to_string()
    }
}
