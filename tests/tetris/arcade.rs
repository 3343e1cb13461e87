//! Playing in the headless arcade, by keyboard and by pad.

use blockparty::Key::{Down, Enter, Escape, Left, Right, Space, Tab, Up};
use blockparty::rules::tetris::{Mode, Opponent, SoftDrop};
use blockparty::sim::{Seat, Tenths};
use blockparty::{Button, Key, PadId, Signal};

use super::support::{kept_game, rows, words};
use crate::support::Player;

fn playing(header: &str) -> Player {
    playing_in(2, header)
}

/// In play, from a record of this version with `;` between its lines.
pub fn playing_in(version: u8, header: &str) -> Player {
    let mut player = Player::new();
    let text = format!("blockparty record {version};game tetris;{header};");
    let path = player.home().join("start.txt");
    std::fs::write(&path, text.replace(';', "\n")).unwrap();
    player.arcade.play(&path).unwrap();
    player.wait_for("play");
    player
}

/// At the Tetris set-up screen, with these lines in the `[tetris]` section of the settings.
pub fn in_lobby(settings: &str) -> Player {
    let mut player = Player::with_settings(&format!("[tetris]\n{}", settings.replace(';', "\n")));
    player.tap(&[Enter]).wait_for("lobby");
    player
}

#[test]
fn the_default_keys_give_their_commands() {
    let mut player = playing("mode marathon");
    player.tap(&[Left, Right, Up, Key::X, Key::Z, Key::A, Down, Key::C, Space]);
    let expected = "+left -left +right -right ccw cw ccw flip +soft -soft hold hard";
    assert_eq!(words(&kept_game(&mut player, "saves")), expected);
}

#[test]
fn a_key_that_is_held_repeats_by_the_rules_alone() {
    let mut player = playing("queue O");
    let game = kept_game(player.hold(Left, 40), "saves");
    assert_eq!(words(&game), "+left -left");
    assert_eq!(game.state().player(Seat(0)).falling().unwrap().pose.x, 0);
}

#[test]
fn keys_pressed_in_a_pause_do_nothing_and_none_is_stuck_afterwards() {
    let mut player = playing("queue O");
    player.signal(Signal::Key(Left, true)).wait(1).tap(&[Key::P]).sees("paused");
    player.signal(Signal::Key(Left, false)).tap(&[Key::X, Key::Z]).signal(Signal::Key(Right, true));
    let game = kept_game(player.wait(200).tap(&[Key::P]).sees("play").wait(30), "saves");
    assert_eq!((words(&game).as_str(), game.now()), ("+left -left", 32));
    assert_eq!(game.state().player(Seat(0)).falling().unwrap().pose.x, 3);
}

#[test]
fn a_clear_goes_on_after_a_pause() {
    let mut player = playing("queue IO; board #........./###....###");
    player.tap(&[Space]).wait(5).tap(&[Key::P]).wait(100).tap(&[Key::P]).wait(30).tap(&[Space]);
    let game = kept_game(&mut player, "saves");
    assert_eq!(game.state().player(Seat(0)).board().to_string(), "....##..../#...##....");
}

#[test]
fn a_pause_hides_the_well_except_in_practice() {
    for (mode, is_hidden) in [("classic", true), ("sprint", true), ("practice", false)] {
        let [first, second] =
            ["queue ZO; board .........#", "queue ST; board #........."].map(|start| {
                playing(&format!("mode {mode}; {start}")).tap(&[Key::P]).wait(30).frame().to_vec()
            });
        assert_eq!(first == second, is_hidden, "{mode}");
    }
}

#[test]
fn modern_modes_count_down_at_the_start_and_after_a_pause() {
    let mut player = in_lobby("mode = 'sprint'");
    player.tap(&[Enter]).sees("countdown").tap(&[Space]).wait_for("play");
    player
        .tap(&[Key::P, Key::P])
        .sees("countdown")
        .signal(Signal::Key(Right, true))
        .wait_for("play");
    assert_eq!(
        words(&kept_game(&mut player, "saves")),
        "+right 60",
        "a key held at the start counts"
    );
}

