//! The `tetris` subcommand.

use super::{GameArgs, tetris_tools};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(subcommand)]
    tool: Option<tetris_tools::Tool>,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    if let Some(tool) = args.tool {
        return tetris_tools::run(tool);
    }
    anyhow::bail!("{args:?}")
}
