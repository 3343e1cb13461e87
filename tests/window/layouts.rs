//! Keyboards of other countries. A key is given by its X keycode, which is its place.

use crate::rig::{Desk, Game, output_of};

// The keycodes of the keys that have these names on a US keyboard.
const A: u8 = 38;
const C: u8 = 54;
const E: u8 = 26;
const N: u8 = 57;
const P: u8 = 33;
const Q: u8 = 24;
const R: u8 = 27;
const X: u8 = 53;
const Z: u8 = 52;
const COMMA: u8 = 59;
const PERIOD: u8 = 60;
const SLASH: u8 = 61;
const EQUAL: u8 = 21;
const LEFT_BRACKET: u8 = 34;
const SHIFT: u8 = 50;
const ALT_GR: u8 = 108;

const LAYOUTS: [&str; 4] = ["de", "fr", "ru", "gr"];

fn desk_with(layout: &str) -> Desk {
    let desk = Desk::new();
    output_of(desk.command("setxkbmap").arg(layout));
    desk
}

/// Runs `play` on the keyboard of `layout`, in an X11 window and then in a Wayland one.
fn in_each_window(layout: &str, arguments: &str, play: impl Fn(&Desk, &Game<'_>)) {
    let desk = desk_with(layout);
    play(&desk, &desk.play(arguments));
    let desk = Desk::new();
    let _weston = desk.start_weston(layout);
    play(&desk, &desk.open_in_weston(&format!("{arguments} --record record.txt")));
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap and weston"]
fn game_keys_go_by_place_and_p_pauses() {
    for layout in LAYOUTS {
        in_each_window(layout, "tetris --mode practice", |desk, game| {
            // The second X is lost on the pause screen.
            desk.tap(&format!("{Z} {X} {A} {P} {X} {P} {C}"));
            game.quit();
            assert_eq!(game.commands(0), "ccw cw flip hold", "{layout}");
        });
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn the_second_player_has_all_three_turns() {
    for layout in LAYOUTS {
        let desk = desk_with(layout);
        let game = desk.play("tetris --mode versus --seed 1");
        desk.xdotool("sleep 4");
        desk.tap(&format!("{PERIOD} {SLASH} {COMMA} {Q}"));
        game.quit();
        assert_eq!([game.commands(0), game.commands(1)], ["hold", "ccw cw flip"], "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_saved_binding_stays_on_the_key_with_its_label() {
    let desk = desk_with("fr");
    desk.set("[controls.tetris.keyboard]\nhold = [\"A\"]\nturn-right = [\"@E\"]\n");
    let game = desk.play("tetris --mode practice");
    desk.tap(&format!("{E} {Q}"));
    game.quit();
    assert_eq!(game.commands(0), "cw hold");
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_change_of_layout_is_followed() {
    let desk = desk_with("us");
    let game = desk.play("2048");
    desk.tap("Left");
    output_of(desk.command("setxkbmap").arg("fr"));
    // The French Q is at the place of A.
    desk.tap(&format!("ctrl+{A}"));
    game.ends_cleanly();
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap and weston"]
fn a_name_takes_dead_keys_and_alt_gr() {
    for (layout, keys, name) in [
        ("de", format!("{ALT_GR}+{Q} {EQUAL} {E} {ALT_GR}+{E}"), "@é€"),
        ("fr", format!("{LEFT_BRACKET} {E} {SHIFT}+{Q}"), "êA"),
        ("cz", format!("{SHIFT}+{EQUAL} {R}"), "ř"),
        ("ru", format!("{SHIFT}+{Z} {N}"), "Ят"),
    ] {
        in_each_window(layout, "myblock --size 5x5", |desk, game| {
            // The key that asks for the name must not begin it.
            desk.tap(&format!("Return Return {N} {keys} Return"));
            game.quit();
            assert!(game.commands(0).ends_with(&format!("\"{name}\"")), "{}", game.commands(0));
        });
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_name_takes_letters_from_two_layouts() {
    let desk = desk_with("us(intl),ru");
    let game = desk.play("myblock --size 5x5");
    desk.tap("Return Return n Z o dead_diaeresis e Cyrillic_zhe Return");
    game.quit();
    assert!(game.commands(0).contains("Zoëж"), "{}", game.commands(0));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_input_method_that_is_not_running_does_no_harm() {
    let desk = Desk::new();
    for arguments in ["tetris --seed 1 --record record.txt", "replay record.txt", ""] {
        let mut command = desk.blockparty(arguments);
        command.env("XMODIFIERS", "@im=ibus");
        let game = Game::start(&desk, command).shown();
        desk.tap("x");
        game.quit();
        assert_eq!(game.commands(0), "cw");
    }
}
