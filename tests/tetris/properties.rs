//! Random play with random pieces, in every mode.

use blockparty::rules::tetris::{
    Board, Command, Config, EventKind, HEIGHT, Mode, Piece, PieceSet, Player, Pose, Rotate,
    Rotation, Shape, SoftDrop, Tetris, Tint, WIDTH,
};
use blockparty::sim::{Config as _, Record, Rules, Seat, Tenths, Timeline};

use super::support::Dice;

fn random_piece(dice: &mut Dice, name: &str) -> Piece {
    let (width, height) = (1 + dice.below(5), 1 + dice.below(5));
    let cells: Vec<(i32, i32)> = (0..=dice.below(9))
        .map(|_| (dice.below(width) as i32, dice.below(height) as i32))
        .collect();
    let shape = Shape::from_cells(cells).unwrap();
    Piece::new(name, shape, dice.pick(Tint::ALL), 1 + dice.below(3) as u8).unwrap()
}

fn random_config(dice: &mut Dice, mode: Mode) -> Config {
    let mut config = Config::new(mode);
    if dice.below(4) > 0 {
        let names = ["A", "A'", "Big", "7", "Ж"];
        let pieces = names[..=dice.below(5)].iter().map(|name| random_piece(dice, name));
        config.pieces = PieceSet::new("No. #1 \"Zoë\"", pieces.collect()).unwrap();
    }
    config.queue = config.pieces.ids().take(dice.below(4)).collect();
    config.level = dice.pick(&[1, 9, 14, 30]);
    config.board = dice.pick(&["", "###....###/##.....###/IJL...OSTZ"]).parse().unwrap();
    for seat in [Seat(0), Seat(1)] {
        let mut handling = config.handling(seat);
        (handling.das, handling.arr) =
            (Tenths(dice.below(80) as i32), Tenths(dice.below(30) as i32));
        handling.sdf = dice.pick(&[SoftDrop::Instant, SoftDrop::Factor(7)]);
        handling.keep_das = dice.below(2) == 0;
        config.set_handling(seat, handling);
    }
    config
}

fn random_command(dice: &mut Dice) -> Command {
    let words = [
        "+left",
        "-left",
        "+right",
        "-right",
        "+soft",
        "-soft",
        "-soft",
        "hard",
        "cw",
        "ccw",
        "flip",
        "hold",
        "gravity 3",
        "handling 3 0 instant no 2",
    ];
    dice.pick(&words).parse().unwrap()
}

/// Calls `after` with the game before and after each random step.
fn play(seed: u64, mut after: impl FnMut(&Tetris, &Timeline<Tetris>)) -> Timeline<Tetris> {
    let mut dice = Dice(seed);
    let config = random_config(&mut dice, Mode::ALL[seed as usize % Mode::ALL.len()]);
    let mut game = Timeline::<Tetris>::new(config, seed);
    for _ in 0..1200 {
        let before = game.state().clone();
        if before.is_over() {
            break;
        } else if dice.below(2) == 0 {
            game.tick();
        } else {
            let seat = Seat(dice.below(usize::from(game.config().seats())) as u8);
            if game.apply(seat, random_command(&mut dice)).is_err() {
                assert_eq!(game.state(), &before, "a refused command changed the game");
            }
        }
        after(&before, &game);
    }
    game
}

fn cell_count(player: &Player) -> i32 {
    (0..HEIGHT).map(|y| player.board().row(y).count_ones() as i32).sum()
}

