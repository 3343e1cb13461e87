//! The game's own bot, with and without a clock.

use blockparty::bots::tetris::{Bot, Driver, Level, Situation};
use blockparty::rules::tetris::{
    Command, Config, EventKind, Mode, Opponent, Outcome, PieceSet, Spin, Tetris,
};
use blockparty::sim::{Record, Rules, Seat, TICKS_PER_SECOND, Tick, Timeline};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Rng;

use super::plain::random_piece;

const MINUTE: Tick = 60 * TICKS_PER_SECOND;

fn endless() -> Config {
    let mut config = Config::new(Mode::Marathon);
    config.lines = 0;
    config
}

pub fn versus(opponent: Opponent) -> Config {
    let mut config = Config::new(Mode::Versus);
    config.set_played_by(Seat(1), opponent);
    config
}

/// Makes one move with no time passing, and checks that the piece locks as the bot meant it to.
fn make_move(game: &mut Tetris, seat: Seat, bot: &mut Bot) -> Option<Spin> {
    let situation = Situation::of(game, seat)?;
    let choice = bot.choose(&situation).unwrap();
    let mut events = Vec::new();
    for command in situation.commands(&choice).unwrap() {
        game.apply(seat, &command, &mut events).unwrap();
    }
    let (id, pose, clear) = (events.iter())
        .find_map(|event| match event.kind {
            EventKind::Locked { id, pose, clear, .. } => Some((id, pose, clear)),
            _ => None,
        })
        .unwrap();
    assert!(id == choice.id && game.config().pieces[id].coincides(pose, choice.pose));
    assert!(clear.spin >= choice.spin);
    Some(clear.spin)
}

fn play_alone(config: &Config, level: Level, seed: u64, pieces: usize) -> Tetris {
    let (mut game, mut bot) = (Tetris::start(config, seed), Bot::new(level, seed));
    (0..pieces).map_while(|_| make_move(&mut game, Seat(0), &mut bot)).for_each(drop);
    game
}

/// Lets drivers play, a tick at a time. The first is in seat `first`.
pub fn drive(game: &mut Timeline<Tetris>, first: u8, drivers: &mut [Driver], ticks: Tick) {
    let mut commands = Vec::new();
    for _ in 0..ticks {
        for (driver, seat) in drivers.iter_mut().zip(first..) {
            driver.commands(game.state(), &blockparty::internals::host::Inline, &mut commands);
            for command in commands.drain(..) {
                game.apply(Seat(seat), command).ok();
            }
        }
        game.tick();
    }
}

fn drive_alone(config: Config, driver: Driver, ticks: Tick) -> Timeline<Tetris> {
    let mut game = Timeline::new(config, 5);
    drive(&mut game, 0, &mut [driver], ticks);
    game
}

#[test]
fn the_top_level_attacks_with_t_spins() {
    let game = play_alone(&endless(), Level::Master, 1, 60);
    let stats = game.player(Seat(0)).stats();
    assert!(!game.is_over() && stats.spins >= 4 && stats.attack >= 33, "{stats:?}");
}

#[test]
fn level_four_lasts_and_attacks() {
    let game = play_alone(&endless(), Level::Strong, 2, 1500);
    let stats = game.player(Seat(0)).stats();
    assert!(!game.is_over() && stats.attack * 100 >= 55 * stats.pieces, "{stats:?}");
}

#[test]
fn level_one_tops_out_by_itself_but_not_at_once() {
    for seed in 0..10 {
        let game = play_alone(&endless(), Level::Beginner, seed, 1000);
        let player = game.player(Seat(0));
        assert!(game.is_over() && player.lines() >= 3, "seed {seed}: {:?}", player.stats());
    }
}

#[test]
fn it_takes_a_ready_t_spin_double() {
    let mut config = endless();
    config.board = "####....../###...####/####.#####/#########./#########.".parse().unwrap();
    config.queue = config.pieces.read_queue("TOOSSZZ").unwrap();
    let game = play_alone(&config, Level::Strong, 0, 2);
    assert_eq!(game.player(Seat(0)).stats().attack, 4);
}