#[test]
fn a_thumb_that_rolls_across_the_diagonal_makes_no_hard_drop() {
    let mut player = playing("");
    player.signal(Signal::PadConnected(PadId(0)));
    for (button, is_down) in
        [(Button::Left, true), (Button::Up, true), (Button::Left, false), (Button::Up, false)]
    {
        player.signal(Signal::Button(PadId(0), button, is_down)).wait(2);
    }
    player.wait(20).press(0, &[Button::South, Button::East, Button::Up]);
    assert_eq!(words(&kept_game(&mut player, "saves")), "+left -left ccw cw hard");
}

#[test]
fn versus_is_played_on_a_split_keyboard_or_with_one_pad() {
    let mut player = playing("mode versus");
    player.tap(&[Key::W, Up, Space, Enter]).signal(Signal::PadConnected(PadId(0)));
    player.press(0, &[Button::East]).tap(&[Key::X]);
    let game = kept_game(&mut player, "saves");
    assert_eq!(words(&game), "ccw ccw hard hard cw cw");
    assert_eq!(
        game.entries().iter().map(|entry| entry.seat.0).collect::<Vec<_>>(),
        [0, 1, 0, 1, 1, 0]
    );
}

#[test]
fn a_match_against_the_cpu_goes_round_by_round() {
    let mut player = in_lobby("mode = 'versus'; opponent = 'cpu 2'; first-to = 2");
    for _ in 0..2 {
        player.tap(&[Enter]).wait_for("play").wait(200).tap(&[Space; 15]).wait_for("result");
    }
    player.arcade.shut_down();
    let last = std::fs::read_to_string(player.files("replays").pop().unwrap()).unwrap();
    assert!(
        last.contains("\ncpu 2\nfirst-to 2\nwins 0 1\n") && last.contains(" 1 hard\n"),
        "{last}"
    );
    assert_eq!(player.files("saves").len(), 0, "the match is over");
}

#[test]
fn a_record_cannot_start_a_program() {
    let mut player = playing("mode versus; cpu bot");
    let game = kept_game(player.wait(30).tap(&[Left]), "saves");
    assert_eq!(game.config().played_by(Seat(1)), Opponent::Bot);
    assert!(game.entries().iter().any(|entry| entry.seat == Seat(1)), "the CPU stands in");
}

#[test]
fn a_hint_shows_and_marks_the_game() {
    let [mut hinted, mut plain] = [Key::H, Key::J].map(|key| {
        let mut player = playing(&format!("queue I; board {}", rows("#########.", 4)));
        player.tap(&[Left, key]).wait(3);
        player
    });
    assert_ne!(hinted.frame(), plain.frame());
    assert!(kept_game(&mut hinted, "saves").marks().assisted);
    assert!(!kept_game(&mut plain, "saves").marks().assisted);
}

#[test]
fn practice_is_edited_by_keys_and_mouse_while_the_piece_waits() {
    let mut player = playing("mode practice; gravity 5");
    player.drag((385, 320), (385, 306)).tap(&[Key::E, Enter]);
    player.signal(Signal::Key(Enter, true)).tap(&[Right, Right]).signal(Signal::Key(Enter, false));
    player.tap(&[Up, Escape]).choose("Queue").type_text("tq").tap(&[Enter]);
    player
        .tap(&[Key::Backspace])
        .type_text("i")
        .tap(&[Enter])
        .select("Gravity")
        .tap(&[Left])
        .wait(600)
        .tap(&[Escape]);
    let game = kept_game(player.sees("play"), "saves");
    let edited = game.state().player(Seat(0));
    assert_eq!(edited.board().to_string(), ".........#/###......#");
    assert!(words(&game).ends_with("queue TI gravity 4"), "{}", words(&game));
    assert_eq!(edited.falling().unwrap().pose.y, 19);
}

