//! The `tetris` subcommand.

use std::path::Path;

use anyhow::{Context as _, bail, ensure};
use clap::builder::{
    BoolishValueParser, PossibleValuesParser, RangedI64ValueParser, TypedValueParser,
};

use super::{GameArgs, tetris_tools, warn, window};
use crate::rules::tetris::{Config, Handling, Mode, Opponent, PieceSet, SoftDrop, Stack};
use crate::store::{Folders, piece_sets};
use crate::views::Launch;
use crate::views::tetris::{Flags, HandlingFlags, Hosted, TetrisView};

#[derive(Debug, clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(super) struct Args {
    /// The way to play [default: classic, or versus with --cpu or --bot]
    #[arg(long, value_name = "M", ignore_case = true, value_parser = PossibleValuesParser::new(Mode::NAMES).try_map(|name| name.parse::<Mode>()))]
    mode: Option<Mode>,
    /// The first level, from 1 to 30
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = within(1, Config::MAX_LEVEL))]
    level: u8,
    /// The rows that end Marathon (0 for endless), Sprint or Dig
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=i64::from(Config::MAX_LINES)))]
    lines: Option<u16>,
    /// The level whose gravity Practice has, up to 20; 0 for none
    #[arg(long, value_name = "N", value_parser = within(0, Config::MAX_GRAVITY))]
    gravity: Option<u8>,
    /// A piece set's name or file: standard, tromino, pentomino or your own
    #[arg(long, value_name = "SET")]
    pieces: Option<String>,
    /// The well, top row first (####....../###...####), or a fumen string or URL
    #[arg(long, value_name = "B")]
    board: Option<Stack>,
    /// The first pieces, such as IOT
    #[arg(long, value_name = "Q")]
    queue: Option<String>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    versus: VersusArgs,
    #[command(flatten)]
    handling: HandlingArgs,
    #[command(subcommand)]
    tool: Option<tetris_tools::Tool>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Versus")]
struct VersusArgs {
    /// Play against the CPU, at a level from 1 to 5
    #[arg(long, value_name = "LEVEL", value_parser = within(1, Opponent::MAX_CPU))]
    cpu: Option<u8>,
    /// Play against this Tetris Bot Protocol program
    #[arg(long, value_name = "CMD", conflicts_with = "cpu")]
    bot: Option<String>,
    /// The rounds that win the match [default: 2]
    #[arg(long, value_name = "N", value_parser = within(1, Config::MAX_FIRST_TO))]
    first_to: Option<u8>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Handling, in ticks of 1/60 s (the defaults are your settings)")]
struct HandlingArgs {
    /// How long a direction is held before it repeats
    #[arg(long, value_name = "T", value_parser = within(0, Handling::MAX_TICKS))]
    das: Option<u8>,
    /// The time between repeats; 0 is instant
    #[arg(long, value_name = "T", value_parser = within(0, Handling::MAX_TICKS))]
    arr: Option<u8>,
    /// How many times faster than gravity a soft drop is
    #[arg(long, value_name = "N|instant")]
    sdf: Option<SoftDrop>,
    /// Whether a held direction stays charged for the next piece
    #[arg(long, value_name = "yes|no", hide_possible_values = true, value_parser = BoolishValueParser::new())]
    keep_das: Option<bool>,
    /// How long a hard drop is ignored after a piece locks by itself
    #[arg(long, value_name = "T", value_parser = within(0, Handling::MAX_TICKS))]
    guard: Option<u8>,
}

fn within(least: u8, most: u8) -> RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(i64::from(least)..=i64::from(most))
}

/// The set of that name, or else the one in that file.
fn find_set(name: &str) -> anyhow::Result<PieceSet> {
    let mut faults = Vec::new();
    let sets = piece_sets::all(&Folders::locate(), |fault| faults.push(fault));
    if let Some(found) = sets.iter().find(|it| it.set.is_named(name)) {
        return Ok(found.set.clone());
    } else if Path::new(name).exists() {
        return Ok(piece_sets::read(Path::new(name))?);
    }
    faults.iter().for_each(warn);
    let names: Vec<&str> = sets.iter().map(|it| it.set.name()).collect();
    bail!("--pieces: {name:?} is neither a file nor one of the sets: {}", names.join(", "))
}

impl Args {
    /// Everything but the handling, which starts from the settings.
    fn config(&self) -> anyhow::Result<Config> {
        let VersusArgs { cpu, ref bot, first_to } = self.versus;
        let opponent = cpu.map(Opponent::Cpu).or(bot.as_ref().map(|_| Opponent::Bot));
        let mode =
            self.mode.unwrap_or(if opponent.is_some() { Mode::Versus } else { Mode::Classic });
        let is_for_versus = opponent.is_some() || first_to.is_some();
        ensure!(
            mode == Mode::Versus || !is_for_versus,
            "--cpu, --bot and --first-to need --mode versus"
        );
        ensure!(
            mode == Mode::Practice || self.gravity.is_none(),
            "--gravity needs --mode practice"
        );
        ensure!(
            mode.usual_goal().is_some() || self.lines.is_none(),
            "--lines needs --mode marathon, sprint or dig"
        );
        ensure!(
            mode == Mode::Marathon || self.lines != Some(0),
            "--lines: only a Marathon can be endless"
        );

        let usual = Config::new(mode);
        let pieces = self.pieces.as_deref().map(find_set).transpose()?.unwrap_or_default();
        ensure!(bot.is_none() || pieces.is_standard(), "--bot plays only the standard pieces");
        Ok(Config {
            level: self.level,
            lines: self.lines.unwrap_or(usual.lines),
            gravity: self.gravity,
            queue: pieces
                .read_queue(self.queue.as_deref().unwrap_or_default())
                .context("--queue")?,
            pieces,
            board: self.board.unwrap_or_default(),
            opponent: opponent.unwrap_or_default(),
            first_to: first_to.unwrap_or(usual.first_to),
            ..usual
        })
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    if let Some(tool) = args.tool {
        return tetris_tools::run(tool);
    }
    let config = args.config()?;
    let HandlingArgs { das, arr, sdf, keep_das, guard } = args.handling;
    let handling = HandlingFlags { das, arr, sdf, keep_das, guard };
    window::play::<TetrisView>(&args.game, |cx, seed| {
        let config = Config { handling: handling.over(&cx.settings), ..config };
        let bot = args.versus.bot.as_deref().map(Hosted::launch).transpose()?;
        Ok(Launch { extras: Flags { bot, handling }, ..Launch::new(config, seed) })
    })
}
