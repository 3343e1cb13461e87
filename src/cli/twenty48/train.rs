//! `2048 train`: makes the weights in `engine/assets/2048-weights.bin`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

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
    let mut next = Some(Trainer::new(args.seed, args.games));
    while let Some(mut trainer) = next {
        practise(&mut trainer, &args.out)?;
        next = trainer.next_stage();
    }
    Ok(())
}

fn practise(trainer: &mut Trainer, out: &Path) -> anyhow::Result<()> {
    let (games, noun) = trainer.quota();
    let bar = games_bar(games)?;
    let mut played = 0;
    while played < games {
        let round = GAMES_A_ROUND.min(games - played);
        let total: u64 = (0..round).map(|_| trainer.practise()).inspect(|_| bar.inc(1)).sum();
        played += round;
        files::write_atomic(out, &trainer.file())?;
        let mean = total / u64::from(round);
        bar.suspend(|| {
            writeln!(io::stdout(), "{played} {noun}: mean score {mean} with no search")
        })?;
    }
    bar.finish_and_clear();
    Ok(())
}
