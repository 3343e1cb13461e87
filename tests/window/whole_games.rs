//! All three games, from the first move to the last, on keyboards and a pad unlike the usual ones.

use crate::rig::{Desk, Game, output_of, wait_until};

const TETRIS: &str = "tetris --seed 1";
const TWENTY48: &str = "2048 --seed 1 --board 4,4/8,32";
const SURVEY: &str = "myblock survey --size 6x6 --seed 1";

/// Repeats `moves` until the game is over, and gives all that its first seat did.
#[track_caller]
fn play_out(game: &Game<'_>, mut moves: impl FnMut()) -> String {
    wait_until("the game to end", || {
        moves();
        game.has_recorded()
    });
    game.quit();
    assert_eq!(game.state()["over"], true);
    game.commands(0)
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn on_german_french_and_russian_keyboards() {
    for layout in ["de", "fr", "ru"] {
        // The keycodes of the places of Z, X and Space; of A, S, D and W; and of H.
        for (arguments, keys, expected) in [
            (TETRIS, "52 53 65 65 65", "ccw cw hard"),
            (TWENTY48, "38 39 40 25", "left"),
            (SURVEY, "43", "built"),
        ] {
            let desk = Desk::new();
            output_of(desk.command("setxkbmap").arg(layout));
            let commands = play_out(&desk.play(arguments), || desk.tap(keys));
            assert!(commands.contains(expected), "{layout}: {commands}");
        }
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn with_a_snes_style_pad() {
    // Its D-pad is two axes, and its buttons are numbered.
    let [left, right, up, down] = [(0, -32768), (0, 32767), (1, -32768), (1, 32767)];
    let (south, north) = (1, 3);
    for (arguments, button, pushes, expected) in [
        (TETRIS, Some(south), &[down, up, up, up][..], "ccw +soft -soft hard"),
        (TWENTY48, None, &[left, down, right, up], "left"),
        (SURVEY, Some(north), &[], "built"),
    ] {
        let desk = Desk::new();
        let mut command = desk.blockparty(&format!("{arguments} --record record.txt"));
        command.env("VPAD_ID", "0079:0011:0110").env("VPAD_JOYSTICK", "1");
        let game = Game::start(&desk, command).shown();
        let mut pad = desk.plug(0);
        let commands = play_out(&game, || {
            button.into_iter().for_each(|number| pad.tap_number(number));
            pushes.iter().for_each(|&(axis, value)| pad.slide(axis, &[value, 0]));
        });
        assert!(commands.contains(expected), "{commands}");
    }
}
