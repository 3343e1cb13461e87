//! Peers that lack the code, or have it and break the rules.

use std::collections::VecDeque;
use std::io::Write;
use std::rc::Rc;
use std::sync::Arc;

use super::rig::{CODE, HOST, NEAR, Party, SECOND, idle, idlers, options, script, versus};
use crate::host::{Random, SeededRandom};
use crate::net::limits::{MAX_COMMAND, MAX_GUESTS, MAX_MESSAGE, MAX_PENDING};
use crate::net::wire::{
    ClientHandshake, CloseReason, Handshake, HandshakeError, Hello, Link, MAGIC, PROTOCOL,
    SecretKey, Secrets, ServerHandshake, ToGuest, ToHost, Violation,
};
use crate::net::{Conditions, Guest, HostCommand, JoinOptions, Name, Network, OpenRoom, Role};
use crate::rules::tetris::{Opponent, Tetris};
use crate::session::Step;
use crate::sim::{Rng, Seat};

fn connect(party: &Party<Tetris>) -> Link {
    Link::new(party.machine.neighbour(Conditions::default()).connect(&party.room.local_address()))
}

fn random() -> Arc<dyn Random> {
    Arc::new(SeededRandom::new(7))
}

/// A link with no `Guest` behind it, whose owner has given the code and taken the second seat.
fn rogue(name: &str) -> (Party<Tetris>, Link) {
    let mut party = Party::new(options::<Tetris>(versus(), Some(2), 1));
    party.seat("Ann", Conditions::default(), script(&[(5, "hard")]));
    let mut link = connect(&party);
    let (key, mut handshake) = (
        party.machine.new_key(),
        ClientHandshake::join(&mut link, &CODE.parse().unwrap(), &random()),
    );
    loop {
        link.flush();
        party.tick();
        match handshake.advance(&mut link, &key, &random()).unwrap() {
            Handshake::Pending(next) => handshake = next,
            Handshake::Done(_) => break,
        }
    }
    // Written out, since a `Name` would clean itself.
    link.send(&(0_u8, vec![Some(name)], Role::Player, false, None::<()>));
    link.flush();
    party.run_to(10);
    (party, link)
}

fn close_reason(link: &mut Link) -> Option<CloseReason> {
    let mut messages = std::iter::from_fn(|| link.receive().ok().flatten());
    messages.find_map(
        |(message, _)| if let ToGuest::Close(reason) = message { Some(reason) } else { None },
    )
}

fn play(seat: u8, command: &str, count: usize) -> ToHost {
    let step = Step { tick: 0, seat, command: Some(command.to_owned()) };
    ToHost::Play { round: 0, steps: vec![step; count], reached: 0 }
}

#[test]
fn a_peer_that_breaks_a_rule_is_dropped_and_the_game_goes_on() {
    type Offence = fn(&mut Link);
    let cases: [(Offence, Violation); 9] = [
        (|link| link.send(&play(0, "forfeit", 1)), Violation::WrongSeat),
        (|link| link.send(&play(200, "hard", 1)), Violation::WrongSeat),
        (|link| link.send(&play(1, "hard\n0 0 forfeit", 1)), Violation::Malformed),
        (|link| link.send(&play(1, &"x".repeat(MAX_COMMAND + 1), 1)), Violation::TooLarge),
        (|link| link.send(&ToHost::HostCommand(HostCommand::StopMatch)), Violation::NotHost),
        (|link| link.send(&[200_u8; 9]), Violation::Malformed),
        (|link| link.send_frame(&[0; MAX_MESSAGE + 17]), Violation::TooLarge),
        (|link| (0..2001).for_each(|_| link.send(&ToHost::Ready(true))), Violation::TooFast),
        (|link| (0..3).for_each(|_| link.send(&play(1, "cw", 700))), Violation::TooFast),
    ];
    for (offence, fault) in cases {
        let (mut party, mut link) = rogue("Eve");
        offence(&mut link);
        link.flush();
        party.run(2);
        assert_eq!(close_reason(&mut link), Some(CloseReason::Dropped(fault)));
        let game = party.finish(1);
        assert_eq!(game.state().place_of(Seat(0)), Some(1), "{fault}");
        assert_eq!(game.entries().iter().filter(|entry| entry.seat == Seat(0)).count(), 1);
    }
}

#[test]
fn a_peer_that_is_silent_or_does_not_read_is_dropped() {
    for talks in [false, true] {
        let (mut party, mut link) = rogue("Eve");
        for _ in 0..10 {
            talks.then(|| link.send(&ToHost::Ping { sent: 0, heard: 0, delay: None, has: None }));
            link.flush();
            party.run(SECOND);
        }
        assert!(party.has_logged("Eve has lost the connection"));
        assert!(party.clients[0].shown().unwrap().now() > 10 * SECOND);
    }
}

