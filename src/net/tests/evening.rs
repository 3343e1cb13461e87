//! Cups, turns at short seats, chosen teams, and a host's crash.

use super::rig::*;
use crate::net::{Conditions, HostCommand, JoinOptions, Role, RoomOptions};
use crate::rules::tetris::Tetris;
use crate::rules::twenty48::{Game, Options};
use crate::sim::{Seat, Team, Teams};

const NAMES: [&str; 5] = ["Ann", "Bo", "Cy", "Di", "Ed"];

fn gathered<G: crate::session::Game>(options: RoomOptions, count: usize) -> Party<G> {
    let mut party = Party::new(options);
    party.join(JoinOptions { key: HOST, ..party.join_options("Ann", Role::Player) }, NEAR, idle());
    for name in &NAMES[1..count] {
        party.seat(name, Conditions::POOR, idle()).guest.set_ready(true);
    }
    party.run(2 * SECOND);
    party
}

/// Plays a match that everyone but the last seat gives up, and returns the names in its seats.
fn play<G: crate::session::Game>(party: &mut Party<G>) -> Vec<String> {
    let rounds = party.records.len();
    party.clients[0].guest.command(HostCommand::Start);
    party.run(5 * SECOND);
    for playing in party.clients.iter_mut().filter_map(|client| client.playing.as_mut()) {
        let last = Seat(crate::sim::Config::seats(playing.confirmed.config()) - 1);
        for seat in playing.seats.iter().filter(|&seat| seat != last) {
            playing.follower.apply(seat, None, &mut Vec::new()).ok().unwrap();
        }
    }
    let game = party.finish(rounds + 1);
    party.run(2 * SECOND);
    Seat::first(8).filter_map(|seat| game.names().get(seat)).map(str::to_owned).collect()
}

fn points<G: crate::session::Game>(party: &Party<G>) -> Vec<u32> {
    NAMES[..party.clients.len()].iter().map(|name| party.clients[0].sees(name).points).collect()
}

#[test]
fn two_seats_go_round_evenly_with_new_opponents_and_sitting_out_earns_the_mean() {
    for count in [3, 4, 5] {
        let mut party = gathered::<Game>(options::<Game>(Options::default(), None, 1), count);
        let (mut turns, mut pairs) = (vec![0; count], Vec::new());
        for played in 1..=count * (count - 1) / 2 {
            let is_next = |name: &&str| party.clients[1].sees(name).is_next;
            let announced: Vec<&str> = NAMES[..count].iter().copied().filter(is_next).collect();
            let pair = play(&mut party);
            assert_eq!(pair, announced);
            (0..count)
                .for_each(|it| turns[it] += u32::from(pair.iter().any(|name| name == NAMES[it])));
            assert!(turns.iter().max().unwrap() - turns.iter().min().unwrap() <= 1, "{turns:?}");
            assert_eq!(points(&party).iter().sum::<u32>() as usize, 6 * count * played);
            pairs.push(pair);
        }
        pairs.sort();
        pairs.dedup();
        assert!(pairs.len() >= (count * (count - 1) / 2).min(8), "{pairs:?}");
    }
}

#[test]
fn a_cup_waits_for_its_game_and_starts_from_nil() {
    let mut party = gathered::<Tetris>(options::<Tetris>(versus(), None, 1), 2);
    play(&mut party);
    party.clients[0].guest.command(HostCommand::SetCup(vec![0, 1, 0]));
    play(&mut party);
    assert_eq!(points(&party), [2, 10]);
    party.clients[0].guest.command(HostCommand::Start);
    party.run(100 * SECOND);
    assert_eq!(party.records.len(), 2, "Versus is not the cup's next game");
    party.clients[0].guest.command(HostCommand::SkipGame);
    play(&mut party);
    assert!(party.clients[1].guest.room().unwrap().evening.is_over);
    assert_eq!(points(&party), [4, 20]);
}

#[test]
fn guests_choose_only_their_own_team_and_get_it_where_the_options_have_a_seat_for_it() {
    let [a, b] = [1, 2].map(Team::numbered);
    let mut config = versus();
    config.set_players(3);
    config.teams = Teams::new([a, a, b]).unwrap();
    let mut party = gathered::<Tetris>(options::<Tetris>(config, None, 1), 3);
    let [bo, cy] = ["Bo", "Cy"].map(|name| party.clients[1].sees(name).id);
    party.clients[1].guest.set_team(bo, b);
    party.clients[1].guest.set_team(cy, b);
    party.run(2 * SECOND);
    assert_eq!(["Bo", "Cy"].map(|name| party.clients[0].sees(name).team()), [b, None]);
    play(&mut party);
    assert_eq!(points(&party), [10, 2, 10]);
}

#[test]
fn a_reopened_room_has_its_standings_and_its_guests_and_keeps_out_whom_it_removed() {
    let ((sender, saves), fresh) = (flume::unbounded(), || options::<Tetris>(versus(), None, 1));
    let mut party = gathered::<Tetris>(RoomOptions { saves: Some(sender), ..fresh() }, 4);
    let di = party.clients[0].sees("Di").id;
    party.clients[0].guest.command(HostCommand::Remove(di));
    party.run(SECOND);
    let removed = party.clients.pop().unwrap().restart_options();
    play(&mut party);
    let people = |party: &Party<Tetris>| {
        let each = party.clients.iter().map(Client::own);
        Vec::from_iter(each.map(|it| (it.name.clone(), it.colour, it.points, it.tally)))
    };
    let before = people(&party);
    party.clients[0].guest.command(HostCommand::Start);
    party.run(6 * SECOND);

    let saved = saves.try_iter().last().unwrap();
    party.reopen(RoomOptions { code: saved.code.parse().unwrap(), saved: Some(saved), ..fresh() });
    party.crash(0, true, idle());
    party.crash(2, true, idle());
    party.run(5 * SECOND);
    assert_eq!(people(&party), before);
    assert!(party.join(removed, NEAR, idle()).disconnect_reason().unwrap().contains("removed"));
    party.clients.pop();
    party.clients[1..].iter_mut().for_each(|client| client.guest.set_ready(true));
    party.run(2 * SECOND);
    assert_eq!(play(&mut party).len(), 3);
    assert_eq!(points(&party).iter().sum::<u32>(), 36);
}
