//! Turns, endings, matches and records.

use blockparty::rules::twenty48::Direction::{Down, Left, Right, Up};
use blockparty::rules::twenty48::{
    Direction, Event, Game, Level, Merge, Options, Outcome, Players, Refusal, Size, Start,
    WrongMove,
};
use blockparty::sim::{MatchScore, Record, Rejected, Seat, Timeline};

use super::{dice, scores, start_from};

fn tile_sum(game: &Game) -> u64 {
    game.board().blocks().map(|(_, block)| block.value()).sum()
}

#[test]
fn players_alternate_and_the_merger_scores() {
    let mut timeline = start_from("8,8,16,0/0,0,0,0/0,0,0,0", |_| {});
    let out_of_turn = Rejected::Refused(Refusal::OutOfTurn(Seat(0)));
    assert_eq!(timeline.apply(Seat(1), Left), Err(out_of_turn));
    timeline.apply(Seat(0), Left).unwrap();
    timeline.apply(Seat(1), Left).unwrap();
    assert_eq!((scores(timeline.state()), timeline.state().turn()), (vec![16, 32], Seat(0)));
}

#[test]
fn a_game_starts_with_two_tiles_and_a_tenth_are_fours() {
    let games = (0..5000).map(|seed| Timeline::<Game>::new(Options::default(), seed));
    let tiles: Vec<_> =
        games.flat_map(|game| game.state().board().blocks().collect::<Vec<_>>()).collect();
    assert_eq!(tiles.len(), 10_000);
    let fours = tiles.iter().filter(|(_, block)| block.value() == 4).count();
    assert!((900..1100).contains(&fours), "{fours}");
    for index in 0..16 {
        let here = tiles.iter().filter(|(cell, _)| cell.row * 4 + cell.col == index).count();
        assert!((525..725).contains(&here), "cell {index}: {here}");
    }
    assert_eq!(start_from("0,0/0,0", |_| {}).state().board().blocks().count(), 2);
}

#[test]
fn a_move_that_changes_nothing_brings_no_tile_and_keeps_the_turn() {
    let mut timeline = start_from("2,0/4,0", |_| {});
    let before = timeline.state().clone();
    assert_eq!(timeline.apply(Seat(0), Left), Err(Rejected::Refused(Refusal::WrongMove(Left))));
    assert_eq!(timeline.state(), &before);
}

#[test]
fn a_forfeit_loses_whatever_the_scores() {
    let mut timeline =
        start_from("64,64,0/2,0,0", |options| options.wrong_move = WrongMove::Forfeit);
    timeline.apply(Seat(0), Left).unwrap();
    timeline.apply(Seat(1), Right).unwrap();
    let board = *timeline.state().board();
    let wrong = Direction::ALL.iter().find(|&&way| !board.slide(way, Merge::Classic).moved);
    timeline.apply(Seat(0), *wrong.expect("seed 1 leaves a wrong move")).unwrap();
    let game = timeline.state();
    assert!(scores(game)[0] > scores(game)[1]);
    assert_eq!(game.outcome(), Some(Outcome::Forfeit { loser: Seat(0), winner: Some(Seat(1)) }));
    assert_eq!(game.board(), &board);
}

#[test]
fn a_full_board_with_a_pair_plays_on() {
    let mut timeline = start_from("2,4/2,8", |_| {});
    assert_eq!(timeline.state().outcome(), None);
    timeline.apply(Seat(0), Up).unwrap();
}

#[test]
fn the_game_ends_as_soon_as_the_new_tile_leaves_no_move() {
    let mut drawn = start_from("8,16/0,32", |_| {});
    drawn.apply(Seat(0), Left).unwrap();
    assert_eq!(drawn.events().last(), Some(&Event::Ended(Outcome::Draw)));
    assert_eq!(drawn.apply(Seat(1), Down), Err(Rejected::Over));

    let mut won = start_from("8,8/32,64", |options| options.first = Seat(1));
    won.apply(Seat(1), Left).unwrap();
    assert_eq!(won.state().outcome(), Some(Outcome::Won(Seat(1))));
}

#[test]
fn making_2048_with_the_last_move_is_still_announced() {
    let mut timeline = start_from("1024,1024/32,64", |options| options.players = Players::Solo);
    timeline.apply(Seat(0), Left).unwrap();
    let expected = [Event::ReachedGoal(Seat(0)), Event::Ended(Outcome::Finished)];
    assert_eq!(timeline.events()[1..], expected);
}

#[test]
fn play_goes_on_past_2048_which_is_announced_once() {
    let mut timeline = start_from("1024,1024,0/1024,1024,0/0,0,0", |_| {});
    timeline.apply(Seat(0), Left).unwrap();
    assert!(timeline.events().contains(&Event::ReachedGoal(Seat(0))));
    timeline.apply(Seat(1), Up).unwrap();
    assert_eq!(timeline.events().len(), 1);
    assert_eq!(timeline.state().players()[1].largest_merge().unwrap().value(), 4096);
}

