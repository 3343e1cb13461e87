//! The CPU's levels and the solo bot.

use blockparty::bots::twenty48::{cpu_move, hint, solo_move};
use blockparty::rules::twenty48::{
    Direction, Game, Level, Merge, Options, Outcome, Players, Size, Start, WrongMove,
};
use blockparty::sim::{Seat, Timeline};

use super::{board, scores, start_from};

/// Plays with the forfeit rule, so that a wrong move would show in the outcome.
fn duel(size: &str, merge: Merge, levels: [Level; 2], seed: u64, max_moves: u32) -> Game {
    let mut options = Options::default();
    (options.start, options.merge) = (Start::Fresh(size.parse().unwrap()), merge);
    (options.first, options.wrong_move) = (Seat(seed as u8 % 2), WrongMove::Forfeit);
    let mut timeline = Timeline::<Game>::new(options, seed);
    for _ in 0..max_moves {
        let seat = timeline.state().turn();
        let Some(direction) = cpu_move(timeline.state(), levels[seat.index()]) else { break };
        timeline.apply(seat, direction).unwrap();
    }
    assert!(!matches!(timeline.state().outcome(), Some(Outcome::Forfeit { .. })));
    timeline.state().clone()
}

/// The share of games, in percent, in which the first level outscores the second.
fn win_rate(size: &str, merge: Merge, levels: [Level; 2], games: u64) -> u64 {
    let results = (0..games).map(|seed| scores(&duel(size, merge, levels, seed, 600)));
    100 * results.filter(|scores| scores[0] > scores[1]).count() as u64 / games
}

#[test]
fn the_lower_levels_are_in_order() {
    for &merge in Merge::ALL {
        for levels in [[Level::Medium, Level::Easy], [Level::Hard, Level::Medium]] {
            let rate = win_rate("4x4", merge, levels, 200);
            assert!(rate >= 75, "{levels:?} with {merge}: {rate}%");
        }
    }
}

#[test]
#[ignore = "plays for minutes; run it with --release --nocapture for the table"]
fn each_level_beats_the_one_below_in_three_games_of_four() {
    let tables = [
        ("4x4", Merge::Classic, 200),
        ("4x4", Merge::Chain, 100),
        ("5x5", Merge::Classic, 40),
        ("3x3", Merge::Classic, 200),
    ];
    for (size, merge, games) in tables {
        for pair in Level::ALL.windows(2) {
            let rate = win_rate(size, merge, [pair[1], pair[0]], games);
            println!("{size} {merge}: {} beats {} in {rate}% of {games} games", pair[1], pair[0]);
            assert!(rate >= 75);
        }
    }
}

#[test]
fn every_level_moves_legally_and_repeatably_on_any_grid() {
    for size in ["2x2", "2x10", "4x4", "7x3", "10x10"] {
        for (&merge, levels) in Merge::ALL.iter().zip([[3, 0], [1, 2]]) {
            let play = || duel(size, merge, levels.map(|level| Level::ALL[level]), 5, 4);
            assert!(play().moves() == 4 && play() == play(), "{size} {merge}");
        }
    }
}

#[test]
fn hard_declines_a_merge_that_sets_up_a_larger_one() {
    // Merging the 32s would leave the opponent a pair of 64s, whichever way it is done.
    let timeline = start_from("64,32,32,0/2,4,8,16/0,0,0,0/0,0,0,0", |_| {});
    let across = |level: Level| {
        matches!(cpu_move(timeline.state(), level), Some(Direction::Left | Direction::Right))
    };
    assert!(across(Level::Medium) && !across(Level::Hard) && !across(Level::Expert));
}

#[test]
fn the_expert_ends_a_game_that_it_leads() {
    // Left wins at once. Right scores the same, but a new 4 would let the opponent reply.
    let mut timeline = start_from("8,8/4,64", |_| {});
    timeline.apply(Seat(0), hint(timeline.state()).unwrap()).unwrap();
    assert_eq!(timeline.entries()[0].command, Direction::Left);
    assert_eq!(timeline.state().outcome(), Some(Outcome::Won(Seat(0))));
    assert_eq!(hint(timeline.state()), None);
}

fn largest_after_solo_play(size: Size, merge: Merge, moves: u32) -> u64 {
    let mut options = Options::default();
    (options.start, options.players, options.merge) = (Start::Fresh(size), Players::Solo, merge);
    let mut timeline = Timeline::<Game>::new(options, 1);
    for _ in 0..moves {
        let direction = hint(timeline.state()).expect("the bot is still alive");
        timeline.apply(Seat(0), direction).unwrap();
    }
    timeline.state().board().largest().unwrap().value()
}

#[test]
fn the_network_makes_4096() {
    assert_eq!(largest_after_solo_play(Size::ORIGINAL, Merge::Classic, 2600), 4096);
}

#[test]
fn the_rule_of_thumb_plays_other_grids_and_rules() {
    assert_eq!(largest_after_solo_play(Size::new(3, 5).unwrap(), Merge::Chain, 300), 512);
}

#[test]
fn the_solo_bot_copes_with_huge_tiles_and_dead_boards() {
    for tile in [65_536_u64, 1 << 24, 1 << 53] {
        // Down leaves a pair of 128s. Right loses, whichever tile appears.
        let tight = board(&format!("{tile},512,256,128/8,16,128,64/32,8,2,16/16,64,32,0"));
        assert_eq!(solo_move(&tight, Merge::Classic), Some(Direction::Down), "{tile}");
    }
    assert_eq!(solo_move(&board("2,4/4,2"), Merge::Classic), None);
    assert_eq!(solo_move(&board("0,0/0,0"), Merge::Classic), None);
}
