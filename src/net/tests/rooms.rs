//! Who comes and goes, and what the host decides.

use std::time::Duration;

use super::matches::slider;
use super::rig::{HOST, NEAR, Party, SECOND, hosted, idle, idlers, options, script, versus};
use crate::net::{Conditions, HostCommand, JoinOptions, Name, OpenRoom, Role, RoomOptions, Status};
use crate::rules::myblock::survey::{self, Survey};
use crate::rules::race::{Race, RaceConfig};
use crate::rules::tetris::{Command, Config, Mode, Opponent, PieceSet, Tetris};
use crate::rules::twenty48::{Game, Merge, Options, Size, Start};
use crate::sim::{MatchScore, Rules, Seat};

#[test]
fn a_room_shows_names_readiness_delay_and_the_tally() {
    let mut party = hosted();
    party.seat("Bo", NEAR, idle());
    party.clients[1].guest.set_ready(true);
    party.run(5 * SECOND);
    let (bo, twin) = (party.clients[0].sees("Bo"), party.clients[0].sees("Bo 2"));
    assert_eq!((bo.status, twin.status), (Status::Ready, Status::NotReady));
    assert!((120..240).contains(&bo.delay.unwrap()) && twin.delay.unwrap() < 40, "{bo:?} {twin:?}");

    party.clients[0].guest.command(HostCommand::Start);
    assert_eq!(party.finish(1).state().players().len(), 2);
    party.run(SECOND);
    assert_eq!(["Ann", "Bo"].map(|name| party.clients[2].sees(name).tally), [1, 0]);
    assert_eq!(party.clients[2].sees("Bo").status, Status::Ready);
}

#[test]
fn the_host_picks_the_game_its_cpus_and_its_handicaps() {
    let mut party = hosted();
    let (mut config, bo) = (versus(), party.clients[0].sees("Bo").id);
    let pieces = vec!["A XX".parse().unwrap(), "B XXX".parse().unwrap()];
    (config.pieces, config.queue) = (PieceSet::new("mine", pieces).unwrap(), Vec::new());
    party.clients[1].guest.set_people(vec![Some(Name::new("Bo")), Some(Name::new("Cy"))]);
    party.clients[1].guest.set_ready(true);
    party.run(SECOND);
    let host = &mut party.clients[0].guest;
    host.choose(&crate::games::GAMES.party_games().choose::<Tetris>(config.clone()).unwrap());
    host.command(HostCommand::AddCpu { level: 3 });
    host.command(HostCommand::SetHandicap { player: bo, percent: 30 });
    host.command(HostCommand::Start);
    party.run_to(3 * SECOND);
    party.clients[0].guest.command(HostCommand::StopMatch);
    let game = party.finish(1);
    assert_eq!(game.config().pieces, config.pieces);
    assert_eq!(
        (game.config().handicap(Seat(1)), game.config().played_by(Seat(3))),
        (30, Opponent::Cpu(3))
    );
    let names = [0, 1, 2, 3].map(|seat| game.names().get(Seat(seat)).unwrap());
    assert_eq!(names, ["Ann", "Bo", "Cy", "Amp"]);
    assert!(game.entries().iter().any(|entry| entry.seat == Seat(3)) && !game.state().is_over());
}

#[test]
fn a_removed_guest_is_told_and_resigns() {
    let mut party = hosted();
    party.clients[1].controller = idle();
    party.clients[1].guest.set_ready(true);
    party.run(SECOND);
    party.clients[0].guest.command(HostCommand::Start);
    party.run_to(SECOND);
    let bo = party.clients[0].sees("Bo").id;
    party.clients[0].guest.command(HostCommand::Remove(bo));
    party.run(SECOND);
    assert_eq!(
        party.clients.pop().unwrap().disconnect_reason().unwrap(),
        "the host has removed you from the room"
    );
    assert_eq!(party.finish(1).entries()[0].command, Command::Forfeit);
}

#[test]
fn a_latecomer_watches_and_plays_the_next_round() {
    let mut config = versus();
    config.first_to = 2;
    let mut party =
        Party::<Tetris>::new(RoomOptions { host: None, ..options::<Tetris>(config, None, 1) });
    party.seat("Ann", NEAR, script(&[(5, "hard")])).guest.set_ready(true);
    party.seat("Bo", NEAR, script(&[(5 * SECOND, "forfeit")])).guest.set_ready(true);
    party.run_to(3 * SECOND);
    party.seat("Cy", Conditions::POOR, idle());
    assert_eq!(party.finish(1).state().players().len(), 2);
    party.run_to(1);
    let round = party.clients[2].playing.as_ref().unwrap();
    assert!(round.seats.contains(Seat(2)));
    assert_eq!([0, 1, 2].map(|seat| round.confirmed.config().wins(Seat(seat))), [1, 0, 0]);
}

