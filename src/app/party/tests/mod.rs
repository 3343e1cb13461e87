//! Several arcades on one simulated network, played through their screens.

mod cup;
mod people;
mod phones;
mod seats;
mod touch;

use std::fs;
use std::rc::Rc;
use std::time::Duration;

use tempfile::TempDir;

use super::PartyScreen;
use super::code_entry::CodeEntry;
use crate::app::{Arcade, Host};
use crate::input::Button::{Down, East, Left, Right, South, Start, Up};
use crate::input::{Button, Key, PadId, Signal};
use crate::net::{CODE_LETTERS, Code, Conditions, Invitation, Simulated};
use crate::ui::TextEvent;

struct Machine {
    arcade: Arcade,
    network: Rc<Simulated>,
    home: TempDir,
}

/// The first machine hosts.
struct Evening(Vec<Machine>);

impl Evening {
    /// Everyone is at the first screen of Party.
    fn new(names: &[&str]) -> Self {
        let world = Simulated::new(1);
        let machine = |(name, seed): (&&str, u64)| {
            let home = tempfile::tempdir().unwrap();
            let settings = format!("[players]\nfirst = \"{name}\"\n[tetris]\nfirst-to = 1\n");
            fs::write(home.path().join("settings.toml"), settings).unwrap();
            let conditions = if seed == 0 { Conditions::default() } else { Conditions::POOR };
            let network = Rc::new(world.neighbour(conditions));
            let mut arcade = Arcade::headless(home.path(), seed);
            arcade.show(Box::new(PartyScreen::new(crate::games::GAMES, network.clone())));
            Machine { arcade, network, home }
        };
        Self(names.iter().zip(0..).map(machine).collect())
    }

    /// Everyone is in the first one's room.
    fn in_room(names: &[&str]) -> Self {
        let mut evening = Self::new(names);
        evening.gather();
        evening
    }

    fn gather(&mut self) -> &mut Self {
        self.choose(0, "Host").wait(10);
        let invitation = self.invitation().to_string();
        for guest in 1..self.0.len() {
            self.0[guest].arcade.paste(&invitation);
            self.wait_for(guest, "room");
        }
        self.wait(10)
    }

    /// Everyone is in the first round of the room's game.
    fn start(&mut self) -> &mut Self {
        (1..self.0.len()).fold(&mut *self, |it, guest| it.choose(guest, "Ready"));
        self.wait(60).choose(0, "Start").all_play()
    }

    fn all_play(&mut self) -> &mut Self {
        (0..self.0.len()).fold(self, |it, who| it.wait_for(who, "play"))
    }

    fn ctrl(&mut self, who: usize, letter: Key) -> &mut Self {
        for (key, is_down) in
            [(Key::LeftCtrl, true), (letter, true), (letter, false), (Key::LeftCtrl, false)]
        {
            self.0[who].arcade.signal(Signal::Key(key, is_down));
        }
        self
    }

