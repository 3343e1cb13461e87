use blockparty::rules::tetris::{Board, Tetromino};
use serde_json::Value;

use super::{counted, ensure, list, number};

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Empty,
    Block,
    /// An empty cell that the first piece of the line covered, and that is still covered.
    Covered,
}

/// The floor first.
type Grid = Vec<[Cell; 10]>;

fn grid(rows: &Value) -> Grid {
    let cell = |row: &Value, x: usize| match row.as_str().unwrap().as_bytes()[x] {
        b'.' => Cell::Empty,
        _ => Cell::Block,
    };
    let mut grid: Grid =
        list(rows).iter().rev().map(|row| std::array::from_fn(|x| cell(row, x))).collect();
    grid.resize(40, [Cell::Empty; 10]);
    grid
}

fn cells(grid: &Grid, kind: Cell) -> Vec<(usize, usize)> {
    let all = (0..grid.len()).flat_map(|y| (0..10).map(move |x| (x, y)));
    all.filter(|&(x, y)| grid[y][x] == kind).collect()
}

fn is_hole(grid: &Grid, (x, y): (usize, usize)) -> bool {
    grid[y][x] != Cell::Block && grid[y..].iter().any(|row| row[x] == Cell::Block)
}

fn holes(grid: &Grid) -> usize {
    let empty = [cells(grid, Cell::Empty), cells(grid, Cell::Covered)].concat();
    empty.into_iter().filter(|&at| is_hole(grid, at)).count()
}

#[derive(Default)]
struct Recount {
    grid: Grid,
    pieces: usize,
    rows: usize,
    attack: usize,
    /// By the first piece: the cells that it covers, the rows that it clears, and whether it spins.
    covered: usize,
    first_clear: (usize, bool),
    tops_out: bool,
}

/// Plays a line from its start, and compares the result with what it claims.
fn recount(line: &Value, is_classic: bool, may_guess: bool) -> Result<Recount, String> {
    let start = &line["start"];
    let mut count = Recount { grid: grid(&start["board"]), ..Recount::default() };
    let (mut combo, mut back_to_back) = (number(&start["combo"]), start["back_to_back"] == true);
    let (mut queue, mut hold) = (list(&start["queue"]).iter(), start["hold"].as_str());
    for step in list(&line["steps"]) {
        ensure!(!count.tops_out);
        let mut piece = queue.next().and_then(Value::as_str);
        if step["holds"] == true {
            piece = std::mem::replace(&mut hold, piece).or_else(|| queue.next()?.as_str());
        }
        // The player's own line can take a piece that came into sight later.
        ensure!(piece == step["piece"].as_str() || (piece.is_none() && may_guess));

        let grid = &mut count.grid;
        let placed =
            Vec::from_iter(list(&step["cells"]).iter().map(|it| (number(&it[0]), number(&it[1]))));
        ensure!(placed.len() == 4 && placed.iter().all(|&(x, y)| grid[y][x] != Cell::Block));
        ensure!(placed.iter().any(|&(x, y)| y == 0 || grid[y - 1][x] == Cell::Block));
        if count.pieces == 0 {
            let mut open = cells(grid, Cell::Empty);
            open.retain(|&at| !is_hole(grid, at));
            open.into_iter().for_each(|(x, y)| grid[y][x] = Cell::Covered);
        }
        placed.iter().for_each(|&(x, y)| grid[y][x] = Cell::Block);
        grid.retain(|row| *row != [Cell::Block; 10]);
        let rows = 40 - grid.len();
        for gap in list(&step["garbage"]) {
            grid.insert(0, [Cell::Block; 10]);
            grid[0][number(gap)] = Cell::Empty;
        }
        grid.resize(40, [Cell::Empty; 10]);
        for (x, y) in cells(grid, Cell::Covered) {
            grid[y][x] = if is_hole(grid, (x, y)) { Cell::Covered } else { Cell::Empty };
        }

        let is_full_spin = step["spin"] == "full";
        ensure!(step["spin"].is_null() || step["piece"] == "T");
        let is_hard = rows == 4 || !step["spin"].is_null();
        let base = if is_full_spin { 2 * rows } else { [0, 0, 1, 2, 4][rows] };
        let bonus = usize::from(is_hard && back_to_back)
            + [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5][combo.min(11)];
        count.attack += match rows {
            0 => 0,
            _ if is_classic => base,
            _ if cells(grid, Cell::Block).is_empty() => 10,
            _ => base + bonus,
        };
        (combo, back_to_back) = if rows == 0 { (0, back_to_back) } else { (combo + 1, is_hard) };
        if count.pieces == 0 {
            (count.covered, count.first_clear) =
                (cells(grid, Cell::Covered).len(), (rows, is_full_spin));
        }
        let is_above = placed.iter().all(|&(_, y)| y >= 20) && rows == 0;
        let next = queue.clone().next().and_then(Value::as_str);
        count.tops_out = is_above || next.is_some_and(|next| !has_room(grid, next, is_classic));
        (count.pieces, count.rows) = (count.pieces + 1, count.rows + rows);
    }
    ensure!(cells(&count.grid, Cell::Block) == cells(&grid(&line["board"]), Cell::Block));
    ensure!(line["pieces"] == count.pieces && line["lines"] == count.rows);
    ensure!(line["attack"] == count.attack && line["holes"] == holes(&count.grid));
    Ok(count)
}

