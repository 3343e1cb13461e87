//! A bot at the controls: it thinks in the background, and presses keys as the ticks pass.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::bot::Pace;
use super::route::Route;
use super::tbp::{Connection, Forfeit, Program};
use super::{Bot, Level, PieceMove, Situation};
use crate::host::{Job, Jobs, lock};
use crate::rules::tetris::{Command, Config, Falling, Mode, Opponent, Player, Tetris};
use crate::sim::{Rules, Seat, Tick};

/// The fewest ticks from a question to the use of its answer. A search takes less, so the speed
/// of the machine does not show in the game.
const THINKING: Tick = 2;
/// The gravity, as a level, from which all of a move's keys go down at once.
const INSTANT_KEYS_GRAVITY: u32 = 10;
/// How long a hosted program thinks about a piece.
const HOSTED_THINKING: Duration = Duration::from_millis(100);
/// An unhurried player, for the title screen.
const ATTRACT_PACE: Pace = Pace { reaction: 6, key: 4, piece: 30 };

type Answer = Result<Option<PieceMove>, Forfeit>;

/// What chooses the moves. It starts a job for each question.
type Engine = Box<dyn Fn(Situation, &dyn Jobs) -> Job<Answer> + Send + Sync>;

/// An engine that keeps the bot's working memory from one job to the next.
fn searching(bot: Bot) -> Engine {
    let idle: Arc<Mutex<Option<Bot>>> = Arc::default();
    Box::new(move |situation, jobs| {
        // A job that is cancelled gives nothing back.
        let (mut bot, idle) = (lock(&idle).take().unwrap_or_else(|| bot.clone()), idle.clone());
        Job::start(jobs, async move {
            let choice = bot.think(&situation).await;
            *lock(&idle) = Some(bot);
            Ok(choice)
        })
    })
}

/// An engine that waits for each answer, and so needs a thread. One job at a time uses it.
fn blocking(answer: impl FnMut(&Situation) -> Answer + Send + 'static) -> Engine {
    let answer = Arc::new(Mutex::new(answer));
    Box::new(move |situation, jobs| {
        let answer = answer.clone();
        Job::start(jobs, async move { answer.lock().map_err(|_| Forfeit::Gone)?(&situation) })
    })
}

/// Plays one seat in real time.
pub struct Driver {
    seat: Seat,
    pace: Pace,
    engine: Engine,
    search: Job<Answer>,
    /// The open question, and when it was asked.
    asked: Option<(Situation, Tick)>,
    progress: Option<Progress>,
    forfeit: Option<Forfeit>,
    /// Keeps a hosted program alive, and ends it when this is dropped.
    _program: Option<Program>,
}

/// How far the piece in play has got.
#[derive(Clone, Copy)]
struct Progress {
    /// How many pieces had locked before it.
    locked: u32,
    arrived: Tick,
    next_key: Tick,
    goal: Option<PieceMove>,
}

impl Driver {
    /// The game's own bot.
    pub fn cpu(seat: Seat, level: Level, seed: u64) -> Self {
        Self::own(seat, Bot::new(level, seed), level.pace())
    }

    /// The CPU that a game's options put in a seat, at their level and speed.
    pub fn for_seat(config: &Config, seat: Seat, seed: u64) -> Option<Self> {
        let Opponent::Cpu(level) = config.played_by(seat) else { return None };
        let level = Level::numbered(level);
        let bot = match config.line_up().filter(|it| matches!(it, Opponent::Cpu(_))).count() {
            1 => Bot::new(level, seed),
            _ => Bot::varied(level, seed.wrapping_add(seat.0.into())),
        };
        Some(Self::own(seat, bot, config.cpu_speed.map_or(level.pace(), Pace::of_speed)))
    }

    /// The CPU for a game of its own. Its seed sets it apart from others with the same pieces.
    pub fn racer(level: Level, seed: u64) -> Self {
        Self::own(Seat(0), Bot::varied(level, seed), level.pace())
    }

    fn own(seat: Seat, bot: Bot, pace: Pace) -> Self {
        Self::new(seat, pace, searching(bot))
    }

    /// A bot that is cheap enough to run inline: a piece costs it some tens of microseconds.
    pub fn attract(seat: Seat) -> Self {
        Self::own(seat, Bot::new(Level::Steady, 0), ATTRACT_PACE)
    }

    /// A Tetris Bot Protocol program, at the pace of the top level.
    pub fn hosting(seat: Seat, program: Program) -> Self {
        let mut connection = Connection::new(&program);
        // The answer to an outdated question is dropped, but a fault in it must still count.
        let mut fault: Option<Forfeit> = None;
        let engine = move |situation: &Situation| {
            fault.clone().map_or(Ok(()), Err)?;
            let answer =
                connection.tell(situation).and_then(|()| connection.choose(HOSTED_THINKING));
            fault = answer.clone().err().filter(|cause| *cause != Forfeit::Resigned);
            answer.map(Some)
        };
        let driver = Self::new(seat, Level::Master.pace(), blocking(engine));
        Self { _program: Some(program), ..driver }
    }

    fn new(seat: Seat, pace: Pace, engine: Engine) -> Self {
        let (search, asked, progress, forfeit) = (Job::default(), None, None, None);
        Self { seat, pace, engine, search, asked, progress, forfeit, _program: None }
    }

    /// Why the bot gave up the game, once it has.
    pub fn forfeit(&self) -> Option<&Forfeit> {
        self.forfeit.as_ref()
    }

