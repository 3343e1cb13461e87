//! The `replay` subcommand.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::{fresh_seed, warn, window};
use crate::app::{Arcade, Replay, catalogue};
use crate::gfx::{self, Canvas, Clip, HEIGHT, WIDTH};
use crate::rules::tetris::{Fumen, Tetris};
use crate::sim::{Rules, TICKS_PER_SECOND, Tick, Timeline};
use crate::store::files;
use crate::views::Context;
use crate::views::preferences::THEME;

/// Twenty frames a second, which every viewer can show and a GIF's clock can count exactly.
const TICKS_PER_FRAME: u32 = 3;
const HUNDREDTHS_PER_FRAME: u16 = 5;
/// The last position stays this long before the clip starts again.
const LINGER: u32 = 90;

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("output").args(["json", "png", "gif", "fumen"]))]
pub(super) struct Args {
    /// A record, a saved game or a replay
    file: PathBuf,
    /// The tick to show or start from [default: the end for a state or a picture, else the start]
    #[arg(long, value_name = "TICK")]
    at: Option<Tick>,
    /// Print the state as JSON
    #[arg(long)]
    json: bool,
    /// Write a picture
    #[arg(long, value_name = "OUT")]
    png: Option<PathBuf>,
    /// Write a clip
    #[arg(long, value_name = "OUT")]
    gif: Option<PathBuf>,
    /// Print each player's Tetris position as a fumen
    #[arg(long)]
    fumen: bool,
    /// Make that fumen the whole game so far, with a page for each piece
    #[arg(long, requires = "fumen")]
    pages: bool,
    /// The longest that the clip runs
    #[arg(long, value_name = "N", default_value_t = 60, requires = "gif")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=3600))]
    seconds: u32,
    /// How many times faster than play the clip runs
    #[arg(long, value_name = "N", default_value_t = 1, requires = "gif")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=16))]
    speed: u32,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    for out in [&args.png, &args.gif].into_iter().flatten() {
        files::check_output(out, Some(&args.file))?;
    }
    let is_one_moment = args.json || args.fumen || args.png.is_some();
    let is_export = is_one_moment || args.gif.is_some();
    let mut cx = if is_export { window::context(fresh_seed()) } else { window::window_context() };
    let file = cx.archive.open(&args.file)?;
    cx.writer.take_warnings().iter().for_each(warn);
    let mut replay = (catalogue::game_of(&file)?.replay)(&file, &mut cx)?;
    for refusal in replay.skipped() {
        warn(format_args!("{}: {refusal}; the command is skipped", args.file.display()));
    }
    if let Some(tick) = args.at.or(is_one_moment.then(|| replay.end())) {
        replay.seek(tick);
    }
    if args.json {
        Ok(writeln!(io::stdout(), "{}", replay.json()?)?)
    } else if args.pages && file.game == Tetris::NAME {
        print_games(file.load()?, args.at)
    } else if args.fumen {
        print_fumens(&*replay, &args.file)
    } else if let Some(out) = &args.png {
        let mut canvas = canvas(&cx);
        replay.draw_picture(&mut canvas, &cx);
        Ok(files::write_atomic(out, &gfx::png(canvas.pixels(), WIDTH)?)?)
    } else if let Some(out) = &args.gif {
        Ok(files::write_atomic(out, &clip(&mut *replay, &args, &mut cx)?)?)
    } else {
        let mut arcade = Arcade::new(cx);
        arcade.show(replay);
        window::run(arcade)
    }
}

fn canvas(cx: &Context) -> Canvas {
    Canvas::new(WIDTH, HEIGHT, cx.settings.choice(&THEME))
}

fn print_fumens(replay: &dyn Replay, path: &Path) -> anyhow::Result<()> {
    let state: serde_json::Value = serde_json::from_str(&replay.json()?)?;
    if state["game"] != "tetris" {
        bail!("{}: only a Tetris position can be written as a fumen", path.display());
    }
    for player in state["players"].as_array().into_iter().flatten() {
        let fumen = player["fumen"].as_str().context("a fumen cannot hold this position")?;
        writeln!(io::stdout(), "{fumen}")?;
    }
    Ok(())
}

fn print_games(mut timeline: Timeline<Tetris>, end: Option<Tick>) -> anyhow::Result<()> {
    timeline.seek(end.unwrap_or(timeline.end()));
    for seat in timeline.state().seats() {
        writeln!(io::stdout(), "{}", Fumen::of_game(&timeline, seat)?)?;
    }
    Ok(())
}

fn clip(replay: &mut dyn Replay, args: &Args, cx: &mut Context) -> anyhow::Result<Vec<u8>> {
    let mut canvas = canvas(cx);
    let mut clip = Clip::new(canvas.theme())?;
    let frames = args.seconds * TICKS_PER_SECOND / TICKS_PER_FRAME;
    let style = ProgressStyle::with_template("{wide_bar} {percent}% {eta}")?;
    let bar = ProgressBar::new(1000).with_style(style);
    let (start, total) = replay.progress();
    let mut ticks_past_end = 0;
    for frame in 1..=frames {
        replay.draw_picture(&mut canvas, cx);
        clip.push(canvas.pixels(), HUNDREDTHS_PER_FRAME)?;
        for _ in 0..TICKS_PER_FRAME * args.speed {
            ticks_past_end += u32::from(!replay.step(cx));
        }
        cx.clock += TICKS_PER_FRAME;
        let played = 1000 * (replay.progress().0 - start) / (total - start).max(1);
        bar.set_position(played.max(u64::from(1000 * frame / frames)));
        if ticks_past_end >= LINGER * args.speed {
            break;
        }
    }
    bar.finish_and_clear();
    if ticks_past_end == 0 {
        let (now, end) = (replay.now(), replay.end());
        warn(format_args!(
            "the clip stops at tick {now} of {end}; see --seconds, --speed and --at"
        ));
    }
    Ok(clip.finish()?)
}
