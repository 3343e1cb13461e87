//! The arcade by finger alone.

mod games;
mod menus;
mod random;

use blockparty::internals::methods::*;
use blockparty::internals::{TouchPhase, Viewport};
use blockparty::{Button, Key, PadId, Signal};

use super::monkey::STARTS;
use crate::scenes::SCENES;
use crate::support::Player;
use crate::support::phone::{PHONE, SIDEWAYS, SMALL, VIEWPORTS};

/// Every screen that the other tests know the way to.
fn screens() -> impl Iterator<Item = (&'static str, Player)> {
    let starts = STARTS.iter().map(|&(name, route)| {
        let mut player = Player::new();
        route(&mut player);
        (name, player)
    });
    starts.chain(SCENES.iter().map(|&(name, stage)| (name, stage())))
}

fn overlap(one: [f32; 4], other: [f32; 4]) -> bool {
    (0..2).all(|axis| {
        one[axis] + 0.01 < other[axis] + other[axis + 2]
            && other[axis] + 0.01 < one[axis] + one[axis + 2]
    })
}

fn is_safe([x, y, width, height]: [f32; 4], viewport: Viewport) -> bool {
    let [top, right, bottom, left] = viewport.insets.map(|inset| inset - 0.5);
    x >= left
        && y >= top
        && x + width <= viewport.width - right
        && y + height <= viewport.height - bottom
}

#[test]
fn buttons_are_large_and_cover_nothing_on_any_screen() {
    for (name, mut player) in screens() {
        for viewport in VIEWPORTS {
            let (phone, what) = (player.on(viewport).phone(), format!("{name} on {viewport:?}"));
            let mut taken = Vec::from_iter(phone.panes());
            assert!(taken.iter().all(|&pane| is_safe(pane, viewport)), "{what}");
            assert_ne!(phone.buttons().count(), 0, "{what}");
            for (label, place) in phone.buttons() {
                assert!(is_safe(place, viewport), "{label}, {what}");
                assert!(place[2] >= 44.0 && place[3] >= 30.0, "{label} is {place:?}, {what}");
                assert!(taken.iter().all(|&other| !overlap(place, other)), "{label}, {what}");
                taken.push(place);
            }
        }
    }
}

#[test]
fn a_menu_row_is_tall_enough_for_a_finger_on_any_screen() {
    let mut count = 0;
    for (name, mut player) in screens() {
        for (viewport, least) in [(SMALL, 24.0), (PHONE, 30.0), (SIDEWAYS, 22.0)] {
            for row in player.on(viewport).phone().rows() {
                assert!(row[3] >= least, "{name} has {row:?} on {viewport:?}");
                count += 1;
            }
        }
    }
    assert!(count > 300, "{count}");
}

#[test]
fn landscape_shows_the_whole_picture() {
    for (name, mut player) in screens() {
        let phone = player.on(SIDEWAYS).phone();
        assert!(phone.locate(0, 0).and(phone.locate(639, 359)).is_some(), "{name}");
    }
}

#[test]
fn every_screen_leads_back_to_the_street() {
    for viewport in [SMALL, SIDEWAYS] {
        for (name, mut player) in screens() {
            player.on(viewport);
            for _ in 0..12 {
                let labels = player.wait(100).button_labels();
                match player.arcade.screen() {
                    "title" => break,
                    "paused" if name == "drill" => player.tap_row("Leave"),
                    "paused" => player.tap_row("Save and leave"),
                    _ => player.tap_button(labels.last().unwrap()),
                };
            }
            assert_eq!(player.arcade.screen(), "title", "from {name} on {viewport:?}");
        }
    }
}

#[test]
fn a_key_or_a_pad_takes_over_and_lets_go_of_the_buttons() {
    for signal in [Signal::Key(Key::X, true), Signal::Button(PadId(0), Button::East, true)] {
        let mut player = Player::new();
        let left = player.play("game tetris\nseed 1").on(PHONE).button("Left");
        player.finger(1, TouchPhase::Down, left).wait(2).signal(signal);
        assert!(player.arcade.touch_screen().is_none());
        // The touch that brings the buttons back presses none of them.
        player.finger(1, TouchPhase::Up, left).tap_at(left).wait(30).tap_button("Drop");
        assert_eq!(games::commands(&mut player), ["0 0 +left", "2 0 -left", "2 0 cw", "35 0 hard"]);
    }
}
