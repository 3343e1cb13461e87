//! `serve` and `join`, as real processes on loopback.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Command, Output, Stdio};
use std::thread;

use serde_json::Value;
use tempfile::TempDir;

/// The program in `home`, with no display.
fn program(home: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_blockparty"));
    command.args(arguments.split_whitespace()).current_dir(home.path());
    command.env("BLOCKPARTY_HOME", home.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.env_remove("BLOCKPARTY_CODE").stdin(Stdio::null());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// A room that does not outlive its test.
struct Room {
    home: TempDir,
    server: Child,
    log: BufReader<ChildStdout>,
    address: String,
    code: String,
}

impl Room {
    fn serve(arguments: &str) -> Self {
        Self::serve_at("127.0.0.1:0", arguments)
    }

    fn serve_at(address: &str, arguments: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let arguments = format!("serve --listen {address} {arguments}");
        let mut server = program(&home, &arguments).spawn().unwrap();
        let log = BufReader::new(server.stdout.take().unwrap());
        let mut room = Self { home, server, log, address: String::new(), code: String::new() };
        room.address = room.line().strip_prefix("listening on ").unwrap().to_owned();
        room.code = room.line().strip_prefix("code ").unwrap().to_owned();
        room
    }

    fn line(&mut self) -> String {
        self.log.by_ref().lines().next().expect("the room has ended").unwrap()
    }

    fn wait_for(&mut self, start: &str) {
        while !self.line().starts_with(start) {}
    }

    /// The CPU joins, and keeps its record under its name.
    fn join(&mut self, name: &str, level: &str) -> Child {
        let Self { address, code, .. } = &self;
        let arguments =
            format!("join {address} --code {code} --name {name} --cpu {level} --record {name}");
        let guest = program(&self.home, &arguments).spawn().unwrap();
        self.wait_for(&format!("{name} has joined"));
        guest
    }

    fn record(&self, name: &str) -> String {
        fs::read_to_string(self.home.path().join(name)).unwrap()
    }

    /// Plays its one match between CPUs, and gives the state at the end.
    fn play(&mut self, guests: &[(&str, &str)]) -> Value {
        let children: Vec<Child> =
            guests.iter().map(|(name, level)| self.join(name, level)).collect();
        for child in children {
            let output = child.wait_with_output().unwrap();
            assert!(output.status.success(), "{output:?}");
        }
        assert!(self.server.wait().unwrap().success());
        guests.iter().for_each(|(name, _)| assert_eq!(self.record(name), self.record("host")));
        let json = program(&self.home, "replay host --json").output().unwrap().stdout;
        serde_json::from_slice(&json).unwrap()
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

#[track_caller]
fn assert_fails(output: Output, cause: &str) {
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && error.contains(cause), "{output:?}");
}

fn of_players<'a>(state: &'a Value, key: &str) -> Vec<&'a Value> {
    state["players"].as_array().unwrap().iter().map(|player| &player[key]).collect()
}

#[test]
fn three_play_tetris_and_keep_the_same_record() {
    // This fills the visible rows, so the round is short.
    let board = ["#.#.#.#.#.", ".#.#.#.#.#"].repeat(10).join("/");
    let game = format!("tetris --first-to 1 --seed 3 --pieces pentomino --board {board}");
    let mut room = Room::serve(&format!("--players 3 --once --record host {game}"));
    let state = room.play(&[("Ann", "5"), ("Bo", "4"), ("Cy", "3")]);
    assert_eq!(of_players(&state, "name"), ["Ann", "Bo", "Cy"]);
    assert!(of_players(&state, "place").iter().all(|place| place.is_u64()), "{state}");
    assert_eq!(state["over"], true);
}

#[test]
fn two_play_2048_and_keep_the_same_record() {
    let mut room =
        Room::serve("--players 2 --once --code hello 2048 --turns 8 --goal 4 --record host");
    let state = room.play(&[("Ann", "expert"), ("Bo", "1")]);
    assert_eq!(of_players(&state, "name"), ["Ann", "Bo"]);
    assert!(of_players(&state, "place").iter().any(|place| *place == 1), "{state}");
}

#[test]
fn cpus_race_in_sprint_and_in_survey() {
    for game in ["tetris --mode sprint --lines 1", "survey --size 4x4"] {
        let mut room = Room::serve(&format!("--players 2 --once --record host {game} --seed 1"));
        let state = room.play(&[("Ann", "5"), ("Bo", "5")]);
        assert!(of_players(&state, "time").iter().all(|time| time.is_u64()), "{state}");
    }
}

#[test]
fn a_join_that_fails_says_why() {
    let mut room = Room::serve("2048");
    let mut stranger = TcpStream::connect(&room.address).unwrap();
    stranger.write_all(b"GET / HTTP/1.0\r\n\r\n").unwrap();
    let join = |room: &Room, address: &str, rest: &str| {
        program(&room.home, &format!("join {address} --code wrong {rest}")).output().unwrap()
    };
    assert_fails(join(&room, &room.address, "--cpu 1"), "the code is wrong");
    assert_fails(join(&room, &room.address, "--watch"), "the code is wrong");
    room.wait_for("127.0.0.1 gave a wrong code");

    for (answer, cause) in [
        (&b"\0\x0cblockparty\0\x63"[..], "version 99 of the protocol"),
        (b"HTTP/1.0 400 Bad Request\r\n\r\n", "not a Block Party room"),
    ] {
        let other = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = other.local_addr().unwrap().to_string();
        let other = thread::spawn(move || {
            let (mut stream, _) = other.accept().unwrap();
            stream.write_all(answer).unwrap();
            stream.read_to_end(&mut Vec::new()).ok();
        });
        assert_fails(join(&room, &address, "--cpu 1"), cause);
        other.join().unwrap();
    }
}

#[test]
fn a_guest_retries_a_killed_host_and_is_told_when_another_room_answers() {
    let mut room = Room::serve("--players 2 tetris --cpu 5");
    let mut guest = room.join("Ann", "5");
    let mut said = BufReader::new(guest.stdout.as_mut().unwrap()).lines();
    assert_eq!(said.next().unwrap().unwrap(), "Ann has joined");
    room.server.kill().unwrap();
    room.server.wait().unwrap();
    let _other = Room::serve_at(&room.address, "2048");
    assert_fails(guest.wait_with_output().unwrap(), "the host has gone");
}

#[test]
fn a_killed_cpu_with_no_name_gets_its_seat_back_and_serve_keeps_each_round() {
    let mut room = Room::serve("--players 2 --once --record host 2048 --turns 2 --best-of 3");
    let join = |room: &mut Room, line: &str| {
        let arguments = format!("join {} --code {} --cpu 1", room.address, room.code);
        let guest = program(&room.home, &arguments).spawn().unwrap();
        room.wait_for(line);
        guest
    };
    // Both run from one home.
    let (first, mut second) =
        (join(&mut room, "Amp has joined"), join(&mut room, "Byte has joined"));
    room.wait_for("Round 1 of 2048: Amp, Byte");
    second.kill().unwrap();
    second.wait().unwrap();
    let second = join(&mut room, "Byte is back");
    let log: Vec<String> = room.log.by_ref().lines().map(Result::unwrap).collect();
    assert!([first, second].map(|it| it.wait_with_output().unwrap().status.success()) == [true; 2]);
    assert!(room.server.wait().unwrap().success());
    assert!(!room.record("host").contains("resign"), "{log:?}");
    let rounds = log.iter().filter(|line| line.contains(" wins the ")).count();
    let replays = fs::read_dir(room.home.path().join("replays")).unwrap().flatten();
    let replays = replays.filter(|file| file.path().extension().is_some_and(|it| it == "txt"));
    assert!(rounds >= 2 && replays.count() == rounds, "{log:?}");
}

#[test]
fn a_game_that_no_room_can_play_is_refused_at_once() {
    let home = tempfile::tempdir().unwrap();
    for (arguments, cause) in [
        ("--players 3 2048", "2 seats"),
        ("2048 --players 1", "at least 2 players"),
        ("tetris --mode marathon", "mode versus"),
        ("tetris --cpu bot", "runs no program"),
        ("tetris --page 2", "--page: it needs a board that is a fumen"),
        ("--players 3 tetris --mode sprint --target leader", "--target: it needs three players"),
        ("--announce Ann tetris", "--listen"),
        ("--record nowhere/record tetris", "nowhere"),
    ] {
        let arguments = format!("serve --listen 127.0.0.1:0 {arguments}");
        assert_fails(program(&home, &arguments).output().unwrap(), cause);
    }
}

#[test]
fn a_code_in_the_environment_is_used_and_never_printed() {
    let home = tempfile::tempdir().unwrap();
    let with_code = |arguments: &str| {
        program(&home, arguments).env("BLOCKPARTY_CODE", "open sesame").spawn().unwrap()
    };
    let mut server = with_code("serve --listen 0 --players 2 --once 2048 --turns 1 --cpu easy");
    let mut log = BufReader::new(server.stdout.take().unwrap()).lines().map(Result::unwrap);
    let port = log.next().unwrap().strip_prefix("listening on 127.0.0.1:").unwrap().to_owned();
    let join = format!("join 127.0.0.1:{port} --cpu 1");
    assert_fails(program(&home, &join).output().unwrap(), "BLOCKPARTY_CODE");
    assert!(with_code(&join).wait_with_output().unwrap().status.success());
    assert!(log.all(|line| !line.to_lowercase().contains("sesame")));
    assert!(server.wait().unwrap().success());
}

/// The whole answer to a request for a path. It is empty if the room hangs up.
fn http_get(address: &str, path: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
    stream.write_all(format!("GET {path} HTTP/1.1\r\nHost: {address}\r\n\r\n").as_bytes()).unwrap();
    stream.read_to_string(&mut answer).ok();
    answer
}

#[test]
fn a_room_serves_the_page_only_when_asked_and_its_link_lets_a_guest_in() {
    assert_eq!(http_get(&Room::serve("2048").address, "/"), "");

    let site = tempfile::tempdir().unwrap();
    let stamp = format!("blockparty {} protocol 3\nindex.html\n", env!("CARGO_PKG_VERSION"));
    fs::write(site.path().join("site.txt"), stamp).unwrap();
    fs::write(site.path().join("index.html"), "<html>Hello").unwrap();
    let game = "--players 2 --once 2048 --turns 1 --cpu easy";
    let mut room = Room::serve(&format!("--web {} {game}", site.path().display()));
    let link = room.line().strip_prefix("link ").unwrap().to_owned();
    assert!(link.starts_with(&format!("http://{}/#join=", room.address)), "{link}");
    assert!(http_get(&room.address, "/").ends_with("Hello"));
    assert!(
        program(&room.home, &format!("join {link} --cpu 1")).output().unwrap().status.success()
    );
    assert!(room.server.wait().unwrap().success());
}

#[test]
fn serve_finds_the_page_beside_the_program_or_names_the_command_that_builds_it() {
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let copy = home.path().join("download/bin/blockparty.exe");
    fs::create_dir_all(copy.with_file_name("web")).unwrap();
    fs::hard_link(env!("CARGO_BIN_EXE_blockparty"), &copy).unwrap();
    fs::write(copy.with_file_name("web/site.txt"), "blockparty 0.0.1 protocol 2\nindex.html")
        .unwrap();
    let mut serve = Command::new(copy);
    serve.args(["serve", "--listen", "0", "--web", "2048"]).env("BLOCKPARTY_HOME", home.path());
    assert_fails(
        serve.output().unwrap(),
        "web has no page for phones of this version. Run packaging/web.sh",
    );
    assert_fails(
        program(&home, "serve --web nowhere 2048").output().unwrap(),
        "nowhere has no page",
    );
}
