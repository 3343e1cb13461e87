//! Arguments and subcommands.

mod console;
mod myblock;
mod tetris;
mod tetris_tools;
mod twenty48;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// A small retro arcade: Tetris, two-player 2048 and MyBlock.
#[derive(Debug, Parser)]
#[command(name = "blockparty", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Play Tetris
    Tetris(tetris::Args),
    /// Play 2048, for two players or one
    #[command(name = "2048")]
    Twenty48(twenty48::Args),
    /// Lay out houses on a block of land
    Myblock(myblock::Args),
}

/// The flags that every game takes.
#[derive(Clone, Debug, clap::Args)]
struct GameArgs {
    /// Fix the randomness
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the game's record here when it ends or the program quits
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

impl GameArgs {
    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(fresh_seed)
    }
}

fn fresh_seed() -> u64 {
    use rand::TryRng;
    rand::rngs::SysRng.try_next_u64().unwrap_or(0)
}

/// Runs the `blockparty` program with the process's arguments.
pub fn run() -> ExitCode {
    let outcome = match Cli::parse().command {
        None => Ok(()),
        Some(Command::Tetris(args)) => tetris::run(args),
        Some(Command::Twenty48(args)) => twenty48::run(args),
        Some(Command::Myblock(args)) => myblock::run(args),
    };
    match outcome {
        Err(error) if !is_closed_pipe(&error) => {
            writeln!(io::stderr(), "error: {error:#}").ok();
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let kind = cause.downcast_ref().map(io::Error::kind);
        let json_kind = || cause.downcast_ref().and_then(serde_json::Error::io_error_kind);
        kind.or_else(json_kind) == Some(io::ErrorKind::BrokenPipe)
    })
}
