//! What sets each mode apart.

use blockparty::rules::tetris::{EventKind, Outcome, Refusal, Tetris};
use blockparty::sim::{Rules, Seat};

use super::support::{Game, rows};

/// Five O pieces side by side clear two rows.
const TWO_ROWS: &str = "left*4 hard left*2 hard hard right*2 hard right*4 hard";
const ONLY_O: &str = "piece O XX/XX";

#[test]
fn sprint_and_marathon_end_at_their_goals() {
    for (mode, goal) in [("sprint", 40), ("marathon", 150)] {
        let mut game = Game::new(&format!("mode {mode}; {ONLY_O}"));
        while !game.state.is_over() {
            game.wait(1).play(TWO_ROWS);
        }
        assert_eq!((game.state.outcome(), game.player().lines()), (Some(Outcome::Finished), goal));
        assert_eq!(game.player().stats().splits()[..5], [1, 1, 2, 2, 3]);
    }
}

#[test]
fn a_marathon_of_no_lines_is_endless() {
    let mut game = Game::new(&format!("mode marathon; lines 0; {ONLY_O}"));
    (0..100).for_each(|_| _ = game.play(TWO_ROWS));
    assert_eq!((game.state.outcome(), game.player().level()), (None, 21));
}

#[test]
fn ultra_lasts_two_minutes() {
    let mut game = Game::new("mode ultra");
    assert_eq!(game.wait(7199).state.outcome(), None);
    assert_eq!(game.wait(5).state.outcome(), Some(Outcome::Finished));
    assert_eq!(game.state.elapsed(), 7200);
}

#[test]
fn dig_keeps_ten_rows_in_the_well_until_its_garbage_runs_out() {
    let mut game = Game::new("mode dig; lines 14; seed 3; piece dot X");
    let mut holes = Vec::new();
    for left in (1..=14).rev() {
        let board = *game.player().board();
        assert_eq!(board.height(), left.min(10));
        let hole = board.row(board.height() - 1).trailing_ones() as i8;
        assert_ne!(holes.last(), Some(&hole));
        holes.push(hole);
        game.play(&format!("left*4 right*{hole} hard"));
    }
    assert_eq!((game.state.outcome(), game.player().progress()), (Some(Outcome::Finished), 14));
}

#[test]
fn practice_never_tops_out() {
    let mut game = Game::new("mode practice");
    assert_eq!(game.play("hard*200").state.outcome(), None);
    assert!(game.events.contains(&EventKind::Wiped));
}

#[test]
fn practice_can_be_edited() {
    let mut game = Game::new("mode practice; queue O");
    for command in ["paint 0 0", "paint 9 1", "paint 1 0", "erase 0 0", "gravity 0", "queue tzi"] {
        game.try_as(0, command).unwrap();
    }
    assert_eq!(game.board(), ".........#/.#........");
    game.wait(600);
    assert_eq!((game.piece(), game.corner()), (Some("T"), (3, 19)));
    assert_eq!(game.player().pieces().write_queue(game.player().next()[..2].iter().copied()), "ZI");
    assert_eq!(game.play("wipe soft*19 600").board(), "", "without gravity nothing locks");

    let before = game.state.clone();
    for command in ["paint 4 0", "paint 10 0", "erase 0 -1", "gravity 21", "queue TQ"] {
        assert!(game.try_as(0, command).is_err(), "{command}");
    }
    assert_eq!(game.state, before);
    assert_eq!(Game::new("mode sprint").try_as(0, "paint 0 0"), Err(Refusal::PracticeOnly));
}

fn versus(header: &str) -> Game {
    Game::new(&format!("mode versus; board {}/....#.....; {header}", rows("####.#####", 9)))
}

fn incoming(game: &Tetris) -> [u8; 2] {
    [0, 1].map(|seat| game.player(Seat(seat)).incoming())
}

#[test]
fn both_seats_get_the_same_pieces_whatever_garbage_comes() {
    let mut game = versus("seed 5; queue I");
    game.play_as(0, "ccw hard 1 hard").play_as(1, "hard hard");
    assert_eq!(game.player().next(), game.state.player(Seat(1)).next());
}

#[test]
fn garbage_waits_and_rises_with_one_hole_after_a_lock_that_clears_nothing() {
    let mut game = versus("queue IO");
    assert_eq!(incoming(&game.play_as(0, "ccw hard 1").state), [0, 4]);
    let board = *game.play_as(1, "hard").state.player(Seat(1)).board();
    assert_eq!((incoming(&game.state), board.height()), ([0, 0], 15));
    assert!((0..4).all(|y| board.row(y) == board.row(0) && board.row(y).count_ones() == 9));
}

#[test]
fn an_attack_cancels_waiting_garbage_first() {
    let mut game = versus("queue II");
    assert_eq!(incoming(&game.play_as(0, "ccw hard 1").state), [0, 4]);
    assert_eq!(incoming(&game.play_as(1, "ccw hard 1").state), [0, 0]);
    assert_eq!(incoming(&game.play_as(1, "ccw hard 1").state), [5, 0]);
    assert!(game.events.contains(&EventKind::Attack { sent: 0, cancelled: 4 }));
}

#[test]
fn a_match_goes_on_until_a_seat_has_enough_rounds() {
    let mut game = Game::new("mode versus; first-to 3; wins 2 1");
    assert_eq!(game.state.next_round(), None);
    while !game.state.is_over() {
        game.play("hard 1");
    }
    assert_eq!(game.state.outcome(), Some(Outcome::Won(Seat(1))));
    assert_eq!(
        game.state.next_round().map(|config| [0, 1].map(|it| config.wins(Seat(it)))),
        Some([2, 2])
    );

    let mut game = Game::new("mode versus; first-to 3; wins 2 2");
    game.play_as(1, "forfeit 1");
    assert_eq!(
        ([0, 1].map(|it| game.state.wins_of(Seat(it))), game.state.next_round()),
        ([3, 2], None)
    );
}

#[test]
fn topping_out_in_the_same_tick_is_a_draw() {
    let mut game = Game::new("mode versus; level 20");
    assert_eq!(game.wait(3000).state.outcome(), Some(Outcome::Draw));
    assert_eq!(
        game.state.next_round().map(|config| [0, 1].map(|it| config.wins(Seat(it)))),
        Some([0, 0])
    );
}

#[test]
fn only_the_pieces_of_people_count_as_moves() {
    for (cpu, number) in [("none", 3), ("2", 1)] {
        let mut game = Game::new(&format!("mode versus; cpu {cpu}"));
        assert_eq!(
            game.play_as(0, "hard").play_as(1, "hard hard").state.move_number(),
            Some(number)
        );
    }
}
