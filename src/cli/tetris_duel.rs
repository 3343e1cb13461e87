//! `tetris duel`: our bot against a Tetris Bot Protocol program.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use super::fresh_seed;
use crate::bots::tetris::{Duel, DuelResult, HostedBot, Level, Program};
use crate::platform::files::{check_output, write_atomic};
use crate::platform::{ChildProcesses, thread_cpu_time};
use crate::rules::tetris::{Outcome, Stats};
use crate::sim::Seat;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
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
    /// Hide waiting garbage from our bot, as the protocol does from the program [default]
    #[arg(long, overrides_with = "sighted")]
    blind: bool,
    /// Show waiting garbage to our bot, which then has an advantage
    #[arg(long)]
    sighted: bool,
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

/// One side's totals over a duel.
#[derive(Default)]
struct Tally {
    wins: u32,
    pieces: u32,
    attack: u32,
    cpu_time: Duration,
    /// Whether any of that time could not be measured.
    is_unmeasured: bool,
}

impl Tally {
    fn add(&mut self, stats: &Stats, has_won: bool) {
        self.wins += u32::from(has_won);
        self.pieces += stats.pieces;
        self.attack += stats.attack;
    }

    fn spend(&mut self, cpu_time: Option<Duration>) {
        self.cpu_time += cpu_time.unwrap_or_default();
        self.is_unmeasured |= cpu_time.is_none();
    }

    fn summary(&self) -> String {
        let (wins, attack) = (self.wins, per_piece(self.attack.into(), self.pieces));
        if self.is_unmeasured {
            return format!("won {wins}, {attack:.3} attack a piece; its CPU time is unknown");
        }
        let time = per_piece(self.cpu_time.as_secs_f64() * 1e3, self.pieces);
        format!("won {wins}, {attack:.3} attack and {time:.1} ms a piece")
    }
}

pub(super) fn run(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    args.record.as_deref().map_or(Ok(()), |path| check_output(path, None))?;
    let launch = || -> anyhow::Result<HostedBot> {
        let program = Program::launch(
            &ChildProcesses,
            &args.bot,
            Duration::from_millis(args.patience.into()),
        )?;
        Ok(HostedBot::new(program))
    };
    let mut hosted = launch()?;
    let (first_seed, time) =
        (args.seed.unwrap_or_else(fresh_seed), Duration::from_millis(args.think.into()));
    let (mut ours, mut theirs) = (Tally::default(), Tally::default());
    let mut name = None;

    for number in 0..args.games {
        let (seat, other) = (Seat((number % 2) as u8), Seat(1 - (number % 2) as u8));
        let seed = first_seed.wrapping_add(number.into());
        let duel = Duel { level: args.cpu, time, seed, ours: seat, is_blind: !args.sighted };
        let played = duel.play(&mut hosted, thread_cpu_time);
        let game = played.game.state();
        ours.add(game.player(seat).stats(), game.outcome() == Some(Outcome::Won(seat)));
        theirs.add(game.player(other).stats(), game.outcome() == Some(Outcome::Won(other)));
        ours.spend(played.thought);
        name = name.or_else(|| hosted.name().map(str::to_owned));
        writeln!(out, "game {} (seed {seed}): {}", number + 1, verdict(&played, seat))?;

        if number + 1 == args.games {
            theirs.spend(hosted.cpu_time());
            if let Some(path) = &args.record {
                write_atomic(path, played.game.record().to_string().as_bytes())?;
            }
        } else if played.forfeit.is_some() {
            theirs.spend(hosted.cpu_time());
            hosted = launch()?;
        }
    }

    writeln!(out, "Block Party level {}: {}", args.cpu, ours.summary())?;
    writeln!(out, "{}: {}", name.as_deref().unwrap_or("the bot"), theirs.summary())?;
    writeln!(out, "drawn: {}", args.games - ours.wins - theirs.wins)?;
    Ok(())
}

fn verdict(played: &DuelResult, ours: Seat) -> String {
    let game = played.game.state();
    let result = match game.outcome() {
        Some(Outcome::Won(seat)) if seat == ours => "Block Party won",
        Some(Outcome::Won(_)) => "the bot won",
        _ => "drawn",
    };
    let forfeit = played.forfeit.as_ref().map(|cause| format!(" by forfeit: {cause}"));
    let pieces = game.player(ours).stats().pieces;
    format!("{result} at piece {pieces}{}", forfeit.unwrap_or_default())
}

pub(super) fn per_piece(total: f64, pieces: u32) -> f64 {
    total / f64::from(pieces.max(1))
}
