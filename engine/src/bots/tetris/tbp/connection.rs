//! The conversation with a bot, which keeps its idea of the game in step with ours.

use std::time::Duration;

use super::message::{Move, Reply, Request};
use super::program::{Pipes, Program};
use super::{Forfeit, convert};
use crate::bots::tetris::{PieceMove, Situation};
use crate::rules::tetris::Spin;

/// A bot that is asked too early may have no move yet. It is asked again after each of these
/// pauses, in milliseconds, before that counts as giving up.
const RETRIES: [u64; 5] = [1, 4, 16, 64, 256];
/// The most moves of one suggestion that are tried.
const MAX_MOVES: usize = 256;

pub(in crate::bots::tetris) struct Connection {
    pipes: Pipes,
    name: Option<String>,
    /// What the bot believes, and its age when it was told.
    told: Option<(Situation, Duration)>,
    /// The move that it chose there, in its words and in ours.
    chosen: Option<(Move, PieceMove)>,
}

impl Connection {
    /// Dropping the program ends it, even while another thread waits on this.
    pub(in crate::bots::tetris) fn new(program: &Program) -> Self {
        Self { pipes: program.pipes.clone(), name: None, told: None, chosen: None }
    }

    pub(in crate::bots::tetris) fn name(&self) -> Option<&str> {
        self.name.as_deref().map(str::trim).filter(|name| !name.is_empty())
    }

    /// Waits until the bot is ready.
    fn greet(&mut self, situation: &Situation) -> Result<(), Forfeit> {
        if self.name.is_none() {
            let name = self.pipes.receive("info", |message| match message {
                Reply::Info(name) => Some(name),
                _ => None,
            })?;
            let randomizer = if situation.is_all_bag { "seven_bag" } else { "unknown" };
            self.pipes.send(&Request::Rules { randomizer });
            self.pipes.receive("ready", |message| matches!(message, Reply::Ready).then_some(()))?;
            self.name = Some(name.chars().filter(|mark| !mark.is_control()).take(60).collect());
        }
        Ok(())
    }

    /// Sets the bot thinking about a situation.
    ///
    /// If its own move led there, it keeps what it has worked out. After garbage it starts anew.
    pub(in crate::bots::tetris) fn tell(&mut self, situation: &Situation) -> Result<(), Forfeit> {
        if !situation.pieces.is_standard() || !situation.mode.is_modern() {
            return Err(Forfeit::Unsupported);
        }
        self.greet(situation)?;
        let (told, chosen) = (self.told.take(), self.chosen.take());
        let step = told.as_ref().zip(chosen).and_then(|((before, _), (played, choice))| {
            Some((played, pieces_dealt(before, &choice, situation)?))
        });
        if let Some((played, dealt)) = step {
            self.pipes.send(&Request::Play { r#move: played });
            for &id in &situation.queue[situation.queue.len() - dealt..] {
                self.pipes.send(&Request::NewPiece { piece: convert::piece(id) });
            }
        } else {
            if told.is_some() {
                self.pipes.send(&Request::Stop);
            }
            self.pipes.send(&convert::start(situation));
        }
        self.told = Some((situation.clone(), self.pipes.process.age()));
        Ok(())
    }

    /// Asks for the bot's move, once it has had `time` since [`Self::tell`].
    pub(in crate::bots::tetris) fn choose(&mut self, time: Duration) -> Result<PieceMove, Forfeit> {
        let (situation, since) = self.told.as_ref().ok_or(Forfeit::Resigned)?;
        self.pipes.process.sleep((*since + time).saturating_sub(self.pipes.process.age()));
        let moves = self.suggestions()?;
        let mut legal = moves.iter().take(MAX_MOVES).filter_map(|suggested| {
            let choice = convert::choice(suggested, situation)?;
            Some((suggested, choice, reachable(&as_it_arrived(situation), choice)?))
        });
        let first = legal.next().ok_or_else(|| Forfeit::Illegal(convert::describe(&moves[0])))?;
        // Gravity may have put a legal move out of reach, which is no fault of the bot's.
        for (suggested, claimed, choice) in [first].into_iter().chain(legal) {
            if let Some(choice) = reachable(situation, choice) {
                self.chosen = Some((suggested.clone(), claimed));
                return Ok(choice);
            }
        }
        let id = situation.queue[0];
        let pose = situation.pieces[id].dropped(&situation.board, situation.pose);
        Ok(PieceMove { holds: false, id, pose, spin: Spin::None })
    }

    /// At least one move, the best first.
    fn suggestions(&self) -> Result<Vec<Move>, Forfeit> {
        for pause in [0].into_iter().chain(RETRIES) {
            self.pipes.process.sleep(Duration::from_millis(pause));
            self.pipes.send(&Request::Suggest);
            let moves = self.pipes.receive("suggestion", |message| match message {
                Reply::Suggestion(moves) => Some(moves),
                _ => None,
            })?;
            if !moves.is_empty() {
                return Ok(moves);
            }
        }
        Err(Forfeit::Resigned)
    }
}

/// The situation as the protocol has it: the piece has not moved, and may be held.
fn as_it_arrived(situation: &Situation) -> Situation {
    let pose = situation.pieces[situation.queue[0]].spawn(&situation.board);
    Situation { pose: pose.unwrap_or(situation.pose), can_hold: true, ..situation.clone() }
}

/// The choice with as much of its spin as our rules grant. Games differ on spins.
fn reachable(situation: &Situation, choice: PieceMove) -> Option<PieceMove> {
    let spins =
        [Spin::Full, Spin::Mini, Spin::None].into_iter().filter(|&spin| spin <= choice.spin);
    let piece = &situation.pieces[choice.id];
    let rests = piece.shifted(&situation.board, choice.pose, 0, -1).is_none();
    let mut choices = spins.map(|spin| PieceMove { spin, ..choice });
    choices.find(|choice| rests && situation.route(choice).is_some())
}

/// How many new pieces there are, if a choice alone leads from one situation to the other.
fn pieces_dealt(before: &Situation, choice: &PieceMove, after: &Situation) -> Option<usize> {
    let (pose, mut board, mut streak) = (choice.pose, before.board, before.streak);
    board.lock(before.pieces[choice.id].shape(pose.rotation), pose.x, pose.y);
    streak.lock(board.clear().count(), choice.spin, board.is_empty());
    let hold = if choice.holds { Some(before.queue[0]) } else { before.hold };
    let dealt = 1 + usize::from(choice.holds && before.hold.is_none());
    let is_same = (board, streak, hold) == (after.board, after.streak, after.hold);
    (is_same && after.queue.starts_with(&before.queue[dealt..])).then_some(dealt)
}