#[test]
fn cells_are_conserved_and_nothing_overlaps() {
    let mut cleared = 0;
    for seed in 0..350 {
        play(seed, |before, game| {
            for ((before, player), seat) in
                before.players().iter().zip(game.state().players()).zip(0..)
            {
                let mut cells = cell_count(before);
                for event in game.events().iter().filter(|event| event.seat == Seat(seat)) {
                    match event.kind {
                        EventKind::Locked { id, pose, rows, .. } => {
                            let piece = &player.pieces()[id];
                            assert!(piece.fits(before.board(), pose));
                            assert_eq!(
                                piece.dropped(before.board(), pose),
                                pose,
                                "locked in the air"
                            );
                            cells +=
                                piece.cells(pose).count() as i32 - 10 * i32::from(rows.count());
                            cleared += u32::from(rows.count());
                        }
                        EventKind::Garbage { rows } => cells += 9 * i32::from(rows),
                        EventKind::Wiped => cells = 0,
                        _ => {}
                    }
                }
                assert_eq!(cell_count(player), cells, "seed {seed}");
                if let Some(falling) = player.falling() {
                    let mut cells = player.pieces()[falling.id].cells(falling.pose);
                    assert!(cells.all(|(x, y)| !player.board().is_blocked(x, y)), "seed {seed}");
                }
                if player.stack() != before.stack() {
                    assert_eq!(
                        player.stack().to_string().parse(),
                        Ok(*player.board()),
                        "colours drifted"
                    );
                }
            }
        });
    }
    assert!(cleared > 10, "random play cleared only {cleared} rows");
}

#[test]
fn a_game_resumed_from_its_text_at_any_step_equals_unbroken_play() {
    for seed in 0..140 {
        let mut dice = Dice(seed);
        let resumes = |game: &Timeline<Tetris>| {
            let record: Record<Tetris> = game.record().to_string().parse().unwrap();
            assert_eq!(Timeline::load(record).unwrap().state(), game.state(), "seed {seed}");
        };
        let game = play(seed, |_, game| {
            if dice.below(100) == 0 {
                resumes(game);
            }
        });
        resumes(&game);
    }
}

#[test]
fn undo_goes_back_piece_by_piece_and_redo_returns() {
    for seed in 0..70 {
        let mut game = play(seed, |_, _| {});
        let end = game.state().clone();
        let mut number = u32::MAX;
        while game.undo() {
            let earlier = game.state().move_number().unwrap();
            assert!(earlier < number || earlier == 0);
            number = earlier;
        }
        assert_eq!(game.state(), &Tetris::start(game.config(), seed));
        while game.redo() {}
        assert_eq!(game.state(), &end);
    }
}

#[test]
fn any_piece_spawns_in_sight_and_turns_anywhere_in_an_empty_well() {
    let mut dice = Dice(1);
    for _ in 0..400 {
        let piece = random_piece(&mut dice, "A");
        assert!(
            piece.cells(piece.entry()).all(|(x, y)| (2..8).contains(&x) && (17..22).contains(&y))
        );
        assert!(piece.cells(piece.classic_entry()).all(|(_, y)| (15..20).contains(&y)));
        for (rotation, turn) in
            Rotation::ALL.into_iter().flat_map(|from| Rotate::ALL.map(|turn| (from, turn)))
        {
            let poses = (0..WIDTH).flat_map(|x| [0, 1, 9].map(|y| Pose { x, y, rotation }));
            for pose in poses.filter(|&pose| piece.fits(&Board::EMPTY, pose)) {
                let turns = piece.rotated(&Board::EMPTY, pose, turn, true).is_some();
                assert!(turns || piece.tetromino().is_some(), "{piece} {pose:?} {turn:?}");
            }
        }
        let turn = |pose: Pose, _: i32| {
            piece.rotated(&Board::EMPTY, pose, Rotate::Clockwise, false).unwrap().pose
        };
        assert_eq!((0..4).fold(piece.entry(), turn), piece.entry());
    }
}

#[test]
fn a_random_set_survives_its_file() {
    let mut dice = Dice(2);
    for _ in 0..200 {
        let set = random_config(&mut dice, Mode::Classic).pieces;
        assert_eq!(set.to_string().parse(), Ok(set.clone()));
        assert_eq!(set.to_string().replace('X', "#").parse(), Ok(set));
    }
}
