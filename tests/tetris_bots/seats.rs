//! The CPU in any seat, and at any speed.

use blockparty::bots::tetris::Driver;
use blockparty::rules::tetris::{Player, Tetris};
use blockparty::sim::{Config, Record, Seat, Timeline};

/// Lets the CPUs of a game play for up to so many ticks.
fn play(options: &str, ticks: u32) -> Timeline<Tetris> {
    let text =
        format!("blockparty record 2\ngame tetris\nmode versus\n{}", options.replace(';', "\n"));
    let mut game = Timeline::load(text.parse::<Record<Tetris>>().unwrap()).unwrap();
    let cpu = |seat: Seat| Some((seat, Driver::for_seat(game.config(), seat, game.seed())?));
    let mut drivers: Vec<_> = (0..game.config().seats()).map(Seat).filter_map(cpu).collect();
    while game.now() < ticks && game.state().outcome().is_none() {
        for (seat, driver) in &mut drivers {
            let mut commands = Vec::new();
            driver.commands(game.state(), &blockparty::internals::host::Inline, &mut commands);
            commands.into_iter().for_each(|command| game.apply(*seat, command).unwrap());
        }
        game.tick();
    }
    game
}

#[test]
fn eight_cpus_play_a_round_to_its_end() {
    let game = play("players 8; cpu 1 2 1 3 1 2 1 1; cpu-speed 300; garbage-delay 20", 30_000);
    let state = game.state();
    assert_eq!(state.outcome().and_then(|it| it.winner()), Some(Seat(3)));
    assert!(state.players().iter().all(|player| player.stats().pieces > 15));
    assert!((0..8).all(|seat| state.place_of(Seat(seat)).is_some()));
    let replayed = Timeline::<Tetris>::load(game.record().to_string().parse().unwrap()).unwrap();
    assert_eq!(replayed.state().state_digest(), state.state_digest());
}

#[test]
fn cpus_of_one_level_do_not_mirror_each_other() {
    let game = play("cpu 3 3; cpu-speed 300", 900);
    let [first, second] = game.state().players() else { unreachable!() };
    assert_ne!(first.board(), second.board());
}

#[test]
fn the_speed_is_the_same_at_any_level() {
    for (level, speed) in [(2, 120), (3, 30), (3, 120), (3, 300)] {
        let game = play(&format!("cpu {level} {level}; cpu-speed {speed}; handicap 90"), 1800);
        let pieces = |player: &Player| player.stats().pieces;
        let placed: u32 = game.state().players().iter().map(pieces).sum();
        assert!(placed.abs_diff(speed) <= 2 + speed / 50, "level {level}: {placed} for {speed}");
    }
}