    fn invitation(&mut self) -> Invitation {
        self.ctrl(0, Key::C).0[0].arcade.copied().unwrap().parse().unwrap()
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.0.iter_mut().for_each(|machine| machine.arcade.tick()));
        for machine in &mut self.0 {
            machine.arcade.draw();
        }
        self
    }

    #[track_caller]
    fn wait_for(&mut self, who: usize, screen: &str) -> &mut Self {
        for _ in 0..1000 {
            if self.0[who].arcade.screen() != screen {
                self.wait(5);
            }
        }
        self.sees(who, screen)
    }

    #[track_caller]
    fn sees(&mut self, who: usize, screen: &str) -> &mut Self {
        assert_eq!(self.0[who].arcade.screen(), screen);
        self
    }

    fn press(&mut self, who: usize, buttons: &[Button]) -> &mut Self {
        self.press_pad(who, 0, buttons)
    }

    fn tap(&mut self, who: usize, keys: &[Key]) -> &mut Self {
        for &key in keys {
            [true, false]
                .into_iter()
                .for_each(|it| self.0[who].arcade.signal(Signal::Key(key, it)));
            self.wait(8);
        }
        self
    }

    fn press_pad(&mut self, who: usize, pad: usize, buttons: &[Button]) -> &mut Self {
        for &button in buttons {
            for is_down in [true, false] {
                self.0[who].arcade.signal(Signal::Button(PadId(pad), button, is_down));
            }
            self.wait(8);
        }
        self
    }

    /// Moves down a menu to the row with this label.
    #[track_caller]
    fn select(&mut self, who: usize, label: &str) -> &mut Self {
        for _ in 0..20 {
            if self.0[who].arcade.selected_label() == label {
                return self;
            }
            let is_on_tiles = self.0[who].arcade.screen() == "party";
            let next = if is_on_tiles { Button::RightBumper } else { Down };
            for is_down in [true, false] {
                self.0[who].arcade.signal(Signal::Button(PadId(0), next, is_down));
            }
        }
        panic!("{} has no row {label:?}", self.0[who].arcade.screen());
    }

    #[track_caller]
    fn choose(&mut self, who: usize, label: &str) -> &mut Self {
        self.select(who, label).press(who, &[South])
    }

    /// The records in one of a machine's folders, once it has quit.
    fn records(&mut self, who: usize, folder: &str) -> Vec<String> {
        self.0[who].arcade.shut_down();
        let entries = fs::read_dir(self.0[who].home.path().join(folder)).into_iter().flatten();
        let paths = entries.map(|entry| entry.unwrap().path());
        let records = paths.filter(|it| it.extension().is_some_and(|it| it == "txt"));
        records.map(|path| fs::read_to_string(path).unwrap()).collect()
    }

    /// Quits, and gives each machine's only replay without its card.
    #[track_caller]
    fn replays(&mut self) -> Vec<String> {
        let count = self.0.len();
        let replay = |who: usize| {
            let replays = self.records(who, "replays");
            assert_eq!((self.records(who, "saves").len(), replays.len()), (0, 1));
            replays[0].lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n")
        };
        (0..count).map(replay).collect()
    }
}

/// The fewest presses that pick a code from its grid of five by four, from the letter `from`.
fn presses_for(code: &str, from: u8) -> Vec<Button> {
    let place = |letter: u8| CODE_LETTERS.iter().position(|&it| it == letter).unwrap();
    let (mut at, mut presses) = (place(from), Vec::new());
    for next in code.bytes().map(place) {
        for (steps, count, on, back) in
            [(5 + next % 5 - at % 5, 5, Right, Left), (4 + next / 5 - at / 5, 4, Down, Up)]
        {
            let steps = steps % count;
            presses.extend(if 2 * steps <= count {
                vec![on; steps]
            } else {
                vec![back; count - steps]
            });
        }
        presses.push(South);
        at = next;
    }
    presses
}

#[test]
fn a_pad_gives_a_code_in_twenty_presses_on_average() {
    let mut cx = crate::games::GAMES.context(Host::in_memory(1), 1);
    let (mut rng, mut total) = (crate::sim::Rng::new(1), 0);
    for _ in 0..500 {
        let (code, mut entry) = (Code::from_random(rng.next_u64()).to_string(), CodeEntry::new(""));
        let (presses, mut events) = (presses_for(&code, b'B'), Vec::new());
        for (&button, is_down) in presses.iter().flat_map(|it| [(it, true), (it, false)]) {
            cx.devices.translate(Signal::Button(PadId(0), button, is_down), 0.5, &mut events);
        }
        let last = events.iter().filter_map(|event| entry.input(event, &mut cx)).last();
        assert_eq!(last, Some(TextEvent::Done(code)));
        total += presses.len();
    }
    println!("{total} presses for 500 codes");
    assert!(total <= 20 * 500, "{total}");
}

