//! Crashes, removals and endings, as the players see them.

use std::fs;
use std::panic::{self, AssertUnwindSafe};

use super::{Evening, PartyScreen};
use crate::app::Arcade;
use crate::input::Button::{Down, East, Right, South, Start, Up};
use crate::input::Key;

impl Evening {
    /// Crashes a program, and starts it again.
    pub(super) fn kill(&mut self, who: usize) -> &mut Self {
        let machine = &mut self.0[who];
        let elsewhere = tempfile::tempdir().unwrap();
        let old = std::mem::replace(&mut machine.arcade, Arcade::headless(elsewhere.path(), 0));
        let crash = move || {
            let _dropped_in_a_panic = old;
            panic::resume_unwind(Box::new(()))
        };
        panic::catch_unwind(AssertUnwindSafe(crash)).unwrap_err();
        machine.arcade = Arcade::headless(machine.home.path(), 9);
        self
    }

    /// The same, and opens Party.
    pub(super) fn crash(&mut self, who: usize) -> &mut Self {
        let machine = &mut self.kill(who).0[who];
        machine
            .arcade
            .show(Box::new(PartyScreen::new(crate::games::GAMES, machine.network.clone())));
        self.wait(1)
    }
}

#[test]
fn party_asks_for_a_name_once() {
    for answer in [&[East][..], &[Right, Down, South, Start]] {
        let mut evening = Evening::new(&["Player"]);
        evening.wait(1).sees(0, "name").press(0, answer).sees(0, "party");
        evening.crash(0).wait(10).sees(0, "party");
    }
    Evening::new(&["Ann"]).wait(10).sees(0, "party");
}

#[test]
fn after_a_crash_and_a_change_of_code_one_press_leads_back_to_the_seat() {
    let mut evening = Evening::in_room(&["Ann", "Bo", "Cy"]);
    let code = evening.invitation().to_string();
    evening.choose(0, "Players").choose(0, "Cy").choose(0, "Remove from the room");
    evening.wait_for(2, "room-closed").press(0, &[East]).wait(30);
    assert_ne!(evening.invitation().to_string(), code);
    // The removed guest is offered no way back.
    assert_eq!(evening.crash(2).0.pop().unwrap().arcade.selected_label(), "At this screen");

    evening.start().press(1, &[Right]).wait(200).crash(1).press(1, &[South]).wait_for(1, "play");
    evening.press(1, &[Up; 14]).wait_for(0, "result");
    let replay = evening.wait_for(1, "result").replays().remove(0);
    assert!(replay.contains("player 1 \"Bo\"") && replay.contains(" 1 hard"), "{replay}");
}

#[test]
fn a_guest_who_left_by_choice_is_offered_no_room() {
    let mut evening = Evening::in_room(&["Ann", "Bo"]);
    evening.press(1, &[East]).choose(1, "Leave").sees(1, "party").crash(1);
    assert_eq!(evening.0[1].arcade.selected_label(), "At this screen");
}

#[test]
fn the_host_stops_a_match_from_the_games_menu() {
    let mut evening = Evening::in_room(&["Ann", "Bo"]);
    evening.start().press(1, &[Up]).wait(30).press(0, &[Start]).choose(0, "Stop the match");
    evening.wait_for(0, "room").wait_for(1, "room");
    evening.wait(30).choose(0, "Start").all_play();
    assert!(evening.replays().iter().all(|it| it.contains(" 1 hard") && !it.contains("forfeit")));
}

#[test]
fn a_racer_who_goes_back_to_the_room_keeps_the_whole_race_and_can_watch_it() {
    let mut evening = Evening::in_room(&["Ann", "Bo"]);
    evening.select(0, "Game").press(0, &[Right, Right]).start().press(1, &[Up; 14]);
    evening.press(1, &[Start]).choose(1, "Back to the room").sees(1, "room").press(0, &[East]);
    evening
        .press(1, &[South])
        .sees(1, "play")
        .press(1, &[Start])
        .choose(1, "Back to the room")
        .sees(1, "room");
    evening.press(0, &[Up; 14]).wait_for(0, "result").sees(1, "room");
    let replays = evening.replays();
    assert_eq!(replays[0], replays[1]);
    assert!(replays[0].contains(" 0 hard") && !replays[0].contains("retire"), "{}", replays[0]);
}

#[test]
fn the_result_of_a_round_becomes_that_of_a_match_which_is_given_up() {
    let mut evening = Evening::new(&["Ann", "Bo"]);
    let settings = evening.0[0].home.path().join("settings.toml");
    fs::write(settings, "players.first = \"Ann\"\ntetris.first-to = 2\n").unwrap();
    evening.crash(0).gather().start().press(0, &[Up; 14]).wait_for(0, "result").wait(20);
    // The remark under the headline, where no confetti falls on the loser's screen.
    let remark = |evening: &Evening| evening.0[0].arcade.frame()[640 * 60..640 * 160].to_vec();
    let before = remark(&evening);
    evening.press(1, &[South, South]).wait(60).sees(0, "result");
    assert!(remark(&evening) != before);
    evening.wait(400).sees(0, "result").sees(1, "room");
}

#[test]
fn ctrl_q_asks_only_a_host_who_has_guests() {
    let mut evening = Evening::in_room(&["Ann", "Bo"]);
    evening.start().ctrl(0, Key::Q).sees(0, "room-quit").press(0, &[South]).sees(0, "play");
    assert!(!evening.0[0].arcade.wants_quit());
    assert!(evening.ctrl(0, Key::Q).choose(0, "Quit").0[0].arcade.wants_quit());
    assert!(evening.ctrl(1, Key::Q).0[1].arcade.wants_quit());
    assert!(Evening::in_room(&["Ann"]).ctrl(0, Key::Q).0[0].arcade.wants_quit());
}

#[test]
fn the_close_button_asks_a_host_once() {
    let mut evening = Evening::in_room(&["Ann", "Bo"]);
    evening.0.iter_mut().for_each(|machine| machine.arcade.request_quit());
    assert!(
        !evening.sees(0, "room-quit").0[0].arcade.wants_quit() && evening.0[1].arcade.wants_quit()
    );
    evening.0[0].arcade.request_quit();
    assert!(evening.0[0].arcade.wants_quit());
}

#[test]
fn the_host_removes_a_guest_from_the_games_menu() {
    let mut evening = Evening::in_room(&["Ann", "Bo", "Cy"]);
    evening.start().press(0, &[Start]).choose(0, "Remove a guest").choose(0, "Cy");
    evening.wait_for(2, "room-closed").sees(0, "play").sees(1, "play");
}

#[test]
fn start_waits_for_someone_who_is_not_ready_and_a_rematch_is_one_press() {
    let mut evening = Evening::in_room(&["Ann", "Bo", "Cy"]);
    evening.choose(1, "Ready").wait(60).choose(0, "Start").wait(60).sees(0, "room-dialog");
    evening.choose(2, "Ready").all_play().press(1, &[Up; 14]).press(2, &[Up; 14]);
    evening.wait_for(0, "result").press(0, &[South]).wait_for(2, "countdown").all_play();
}
