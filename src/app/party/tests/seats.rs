//! A room at one screen, and its join screen.

use std::fs;

use super::Evening;
use super::cup::standings;
use crate::input::Button::{self, Down, East, Left, North, Right, South, Start, Up};
use crate::input::{Key, MouseButton, PadId, Signal};

impl Evening {
    /// One machine, on its join screen.
    pub(super) fn at_one_screen() -> Self {
        let mut evening = Self::new(&["Ann"]);
        let names = "first = 'Ann'\nsecond = 'Bo'\nthird = 'Cy'\nfourth = 'Di'";
        let settings = format!("[players]\n{names}\n[tetris]\nfirst-to = 1\n");
        fs::write(evening.0[0].home.path().join("settings.toml"), settings).unwrap();
        evening.crash(0).choose(0, "At this screen").sees(0, "seats");
        evening
    }

    pub(super) fn pads(&mut self, pads: &[usize], buttons: &[Button]) -> &mut Self {
        pads.iter().fold(self, |it, &pad| it.press_pad(0, pad, buttons))
    }

    fn sit(&mut self, pads: &[usize]) -> &mut Self {
        self.pads(pads, &[South]).pads(pads, &[South]).wait_for(0, "room")
    }

    fn click(&mut self, x: i32, y: i32) -> &mut Self {
        let [down, up] = [true, false].map(|it| Signal::MouseButton(MouseButton::Left, it));
        [Signal::MouseMove(x, y), down, up].into_iter().for_each(|it| self.0[0].arcade.signal(it));
        self.wait(8)
    }
}

#[test]
fn each_device_plays_the_seat_that_it_took_whoever_moves_first() {
    let mut evening = Evening::at_one_screen();
    evening.pads(&[3, 1], &[South]).tap(0, &[Key::Enter, Key::Space]);
    // Pad 1 swaps with pad 3, and so becomes Ann.
    evening.pads(&[1], &[Up, Up, Left, Down, Down, South]).pads(&[3], &[South]);
    evening.tap(0, &[Key::Enter, Key::Space]).wait_for(0, "room").choose(0, "Start");
    evening.wait_for(0, "play").tap(0, &[Key::G, Key::Comma]).pads(&[0, 3], &[Up]);
    let save = evening.pads(&[1], &[South]).records(0, "saves").remove(0);
    let commands = save.lines().filter(|it| it.starts_with(char::is_numeric));
    let commands = commands.filter_map(|it| Some(it.split_once(' ')?.1));
    let moves = Vec::from_iter(
        commands.filter(|it| it.split(' ').count() == 2 && !it.starts_with("check")),
    );
    assert_eq!(moves, ["3 cw", "2 flip", "1 hard", "0 ccw"], "{save}");
}

#[test]
fn someone_who_leaves_frees_their_seat_and_the_others_keep_their_names() {
    let mut evening = Evening::at_one_screen();
    evening.pads(&[0, 1, 2], &[South]).pads(&[1], &[East]).pads(&[0], &[North]);
    evening.pads(&[2], &[Down, Down, Right, Up, Up]).pads(&[0, 2], &[South]).wait_for(0, "room");
    evening.choose(0, "Start").wait_for(0, "play").pads(&[2], &[Up]);
    let save = evening.records(0, "saves").remove(0);
    for line in ["player 1 \"Cy\"", "colour 1 2", "player 2 \"Amp\"", "teams 2 1 3", " 1 hard"] {
        assert!(save.contains(line), "{line}: {save}");
    }
}

#[test]
fn the_mouse_alone_seats_a_player_and_a_cpu() {
    let mut evening = Evening::at_one_screen();
    evening.click(80, 100).click(60, 310).click(580, 310).sees(0, "room").click(520, 120);
    evening.wait_for(0, "play");
}

#[test]
fn a_spare_pad_takes_over_from_one_that_is_unplugged() {
    let mut evening = Evening::at_one_screen();
    evening.sit(&[0, 1]).choose(0, "Start").wait_for(0, "play");
    evening.0[0].arcade.signal(Signal::PadLost(PadId(0)));
    evening.sees(0, "paused").pads(&[5], &[Start]).wait_for(0, "play").pads(&[5], &[Up; 14]);
    evening.wait_for(0, "result").pads(&[5], &[South]).wait_for(0, "play").pads(&[5], &[Up; 14]);
    evening.wait_for(0, "result");
    assert_eq!(evening.points(), standings(&[("Ann", 4), ("Bo", 20)]));
}

