//! Judging a game, move by move.
//!
//! A move is a mistake only if it leads to a measurably worse board than another move does, after
//! the same number of moves, and if the player's next moves did not make up for it. A bot's
//! evaluation can excuse a move, but is never enough to call it a mistake.

use std::cmp::Reverse;
use std::fmt::Display;
use std::ops::Range;

use crate::host::{Work, yield_now};
use crate::sim::{Entry, Order, Rules, Seat, Tick, Timeline, named_enum};

named_enum! {
    /// How good a move was.
    pub enum Grade {
        /// The bot's own move.
        Best = "best",
        Good = "good",
        Mistake = "mistake",
        Blunder = "blunder",
    }
}

/// A move, which displays as a few words. A line is some moves in a row, and is never empty.
pub trait Move: Clone + Display + Send + Sync + 'static {
    /// What can be counted at the end of a line, in a few words.
    fn summary(line: &[Self]) -> String;

    /// A line as `replay --review --json` prints it.
    fn report(line: &[Self]) -> serde_json::Value;
}

/// What a move lost, with two lines of equal length that show it.
#[derive(Clone, Debug)]
pub struct Mistake<M> {
    /// A sentence or two for the player.
    pub reason: String,
    /// For a list, such as `2 holes`.
    pub cost: String,
    /// Ranks the mistakes of one game.
    pub(crate) severity: u64,
    pub is_blunder: bool,
    pub played: Vec<M>,
    pub better: Vec<M>,
}

#[derive(Clone, Debug)]
pub enum Verdict<M> {
    Best,
    Good,
    /// It looks like a mistake, but the player went on to do as well.
    Excused,
    /// It looks like a mistake, but the record ends too soon to tell.
    Unknown,
    Mistake(Mistake<M>),
}

/// What a coach thinks of a move.
#[derive(Clone, Debug)]
pub struct Judgement<M> {
    pub seat: Seat,
    /// Among the seat's moves, from 1.
    pub number: u32,
    /// Where it began, as [`Timeline::seek_move`] counts.
    pub start: usize,
    pub played: M,
    pub verdict: Verdict<M>,
}

impl<M> Judgement<M> {
    pub fn mistake(&self) -> Option<&Mistake<M>> {
        if let Verdict::Mistake(mistake) = &self.verdict { Some(mistake) } else { None }
    }

    pub fn grade(&self) -> Option<Grade> {
        match &self.verdict {
            Verdict::Best => Some(Grade::Best),
            Verdict::Good | Verdict::Excused => Some(Grade::Good),
            Verdict::Unknown => None,
            Verdict::Mistake(mistake) if mistake.is_blunder => Some(Grade::Blunder),
            Verdict::Mistake(_) => Some(Grade::Mistake),
        }
    }

    pub fn sentence(&self) -> &str {
        match &self.verdict {
            Verdict::Best => "The coach would play the same.",
            Verdict::Good => "The coach sees nothing wrong with this move.",
            Verdict::Excused => "It looked like a mistake, but the next moves made it work.",
            Verdict::Unknown => "The replay ends too soon to judge this move.",
            Verdict::Mistake(mistake) => &mistake.reason,
        }
    }
}

/// A part of a record, from the start of one move of the game to the start of the next.
pub struct RecordedMove<'a, R: Rules> {
    /// As [`Timeline::seek_move`] counts.
    pub index: usize,
    pub before: R,
    pub ticks: Range<Tick>,
    pub entries: &'a [Entry<R::Command>],
}

/// Whether the moves that follow one have a say in its verdict.
#[derive(Clone, Copy, PartialEq)]
pub enum Hindsight {
    Use,
    /// For an exercise, in which one move is all there is.
    Ignore,
}

/// Reads a whole record, and then judges the moves that people made in it.
pub trait Coach<R: Rules>: Default + Send + 'static {
    type Move: Move;

    fn read(&mut self, recorded: RecordedMove<'_, R>);

    /// How many moves it has read.
    fn count(&self) -> usize;

    fn judge(&mut self, at: usize, hindsight: Hindsight) -> Work<'_, Judgement<Self::Move>>;

    /// Whether a move that displays as `name` is a mistake in this position, without hindsight.
    fn has_mistake_named<'a>(game: &'a R, seat: Seat, name: &'a str) -> Work<'a, bool>;
}

/// Judges every move from the cursor on. `progress` is told how many are done, and of how many.
pub async fn review<R: Rules, C: Coach<R>>(
    timeline: &mut Timeline<R>,
    hindsight: Hindsight,
    mut progress: impl FnMut(usize, usize),
) -> Vec<Judgement<C::Move>> {
    let mut coach = C::default();
    for index in timeline.moves_begun().saturating_sub(1)..timeline.move_count() {
        let (before, from, applied) =
            (timeline.state().clone(), timeline.now(), timeline.entries().len());
        if !timeline.redo() {
            break;
        }
        let (ticks, entries) = (from..timeline.now(), &timeline.entries()[applied..]);
        coach.read(RecordedMove { index, before, ticks, entries });
        yield_now().await;
    }
    let mut judgements = Vec::with_capacity(coach.count());
    for at in 0..coach.count() {
        progress(at, coach.count());
        judgements.push(coach.judge(at, hindsight).await);
        yield_now().await;
    }
    judgements
}

/// The mistakes among some judgements, with their places, the worst first.
pub fn worst_first<M>(judgements: &[Judgement<M>]) -> Vec<(usize, &Mistake<M>)> {
    let mistakes = judgements.iter().enumerate().filter_map(|(at, it)| Some((at, it.mistake()?)));
    let mut mistakes: Vec<(usize, &Mistake<M>)> = mistakes.collect();
    mistakes.order_by_key(|(_, mistake)| Reverse((mistake.is_blunder, mistake.severity)));
    mistakes
}