#[test]
fn a_seat_is_kept_for_thirty_seconds() {
    for (gap, is_kept) in [(28, true), (32, false)] {
        let mut party = idlers(2, Conditions::POOR);
        party.run_to(SECOND);
        party.clients[1].controller = script(&[(32 * SECOND, "cw")]);
        party.clients[1].machine.reset_connections();
        party.clients[1].frozen_for = gap * SECOND;
        party.run(36 * SECOND);
        assert!(party.clients[0].was_told("Bo has lost the connection"));
        assert_eq!(party.clients[0].was_told("Bo is back"), is_kept);
        assert_eq!(party.clients[0].was_told("Bo has left"), !is_kept);
        party.clients.truncate(if is_kept { 2 } else { 1 });
        let command = party.finish(1).entries()[0].command.to_string();
        assert_eq!(command, if is_kept { "cw" } else { "forfeit" });
    }
}

#[test]
fn when_the_host_closes_everyone_is_told_and_keeps_the_game() {
    let mut party = idlers(2, Conditions::POOR);
    party.clients[0].controller = script(&[(10, "hard")]);
    party.run_to(2 * SECOND);
    party.room.close();
    assert_eq!(party.finish(1).entries().len(), 1);
    party.run(SECOND);
    assert!(
        party
            .clients
            .iter()
            .all(|it| it.disconnect_reason().unwrap() == "the host has closed the room")
    );
}

#[test]
fn when_the_host_vanishes_everyone_is_told_and_keeps_the_game() {
    let mut party = idlers(2, Conditions::POOR);
    party.clients[0].controller = script(&[(10, "hard")]);
    party.run_to(2 * SECOND);
    party.clients.iter().for_each(|it| it.machine.go_down_for(Duration::from_secs(600)));
    party.run(60 * SECOND);
    for client in &party.clients {
        assert_eq!(client.disconnect_reason().unwrap(), "the host has gone");
        assert!(client.records[0].contains(" 0 hard"), "{}", client.records[0]);
    }
}

#[test]
fn drift_is_found_and_reported_to_everyone() {
    let mut party = idlers(3, NEAR);
    party.run_to(SECOND);
    // A target is in no `check` line.
    let copy = &mut party.clients[1].playing.as_mut().unwrap().confirmed;
    copy.apply(Seat(0), "target weakest".parse().unwrap()).unwrap();
    party.run(SECOND);
    assert!(party.clients[1].guest.has_drifted() && party.clients[1].playing.is_none());
    assert!(party.clients[0].was_told("Bo's game has drifted from the host's"));
    party.clients.remove(1);
    party.finish(1);
}

#[test]
fn two_play_2048_with_its_options_while_a_third_watches() {
    let (start, series) = (Start::Fresh(Size::new(3, 3).unwrap()), MatchScore::best_of(3));
    let config = Options {
        start,
        series,
        merge: Merge::Chain,
        turns: 9.try_into().ok(),
        ..Options::default()
    };
    let mut party =
        Party::<Game>::new(RoomOptions { once: true, ..options::<Game>(config, Some(2), 1) });
    party.join(party.join_options("Cy", Role::Watcher), NEAR, slider(3));
    party.seat("Ann", Conditions::POOR, slider(1));
    party.seat("Bo", Conditions::POOR, slider(2));
    assert_eq!(*party.finish(1).config(), config);
    assert_eq!(party.finish(2).entries()[0].seat, Seat(1));
    party.run_until("the room to close", |it| {
        it.clients.iter().all(|it| it.disconnect_reason().is_some())
    });
    assert!(party.clients.iter().all(|it| it.records == party.records));
}

#[test]
fn cpus_race_in_dig_and_two_at_one_screen_take_turns() {
    let mut dig = Config::new(Mode::Dig);
    dig.lines = 2;
    let options = options::<Race<Tetris>>(RaceConfig::new(dig, 2), None, 1);
    let mut party = Party::<Race<Tetris>>::new(RoomOptions { cpus: vec![5], ..options });
    let names = vec![Some(Name::new("Ann")), Some(Name::new("Bo"))];
    party.join(
        JoinOptions { key: HOST, names, ..party.join_options("", Role::Player) },
        NEAR,
        idle(),
    );
    for (round, name) in [(1, "Ann"), (2, "Bo")] {
        party.clients[0].controller = script(&[(5, "retire")]);
        party.clients[0].guest.command(HostCommand::Start);
        let race = party.finish(round);
        assert_eq!((race.config().racers, race.names().get(Seat(0))), (2, Some(name)));
        assert_eq!(race.state().winner(), Some(Seat(1)));
    }
}

#[test]
fn a_survey_race_takes_a_move_of_a_hundred_cells() {
    let puzzle = survey::Options::new("10x10".parse().unwrap(), survey::Grade::Medium).unwrap();
    let options = options::<Race<Survey>>(RaceConfig::new(puzzle, 2), Some(2), 1);
    let mut party = Party::<Race<Survey>>::new(RoomOptions { cpus: vec![5], ..options });
    let cells: String = (0..100).map(|cell| format!(" {},{}", cell / 10, cell % 10)).collect();
    let (mark, undo) = (format!("pencil open{cells}"), (5, "undo"));
    party.seat("Ann", Conditions::POOR, script(&[[(5, mark.as_str()), undo]; 40].concat()));
    let race = party.finish(1);
    assert_eq!(race.entries().iter().filter(|entry| entry.seat == Seat(0)).count(), 80);
    assert_eq!(race.state().winner(), Some(Seat(1)));
}
