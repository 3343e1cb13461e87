//! `2048 train`: makes the weights in `engine/assets/2048-weights.bin`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::games_bar;
use crate::bots::twenty48::Trainer;
use crate::platform::files;

/// The weights are written this often, so a run that is cut short still leaves some.
const GAMES_A_ROUND: u32 = 10_000;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// How many games to learn from
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Fix the randomness
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write the weights here
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    files::check_output(&args.out, None)?;
    let (bar, mut trainer) = (games_bar(args.games)?, Trainer::new(args.seed));
    let mut played = 0;
    while played < args.games {
        let round = GAMES_A_ROUND.min(args.games - played);
        let total: u64 = (0..round).map(|_| trainer.practise()).inspect(|_| bar.inc(1)).sum();
        played += round;
        files::write_atomic(&args.out, &trainer.file())?;
        let mean = total / u64::from(round);
        bar.suspend(|| writeln!(io::stdout(), "{played} games: mean score {mean} with no search"))?;
    }
    bar.finish_and_clear();
    Ok(())
}
