//! The line under a result's headline.

use crate::app::top_ten::shown;
use crate::session::{Ending, Game, MatchEnd, Outcome, Session, Verdict, name_of, side_name};
use crate::sim::{Config, Seat, SeatSet, Teams};
use crate::store::TOP;

/// Turns a round's outcome into its match's, and returns the remark.
pub(super) fn describe_early_end<G: Game>(
    end: MatchEnd,
    outcome: &mut Outcome,
    session: &Session<G>,
) -> String {
    let MatchEnd::Walkover(winner) = end else {
        return "The match has ended with no winner".to_owned();
    };
    let timeline = session.timeline();
    outcome.verdict = session.verdict_here(G::teams(timeline.config()).allies(winner));
    outcome.headline = format!("{} wins the match", side_name(timeline, winner));
    "Nobody else is left in it".to_owned()
}

/// Who has won how many matches, once a rematch has ended.
pub(super) fn tally<G: Game>(session: &Session<G>) -> Option<String> {
    let timeline = session.timeline();
    let name = |seat: Seat, is_by_team: bool| match is_by_team {
        true => side_name(timeline, seat),
        false => name_of(timeline, seat).to_string(),
    };
    let (count, teams) = (timeline.config().seats(), G::teams(timeline.config()));
    describe_tally(count, teams, session.match_winners(), &|seat| session.tally(seat), &name)
}

fn describe_tally(
    count: u8,
    teams: Teams,
    winners: SeatSet,
    wins: &dyn Fn(Seat) -> u32,
    name: &dyn Fn(Seat, bool) -> String,
) -> Option<String> {
    // In a room, team-mates may have won earlier matches apart.
    let is_by_team =
        Seat::first(count).all(|seat| teams.allies(seat).iter().all(|it| wins(it) == wins(seat)));
    let sides: Vec<Seat> =
        if is_by_team { teams.sides(count).collect() } else { Seat::first(count).collect() };
    // Of many players, only those who have won fit the line.
    let listed = sides.iter().filter(|&&it| sides.len() <= 2 || wins(it) > 0);
    let entries: Vec<String> =
        listed.map(|&it| format!("{} by {}", wins(it), name(it, is_by_team))).collect();
    let won_earlier = |seat: Seat| wins(seat) > u32::from(winners.contains(seat));
    Seat::first(count).any(won_earlier).then(|| format!("Matches won: {}", entries.join(", ")))
}

/// Whether an opponent has won. The score still counts, but it is nothing to celebrate.
pub(super) fn is_defeat<G: Game>(ending: &Ending, session: &Session<G>) -> bool {
    ending.outcome.verdict == Verdict::Lost && session.timeline().config().seats() > 1
}

pub(super) fn remark<G: Game>(ending: &Ending, session: &Session<G>) -> String {
    let marks = session.timeline().marks();
    let best = ending
        .outcome
        .scores
        .iter()
        .zip(&ending.standings)
        .min_by_key(|(_, standing)| standing.rank);
    match best.map(|(score, standing)| (&score.table, standing.rank, &standing.leader)) {
        _ if session.is_online() && ending.has_next_round => {
            "The next round starts in a moment".to_owned()
        }
        None if marks.assisted => "Played with hints, so it stays off the score tables".to_owned(),
        None if marks.rewound && !G::UNDO_IS_FREE => {
            "Rewound, so it stays off the score tables".to_owned()
        }
        None => "The replay is kept".to_owned(),
        Some((table, 0, _)) if is_defeat(ending, session) => format!("Number 1 in {table}"),
        Some((table, 0, Some(old))) => format!("★ The best in {table}, beating {} ★", shown(old)),
        Some((table, 0, None)) => format!("★ The first result in {table} ★"),
        Some((table, rank, Some(leader))) if rank >= TOP => {
            format!("The best in {table} is {}, by {}", shown(leader), leader.name)
        }
        Some((table, rank, _)) => format!("Number {} in {table}", rank + 1),
    }
}
