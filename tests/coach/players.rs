//! Scripted players, which share nothing with the game's bots.

use std::ops::Range;

use blockparty::bots::tetris::{PieceMove, Situation};
use blockparty::rules::tetris::{Board, Config, Mode, Player, Pose, Rotation, Spin, Tetris};
use blockparty::rules::twenty48::{self, Direction, Game, Merge, Options};
use blockparty::sim::{Rules, Seat, Timeline};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};

/// A record, with what is known of each of its moves.
pub struct Script {
    pub record: String,
    pub moves: Vec<Scripted>,
}

pub struct Scripted {
    /// The board before it, as `replay --json` has it.
    pub board: serde_json::Value,
    /// It makes no hole. In 2048, it leaves the largest tile in a corner, or wins the exchange.
    pub is_sound: bool,
    pub is_planted: bool,
    /// The holes before it, or in 2048 whether the largest tile is out of the player's corner.
    pub damage: i32,
}

/// The columns that a stacker keeps open.
pub const NINE_ZERO: Range<i8> = 9..10;
pub const SIX_THREE: Range<i8> = 6..7;
pub const FOUR_WIDE: Range<i8> = 6..10;

fn heights(board: &Board) -> [i8; 10] {
    let top = board.height();
    std::array::from_fn(|x| (0..top).rfind(|&y| board.is_blocked(x as i8, y)).map_or(0, |y| y + 1))
}

fn holes(board: &Board) -> i32 {
    let blocks: u32 = (0..board.height()).map(|y| board.row(y).count_ones()).sum();
    heights(board).iter().map(|&it| i32::from(it)).sum::<i32>() - blocks as i32
}

/// The holes that are not open to the sky from a side.
fn buried(board: &Board) -> u32 {
    let (mut open, mut count) = (0x3ff, 0);
    for row in (0..board.height()).rev().map(|y| board.row(y)) {
        open = (0..10).fold(open & !row, |open, _| (open | open << 1 | open >> 1) & !row & 0x3ff);
        count += (!row & !open & 0x3ff).count_ones();
    }
    count
}

struct Drop {
    choice: PieceMove,
    after: Board,
    rows: u8,
}

/// Every straight drop of the piece in play, and of the one that a hold gives.
fn drops(player: &Player, can_hold: bool) -> Vec<Drop> {
    let (board, mut drops) = (player.board(), Vec::new());
    let swapped = can_hold.then(|| (true, player.hold().unwrap_or(player.next()[0])));
    for (holds, id) in [(false, player.falling().unwrap().id)].into_iter().chain(swapped) {
        let piece = &player.pieces()[id];
        for (rotation, x) in Rotation::ALL.into_iter().flat_map(|it| (0..10).map(move |x| (it, x)))
        {
            let start = Pose { x, y: board.height().min(24), rotation };
            if piece.fits(board, start) {
                let (pose, mut after) = (piece.dropped(board, start), *board);
                after.lock(piece.shape(rotation), pose.x, pose.y);
                let (rows, choice) =
                    (after.clear().count(), PieceMove { holds, id, pose, spin: Spin::None });
                drops.push(Drop { choice, after, rows });
            }
        }
    }
    drops
}

/// A stacker keeps its well open while the stack is low and clean, and otherwise clears rows.
fn cost(player: &Player, drop: &Drop, well: &Range<i8>, has_just_cleared: bool) -> i32 {
    let (before, after, is_wide) = (player.board(), heights(&drop.after), well.len() > 1);
    let is_in_combo = is_wide && has_just_cleared;
    let stacks = before.height() < 12 && holes(before) == 0 && !is_in_combo;
    let columns = (0..10).filter(|x| !(stacks || is_wide) || !well.contains(x));
    let surface = Vec::from_iter(columns.map(|x| i32::from(after[x as usize])));
    let steps: i32 =
        surface.windows(2).map(|it| (it[0] - it[1]).abs()).map(|it| it * it.min(3)).sum();
    let mut cells = player.pieces()[drop.choice.id].cells(drop.choice.pose);
    let bonus = match (stacks, cells.any(|(x, _)| well.contains(&x))) {
        _ if drop.rows == 4 => 200,
        (true, is_in_well) => -45 * i32::from(is_in_well) * well.len() as i32,
        (false, _) if is_wide => 200 * i32::from(drop.rows == 1),
        (false, _) => 10 * i32::from(drop.rows),
    };
    80 * holes(&drop.after) + 2 * steps + 4 * i32::from(drop.choice.pose.y) - bonus
}