#[test]
fn a_longer_code_is_typed_or_picked_from_the_whole_alphabet() {
    let mut cx = crate::games::GAMES.context(Host::in_memory(1), 1);
    let mut give = |signals: &[Signal]| {
        let (mut entry, mut events) = (CodeEntry::new(""), Vec::new());
        signals.iter().for_each(|&it| cx.devices.translate(it, 0.5, &mut events));
        events.iter().filter_map(|event| entry.input(event, &mut cx)).last()
    };
    let typed = "open sesame".chars().map(Signal::Char);
    let typed = [Signal::Key(Key::O, true)].into_iter().chain(typed);
    let typed = Vec::from_iter(typed.chain([Signal::Key(Key::Enter, true)]));
    assert_eq!(give(&typed), Some(TextEvent::Done("open sesame".into())));
    let picked = [&[Button::North, Right, Down][..], &[South; 8], &[Start]].concat();
    let picked =
        picked.iter().flat_map(|&it| [true, false].map(|down| Signal::Button(PadId(0), it, down)));
    assert_eq!(give(&Vec::from_iter(picked)), Some(TextEvent::Done("AAAAAAAA".into())));
}

#[test]
fn a_pad_alone_hosts_finds_the_room_gives_its_code_and_plays() {
    let mut evening = Evening::new(&["Ann", "Bo"]);
    evening.choose(0, "Host").sees(0, "room").wait(10);
    let code = evening.invitation().code.unwrap().to_string();
    evening.choose(1, "Join").choose(1, "Ann's room").sees(1, "party-code");
    evening.press(1, &[South; 6]).wait(120).sees(1, "party-code");
    evening.press(1, &presses_for(&code, b'B')).wait_for(1, "room").start();
    evening.press(1, &[Up; 14]).wait_for(0, "result").wait_for(1, "result");
    evening.press(0, &[East]).sees(0, "room").choose(1, "Watch the replay").sees(1, "replay");
    let replays = evening.replays();
    assert_eq!(replays[0], replays[1]);
    assert!(
        replays[0].contains("player 1 \"Bo\"") && replays[0].contains(" 1 hard"),
        "{}",
        replays[0]
    );
}

#[test]
fn nobody_pauses_undoes_or_restarts_and_the_game_goes_on_under_any_screen() {
    let mut evening = Evening::in_room(&["Ann", "Bo"]);
    evening.start().press(1, &[Up, Button::LeftTrigger, Button::RightThumb]);
    evening.0[1].arcade.signal(Signal::FocusLost);
    evening.sees(1, "play").press(1, &[Start]).sees(1, "paused");
    evening.choose(1, "Options").sees(1, "options").press(0, &[Up; 14]);
    evening.wait_for(0, "result").wait(60).press(1, &[East]).sees(1, "ending");
    let replays = evening.replays();
    assert_eq!(replays[0], replays[1]);
    assert_eq!(replays[0].matches(" 1 hard").count(), 1);
}

#[test]
fn a_new_round_fetches_a_player_from_any_screen() {
    let mut evening = Evening::in_room(&["Ann", "Bo"]);
    evening.choose(1, "Ready").choose(1, "Options").sees(1, "options").wait(60);
    evening.press(0, &[South]).wait_for(1, "countdown").wait_for(1, "play");
}

#[test]
fn giving_up_the_match_resigns_and_keeps_the_guest_in_the_room() {
    let mut evening = Evening::in_room(&["Ann", "Bo"]);
    evening
        .start()
        .press(1, &[Up])
        .wait(60)
        .press(1, &[Start])
        .choose(1, "Give up the match")
        .sees(1, "room");
    evening.wait_for(0, "result");
    let replays = evening.replays();
    assert!(replays[0].contains(" 1 forfeit") && replays[0] == replays[1]);
}

#[test]
fn when_the_host_goes_the_guests_keep_the_game_so_far() {
    let mut evening = Evening::in_room(&["Ann", "Bo"]);
    evening.start().press(1, &[Up]).wait(120);
    evening.0[0].arcade.shut_down();
    evening.wait_for(1, "room-closed").press(1, &[South]).sees(1, "party");
    assert!(evening.replays().iter().all(|replay| replay.contains(" 1 hard")));
}