/// Asks the rules whether a piece can appear.
fn has_room(grid: &Grid, piece: &str, is_classic: bool) -> bool {
    let (piece, mut board) = (piece.parse::<Tetromino>().unwrap().piece(), Board::default());
    cells(grid, Cell::Block).into_iter().for_each(|(x, y)| board.set(x as i8, y as i8, true));
    if is_classic {
        piece.fits(&board, piece.classic_entry())
    } else {
        piece.spawn(&board).is_some()
    }
}

/// Every sentence that the two boards bear out.
pub fn true_reasons(entry: &Value, is_classic: bool) -> Result<Vec<String>, String> {
    let played = recount(&entry["played"], is_classic, true)?;
    let better = recount(&entry["better"], is_classic, false)?;
    ensure!(played.pieces == better.pieces && !better.tops_out);
    let (own, other) = (holes(&played.grid), holes(&better.grid));
    let before = holes(&grid(&entry["played"]["start"]["board"]));
    let (span, mut reasons) = (counted(played.pieces, "piece"), Vec::new());
    if played.tops_out && played.pieces == 1 {
        reasons.push("This move tops out. Another move survives.".to_owned());
    }
    let is_empty = |it: &Recount| cells(&it.grid, Cell::Block).is_empty();
    if is_empty(&better) && !is_empty(&played) {
        reasons.push(format!("This move misses a perfect clear in {span}."));
    }
    let is_caused = !cells(&played.grid, Cell::Covered).is_empty() && better.covered == 0;
    if is_caused && other < own && other <= before {
        let (covered, own) = (counted(played.covered, "cell"), counted(own, "hole"));
        reasons.push(format!(
            "This move covers {covered}, leaving {own} instead of {other} after {span}."
        ));
    }
    let clear = match better.first_clear {
        (2, true) => "a T-spin double",
        (3, true) => "a T-spin triple",
        (4, _) => "a Tetris",
        _ => return Ok(reasons),
    };
    if played.first_clear != better.first_clear && other <= own {
        if played.attack < better.attack {
            let (own, other) = (played.attack, better.attack);
            reasons.push(format!(
                "This move misses {clear}. In {span} you send {own} attack instead of {other}."
            ));
        }
        if played.rows < better.rows {
            let (own, other) = (counted(played.rows, "row"), better.rows);
            reasons.push(format!(
                "This move misses {clear}. In {span} you clear {own} instead of {other}."
            ));
        }
    }
    Ok(reasons)
}
