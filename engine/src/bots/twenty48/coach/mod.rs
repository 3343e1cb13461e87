//! The 2048 coach.

mod line;
mod mistakes;

pub use self::line::Move;
use self::line::{corners, gain};
use self::mistakes::{Loss, SPAN};
use super::duel::evaluate_duel;
use super::search::Budget;
use super::solo::evaluate_solo;
use crate::bots::coach::{self, Hindsight, Judgement, Mistake, RecordedMove, Verdict};
use crate::host::Work;
use crate::rules::twenty48::{Direction, Game};
use crate::sim::{Rules, Seat};

/// The search that tells the best move from a good one.
const GLANCE: Budget = Budget { moves: 2, nodes: 10_000, cells: 4 };
/// A player who brings the largest tile back to its corner within this many moves has lost nothing.
const RECOVERY: usize = 2 * SPAN;
/// A player who has kept a corner for this many moves means to.
const HABIT: usize = 12;

/// A person's move.
struct Turn {
    /// As `Timeline::seek_move` counts.
    index: usize,
    before: Game,
    /// Its place among all moves.
    place: usize,
}

#[derive(Default)]
pub struct Coach {
    /// The CPU's too.
    moves: Vec<Move>,
    turns: Vec<Turn>,
}

impl coach::Coach<Game> for Coach {
    type Move = Move;

    fn read(&mut self, RecordedMove { index, mut before, entries, .. }: RecordedMove<'_, Game>) {
        for entry in entries {
            let Some(made) = Move::new(&before, entry.command) else { return };
            let before = std::mem::replace(&mut before, made.after.clone());
            if before.options().players.cpu_at(made.seat).is_none() {
                self.turns.push(Turn { index, before, place: self.moves.len() });
            }
            self.moves.push(made);
        }
    }

    fn count(&self) -> usize {
        self.turns.len()
    }

    fn judge(&mut self, at: usize, hindsight: Hindsight) -> Work<'_, Judgement<Move>> {
        Box::pin(async move {
            let Turn { index, before, place } = &self.turns[at];
            let played = self.moves[*place].clone();
            let mut earlier = self.moves[..*place].iter().rev().take(HABIT);
            let plays_corner = earlier.all(|it| corners(&it.before) & corners(&played.before) != 0);
            let verdict = match mistakes::find(before, &played, plays_corner).await {
                Some((_, mistake)) if hindsight == Hindsight::Ignore => Verdict::Mistake(mistake),
                Some((loss, mistake)) => weigh(loss, mistake, &self.moves[*place..]),
                None if bots_move(before).await == Some(played.direction) => Verdict::Best,
                None => Verdict::Good,
            };
            let number = before.moves() / before.players().len() as u32 + 1;
            Judgement { seat: played.seat, number, start: *index, played, verdict }
        })
    }

    fn has_mistake_named<'a>(game: &'a Game, _seat: Seat, name: &'a str) -> Work<'a, bool> {
        Box::pin(async move {
            let mut moves = Direction::ALL.iter().filter_map(|&it| Move::new(game, it));
            match moves.find(|made| made.to_string() == name) {
                Some(made) => mistakes::find(game, &made, true).await.is_some(),
                None => false,
            }
        })
    }
}

/// Whether the moves that were really made, from the suspect one on, excuse it.
fn weigh(loss: Loss, mistake: Mistake<Move>, later: &[Move]) -> Verdict<Move> {
    let (first, last) = (&later[0], &later[later.len() - 1]);
    let span = if loss == Loss::Corner { RECOVERY } else { mistake.played.len() };
    let own = &later[..later.len().min(span)];
    let is_complete = own.len() == span || last.after.is_over();
    let is_excused = match loss {
        // A rival may miss the win.
        Loss::Game => is_complete && first.after.players().len() > 1 && !last.defeats(first.seat),
        Loss::Corner => {
            own.iter().any(|it| corners(it.after.board()) & corners(&first.before) != 0)
        }
        Loss::Points => is_complete && gain(own) >= gain(&mistake.better),
    };
    match (is_excused, is_complete) {
        (true, _) => Verdict::Excused,
        (false, true) => Verdict::Mistake(mistake),
        (false, false) => Verdict::Unknown,
    }
}

async fn bots_move(game: &Game) -> Option<Direction> {
    let values = match game.players() {
        [_] => evaluate_solo(game.board(), game.options().merge, GLANCE).await,
        _ => evaluate_duel(game, Budget { moves: SPAN as u32, ..GLANCE }).await,
    };
    Some(values.best()?.0)
}
