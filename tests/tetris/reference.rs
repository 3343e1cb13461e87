//! Classic against a plain version of it: a grid of cells, and pieces as turning matrices.

use blockparty::rules::tetris::Player;
use blockparty::sim::Rules;

use super::support::{Dice, Game};

const TICKS_A_ROW: u32 = 8;
const LEVEL: u64 = 9;

/// A piece's square, top row first, and the well's cell under its top left corner.
#[derive(Clone)]
struct Square {
    cells: Vec<Vec<bool>>,
    left: i32,
    top: i32,
}

impl Square {
    fn spawn(name: &str) -> Self {
        let (drawing, left) = match name {
            "I" => ("..../####/..../....", 3),
            "O" => ("##/##", 4),
            "T" => (".#./###/...", 3),
            "S" => (".##/##./...", 3),
            "Z" => ("##./.##/...", 3),
            "J" => ("#../###/...", 3),
            _ => ("..#/###/...", 3),
        };
        let cells = drawing.split('/').map(|row| row.chars().map(|mark| mark == '#').collect());
        Self { cells: cells.collect(), left, top: 19 }
    }

    fn clockwise(&self) -> Self {
        let column = |x: usize| self.cells.iter().rev().map(|row| row[x]).collect();
        Self { cells: (0..self.cells.len()).map(column).collect(), ..*self }
    }

    /// Bottom row first.
    fn covered(&self) -> Vec<(i32, i32)> {
        let size = self.cells.len() as i32;
        let places = (0..size).rev().flat_map(|row| (0..size).map(move |column| (column, row)));
        let filled = places.filter(|&(column, row)| self.cells[row as usize][column as usize]);
        filled.map(|(column, row)| (self.left + column, self.top - row)).collect()
    }
}

#[derive(Default)]
struct Plain {
    /// Bottom row first.
    rows: Vec<[bool; 10]>,
    piece: Option<Square>,
    /// Ticks to the next fall, or to the next piece.
    wait: u32,
    score: u64,
    lines: u32,
    is_over: bool,
}

impl Plain {
    fn try_move(&mut self, change: impl Fn(&Square) -> Square) -> bool {
        let is_free = |&(x, y): &(i32, i32)| {
            (0..10).contains(&x)
                && y >= 0
                && !self.rows.get(y as usize).is_some_and(|row| row[x as usize])
        };
        let moved =
            self.piece.as_ref().map(change).filter(|moved| moved.covered().iter().all(is_free));
        moved.map(|moved| self.piece = Some(moved)).is_some()
    }

    fn shift(&mut self, dx: i32, dy: i32) -> bool {
        self.try_move(|square| Square {
            left: square.left + dx,
            top: square.top + dy,
            ..square.clone()
        })
    }

    fn fall(&mut self, points: u64) -> bool {
        self.wait = TICKS_A_ROW;
        if self.shift(0, -1) {
            self.score += points;
            return true;
        }
        self.rows.resize(20, [false; 10]);
        for (x, y) in self.piece.take().unwrap().covered() {
            self.rows[y as usize][x as usize] = true;
        }
        self.rows.retain(|row| row.contains(&false));
        let cleared = 20 - self.rows.len();
        self.score += [0, 40, 100, 300, 1200][cleared] * LEVEL;
        self.lines += cleared as u32;
        self.wait = if cleared > 0 { 28 } else { 10 };
        false
    }

    fn spawn(&mut self, name: &str) {
        (self.piece, self.wait) = (Some(Square::spawn(name)), TICKS_A_ROW);
        if !self.shift(0, 0) {
            (self.piece, self.is_over) = (None, true);
        }
    }

    fn step(&mut self, word: &str, next: &str) {
        match word {
            "left" => _ = self.shift(-1, 0),
            "right" => _ = self.shift(1, 0),
            "cw" => _ = self.try_move(Square::clockwise),
            "ccw" => _ = self.try_move(|square| square.clockwise().clockwise().clockwise()),
            "soft" => _ = self.fall(1),
            "hard" => while self.fall(2) {},
            _ if self.wait > 1 => self.wait -= 1,
            _ if self.piece.is_some() => _ = self.fall(0),
            _ => self.spawn(next),
        }
    }

    fn assert_matches(&self, player: &Player) {
        let cells = player.falling().map(|falling| {
            let cells = player.pieces()[falling.id].cells(falling.pose);
            cells.map(|(x, y)| (x.into(), y.into())).collect::<Vec<(i32, i32)>>()
        });
        assert_eq!(cells, self.piece.as_ref().map(Square::covered));
        assert_eq!((player.score(), player.lines()), (self.score, self.lines));
        for y in 0..20 {
            let row: [bool; 10] = std::array::from_fn(|x| player.board().is_blocked(x as i8, y));
            assert_eq!(row, self.rows.get(y as usize).copied().unwrap_or_default(), "row {y}");
        }
    }
}

#[test]
fn classic_plays_like_the_plain_version() {
    let words = ["left", "right", "cw", "ccw", "soft", "1", "1", "1", "1", "1", "hard"];
    let mut cleared = 0;
    for seed in 0..150 {
        let mut dice = Dice(seed);
        let board = "###....###/###....###/####..####/####..####";
        let mut game = Game::new(&format!("seed {seed}; level {LEVEL}; guard 0; board {board}"));
        let row = |row: &str| std::array::from_fn(|x| row.as_bytes()[x] == b'#');
        let mut plain = Plain { rows: board.rsplit('/').map(row).collect(), ..Plain::default() };
        plain.spawn(game.piece().unwrap());
        while !plain.is_over {
            let word = if plain.piece.is_some() { dice.pick(&words) } else { "1" };
            plain.step(word, game.player().pieces()[game.player().next()[0]].name());
            plain.assert_matches(game.play(word).player());
            assert_eq!(game.state.is_over(), plain.is_over, "seed {seed}");
        }
        cleared += plain.lines;
    }
    assert!(cleared > 30, "random play cleared only {cleared} rows");
}