#[test]
fn a_name_cannot_steer_a_terminal_or_add_a_line_to_a_record() {
    let (party, _link) = rogue("\u{1b}[2J\n0 0 hard\u{202e} and much more");
    assert!(party.has_logged("[2J0 0 hard and has joined"), "{:?}", party.log);
    assert_eq!(party.clients[0].shown().unwrap().names().get(Seat(1)), Some("[2J0 0 hard and"));
}

#[test]
fn options_that_name_a_program_or_hold_commands_are_refused() {
    let mut config = versus();
    config.set_played_by(Seat(1), Opponent::Bot);
    assert_eq!(
        crate::games::GAMES.party_games().choose::<Tetris>(config).err().unwrap().to_string(),
        "a room runs no program"
    );
    let with_command = crate::games::GAMES
        .party_games()
        .check(0, "blockparty record 2\ngame tetris\nmode versus\n0 0 hard\n".into());
    assert_eq!(with_command.err().unwrap().to_string(), "a round starts with no commands");
}

#[test]
fn nobody_joins_or_watches_without_the_code() {
    let mut party = idlers(2, Conditions::default());
    for role in [Role::Player, Role::Watcher] {
        let options =
            JoinOptions { code: "BCDFGJ".parse().unwrap(), ..party.join_options("Eve", role) };
        let client = party.join(options, Conditions::default(), idle());
        assert_eq!(client.disconnect_reason().unwrap(), "the code is wrong");
        assert!(client.guest.room().is_none() && client.playing.is_none());
    }
    let options = JoinOptions {
        code: " bcd-fgh".parse().unwrap(),
        ..party.join_options("Cy", Role::Watcher)
    };
    assert!(party.join(options, Conditions::default(), idle()).guest.room().is_some());
}

#[test]
fn what_a_host_learns_of_a_guest_opens_no_seat_in_another_room() {
    let mut party = idlers(2, NEAR);
    party.run_to(10);
    let bo = party.clients[1].restart_options();
    // Eve hosts a room of her own, which Bo has joined: all that she sees of him is this key.
    let learned = SecretKey(bo.key.public().0);
    let eve = party.join(JoinOptions { key: learned, ..bo }, NEAR, idle());
    assert_eq!(eve.own().name.as_str(), "Bo 2");
    assert_eq!(party.clients[1].disconnect_reason(), None);
}

#[test]
fn a_recorded_handshake_cannot_be_played_again() {
    let mut party = idlers(2, NEAR);
    let (bo, mut link) = (party.clients[1].restart_options(), connect(&party));
    let room_key = bo.room_key.unwrap();
    party.clients.iter_mut().for_each(|client| client.frozen_for = 5 * SECOND);
    // Only the guest's frames are captured, since the room is not polled meanwhile.
    party.machine.start_capture();
    let handshake = ClientHandshake::rejoin(&mut link, &bo.key, &room_key, &random()).unwrap();
    link.flush();
    let mut recording = party.machine.captured();
    party.run(2);
    party.machine.start_capture();
    assert!(matches!(handshake.advance(&mut link, &bo.key, &random()), Ok(Handshake::Done(_))));
    let hello = Hello {
        names: vec![Some(Name::new("Again"))],
        role: Role::Player,
        is_reconnect: false,
        has: None,
    };
    link.send(&ToHost::Hello(hello));
    link.flush();
    recording.extend(party.machine.captured());
    party.run(2);

    let mut stream = party.machine.neighbour(NEAR).connect(&party.room.local_address());
    stream.write_all(&recording).unwrap();
    party.run(10);
    assert_eq!(party.log.iter().filter(|line| *line == "Again is back").count(), 1);
}

#[test]
fn a_host_that_knows_another_rooms_code_and_public_key_cannot_stand_in_for_it() {
    let party = idlers(2, NEAR);
    let bo = party.clients[1].restart_options();
    let (room_key, mut link) = (bo.room_key.unwrap(), connect(&party));
    party.machine.start_capture();
    ClientHandshake::rejoin(&mut link, &bo.key, &room_key, &random()).unwrap();
    link.flush();
    let mut link = Link::new(Box::new(VecDeque::from(party.machine.captured())));
    let secrets = Secrets { key: SecretKey(room_key.0), code: bo.code };
    let outcome = ServerHandshake::Greeting.advance(&mut link, &secrets, false, &random());
    assert!(matches!(outcome, Err(HandshakeError::OtherRoom)));
}

