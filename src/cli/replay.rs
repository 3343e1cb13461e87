//! The `replay` subcommand.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context as _, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::{fresh_seed, warn, window};
use crate::app::{Arcade, ClipMaker, Replay};
use crate::games::GAMES;
use crate::gfx::{self, Canvas, HEIGHT, WIDTH};
use crate::platform::files;
use crate::rules::tetris::{Fumen, Tetris};
use crate::sim::{Rules, Tick, Timeline};
use crate::store::RecordFile;
use crate::ui::Context;
use crate::ui::preferences::THEME;

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("output").args(["json", "png", "gif", "fumen"]))]
pub(super) struct Args {
    /// A record, a saved game, a replay, or a replay's link
    file: PathBuf,
    /// The tick to show or start from [default: the end for a state or a picture, else the start]
    #[arg(long, value_name = "TICK")]
    at: Option<Tick>,
    /// Print the coach's review of a game of Tetris or 2048
    #[arg(long, conflicts_with_all = ["at", "png", "gif", "fumen"])]
    review: bool,
    /// Print the state, or the review, as JSON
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
    let is_export = is_one_moment || args.review || args.gif.is_some();
    let mut cx = if is_export { window::context(fresh_seed()) } else { window::window_context() };
    if args.png.is_none() && args.gif.is_none() && !args.review {
        // Only those show a best result, for which all the replays are read.
        cx.archive.read_in_background();
    }
    let link = args.file.to_str().filter(|_| !args.file.exists()).and_then(RecordFile::linked);
    let file = link.unwrap_or_else(|| RecordFile::read(&cx.home, &args.file))?;
    cx.home.take_warnings().iter().for_each(warn);
    let mut replay = (GAMES.game_of(&file)?.replay)(&file, &mut cx)?;
    for remark in replay.remarks() {
        warn(format_args!("{}: {remark}", file.name()));
    }
    for refusal in replay.skipped() {
        warn(format_args!("{}: {refusal}; the command is skipped", file.name()));
    }
    if args.review {
        return print_review(&file, &args, &cx);
    }
    if let Some(tick) = args.at.or(is_one_moment.then(|| replay.end())) {
        replay.seek(tick);
    }
    if args.json {
        Ok(writeln!(io::stdout(), "{}", replay.json()?)?)
    } else if args.pages && file.game == Tetris::NAME {
        print_games(file.load()?, args.at)
    } else if args.fumen {
        print_fumens(&*replay, &file)
    } else if let Some(out) = &args.png {
        let mut canvas = Canvas::new(WIDTH, HEIGHT, cx.settings.choice(&THEME));
        replay.draw_picture(&mut canvas, &cx);
        Ok(files::write_atomic(out, &gfx::png(canvas.pixels(), WIDTH)?)?)
    } else if let Some(out) = &args.gif {
        Ok(files::write_atomic(out, &clip(replay, &args, &mut cx)?)?)
    } else {
        let mut arcade = Arcade::new(GAMES, cx);
        arcade.show(replay);
        window::run(arcade)
    }
}

fn print_review(file: &RecordFile, args: &Args, cx: &Context) -> anyhow::Result<()> {
    let Some(print) = GAMES.game_of(file)?.print_review else {
        bail!("{}: --review takes a game of Tetris or 2048, and no race", file.name());
    };
    let bar = progress_bar()?;
    let progress = |done: usize, all: usize| bar.set_position((1000 * done / all) as u64);
    let review = print(file, &cx.archive, args.json, &progress)?;
    bar.finish_and_clear();
    Ok(writeln!(io::stdout(), "{review}")?)
}

/// It counts to 1,000, and shows only on a terminal.
pub(super) fn progress_bar() -> anyhow::Result<ProgressBar> {
    Ok(ProgressBar::new(1000)
        .with_style(ProgressStyle::with_template("{wide_bar} {percent}% {eta}")?))
}

fn print_fumens(replay: &dyn Replay, file: &RecordFile) -> anyhow::Result<()> {
    let state: serde_json::Value = serde_json::from_str(&replay.json()?)?;
    if state["game"] != "tetris" {
        bail!("{}: only a Tetris position can be written as a fumen", file.name());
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
        let fumen = Fumen::of_game(&timeline, seat)?;
        fumen.cropping().into_iter().for_each(warn);
        writeln!(io::stdout(), "{fumen}")?;
    }
    Ok(())
}

fn clip(replay: Box<dyn Replay>, args: &Args, cx: &mut Context) -> anyhow::Result<Vec<u8>> {
    let mut maker = ClipMaker::new(replay, args.seconds, args.speed, cx)?;
    let bar = progress_bar()?;
    while !maker.is_done() {
        maker.add_frame(cx)?;
        bar.set_position(maker.progress());
    }
    bar.finish_and_clear();
    if let Some((now, end)) = maker.stops_short() {
        warn(format_args!(
            "the clip stops at tick {now} of {end}; see --seconds, --speed and --at"
        ));
    }
    Ok(maker.finish()?)
}
