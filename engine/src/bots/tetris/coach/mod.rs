//! The Tetris coach.

mod cells;
mod hindsight;
mod line;
mod mistakes;
mod turns;

pub use self::cells::Cells;
use self::hindsight::HORIZON;
pub use self::line::Move;
use self::mistakes::Examiner;
use self::turns::{Arrival, Reader, Turn};
use super::bot::weights_for;
use super::search::{Budget, Search};
use super::{Level, Situation};
use crate::bots::coach::{self, Hindsight, Judgement, RecordedMove, Verdict};
use crate::host::Work;
use crate::rules::tetris::Tetris;
use crate::sim::Seat;

/// The search that tells the best move from a good one.
const GLANCE: Budget = Budget { depth: 4, width: 16 };

#[derive(Default)]
pub struct Coach {
    search: Search,
    reader: Reader,
}

impl coach::Coach<Tetris> for Coach {
    type Move = Move;

    fn read(&mut self, recorded: RecordedMove<'_, Tetris>) {
        self.reader.read(recorded);
    }

    fn count(&self) -> usize {
        self.reader.turns.len()
    }

    fn judge(&mut self, at: usize, hindsight: Hindsight) -> Work<'_, Judgement<Move>> {
        Box::pin(async move {
            let (search, turns) = (&mut self.search, &self.reader.turns);
            let Turn { arrival, made, last_incoming } = &turns[at];
            let (run, place) = run_around(turns, at);
            let seen_with = |incoming: u8| Situation { incoming, ..made.seen.clone() };
            let (first_incoming, actual) = (arrival.seen.incoming, &run[place..]);
            let first = Move::new(seen_with(first_incoming), made.choice);
            let mut examiner = Examiner { search, arrival, made: first, actual };
            let mut mistake = examiner.mistake().await;
            // Garbage that comes while a piece falls can excuse a move, but cannot make it a mistake.
            if mistake.is_some() && *last_incoming != first_incoming {
                examiner.made = Move::new(seen_with(*last_incoming), made.choice);
                mistake = examiner.mistake().await.and(mistake);
            }
            let verdict = match mistake {
                Some((_, mistake)) if hindsight == Hindsight::Ignore => Verdict::Mistake(mistake),
                Some((loss, mistake)) => hindsight::weigh(loss, mistake, &run, place),
                None if is_bots_move(search, made).await => Verdict::Best,
                None => Verdict::Good,
            };
            Judgement {
                seat: arrival.seat,
                number: arrival.seen.locked + 1,
                start: arrival.index,
                played: made.clone(),
                verdict,
            }
        })
    }

    fn has_mistake_named<'a>(game: &'a Tetris, seat: Seat, name: &'a str) -> Work<'a, bool> {
        Box::pin(async move {
            let Some(arrival) = Arrival::of(game, seat, 0) else { return false };
            let mut search = Search::default();
            for choice in search.choices(&arrival.seen) {
                let mut made = Move::new(arrival.seen.clone(), choice);
                made.tops_out = made.sequel().is_none();
                let (is_named, actual) = (made.to_string() == name, &[made.clone()]);
                let mut examiner =
                    Examiner { search: &mut search, arrival: &arrival, made, actual };
                if is_named && examiner.mistake().await.is_some() {
                    return true;
                }
            }
            false
        })
    }
}

/// A seat's moves before and after one of them, as far as no edit comes between, and its place.
fn run_around(turns: &[Turn], at: usize) -> (Vec<Move>, usize) {
    let own = |it: &&Turn| it.arrival.seat == turns[at].arrival.seat;
    let earlier = turns[..at].iter().rev().filter(own).take(HORIZON);
    let mut run: Vec<Move> = earlier.map(|it| it.made.clone()).collect();
    run.reverse();
    let place = run.len();
    run.extend(turns[at..].iter().filter(own).take(HORIZON).map(|it| it.made.clone()));
    let is_edited = |&at: &usize| run[at - 1].after != run[at].seen.board;
    let start = (1..=place).rfind(is_edited).unwrap_or(0);
    let end = (place + 1..run.len()).find(is_edited).unwrap_or(run.len());
    (run.drain(start..end).collect(), place - start)
}

async fn is_bots_move(search: &mut Search, made: &Move) -> bool {
    let (seen, choices) = (&made.seen, search.choices(&made.seen));
    let best =
        mistakes::best(search, seen, &choices, weights_for(seen, Level::Master), GLANCE).await;
    best.is_some_and(|(best, _)| {
        best.id == made.choice.id && made.piece().coincides(best.pose, made.choice.pose)
    })
}
