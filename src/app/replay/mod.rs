//! The replay viewer.

mod clip;
mod menu;

use serde::Serialize;

pub(crate) use self::clip::ClipMaker;
use self::menu::ReplayAction;
use super::{Role, View};
use crate::audio::Cue;
use crate::gfx::{Canvas, Font, Ink, Rect, Style, WIDTH};
use crate::input::{Event, InPlay, Mouse, MouseButton, MouseChange, Nav, Phase};
use crate::session::{Game, Launch, name_of};
use crate::sim::{LineError, Rules, Seat, TICKS_PER_SECOND, Tick, Timeline};
use crate::ui::{self, Clipping, Clock, Context, Flow, HINT_BAR, Music, Screen, TouchLayout};

/// Each speed in quarters, with its name.
const SPEEDS: [(u32, &str); 7] =
    [(1, "1/4×"), (2, "1/2×"), (4, "1×"), (8, "2×"), (16, "4×"), (32, "8×"), (64, "16×")];
const NORMAL_SPEED: usize = 2;
/// In a turn-based game, thinking for longer than this is cut short.
const LONGEST_WAIT: Tick = TICKS_PER_SECOND;
/// The ticks between moves that a record gives all at once, as the console does.
const SHORTEST_WAIT: Tick = 20;
const STRIP: Rect = Rect::new(0, HINT_BAR.y - 11, WIDTH, 11);
/// A finger that lands this near to the strip is on it.
const SEEK_REACH: i32 = 12;
const BAR: Rect = Rect::new(64, STRIP.y + 3, WIDTH - 168, 6);

/// A record of any game, for the command line to look into.
pub(crate) trait Replay: Screen {
    /// The commands that the rules refused.
    fn skipped(&self) -> &[LineError];
    /// See [`Timeline::remarks`].
    fn remarks(&self) -> &[LineError];
    fn now(&self) -> Tick;
    fn end(&self) -> Tick;
    fn seek(&mut self, tick: Tick);
    /// Plays a tick with its motion. Returns false once there is nothing more to play.
    fn step(&mut self, cx: &mut Context) -> bool;
    /// How far it has played, and out of how much.
    fn progress(&self) -> (u64, u64);
    fn json(&self) -> serde_json::Result<String>;
    /// Draws the game with a caption, and no controls.
    fn draw_picture(&self, canvas: &mut Canvas, cx: &Context);
}

pub(super) struct Viewer<V: View> {
    timeline: Timeline<V::Rules>,
    view: V,
    speed: usize,
    /// Quarters of a tick that are due.
    quarters_due: u32,
    /// In a turn-based game, the ticks since the last move.
    waited: Tick,
    paused: bool,
    dragging: bool,
    menu: Option<ui::Dialog<ReplayAction>>,
}

/// How long a turn-based replay waits between moves that were made at these ticks.
fn wait_between(earlier: Tick, later: Tick) -> Tick {
    match later.saturating_sub(earlier) {
        0 => SHORTEST_WAIT,
        gap => gap.min(LONGEST_WAIT),
    }
}

impl<V: View> Viewer<V> {
    pub(super) fn new(mut timeline: Timeline<V::Rules>, cx: &mut Context) -> Self {
        timeline.seek_start();
        let view = V::new(&timeline, Role::Replay, cx);
        Self {
            timeline,
            view,
            speed: NORMAL_SPEED,
            quarters_due: 0,
            waited: 0,
            paused: false,
            dragging: false,
            menu: None,
        }
    }

    fn jump(&mut self, how: impl FnOnce(&mut Timeline<V::Rules>)) {
        how(&mut self.timeline);
        self.view.resync(&self.timeline);
        self.waited = 0;
    }

    /// The bar measures a real-time game in ticks and a turn-based one in moves.
    fn seek_to(&mut self, place: i64) {
        let place = place.clamp(0, self.progress().1 as i64);
        self.jump(|timeline| match place {
            0 => timeline.seek_start(),
            _ if V::Rules::REAL_TIME => timeline.seek(place as Tick),
            _ => timeline.seek_command(place as usize),
        });
    }

    fn seek_by(&mut self, direction: i64, small: bool, cx: &mut Context) {
        let (now, total) = self.progress();
        let least = if V::Rules::REAL_TIME { 2 * u64::from(TICKS_PER_SECOND) } else { 1 };
        if small && direction > 0 {
            self.play_next(cx);
        } else {
            let stride = if small { 1 } else { (total / 50).max(least) };
            self.seek_to(now as i64 + direction * stride as i64);
            cx.cue(Cue::Rewind);
        }
    }

