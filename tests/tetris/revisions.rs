//! The rules that version 2 changed, each beside what version 1 still does.

use blockparty::sim::Rules;

use super::support::{Game, rows};

/// What `look` sees after the same play in versions 1 and 2.
fn in_both<T>(header: &str, script: &str, look: impl Fn(&Game) -> T) -> [T; 2] {
    [1, 2].map(|version| look(Game::in_version(version, header).play(script)))
}

#[test]
fn an_instant_repeat_falls_into_a_gap_as_a_slow_one_does() {
    let gap = "mode marathon; board #..#######/#..#######; queue O; das 5";
    for (options, start) in
        [("level 20", "1"), ("sdf instant", "+soft"), ("level 12; sdf 100", "+soft 1")]
    {
        let corners = |arr: &str| {
            in_both(
                &format!("{gap}; {options}; arr {arr}"),
                &format!("{start} +left 15"),
                Game::corner,
            )
        };
        assert_eq!(corners("0"), [(0, 2), (1, 0)], "{options}");
        assert_eq!(corners("1"), [(1, 0); 2], "{options}");
        assert_eq!(corners("0.3")[1], (1, 0), "{options}");
    }
    let slow = in_both(&format!("{gap}; arr 0"), "soft*17 +left 15", Game::corner);
    assert_eq!(slow, [(0, 2); 2], "a piece that falls slowly still crosses");
}

#[test]
fn a_piece_that_locks_above_the_well_may_save_itself_with_a_clear() {
    let is_over = |top: &str| {
        let header = format!("mode marathon; queue IO; board {top}/{}", rows(".#########", 20));
        in_both(&header, "hard", |game| game.state.is_over())
    };
    assert_eq!(is_over("###....###"), [true, false]);
    assert_eq!(is_over(".##....###"), [true, true]);
}

#[test]
fn without_gravity_a_piece_on_the_floor_can_always_turn() {
    let turns = |gravity: u8| {
        let header = format!("mode practice; gravity {gravity}; queue T; sdf instant");
        let script = format!("soft {} cw", "right left ".repeat(8));
        in_both(&header, &script, |game| game.player().falling().unwrap().pose.rotation as u8)
    };
    assert_eq!((turns(0), turns(1)), ([0, 1], [0, 0]));
}

#[test]
fn a_direction_that_was_down_before_the_start_is_charged_by_as_much() {
    let column = |version: u8, press: &str, ticks: u32| {
        let mut game = Game::in_version(version, "mode sprint; queue O; das 20; arr 0");
        game.try_as(0, press).unwrap();
        game.wait(ticks).corner().0
    };
    assert_eq!(
        [column(2, "+left 60", 1), column(2, "+left", 1), column(1, "+left 60", 1)],
        [0, 3, 3]
    );
    assert_eq!([column(2, "+right 5", 14), column(2, "+right 5", 15)], [5, 8]);
}

#[test]
fn races_and_ultra_keep_their_first_gravity() {
    for (mode, gravity) in [("sprint", 3), ("dig", 3), ("ultra", 3), ("marathon", 4), ("versus", 4)]
    {
        let header = format!("mode {mode}; level 3; piece A XXXXX/XXXXX");
        let seen = in_both(&header, &"left*3 hard right*3 hard ".repeat(5), |game| {
            (game.player().level(), game.player().gravity())
        });
        assert_eq!(seen, [(4, 4), (4, gravity)], "{mode}");
    }
}

#[test]
fn the_first_piece_of_a_fast_classic_waits_for_a_second() {
    let height = |level: u8, script: &str| {
        in_both(&format!("level {level}; queue OO"), script, |game| game.corner().1)
    };
    assert_eq!(height(19, "30"), [8, 18]);
    assert_eq!(height(18, "30"), [8, 8]);
    assert_eq!(height(19, "soft 6"), [15, 15], "a soft drop ends the wait");
    assert_eq!(height(19, "hard 10 6"), [16, 16], "later pieces do not wait");
    let mut game = Game::in_version(2, "level 30; queue O");
    assert_eq!([game.wait(60).corner().1, game.wait(1).corner().1], [18, 17]);
}
