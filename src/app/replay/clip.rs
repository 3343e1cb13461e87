//! A replay as a GIF, made a frame at a time so that its progress can be shown.

use std::mem;

use gif::EncodingError;

use super::Replay;
use crate::app::working::draw_progress;
use crate::app::{ExportName, Exporting};
use crate::audio::Cue;
use crate::gfx::{Canvas, Clip, HEIGHT, Hue, WIDTH};
use crate::input::{Event, Nav};
use crate::sim::{TICKS_PER_SECOND, Tick};
use crate::ui::preferences::THEME;
use crate::ui::{self, Context, Flow, Music, Screen, TouchLayout};

/// Twenty frames a second, which every viewer can show and a GIF's clock can count exactly.
const TICKS_PER_FRAME: u32 = 3;
const HUNDREDTHS_PER_FRAME: u16 = 5;
/// The last position stays this long before the clip starts again.
const LINGER: u32 = 90;
/// Few enough to keep the window responsive.
const FRAMES_PER_TICK: u32 = 3;

pub(crate) struct ClipMaker {
    replay: Box<dyn Replay>,
    canvas: Canvas,
    clip: Clip,
    speed: u32,
    frames: u32,
    max_frames: u32,
    /// The replay's progress when the clip began.
    start: u64,
    ticks_past_end: u32,
}

impl ClipMaker {
    /// The clip starts where the replay is, and runs for at most `seconds`.
    pub(crate) fn new(
        replay: Box<dyn Replay>,
        seconds: u32,
        speed: u32,
        cx: &Context,
    ) -> Result<Self, EncodingError> {
        let canvas = Canvas::new(WIDTH, HEIGHT, cx.settings.choice(&THEME));
        Ok(Self {
            clip: Clip::new(canvas.theme())?,
            start: replay.progress().0,
            replay,
            canvas,
            speed,
            frames: 0,
            max_frames: seconds * TICKS_PER_SECOND / TICKS_PER_FRAME,
            ticks_past_end: 0,
        })
    }

    pub(crate) fn is_done(&self) -> bool {
        self.frames >= self.max_frames || self.ticks_past_end >= LINGER * self.speed
    }

    pub(crate) fn add_frame(&mut self, cx: &mut Context) -> Result<(), EncodingError> {
        let clock = mem::replace(&mut cx.clock, self.frames * TICKS_PER_FRAME);
        let was_silent = mem::replace(&mut cx.mutes_cues, true);
        self.replay.draw_picture(&mut self.canvas, cx);
        for _ in 0..TICKS_PER_FRAME * self.speed {
            self.ticks_past_end += u32::from(!self.replay.step(cx));
        }
        (cx.clock, cx.mutes_cues) = (clock, was_silent);
        self.frames += 1;
        self.clip.push(self.canvas.pixels(), HUNDREDTHS_PER_FRAME)
    }

    /// How much is made, in thousandths.
    pub(crate) fn progress(&self) -> u64 {
        let (now, total) = self.replay.progress();
        let played = 1000 * (now - self.start) / (total - self.start).max(1);
        played.max(u64::from(1000 * self.frames / self.max_frames))
    }

    /// The tick that the clip has reached and the game's last, if the game goes on.
    pub(crate) fn stops_short(&self) -> Option<(Tick, Tick)> {
        (self.ticks_past_end == 0).then(|| (self.replay.now(), self.replay.end()))
    }

    pub(crate) fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.clip.finish()
    }
}

/// The screen that shows a clip being made. Back cancels it.
pub(super) struct ClipExport {
    /// Taken when the clip is done.
    work: Option<(ClipMaker, ExportName)>,
    hue: Hue,
}

impl ClipExport {
    pub(super) fn new(maker: ClipMaker, name: ExportName, hue: Hue) -> Self {
        Self { work: Some((maker, name)), hue }
    }

    fn advance(&mut self, cx: &mut Context) -> Result<Flow, EncodingError> {
        for _ in 0..FRAMES_PER_TICK {
            if let Some((maker, name)) = self.work.take_if(|(maker, _)| maker.is_done()) {
                let bytes = maker.finish()?;
                let writing = Exporting::start(name, self.hue, cx, move || Ok(bytes));
                return Ok(Flow::Replace(Box::new(writing)));
            }
            self.work.iter_mut().try_for_each(|(maker, _)| maker.add_frame(cx))?;
        }
        Ok(Flow::Stay)
    }
}

impl Screen for ClipExport {
    fn name(&self) -> &'static str {
        "exporting"
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        if cx.nav(event) != Some(Nav::Back) {
            return Flow::Stay;
        }
        cx.cue(Cue::MenuBack);
        self.work = None;
        Flow::Pop
    }

    /// Quitting finishes the clip.
    fn leave(&mut self, cx: &mut Context) {
        while self.work.is_some() {
            match self.advance(cx) {
                Ok(Flow::Replace(mut writing)) => writing.leave(cx),
                Ok(_) => {}
                Err(cause) => return cx.home.warn(cause),
            }
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        self.advance(cx).unwrap_or_else(|cause| {
            cx.warn(cause);
            self.work = None;
            Flow::Pop
        })
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        TouchLayout::message()
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let done = self.work.as_ref().map_or(1000, |(maker, _)| maker.progress());
        ui::page(canvas, "Export", self.hue);
        draw_progress(canvas, "Making a GIF", (done as usize, 1000), self.hue);
        cx.hints().add(Nav::Back, "Cancel").draw(canvas);
    }

    fn music(&self) -> Music {
        Music::Silence
    }
}
