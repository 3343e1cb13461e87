//! Runs a console game on the standard streams, and keeps it as safe as one in the window.

pub(super) mod myblock;
pub(super) mod prompt;
pub(super) mod twenty48;

use std::io::{self, BufReader, Read};
use std::thread;

use flume::Receiver;

use self::prompt::Console;
use self::prompt::Stop;
use super::{store, warn};
use crate::host::NoPrograms;
use crate::platform::on_termination;
use crate::session::{Files, Game, Launch, Session};
use crate::store::{Home, RecordOut, Settings};

/// Standard input. A termination signal reads as the end of the file.
struct Input {
    /// An empty chunk is the end.
    chunks: Receiver<io::Result<Vec<u8>>>,
    home: Home,
}

impl Input {
    const CHUNK: usize = 4096;

    fn spawn(home: Home) -> BufReader<Self> {
        let (sender, chunks) = flume::bounded(1);
        let for_signal = sender.clone();
        let mut is_repeated = false;
        on_termination(move || {
            // The game may be stuck on its output. Its last move is saved already.
            if std::mem::replace(&mut is_repeated, true) {
                std::process::exit(1);
            }
            let for_signal = for_signal.clone();
            thread::spawn(move || for_signal.send(Ok(Vec::new())));
        });
        thread::spawn(move || {
            let mut buffer = [0; Self::CHUNK];
            let mut read = || io::stdin().read(&mut buffer).map(|length| buffer[..length].to_vec());
            while sender.send(read()).is_ok() {}
        });
        BufReader::with_capacity(Self::CHUNK, Self { chunks, home })
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.home.take_warnings().iter().for_each(warn);
        self.chunks.recv().map_err(io::Error::other)??.as_slice().read(buffer)
    }
}

/// Plays the game that `set_up` gives, unless the player quits before there is one.
pub(super) fn run<G: Game>(
    record: Option<RecordOut>,
    set_up: impl FnOnce(&mut Console<'_>) -> Result<Option<Launch<G>>, Stop>,
    play: impl FnOnce(&mut Console<'_>, &mut Session<G>, &Settings) -> Result<(), Stop>,
) -> anyhow::Result<()> {
    let store = store();
    let (mut input, mut output) = (Input::spawn(store.home.clone()), io::stdout().lock());
    let mut console = Console::new(&mut input, &mut output);
    let outcome = set_up(&mut console).and_then(|launch| {
        let Some(launch) = launch else { return Ok(()) };
        let files = Files { record: record.clone(), ..Files::default() };
        let mut session =
            Session::new(launch, files, store.archive.clone(), &store.settings, &NoPrograms);
        let outcome = play(&mut console, &mut session, &store.settings);
        session.close();
        outcome
    });
    store.home.flush();
    store.home.take_warnings().iter().for_each(warn);
    record.map_or(Ok(()), |record| record.outcome())?;
    match outcome {
        Ok(()) | Err(Stop::EndOfInput) => Ok(()),
        Err(Stop::Io(error)) => Err(error.into()),
    }
}
