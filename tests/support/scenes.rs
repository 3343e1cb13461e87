//! The pictures of the manual. The frame tests hold the program to them.

use std::fs;
use std::path::{Path, PathBuf};

use blockparty::Key::{self, Down, Enter, Right};
use blockparty::internals::methods::*;

use crate::support::Player;
use crate::support::phone::viewport;

pub type Stage = fn() -> Player;

pub const SCENES: &[(&str, Stage)] = &[
    ("title", title),
    ("modes", modes),
    ("tetris", || tetris("")),
    ("versus", || replay("tetris-versus", 2900)),
    ("party", party),
    ("teams", || replay("tetris-versus-teams", 1200)),
    ("race", race),
    ("editor", editor),
    ("drill", drill),
    ("2048", || live("", "2048-two-players", 14_000)),
    ("myblock", || live("", "myblock-design", 3800)),
    ("survey", || live("", "survey-hard", 4200)),
    ("result", || result("tetris-sprint")),
    ("review", review),
    ("pause", pause),
    ("room", room),
    ("invite", invite),
    ("seats", seats),
];

pub fn picture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/images").join(name)
}

fn record(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/data/records/{name}.txt"))
}

fn after(mut player: Player, keys: &[Key], ticks: u32, screen: &str) -> Player {
    player.tap(keys).wait(ticks).sees(screen);
    player
}

/// A frozen game, in play at a tick.
fn live(settings: &str, name: &str, tick: u32) -> Player {
    let text = fs::read_to_string(record(name)).unwrap();
    let is_later =
        |line: &&str| line.split(' ').next().unwrap().parse().is_ok_and(|at: u32| at >= tick);
    let lines: Vec<&str> = text.lines().skip(1).take_while(|line| !is_later(line)).collect();
    let mut player = Player::with_settings(settings);
    player.play(&lines.join("\n")).wait(30);
    player
}

fn replay(name: &str, tick: u32) -> Player {
    let mut player = Player::new();
    player.arcade.watch(&record(name)).unwrap();
    after(player, &[], tick, "replay")
}

pub fn title() -> Player {
    after(Player::new(), &[], 2400, "title")
}

/// Tetris's cabinet, after a Sprint.
fn modes() -> Player {
    let mut player = result("tetris-sprint");
    player.choose("Leave").select("Sprint");
    after(player, &[], 30, "lobby")
}

pub fn tetris(settings: &str) -> Player {
    after(live(settings, "tetris-marathon", 3000), &[Down], 4, "play")
}

pub fn phone() -> Player {
    let mut player = tetris("");
    player.on(viewport(376.0, 640.0, 2.0));
    player
}

fn party() -> Player {
    let board = "JJ.....OO./JSS.ZZ.OO./SSTTTZZLL./IIIITJJJL./LLOOSSZJL./#########./####.#####";
    let seats = "players = 8\nopponent = 'cpu 2'\ncpu-speed = 90\ntarget = 'revenge'";
    let settings = format!("[tetris]\nmode = 'versus'\n{seats}\nboard = '{board}'");
    let mut player = Player::with_settings(&settings);
    player.tap(&[Enter]).wait_for("lobby").tap(&[Enter]).wait_for("play");
    after(player, &[Key::C], 400, "play")
}

/// Halfway through a frozen game of Dig, raced with its own moves made a little later.
fn race() -> Player {
    let mut player = result("tetris-dig");
    let text = fs::read_to_string(record("tetris-dig")).unwrap();
    let later = text.lines().skip(2).filter_map(|line| match line.split_once(" 0 ") {
        Some((tick, command)) => {
            let tick = tick.parse::<u32>().unwrap() + 120;
            (tick < 800).then(|| format!("{tick} 0 {command}\n"))
        }
        None => line.starts_with(char::is_alphabetic).then(|| format!("{line}\n")),
    });
    let header = "blockparty record 2\ngame tetris-race\ndeal 1984\nto-beat 1598\n";
    let path = player.home().join("race.txt");
    fs::write(&path, header.to_owned() + &later.collect::<String>()).unwrap();
    player.arcade.play(&path).unwrap();
    after(player, &[Down], 30, "play")
}

fn pause() -> Player {
    after(tetris(""), &[Key::P], 1, "paused")
}

/// A host with three CPUs. Without a window the network is a simulated one.
fn room() -> Player {
    let mut host = Player::with_settings("players.first = \"Ann\"");
    host.choose("Party").choose("Host").wait(30);
    host.select("Add a CPU").tap(&[Enter; 3]).choose("Play").select("Start");
    after(host, &[], 200, "room")
}

fn invite() -> Player {
    let mut host = room();
    host.choose("Invite phones");
    after(host, &[], 30, "invite")
}

/// Two pads and the keyboard, with a CPU.
fn seats() -> Player {
    use blockparty::Button::{Down, North, Right, South, Up};
    let mut host = Player::with_settings("[players]\nfirst = 'Ann'\nsecond = 'Bo'\nthird = 'Cy'");
    host.choose("Party").choose("At this screen");
    for pad in [0, 1] {
        host.press(pad, &[South]).wait(4).press(pad, &[Down, Down, Right]).wait(4);
    }
    host.press(1, &[Up, Up, South]).tap(&[Enter]).press(0, &[North]);
    after(host, &[], 200, "seats")
}

fn drill() -> Player {
    let mut player = Player::with_settings("[tetris]\ndrill-side = 'as drawn'");
    player.choose("Tetris").choose("Train").choose("Openers").choose("DT Cannon");
    after(player, &[], 60, "tetris-drill")
}

fn editor() -> Player {
    let mut player = Player::new();
    player.choose("Tetris").choose_more("Piece editor");
    after(player, &[Right], 30, "tetris-editor")
}

fn result(name: &str) -> Player {
    let mut player = Player::new();
    player.arcade.play(&record(name)).unwrap();
    player.wait_for("result");
    after(player, &[], 41, "result")
}

fn review() -> Player {
    after(replay("../coach/planted-blunders", 1), &[Key::E, Enter], 30, "review")
}
