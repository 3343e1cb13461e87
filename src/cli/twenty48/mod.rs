//! The `2048` subcommand.

mod analyze;
mod autoplay;
mod train;

use indicatif::{ProgressBar, ProgressStyle};

use super::{GameArgs, console, window};
use crate::rules::twenty48::{
    Board, Level, Merge, Options, OptionsError, Players, Series, Size, Start, WrongMove,
};
use crate::sim::Timeline;
use crate::text::twenty48 as text;
use crate::views::Launch;
use crate::views::twenty48::Twenty48View;

#[derive(Debug, clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(super) struct Args {
    #[command(subcommand)]
    tool: Option<Tool>,
    /// Rows and columns, each from 2 to 10 [default: 4x4]
    #[arg(long, value_name = "RxC")]
    size: Option<Size>,
    /// Play alone, or take turns on one board
    #[arg(long, value_name = "1|2", default_value_t = 2)]
    players: u8,
    /// Let the CPU be Player 1: easy, medium, hard or expert (or 1 to 4)
    #[arg(long, value_name = "LEVEL", value_parser = Level::from_name_or_number)]
    cpu: Option<Level>,
    /// Whether a tile merges once a move, or for as long as it can
    #[arg(long, value_name = "classic|chain", default_value_t)]
    merge: Merge,
    /// Whether a direction that moves nothing is asked again, or loses the game
    #[arg(long, value_name = "retry|forfeit", default_value_t)]
    wrong_move: WrongMove,
    /// Start from this position, top row first: 2,2,0/0,4,0
    #[arg(long, value_name = "BOARD")]
    board: Option<Board>,
    /// Play a match of an odd number of games, taking turns to move first
    #[arg(long, value_name = "N")]
    best_of: Option<Series>,
    /// Play at the console
    #[arg(long)]
    text: bool,
    #[command(flatten)]
    game: GameArgs,
}

#[derive(Debug, clap::Subcommand)]
enum Tool {
    /// Read one board a line from standard input; give each direction's result and the best
    Analyze(analyze::Args),
    /// Let the bot play solo
    Autoplay(autoplay::Args),
    /// Train the solo bot's network by self-play
    Train(train::Args),
}

impl Args {
    fn options(&self) -> Result<Options, OptionsError> {
        let players = Players::new(self.players, self.cpu)?;
        let series = self.best_of.unwrap_or_default();
        if players == Players::Solo && series.length() > 1 {
            return Err(OptionsError::SoloMatch);
        }
        let start = Start::new(self.size, self.board)?;
        let (merge, wrong_move) = (self.merge, self.wrong_move);
        Ok(Options { start, players, merge, wrong_move, series, ..Options::default() })
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    match &args.tool {
        Some(Tool::Analyze(args)) => analyze::run(args),
        Some(Tool::Autoplay(args)) => autoplay::run(args),
        Some(Tool::Train(args)) => train::run(args),
        None if args.text => play_at_console(&args),
        None => {
            let options = args.options()?;
            window::play::<Twenty48View>(&args.game, |_, seed| Ok(Launch::new(options, seed)))
        }
    }
}

fn play_at_console(args: &Args) -> anyhow::Result<()> {
    let mut options = args.options()?;
    console::run(&args.game, |console, changed| {
        if args.size.is_none() && args.board.is_none() {
            let Some(size) = text::ask_size(console)? else { return Ok(()) };
            options.start = Start::Fresh(size);
        }
        text::play(console, Timeline::new(options, args.game.seed()), changed)
    })
}

/// A bar on standard error that counts games. It shows only on a terminal.
fn games_bar(games: u32) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len} games, {eta} left  {msg}")?;
    Ok(ProgressBar::new(games.into()).with_style(style))
}
