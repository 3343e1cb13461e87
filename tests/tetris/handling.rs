//! Taps, held keys, and their order within a tick.

use blockparty::rules::tetris::Refusal;

use super::support::{Game, record, rows};

#[test]
fn a_press_and_release_in_one_tick_act_once() {
    assert_eq!(Game::new("queue T").play("+left -left 30").corner().0, 2);
    assert_eq!(Game::new("queue T").play("+soft -soft 30").corner().1, 17);
}

#[test]
fn two_actions_in_one_tick_apply_in_order() {
    assert_eq!(Game::new("mode sprint; queue O").play("left hard").board(), rows("...##.....", 2));
    assert_eq!(Game::new("mode sprint; queue O").play("hard left").board(), rows("....##....", 2));
}

#[test]
fn a_held_direction_repeats_after_das_and_then_every_arr() {
    let mut game = Game::new("queue O; das 8; arr 3");
    let columns = ["+left", "7", "1", "2", "1", "3", "30"].map(|step| game.play(step).corner().0);
    assert_eq!(columns, [3, 3, 2, 2, 1, 0, 0]);
}

#[test]
fn arr_zero_goes_to_the_wall() {
    let mut game = Game::new("queue O; das 4; arr 0");
    assert_eq!(game.play("+right 3").corner().0, 5);
    assert_eq!(game.wait(1).corner().0, 8);
}

#[test]
fn the_newer_direction_wins_and_the_older_resumes() {
    let mut game = Game::new("queue O; das 4; arr 1");
    assert_eq!(game.play("+left 10").corner().0, 0);
    assert_eq!(game.play("+right 3").corner().0, 1);
    assert_eq!(game.wait(20).corner().0, 8);
    assert_eq!(game.play("-right 3").corner().0, 5);
    assert_eq!(game.play("-left 10").corner().0, 5);
}

#[test]
fn das_is_kept_between_pieces_unless_turned_off() {
    for (keep, x) in [("yes", 0), ("no", 4)] {
        let mut game = Game::new(&format!("mode sprint; queue OO; arr 0; keep-das {keep}"));
        assert_eq!(game.play("+left 10 hard 1").corner().0, x);
    }
}

#[test]
fn a_soft_drop_multiplies_gravity_and_scores_a_point_a_cell() {
    let mut game = Game::new("mode sprint; queue O; sdf 6");
    assert_eq!(game.play("+soft 30").corner().1, 19 - 1 - 3);
    assert_eq!(game.play("-soft 59").player().score(), 4);

    let mut game = Game::new("mode sprint; queue O; sdf instant");
    assert_eq!(game.play("+soft").corner().1, 0);
    assert_eq!((game.placed(), game.player().score()), (0, 19));
}

#[test]
fn endless_taps_do_not_hold_gravity_up() {
    for mode in ["classic", "marathon"] {
        let header = format!("mode {mode}; queue T");
        let (mut tapped, mut idle) = (Game::new(&header), Game::new(&header));
        for _ in 0..400 {
            tapped.play("left 1 right 1");
            assert_eq!(tapped.corner(), idle.wait(2).corner());
        }
        (0..300).for_each(|_| _ = tapped.play("left 1 right 1"));
        assert_eq!(tapped.placed(), 1, "{mode}");
    }
}

#[test]
fn endless_turns_do_not_keep_a_piece_aloft() {
    for name in ["I", "O", "T", "S", "Z", "J", "L"] {
        for script in ["cw 1", "ccw 7", "cw 3 ccw 3", "flip 2", "cw cw 50 cw"] {
            let mut game = Game::new(&format!("mode marathon; queue {name}"));
            game.play("soft*19");
            while game.placed() == 0 {
                assert!(game.play(script).state.elapsed() < 4000, "{name}: {script}");
            }
        }
    }
}

#[test]
fn a_piece_that_slides_off_a_ledge_does_not_lock_in_the_air() {
    for (mode, script) in [("classic", "soft*17 47"), ("marathon", "soft*18 29")] {
        let mut game = Game::new(&format!("mode {mode}; queue O; board ....#....."));
        assert_eq!(game.play(script).play("right 1").placed(), 0, "{mode}");
        assert_eq!(game.wait(100).board(), ".....##.../....###...", "{mode}");
    }
}

#[test]
fn the_guard_spares_the_next_piece_from_a_late_hard_drop() {
    let mut game = Game::new("mode sprint; queue OT; guard 5");
    assert_eq!(game.play("soft*19 30 4").try_as(0, "hard"), Err(Refusal::Guarded));
    assert_eq!(game.play("1 hard hard").placed(), 3, "a hard drop sets no guard");

    assert_eq!(Game::new("mode sprint; guard 0").play("soft*19 30 hard").placed(), 2);
}

#[test]
fn each_seat_has_its_own_handling() {
    let mut game = Game::new("mode versus; queue O; das 2 20; arr 0");
    game.play_as(0, "+left").play_as(1, "+left 5");
    let columns = game.state.players().iter().map(|player| player.falling().unwrap().pose.x);
    assert_eq!(columns.collect::<Vec<_>>(), [0, 3]);
}

#[test]
fn repeats_come_when_the_plain_sum_says() {
    for (das, arr) in (10..90).step_by(7).flat_map(|das| (1..40).map(move |arr| (das, arr))) {
        let ticks = |tenths: i32| format!("{}.{}", tenths / 10, tenths % 10);
        let header = format!("mode sprint; piece A X; das {}; arr {}", ticks(das), ticks(arr));
        let mut game = Game::new(&header);
        game.play("left*4 +right");
        for tick in 1..45 {
            let repeats = (0..8).filter(|repeat| das + repeat * arr <= 10 * tick).count();
            assert_eq!(game.wait(1).corner().0, 1 + repeats as i8, "{header}, tick {tick}");
        }
    }
}

#[test]
fn the_das_cut_holds_a_charged_direction_back_after_a_new_piece_or_a_turn() {
    let start = |cut: &str| Game::new(&format!("mode sprint; queue OOO; arr 0; das-cut {cut}"));
    assert_eq!(start("0").play("+left 10 hard 1").corner().0, 0);
    let mut game = start("50ms");
    let steps = ["+left 10 hard 3", "1", "hard 2 cw 3", "1"];
    assert_eq!(steps.map(|step| game.play(step).corner().0), [4, 0, 4, 0]);
}

#[test]
fn fine_handling_survives_a_record() {
    let header =
        "mode versus; das 110ms 6,5; arr 0.5; das-cut 0 1.5; 0 0 handling 7.1 0.2 20 no 0 2";
    let text = record(header).unwrap().to_string();
    for line in ["das 6.6 6.5", "arr 0.5", "das-cut 0 1.5", "0 0 handling 7.1 0.2 20 no 0 2"] {
        assert!(text.lines().any(|written| written == line), "{line}: {text}");
    }
    assert!(!record("").unwrap().to_string().contains("das-cut"));
}
