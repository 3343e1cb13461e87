//! Versus for up to eight: seats, targets, handicaps and placings.

use blockparty::rules::tetris::{EventKind, Opponent, Outcome, Player, Refusal, Target, Tetris};
use blockparty::sim::{Record, Rules, Seat, Tenths};

use super::support::{Game, record, record_in, rows};

/// With the piece of [`party`], this clears three rows and attacks with two.
pub const ATTACK: &str = "left*3 hard right*3 hard";

pub fn party(options: &str) -> Game {
    let header = format!("mode versus; piece A XXXXX/XXXXX/XXXXX; board .#########; {options}");
    Game::new(&header)
}

pub fn meters(game: &Game) -> Vec<u8> {
    game.state.players().iter().map(Player::incoming).collect()
}

pub fn places(game: &Game) -> Vec<Option<u8>> {
    (0..game.state.players().len() as u8).map(|seat| game.state.place_of(Seat(seat))).collect()
}

#[test]
fn attacks_go_to_each_opponent_in_turn_who_is_still_in() {
    let mut game = party("players 4");
    let mut attack = || meters(game.play_as(2, ATTACK).wait(1));
    assert_eq!([attack(), attack(), attack()], [[0, 0, 0, 2], [2, 0, 0, 2], [2, 2, 0, 2]]);
    assert_eq!(meters(game.play_as(3, "forfeit").play_as(2, ATTACK).wait(1)), [4, 2, 0, 2]);
    assert!(game.events.contains(&EventKind::Attacked { by: Seat(2), rows: 2 }));
}

#[test]
fn each_strategy_finds_its_opponent() {
    let mut game = party("players 6; wins 0 0 0 0 1 0");
    game.try_as(2, "target 0").unwrap();
    game.play_as(2, ATTACK).play_as(3, "hard 1");
    let mut aim = |target: &str| {
        game.try_as(0, &format!("target {target}")).unwrap();
        game.state.target_of(Seat(0)).unwrap().0
    };
    assert_eq!(["spread", "revenge", "weakest", "leader", "5"].map(&mut aim), [1, 2, 3, 4, 5]);
    assert_eq!(game.play_as(5, "forfeit").state.target_of(Seat(0)), Some(Seat(1)));
}

#[test]
fn one_key_steps_through_the_strategies_and_the_opponents_who_are_in() {
    let mut game = party("players 4");
    game.play_as(2, "forfeit 1");
    let seen =
        [(); 6].map(|()| game.play_as(1, "target").state.player(Seat(1)).target().to_string());
    assert_eq!(seen, ["revenge", "weakest", "leader", "0", "3", "spread"]);
    assert_eq!(game.try_as(1, "target 1"), Err(Refusal::NotAnOpponent));
    assert_eq!(game.try_as(1, "target 4"), Err(Refusal::NotAnOpponent));
    assert_eq!(party("").try_as(0, "target"), Err(Refusal::NoChoiceOfTarget));
    assert_eq!("Leader".parse(), Ok(Target::Leader));
}

#[test]
fn places_go_by_who_lasts_and_a_tie_shares_the_better_one() {
    let mut game = party("players 5");
    game.play_as(3, "forfeit 1").play_as(0, "forfeit").play_as(4, "forfeit 1");
    assert_eq!(places(&game), [Some(3), None, None, Some(5), Some(3)]);
    assert!(game.events.contains(&EventKind::Eliminated));
    game.play_as(3, "forfeit").play_as(1, "forfeit 1");
    assert_eq!(places(&game), [3, 2, 1, 5, 3].map(Some));
    assert_eq!(game.state.outcome(), Some(Outcome::Won(Seat(2))));
}

#[test]
fn two_hard_drops_that_top_out_in_one_tick_are_a_draw_in_either_order() {
    for [first, second] in [[0, 1], [1, 0]] {
        let header = format!("mode versus; queue O; board {}", rows(".#########", 20));
        let mut game = Game::new(&header);
        game.play_as(first, "hard").play_as(second, "hard 1");
        assert_eq!((game.state.outcome(), places(&game)), (Some(Outcome::Draw), vec![Some(1); 2]));
    }
}

