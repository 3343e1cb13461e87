//! Perfect clears in a game. The solver itself is tested in `tests/tetris_bots`.

use super::{Outlook, Pattern, Plan, Puzzle, Tracker, find};
use crate::bots::tetris::{PieceMove, Situation, hint};
use crate::host::finish;
use crate::rules::tetris::{
    Command, Config, Control, Mode, Piece, PieceId, PieceSet, Tetris, Tetromino, Tint,
};
use crate::sim::{Seat, Timeline};

const OPENER: &str = "#####....#/######...#/#######..#/######...#";
/// An I and an O clear it.
const TWO_PIECES: &str = "....####../########..";

fn game(mode: Mode, board: &str, queue: &str) -> Timeline<Tetris> {
    let mut config = Config::new(mode);
    config.board = board.parse().unwrap();
    config.queue = config.pieces.read_queue(queue).unwrap();
    Timeline::new(config, 0)
}

fn seen(game: &Timeline<Tetris>) -> Situation {
    Situation::of(game.state(), Seat(0)).unwrap()
}

fn outlook(game: &Timeline<Tetris>) -> Outlook {
    follow(&mut Tracker::default(), game).clone()
}

fn apply(game: &mut Timeline<Tetris>, commands: impl IntoIterator<Item = Command>) {
    commands.into_iter().for_each(|command| game.apply(Seat(0), command).unwrap());
}

fn play(game: &mut Timeline<Tetris>, choice: &PieceMove) {
    apply(game, seen(game).commands(choice).unwrap());
}

fn follow<'a>(tracker: &'a mut Tracker, game: &Timeline<Tetris>) -> &'a Outlook {
    tracker.observe(game.state());
    tracker.think(&crate::host::Inline);
    tracker.outlook().unwrap()
}

fn lost_piece(tracker: &mut Tracker, game: &Timeline<Tetris>) -> Option<u32> {
    follow(tracker, game);
    tracker.loss().map(|loss| loss.piece)
}

#[test]
fn hints_lead_to_a_perfect_clear() {
    let mut game = game(Mode::Practice, OPENER, "TJSZOO");
    for _ in 0..3 {
        let choice = finish(hint(&seen(&game))).unwrap();
        play(&mut game, &choice);
    }
    assert!(seen(&game).board.is_empty());
}

#[test]
fn only_the_pieces_in_sight_make_it_certain() {
    // Seven pieces fill it, and the seventh comes into sight with the first hold.
    let mut game = game(Mode::Practice, &["###......."; 4].join("/"), "IIIIIIII");
    assert!(matches!(outlook(&game), Outlook::Open(plan) if plan.lines == 4));
    assert_eq!(finish(find(&seen(&game))), None);
    apply(&mut game, [Command::Hold]);
    assert_eq!(finish(find(&seen(&game))).unwrap().len(), 7);
}

#[test]
fn a_hold_that_has_been_used_is_not_planned() {
    let mut game = game(Mode::Practice, "########../########..", "OSSSSSS");
    assert!(finish(find(&seen(&game))).is_some());
    apply(&mut game, [Command::Hold]);
    assert_eq!(finish(find(&seen(&game))), None);
}

#[test]
fn a_piece_that_has_sunk_into_the_wrong_place_is_held() {
    // The O belongs at the left. It spawns over the hollow that two Js fill.
    let mut game = game(Mode::Practice, "..##..####/..##..####/####..####/####..####", "OJJSSS");
    let tap = || [Command::Press(Control::Soft), Command::Release(Control::Soft)];
    apply(&mut game, (0..19).flat_map(|_| tap()));
    let moves = finish(find(&seen(&game))).unwrap();
    assert!(moves[0].holds);
    moves.iter().for_each(|choice| play(&mut game, choice));
    assert!(seen(&game).board.is_empty());
}

