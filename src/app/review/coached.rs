//! What the review needs from a game that has a coach.

use crate::bots::coach::{Coach, Judgement};
use crate::gfx::{Canvas, Rect};
use crate::session::{Game, Launch, Takeover};
use crate::sim::{Seat, Tick, Timeline};
use crate::store::Archive;

pub(crate) type MoveOf<G> = <<G as Coached>::Coach as Coach<G>>::Move;

pub(crate) trait Coached: Game {
    type Coach: Coach<Self>;

    /// What the game calls a move, such as `piece`.
    const NOUN: &'static str;

    /// How many moves a seat has finished.
    fn moves_made(&self, seat: Seat) -> u32;

    /// Whether the mistakes of a game with these options go into "Your mistakes".
    fn is_worth_drilling(_config: &Self::Config) -> bool {
        true
    }

    /// The launch options that make the view show `line` as advice during play.
    fn advice(seat: Seat, line: &[MoveOf<Self>]) -> Self::Extras;

    /// Draws the board after `moves`, starting from the position in which `played` was made.
    fn draw_line(canvas: &mut Canvas, area: Rect, played: &MoveOf<Self>, moves: &[MoveOf<Self>]);

    /// `None` unless the game is played against the clock.
    fn time_spent(_timeline: &Timeline<Self>, _archive: &Archive) -> Option<TimeSpent> {
        None
    }
}

/// Where the time of a race went.
pub(crate) struct TimeSpent {
    /// For each move, as [`Timeline::seek_move`] counts them.
    pub(crate) by_move: Vec<MoveTime>,
    /// They add up to the game's time.
    pub(crate) by_activity: [(&'static str, Tick); 4],
    pub(crate) segments: Vec<Segment>,
    /// A sentence on the moves beyond the fewest that reach the goal.
    pub(crate) extra_moves: Option<String>,
}

#[derive(Clone, Copy)]
pub(crate) struct MoveTime {
    pub(crate) ticks: Tick,
    /// The keys beyond the fewest that make the move.
    pub(crate) needless_keys: u32,
}

/// The part of a race between two splits.
pub(crate) struct Segment {
    /// Such as `11-20`.
    pub(crate) label: String,
    pub(crate) ticks: Tick,
    /// The same segment's time in the personal best.
    pub(crate) best: Option<Tick>,
}

/// Launches the game from just before a move, with the coach's advice for it.
pub(crate) fn take_over<G: Coached>(
    mut timeline: Timeline<G>,
    judgement: &Judgement<MoveOf<G>>,
) -> Launch<G> {
    timeline.seek_move(judgement.start);
    let (played, better) =
        (&judgement.played, judgement.mistake().map_or(&[][..], |it| &it.better));
    let note = match better.first() {
        Some(first) => format!("Better: {first}. You played {played}."),
        None => format!("You played {played}."),
    };
    let extras = G::advice(judgement.seat, better);
    let launch = Launch::taking_over(timeline);
    Launch { extras, takeover: Some(Takeover { start: launch.timeline.clone(), note }), ..launch }
}