#[test]
fn a_lost_connection_holds_the_game_and_comes_back() {
    let mut evening = Evening::in_room(&["Ann", "Bo"]);
    evening.start().0[1].network.go_down_for(Duration::from_secs(12));
    evening.wait_for(1, "waiting").press(1, &[Up]).sees(0, "play").wait_for(1, "play");
    evening.press(1, &[Left]).press(0, &[Up; 14]).wait_for(1, "result");
    let replays = evening.replays();
    assert_eq!(replays[0], replays[1]);
    assert!(replays[0].contains(" 1 +left") && !replays[0].contains(" 1 hard"));
}

#[test]
fn the_host_adds_a_cpu_sets_a_handicap_and_removes_a_guest() {
    let mut evening = Evening::in_room(&["Ann", "Bo"]);
    evening.choose(0, "Add a CPU").choose(0, "Players").choose(0, "Bo").sees(0, "room-dialog");
    evening.choose(0, "Remove from the room").wait_for(1, "room-closed");
    evening.choose(0, "Amp").select(0, "Level").press(0, &[Right]);
    evening.select(0, "Handicap").press(0, &[Right, Right, East, East]).choose(0, "Start");
    evening.wait_for(0, "play").press(0, &[Up; 14]).wait_for(0, "result").0.pop();
    let replay = evening.replays().remove(0);
    assert!(replay.contains("\ncpu 3\n") && replay.contains("\nhandicap 0 20\n"), "{replay}");
}

#[test]
fn two_people_at_one_screen_each_play_their_own_seat() {
    let mut evening = Evening::in_room(&["Ann", "Bo"]);
    evening.choose(1, "Seats").tap(1, &[Key::Enter]).press(1, &[South]).wait(60);
    evening.press(1, &[South]).tap(1, &[Key::Enter]).wait_for(1, "room").wait(60);
    evening.choose(0, "Start").wait_for(1, "play").press(1, &[Up]);
    for is_down in [true, false] {
        evening.0[1].arcade.signal(Signal::Key(Key::X, is_down));
    }
    evening.wait(120);
    let replay = evening.replays().remove(0);
    assert!(replay.contains(" 1 cw") && replay.contains(" 2 hard"), "{replay}");
}

#[test]
fn two_play_2048_while_a_third_watches() {
    let mut evening = Evening::in_room(&["Ann", "Bo", "Cy"]);
    evening.choose(0, "Game").choose(2, "Your part").choose(1, "Ready").wait(60);
    evening.choose(0, "Start").wait_for(0, "play").wait_for(1, "play").wait_for(2, "play");
    for direction in [Left, Down, Right, Up] {
        evening
            .press(2, &[direction])
            .press(0, &[direction])
            .wait(40)
            .press(1, &[direction])
            .wait(40);
    }
    evening
        .press(1, &[Start])
        .choose(1, "Resign")
        .choose(1, "Resign")
        .wait_for(2, "result")
        .wait_for(0, "result");
    let replays = evening.replays();
    assert!(replays.iter().all(|replay| *replay == replays[0]));
    assert!(replays[0].contains(" 0 left") && replays[0].contains(" 1 resign"), "{}", replays[0]);
}

#[test]
fn each_race_is_picked_and_played_on_ones_own_board() {
    for (presses, game, command) in [(2, "tetris-race", " 1 cw"), (3, "survey-race", " 1 open")] {
        let mut evening = Evening::in_room(&["Ann", "Bo"]);
        evening.select(0, "Game").press(0, &vec![Right; presses]).start();
        evening.press(1, &[East, Button::West, Right, East, Button::West]).wait(120);
        let replay = evening.replays().remove(0);
        assert!(replay.contains(game) && replay.contains(command), "{replay}");
    }
}
