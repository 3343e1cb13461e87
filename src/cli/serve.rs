//! The `serve` subcommand.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use clap::{ArgMatches, Command};

use super::service::{CODE_VARIABLE, Log, code_from_environment, quit_signal};
use super::{GameArgs, flags, store, warn};
use crate::app::{QrCode, RoomPlan, ServeCommand, ServeRequest};
use crate::games::GAMES;
use crate::net::{
    Address, Code, DEFAULT_PORT, Invitation, MOVE_CLOCK, Name, Network, RoomEvent, RoomOptions,
};
use crate::platform::{Site, Tcp, TcpRoom, Threads};
use crate::sim::{BadValue, FlagValues, MAX_SEATS};

const LOOPBACK: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), DEFAULT_PORT);

#[derive(clap::Args)]
#[command(subcommand_value_name = "GAME", subcommand_help_heading = "Games")]
pub(super) struct Args {
    /// Where to listen. 0.0.0.0 or :PORT lets other machines in, and port 0 picks a free one
    #[arg(long, value_name = "ADDR:PORT", default_value_t = LOOPBACK, value_parser = read_address)]
    listen: SocketAddr,
    /// What guests must give [default: $BLOCKPARTY_CODE, or six random letters]
    #[arg(long)]
    code: Option<Code>,
    /// Start as soon as this many are seated [default: when two or more are ready]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=MAX_SEATS as i64))]
    players: Option<u8>,
    /// How long a round waits for a move before the idle player loses. 0 waits for ever
    #[arg(long, value_name = "SECONDS", default_value_t = MOVE_CLOCK)]
    move_clock: u16,
    /// Exit after one match
    #[arg(long)]
    once: bool,
    /// Write each round's record here when it ends
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// List the room on the local network, under this name
    #[arg(long, value_name = "NAME")]
    announce: Option<String>,
    /// Serve the page for phones too, and print its link [default: the page that came with the program]
    #[arg(long, value_name = "FOLDER", num_args = 0..=1, default_missing_value = "")]
    web: Option<OsString>,
    #[command(subcommand)]
    game: Game,
}

/// In `--web tetris`, clap would take the game for the folder.
pub(super) fn separate_web_flag(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let is_game = |word: &OsString| commands().any(|game| word == game.name);
    if let Some(at) = arguments.windows(2).position(|it| it[0] == "--web" && is_game(&it[1])) {
        arguments[at].push("=");
    }
    arguments
}

/// The subcommand of a game in the table, with its flags.
struct Game {
    command: &'static ServeCommand,
    flags: FlagValues,
    args: GameArgs,
}

fn commands() -> impl Iterator<Item = &'static ServeCommand> {
    GAMES.party_menus().filter_map(|(_, menu)| menu.serve.as_ref())
}

impl clap::Subcommand for Game {
    fn augment_subcommands(serve: Command) -> Command {
        serve.subcommands(commands().map(|game| {
            let command = Command::new(game.name).args((game.flags)().into_iter().map(flags::arg));
            <GameArgs as clap::Args>::augment_args(command).about(game.about)
        }))
    }

    fn augment_subcommands_for_update(serve: Command) -> Command {
        Self::augment_subcommands(serve)
    }

    fn has_subcommand(name: &str) -> bool {
        commands().any(|game| game.name == name)
    }
}

impl clap::FromArgMatches for Game {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given =
            commands().find_map(|game| Some((game, matches.subcommand_matches(game.name)?)));
        let missing = || clap::Error::new(clap::error::ErrorKind::MissingSubcommand);
        let (command, matches) = given.ok_or_else(missing)?;
        let flags = flags::values(&(command.flags)(), matches);
        Ok(Self { command, flags, args: GameArgs::from_arg_matches(matches)? })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|game| *self = game)
    }
}

