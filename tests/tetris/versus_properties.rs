//! What network play relies on, under random play by 2 to 8 seats.

use std::collections::VecDeque;

use blockparty::rules::tetris::{Command, Event, EventKind, Tetris};
use blockparty::sim::{Rules, Seat};

use super::support::{Dice, Game};

pub const TICKS: usize = 300;

/// One seat's commands for each tick.
type Script = Vec<Vec<Command>>;

/// A game whose one piece is half as wide as the well, so that random play attacks often.
fn start(dice: &mut Dice, delay: usize) -> Tetris {
    let (players, seed) = (2 + dice.below(7), dice.below(1000));
    let piece = vec!["XXXXX"; 2 + dice.below(3)].join("/");
    let handicaps: Vec<&str> = (0..players).map(|_| dice.pick(&["0", "0", "30"])).collect();
    let teams: Vec<String> = (0..players).map(|seat| (1 + seat % 3).to_string()).collect();
    let teams = if seed % 2 == 0 { format!("teams {}", teams.join(" ")) } else { String::new() };
    let header = format!(
        "mode versus; seed {seed}; players {players}; {teams}; piece A {piece}; garbage-delay {delay}; handicap {}; level {}",
        handicaps.join(" "),
        dice.pick(&[1, 20]),
    );
    Game::new(&header).state
}

pub fn script(dice: &mut Dice) -> Script {
    let mut sides = ["+left -left ", "+right -right "].into_iter().cycle();
    let mut tick = || match dice.below(600) {
        0 => "forfeit".to_owned(),
        1..5 => "hard".to_owned(),
        5..40 => "target".to_owned(),
        40..160 => sides.next().unwrap().repeat(3) + "hard",
        _ => String::new(),
    };
    (0..TICKS)
        .map(|_| tick().split_whitespace().map(|word| word.parse().unwrap()).collect())
        .collect()
}

fn scripts(dice: &mut Dice, game: &Tetris) -> Vec<Script> {
    game.players().iter().map(|_| script(dice)).collect()
}

/// Plays one tick, with the seats' commands shuffled together. Each seat's keep their order.
pub fn step(game: &mut Tetris, scripts: &[Script], tick: usize, dice: &mut Dice) -> Vec<Event> {
    let mut left: Vec<_> =
        (0..).zip(scripts).map(|(seat, it)| (Seat(seat), it[tick].iter())).collect();
    let mut events = Vec::new();
    while !left.is_empty() {
        let at = dice.below(left.len());
        match left[at].1.next() {
            Some(command) => _ = game.apply(left[at].0, command, &mut events),
            None => _ = left.swap_remove(at),
        }
    }
    game.tick(&mut events);
    events
}

#[test]
fn the_order_of_different_seats_commands_within_a_tick_decides_nothing() {
    let mut ended = 0;
    for seed in 0..60 {
        let mut dice = Dice(seed);
        let mut game = start(&mut dice, seed as usize % 3 * 10);
        let (scripts, mut other) = (scripts(&mut dice, &game), game.clone());
        for tick in 0..TICKS {
            step(&mut game, &scripts, tick, &mut dice);
            step(&mut other, &scripts, tick, &mut dice);
            assert!(game == other, "seed {seed}, tick {tick}");
        }
        assert_eq!(game.state_digest(), other.state_digest());
        ended += u32::from(game.is_over());
    }
    assert!(ended > 20, "only {ended} rounds ended");
}

#[test]
fn what_others_did_within_the_garbage_delay_cannot_change_my_well() {
    let mut changed_later = 0;
    for seed in 0..60 {
        let mut dice = Dice(seed);
        let delay = 1 + dice.below(25);
        let mut game = start(&mut dice, delay);
        let (real, mut guessed) = (scripts(&mut dice, &game), scripts(&mut dice, &game));
        let me = dice.below(real.len());
        guessed[me].clone_from(&real[me]);
        let well = |game: &Tetris| {
            let player = &game.players()[me];
            (
                *player.stack(),
                player.falling(),
                player.hold(),
                player.next().to_vec(),
                player.is_out(),
            )
        };
        for from in 0..150 {
            if from % 15 == 0 {
                let (mut truth, mut guess) = (game.clone(), game.clone());
                for tick in from..from + delay + 10 {
                    step(&mut truth, &real, tick, &mut dice);
                    step(&mut guess, &guessed, tick, &mut dice);
                    let is_same = well(&truth) == well(&guess);
                    assert!(
                        is_same || tick >= from + delay,
                        "seed {seed}, from {from}, tick {tick}"
                    );
                    changed_later += u32::from(!is_same);
                }
            }
            step(&mut game, &real, from, &mut dice);
        }
    }
    assert!(changed_later > 100, "the others hardly ever mattered: {changed_later}");
}

/// The meters as plain lists of the tick from which each row may rise.
#[test]
fn the_meters_agree_with_a_plain_version() {
    let (mut crossed, mut risen) = (0, 0);
    for seed in 0..60 {
        let mut dice = Dice(seed);
        let delay = dice.below(20);
        let mut game = start(&mut dice, delay);
        let scripts = scripts(&mut dice, &game);
        let mut meters = vec![VecDeque::<usize>::new(); scripts.len()];
        for tick in 0..TICKS {
            let mut sent_by = vec![0; scripts.len()];
            let mut events = Vec::new();
            for (seat, script) in (0..).zip(&scripts) {
                script[tick].iter().for_each(|it| _ = game.apply(Seat(seat), it, &mut events));
            }
            let by_commands = events.len();
            game.tick(&mut events);
            for (index, event) in events.iter().enumerate() {
                let (meter, now) =
                    (&mut meters[event.seat.index()], tick + usize::from(index >= by_commands));
                match event.kind {
                    EventKind::Locked { clear, .. } if clear.rows == 0 => {
                        let due = meter.iter().filter(|&&from| from <= now).count().min(8);
                        risen += meter.drain(..due).count();
                    }
                    EventKind::Attack { sent, cancelled } => {
                        assert_eq!(
                            usize::from(cancelled),
                            meter.len().min((sent + cancelled).into())
                        );
                        meter.drain(..usize::from(cancelled));
                        sent_by[event.seat.index()] += sent;
                    }
                    EventKind::Attacked { by, rows } => {
                        let passes = |it: &Event| {
                            it.seat == by
                                && matches!(it.kind, EventKind::Attacked { by, .. } if by == event.seat)
                        };
                        assert!(!events.iter().any(passes), "attacks passed through each other");
                        if rows != sent_by[by.index()] {
                            assert_eq!(rows, sent_by[by.index()] - sent_by[event.seat.index()]);
                            crossed += 1;
                        }
                        meter.extend(vec![now + delay; rows.into()]);
                        meter.truncate(40);
                    }
                    _ => {}
                }
            }
            for (player, meter) in game.players().iter().zip(&meters) {
                assert_eq!(usize::from(player.incoming()), meter.len(), "seed {seed}, tick {tick}");
            }
        }
    }
    assert!(crossed > 3 && risen > 1000, "{crossed} attacks crossed and {risen} rows rose");
}
