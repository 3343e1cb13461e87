//! Scans a player's replays for mistakes, and rechecks those that an older coach found.

use std::mem;

use jiff::civil::Date;

use super::schedule::{self, SESSION_LENGTH, digest};
use crate::app::review::coached::{Coached, MoveOf};
use crate::bots::coach::{self, Coach, Hindsight, Judgement, worst_first};
use crate::host::{Reporter, yield_now};
use crate::session::People;
use crate::sim::{Config, Seat, Timeline};
use crate::store::{Archive, Examined, Exercise, Mistakes, Origin, StoredGame};

/// The most positions from one seat of one game.
const PER_GAME: usize = 3;
/// How many new replays a scan reads even if a full session is already due.
const LATEST_GAMES: usize = 5;

/// How far [`scan`] has got.
#[derive(Clone, Default)]
pub(crate) struct ScanResult {
    pub(crate) exercises: Vec<Exercise>,
    /// How many games have been scanned, and how many are left.
    pub(crate) done: usize,
    pub(crate) left: usize,
}

/// Rechecks every position that an older coach found. Then scans new replays, the latest first,
/// until enough positions are due for a session.
///
/// It reports progress before each game. It stores the positions of everyone who played here, but
/// returns only the first player's.
pub(crate) async fn scan<G: Coached>(
    archive: Archive,
    people: People,
    reporter: Reporter<ScanResult>,
) -> ScanResult {
    archive.complete().await;
    let (mistakes, today) = (Mistakes::of(G::NAME, &archive), archive.home.today());
    let own_seat = |game: &StoredGame| people.own_seat(game, &game.origin(&people.names).seats);
    // A position without its record is reported when it is tried.
    let own = |game: Option<&StoredGame>, mut positions: Vec<Exercise>| {
        positions
            .retain(|it| !it.retired && game.is_none_or(|game| own_seat(game) == Some(it.seat)));
        positions
    };
    let (mut schedule, mut scanned) = (mistakes.schedule().await, ScanResult::default());
    let mut replays = archive.replays(|card| card.game == G::NAME);
    replays.retain(|it| it.has_card);
    let mut waiting = Vec::new();
    for (record, Examined { is_current, copy, positions }) in &mut schedule {
        if *is_current {
            scanned.exercises.extend(own(copy.as_ref(), mem::take(positions)));
        } else if !positions.is_empty() {
            let at = replays.iter().position(|it| it.file_name() == *record);
            waiting.push((record.clone(), at.map(|at| replays.remove(at))));
        }
    }
    let least = waiting.len() + LATEST_GAMES;
    replays.retain(|it| {
        schedule.get(&it.file_name()).is_none_or(|it| !it.is_current) && own_seat(it).is_some()
    });
    waiting.extend(replays.into_iter().map(|it| (it.file_name(), Some(it))));

    scanned.left = waiting.len();
    for (record, replay) in waiting {
        let due = scanned.exercises.iter().filter(|it| it.due <= today).count();
        if scanned.done >= least && due >= SESSION_LENGTH {
            break;
        }
        reporter.report(scanned.clone());
        yield_now().await;
        let earlier = schedule.remove(&record);
        let is_new = earlier.is_none();
        let (copy, mut positions) = earlier.map(|it| (it.copy, it.positions)).unwrap_or_default();
        let game = replay.as_ref().and_then(|it| archive.open(&it.id).ok()?.load::<G>().ok());
        if let Some((replay, mut game)) = replay.as_ref().zip(game) {
            let (origin, old) = (replay.origin(&people.names), positions.len());
            examine(&mut game, origin, is_new, &mut positions, &record, today).await;
            let new = positions.split_off(old).into_iter();
            positions.extend(
                new.filter(|it| scanned.exercises.iter().all(|old| old.digest != it.digest)),
            );
            if positions.len() > old {
                game.seek_move(positions.iter().map(|it| it.start).max().unwrap_or(0));
                mistakes.keep_record(replay, &game);
            }
        } else {
            for position in &mut positions {
                judge_by_name::<G>(&mistakes, position).await;
            }
        }
        scanned.exercises.extend(own(replay.as_deref().or(copy.as_ref()), positions.clone()));
        mistakes.note(&record, positions);
        (scanned.done, scanned.left) = (scanned.done + 1, scanned.left - 1);
    }
    ScanResult { left: 0, ..scanned }
}

/// Retires the positions that no longer count as mistakes, and adds those of unscanned seats.
async fn examine<G: Coached>(
    game: &mut Timeline<G>,
    Origin { mut seats, first_move, .. }: Origin,
    is_new: bool,
    positions: &mut Vec<Exercise>,
    record: &str,
    today: Date,
) {
    let config = game.config();
    let people = Seat::first(config.seats()).filter(|&seat| G::is_human(config, seat)).count();
    // Version 1 of the coach scanned one seat, which among several people may be the wrong one.
    // That seat gets no new positions, or those that the player removed would come back.
    let is_unseen = |seat: u8| is_new || (people > 1 && positions.iter().all(|it| it.seat != seat));
    seats.retain(|&seat| G::is_worth_drilling(config) && is_unseen(seat));
    if seats.is_empty() && positions.is_empty() {
        return;
    }
    game.seek_move(first_move);
    let judgements = coach::review::<G, G::Coach>(game, Hindsight::Use, |_, _| {}).await;
    for position in positions.iter_mut() {
        let mut mistakes = judgements.iter().filter(|it| it.mistake().is_some());
        position.retired =
            !mistakes.any(|it| (it.start, it.seat.0) == (position.start, position.seat));
    }
    for seat in seats {
        let own: Vec<Judgement<MoveOf<G>>> =
            judgements.iter().filter(|it| it.seat.0 == seat).cloned().collect();
        // Mistakes in a row come from panic or giving up, so only the first is worth practising.
        let is_first = |&at: &usize| at == 0 || own[at - 1].mistake().is_none();
        for at in worst_first(&own).into_iter().map(|(at, _)| at).filter(is_first).take(PER_GAME) {
            game.seek_move(own[at].start);
            positions.push(Exercise {
                record: record.to_owned(),
                start: own[at].start,
                seat,
                digest: digest(game.state()),
                played: own[at].played.to_string(),
                due: today,
                streak: 0,
                tries: 0,
                solved: 0,
                retired: false,
            });
        }
    }
}

/// Once the replay is deleted, only the move's notation is left to recheck it by.
async fn judge_by_name<G: Coached>(mistakes: &Mistakes, position: &mut Exercise) {
    if let Ok(game) = schedule::position::<G>(mistakes, position) {
        position.retired =
            !G::Coach::has_mistake_named(game.state(), Seat(position.seat), &position.played).await;
    }
}
