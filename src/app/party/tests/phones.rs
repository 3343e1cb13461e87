//! Invite phones, and what a page does with its invitation.

use super::cup::standings;
use super::{Evening, PartyScreen, presses_for};
use crate::games::GAMES;
use crate::input::Button::{Down, East, Right, South, Start, Up, West};
use crate::net::SiteError;

impl Evening {
    /// The link that the host's QR code holds.
    fn link(&mut self) -> String {
        self.choose(0, "Invite phones").sees(0, "invite").press(0, &[West, East]).sees(0, "room");
        self.0[0].arcade.copied().unwrap()
    }

    /// Loads the page at a URL, in place of whatever the machine was running.
    fn load(&mut self, who: usize, url: &str) -> &mut Self {
        let machine = &mut self.kill(who).0[who];
        let screen = PartyScreen::invited(GAMES, machine.network.clone(), url.parse().unwrap());
        machine.arcade.show(Box::new(screen));
        self.wait(2)
    }
}

#[test]
fn a_scan_leads_to_a_name_and_a_seat_and_a_reload_leads_back_to_it() {
    let mut evening = Evening::new(&["Ann", "Player"]);
    evening.choose(0, "Host").wait(10);
    assert!(!evening.0[0].network.serves_site());
    let (link, code) = (evening.link(), evening.invitation().code.unwrap().to_string());
    assert!(link.starts_with("http://192.0.2.2:7420/#join=") && !link.contains(&code), "{link}");
    assert!(evening.0[0].network.serves_site());

    evening.load(1, &link).sees(1, "name").press(1, &[Right, Down, South, Start]);
    evening.wait_for(1, "room").choose(1, "Ready").wait(60).choose(0, "Start").all_play();
    evening.load(1, &link).wait_for(1, "play").press(0, &[Up; 14]).wait_for(1, "result");
    assert_eq!(evening.points(), standings(&[("A", 10), ("Ann", 2)]));
}

#[test]
fn the_short_address_asks_for_the_code_only_once() {
    let mut evening = Evening::new(&["Ann", "Bo"]);
    let code = evening.choose(0, "Host").wait(10).invitation().code.unwrap().to_string();
    evening.load(1, "http://192.0.2.2:7420/").sees(1, "party-code");
    evening.press(1, &presses_for(&code, b'B')).wait_for(1, "room").wait(10);
    evening.load(1, "http://192.0.2.2:7420/").wait_for(1, "room");
}

#[test]
fn a_pasted_link_works_until_a_removal_and_then_asks_for_the_code() {
    let mut evening = Evening::new(&["Ann", "Bo", "Cy"]);
    let link = evening.choose(0, "Host").wait(10).link();
    evening.0[1].arcade.paste(&link);
    evening.wait_for(1, "room").wait(10).choose(0, "Players").choose(0, "Bo");
    evening.choose(0, "Remove from the room").wait_for(1, "room-closed").press(0, &[East]);
    evening.load(2, &link).wait_for(2, "party-code");
    let new = evening.link();
    evening.load(2, &new).wait_for(2, "room");
}

#[test]
fn a_missing_site_is_explained_and_looked_for_again() {
    let mut evening = Evening::in_room(&["Ann"]);
    evening.0[0].network.set_site_error(Some(SiteError::NotBuilt));
    evening.choose(0, "Invite phones").sees(0, "room-dialog").press(0, &[South]).sees(0, "room");
    evening.0[0].network.set_site_error(None);
    assert!(evening.link().contains("#join="));
}

#[test]
fn a_reopened_room_serves_the_page_again_under_the_same_link() {
    let mut evening = Evening::in_room(&["Ann", "Bo"]);
    let link = evening.link();
    evening.wait(10).crash(0).choose(0, "Reopen").wait(30);
    assert!(evening.0[0].network.serves_site());
    assert_eq!(evening.link(), link);
}

#[test]
fn a_phone_that_sleeps_through_its_round_wakes_up_in_the_room() {
    let mut evening = Evening::in_room(&["Ann", "Bo"]);
    evening.start().press(0, &[Up; 14]).wait_for(0, "result").press(0, &[South]);
    evening.wait_for(1, "countdown").all_play();
    let phone = evening.0.pop().unwrap();
    evening.wait(3 * 3600).sees(0, "result").press(0, &[East]).0.push(phone);
    evening.wait_for(1, "room").wait(60).choose(1, "Ready").wait(60).press(0, &[South]).all_play();
    assert_eq!(evening.points(), standings(&[("Ann", 12), ("Bo", 12)]));
}

#[test]
fn a_guest_who_has_left_the_room_of_the_page_rejoins_it_with_one_press() {
    for has_link in [true, false] {
        let mut evening = Evening::new(&["Ann", "Bo"]);
        let code = evening.choose(0, "Host").wait(10).invitation().code.unwrap().to_string();
        let link = evening.link();
        match has_link {
            true => evening.load(1, &link),
            false => evening.load(1, "http://192.0.2.2:7420/").press(1, &presses_for(&code, b'B')),
        };
        evening.wait_for(1, "room").wait(10).press(1, &[East]).choose(1, "Leave").wait(60);
        evening.sees(1, "party").press(1, &[East]).sees(1, "title");
        let machine = &mut evening.0[1];
        machine.arcade.show(Box::new(PartyScreen::new(GAMES, machine.network.clone())));
        assert_eq!(evening.wait(10).0[1].arcade.selected_label(), "Rejoin");
        evening.press(1, &[South]).wait_for(1, "room");
    }
}