#[test]
fn a_local_match_pauses_and_goes_on_after_a_crash_with_the_standings() {
    let mut evening = Evening::at_one_screen();
    evening.sit(&[0, 1]).choose(0, "Start").wait_for(0, "play").pads(&[1], &[Up; 14]);
    evening.wait_for(0, "result").choose(0, "Rematch").wait_for(0, "play").pads(&[1], &[North]);
    evening.press(0, &[Start]).sees(0, "paused").wait(20).crash(0).choose(0, "Reopen");
    evening.sit(&[0, 1]).choose(0, "Continue").sees(0, "paused").press(0, &[Start]);
    evening.wait_for(0, "play").pads(&[1], &[Up; 14]).wait_for(0, "result");
    assert_eq!(evening.points(), standings(&[("Ann", 20), ("Bo", 4)]));
    let replays = evening.records(0, "replays");
    assert_eq!((evening.records(0, "saves").len(), replays.len()), (0, 2));
    assert_eq!(replays.iter().filter(|it| it.contains(" 1 flip")).count(), 1);
    assert!(replays.iter().all(|it| it.contains("\"online\":false")), "{}", replays[0]);
}

#[test]
fn a_reopened_room_waits_for_everyone_who_has_points() {
    let mut evening = Evening::at_one_screen();
    evening.sit(&[0, 1, 2]).choose(0, "Start").wait_for(0, "play").pads(&[2, 1], &[Up; 14]);
    let before = evening.wait_for(0, "result").wait(20).points();
    evening.crash(0).choose(0, "Reopen").pads(&[0, 1], &[South, South]).wait(300).sees(0, "seats");
    evening.pads(&[2], &[South, South]).wait_for(0, "room");
    assert_eq!((before.len(), evening.points()), (3, before));
}

#[test]
fn after_reopening_each_device_gets_its_old_seat_whoever_sits_first() {
    let mut evening = Evening::at_one_screen();
    evening.sit(&[2, 0, 1]).choose(0, "Start").wait_for(0, "play").pads(&[0, 1], &[Up; 14]);
    evening.wait_for(0, "result").wait(20);
    // A second crash on the join screen forgets nothing.
    evening.crash(0).choose(0, "Reopen").wait(20).crash(0).choose(0, "Reopen");
    // Pad 7 stands in for pad 0, which was Bo's and is gone.
    evening.0[0].arcade.signal(Signal::PadLost(PadId(0)));
    evening.0[0].arcade.signal(Signal::PadConnected(PadId(2)));
    evening.sit(&[1, 7, 2]).pads(&[2], &[South]).wait_for(0, "play");
    let save = evening.pads(&[1], &[Up]).pads(&[2], &[North]).records(0, "saves").remove(0);
    assert!(save.contains(" 2 hard") && save.contains(" 0 flip"), "{save}");
}

#[test]
fn people_at_a_crashed_screen_of_an_online_room_keep_their_devices() {
    for (who, way_back) in [(0, "Reopen"), (1, "Go back")] {
        let mut evening = Evening::in_room(&["Ann", "Bo"]);
        evening.choose(who, "Seats").press_pad(who, 1, &[South]).press(who, &[South]).wait(60);
        evening.press_pad(who, 1, &[South]).press(who, &[South]).wait_for(who, "room").wait(60);
        evening.crash(who).choose(who, way_back).wait_for(who, "room").wait(300);
        evening.0[who].arcade.signal(Signal::PadConnected(PadId(1)));
        if who == 0 {
            evening.choose(1, "Ready").wait(60);
        }
        evening.choose(0, "Start").all_play().press(who, &[Up]).wait(120);
        let replay = evening.replays().remove(0);
        assert!(replay.contains(&format!(" {} hard", who + 1)), "{replay}");
    }
}

#[test]
fn four_pads_play_the_ready_made_cup_to_its_podium() {
    let mut evening = Evening::at_one_screen();
    evening.sit(&[0, 1, 2, 3]).choose(0, "Play").choose(0, "Start");
    for is_versus in [true, false, false, true] {
        evening.wait_for(0, "play");
        if is_versus {
            evening.pads(&[3, 2, 1], &[Up; 14]);
        } else {
            // The first of the two resigns.
            evening.press(0, &[Start]).choose(0, "Resign").press(0, &[Down, South]);
        }
        evening.wait_for(0, "result").choose(0, "Standings").wait(10).press(0, &[South]);
    }
    evening.sees(0, "podium");
    assert_eq!(evening.points(), standings(&[("Ann", 28), ("Bo", 30), ("Cy", 18), ("Di", 20)]));
}