#[test]
fn classic_has_no_hold() {
    for (queue, in_classic) in [("OSSSSS", true), ("SOSSSS", false)] {
        let is_found =
            |mode: Mode| finish(find(&seen(&game(mode, "########../########..", queue)))).is_some();
        assert_eq!((is_found(Mode::Marathon), is_found(Mode::Classic)), (true, in_classic));
    }
}

#[test]
fn other_pieces_and_painted_full_rows_give_no_outlook() {
    let mut config = Config::new(Mode::Practice);
    let dot = Piece::new("D", "#".parse().unwrap(), Tint::Grey, 1).unwrap();
    config.pieces = PieceSet::new("dots", vec![dot]).unwrap();
    assert_eq!(outlook(&Timeline::new(config, 0)), Outlook::Unknown);

    let mut game = game(Mode::Practice, "#########.", "I");
    apply(&mut game, [Command::Paint { x: 9, y: 0, filled: true }]);
    assert_eq!(outlook(&game), Outlook::Unknown);
}

#[test]
fn a_plan_stays_while_it_is_followed_and_its_cells_fill_the_rows() {
    let (mut game, mut tracker) = (game(Mode::Practice, OPENER, "TJSZOO"), Tracker::default());
    let plan = follow(&mut tracker, &game).plan().unwrap().clone();
    let (mut board, pieces) = (seen(&game).board, PieceSet::standard());
    for (x, y) in plan.cells(&seen(&game).board, &pieces).flat_map(|(_, cells)| cells) {
        board.set(x, y, true);
    }
    assert_eq!(board.clear().count(), 4);
    for (index, choice) in plan.moves.iter().enumerate() {
        assert_eq!(follow(&mut tracker, &game).plan().unwrap().moves, plan.moves[index..]);
        if choice.holds {
            apply(&mut game, [Command::Hold]);
            follow(&mut tracker, &game);
        }
        play(&mut game, &PieceMove { holds: false, ..*choice });
    }
    assert_eq!((seen(&game).board.is_empty(), lost_piece(&mut tracker, &game)), (true, None));
}

#[test]
fn a_loss_is_remembered_through_further_pieces_and_edits_until_an_undo_or_a_new_board() {
    let (mut game, mut tracker) =
        (game(Mode::Practice, TWO_PIECES, "IOSSSSSSSS"), Tracker::default());
    let first = follow(&mut tracker, &game).plan().unwrap().moves[0];
    play(&mut game, &first);
    // Pieces that come faster than answers are judged all the same.
    for _ in 0..3 {
        tracker.observe(game.state());
        apply(&mut game, [Command::HardDrop]);
    }
    assert_eq!(lost_piece(&mut tracker, &game), Some(2));

    assert!(game.undo_to_move(tracker.loss().unwrap().point));
    assert_eq!(lost_piece(&mut tracker, &game), None);
    assert!(game.redo());
    assert_eq!(lost_piece(&mut tracker, &game), Some(2));
    apply(&mut game, [Command::Paint { x: 0, y: 9, filled: true }]);
    assert_eq!(lost_piece(&mut tracker, &game), Some(2));
    assert_eq!(tracker.outlook(), Some(&Outlook::Impossible));
    for command in [Command::Gravity(0), Command::SetHold("Z".into()), Command::HardDrop] {
        apply(&mut game, [command]);
        assert_eq!(lost_piece(&mut tracker, &game), Some(2));
        assert_eq!(lost_piece(&mut Tracker::of(&game), &game), Some(2), "when it is resumed");
    }
    apply(&mut game, [Command::Board(Box::new("#.#.#.#.#.".parse().unwrap()))]);
    assert_eq!(lost_piece(&mut tracker, &game), None);
    assert_eq!(lost_piece(&mut Tracker::of(&game), &game), None);
}