/// Tells whether the move could be made.
pub fn make(game: &mut Timeline<Tetris>, seat: Seat, choice: &PieceMove) -> bool {
    let Some(commands) = Situation::of(game.state(), seat).unwrap().commands(choice) else {
        return false;
    };
    commands.into_iter().for_each(|command| _ = game.apply(seat, command));
    game.tick();
    while !game.state().is_over() && game.state().player(seat).falling().is_none() {
        game.tick();
    }
    true
}

/// A game of a stacker in every seat. Every `period` pieces, where the stacker's own move makes no
/// hole, a blunder is planted: a random drop that buries a cell or more.
pub fn stack(config: Config, seed: u64, well: &Range<i8>, pieces: usize, period: usize) -> Script {
    let (seats, can_hold) =
        (if config.mode == Mode::Versus { 2 } else { 1 }, config.mode != Mode::Classic);
    let (mut game, mut moves) = (Timeline::<Tetris>::new(config, seed), Vec::new());
    let (mut rng, mut has_just_cleared) = (Rng::seed_from_u64(seed), false);
    for (piece, seat) in (1..=pieces).flat_map(|piece| (0..seats).map(move |it| (piece, Seat(it))))
    {
        if game.state().is_over() {
            break;
        }
        let player = game.state().player(seat).clone();
        let (board, mut drops) = (player.board(), drops(&player, can_hold));
        let is_sound = |drop: &Drop| holes(&drop.after) <= holes(board);
        let is_blunder = |drop: &Drop| !is_sound(drop) && buried(&drop.after) > buried(board);
        drops.sort_by_cached_key(|drop| cost(&player, drop, well, has_just_cleared));
        // The seats of a Versus plant at different times, or their games would be the same.
        let plants = (piece + 5 * seat.index()) % period == 0 && is_sound(&drops[0]);
        if plants {
            drops.sort_by_cached_key(|drop| (!is_blunder(drop), rng.random::<u32>()));
        }
        let Some(drop) = drops.iter().find(|drop| make(&mut game, seat, &drop.choice)) else {
            break;
        };
        has_just_cleared = drop.rows > 0;
        moves.push(Scripted {
            board: board.to_string().split_terminator('/').collect(),
            is_sound: is_sound(drop),
            is_planted: plants && is_blunder(drop),
            damage: holes(board),
        });
    }
    Script { record: game.record().to_string(), moves }
}

/// Plays the lines of `openers.txt`. A T spins wherever it can.
pub fn opener(placements: &str) -> String {
    let mut config = Config::new(Mode::Ultra);
    let names: String = placements.split_whitespace().map(|it| &it[..1]).collect();
    config.queue = config.pieces.read_queue(&names).unwrap();
    let mut game = Timeline::<Tetris>::new(config.clone(), 1);
    for (placement, id) in placements.split_whitespace().zip(config.queue) {
        let numbers =
            Vec::from_iter(placement[1..].split(['@', ',']).map(|it| it.parse::<i8>().unwrap()));
        let pose =
            Pose { x: numbers[1], y: numbers[2], rotation: Rotation::ALL[numbers[0] as usize] };
        let is_made = |spin| make(&mut game, Seat(0), &PieceMove { holds: false, id, pose, spin });
        assert!(
            [Spin::Full, Spin::Mini, Spin::None].into_iter().any(is_made),
            "{placement} of {placements}"
        );
    }
    game.record().to_string()
}

fn is_cornered(board: &twenty48::Board) -> bool {
    board.to_rows().last().unwrap()[0] == board.largest().unwrap().value()
}

