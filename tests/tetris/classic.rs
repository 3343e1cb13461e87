//! The default mode.

use blockparty::rules::tetris::{EventKind, Outcome, Refusal};

use super::support::{Game, rows};

#[test]
fn pieces_spawn_with_the_top_of_their_box_on_the_top_row() {
    for (name, x) in [("I", 3), ("O", 4), ("T", 3), ("S", 3), ("Z", 3), ("J", 3), ("L", 3)] {
        assert_eq!(Game::new(&format!("queue {name}")).corner(), (x, 18), "{name}");
    }
}

#[test]
fn an_i_turns_as_it_spawns() {
    let mut game = Game::new("queue I");
    assert_eq!(game.play("ccw").corner(), (4, 16));
    assert_eq!(game.play("hard 10").board(), rows("....#.....", 4));
    assert_eq!(game.state.outcome(), None);
}

#[test]
fn a_turn_into_a_wall_or_a_block_does_not_happen() {
    let mut game = Game::new("queue I");
    let before = game.play("ccw left*4").player().falling();
    assert_eq!(game.play("ccw cw").player().falling(), before);
    assert_eq!(game.events.last(), Some(&EventKind::TurnBlocked));

    let mut game = Game::new(&format!("queue T; board {}", rows("....#.....", 18)));
    assert_eq!(game.play("ccw").corner(), (3, 18));
}

#[test]
fn there_is_no_hold_and_no_half_turn() {
    let mut game = Game::new("");
    assert_eq!(game.try_as(0, "hold"), Err(Refusal::NotInClassic));
    assert_eq!(game.try_as(0, "flip"), Err(Refusal::NotInClassic));
    assert_eq!(game.player().next().len(), 1);
}

#[test]
fn gravity_follows_the_table() {
    let early = [48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3];
    for (ticks, level) in early.into_iter().chain([2; 10]).chain([1]).zip(1..) {
        let mut game = Game::new(&format!("level {level}"));
        game.wait(if level >= 19 { 60 } else { 0 });
        assert_eq!(game.wait(3 * ticks - 1).corner().1, 16, "level {level}");
        assert_eq!(game.wait(1).corner().1, 15, "level {level}");
    }
}

#[test]
fn more_rows_at_once_score_more() {
    for (count, points) in [(1, 40), (2, 100), (3, 300), (4, 1200)] {
        let mut game = Game::new(&format!("level 3; queue I; board {}", rows("####.#####", count)));
        game.play("ccw hard");
        assert_eq!(game.player().score(), 3 * points + 2 * 16);
        assert_eq!(game.player().lines() as usize, count);
        assert_eq!(game.board(), rows("....#.....", 4 - count));
    }
}

#[test]
fn full_rows_go_wherever_they_are() {
    let mut game =
        Game::new("queue I; board ####.#####/#.##.#####/####.#####/##.#.#####/##########");
    assert_eq!(game.play("ccw hard").board(), "#.########/##.#######");
}

#[test]
fn the_next_piece_comes_after_ten_ticks_or_28_after_a_clear() {
    for (board, delay) in [("#.........", 10), ("###....###", 28)] {
        let mut game = Game::new(&format!("queue IO; board {board}"));
        assert_eq!(game.play("hard").wait(delay - 1).piece(), None);
        assert_eq!(game.try_as(0, "hard"), Err(Refusal::NoPiece));
        assert_eq!(game.wait(1).piece(), Some("O"));
    }
}

#[test]
fn a_piece_locks_when_gravity_or_a_soft_drop_cannot_move_it() {
    let mut game = Game::new("queue O");
    assert_eq!(game.wait(19 * 48 - 1).placed(), 0);
    assert_eq!(game.wait(1).placed(), 1);

    let mut game = Game::new("queue O");
    assert_eq!(game.play("soft*18").placed(), 0);
    assert_eq!(game.play("soft").placed(), 1);
    assert_eq!(game.player().score(), 18);
}

#[test]
fn the_game_ends_when_a_new_piece_collides() {
    let mut game = Game::new("queue OOOOOOOOOOO");
    (0..9).for_each(|_| _ = game.play("hard 10"));
    assert_eq!(game.play("hard 9").state.outcome(), None);
    assert_eq!(game.wait(1).state.outcome(), Some(Outcome::ToppedOut));
}

#[test]
fn the_level_rises_every_ten_rows() {
    let mut game = Game::new(&format!("queue III; board {}", rows("####.#####", 12)));
    assert_eq!(game.play("ccw hard 28 ccw hard 28").player().level(), 1);
    assert_eq!(game.play("ccw hard").player().level(), 2);
    assert_eq!(game.last_lock().1, 1200, "a clear scores at the level that it began in");
    assert!(game.events.contains(&EventKind::LevelUp));
}

#[test]
fn all_seven_come_evenly_and_repeats_are_rare() {
    let (mut counts, mut repeats) = ([0; 7], 0);
    for seed in 0..2100 {
        let game = Game::new(&format!("seed {seed}"));
        let (first, second) = (game.player().falling().unwrap().id, game.player().next()[0]);
        counts[usize::from(first.0)] += 1;
        repeats += u32::from(first == second);
    }
    assert!(counts.iter().all(|count| (240..360).contains(count)), "{counts:?}");
    assert!((20..70).contains(&repeats), "one in 49 is 43, not {repeats}");
}

#[test]
fn the_drought_counts_the_pieces_since_the_last_i() {
    let mut game = Game::new("queue OTSIZ");
    let droughts = ["0", "hard 10", "hard 10", "hard 10", "hard 10"]
        .map(|step| game.play(step).player().stats().drought());
    assert_eq!((droughts, game.player().stats().longest_drought()), ([1, 2, 3, 0, 1], 3));
    assert_eq!(Game::new("piece A XX").play("hard 10").player().stats().drought(), 0);
}
