//! Hints, and the judging of moves for a review.

use super::bot::taste_for;
use super::search::{Budget, Search};
use super::{Bot, Choice, Level, Move, Situation};
use crate::bots::coach::{self, Judgement, Played};
use crate::bots::thinker::Thinker;
use crate::rules::tetris::{EventKind, Tetris};
use crate::sim::Seat;

/// Small enough to review a thousand pieces in about a second.
const BUDGET: Budget = Budget { depth: 4, width: 32 };
/// The worst that a position is shown to stand, so that a top-out does not flatten the graph.
const HOPELESS: i32 = -8000;
/// A move this close to the best is a matter of taste.
const TOLERANCE: i32 = 100;
const POINTS_PER_ROW: f32 = 100.0;

/// A thread that answers each situation with the top level's move.
pub(crate) fn hinter() -> Thinker<Situation, Option<Choice>> {
    let mut bot = Bot::new(Level::Master, 0);
    Thinker::spawn(move |situation: Situation| bot.choose(&situation))
}

/// Compares each piece's place with the best, looking equally far ahead from both.
#[derive(Debug, Default)]
pub(crate) struct Coach {
    search: Search,
    /// How each well stood after its latest move.
    standings: [i32; 2],
    /// What each player saw when their piece arrived, and whether they have held since.
    arrivals: [Option<(Situation, bool)>; 2],
}

impl Coach {
    /// The value of the move played, the best move, and its value.
    fn compare(&mut self, situation: &Situation, played: Choice) -> Option<(i32, Choice, i32)> {
        let taste = taste_for(situation, Level::Master);
        let choices = self.search.choices(situation);
        let choices: Vec<(Choice, i32)> = choices.into_iter().map(|choice| (choice, 0)).collect();
        let (best, _) = self.search.best(situation, &choices, taste, BUDGET)?;
        let mut value = |choice: Choice| {
            let (_, value) = self.search.best(situation, &[(choice, 0)], taste, BUDGET)?;
            Some(value)
        };
        Some((value(played)?, best, value(best)?))
    }
}

impl coach::Coach<Tetris> for Coach {
    type Move = Move;

    fn judge(&mut self, played: &Played<'_, Tetris>) -> Option<Judgement<Move>> {
        let config = played.before.config();
        for (arrival, seat) in self.arrivals.iter_mut().zip([Seat(0), Seat(1)]) {
            let now = Situation::of(played.before, seat);
            let is_known = |(then, _): &(Situation, bool)| {
                now.as_ref().is_some_and(|now| (now.locked, now.board) == (then.locked, then.board))
            };
            if !arrival.as_ref().is_some_and(is_known) {
                *arrival = now.map(|now| (now, false));
            }
        }
        let mut judgement = None;
        for event in played.events.iter().filter(|event| config.is_human(event.seat)) {
            let arrival = &mut self.arrivals[event.seat.index()];
            match event.kind {
                EventKind::Held => arrival.iter_mut().for_each(|(_, held)| *held = true),
                // The player has edited the position, so it is not the one that was seen.
                EventKind::Painted(_) | EventKind::Wiped => *arrival = None,
                EventKind::Locked { id, pose, clear, .. } => {
                    let Some((situation, holds)) = arrival.take() else { continue };
                    let choice = Choice { holds, id, pose, spin: clear.spin };
                    judgement = self.weigh(event.seat, &situation, choice).or(judgement);
                }
                _ => {}
            }
        }
        judgement
    }
}

impl Coach {
    fn weigh(&mut self, seat: Seat, seen: &Situation, played: Choice) -> Option<Judgement<Move>> {
        let expected = if played.holds { seen.swapped()? } else { seen.queue[0] };
        if expected != played.id {
            return None;
        }
        let (value, better, best) = self.compare(seen, played)?;
        let cost = (best - value).min(-HOPELESS);
        let is_mistake = cost > TOLERANCE && best > HOPELESS * 10;
        self.standings[seat.index()] = value.max(HOPELESS);
        let named = |choice: Choice| Move { choice, piece: seen.pieces[choice.id].clone() };
        Some(Judgement {
            seat,
            standing: (self.standings[0] - self.standings[1]) as f32 / POINTS_PER_ROW,
            cost: if is_mistake { cost as f32 / POINTS_PER_ROW } else { 0.0 },
            played: named(played),
            better: named(if is_mistake { better } else { played }),
        })
    }
}