#[test]
fn wrong_guesses_are_slowed_even_when_made_at_once() {
    let mut party = Party::<Tetris>::new(options::<Tetris>(versus(), Some(2), 1));
    let machine = Rc::new(party.machine.neighbour(Conditions::default()));
    let guess = |_| JoinOptions {
        code: "WRONG".parse().unwrap(),
        ..party.join_options("Eve", Role::Player)
    };
    let mut guesses: Vec<Guest> =
        (0..20).map(guess).map(|it| Guest::join(machine.clone(), it)).collect();
    for _ in 0..5 * SECOND {
        party.tick();
        guesses.iter_mut().for_each(Guest::poll);
    }
    assert_eq!(guesses.iter().filter(|it| it.disconnect_reason().is_some()).count(), 5);
    assert!(party.seat("Ann", Conditions::default(), idle()).guest.room().is_some());
}

#[test]
fn idle_connections_keep_nobody_out_and_a_full_room_says_so() {
    let mut party = Party::<Tetris>::new(options::<Tetris>(versus(), None, 1));
    let (machine, address) =
        (party.machine.neighbour(Conditions::default()), party.room.local_address());
    let _idle: Vec<_> = (0..3 * MAX_PENDING).map(|_| machine.connect(&address)).collect();
    for _ in 0..MAX_GUESTS {
        assert_eq!(party.seat("Ann", Conditions::default(), idle()).disconnect_reason(), None);
    }
    assert_eq!(
        party.seat("Bo", Conditions::default(), idle()).disconnect_reason().unwrap(),
        "the room is full"
    );
}

#[test]
fn each_side_names_another_version_of_the_protocol() {
    let mut party = idlers(2, Conditions::default());
    let greeting = [MAGIC, &(PROTOCOL + 1).to_be_bytes()].concat();
    let mut link = connect(&party);
    link.send_frame(&greeting);
    link.flush();
    party.run(2);
    assert!(
        party
            .log
            .iter()
            .any(|line| line.ends_with(&format!("uses protocol version {}", PROTOCOL + 1))),
        "{:?}",
        party.log
    );

    let mut bytes = (greeting.len() as u16).to_be_bytes().to_vec();
    bytes.extend(greeting);
    let mut link = Link::new(Box::new(VecDeque::from(bytes)));
    let outcome = ClientHandshake::join(&mut link, &CODE.parse().unwrap(), &random()).advance(
        &mut link,
        &HOST,
        &random(),
    );
    let Err(cause @ HandshakeError::Version(_)) = outcome else { panic!("it was not refused") };
    assert!(cause.to_string().ends_with("this machine needs a newer release"), "{cause}");
}

#[test]
fn nothing_readable_crosses_the_network() {
    let mut party = Party::<Tetris>::new(options::<Tetris>(versus(), Some(2), 1));
    party.machine.start_capture();
    party.seat("Annabel", Conditions::default(), script(&[(5, "forfeit")]));
    party.seat("Bo", Conditions::default(), idle());
    party.finish(1);
    let traffic = String::from_utf8_lossy(&party.machine.captured()).into_owned();
    assert!(traffic.contains("blockparty"));
    assert!(["Annabel", "forfeit", "versus", CODE].iter().all(|word| !traffic.contains(word)));
}

#[test]
fn no_message_from_a_guest_upsets_the_room() {
    let texts =
        ["hard", "cw", "+left 255", "target 7", "handling 0 0 instant no 0", "wipe", "forfeit"];
    for seed in 0..20 {
        let (rng, (mut party, mut link)) = (&mut Rng::new(seed), rogue("Eve"));
        for _ in 0..200 {
            let mut number = || [0, 1, 700, u32::MAX - 1, u32::MAX][rng.below(5)];
            let (round, tick, reached) = (number().min(number()), number(), number());
            let step =
                Step { tick, seat: 1, command: texts.get(rng.below(8)).map(|&it| it.into()) };
            link.send(&match rng.below(40) {
                0 => ToHost::Watch(tick == 0),
                1 => ToHost::People(vec![Some(Name::new("Eve")); 1 + rng.below(4)]),
                2 => ToHost::Drifted { round },
                3 => ToHost::Ping {
                    sent: u64::MAX,
                    heard: u64::MAX,
                    delay: Some(u16::MAX),
                    has: None,
                },
                _ => ToHost::Play { round, steps: vec![step], reached },
            });
            link.flush();
            party.tick();
        }
        party.finish(1);
    }
}
