//! The seat that the CPU plays.

use crate::bots::twenty48::find_cpu_move;
use crate::host::Job;
use crate::rules::twenty48::{Direction, Game, Level};
use crate::session::{Bot, Pacing};
use crate::sim::{Rules, Seat};

pub(super) struct Cpu {
    seat: Seat,
    level: Level,
    search: Job<Option<Direction>>,
    has_failed: bool,
}

impl Cpu {
    pub(super) fn new(seat: Seat, level: Level) -> Self {
        Self { seat, level, search: Job::default(), has_failed: false }
    }
}

impl Bot<Game> for Cpu {
    fn commands(&mut self, game: &Game, pacing: Pacing, out: &mut Vec<Direction>) {
        if game.turn() != self.seat || game.is_over() {
            return;
        }
        if !self.search.is_running() {
            let (game, level) = (game.clone(), self.level);
            self.search = Job::start(pacing.jobs, async move { find_cpu_move(&game, level).await });
        }
        if let Some(result) = pacing.may_move.then(|| self.search.poll()).flatten() {
            self.has_failed = result.is_err();
            out.extend(result.ok().flatten());
        }
    }

    fn reset(&mut self) {
        self.search.cancel();
    }

    fn forfeit(&self) -> Option<String> {
        self.has_failed.then(|| "the bot stopped running".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Timeline;

    #[test]
    fn a_cpu_that_panics_forfeits() {
        let game = Timeline::<Game>::new(Default::default(), 1);
        let mut cpu = Cpu::new(Seat(0), Level::Easy);
        cpu.search = Job::start(&crate::host::CatchPanics, async { panic!("a bug") });
        assert_eq!(cpu.forfeit(), None);
        cpu.commands(game.state(), Pacing::AT_ONCE, &mut Vec::new());
        assert_eq!(cpu.forfeit().unwrap(), "the bot stopped running");
    }
}