/// A port alone keeps the default address, and `:PORT` means every address.
fn read_address(text: &str) -> Result<SocketAddr, BadValue> {
    let whole = match text.trim() {
        port if port.parse::<u16>().is_ok() => format!("{}:{port}", LOOPBACK.ip()),
        port if port.starts_with(':') && port[1..].parse::<u16>().is_ok() => format!("[::]{port}"),
        other => other.replacen("localhost", "127.0.0.1", 1),
    };
    let address = whole.parse().ok().filter(Address::is_numeric);
    address.and_then(|it| it.host_and_port().to_socket_addrs().ok()?.next()).ok_or_else(|| {
        BadValue::expected(format_args!("an address such as 0.0.0.0:{DEFAULT_PORT}"), text)
    })
}

fn load_site(folder: OsString) -> anyhow::Result<Site> {
    if folder.is_empty() { Site::find() } else { Site::load(folder.as_ref()) }.context("--web")
}

fn print_link(link: &str, log: &Log) {
    log.line(format_args!("link {link}"));
    if let Some(code) = QrCode::new(link).filter(|_| io::stdout().is_terminal()) {
        code.lines().for_each(|line| log.line(line));
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    ensure!(
        args.announce.is_none() || !args.listen.ip().is_loopback(),
        "--announce: no other machine can reach {}; add --listen 0.0.0.0",
        args.listen
    );
    let store = store();
    let (Game { command, flags, args: game }, games) = (args.game, GAMES.party_games());
    let request =
        ServeRequest { flags: &flags, players: args.players, games: &games, home: &store.home };
    let RoomPlan { choice, players, cpus, input } = (command.plan)(request)?;
    let record = game.record.clone().or(args.record);
    let record = GameArgs { record, ..game.clone() }.record_out(input.as_deref().map(Path::new))?;
    let secret = if args.code.is_none() { code_from_environment()? } else { None };
    let is_secret = secret.is_some();
    let code =
        args.code.or(secret).unwrap_or_else(|| Code::from_random(Tcp::new().random().next_u64()));
    ensure!(!code.is_link(), "a room makes its own link, so give it a code");
    let (key, site) = (Tcp::new().new_key(), args.web.map(load_site).transpose()?);
    let (quits, log) = (quit_signal(), Log::start());
    let listening = TcpRoom::listen(args.listen);
    let mut room = listening.with_context(|| format!("cannot listen on {}", args.listen))?;
    log.line(format_args!("listening on {}", room.address()));
    match is_secret {
        true => log.line(format_args!("using the code in {CODE_VARIABLE}")),
        false => log.line(format_args!("code {code}")),
    }
    if let Some(site) = site {
        room.serve_site(site);
        let (address, code) = (room.public_address(), Some(key.link_secret(&code)));
        print_link(&Invitation { address, code }.to_string(), &log);
        if args.listen.ip().is_loopback() {
            warn("phones cannot reach this address without a proxy; add --listen 0.0.0.0");
        }
    }
    if code.is_short() && !args.listen.ip().is_loopback() {
        warn("a code of fewer than six characters is soon guessed");
    }
    if let Some(name) = &args.announce {
        room.announce(&Name::new(name)).context("cannot list the room")?;
    }
    let options = RoomOptions {
        key,
        random: Tcp::new().random(),
        code,
        games,
        choice,
        host: None,
        players,
        cpus,
        once: args.once,
        move_clock: Some(args.move_clock).filter(|&seconds| seconds > 0),
        seed: game.seed(),
        jobs: &Threads,
        is_local: false,
        saved: None,
        saves: None,
    };
    room.run(options, quits, |event| match event {
        RoomEvent::Log(line) => log.line(line),
        RoomEvent::Played { record: text, card, has_moves } => {
            record.iter().for_each(|out| out.write_text(has_moves, text.clone(), &store.home));
            if has_moves {
                store.archive.keep_replay(card, text);
            }
            store.home.take_warnings().iter().for_each(warn);
        }
    });
    store.home.flush();
    store.home.take_warnings().iter().for_each(warn);
    Ok(record.map_or(Ok(()), |record| record.outcome())?)
}
