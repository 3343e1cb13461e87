//! Seeded matches with delay, gaps, drops and rejoining.

use std::ops::Range;
use std::time::Duration;

use super::rig::{Hands, Party, SECOND, options, versus};
use crate::bots::tetris::Driver;
use crate::net::{Conditions, Role};
use crate::rules::race::{Race, RaceCommand, RaceConfig};
use crate::rules::tetris::{Command, Mode, Tetris};
use crate::rules::twenty48::{Direction, Game, Options, Series, Size, Start};
use crate::session::PartyGame;
use crate::sim::{Rng, Seat, Tick};

/// Plays well, with a stray key now and then, and from `careless_from` on drops pieces anywhere.
pub(super) fn stacker(seed: u64, careless_from: Tick) -> Hands<Tetris> {
    const STRAY: [&str; 8] = ["+left", "-left", "+right", "-right", "cw", "hold", "target", "hard"];
    let (mut rng, mut driver) = (Rng::new(seed), None);
    Box::new(move |game, now, seat| {
        let mut commands: Vec<Command> = Vec::new();
        if now < careless_from {
            driver.get_or_insert_with(|| Driver::attract(seat)).commands(game, true, &mut commands);
        }
        let odds = if now < careless_from { 2000 } else { 24 };
        commands.extend(STRAY.get(rng.below(odds)).map(|word| word.parse::<Command>().unwrap()));
        commands
    })
}

fn racer(mut hands: Hands<Tetris>) -> Hands<Race<Tetris>> {
    Box::new(move |race, now, seat| {
        hands(&race.lane(seat).board, now, Seat(0)).into_iter().map(RaceCommand::Play).collect()
    })
}

pub(super) fn slider(seed: u64) -> Hands<Game> {
    let mut rng = Rng::new(seed);
    Box::new(move |_, _, _| Direction::ALL.get(rng.below(16)).copied().into_iter().collect())
}

/// What the matches of a run went through.
#[derive(Debug, Default)]
struct Count {
    rounds: usize,
    gaps: usize,
    returns: usize,
    latecomers: usize,
}

fn play<G: PartyGame>(
    config: G::Config,
    players: u8,
    rng: &mut Rng,
    hands: impl Fn(&mut Rng) -> Hands<G>,
    count: &mut Count,
) {
    let seed = rng.next_u64();
    let mut party = Party::<G>::new(options::<G>(config, Some(players), seed));
    let conditions = |rng: &mut Rng| Conditions {
        round_trip: Duration::from_millis(rng.below(300) as u64),
        jitter: Duration::from_millis(rng.below(60) as u64),
        loss: rng.below(6),
    };
    for _ in 0..players {
        party.seat("Player", conditions(rng), hands(rng));
    }
    let mut troubles = 4;
    while !party.log.iter().any(|line| line.ends_with("the match")) {
        assert!(party.records.len() < 50, "{:#?}", party.log);
        let victim = rng.below(party.clients.len());
        let (client, length) = (&mut party.clients[victim], 1 + rng.below(12 * SECOND as usize));
        let trouble = if troubles > 0 { rng.below(8) } else { usize::MAX };
        match trouble {
            0 => client.machine.go_down_for(Duration::from_millis(length as u64 * 8)),
            1 => client.frozen_for = length as Tick,
            2 => client.machine.reset_connections(),
            3 if party.clients.len() == usize::from(players) && party.records.is_empty() => {
                party.knock(party.visitor("Late", Role::Watcher), conditions(rng), hands(rng));
                count.latecomers += 1;
            }
            _ => {}
        }
        troubles -= i32::from(trouble < 3);
        count.gaps += usize::from(trouble < 2);
        party.run(SECOND);
    }
    // A watcher who was let in after the last round has nothing to compare.
    let is_last = |line: &String| line.ends_with("the match");
    if party.log.iter().skip_while(|line| !is_last(line)).any(|line| line == "Late has joined") {
        party.clients.pop();
    }
    assert!(party.finish(party.records.len()).state().is_over(), "seed {seed}");
    for client in &party.clients[..players.into()] {
        assert_eq!(client.records, party.records, "seed {seed}");
    }
    count.rounds += party.records.len();
    count.returns += party.log.iter().filter(|line| line.ends_with("is back")).count();
}

fn matches(seeds: Range<u64>) {
    let (mut count, total) = (Count::default(), seeds.clone().count());
    for seed in seeds {
        let rng = &mut Rng::new(seed);
        if seed % 4 == 0 {
            let (start, series) =
                (Start::Fresh(Size::new(2, 3).unwrap()), Series::best_of(3).unwrap());
            let options = Options { start, series, ..Options::default() };
            play::<Game>(options, 2, rng, |rng| slider(rng.next_u64()), &mut count);
        } else if seed % 8 == 1 {
            let (mut sprint, racers) = (versus(), 2 + rng.below(3) as u8);
            (sprint.mode, sprint.lines) = (Mode::Sprint, 8);
            let hands = |rng: &mut Rng| {
                racer(stacker(rng.next_u64(), rng.below(6 * SECOND as usize) as Tick))
            };
            play::<Race<Tetris>>(RaceConfig::new(sprint, racers), racers, rng, hands, &mut count);
        } else {
            let (mut config, players) = (versus(), [2, 2, 3, 3, 4, 8][rng.below(6)]);
            config.first_to = 1 + u8::from(players == 2 && seed % 3 == 0);
            let hands =
                |rng: &mut Rng| stacker(rng.next_u64(), rng.below(6 * SECOND as usize) as Tick);
            play::<Tetris>(config, players, rng, hands, &mut count);
        }
    }
    println!("{total} matches: {count:?}");
    let least = [count.gaps, count.returns, count.latecomers].into_iter().min();
    assert!(count.rounds > total && least > Some(total / 4), "{count:?}");
}

#[test]
fn matches_on_a_bad_network_end_with_equal_records() {
    matches(0..24);
}

#[test]
#[ignore = "takes a minute"]
fn a_thousand_matches_end_with_equal_records() {
    matches(0..1000);
}
