//! A player's rates, and the tables of figures beside a well.

use std::fmt::Display;

use crate::games::tetris::figures::{Best, Rate, is_race};
use crate::gfx::{Canvas, Font, Hue, Ink, LINE, Rect, Style};
use crate::rules::tetris::{Config, Mode, Tetris, ULTRA_TICKS};
use crate::sim::{Seat, TICKS_PER_SECOND, Tick};
use crate::ui::{Clock, Grouped, meter, panel};

/// The room between a panel's edge and its text.
const MARGIN: i32 = 6;

/// Lines of a label and a value. Labels go in the backdrop, since they never change.
#[derive(Clone, Copy)]
struct Table(Rect);

impl Table {
    fn y(self, line: i32) -> i32 {
        self.0.y + MARGIN + 2 + line * LINE
    }

    fn label(self, canvas: &mut Canvas, line: i32, text: &str) {
        canvas.text(self.0.x + MARGIN, self.y(line), text, Style::MUTED);
    }

    fn value(self, canvas: &mut Canvas, line: i32, text: impl Display, style: Style) {
        canvas.text(self.0.right() - MARGIN, self.y(line), text, style.right());
    }
}

pub(crate) fn draw_stats_labels(canvas: &mut Canvas, area: Rect, mode: Mode) {
    panel(canvas, area);
    let labels = match mode {
        Mode::Versus => ["Sent", "Rows", "PPS", "KPP", "APM", "Fault"],
        _ if is_race(mode) => ["Score", "Pieces", "PPS", "KPP", "APM", "Faults"],
        _ => ["Time", "Pieces", "PPS", "KPP", "APM", "Faults"],
    };
    labels.iter().zip(0..).for_each(|(label, line)| Table(area).label(canvas, line, label));
}

pub(crate) fn draw_stats(canvas: &mut Canvas, area: Rect, game: &Tetris, seat: Seat) {
    let (player, ticks, mode) = (game.player(seat), game.elapsed(), game.config().mode);
    let stats = player.stats();
    let mut value =
        |line: i32, text: &dyn Display| Table(area).value(canvas, line, text, Style::TEXT);
    match mode {
        Mode::Versus => value(0, &stats.attack),
        _ if is_race(mode) => value(0, &Grouped(player.score())),
        _ => value(0, &Clock(ticks)),
    }
    value(1, &if mode == Mode::Versus { player.lines() } else { stats.pieces });
    value(2, &Rate::pieces_a_second(stats, ticks));
    value(3, &Rate::keys_a_piece(stats));
    value(4, &Rate::attack_a_minute(stats, ticks));
    value(5, &stats.finesse_faults);
}

const HEADLINE: i32 = 1;
const LEVEL: i32 = 2;
const GOAL: i32 = 3;
const METER: i32 = 4;
const BEST: i32 = 5;
const PACE: i32 = 6;

/// The headline's lines and the others', with a gap between them.
fn score_tables(area: Rect) -> (Table, Table) {
    (Table(area.moved(0, -2)), Table(area.moved(0, 2)))
}

pub(crate) fn draw_score_labels(canvas: &mut Canvas, area: Rect, mode: Mode) {
    panel(canvas, area);
    let (head, table) = score_tables(area);
    canvas.fill(Rect::new(area.x + 4, head.y(HEADLINE) - 3, area.w - 8, 13), Ink::VOID);
    head.label(canvas, 0, if is_race(mode) { "Time" } else { "Score" });
    table.label(canvas, LEVEL, "Level");
    table.label(canvas, GOAL, if mode == Mode::Dig { "Dug" } else { "Lines" });
    table.label(canvas, BEST, if mode == Mode::Practice { "Gravity" } else { "Best" });
    let last = match mode {
        Mode::Ultra => "Left",
        Mode::Sprint | Mode::Dig => "Pace",
        Mode::Practice => "Spins",
        _ => "Tetrises",
    };
    table.label(canvas, PACE, last);
}

/// How far a lone player has come, as parts done and parts in all.
pub(crate) fn progress(game: &Tetris) -> (u32, u32) {
    let player = game.player(Seat(0));
    match game.config() {
        Config { mode: Mode::Ultra, .. } => (game.elapsed(), ULTRA_TICKS),
        config => {
            config.goal().map_or((player.lines() % 10, 10), |goal| (player.progress(), goal.into()))
        }
    }
}