#[test]
fn each_level_beats_the_one_below() {
    for pair in Level::ALL.windows(2) {
        let mut game = Timeline::new(versus(Opponent::Cpu(1)), 3);
        let drivers = &mut [Driver::cpu(Seat(0), pair[0], 3), Driver::cpu(Seat(1), pair[1], 3)];
        drive(&mut game, 0, drivers, 15 * MINUTE);
        assert_eq!(game.state().outcome(), Some(Outcome::Won(Seat(1))), "{pair:?}");
    }
}

#[test]
fn each_level_is_faster_than_the_one_below() {
    let pieces = |&level: &Level| {
        let game = drive_alone(endless(), Driver::cpu(Seat(0), level, 0), 10 * TICKS_PER_SECOND);
        game.state().player(Seat(0)).stats().pieces
    };
    let pieces: Vec<u32> = Level::ALL.iter().map(pieces).collect();
    assert!(pieces.is_sorted_by(|a, b| a < b) && pieces[0] >= 3 && pieces[4] <= 25, "{pieces:?}");
}

#[test]
fn a_seed_reproduces_a_game_and_its_record_replays() {
    let play =
        |seed: u64| drive_alone(endless(), Driver::cpu(Seat(0), Level::Casual, seed), MINUTE);
    let game = play(1);
    assert_eq!(game.entries(), play(1).entries());
    assert_ne!(game.entries(), play(2).entries());
    let record: Record<Tetris> = game.record().to_string().parse().unwrap();
    let mut replay = Timeline::load(record).unwrap();
    replay.seek(game.now());
    assert_eq!(replay.state(), game.state());
}

#[test]
fn it_keeps_its_play_under_instant_gravity() {
    let mut config = endless();
    config.level = Config::MAX_GRAVITY;
    let game = drive_alone(config, Driver::cpu(Seat(0), Level::Strong, 0), 3 * MINUTE);
    let stats = game.state().player(Seat(0)).stats();
    assert!(!game.state().is_over() && stats.spins >= 15, "{stats:?}");
}

#[test]
fn the_attract_bot_plays_classic() {
    let game = drive_alone(Config::new(Mode::Classic), Driver::attract(Seat(0)), 8 * MINUTE);
    assert!(game.state().player(Seat(0)).lines() >= 200);
}

#[test]
fn it_finishes_sprint_and_dig() {
    for mode in [Mode::Sprint, Mode::Dig] {
        let game =
            drive_alone(Config::new(mode), Driver::cpu(Seat(0), Level::Steady, 0), 3 * MINUTE);
        assert_eq!(game.state().outcome(), Some(Outcome::Finished), "{mode}");
    }
}

#[test]
fn it_plays_every_shipped_set() {
    for set in PieceSet::shipped() {
        let mut config = endless();
        config.pieces = set.clone();
        let game = drive_alone(config, Driver::cpu(Seat(0), Level::Strong, 0), 3 * MINUTE);
        let player = game.state().player(Seat(0));
        assert!(!game.state().is_over() && player.lines() >= 60, "{}", set.name());
    }
}

#[test]
fn its_moves_are_legal_with_any_pieces() {
    let mut rng = Rng::seed_from_u64(4);
    for seed in 0..40 {
        let mut config = endless();
        let pieces = ["A", "B", "C"].map(|name| random_piece(&mut rng, name));
        config.pieces = PieceSet::new("random", pieces.into()).unwrap();
        let game = play_alone(&config, Level::Steady, seed, 60);
        assert!(game.player(Seat(0)).stats().pieces >= 4);
    }
}

#[test]
fn it_plays_on_after_an_undo_and_after_a_hold_that_was_not_its_own() {
    let drivers = &mut [Driver::cpu(Seat(0), Level::Strong, 0)];
    let mut game = Timeline::new(endless(), 0);
    drive(&mut game, 0, drivers, 300);
    assert!(game.undo());
    drivers[0].reset();
    game.apply(Seat(0), Command::Hold).unwrap();
    let before = game.state().player(Seat(0)).stats().pieces;
    drive(&mut game, 0, drivers, 300);
    assert!(game.state().player(Seat(0)).stats().pieces >= before + 6);
}
