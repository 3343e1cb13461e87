//! The lanes beside the large board: how far each racer has come.

use std::fmt::Display;

use super::{RaceBoard, RaceOf, RaceView};
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style, player_hue};
use crate::rules::race::{Raced, Status};
use crate::session::name_of;
use crate::session::race::Progress;
use crate::sim::{Rules, TICKS_PER_SECOND, Timeline};
use crate::ui::{self, Context};

const GAP: i32 = 2;

struct Lane<'a, G> {
    name: &'a dyn Display,
    /// None while the racer is out of sight, as in a pause.
    board: Option<&'a G>,
    status: Status,
    place: Option<u8>,
    hue: Hue,
    is_shown: bool,
    /// Whether it is played at this screen, among others that are not.
    is_own: bool,
}

/// The place of one of `count` lanes.
pub(super) fn area<V: RaceBoard>(row: i32, count: i32) -> Rect {
    let height = (V::LANES.h / count).min(V::LANE_HEIGHT);
    Rect { y: V::LANES.y + row * height, h: height - GAP, ..V::LANES }
}

impl<V: RaceBoard> RaceView<V> {
    pub(super) fn draw_lanes(
        &self,
        canvas: &mut Canvas,
        race: &Timeline<RaceOf<V>>,
        is_open: bool,
        cx: &Context,
    ) {
        let (state, to_beat) = (race.state(), race.config().to_beat);
        let count = i32::from(race.config().racers) + i32::from(to_beat.is_some());
        let area = |row: i32| area::<V>(row, count);
        for seat in state.seats() {
            let (lane, name) = (state.lane(seat), name_of(race, seat));
            let lane = Lane {
                name: &name,
                board: is_open.then_some(&lane.board),
                status: lane.status,
                place: (race.config().racers > 1).then(|| state.place(seat)),
                hue: player_hue(race.names(), seat),
                is_shown: seat == self.shown,
                is_own: self.own == Some(seat) && race.config().racers > 1,
            };
            draw_lane::<V>(canvas, area(seat.0.into()), &lane);
        }
        if let Some(time) = to_beat {
            let run = self.run_to_beat.as_ref().filter(|_| is_open);
            let is_running = run.is_some() && state.now() < time;
            let lane = Lane {
                name: &"Best",
                board: run.map(Timeline::state),
                status: if is_running { Status::Racing } else { Status::Finished(time) },
                place: None,
                hue: Hue::Yellow,
                is_shown: false,
                is_own: false,
            };
            draw_lane::<V>(canvas, area(1), &lane);
        }
        if let Some(deadline) = state.deadline().filter(|_| !state.is_over() && !state.is_ending())
        {
            let sign = Rect::new(V::LANES.right() + 8, V::LANES.y, 96, 18);
            let seconds = (deadline - state.now()).div_ceil(TICKS_PER_SECOND);
            let text = format_args!("{seconds} s to finish");
            if cx.is_portrait() {
                return cx.caption(text);
            }
            ui::panel(canvas, sign);
            canvas.label(sign, text, Style::ACCENT);
        }
    }
}

fn draw_lane<V: RaceBoard>(canvas: &mut Canvas, area: Rect, lane: &Lane<'_, V::Rules>) {
    ui::panel(canvas, area);
    if lane.is_shown {
        canvas.outline(area.inset(1), lane.hue.base());
    }
    let small = lane.board.map_or(0, |board| V::draw_small(canvas, area.inset(2), board));
    let room = Rect::new(area.x + small + 6, area.mid_y() - 13, area.w - small - 12, 26);
    let name_x = match lane.place {
        Some(place) => canvas.text(room.x, room.y, place, Font::Body.ink(Ink::WHITE)) + 4,
        None => room.x,
    };
    // The tag stands over the name where the lane is tall enough, so that the name stays whole.
    let is_tall = room.y - area.y >= 14;
    let tag = Rect::new(room.right() - 17, room.y - if is_tall { 11 } else { 1 }, 19, 9);
    if lane.is_own {
        canvas.rounded(tag, lane.hue.light());
        canvas.label(tag, "YOU", Font::Small.ink(Ink::VOID));
    }
    let right = if lane.is_own && !is_tall { tag.x - 1 } else { room.right() };
    let name = Font::Body.ink(lane.hue.light()).within(right - name_x);
    canvas.text(name_x, room.y, lane.name, name);
    let time = if let Status::Finished(time) = lane.status { Some(time) } else { None };
    let (done, goal) = lane.board.map_or((time.is_some().into(), 1), Raced::progress);
    let hue = if lane.status == Status::Out { Hue::Stone } else { lane.hue };
    ui::meter(canvas, Rect { y: room.y + 10, h: 6, ..room }, done.into(), goal.into(), hue);
    let (x, y) = (room.right(), room.y + 19);
    match (lane.status, lane.board) {
        (Status::Out, _) => canvas.text(x, y, "Out", Font::Body.ink(Ink::BAD).right()),
        (Status::Finished(time), _) => {
            canvas.text(x, y, format_args!("{:#}", ui::Clock(time)), Style::ACCENT.right())
        }
        (Status::Racing | Status::Stopped, Some(board)) => {
            canvas.text(x, y, Progress(board, None), Style::TEXT.right())
        }
        (Status::Racing | Status::Stopped, None) => x,
    };
}
