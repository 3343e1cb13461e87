//! The `join` subcommand.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::atomic::Ordering;

use anyhow::{bail, ensure};

use super::service::{CODE_VARIABLE, Log, code_from_environment, quit_signal};
use super::{warn, window};
use crate::app::{Arcade, JoinRequest, RoomScreen, VisitLog, people_at_screen};
use crate::games::GAMES;
use crate::host::finish;
use crate::net::{Autoplay, CPU_LEVELS, Code, Guest, Invitation, Name, Role};
use crate::platform::{Tcp, usual_home};
use crate::rules::twenty48::Level;
use crate::session::Lag;
use crate::sim::{BadValue, MAX_NAME, read_within};
use crate::store::{Home, RecordOut};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The room's address, or its link for phones. The port is 7420 unless it is given
    #[arg(value_name = "ADDR:PORT")]
    room: Invitation,
    /// The code that the room shows [default: $BLOCKPARTY_CODE, or else it asks]
    #[arg(long)]
    code: Option<Code>,
    /// What the others see [default: your name in the settings]
    #[arg(long, value_parser = read_name)]
    name: Option<Name>,
    /// Take no seat
    #[arg(long, conflicts_with = "cpu")]
    watch: bool,
    /// Let the CPU play, at a level from 1 to 5, with no window
    #[arg(long, value_name = "LEVEL", value_parser = read_level)]
    cpu: Option<u8>,
    /// Write each round's record here when it ends
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

fn read_name(text: &str) -> Result<Name, BadValue> {
    let name = Some(Name::new(text)).filter(|name| !name.as_str().is_empty());
    name.ok_or_else(|| BadValue::expected(format_args!("1 to {MAX_NAME} characters"), text))
}

/// A number, or one of 2048's names for the first four.
fn read_level(text: &str) -> Result<u8, BadValue> {
    text.parse().map(|level: Level| level as u8 + 1).or_else(|_| read_within(text, &CPU_LEVELS))
}

/// The code when no flag gives it.
fn ask_for_code() -> anyhow::Result<Code> {
    if let Some(code) = code_from_environment()? {
        return Ok(code);
    }
    ensure!(io::stdin().is_terminal(), "give the room's code with --code or in {CODE_VARIABLE}");
    eprint!("The room's code: ");
    Ok(io::stdin().lines().next().transpose()?.unwrap_or_default().parse()?)
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let record = args.record.map(|path| super::record_out(path, None)).transpose()?;
    let code = args.code.or(args.room.code).map_or_else(ask_for_code, Ok)?;
    let network = Rc::new(Tcp::new());
    let join = |names: Vec<Name>, role: Role, home: &Home| {
        let request = JoinRequest { address: args.room.address, code, names, role };
        connect(request, &network, home)
    };
    if let Some(level) = args.cpu {
        let (names, home) = (vec![args.name.unwrap_or_default()], usual_home());
        let outcome = join(names, Role::Cpu(level), &home)
            .and_then(|(guest, visit)| play_as_cpu(guest, visit, &network, record.as_ref(), &home));
        home.flush();
        home.take_warnings().iter().for_each(warn);
        outcome?;
    } else {
        let cx = window::window_context();
        let names = args.name.map_or_else(|| people_at_screen(1, &cx), |name| vec![name]);
        let role = if args.watch { Role::Watcher } else { Role::Player };
        let (guest, visit) = join(names, role, &cx.home)?;
        let mut arcade = Arcade::new(GAMES, cx);
        arcade.show(Box::new(RoomScreen::joined(
            GAMES,
            network,
            guest,
            Some(visit),
            record.clone(),
        )));
        window::run(arcade)?;
    }
    Ok(record.map_or(Ok(()), |record| record.outcome())?)
}

/// Waits to be let in.
fn connect(
    request: JoinRequest,
    network: &Rc<Tcp>,
    home: &Home,
) -> anyhow::Result<(Guest, VisitLog)> {
    let identity = finish(request.claim_identity(home));
    // Save the key before the room learns it, so that a crash cannot lose it.
    home.flush();
    let (mut guest, mut visit) = request.join(identity, network.clone(), GAMES.party_games());
    loop {
        guest.poll();
        visit.update(&guest);
        if guest.room().is_some() {
            return Ok((guest, visit));
        } else if let Some(cause) = guest.disconnect_reason() {
            bail!("cannot join {}: {cause}", guest.options().address);
        }
        network.wait_for_tick();
    }
}

fn play_as_cpu(
    mut guest: Guest,
    mut visit: VisitLog,
    network: &Tcp,
    record: Option<&RecordOut>,
    home: &Home,
) -> anyhow::Result<()> {
    let (quits, log) = (quit_signal(), Log::start());
    let keep = |round: Box<dyn Autoplay>| {
        record.inspect(|out| round.write_record(out, home));
        let Lag { commands, late, stalled } = round.lag();
        log.line(format_args!(
            "Round over. Commands: {commands}, late: {late}. Ticks stalled: {stalled}"
        ));
    };
    let mut round: Option<Box<dyn Autoplay>> = None;
    while !quits.load(Ordering::Relaxed) && !guest.has_drifted() {
        network.wait_for_tick();
        guest.poll();
        guest.take_notices().into_iter().for_each(|notice| log.line(notice));
        round = round.or_else(|| guest.autoplay_round());
        match &mut round {
            Some(round) => round.tick(
                &crate::platform::Threads,
                guest.room().is_some_and(|room| room.has_people()),
            ),
            None if guest.disconnect_reason().is_some() => break,
            None => {}
        }
        round.take_if(|round| round.has_ended()).map(keep);
    }
    round.map(keep);
    // This reports any desync to the room.
    guest.poll();
    visit.update(&guest);
    visit.leave(&guest);
    ensure!(!guest.has_drifted(), "the game here has drifted from the host's");
    match guest.disconnect_reason() {
        Some(cause) if !cause.is_closing() => bail!("{cause}"),
        _ => Ok(()),
    }
}
