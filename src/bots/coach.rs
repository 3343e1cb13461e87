//! Judging a finished game, move by move.

use std::fmt::Display;
use std::ops::ControlFlow;

use crate::sim::{Entry, Rules, Seat, Timeline};

/// How many of the costliest moves a review lists.
const MISTAKES: usize = 3;

/// One move of a game, from its start to the start of the next.
pub(crate) struct Played<'a, R: Rules> {
    pub(crate) before: &'a R,
    pub(crate) entries: &'a [Entry<R::Command>],
    pub(crate) events: &'a [R::Event],
}

/// What a coach thinks of a move.
#[derive(Clone, Debug)]
pub(crate) struct Judgement<M> {
    pub(crate) seat: Seat,
    /// How well the game stands for seat 0 after the move. Only the shape of the curve is shown.
    pub(crate) standing: f32,
    /// How much worse the move was than `better`; 0 if it was the best.
    pub(crate) cost: f32,
    pub(crate) played: M,
    pub(crate) better: M,
}

/// A bot that can compare a player's move with its own.
pub(crate) trait Coach<R: Rules>: Send + 'static {
    /// A move, which displays as a few words.
    type Move: Clone + Display + Send;

    /// `None` for a stretch of play that holds nothing to judge.
    fn judge(&mut self, played: &Played<'_, R>) -> Option<Judgement<Self::Move>>;
}

/// A whole game as a coach saw it. Moves are numbered as [`Timeline::seek_move`] counts them.
pub(crate) struct Review<M> {
    pub(crate) standings: Vec<(usize, f32)>,
    /// The costliest first.
    pub(crate) mistakes: Vec<(usize, Judgement<M>)>,
}

/// Judges every move. `progress` is told how many are done, and may call the review off.
pub(crate) fn review<R: Rules, C: Coach<R>>(
    mut timeline: Timeline<R>,
    mut coach: C,
    is_human: impl Fn(Seat) -> bool,
    mut progress: impl FnMut(usize) -> ControlFlow<()>,
) -> Review<C::Move> {
    let mut review = Review { standings: Vec::new(), mistakes: Vec::new() };
    timeline.seek_move(0);
    for index in 0..timeline.move_count() {
        let (before, applied) = (timeline.state().clone(), timeline.entries().len());
        if progress(index).is_break() || !timeline.redo() {
            break;
        }
        let entries = &timeline.entries()[applied..];
        let played = Played { before: &before, entries, events: timeline.events() };
        let Some(judgement) = coach.judge(&played) else { continue };
        review.standings.push((index, judgement.standing));
        if judgement.cost > 0.0 && is_human(judgement.seat) {
            review.mistakes.push((index, judgement));
            review.mistakes.sort_by(|(_, a), (_, b)| b.cost.total_cmp(&a.cost));
            review.mistakes.truncate(MISTAKES);
        }
    }
    review
}