    /// Plays the next tick of a real-time game, or the next move of a turn-based one.
    fn play_next(&mut self, cx: &mut Context) {
        if V::Rules::REAL_TIME {
            self.timeline.advance()
        } else {
            self.timeline.advance_command()
        };
        self.waited = 0;
        for event in self.timeline.events() {
            self.view.react(event, self.timeline.state(), cx);
        }
    }

    fn take_over(&mut self, cx: &mut Context) -> Flow {
        let mut timeline = self.timeline.clone();
        if timeline.state().is_over() && !timeline.undo() {
            cx.cue(Cue::Refuse);
            return Flow::Stay;
        }
        cx.cue(Cue::MenuSelect);
        Flow::play(Launch::taking_over(timeline))
    }

    fn mouse(&mut self, mouse: Mouse) {
        match mouse.change {
            MouseChange::Down(MouseButton::Left) => {
                let reach = if mouse.by_touch { SEEK_REACH } else { 0 };
                self.dragging = STRIP.inset(-reach).contains(mouse.x, mouse.y)
            }
            MouseChange::Up(_) => self.dragging = false,
            _ => {}
        }
        if self.dragging {
            self.seek_to(i64::from(mouse.x - BAR.x) * self.progress().1 as i64 / i64::from(BAR.w));
        }
    }

    fn toggle_pause(&mut self, cx: &mut Context) {
        if self.paused && !self.timeline.has_future() {
            self.seek_to(0);
        }
        self.paused = !self.paused;
        cx.cue(if self.paused { Cue::Pause } else { Cue::Resume });
    }

    fn draw_strip(&self, canvas: &mut Canvas) {
        let (now, total) = self.progress();
        let y = STRIP.y + 3;
        canvas.fill(STRIP, Ink::VOID);
        canvas.hline(0, STRIP.y, WIDTH, Ink::DUSK);
        if self.paused {
            canvas.bits(10, y, &[0b11011; 7], 1, Ink::ACCENT);
        } else {
            canvas.text(10, y, '▶', Style::ACCENT);
        }
        canvas.text(24, y, SPEEDS[self.speed].1, Style::TEXT);
        ui::meter(canvas, BAR, now, total, V::HUE);
        let knob = BAR.x + (now * BAR.w as u64 / total.max(1)) as i32;
        canvas.rounded(Rect::new(knob - 2, BAR.y - 2, 5, BAR.h + 4), Ink::WHITE);
        let style = Style::TEXT.right();
        if V::Rules::REAL_TIME {
            let times = format_args!("{} / {}", Clock(now as Tick), Clock(total as Tick));
            canvas.text(WIDTH - 8, y, times, style);
        } else {
            canvas.text(WIDTH - 8, y, format_args!("{now} / {total}"), style);
        }
    }
}

impl<V: View> Replay for Viewer<V> {
    fn skipped(&self) -> &[LineError] {
        self.timeline.skipped()
    }

    fn remarks(&self) -> &[LineError] {
        self.timeline.remarks()
    }

    fn now(&self) -> Tick {
        self.timeline.now()
    }

    fn end(&self) -> Tick {
        self.timeline.end()
    }

    fn seek(&mut self, tick: Tick) {
        self.jump(|timeline| timeline.seek(tick));
    }

    fn step(&mut self, cx: &mut Context) -> bool {
        self.waited = self.waited.saturating_add(1);
        let wait = wait_between(self.timeline.now(), self.timeline.next_tick().unwrap_or(0));
        if V::Rules::REAL_TIME || self.waited >= wait {
            self.play_next(cx);
        }
        self.view.animate(self.timeline.state(), cx);
        self.timeline.has_future()
    }

    fn progress(&self) -> (u64, u64) {
        if V::Rules::REAL_TIME {
            (self.timeline.now().into(), self.timeline.end().into())
        } else {
            (self.timeline.commands_played() as u64, self.timeline.command_count() as u64)
        }
    }

    fn json(&self) -> serde_json::Result<String> {
        #[derive(Serialize)]
        struct Json<T> {
            game: &'static str,
            tick: Tick,
            over: bool,
            rewound: bool,
            assisted: bool,
            #[serde(flatten)]
            state: T,
        }
        let (state, marks) = (self.timeline.state(), self.timeline.marks());
        let mut report = serde_json::to_value(state.report())?;
        let players = report.get_mut("players").and_then(serde_json::Value::as_array_mut);
        for (player, seat) in players.into_iter().flatten().zip((0..).map(Seat)) {
            player["name"] = format!("{:#}", name_of(&self.timeline, seat)).into();
        }
        serde_json::to_string(&Json {
            game: V::Rules::NAME,
            tick: self.timeline.now(),
            over: state.is_over(),
            rewound: marks.rewound,
            assisted: marks.assisted,
            state: report,
        })
    }