#[test]
fn a_room_at_one_screen_is_not_on_the_network() {
    let mut evening = Evening::at_one_screen();
    evening.0[0].network.start_capture();
    evening.sit(&[0, 1]).choose(0, "Start").wait_for(0, "play");
    let network: &dyn crate::net::Network = &*evening.0[0].network;
    assert!(
        network.browse().unwrap().rooms().is_empty() && evening.0[0].network.captured().is_empty()
    );
}

#[test]
fn people_at_one_screen_race_a_cpu_in_turns() {
    let mut evening = Evening::at_one_screen();
    evening.sit(&[0, 1]).select(0, "Game").press(0, &[Right, Right]).choose(0, "Start");
    evening.wait(30).sees(0, "room").choose(0, "Add a CPU").choose(0, "Start");
    // Only the racer's pad plays.
    evening.wait_for(0, "play").pads(&[1], &[Up; 14]).sees(0, "play").pads(&[0], &[Up; 14]);
    evening.wait_for(0, "result").choose(0, "Rematch").wait_for(0, "play").pads(&[1], &[Up; 14]);
    evening.wait_for(0, "result");
    assert_eq!(evening.points(), standings(&[("Amp", 20), ("Ann", 8), ("Bo", 8)]));
}

#[test]
fn a_rooms_save_keeps_its_cpu_when_it_is_continued_from_the_cabinet() {
    let mut evening = Evening::at_one_screen();
    evening.pads(&[0], &[South, North, South]).wait_for(0, "room").choose(0, "Game");
    evening.choose(0, "Start").wait_for(0, "play").press(0, &[Left, Down]).wait(90);
    let is_cpus =
        |line: &&str| line.split(' ').nth(1) == Some("1") && line.starts_with(char::is_numeric);
    let before = evening.records(0, "saves")[0].lines().filter(is_cpus).count();
    assert!(before > 0);
    evening.press(0, &[Right, South]).choose(0, "Continue").press(0, &[Start]).sees(0, "play");
    evening.press(0, &[Right, Up]).wait(90);
    let save = evening.records(0, "saves").remove(0);
    assert!(
        save.contains("\"seats\":[0]") && save.lines().filter(is_cpus).count() > before,
        "{save}"
    );
}

#[test]
fn a_cabinet_leads_several_people_to_the_join_screen_and_on_to_its_own_game() {
    let mut evening = Evening::at_one_screen();
    let settings = "[tetris]\nmode = 'versus'\nopponent = 'human'";
    fs::write(evening.0[0].home.path().join("settings.toml"), settings).unwrap();
    evening.crash(0).0[0].arcade.shut_down();
    evening
        .press(0, &[South, South])
        .sees(0, "seats")
        .pads(&[1, 0], &[South])
        .pads(&[0, 1], &[South]);
    evening.wait_for(0, "play").pads(&[1], &[Up]);
    let save = evening.records(0, "saves").remove(0);
    assert!(save.contains(" 0 hard") && !save.contains("garbage-delay 120"), "{save}");

    evening.tap(0, &[Key::Right, Key::Enter, Key::Enter]).sees(0, "play").0[0].arcade.shut_down();
    evening.press(0, &[South, South]).sees(0, "seats");
}

#[test]
fn handling_follows_the_person_past_a_free_seat() {
    let mut evening = Evening::at_one_screen();
    let settings = "players.first = 'Ann'\ntetris.handling-third.das = 7";
    fs::write(evening.0[0].home.path().join("settings.toml"), settings).unwrap();
    evening.crash(0).choose(0, "At this screen").pads(&[0, 1, 2], &[South]).pads(&[1], &[East]);
    evening.pads(&[0, 2], &[South]).wait_for(0, "room").choose(0, "Start").wait_for(0, "play");
    let save = evening.pads(&[2], &[Up]).records(0, "saves").remove(0);
    assert!(save.contains(" 1 handling 7 "), "{save}");
}

#[test]
fn a_rooms_cpu_stays_off_the_score_tables() {
    let mut evening = Evening::at_one_screen();
    let settings = "players.first = 'Ann'\n[2048]\nturns = 8";
    fs::write(evening.0[0].home.path().join("settings.toml"), settings).unwrap();
    evening.crash(0).choose(0, "At this screen").pads(&[0], &[South, North, South]);
    evening.wait_for(0, "room").choose(0, "Game").choose(0, "Start").wait_for(0, "play");
    for direction in [Left, Down, Right, Up].repeat(4) {
        evening.press(0, &[direction]).wait(50);
    }
    let replay = evening.wait_for(0, "result").records(0, "replays").remove(0);
    // Only a duel's winner gets a score, and that is the CPU.
    assert!(replay.contains("\"20 to 48\"") && replay.contains("\"scores\":[]"), "{replay}");
}