#[test]
fn a_quit_in_the_middle_of_an_edit_keeps_the_gravity() {
    let mut player = playing("mode practice; gravity 5");
    player.tap(&[Left, Key::E]).wait(600);
    let game = kept_game(&mut player, "saves");
    assert_eq!(game.state().player(Seat(0)).gravity(), 5);
    assert!(game.now() < 10, "the clock ran to {}", game.now());
}

#[test]
fn the_set_up_screen_makes_the_game_that_it_shows() {
    let mut player = in_lobby("");
    player.select("Sprint").tap(&[Tab]).choose("Goal").type_text("39").tap(&[Enter]);
    player.select("Level").tap(&[Right]).select("Pieces").tap(&[Left]);
    player.choose("More").choose("Start position");
    player.sees("tetris-position").choose("Type a board").type_text("##.....###").tap(&[Enter]);
    player.choose("Queue").type_text("f'x").tap(&[Enter, Escape, Escape]).sees("lobby");
    player.choose("Start").wait_for("play").tap(&[Left]);
    let game = kept_game(&mut player, "saves");
    let config = game.config();
    assert_eq!((config.mode, config.lines, config.level), (Mode::Sprint, 39, 2));
    assert_eq!(
        (config.pieces.name(), config.board.to_string().as_str()),
        ("pentomino", "##.....###")
    );
    assert_eq!(config.pieces.write_queue(config.queue.iter().copied()), "F',X");
}

#[test]
fn handling_is_set_for_each_player_and_tried_in_a_live_well() {
    let mut player = in_lobby("mode = 'versus'");
    player.choose_more("Handling").select("DAS").tap(&[Left, Left]).choose("Handling for");
    player.choose("Up rotates").choose("Use fast handling").tap(&[Tab]).sees("tetris-test");
    let before = player.wait(30).frame().to_vec();
    assert_ne!(player.tap(&[Space]).frame(), before);
    player.tap(&[Escape; 3]).sees("lobby").choose("Start").sees("seats");
    player.tap(&[Space, Enter, Space, Enter]).wait_for("play");
    let game = kept_game(player.tap(&[Key::W, Key::F]), "saves");
    let [first, second] = [0, 1].map(|seat| game.config().handling(Seat(seat)));
    assert_eq!([first.das, first.arr, second.arr], [8, 2, 0].map(Tenths::of_ticks));
    assert_eq!(second.sdf, SoftDrop::Instant);
    assert_eq!(words(&game), "cw ccw", "with modern keys, Up turns clockwise");
}

#[test]
fn a_sprint_shows_the_best_time_once_there_is_one() {
    let header = "mode sprint; lines 1; piece A XXXXX";
    let run =
        |player: &mut Player| _ = player.hold(Left, 20).tap(&[Space]).hold(Right, 20).tap(&[Space]);
    let mut player = playing(header);
    let first_start = player.wait(30).frame().to_vec();
    run(&mut player);
    player.wait_for("result").tap(&[Enter]).wait_for("play");
    assert_ne!(player.wait(30).frame(), first_start);
    assert!(player.only_record("replays").contains(r#""measure":"time","value":71"#));
}

#[test]
fn a_game_that_is_taken_over_uses_the_players_own_handling() {
    let mut player = Player::with_settings("[tetris.handling]\ndas = 3\narr = 'instant'");
    player.play("game tetris\nqueue O\ndas 60").wait_for("play").hold(Left, 3);
    let game = kept_game(&mut player, "saves");
    assert_eq!(words(&game), "handling 3 0 20 yes 6 +left -left");
    assert_eq!(game.state().player(Seat(0)).falling().unwrap().pose.x, 0);
}

#[test]
fn a_program_that_breaks_the_protocol_forfeits_the_round() {
    let command = format!("'{}' --version", env!("CARGO_BIN_EXE_blockparty"));
    let mut player = in_lobby(&format!("mode = 'versus'; opponent = 'program'; bot = {command:?}"));
    player.tap(&[Enter]).wait_for("result");
    assert_eq!(words(&kept_game(&mut player, "replays")), "forfeit");
}