#[test]
fn an_edit_that_spoils_a_perfect_clear_is_no_loss() {
    let (mut game, mut tracker) =
        (game(Mode::Practice, TWO_PIECES, "IOSSSSSSSS"), Tracker::default());
    let first = follow(&mut tracker, &game).plan().unwrap().moves[0];
    play(&mut game, &first);
    assert!(matches!(follow(&mut tracker, &game), Outlook::Certain(_)));
    for command in [Command::Paint { x: 0, y: 9, filled: true }, Command::HardDrop] {
        apply(&mut game, [command]);
        assert_eq!(lost_piece(&mut tracker, &game), None);
    }
}

#[test]
fn a_loss_by_the_first_key_after_an_edit_rewinds_to_the_edited_position() {
    for key in [Command::HardDrop, Command::Hold] {
        let (mut game, mut tracker) = (game(Mode::Practice, "", "OSSSSSSSS"), Tracker::default());
        apply(&mut game, [Command::Board(Box::new("########../########..".parse().unwrap()))]);
        assert!(matches!(follow(&mut tracker, &game), Outlook::Certain(_)));
        let edited = game.state().clone();
        apply(&mut game, [key]);
        assert_eq!(lost_piece(&mut tracker, &game), Some(1));
        assert!(game.undo_to_move(tracker.loss().unwrap().point));
        assert_eq!(game.state(), &edited);
        assert_eq!(lost_piece(&mut tracker, &game), None);
    }
}

#[test]
fn an_opening_is_lost_by_the_piece_that_closes_four_lines() {
    let (mut game, mut tracker) = (game(Mode::Practice, "", "OOOSZJLTI"), Tracker::default());
    for lost in [None, None, None, Some(3), Some(3)] {
        assert_eq!(lost_piece(&mut tracker, &game), lost);
        apply(&mut game, [Command::HardDrop]);
    }
}

#[test]
fn following_the_way_from_an_empty_well_mostly_clears_four_lines() {
    let succeeds = |&seed: &u64| {
        let (mut game, mut tracker) =
            (Timeline::new(Config::new(Mode::Practice), seed), Tracker::default());
        for _ in 0..10 {
            let plan = follow(&mut tracker, &game).plan();
            let Some(first) = plan.and_then(|plan| plan.moves.first()) else { break };
            if first.holds {
                apply(&mut game, [Command::Hold]);
            }
            let first = PieceMove { holds: false, ..*first };
            tracker.observe(game.state());
            play(&mut game, &first);
        }
        seen(&game).board.is_empty()
    };
    assert!((0..4).filter(succeeds).count() >= 3);
}

#[test]
fn the_chance_is_the_share_of_the_bags_queues_that_finish_the_way_shown() {
    let mut game = Timeline::new(Config::new(Mode::Practice), 3);
    let kind = |id: &PieceId| Tetromino::ALL[usize::from(id.0)];
    let mut known: Vec<Tetromino> = seen(&game).queue.iter().map(kind).collect();
    known.extend(Tetromino::ALL.iter().find(|it| !known.contains(it)).copied());
    let Outlook::Open(Plan { lines: 4, moves, chance: Some(chance) }) = outlook(&game) else {
        panic!("an empty well has a chance")
    };
    for choice in &moves {
        play(&mut game, choice);
        known.retain(|&it| it != kind(&choice.id));
    }
    let lines = 4 - game.state().player(Seat(0)).lines() as u8;
    let puzzle = Puzzle::new(&seen(&game).board, lines).unwrap().with_half_turns();
    let mut solvable = 0;
    let queues = Pattern::of_bags(&[]).cut(4).after(&known);
    queues.each(|queue| solvable += usize::from(puzzle.solve(queue).unwrap().is_some()));
    assert_eq!((chance.solvable, chance.total), (solvable, 840));
    assert!(chance.percent() >= 90, "{chance:?}");
}

#[test]
fn there_is_no_chance_in_percent_while_a_given_queue_has_unseen_pieces() {
    let open = outlook(&game(Mode::Practice, "", "IOTSZJLIOTS"));
    assert!(matches!(open, Outlook::Open(Plan { chance: None, moves, .. }) if !moves.is_empty()));
}
