//! Random fingers, starting from each screen in turn.

use blockparty::internals::TouchPhase::{Cancel, Down, Move, Up};
use blockparty::internals::Viewport;
use blockparty::internals::methods::*;
use blockparty::{Key, Signal};

use crate::arcade::Dice;
use crate::support::Player;
use crate::support::phone::{Point, VIEWPORTS, middle, viewport};

const FINGERS: usize = 4;

/// Mostly a real screen, and sometimes what a browser may report while it is being resized.
fn any_viewport(dice: &mut Dice) -> Viewport {
    let sides = [0.0, 1.0, 90.0, 150.0, 333.3, 700.0, -5.0, f32::NAN];
    match dice.below(3) {
        0 => Viewport {
            insets: [(); 4].map(|()| *dice.pick(&sides)),
            ..viewport(
                *dice.pick(&sides),
                *dice.pick(&sides),
                *dice.pick(&[0.0, 1.0, 2.625, f32::NAN]),
            )
        },
        _ => *dice.pick(&VIEWPORTS),
    }
}

fn any_point(player: &mut Player, dice: &mut Dice) -> Point {
    let Some(phone) = player.arcade.touch_screen() else { return (0.0, 0.0) };
    let targets = Vec::from_iter(phone.buttons().map(|it| it.1).chain(phone.rows()));
    let panes = Vec::from_iter(phone.panes());
    match dice.below(20) {
        0 => (*dice.pick(&[f32::NAN, f32::INFINITY, -1e30, 5.0]), dice.below(900) as f32 - 50.0),
        1..10 if !targets.is_empty() => middle(*dice.pick(&targets)),
        _ if panes.is_empty() => (0.0, 0.0),
        _ => {
            let [x, y, width, height] = *dice.pick(&panes);
            let [across, down] = [(); 2].map(|()| dice.below(120) as f32 / 100.0 - 0.1);
            (x + across * width, y + down * height)
        }
    }
}

fn fidget(player: &mut Player, dice: &mut Dice) {
    let (id, at) = (dice.below(FINGERS) as i32, any_point(player, dice));
    match dice.below(200) {
        0..70 => drop(player.finger(id, Down, at).finger(id, Up, at)),
        70..105 => drop(player.finger(id, Down, at)),
        105..145 => drop(player.finger(id, Move, at)),
        145..180 => drop(player.finger(id, Up, at)),
        180..186 => drop(player.finger(id, Cancel, at)),
        186..189 => player.arcade.set_viewport(any_viewport(dice)),
        189 => drop(player.signal(Signal::FocusLost)),
        190 => drop(player.tap(&[Key::Down])),
        // What is typed for a bot could later be run.
        _ if player.arcade.screen() == "tetris-bot" => player.arcade.close_field(false),
        191..197 => player.arcade.set_field_text(["", "7", "Zoë", "漢\u{8}", "IOT"][dice.below(5)]),
        _ => player.arcade.close_field(dice.below(2) == 0),
    }
}

#[test]
fn random_fingers_break_no_screen_and_leave_no_button_down() {
    for ((name, mut player), seed) in super::screens().zip(0..) {
        let mut dice = Dice::new(seed);
        player.on(*dice.pick(&VIEWPORTS));
        for _ in 0..10 {
            for _ in 0..40 {
                fidget(&mut player, &mut dice);
                player.wait(*dice.pick(&[0, 0, 1, 2, 5]));
                if dice.below(3) == 0 {
                    player.arcade.draw();
                }
            }
            (0..FINGERS as i32).for_each(|id| _ = player.finger(id, Up, (0.0, 0.0)));
            assert!(!player.arcade.is_anything_held(), "from {name}");
        }
    }
}