    /// Forgets its plan. Call this after an undo, a seek or a new round.
    pub fn reset(&mut self) {
        (self.asked, self.progress) = (None, None);
    }

    /// Adds this tick's commands to `out`. Call it once a tick, before the tick passes.
    pub fn commands(&mut self, game: &Tetris, jobs: &dyn Jobs, out: &mut Vec<Command>) {
        let first = out.len();
        if !self.steer(game, jobs, out) {
            return;
        }
        let (player, now) = (game.player(self.seat), game.elapsed());
        let is_due = self.progress.is_some_and(|piece| now >= piece.arrived + self.pace.piece);
        if is_due || self.asked.is_none() && game.config().mode.is_modern() {
            // Thinking about the next piece starts now, so that it can move before it falls.
            let mut future = game.clone();
            for command in out[first..].iter().chain([&Command::HardDrop]) {
                future.apply(self.seat, command, &mut Vec::new()).ok();
            }
            self.ask(&future, jobs);
            if is_due {
                out.push(Command::HardDrop);
                if player.gravity() >= INSTANT_KEYS_GRAVITY {
                    self.steer(&future, jobs, out);
                }
            }
        }
    }

    /// Presses the keys that are due, and tells whether only the hard drop is left.
    fn steer(&mut self, game: &Tetris, jobs: &dyn Jobs, out: &mut Vec<Command>) -> bool {
        let Some(player) = game.players().get(self.seat.index()).filter(|_| !game.is_over()) else {
            return false;
        };
        let (Some(falling), now) = (player.falling(), game.elapsed()) else { return false };
        let locked = player.stats().pieces;
        let next_key = now + delay_at_gravity(self.pace.reaction, player);
        let mut progress = (self.progress.filter(|old| old.locked == locked && old.arrived <= now))
            .unwrap_or(Progress { locked, arrived: now, next_key, goal: None });
        let is_key_due = now >= progress.next_key;
        if progress.goal.is_none() {
            self.ask(game, jobs);
            progress.goal = if is_key_due { self.answer(now) } else { None };
        }
        self.progress = Some(progress);
        if self.forfeit.is_some() {
            out.push(Command::Forfeit);
            return false;
        }
        let Some(goal) = progress.goal.filter(|_| is_key_due) else { return false };
        // Gravity moves the piece between keys, so the route is found afresh for each.
        let Some(route) = route_from_here(player, falling, &goal, game.config().mode) else {
            (self.asked, self.progress) = (None, Some(Progress { goal: None, ..progress }));
            return false;
        };

        let delay = delay_at_gravity(self.pace.key, player);
        let allowed = if delay == 0 { usize::MAX } else { usize::from(!goal.holds) };
        let is_placed = delay == 0 || !goal.holds && route.keys().next().is_none();
        out.extend(goal.holds.then_some(Command::Hold));
        route.keys().take(allowed).for_each(|key| key.press(out));
        let next_key = if is_placed { now } else { now + delay };
        let goal = Some(PieceMove { holds: false, ..goal });
        self.progress = Some(Progress { goal, next_key, ..progress });
        is_placed
    }

    /// Puts the question, unless it is open already.
    fn ask(&mut self, game: &Tetris, jobs: &dyn Jobs) {
        let Some(situation) = Situation::of(game, self.seat) else { return };
        if self.asked.as_ref().is_some_and(|(asked, _)| asked.is_like(&situation)) {
            return;
        }
        self.search = (self.engine)(situation.clone(), jobs);
        self.asked = Some((situation, game.elapsed()));
    }

    fn answer(&mut self, now: Tick) -> Option<PieceMove> {
        self.asked.as_ref().filter(|(_, when)| now >= when + THINKING)?;
        let answer = self.search.poll()?.unwrap_or(Err(Forfeit::Gone));
        self.asked = None;
        answer.unwrap_or_else(|forfeit| {
            self.forfeit = Some(forfeit);
            None
        })
    }
}

/// The keys that come after any hold.
fn route_from_here(
    player: &Player,
    falling: Falling,
    goal: &PieceMove,
    mode: Mode,
) -> Option<Route> {
    if !goal.holds && falling.pose == goal.pose && falling.spin >= goal.spin {
        return Some(Route::EMPTY);
    }
    let (piece, board) = (&player.pieces()[goal.id], player.board());
    let start = if goal.holds { piece.spawn(board)? } else { falling.pose };
    Route::find(board, piece, start, goal, mode)
}

/// A delay, which shrinks to nothing as gravity grows.
fn delay_at_gravity(ticks: Tick, player: &Player) -> Tick {
    (ticks * INSTANT_KEYS_GRAVITY.saturating_sub(player.gravity().max(1)))
        .div_ceil(INSTANT_KEYS_GRAVITY - 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Timeline;

    #[test]
    fn a_bot_that_panics_forfeits() {
        let mut driver = Driver::new(Seat(1), Level::Master.pace(), blocking(|_| panic!("a bug")));
        let (mut game, mut out) = (Timeline::<Tetris>::new(Config::new(Mode::Versus), 1), vec![]);
        for _ in 0..60 {
            driver.commands(game.state(), &crate::host::CatchPanics, &mut out);
            game.tick();
        }
        assert_eq!((driver.forfeit(), &out[0]), (Some(&Forfeit::Gone), &Command::Forfeit));
    }
}
