//! Cups, teams and a host's crash, between several screens.

use std::fs;

use super::Evening;
use crate::input::Button::{East, Left, South, Start, Up};

impl Evening {
    /// Each player's points, as the first machine last wrote them down.
    pub(super) fn points(&mut self) -> Vec<(String, u64)> {
        self.wait(30).0[0].arcade.shut_down();
        let text = fs::read_to_string(self.0[0].home.path().join("party/rooms.txt")).unwrap();
        let entry: serde_json::Value = serde_json::from_str(text.lines().nth(1).unwrap()).unwrap();
        let players = entry["hosted"]["room"]["players"].as_array().unwrap().iter();
        let standing = |it: &serde_json::Value| {
            (it["name"].as_str().unwrap().to_owned(), it["points"].as_u64().unwrap())
        };
        let mut points: Vec<_> = players.map(standing).collect();
        points.sort();
        points
    }
}

pub(super) fn standings(points: &[(&str, u64)]) -> Vec<(String, u64)> {
    points.iter().map(|&(name, points)| (name.to_owned(), points)).collect()
}

#[test]
fn a_cup_survives_its_hosts_crash_and_ends_on_a_podium() {
    let mut evening = Evening::in_room(&["Ann", "Bo", "Cy"]);
    evening.choose(0, "Play").choose(0, "The cup's games").press(0, &[Left; 6]);
    evening.press(0, &[East]).start();
    evening.press(2, &[Up; 14]).press(0, &[Up; 14]).wait_for(0, "result");
    evening.choose(0, "Standings").sees(0, "room").press(0, &[South]).all_play();

    // The match of 2048 is lost with the host, and is played again.
    evening.crash(0).wait(120).choose(0, "Reopen").wait_for(1, "room").wait_for(2, "room");
    evening.wait(300).start().press(0, &[Start]).choose(0, "Resign").choose(0, "Resign");
    evening.wait_for(2, "result").press(2, &[South]).sees(2, "podium");
    let points = evening.points();
    assert_eq!(points.iter().map(|it| it.1).sum::<u64>(), 36);
    assert_eq!(points[0], ("Ann".to_owned(), 8));
}

#[test]
fn guests_choose_their_teams_and_one_team_cannot_start() {
    let mut evening = Evening::in_room(&["Ann", "Bo", "Cy"]);
    for (who, name) in ["Ann", "Bo", "Cy"].into_iter().enumerate() {
        evening.choose(who, "Players").choose(who, name).choose(who, "Team").wait(60);
        evening.press(who, &[East, East]);
    }
    evening.choose(1, "Ready").choose(2, "Ready").wait(60).choose(0, "Start").wait(60);
    evening.sees(0, "room").choose(0, "Players").choose(0, "Cy").choose(0, "Team");
    evening.press(0, &[East, East]).choose(0, "Start").all_play().press(2, &[Up; 14]);
    evening.wait_for(0, "result");
    assert_eq!(evening.points(), standings(&[("Ann", 10), ("Bo", 10), ("Cy", 2)]));
}

#[test]
fn the_podium_offers_no_way_back_to_a_room_that_has_closed() {
    let mut evening = Evening::in_room(&["Ann", "Bo"]);
    evening.start().press(1, &[Up; 14]).wait_for(0, "result").wait_for(1, "result");
    evening.press(1, &[East]).press(0, &[East]).choose(0, "End the evening");
    evening.choose(0, "To the podium").wait_for(1, "podium").wait(150);
    assert_eq!(evening.0[1].arcade.selected_label(), "Back to the room");
    evening.choose(0, "Close the room").wait(60).sees(1, "podium");
    assert_eq!(evening.0[1].arcade.selected_label(), "Leave");
    evening.press(1, &[East]).sees(1, "party");
}
