//! However the program ends, the game is kept.

use std::process::Command;

use crate::rig::{self, Desk, Game, output_of, sleep, wait_until};

/// Makes two moves, does `end`, and checks that they were recorded and saved.
#[track_caller]
fn survives(desk: &Desk, end: impl FnOnce(&Desk, &Game<'_>)) {
    let game = desk.play("2048 --players 1 --seed 1 --board 2,2,0,0/0,0,0,0/0,0,0,0/0,0,0,0");
    desk.tap("Right Down");
    sleep(200);
    end(desk, &game);
    assert_eq!(game.commands(0), "right down");
    assert!(is_saved(desk));
}

fn is_saved(desk: &Desk) -> bool {
    desk.saves().iter().any(|save| save.contains(" 0 down\n"))
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn each_termination_signal_quits_cleanly() {
    // SAFETY: this sets no handler. It keeps the program from inheriting an ignored hang-up.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_DFL) };
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        survives(&Desk::new(), |_, game| {
            game.process.signal(signal);
            game.ends_cleanly();
        });
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn under_nohup_play_goes_on_after_a_hang_up() {
    let desk = Desk::new();
    let mut command = desk.command("nohup");
    command.arg(rig::binary()).args(["tetris", "--record", "record.txt"]);
    let game = Game::start(&desk, command).shown();
    game.process.signal(libc::SIGHUP);
    sleep(300);
    desk.tap("x");
    game.quit();
    assert_eq!(game.commands(0), "cw");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn ctrl_q_quits_cleanly() {
    survives(&Desk::new(), |desk, game| {
        desk.tap("ctrl+q");
        game.ends_cleanly();
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool, openbox and wmctrl"]
fn the_close_button_quits_cleanly() {
    let desk = Desk::new();
    let _manager = desk.start_window_manager();
    survives(&desk, |desk, game| {
        output_of(desk.command("wmctrl").args(["-x", "-c", "blockparty.Block Party"]));
        game.ends_cleanly();
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_destroyed_from_outside_quits_cleanly() {
    survives(&Desk::new(), |desk, game| {
        desk.xdotool(&format!("windowclose {}", game.window));
        game.ends_cleanly();
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_lost_display_is_an_error_that_loses_nothing() {
    let disconnect =
        |desk: &Desk, window: &str| drop(desk.xdotool(&format!("windowkill {window}")));
    let crash_in_mid_request = |desk: &Desk, _: &str| {
        desk.server.signal(libc::SIGSTOP);
        sleep(200);
        desk.server.signal(libc::SIGKILL);
    };
    for lose in [disconnect, crash_in_mid_request] {
        survives(&Desk::new(), |desk, game| {
            lose(desk, &game.window);
            assert_eq!(game.wait().code(), Some(1));
            assert_eq!(game.terminal(), "error: the connection to the display was lost\n");
        });
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_killed_game_has_already_been_saved() {
    let desk = Desk::new();
    let game = desk.open("2048 --players 1 --seed 1 --board 2,2,0,0/0,0,0,0/0,0,0,0/0,0,0,0");
    desk.tap("Right Down");
    wait_until("the autosave", || is_saved(&desk));
    game.process.signal(libc::SIGKILL);
    assert!(!game.wait().success() && is_saved(&desk));
}

#[test]
fn with_no_display_the_error_points_to_the_console() {
    let home = tempfile::tempdir().unwrap();
    for arguments in [&[][..], &["tetris"], &["2048"], &["myblock"]] {
        let mut command = Command::new(rig::binary());
        command.args(arguments).env_clear().env("BLOCKPARTY_HOME", home.path());
        let output = command.output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(message.starts_with("error: cannot open a window: "), "{message}");
        assert!(message.contains("--text"), "{message}");
    }
}
