//! The Tetris subcommands that open no window: `solve`, `perft`, `duel` and `autoplay`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

use super::{fresh_seed, tetris_solve};
use crate::bots::tetris::{Bot, Duel, DuelResult, HostedBot, Level, Program, Situation};
use crate::rules::tetris::{
    Config, Fumen, Instructions, Mode, Outcome, Piece, PieceSet, Stack, Stats, Tetris, perft,
};
use crate::sim::{Rules, Seat, Timeline};
use crate::store::files::{check_output, write_atomic};

#[derive(Debug, clap::Subcommand)]
pub(super) enum Tool {
    /// Find a perfect clear, or the chance of one
    Solve(Box<tetris_solve::Args>),
    /// Count the ways to place a queue of pieces
    Perft(Box<PerftArgs>),
    /// Play our bot against a Tetris Bot Protocol program
    Duel(DuelArgs),
    /// Let our bot play alone, as fast as it can think
    Autoplay(AutoplayArgs),
}

#[derive(Debug, clap::Args)]
pub(super) struct PerftArgs {
    /// The pieces, such as IOLJSZT
    #[arg(long, value_name = "Q")]
    queue: String,
    #[command(flatten)]
    board: BoardArgs,
}

/// The well that a tool starts from.
#[derive(Debug, clap::Args)]
pub(super) struct BoardArgs {
    /// The well, top row first (####....../###...####), or a fumen
    #[arg(long, value_name = "B", value_parser = Fumen::read_board)]
    board: Option<Fumen>,
    /// The fumen's page [default: the first, or if that is empty, the position after the last piece]
    #[arg(long, value_name = "N", requires = "board")]
    page: Option<usize>,
}