#[test]
fn any_seat_can_take_the_match() {
    let win = |options: &str| {
        let mut game = party(options);
        (0..7).for_each(|seat| _ = game.play_as(seat, "forfeit"));
        game.wait(1).state.next_round().map(|config| config.wins(Seat(7)))
    };
    assert_eq!(win("players 8; first-to 2"), Some(1));
    assert_eq!(win("players 8; first-to 2; wins 0 0 0 0 0 0 0 1"), None);
}

#[test]
fn a_handicap_weakens_attacks_and_loses_no_part_of_a_row() {
    let mut game = party("handicap 70 0");
    let sent = [(); 5].map(|()| meters(game.play(ATTACK).wait(1))[1]);
    assert_eq!(sent, [0, 1, 1, 2, 3]);
}

#[test]
fn delayed_garbage_shows_and_cancels_at_once_but_rises_late() {
    let height = |wait: u32| {
        let mut game = party("garbage-delay 30");
        assert_eq!(meters(game.play_as(1, ATTACK).wait(1)), [2, 0]);
        game.wait(wait).play("hard").player().board().height()
    };
    assert_eq!([height(29), height(30)], [4, 6]);

    let mut game = party("garbage-delay 30");
    assert_eq!(meters(game.play_as(1, ATTACK).wait(5).play(ATTACK).wait(1)), [0, 0]);
}

#[test]
fn the_winner_plays_on_for_the_garbage_delay_and_cannot_lose() {
    let mut game = party("garbage-delay 30");
    assert!(!game.play_as(1, "forfeit 30").state.is_over());
    assert!(game.state.is_ending());
    assert_eq!(game.wait(1).state.outcome(), Some(Outcome::Won(Seat(0))));

    let mut game = party("garbage-delay 30");
    game.play_as(1, "forfeit 5").play("forfeit 1");
    assert_eq!(
        (game.state.outcome(), places(&game)),
        (Some(Outcome::Won(Seat(0))), vec![Some(1), Some(2)])
    );
}

#[test]
fn cpu_names_all_opponents_or_each_or_every_seat() {
    use Opponent::{Cpu, Human};
    for (value, expected) in [
        ("4", [Human, Cpu(4), Cpu(4)]),
        ("none,2", [Human, Human, Cpu(2)]),
        ("5 none 1", [Cpu(5), Human, Cpu(1)]),
    ] {
        let header = format!(
            "mode versus; players 3; cpu {value}; cpu-speed 90; handicap 0 0 20; das 1 2 3"
        );
        let read = record(&header).unwrap();
        assert_eq!([0, 1, 2].map(|seat| read.config().played_by(Seat(seat))), expected);
        assert_eq!(
            (read.config().handling(Seat(2)).das, read.config().handicap(Seat(2))),
            (Tenths::of_ticks(3), 20)
        );
        let again: Record<Tetris> = read.to_string().parse().unwrap();
        assert_eq!(again.config(), read.config());
    }
}

#[test]
fn a_header_that_does_not_fit_the_seats_is_refused() {
    for (version, header, cause) in [
        (2, "players 9", "2 to 8"),
        (2, "players 4; cpu 1 2", "2 values and 4 players"),
        (2, "players 3; das 1 2", "one for each seat (3)"),
        (2, "handicap 95", "0 to 90"),
        (2, "cpu-speed 60", "needs a CPU"),
        (1, "players 3", "blockparty record 2"),
    ] {
        let error = record_in(version, &format!("mode versus; {header}")).unwrap_err();
        assert!(error.contains(cause), "{header}: {error}");
    }
}

#[test]
fn the_state_digest_sees_what_is_hidden() {
    let digest = |seed: u8, script: &str| {
        party(&format!("players 3; seed {seed}")).play(script).state.state_digest()
    };
    assert_eq!(digest(1, "left 5"), digest(1, "left 5"));
    assert_ne!(digest(1, "left"), digest(1, "+left"), "a held key");
    assert_ne!(digest(1, ""), digest(2, ""), "the randomisers, with one kind of piece");
    assert_ne!(digest(1, ""), digest(1, "target"));
}
