//! Versus for three to eight, in the headless arcade.

use blockparty::Key::{self, Enter, Escape, Left, Space};
use blockparty::rules::tetris::Target;
use blockparty::sim::Seat;
use blockparty::{Arcade, Button, PadId, Signal};

use super::arcade::{in_lobby, playing_in};
use super::support::{kept_game, rows, words};
use crate::support::Player;

fn party(header: &str) -> Player {
    playing_in(2, &format!("mode versus; {header}"))
}

/// The columns of the screen in which two frames differ.
fn changed_columns(before: &[u32], after: &[u32]) -> Vec<usize> {
    let differs =
        |x: usize| (x..before.len()).step_by(Arcade::WIDTH).any(|at| before[at] != after[at]);
    (0..Arcade::WIDTH).filter(|&x| differs(x)).collect()
}

#[test]
fn four_people_among_cpus_play_their_own_seats_with_two_pads_and_the_keyboard() {
    let mut player = party("players 7; cpu 1 none 1 none none 1 none; cpu-speed 1");
    player.signal(Signal::PadConnected(PadId(0))).signal(Signal::PadConnected(PadId(1)));
    player.press(0, &[Button::Up]).press(1, &[Button::Up, Button::West]);
    player.tap(&[Space, Enter, Key::L]).frame();
    let game = kept_game(&mut player, "saves");
    let seats = game.entries().iter().map(|entry| entry.seat);
    let seats = seats.filter(|&seat| game.config().is_human(seat)).map(|seat| seat.0);
    assert_eq!(seats.collect::<Vec<_>>(), [4, 6, 6, 1, 3, 3]);
    let targets = [1, 3, 4, 6].map(|seat| game.state().player(Seat(seat)).target());
    assert_eq!(targets, [Target::Spread, Target::Revenge, Target::Spread, Target::Revenge]);
}

#[test]
fn one_person_has_the_large_well_in_the_middle_whichever_their_seat() {
    for line_up in ["none 1 1", "1 1 none", "1 1 1 1 1 none 1 1"] {
        let header = format!("players {}; cpu {line_up}; queue O", line_up.split(' ').count());
        let [still, moved] = [Key::J, Left].map(|key| party(&header).tap(&[key]).frame().to_vec());
        let columns = changed_columns(&still, &moved);
        assert_eq!((columns[0], columns[columns.len() - 1]), (292, 333), "{line_up}");
    }
}

#[test]
fn an_attack_flies_towards_its_target() {
    let header =
        format!("players 3; cpu 1; cpu-speed 1; queue III; board {}", rows("###....###", 4));
    // Four presses of the target key come to the first opponent, who is on the left.
    let [left, right] = [4, 5].map(|presses| {
        let mut player = party(&header);
        player.tap(&vec![Key::V; presses]).wait(5 - presses as u32).tap(&[Space; 3]).wait(8);
        player.frame().to_vec()
    });
    let lit_in = |frame: &[u32], columns: std::ops::Range<usize>| {
        let rows = frame.chunks(Arcade::WIDTH).take(240).skip(120);
        rows.flat_map(|row| &row[columns.clone()]).filter(|&&pixel| pixel == 0xff_fdf0).count()
    };
    assert!(lit_in(&left, 150..250) > lit_in(&right, 150..250) + 20);
    assert!(lit_in(&right, 330..480) > lit_in(&left, 330..480) + 20);
}

#[test]
fn the_set_up_screen_gives_everyone_their_first_target() {
    let mut player = in_lobby("mode = 'versus'; players = 3; opponent = 'cpu 1'");
    player
        .choose_more("Targets")
        .tap(&[Left, Left, Escape])
        .choose("Start")
        .wait_for("play")
        .tap(&[Left]);
    let game = kept_game(&mut player, "saves");
    assert!(game.state().players().iter().all(|player| player.target() == Target::Leader));
}

#[test]
fn a_pads_right_trigger_is_redo_and_no_target_key() {
    let mut player = playing_in(2, "mode marathon");
    player.signal(Signal::PadConnected(PadId(0))).wait(5).press(0, &[Button::Up]).wait(5);
    player.press(0, &[Button::LeftTrigger, Button::RightTrigger]);
    assert_eq!(words(&kept_game(&mut player, "saves")), "hard");
}

#[test]
fn a_match_for_three_goes_round_by_round_to_its_winner() {
    let mut player = party("players 3; first-to 2");
    for round in 0..2 {
        player.wait_for("play").tap(&[Space; 15]).sees("play").frame();
        player.tap(&[Enter; 15]).wait_for("result").frame();
        player.tap(&[if round == 0 { Enter } else { Escape }]);
    }
    player.arcade.shut_down();
    let last = std::fs::read_to_string(player.files("replays").pop().unwrap()).unwrap();
    assert!(last.contains("\nwins 0 0 1\n"), "{last}");
    assert_eq!(player.files("saves").len(), 0, "the match is over");
}

#[test]
fn once_the_people_are_out_the_cpus_are_placed_at_once() {
    let mut player = party("players 4; cpu 2 3 1; cpu-speed 1; queue OOOOOOOOOOO");
    player.tap(&[Space; 10]).wait(10).sees("play").tap(&[Space]).wait(4).sees("ending");
    let game = kept_game(&mut player, "replays");
    assert_eq!([0, 1, 2, 3].map(|seat| game.state().place_of(Seat(seat))), [4, 2, 1, 3].map(Some));
}

#[test]
fn cpus_that_had_no_person_with_them_play_on() {
    party("players 3; cpu 1 2 3; cpu-speed 1").wait(60).sees("play");
}

#[test]
fn rates_show_in_versus_only_when_asked_for() {
    let table = |settings: &str| {
        let mut player = Player::with_settings(settings);
        player.play("game tetris\nmode versus\nplayers 3\ncpu 1").area(174..234, 240..280)
    };
    assert_ne!(table(""), table("tetris.party-rates = true"));
}
