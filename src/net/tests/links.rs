//! Guests who come by a room's link, as phones do.

use std::rc::Rc;
use std::time::Duration;

use super::rig::{CODE, NEAR, Party, SECOND, hosted, idle, options, script, versus};
use crate::net::limits::MAX_PENDING;
use crate::net::{Code, Guest, HostCommand, JoinOptions, Role, Simulated};
use crate::rules::tetris::Tetris;

/// The link's secret in the room of this seed.
fn link(seed: u64, code: &str) -> Code {
    options::<Tetris>(versus(), None, seed).key.link_secret(&code.parse().unwrap())
}

fn answer_to(party: &mut Party<Tetris>, code: Code) -> Option<String> {
    let options = JoinOptions { code, ..party.join_options("Cy", Role::Player) };
    party.join(options, NEAR, idle()).disconnect_reason()
}

/// Waits for the room's answer to a guest on this machine, and gives the ticks that it took.
fn join_from(party: &mut Party<Tetris>, machine: &Rc<Simulated>, code: Code) -> (Guest, u32) {
    let options = JoinOptions { code, ..party.join_options("Cy", Role::Player) };
    let (mut guest, mut ticks) = (Guest::join(machine.clone(), options), 0);
    while guest.room().is_none() && guest.disconnect_reason().is_none() {
        guest.poll();
        party.tick();
        ticks += 1;
    }
    (guest, ticks)
}

#[test]
fn a_link_ends_with_a_removal_and_with_its_room() {
    let (mut party, expired) = (hosted(), Some("that link has expired".to_owned()));
    party.machine.start_capture();
    assert_eq!(answer_to(&mut party, link(1, CODE)), None);
    let traffic = String::from_utf8_lossy(&party.machine.captured()).to_lowercase();
    assert!(!traffic.contains(&link(1, CODE).to_string()[6..]));

    let bo = party.clients[0].sees("Bo").id;
    party.clients[0].guest.command(HostCommand::Remove(bo));
    party.run(SECOND);
    assert_eq!(answer_to(&mut party, link(1, CODE)), expired);
    let code = party.clients[0].guest.options().code.to_string();
    assert_eq!(answer_to(&mut party, link(1, &code)), None);
    // A phone that is inside reloads its old link.
    party.crash(2, false, idle());
    party.run(SECOND);
    assert_eq!(party.clients[2].own().name.as_str(), "Cy");

    party.reopen(options::<Tetris>(versus(), None, 2));
    assert_eq!(answer_to(&mut party, link(1, CODE)), expired);
    assert_eq!(answer_to(&mut party, link(2, CODE)), None);
}

#[test]
fn a_page_from_another_origin_needs_the_link_and_its_guesses_delay_nobody() {
    let mut party = hosted();
    let phone = Rc::new(party.machine.neighbour(NEAR));
    let (_, usual_ticks) = join_from(&mut party, &phone, CODE.parse().unwrap());

    phone.set_needs_link(true);
    let (with_code, _) = join_from(&mut party, &phone, CODE.parse().unwrap());
    assert!(with_code.disconnect_reason().unwrap().to_string().contains("needs the link"));
    assert!(join_from(&mut party, &phone, link(1, CODE)).0.room().is_some());

    let lines = party.log.len();
    let guess = |number: u64| match number % 2 {
        0 => Code::Link(number),
        _ => Code::from_random(number),
    };
    let mut guesses: Vec<Guest> = (0..2 * MAX_PENDING as u64)
        .map(|it| JoinOptions { code: guess(it), ..party.join_options("Eve", Role::Player) })
        .map(|options| Guest::join(phone.clone(), options))
        .collect();
    for _ in 0..4 {
        guesses.iter_mut().for_each(Guest::poll);
        party.tick();
    }
    assert!(guesses.iter().all(|it| it.disconnect_reason().is_some()));
    assert!(party.log[lines..].iter().filter(|it| it.contains("link")).count() <= 1);

    phone.set_needs_link(false);
    let (guest, ticks) = join_from(&mut party, &phone, CODE.parse().unwrap());
    assert!(guest.room().is_some() && ticks == usual_ticks);
}

#[test]
fn wrong_codes_from_a_shared_address_delay_no_link() {
    let mut party = hosted();
    let proxy = Rc::new(party.machine.neighbour(NEAR));
    let (_, usual_ticks) = join_from(&mut party, &proxy, link(1, CODE));
    join_from(&mut party, &proxy, "WRONG".parse().unwrap());
    assert_eq!(join_from(&mut party, &proxy, link(1, CODE)).1, usual_ticks);
    assert!(join_from(&mut party, &proxy, CODE.parse().unwrap()).1 > SECOND / 2);
}

#[test]
fn a_phone_that_sleeps_for_minutes_comes_back_with_its_wins_and_plays() {
    let mut party = Party::<Tetris>::new(options::<Tetris>(versus(), Some(2), 1));
    party.seat("Ann", NEAR, script(&[(5, "forfeit")]));
    let phone = JoinOptions { code: link(1, CODE), ..party.join_options("Bo", Role::Player) };
    party.join(phone, NEAR, idle());
    party.finish(1);
    party.run(SECOND);
    let before = party.clients[1].own().clone();

    // Its Wi-Fi takes a while to come back too.
    party.clients[1].frozen_for = 300 * SECOND;
    party.clients[1].machine.go_down_for(Duration::from_secs(320));
    party.run(319 * SECOND);
    assert!(party.has_logged("Bo has left") && party.clients[1].guest.is_reconnecting());
    party.run(3 * SECOND);
    let after = party.clients[1].own();
    assert_eq!((after.id, after.tally, after.points), (before.id, 1, 10));

    party.clients[0].guest.set_ready(true);
    party.clients[1].controller = script(&[(5, "forfeit")]);
    assert_eq!(party.finish(2).entries().len(), 1);
}

#[test]
fn a_phone_that_is_asleep_keeps_its_place_on_the_podium_unless_it_was_removed() {
    for is_removed in [false, true] {
        let mut party = hosted();
        party.clients[1].guest.set_ready(true);
        party.run(SECOND);
        party.clients[0].guest.command(HostCommand::Start);
        party.finish(1);
        let bo = party.clients[0].sees("Bo").id;
        is_removed.then(|| party.clients[0].guest.command(HostCommand::Remove(bo)));
        party.clients[1].frozen_for = 300 * SECOND;
        party.run(60 * SECOND);
        let mut points_after = |command: HostCommand| {
            party.clients[0].guest.command(command);
            party.run(SECOND);
            Vec::from_iter(
                party.clients[0].guest.room().unwrap().players.iter().map(|it| it.points),
            )
        };
        assert_eq!(points_after(HostCommand::Postpone), [10]);
        assert_eq!(
            points_after(HostCommand::EndEvening),
            if is_removed { &[10][..] } else { &[10, 2] }
        );
        assert_eq!(points_after(HostCommand::NewEvening), [0]);
    }
}
