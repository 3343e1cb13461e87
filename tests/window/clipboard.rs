//! The clipboard, with xclip at the other end.

use std::fs;

use crate::rig::{Desk, Process, output_of, wait_until};

const TEXT: &str = "Zoë's дом #2";

fn clipboard(desk: &Desk) -> Vec<u8> {
    desk.command("xclip").args(["-selection", "clipboard", "-out"]).output().unwrap().stdout
}

/// The text is on the clipboard for as long as the process lives.
fn offer(desk: &Desk, text: &str) -> Process {
    fs::write(desk.path("offered"), text).unwrap();
    let xclip = desk.start("xclip", &["-selection", "clipboard", "-quiet", "offered"]);
    wait_until("xclip", || clipboard(desk) == text.as_bytes());
    xclip
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap and xclip"]
fn a_name_is_pasted_whatever_the_layout() {
    for layout in ["us", "ru"] {
        let desk = Desk::new();
        output_of(desk.command("setxkbmap").arg(layout));
        let _xclip = offer(&desk, &format!("{TEXT}\r\n"));
        let game = desk.play("myblock --size 5x5");
        // N and V, by their places.
        desk.tap("Return Return 57 ctrl+55 Return");
        game.quit();
        assert!(
            game.commands(0).ends_with(&format!("\"{TEXT}\"")),
            "{layout}: {}",
            game.commands(0)
        );
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn an_empty_clipboard_changes_nothing_and_a_name_is_copied() {
    let desk = Desk::new();
    let game = desk.play("myblock --size 5x5");
    desk.tap("Return Return n H u t ctrl+v ctrl+q ctrl+c");
    wait_until("the name", || clipboard(&desk) == b"Hut");
    game.quit();
}
