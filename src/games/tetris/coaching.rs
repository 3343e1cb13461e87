//! The Tetris coach, and its breakdown of a race's time.

use super::figures::is_race;
use super::game::Flags;
use super::play::review;
use super::results;
use super::splits::milestones;
use crate::app::review::coached::{Coached, MoveTime, Segment, TimeSpent};
use crate::bots::tetris::{Coach, Move};
use crate::gfx::{Canvas, Rect};
use crate::rules::tetris::{
    Command, Config, Control, Event, EventKind, Mode, Outcome, Tetris, WIDTH,
};
use crate::sim::{Counted, Entry, Seat, TICKS_PER_SECOND, Tick, Timeline};
use crate::store::Archive;

const SEAT: Seat = Seat(0);

impl Coached for Tetris {
    type Coach = Coach;

    const NOUN: &'static str = "piece";

    fn moves_made(&self, seat: Seat) -> u32 {
        self.player(seat).stats().pieces
    }

    /// Practice is for trying things out.
    fn is_worth_drilling(config: &Config) -> bool {
        config.mode != Mode::Practice
    }

    fn draw_line(canvas: &mut Canvas, area: Rect, played: &Move, moves: &[Move]) {
        review::draw_line(canvas, area, played, moves);
    }

    fn advice(seat: Seat, line: &[Move]) -> Flags {
        Flags { advice: Some((seat, line.to_vec())), ..Flags::default() }
    }

    fn time_spent(timeline: &Timeline<Self>, archive: &Archive) -> Option<TimeSpent> {
        let config = timeline.config();
        let goal = u32::from(config.goal().filter(|_| is_race(config.mode))?);
        let mut game = timeline.clone();
        game.seek_move(0);
        let (mut by_move, mut activities, mut row_ticks) = (Vec::new(), [0; 4], vec![0]);
        loop {
            let (start, applied, player) =
                (game.now(), game.entries().len(), game.state().player(SEAT));
            let is_moving = [Control::Left, Control::Right].iter().any(|&it| player.is_held(it));
            if !game.redo() {
                break;
            }
            let keys = &game.entries()[applied..];
            let (parts, needless_keys) =
                activities_of(start, game.now(), is_moving, keys, game.events());
            activities.iter_mut().zip(parts).for_each(|(total, part)| *total += part);
            by_move.push(MoveTime { ticks: game.now() - start, needless_keys });
            row_ticks.resize(1 + game.state().player(SEAT).progress() as usize, game.now());
        }
        let best = results::best(config, archive).map(|best| [&[0], &best.splits[..]].concat());
        let [thinking, holding, moving, on_extra_keys] = activities;
        Some(TimeSpent {
            by_move,
            by_activity: [
                ("Deciding each move", thinking),
                ("Deciding to hold", holding),
                ("Moving and dropping", moving),
                ("Extra key presses", on_extra_keys),
            ],
            segments: segments(goal, &row_ticks, &best.unwrap_or_default()),
            extra_moves: extra_pieces(game.state(), goal),
        })
    }
}

/// One piece's ticks: before its first key, up to a hold, moving, and on keys beyond the fewest.
/// Then the number of those keys.
fn activities_of(
    start: Tick,
    end: Tick,
    is_moving: bool,
    entries: &[Entry<Command>],
    events: &[Event],
) -> ([Tick; 4], u32) {
    let hold = entries.iter().rposition(|it| it.command == Command::Hold);
    let (arrival, keys) =
        hold.map_or((start, entries), |at| (entries[at].tick, &entries[at + 1..]));
    let is_key =
        |it: &&Entry<Command>| !matches!(it.command, Command::Release(_) | Command::Handling(_));
    let first_key = match keys.iter().find(is_key) {
        // A direction that was held already has moved the piece from the start.
        _ if is_moving && hold.is_none() => arrival,
        key => key.map_or(end, |it| it.tick),
    };
    let steers = |it: &&Entry<Command>| match it.command {
        Command::Press(control) | Command::Charge(control, _) => control != Control::Soft,
        _ => matches!(it.command, Command::Rotate(_)),
    };
    let presses = keys.iter().filter(steers).count() as Tick;
    let fewest = events.iter().find_map(|event| match event.kind {
        EventKind::FinesseFault(route) => Some(route.steps().count() as Tick),
        _ => None,
    });
    let needless = presses.saturating_sub(fewest.unwrap_or(presses));
    let on_extra_keys = (end - first_key) * needless / presses.max(1);
    (
        [first_key - arrival, arrival - start, end - first_key - on_extra_keys, on_extra_keys],
        needless,
    )
}

/// `own` and `best` give the tick at which each number of rows was reached, from none.
fn segments(goal: u32, own: &[Tick], best: &[Tick]) -> Vec<Segment> {
    let segment = |(from, to): (u32, u32)| {
        let span = |ticks: &[Tick]| Some(ticks.get(to as usize)? - ticks[from as usize]);
        Some(Segment { label: format!("{}-{to}", from + 1), ticks: span(own)?, best: span(best) })
    };
    [0].into_iter().chain(milestones(goal)).zip(milestones(goal)).map_while(segment).collect()
}

fn extra_pieces(game: &Tetris, goal: u32) -> Option<String> {
    let (config, pieces) = (game.config(), game.player(SEAT).stats().pieces);
    let is_plain = config.pieces.is_standard() && config.board.board().is_empty();
    if config.mode != Mode::Sprint || game.outcome() != Some(Outcome::Finished) || !is_plain {
        return None;
    }
    let needed = (goal * WIDTH as u32).div_ceil(4);
    let extra = pieces.saturating_sub(needed);
    let seconds = (extra * game.elapsed()) as f32 / (pieces * TICKS_PER_SECOND) as f32;
    Some(match extra {
        0 => format!("No extra pieces: {needed} is the minimum"),
        _ => format!("{} cost {seconds:.1} s", Counted(extra.into(), "extra piece")),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::MemoryStorage;
    use crate::store::Home;

    #[test]
    fn every_tick_of_a_sprint_is_put_down_to_one_activity() {
        let record = "blockparty record 2\ngame tetris\nmode sprint\nlines 2\nqueue OIOOOO\n\
            10 0 +left\n40 0 -left\n50 0 hard\n\
            70 0 hold\n75 0 +left\n76 0 -left\n80 0 +left\n81 0 -left\n85 0 hard\n\
            90 0 +left\n91 0 -left\n100 0 +right\n101 0 -right\n110 0 hard\n\
            110 0 +right\n110 0 -right\n110 0 +right\n110 0 -right\n120 0 hard\n\
            120 0 +right\n150 0 hard";
        let game = Timeline::<Tetris>::load(record.parse().unwrap()).unwrap();
        let archive = Archive::new(Home::in_memory(MemoryStorage::default()));
        let spent = Tetris::time_spent(&game, &archive).unwrap();
        let by_move = spent.by_move.iter().map(|it| (it.ticks, it.needless_keys));
        assert_eq!(Vec::from_iter(by_move), [(50, 0), (35, 0), (25, 2), (10, 0), (30, 0)]);
        assert_eq!(spent.by_activity.map(|(_, ticks)| ticks), [20, 20, 90, 20]);
        assert_eq!(Vec::from_iter(spent.segments.iter().map(|it| it.ticks)), [150, 0]);
        assert_eq!(spent.extra_moves.unwrap(), "No extra pieces: 5 is the minimum");
    }
}
