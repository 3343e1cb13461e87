//! The rules that every mode but Classic shares.

use blockparty::rules::tetris::{EventKind, FinesseKey, Outcome, Refusal, Spin, Streak};

use super::support::{Game, rows};

fn marathon(header: &str) -> Game {
    Game::new(&format!("mode marathon; {header}"))
}

/// The rows, the spin, the points and the attack of the latest lock.
fn summary(game: &Game) -> (u8, Spin, u64, u8) {
    let (clear, points) = game.last_lock();
    (clear.rows, clear.spin, points, clear.attack())
}

#[test]
fn each_bag_holds_all_seven_after_the_given_queue() {
    let mut game = Game::new("mode practice; seed 9; queue TT");
    assert_eq!(game.player().next().len(), 5);
    game.play("hard hard");
    for _ in 0..20 {
        let mut bag = [(); 7].map(|()| {
            let name = game.piece().unwrap().to_owned();
            game.play("hard");
            name
        });
        bag.sort();
        assert_eq!(bag.concat(), "IJLOSTZ");
    }
}

#[test]
fn there_is_one_hold_a_piece() {
    let mut game = marathon("queue TIO");
    assert_eq!(game.play("cw left hold").piece(), Some("I"));
    assert_eq!(game.try_as(0, "hold"), Err(Refusal::HoldUsed));
    assert_eq!(game.play("hard hold").piece(), Some("T"));
    assert_eq!(game.corner(), (3, 19));
}

#[test]
fn a_piece_spawns_a_row_higher_if_it_must_and_the_game_ends_if_it_cannot() {
    let tower = |height: usize| marathon(&format!("queue T; board {}", rows("....#.....", height)));
    assert_eq!(tower(19).corner(), (3, 19));
    assert_eq!(tower(20).corner(), (3, 20));
    assert_eq!(tower(21).state.outcome(), Some(Outcome::ToppedOut));
}

#[test]
fn a_lock_wholly_above_the_well_ends_the_game() {
    for (height, outcome) in [(19, None), (20, Some(Outcome::ToppedOut))] {
        let mut game = marathon(&format!("queue OT; board {}", rows("#####.....", height)));
        assert_eq!(game.play("left*4 hard").state.outcome(), outcome);
    }
}

#[test]
fn gravity_runs_from_a_row_a_second_to_instant() {
    assert_eq!(marathon("").wait(59).corner().1, 19);
    assert_eq!(marathon("").wait(60).corner().1, 18);
    assert_eq!(marathon("level 10").wait(60).corner().1, 19 - 15);
    assert_eq!(marathon("level 20").wait(1).corner().1, 0);
}

#[test]
fn the_lock_delay_is_30_ticks_with_15_resets() {
    let mut game = marathon("queue O");
    assert_eq!(game.play("soft*19 29").placed(), 0);
    (0..7).for_each(|_| _ = game.play("left 29 right 29"));
    assert_eq!(game.play("left 29").placed(), 0);
    assert_eq!(game.play("right 1").placed(), 1);
}

#[test]
fn a_new_lowest_row_renews_the_resets() {
    let mut game = marathon("queue O; board #####.....");
    game.play("soft*18");
    (0..8).for_each(|_| _ = game.play("left right"));
    game.play("right soft");
    (0..7).for_each(|_| _ = game.play("29 right 29 left"));
    assert_eq!((game.placed(), game.corner()), (0, (5, 0)));
}

#[test]
fn t_spin_single_double_and_triple() {
    let spin = |board: &str, script: &str| {
        summary(marathon(&format!("queue T; board {board}")).play(script))
    };
    let twist = "cw soft*19 cw hard";
    assert_eq!(spin("####....../###...###./####.####.", twist), (0, Spin::Full, 400, 0));
    assert_eq!(spin("####....../###...###./####.#####", twist), (1, Spin::Full, 800, 2));
    assert_eq!(spin("####....../###...####/####.#####", twist), (2, Spin::Full, 1200, 4));
    let tower = "##......../#........./#.########/#..#######/#.########";
    assert_eq!(spin(tower, "soft*19 left*2 cw hard"), (3, Spin::Full, 1600, 6));
}

#[test]
fn a_spin_with_one_front_corner_is_a_mini() {
    let mut game = marathon("queue T; board .#########");
    assert_eq!(summary(game.play("left*3 soft*19 cw hard")), (1, Spin::Mini, 200, 0));
}