pub(crate) fn draw_score(canvas: &mut Canvas, area: Rect, game: &Tetris, best: Option<&Best>) {
    let ((head, table), player, mode) =
        (score_tables(area), game.player(Seat(0)), game.config().mode);
    let headline = if player.score() < 100_000_000 { Font::Heading } else { Font::Body };
    let headline = headline.ink(Ink::ACCENT).within(area.w - 2 * MARGIN);
    if is_race(mode) {
        head.value(canvas, HEADLINE, format_args!("{:#}", Clock(game.elapsed())), headline);
    } else {
        head.value(canvas, HEADLINE, Grouped(player.score()), headline);
    }
    let (done, total) = progress(game);
    let bar = Rect::new(area.x + MARGIN, table.y(METER), area.w - 2 * MARGIN, 6);
    meter(canvas, bar, done.into(), total.into(), Hue::Cyan);

    let mut value = |line: i32, text: &dyn Display| table.value(canvas, line, text, Style::TEXT);
    value(LEVEL, &player.level());
    match game.config().goal() {
        Some(goal) => value(GOAL, &format_args!("{done}/{goal}")),
        None => value(GOAL, &player.lines()),
    }
    match best {
        _ if mode == Mode::Practice && player.gravity() == 0 => value(BEST, &"off"),
        _ if mode == Mode::Practice => value(BEST, &player.gravity()),
        Some(best) if is_race(mode) => {
            value(BEST, &format_args!("{:#}", Clock(best.value as Tick)))
        }
        Some(best) => value(BEST, &Grouped(best.value)),
        None => value(BEST, &"-"),
    }
    match mode {
        Mode::Ultra => value(PACE, &Clock(total - done + TICKS_PER_SECOND - 1)),
        Mode::Practice => value(PACE, &player.stats().spins),
        Mode::Sprint | Mode::Dig => match best.and_then(|best| lag(game, &best.splits)) {
            Some(ticks) => {
                let (sign, ink) = if ticks > 0 { ('+', Ink::BAD) } else { ('-', Ink::GOOD) };
                let seconds = Rate::new(ticks.unsigned_abs(), TICKS_PER_SECOND);
                table.value(canvas, PACE, format_args!("{sign}{seconds}"), Font::Body.ink(ink));
            }
            None => value(PACE, &"-"),
        },
        _ => value(PACE, &player.stats().fours),
    }
}

/// How many ticks the player is behind `best`: at the latest row, or already for the next.
fn lag(game: &Tetris, best: &[Tick]) -> Option<i64> {
    let splits = game.player(Seat(0)).stats().splits();
    let behind = |now: Tick, row: usize| Some(i64::from(now) - i64::from(*best.get(row)?));
    let at_latest = splits.last().and_then(|&tick| behind(tick, splits.len() - 1));
    at_latest.max(behind(game.elapsed(), splits.len()).filter(|&ticks| ticks > 0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::tetris::Command;
    use crate::sim::Timeline;

    #[test]
    fn rates_keep_their_width() {
        let rates = [(0, 0), (5, 3), (505, 10), (1234, 10)]
            .map(|(count, per)| Rate::new(count, per).to_string());
        assert_eq!(rates, ["0.00", "1.66", "50.5", "123"]);
    }

    #[test]
    fn pace_compares_the_latest_row_and_runs_on_when_the_next_is_late() {
        let mut config = Config::new(Mode::Sprint);
        config.board = "###....###".parse().unwrap();
        config.queue = config.pieces.read_queue("I").unwrap();
        let mut game = Timeline::<Tetris>::new(config, 0);
        let wait = |game: &mut Timeline<Tetris>| (0..50).for_each(|_| game.tick());
        wait(&mut game);
        assert_eq!(lag(game.state(), &[80, 90]), None);
        game.apply(Seat(0), Command::HardDrop).unwrap();
        assert_eq!(lag(game.state(), &[80, 90]), Some(-30));
        wait(&mut game);
        assert_eq!(lag(game.state(), &[80, 90]), Some(10));
    }
}