#[test]
fn the_largest_board_cannot_overflow_a_score() {
    let row = vec![(1_u64 << 53).to_string(); 10].join(",");
    let mut timeline = start_from(&vec![row; 10].join("/"), |options| {
        (options.players, options.merge) = (Players::Solo, Merge::Chain);
    });
    timeline.apply(Seat(0), Left).unwrap();
    // Each row makes five tiles of 2^54, two of 2^55 and one of 2^56.
    assert_eq!(scores(timeline.state()), [130 << 54]);
    for &direction in [Up, Left, Down, Right].iter().cycle().take(200) {
        timeline.apply(Seat(0), direction).ok();
    }
    assert!(scores(timeline.state())[0] > 130 << 54);
}

#[test]
fn a_move_undone_and_made_again_brings_the_same_tile() {
    let mut timeline = start_from("2,0,0,0/0,0,0,0/0,0,0,0/0,0,0,4", |_| {});
    timeline.apply(Seat(0), Right).unwrap();
    let first_time = timeline.state().clone();
    assert!(timeline.undo());
    timeline.apply(Seat(0), Down).unwrap();
    assert!(timeline.undo());
    timeline.apply(Seat(0), Right).unwrap();
    assert_eq!(timeline.state(), &first_time);
}

#[test]
fn undo_takes_back_the_cpus_reply_too() {
    let mut timeline = start_from("2,0,0/0,0,0/0,0,4", |o| o.players = Players::Cpu(Level::Easy));
    let start = timeline.state().clone();
    timeline.apply(Seat(0), Right).unwrap();
    timeline.apply(Seat(1), Left).unwrap();
    assert!(timeline.undo());
    assert_eq!(timeline.state(), &start);
}

#[test]
fn a_match_alternates_the_first_move_and_replays_draws() {
    let mut options = Options { series: MatchScore::best_of(3), ..Options::default() };
    let mut firsts = Vec::new();
    for outcome in [Outcome::Won(Seat(1)), Outcome::Draw, Outcome::Won(Seat(0))] {
        options = options.next_game(outcome).unwrap();
        firsts.push(Timeline::<Game>::new(options, 0).state().turn().0);
    }
    assert_eq!((firsts, [0, 1].map(|it| options.series.wins(Seat(it)))), (vec![1, 0, 1], [1, 1]));
    assert_eq!(options.next_game(Outcome::Won(Seat(1))), None);
    assert_eq!(options.series.after(Some(Seat(1))).winner(), Some(Seat(1)));
}

#[test]
fn random_games_conserve_their_tiles_and_replay() {
    let mut roll = dice(3);
    for seed in 0..200 {
        let mut options = Options {
            start: Start::Fresh(Size::new(2 + roll(5), 2 + roll(9)).unwrap()),
            players: [Players::Solo, Players::Two, Players::Cpu(Level::Hard)][roll(3)],
            merge: Merge::ALL[roll(2)],
            wrong_move: WrongMove::ALL[usize::from(roll(5) == 0)],
            ..Options::default()
        };
        if options.players != Players::Solo {
            options.series = MatchScore::best_of(5);
            options = options.next_game(Outcome::Won(Seat(roll(2) as u8))).unwrap();
        }
        let mut timeline = Timeline::<Game>::new(options, seed);
        for _ in 0..roll(300) {
            let before = timeline.state().clone();
            timeline.apply(before.turn(), Direction::ALL[roll(4)]).ok();
            let game = timeline.state();
            let newest = game.newest().and_then(|cell| game.board().get(cell.row, cell.col));
            let added = if game.moves() > before.moves() { newest.unwrap().value() } else { 0 };
            assert_eq!(tile_sum(game), tile_sum(&before) + added);
        }
        let record: Record<Game> = timeline.record().to_string().parse().unwrap();
        assert_eq!(Timeline::load(record).unwrap().state(), timeline.state());
    }
}

#[test]
fn a_header_that_makes_no_game_names_its_line() {
    let headers = [
        ("size 11x4", "2 to 10 rows"),
        ("size 4x4\nboard 2,2/0,0", "the board is 2x2"),
        ("players 3", "1 or 2 players"),
        ("cpu hard\nplayers 1", "needs 2 players"),
        ("cpu genius", "easy, medium, hard, expert"),
        ("best-of 4", "odd number"),
        ("wins 2-0\nbest-of 3", "undecided match"),
        ("first 1\nplayers 1", "no seat 1"),
    ];
    for (header, cause) in headers {
        let text = format!("blockparty record 2\ngame 2048\n{header}\n");
        let error = text.parse::<Record<Game>>().unwrap_err();
        assert!(error.line() == Some(3) && error.to_string().contains(cause), "{header}: {error}");
    }
}