/// A move's points less the best that the rival can do, over some moves with no new tiles.
fn exchange(board: &twenty48::Board, direction: Direction, moves: u32) -> i64 {
    let slide = board.slide(direction, Merge::Classic);
    let replies = Direction::ALL.iter().filter(|_| moves > 1);
    slide.points as i64
        - replies.map(|&it| exchange(&slide.after, it, moves - 1)).max().unwrap_or(0)
}

/// Alone, the tiles fall away along a snake from the bottom left corner. Against a rival, it is
/// the move's points less those of the best reply.
fn worth(game: &Game, direction: Direction) -> f64 {
    let slid = |board: &twenty48::Board, direction| board.slide(direction, game.options().merge);
    let snake = |board: &twenty48::Board| {
        let mut rows = board.to_rows();
        rows.reverse();
        rows.iter_mut().skip(1).step_by(2).for_each(|row| row.reverse());
        rows.concat().iter().rev().fold(0.0, |sum, &value| sum / 2.0 + value as f64)
    };
    let slide = slid(game.board(), direction);
    let replies = Direction::ALL.iter().map(|&it| slid(&slide.after, it));
    match game.players().len() {
        1 => 4.0 * snake(&slide.after) + replies.map(|it| snake(&it.after)).fold(0.0, f64::max),
        _ => exchange(game.board(), direction, 2) as f64,
    }
}

/// Alone, a blunder moves a tile of 128 or more out of its corner so that no move takes it to a
/// corner again. Against a rival, it falls short of the best by 64 points and an eighth of the tiles,
/// over two moves and over four.
fn is_blunder(game: &Game, direction: Direction, best: Direction) -> bool {
    let after = |game: &Game, direction| {
        let mut game = game.clone();
        game.apply(game.turn(), &direction, &mut Vec::new()).map(|()| game).ok()
    };
    let (board, largest) = (game.board(), game.board().largest().unwrap().value());
    if game.players().len() > 1 {
        let sum = board.to_rows().concat().iter().sum::<u64>() as f64;
        let loss = |moves| exchange(board, best, moves) - exchange(board, direction, moves);
        return loss(2).min(loss(4)) as f64 >= (sum / 8.0).max(64.0);
    }
    let is_in_any_corner = |game: &Game| {
        let rows = game.board().to_rows();
        [&rows[0], &rows[rows.len() - 1]]
            .iter()
            .any(|row| row[0].max(row[row.len() - 1]) >= largest)
    };
    let played = after(game, direction).unwrap();
    let mut sequels = Direction::ALL.iter().filter_map(|&it| after(&played, it));
    let is_needless = is_cornered(board) && is_cornered(after(game, best).unwrap().board());
    largest >= 128
        && is_needless
        && !is_in_any_corner(&played)
        && !sequels.any(|it| is_in_any_corner(&it))
}

/// A game of 2048, with a blunder planted at the first chance after every `period` moves.
pub fn slide(options: Options, seed: u64, period: usize) -> Script {
    let (mut game, mut moves, mut wait) =
        (Timeline::<Game>::new(options, seed), Vec::new(), period);
    while !game.state().is_over() && moves.len() < 600 {
        let state = game.state().clone();
        let mut legal = Direction::ALL.to_vec();
        legal.retain(|&it| state.board().slide(it, options.merge).moved);
        let best =
            *legal.iter().max_by(|&&a, &&b| worth(&state, a).total_cmp(&worth(&state, b))).unwrap();
        let blunder = legal.into_iter().find(|&it| wait == 0 && is_blunder(&state, it, best));
        wait = if blunder.is_some() { period } else { wait.saturating_sub(1) };
        game.apply(state.turn(), blunder.unwrap_or(best)).unwrap();
        moves.push(Scripted {
            board: state.board().to_rows().into(),
            is_sound: blunder.is_none()
                && (state.players().len() > 1 || is_cornered(game.state().board())),
            is_planted: blunder.is_some(),
            damage: i32::from(!is_cornered(state.board())),
        });
    }
    Script { record: game.record().to_string(), moves }
}