impl BoardArgs {
    pub(super) fn stack(&self) -> anyhow::Result<Stack> {
        let page = self.board.as_ref().map(|fumen| fumen.position(self.page)).transpose();
        Ok(page.context("--page")?.unwrap_or_default().stack)
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct DuelArgs {
    /// The program and its arguments
    #[arg(long, value_name = "CMD")]
    bot: String,
    /// How many games to play; the first move alternates
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Our bot's level, from 1 to 5
    #[arg(long, value_name = "LEVEL", default_value_t = Level::Master)]
    cpu: Level,
    /// The milliseconds that the program thinks about a piece
    #[arg(long, value_name = "MS", default_value_t = 10)]
    think: u16,
    /// The milliseconds without an answer after which the program forfeits
    #[arg(long, value_name = "MS", default_value_t = Program::PATIENCE.as_millis() as u32)]
    patience: u32,
    /// The first game's seed; each later game takes the next
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the last game's record here
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
pub(super) struct AutoplayArgs {
    /// Stop after this many pieces
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    count: u32,
    /// Our bot's level, from 1 to 5
    #[arg(long, value_name = "LEVEL", default_value_t = Level::Master)]
    cpu: Level,
    /// Fix the randomness
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(super) fn run(tool: Tool) -> anyhow::Result<()> {
    let out = &mut io::stdout().lock();
    match tool {
        Tool::Solve(args) => tetris_solve::run(&args, out),
        Tool::Perft(args) => count_sequences(&args, out),
        Tool::Duel(args) => duel(&args, out),
        Tool::Autoplay(args) => autoplay(&args, out),
    }
}

fn count_sequences(args: &PerftArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let set = PieceSet::standard();
    let ids = set.read_queue(&args.queue).context("--queue")?;
    ensure!(!ids.is_empty(), "--queue: it needs at least one piece");
    let queue: Vec<&Piece> = ids.into_iter().map(|id| &set[id]).collect();

    let (instructions, start) = (Instructions::best(), Instant::now());
    let nodes = perft(args.board.stack()?.board(), &queue, instructions);
    let seconds = start.elapsed().as_secs_f64();
    let speed = nodes as f64 / seconds / 1e6;
    writeln!(out, "{nodes} nodes in {seconds:.3} s, {speed:.1} M/s ({})", instructions.name())?;
    Ok(())
}

fn autoplay(args: &AutoplayArgs, out: &mut impl Write) -> anyhow::Result<()> {
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let mut endless = Config::new(Mode::Marathon);
    endless.lines = 0;
    let (mut game, mut bot) = (Tetris::start(&endless, seed), Bot::new(args.cpu, seed));
    let start = Instant::now();
    for _ in 0..args.count {
        let Some(situation) = Situation::of(&game, Seat(0)) else { break };
        let commands = bot.choose(&situation).and_then(|choice| situation.commands(&choice));
        for command in commands.context("the bot found no move")? {
            game.apply(Seat(0), &command, &mut Vec::new())?;
        }
    }
    let stats = game.player(Seat(0)).stats();
    let ending = if game.is_over() { "topped out after" } else { "survived" };
    writeln!(
        out,
        "seed {seed}: {ending} {} pieces, {:.3} attack a piece, {} T-spins, {} fours, {:.2} ms a piece",
        stats.pieces,
        per_piece(stats.attack.into(), stats.pieces),
        stats.spins,
        stats.fours,
        per_piece(start.elapsed().as_secs_f64() * 1e3, stats.pieces),
    )?;
    Ok(())
}

/// One side's totals over a duel.
#[derive(Default)]
struct Tally {
    wins: u32,
    pieces: u32,
    attack: u32,
}

impl Tally {
    fn add(&mut self, stats: &Stats, has_won: bool) {
        self.wins += u32::from(has_won);
        self.pieces += stats.pieces;
        self.attack += stats.attack;
    }
}

fn duel(args: &DuelArgs, out: &mut impl Write) -> anyhow::Result<()> {
    args.record.as_deref().map_or(Ok(()), |path| check_output(path, None))?;
    let launch = || -> anyhow::Result<HostedBot> {
        let program = Program::launch(&args.bot, Duration::from_millis(args.patience.into()))?;
        Ok(HostedBot::new(program))
    };
    let mut hosted = launch()?;
    let (first_seed, time) =
        (args.seed.unwrap_or_else(fresh_seed), Duration::from_millis(args.think.into()));
    let (mut ours, mut theirs) = (Tally::default(), Tally::default());
    let (mut thought, mut name) = (Duration::ZERO, None);

    for number in 0..args.games {
        let (seat, other) = (Seat((number % 2) as u8), Seat(1 - (number % 2) as u8));
        let seed = first_seed.wrapping_add(number.into());
        let played = Duel { level: args.cpu, time, seed, ours: seat }.play(&mut hosted);
        let game = played.game.state();
        ours.add(game.player(seat).stats(), game.outcome() == Some(Outcome::Won(seat)));
        theirs.add(game.player(other).stats(), game.outcome() == Some(Outcome::Won(other)));
        thought += played.thought;
        name = name.or_else(|| hosted.name().map(str::to_owned));
        writeln!(out, "game {} (seed {seed}): {}", number + 1, verdict(&played, seat))?;

        if number + 1 == args.games {
            args.record.as_ref().map_or(Ok(()), |path| save(&played.game, path))?;
        } else if played.forfeit.is_some() {
            hosted = launch()?;
        }
    }

    let our_time = per_piece(thought.as_secs_f64() * 1e3, ours.pieces);
    let our_name = format!("Block Party level {}", args.cpu);
    let their_name = name.unwrap_or_else(|| "the bot".to_owned());
    let draws = args.games - ours.wins - theirs.wins;
    for (name, tally, time) in [(our_name, ours, our_time), (their_name, theirs, args.think.into())]
    {
        let (wins, attack) = (tally.wins, per_piece(tally.attack.into(), tally.pieces));
        writeln!(out, "{name}: won {wins}, {attack:.3} attack and {time:.1} ms a piece")?;
    }
    writeln!(out, "drawn: {draws}")?;
    Ok(())
}

fn verdict(played: &DuelResult, ours: Seat) -> String {
    let game = played.game.state();
    let result = match game.outcome() {
        Some(Outcome::Won(seat)) if seat == ours => "won",
        Some(Outcome::Won(_)) => "lost",
        _ => "drawn",
    };
    let forfeit = played.forfeit.as_ref().map(|cause| format!(" by forfeit: {cause}"));
    let pieces = game.player(ours).stats().pieces;
    format!("{result} at piece {pieces}{}", forfeit.unwrap_or_default())
}

fn save(game: &Timeline<Tetris>, path: &Path) -> anyhow::Result<()> {
    Ok(write_atomic(path, game.record().to_string().as_bytes())?)
}

fn per_piece(total: f64, pieces: u32) -> f64 {
    total / f64::from(pieces.max(1))
}
