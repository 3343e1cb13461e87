//! Arguments and subcommands.

mod backup;
mod console;
mod flags;
mod join;
mod manual;
mod myblock;
mod replay;
mod serve;
mod service;
mod tetris;
mod tetris_board;
mod tetris_duel;
mod tetris_solve;
mod tetris_tools;
mod twenty48;
mod window;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

use crate::app::Arcade;
use crate::games::GAMES;
use crate::host::Random;
use crate::platform::{SystemRandom, files, usual_home};
use crate::store::{FileError, RecordOut, SETTINGS_FILE, Store};

/// A small retro arcade: Tetris, two-player 2048 and MyBlock.
#[derive(Parser)]
#[command(name = "blockparty", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play Tetris
    Tetris(Box<tetris::Args>),
    /// Play 2048, for two players or one
    #[command(name = "2048")]
    Twenty48(twenty48::Args),
    /// Lay out houses on a block of land
    Myblock(myblock::Args),
    /// Run a room for play over a network, with no window
    Serve(Box<serve::Args>),
    /// Join a room
    Join(join::Args),
    /// Watch a record, or get its state, a picture or a clip
    Replay(replay::Args),
    /// Save all your data as one file, or load such a file
    #[command(subcommand)]
    Backup(backup::Command),
    /// Print where the settings, saves and replays are kept
    Paths,
    #[command(flatten)]
    Manual(manual::Command),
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

    /// `input` is a file that the game is made from, which the record must not replace.
    fn record_out(&self, input: Option<&Path>) -> Result<Option<RecordOut>, FileError> {
        self.record.clone().map(|path| record_out(path, input)).transpose()
    }
}

/// The file of `--record`, which is checked before anything starts.
fn record_out(path: PathBuf, input: Option<&Path>) -> Result<RecordOut, FileError> {
    files::check_output(&path, input)?;
    let has_file = path.is_file();
    Ok(RecordOut::new(path, has_file))
}

/// The player's settings and files.
fn store() -> Store {
    GAMES.open_store(usual_home())
}

fn fresh_seed() -> u64 {
    SystemRandom.next_u64()
}

/// Runs the `blockparty` program with the process's arguments.
pub fn run() -> ExitCode {
    if crate::platform::serve_clipboard_if_asked() {
        return ExitCode::SUCCESS;
    }
    let outcome =
        match Cli::parse_from(serve::separate_web_flag(std::env::args_os().collect())).command {
            None => window::run(Arcade::new(GAMES, window::window_context())),
            Some(Command::Tetris(args)) => tetris::run(*args),
            Some(Command::Twenty48(args)) => twenty48::run(args),
            Some(Command::Myblock(args)) => myblock::run(args),
            Some(Command::Serve(args)) => serve::run(*args),
            Some(Command::Join(args)) => join::run(args),
            Some(Command::Replay(args)) => replay::run(args),
            Some(Command::Backup(command)) => backup::run(command),
            Some(Command::Paths) => print_paths(),
            Some(Command::Manual(command)) => manual::run(command),
        };
    exit_status(outcome).into()
}

/// Reports the error, if there is one.
fn exit_status(outcome: anyhow::Result<()>) -> u8 {
    match outcome {
        Err(error) if !is_closed_pipe(&error) => {
            crate::platform::report_fatal_error(&escaped(format_args!("{error:#}")));
            1
        }
        _ => 0,
    }
}

/// A message may quote a file or its name, whose control characters must not reach the terminal.
fn escaped(message: impl Display) -> String {
    let escape = |letter: char| match letter.is_control() && letter != '\n' {
        true => letter.escape_default().to_string(),
        false => letter.to_string(),
    };
    message.to_string().chars().map(escape).collect()
}

fn warn(warning: impl Display) {
    writeln!(io::stderr(), "warning: {}", escaped(warning)).ok();
}

/// Also makes the settings file if there is none, and checks it if there is.
fn print_paths() -> anyhow::Result<()> {
    let store = store();
    store.settings.create_file();
    store.home.flush();
    store.home.take_warnings().iter().for_each(warn);
    let folders = ["saves", "replays", "pieces", "drills", "plans", "exports"].map(|it| (it, it));
    for (name, file) in [("settings", SETTINGS_FILE)].into_iter().chain(folders) {
        let path = store.home.path(file);
        writeln!(io::stdout(), "{name:9} {}", escaped(path.display()))?;
    }
    Ok(())
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let kind = cause.downcast_ref().map(io::Error::kind);
        let json_kind = || cause.downcast_ref().and_then(serde_json::Error::io_error_kind);
        kind.or_else(json_kind) == Some(io::ErrorKind::BrokenPipe)
    })
}
