//! The analysis of a game, and how `replay --review` prints it.

use std::fmt::Write;

use serde_json::{Value, json};

use super::coached::{Coached, MoveOf, MoveTime, TimeSpent};
use super::time::Seconds;
use crate::bots::coach::{self, Grade, Hindsight, Judgement, Move, worst_first};
use crate::host::finish;
use crate::session::name_of;
use crate::sim::{Counted, Timeline, capitalised};
use crate::store::{Archive, FileError, RecordFile};

pub(super) struct Analysis<G: Coached> {
    pub(super) judgements: Vec<Judgement<MoveOf<G>>>,
    pub(super) time: Option<TimeSpent>,
}

impl<G: Coached> Analysis<G> {
    pub(super) async fn of(
        mut timeline: Timeline<G>,
        archive: Archive,
        progress: impl FnMut(usize, usize),
    ) -> Self {
        timeline.seek_move(0);
        let time = G::time_spent(&timeline, &archive);
        let review = coach::review::<G, G::Coach>(&mut timeline, Hindsight::Use, progress);
        Self { judgements: review.await, time }
    }

    pub(super) fn time_of(&self, at: usize) -> Option<MoveTime> {
        self.time.as_ref()?.by_move.get(self.judgements[at].start).copied()
    }

    /// The comment on a move. In a race, a good move gets its time and extra keys instead.
    pub(super) fn sentence(&self, at: usize) -> String {
        let judgement = &self.judgements[at];
        let Some(time) = self.time_of(at).filter(|_| judgement.mistake().is_none()) else {
            return judgement.sentence().to_owned();
        };
        let seconds = Seconds(time.ticks.into());
        match Counted(time.needless_keys.into(), "key") {
            Counted(0, _) => format!("This {} took {seconds:.2} s.", G::NOUN),
            keys => format!("This {} took {seconds:.2} s, with {keys} too many.", G::NOUN),
        }
    }

    /// Such as `Piece 12`.
    pub(super) fn label(&self, at: usize) -> String {
        capitalised(format_args!("{} {}", G::NOUN, self.judgements[at].number))
    }

    pub(super) fn has_several_seats(&self) -> bool {
        self.judgements.iter().any(|it| it.seat != self.judgements[0].seat)
    }

    fn json(&self) -> Value {
        let entry = |(at, judgement): (usize, &Judgement<MoveOf<G>>)| {
            let (mistake, time) = (judgement.mistake(), self.time_of(at));
            json!({
                "number": judgement.number,
                "seat": judgement.seat.0,
                "move": judgement.played.to_string(),
                "grade": judgement.grade().map(Grade::name),
                "reason": mistake.map(|it| &it.reason),
                "cost": mistake.map(|it| &it.cost),
                "played": mistake.map(|it| Move::report(&it.played)),
                "better": mistake.map(|it| Move::report(&it.better)),
                "ticks": time.map(|it| it.ticks),
                "needless_keys": time.map(|it| it.needless_keys),
            })
        };
        let moves = Vec::from_iter(self.judgements.iter().enumerate().map(entry));
        json!({ "game": G::NAME, "moves": moves })
    }

    fn write_text(&self, timeline: &Timeline<G>, out: &mut String) -> std::fmt::Result {
        let (mistakes, has_names) = (worst_first(&self.judgements), self.has_several_seats());
        for &(at, mistake) in &mistakes {
            let judgement = &self.judgements[at];
            if has_names {
                write!(out, "{:#}, ", name_of(timeline, judgement.seat))?;
            }
            let grade = judgement.grade().map_or("", Grade::name);
            writeln!(out, "{}: {grade}. {}", self.label(at), mistake.reason)?;
            for (title, line) in [("Played", &mistake.played), ("Better", &mistake.better)] {
                let moves = Vec::from_iter(line.iter().map(ToString::to_string)).join("; ");
                writeln!(out, "  {title}: {moves} ({})", Move::summary(line))?;
            }
        }
        for (activity, ticks) in self.time.iter().flat_map(|it| it.by_activity) {
            writeln!(out, "{activity}: {} s", Seconds(ticks.into()))?;
        }
        let moves = Counted(self.judgements.len() as u64, G::NOUN);
        write!(out, "{} in {moves}", Counted(mistakes.len() as u64, "mistake"))?;
        match self.judgements.iter().filter(|it| it.grade().is_none()).count() {
            0 => Ok(()),
            count => write!(out, "; the record ends too soon to judge {count}"),
        }
    }
}

/// The review of a record, as text or JSON. `progress` is told how many moves are done, of how many.
pub(crate) fn print<G: Coached>(
    file: &RecordFile,
    archive: &Archive,
    as_json: bool,
    progress: &dyn Fn(usize, usize),
) -> Result<String, FileError> {
    let (timeline, mut text) = (file.load::<G>()?, String::new());
    let analysis = finish(Analysis::of(timeline.clone(), archive.clone(), progress));
    if as_json {
        return Ok(analysis.json().to_string());
    }
    analysis.write_text(&timeline, &mut text).expect("a string takes any text");
    Ok(text)
}