    fn draw_picture(&self, canvas: &mut Canvas, cx: &Context) {
        self.view.draw(canvas, &self.timeline, cx);
        cx.hints().draw(canvas);
        let (summary, y) = (V::Rules::summary(&self.timeline), HINT_BAR.y + 5);
        let end = canvas.text(8, y, V::Rules::TITLE, Font::Heading.ink(V::HUE.light()));
        canvas.text(
            end + 8,
            y,
            format_args!("{} · {}", summary.title, summary.detail),
            Style::MUTED,
        );
        canvas.text(WIDTH - 8, y, "Block Party", Style::MUTED.right());
    }
}

impl<V: View> Screen for Viewer<V> {
    fn name(&self) -> &'static str {
        if self.menu.is_some() { "replay-menu" } else { "replay" }
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        if let Some(menu) = &mut self.menu {
            let close = (cx.nav(event) == Some(Nav::More)).then_some(ReplayAction::Close);
            return menu
                .input(event, cx)
                .or(close)
                .map_or(Flow::Stay, |choice| self.choose(choice, cx));
        }
        if let Event::Mouse(mouse) = event {
            self.mouse(*mouse);
        }
        match cx.nav(event) {
            Some(Nav::Accept) => self.toggle_pause(cx),
            Some(Nav::Left) => self.seek_by(-1, self.paused, cx),
            Some(Nav::Right) => self.seek_by(1, self.paused, cx),
            Some(Nav::Previous) => self.seek_by(-1, false, cx),
            Some(Nav::Next) => self.seek_by(1, false, cx),
            Some(nav @ (Nav::Up | Nav::Down)) => {
                let speed =
                    if nav == Nav::Up { self.speed + 1 } else { self.speed.saturating_sub(1) };
                self.speed = speed.min(SPEEDS.len() - 1);
                cx.cue(Cue::MenuChange);
            }
            Some(Nav::Extra) => return self.take_over(cx),
            Some(Nav::More) => self.open_menu(cx),
            Some(Nav::Back) => {
                cx.cue(Cue::MenuBack);
                return Flow::Pop;
            }
            None if cx.action(event) == Some((InPlay::Pause, Phase::Down)) => self.toggle_pause(cx),
            None | Some(Nav::Remove) => {}
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        if self.paused || self.dragging || self.menu.is_some() {
            self.view.animate(self.timeline.state(), cx);
            return Flow::Stay;
        }
        self.quarters_due += SPEEDS[self.speed].0;
        cx.mutes_cues = self.speed > NORMAL_SPEED + 1;
        while self.quarters_due >= 4 {
            self.quarters_due -= 4;
            self.paused = !self.step(cx);
        }
        cx.mutes_cues = false;
        Flow::Stay
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        let game = self.view.touch_layout(self.timeline.state());
        if game.regions().is_empty() {
            game
        } else {
            let speed = Rect { w: BAR.x - 4, ..STRIP };
            let bar = Rect { x: speed.right(), w: BAR.w + 8, ..STRIP };
            let time = Rect { x: bar.right(), w: WIDTH - bar.right(), ..STRIP };
            game.within(Rect::new(0, 0, WIDTH, STRIP.y)).row(speed).beside(time).row(bar)
        }
        .dragged_in(STRIP.inset(-SEEK_REACH))
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        self.view.draw(canvas, &self.timeline, cx);
        if let Some(menu) = &self.menu {
            return menu.draw(canvas, V::HUE, cx);
        }
        let mut hints = cx.hints();
        hints.add(Nav::Accept, if self.paused { "Play" } else { "Pause" });
        hints.group(&[Nav::Left, Nav::Right], if self.paused { "Step" } else { "Seek" });
        if self.paused && !hints.is_touch() {
            hints.group(&[Nav::Previous, Nav::Next], "Seek");
        }
        hints.group(&[Nav::Up, Nav::Down], "Speed").add(Nav::Extra, "Take over");
        hints.add(Nav::More, if V::REVIEW.is_some() { "Review, share" } else { "Share" });
        hints.add(Nav::Back, "Back").draw(canvas);
        self.draw_strip(canvas);
    }

    fn library_changed(&mut self, cx: &mut Context) {
        self.view.find_best(&self.timeline, cx);
    }

    fn copy(&self, _cx: &Context) -> Option<Clipping> {
        V::copy(&self.timeline)
    }

    fn music(&self) -> Music {
        if self.paused { Music::Silence } else { Music::Play(V::TUNE) }
    }

    fn interrupt(&mut self, _cx: &mut Context) {
        self.dragging = false;
    }
}
