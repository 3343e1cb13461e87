//! The game's own bot against a hosted one, a piece each in turn and with no gravity.

use std::time::Duration;

use super::tbp::Connection;
use super::{Bot, Forfeit, Level, Program, Situation};
use crate::rules::tetris::{Command, Config, Mode, Opponent, Tetris};
use crate::sim::{Seat, Timeline};

/// A game that lasts this many pieces a side is a draw.
const MAX_PIECES: u32 = 3000;
/// Attacks are delivered as a tick passes. This many make a replay that can be watched.
const TICKS_A_TURN: u32 = 15;

/// The terms of one game.
#[derive(Clone, Copy, Debug)]
pub struct Duel {
    pub level: Level,
    /// The time that the hosted bot has for a piece.
    pub time: Duration,
    pub seed: u64,
    /// The seat of our bot. Seat 0 moves first.
    pub ours: Seat,
    /// Whether waiting garbage is hidden from our bot, as the protocol hides it from the other.
    pub is_blind: bool,
}

/// A hosted bot, which can play one game after another.
pub struct HostedBot {
    connection: Connection,
    program: Program,
}

impl HostedBot {
    pub fn new(program: Program) -> Self {
        Self { connection: Connection::new(&program), program }
    }

    /// Its name and version, once it has given them.
    pub fn name(&self) -> Option<&str> {
        self.connection.name()
    }

    /// The CPU time that it and the processes that it started have used, if the system tells.
    pub fn cpu_time(&self) -> Option<Duration> {
        self.program.cpu_time()
    }
}

/// How a game went.
pub struct DuelResult {
    pub game: Timeline<Tetris>,
    pub forfeit: Option<Forfeit>,
    /// The CPU time that our bot spent thinking, if the system tells.
    pub thought: Option<Duration>,
}

impl Duel {
    pub fn play(
        &self,
        hosted: &mut HostedBot,
        thread_cpu_time: fn() -> Option<Duration>,
    ) -> DuelResult {
        let mut config = Config::new(Mode::Versus);
        config.set_played_by(Seat(1), Opponent::Bot);
        (config.first_to, config.no_gravity) = (1, true);
        let mut bot = Bot::new(self.level, self.seed);
        let mut played = DuelResult {
            game: Timeline::new(config, self.seed),
            forfeit: None,
            thought: Some(Duration::ZERO),
        };
        let theirs = Seat(1 - self.ours.0);
        let tell = |connection: &mut Connection, game: &Tetris| {
            Situation::of(game, theirs).map_or(Ok(()), |situation| connection.tell(&situation))
        };
        played.forfeit = tell(&mut hosted.connection, played.game.state()).err();
        for seat in (0..MAX_PIECES).flat_map(|_| [Seat(0), Seat(1)]) {
            let Some(situation) = Situation::of(played.game.state(), seat) else { break };
            let choice = if seat == self.ours {
                let start = thread_cpu_time();
                let choice = bot.choose(&self.shown(&situation));
                let spent = thread_cpu_time().zip(start).map(|(end, start)| end - start);
                played.thought = played.thought.zip(spent).map(|(sum, spent)| sum + spent);
                choice
            } else if played.forfeit.is_none() {
                hosted
                    .connection
                    .choose(self.time)
                    .map_err(|cause| played.forfeit = Some(cause))
                    .ok()
            } else {
                None
            };
            let commands = choice.and_then(|choice| situation.commands(&choice));
            for command in commands.unwrap_or_else(|| vec![Command::Forfeit]) {
                // Only a game that has just ended refuses these.
                played.game.apply(seat, command).ok();
            }
            (0..TICKS_A_TURN).for_each(|_| played.game.tick());
            // A bot never stops thinking, so its time has to include our turn.
            if seat == theirs && played.forfeit.is_none() {
                played.forfeit = tell(&mut hosted.connection, played.game.state()).err();
            }
        }
        played
    }

    /// What our bot may see of a situation.
    fn shown(&self, situation: &Situation) -> Situation {
        let incoming = if self.is_blind { 0 } else { situation.incoming };
        Situation { incoming, ..situation.clone() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Rules;

    #[test]
    fn a_blind_bot_is_shown_all_but_the_waiting_garbage() {
        let game = Tetris::start(&Config::new(Mode::Versus), 1);
        let calm = Situation::of(&game, Seat(0)).unwrap();
        let attacked = Situation { incoming: 6, ..calm.clone() };
        let duel = |is_blind: bool| Duel {
            level: Level::Master,
            time: Duration::ZERO,
            seed: 1,
            ours: Seat(0),
            is_blind,
        };
        assert_eq!(duel(true).shown(&attacked), calm);
        assert_eq!(duel(false).shown(&attacked), attacked);
    }
}