#[test]
fn the_fifth_kick_makes_a_mini_full() {
    let mut game =
        marathon("queue T; board ##......../#........./#.########/#..#######/#..#######");
    assert_eq!(summary(game.play("soft*19 left*2 cw hard")), (2, Spin::Full, 1200, 4));
}

#[test]
fn a_spin_needs_a_turn_as_the_last_move() {
    let mut game = marathon("queue T; board .#########");
    assert_eq!(summary(game.play("cw left*4 hard")), (1, Spin::None, 100, 0));
    let mut game = marathon("queue L; board ####....../###...####/####.#####");
    assert_eq!(game.play("cw soft*19 cw hard").last_lock().0.spin, Spin::None);
}

#[test]
fn back_to_back_and_combo_add_up() {
    let mut game = marathon(&format!("level 2; queue IOI; board {}", rows("####.#####", 9)));
    assert_eq!(summary(game.play("ccw hard")), (4, Spin::None, 1600, 4));
    assert_eq!(summary(game.play("left*4 hard ccw hard")), (4, Spin::None, 2400, 5));

    let mut streak = Streak::default();
    let singles = [(); 14].map(|()| streak.lock(1, Spin::None, false));
    assert_eq!(singles.map(|clear| clear.attack()), [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]);
    assert_eq!(singles[3].points(), 100 + 3 * 50);
}

#[test]
fn only_an_easy_clear_breaks_back_to_back() {
    let mut streak = Streak::default();
    let locks =
        [(4, Spin::None), (0, Spin::Full), (1, Spin::Mini), (3, Spin::None), (4, Spin::None)];
    let bonuses = locks.map(|(rows, spin)| streak.lock(rows, spin, false).back_to_back);
    assert_eq!(bonuses, [false, false, true, false, false]);
}

#[test]
fn perfect_clears() {
    let points = [1, 2, 3, 4].map(|rows| Streak::default().lock(rows, Spin::None, true).points());
    assert_eq!(points, [100 + 800, 300 + 1200, 500 + 1800, 800 + 2000]);
    let mut game = marathon(&format!("queue II; board {}", rows("####.#####", 8)));
    assert_eq!(summary(game.play("ccw hard ccw hard")), (4, Spin::None, 1200 + 50 + 3200, 10));
}

#[test]
fn five_rows_score_more_than_four() {
    for (mode, points) in [("classic", 2400), ("marathon", 1200)] {
        let board = rows("####.#####", 5);
        let mut game =
            Game::new(&format!("mode {mode}; pieces pentomino; queue I; board {board}/....#....."));
        assert_eq!(summary(game.play("cw hard")), (5, Spin::None, points, 6));
    }
}

fn fault(header: &str, script: &str) -> Option<Vec<FinesseKey>> {
    marathon(header).play(script).events.iter().find_map(|kind| match kind {
        EventKind::FinesseFault(route) => Some(route.steps().collect()),
        _ => None,
    })
}

#[test]
fn a_finesse_fault_carries_the_shortest_keys() {
    assert_eq!(fault("queue O", "left*4 hard"), Some(vec![FinesseKey::HoldLeft]));
    assert_eq!(
        fault("queue O", "left*3 hard"),
        Some(vec![FinesseKey::HoldLeft, FinesseKey::Right])
    );
    assert_eq!(fault("queue T", "cw*3 hard"), Some(vec![FinesseKey::CounterClockwise]));
    assert_eq!(fault("queue S", "cw left hard"), Some(vec![FinesseKey::CounterClockwise]));
    assert_eq!(fault("queue I", "flip hard"), Some(vec![]));
}

#[test]
fn shortest_routes_and_tucks_are_no_faults() {
    assert_eq!(fault("queue O", "+left 30 -left hard"), None);
    assert_eq!(fault("queue T", "cw cw hard"), None);
    assert_eq!(fault("queue TO", "left right hold hard"), None);
    assert_eq!(
        fault("queue O; board ....##..../........../..........", "left*2 soft*19 right*2 hard"),
        None
    );
}

#[test]
fn statistics_count_keys_pieces_and_pace() {
    let mut game = Game::new("mode practice; gravity 0; queue OOO");
    game.play("left*4 hard 130 cw hold hard 20000 hard");
    let stats = game.player().stats();
    assert_eq!((stats.pieces, stats.keys, stats.finesse_faults), (3, 9, 1));
    let (stretch, pace) = stats.pace();
    assert_eq!((stretch, pace.len(), pace[0], pace[41]), (480, 42, 2, 1));
}
