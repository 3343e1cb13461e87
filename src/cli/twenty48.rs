//! The `twenty48` subcommand.

use super::GameArgs;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    anyhow::bail!("{args:?}")
}
