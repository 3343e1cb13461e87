//! Spaced repetition of a player's mistakes, and grading an attempt at one.

use jiff::ToSpan;
use jiff::civil::Date;

use crate::app::review::coached::{Coached, MoveOf};
use crate::bots::coach::{self, Hindsight, Judgement};
use crate::sim::{Config, Digest, Order, Seat, Timeline};
use crate::store::{Exercise, Mistakes};

/// The days until a position returns, after it is solved once, twice in a row, and so on.
pub(crate) const INTERVALS: [i32; 5] = [1, 3, 7, 21, 60];
/// The most positions in one session.
pub(crate) const SESSION_LENGTH: usize = 10;

/// Records a first try. An early success is counted, but does not move the due date.
pub(crate) fn reschedule(exercise: &mut Exercise, is_solved: bool, today: Date) {
    exercise.tries = exercise.tries.saturating_add(1);
    exercise.solved = exercise.solved.saturating_add(is_solved.into());
    if !is_solved {
        (exercise.streak, exercise.due) = (0, today);
    } else if exercise.due <= today {
        let days = INTERVALS[usize::from(exercise.streak).min(INTERVALS.len() - 1)];
        (exercise.streak, exercise.due) =
            (exercise.streak.saturating_add(1), today.saturating_add(days.days()));
    }
}

/// The positions that are due, the most overdue first. With none due, those that come next.
pub(crate) fn next_session(exercises: &[Exercise], today: Date) -> Vec<Exercise> {
    let has_due = exercises.iter().any(|it| it.due <= today);
    let mut chosen: Vec<&Exercise> =
        exercises.iter().filter(|it| it.due <= today || !has_due).collect();
    chosen.order_by_key(|it| (it.due, it.tries));
    chosen.into_iter().take(SESSION_LENGTH).cloned().collect()
}

pub(super) fn digest<G: Coached>(state: &G) -> String {
    format!("{:016x}", Digest::of(|digest| state.digest(digest)))
}

/// The game at an exercise's position.
pub(crate) fn position<G: Coached>(
    mistakes: &Mistakes,
    exercise: &Exercise,
) -> Result<Timeline<G>, String> {
    let mut game = mistakes.load::<G>(exercise).map_err(|cause| cause.to_string())?;
    game.seek_move(exercise.start);
    game.take_over();
    let (state, seat) = (game.state(), Seat(exercise.seat));
    let can_move = seat.0 < game.config().seats()
        && G::is_human(game.config(), seat)
        && state.to_move().is_none_or(|it| it == seat);
    match can_move && digest(state) == exercise.digest {
        true => Ok(game),
        false => Err(format!("{} no longer has this position", exercise.record)),
    }
}

/// The coach's verdict on the first move that a seat has made since the move `start`.
pub(crate) async fn grade<G: Coached>(
    mut game: Timeline<G>,
    start: usize,
    seat: Seat,
) -> Option<Judgement<MoveOf<G>>> {
    game.seek_move(start);
    let judgements = coach::review::<G, G::Coach>(&mut game, Hindsight::Ignore, |_, _| {}).await;
    judgements.into_iter().find(|it| it.seat == seat)
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    fn exercise(due: Date) -> Exercise {
        let [record, digest, played] = Default::default();
        Exercise {
            record,
            start: 0,
            seat: 0,
            digest,
            played,
            due,
            streak: 0,
            tries: 0,
            solved: 0,
            retired: false,
        }
    }

    #[test]
    fn each_success_on_the_day_puts_a_position_further_off_and_a_miss_brings_it_back() {
        let mut position = exercise(date(2027, 1, 1));
        let gaps = [(); 6].map(|()| {
            let today = position.due;
            reschedule(&mut position, true, today);
            (position.due - today).get_days()
        });
        assert_eq!(gaps, [1, 3, 7, 21, 60, 60]);

        let (due, early) = (position.due, date(2027, 5, 1));
        reschedule(&mut position, true, early);
        assert_eq!(position.due, due);
        reschedule(&mut position, false, early);
        assert_eq!(
            (position.due, position.streak, position.solved, position.tries),
            (early, 0, 7, 8)
        );
    }

    #[test]
    fn a_session_takes_what_is_due_or_else_what_comes_next() {
        let all: Vec<Exercise> = (1..=14).rev().map(|day| exercise(date(2027, 1, day))).collect();
        let days =
            |today: Date| Vec::from_iter(next_session(&all, today).iter().map(|it| it.due.day()));
        assert_eq!(days(date(2027, 1, 3)), [1, 2, 3]);
        assert_eq!(days(date(2026, 1, 1)), Vec::from_iter(1..=10));
    }
}
