use serde_json::Value;

use super::{counted, ensure, list, number};

type Grid = Vec<Vec<usize>>;

fn grid(rows: &Value) -> Grid {
    list(rows).iter().map(|row| list(row).iter().map(number).collect()).collect()
}

/// The board after a slide, and the tiles that its merges made.
fn slide(grid: &Grid, direction: &str, is_chain: bool) -> (Grid, Vec<usize>) {
    let (rows, columns) = (grid.len(), grid[0].len());
    let mut lanes: Vec<Vec<(usize, usize)>> = match direction {
        "left" | "right" => (0..rows).map(|y| (0..columns).map(|x| (y, x)).collect()).collect(),
        _ => (0..columns).map(|x| (0..rows).map(|y| (y, x)).collect()).collect(),
    };
    if matches!(direction, "right" | "down") {
        lanes.iter_mut().for_each(|lane| lane.reverse());
    }
    let (mut after, mut made) = (vec![vec![0; columns]; rows], Vec::new());
    for lane in lanes {
        // Each tile that has come to rest, and whether it can still merge.
        let mut tiles: Vec<(usize, bool)> = Vec::new();
        for value in lane.iter().map(|&(y, x)| grid[y][x]).filter(|&value| value > 0) {
            let mut tile = (value, true);
            while tile.1 && tiles.last() == Some(&tile) {
                tiles.pop();
                tile = (2 * tile.0, is_chain);
                made.push(tile.0);
            }
            tiles.push(tile);
        }
        lane.iter().zip(tiles).for_each(|(&(y, x), (value, _))| after[y][x] = value);
    }
    (after, made)
}

fn largest(grid: &Grid) -> usize {
    grid.concat().into_iter().max().unwrap()
}

fn is_cornered(grid: &Grid) -> bool {
    let edges = [&grid[0], &grid[grid.len() - 1]];
    edges.iter().any(|row| row[0].max(row[row.len() - 1]) == largest(grid))
}

#[derive(Default)]
struct Recount {
    /// The board after each move, and the largest tile that the move made.
    boards: Vec<Grid>,
    made: Vec<usize>,
    own: usize,
    rival: usize,
    forfeits: bool,
    is_lost: bool,
}

/// Plays a line from its start, and compares the result with what it claims.
fn recount(line: &Value, seat: &Value, is_chain: bool) -> Result<Recount, String> {
    let (mut board, mut count) = (grid(&line["start"]["board"]), Recount::default());
    for step in list(&line["steps"]) {
        let (after, made) = slide(&board, step["direction"].as_str().unwrap(), is_chain);
        ensure!(!count.forfeits);
        (count.forfeits, board) = (after == board, after);
        if !count.forfeits {
            let tile = &step["new_tile"];
            let cell = &mut board[number(&tile["row"])][number(&tile["column"])];
            ensure!(*cell == 0 && (tile["value"] == 2 || tile["value"] == 4));
            *cell = number(&tile["value"]);
        }
        let points = if step["seat"] == *seat { &mut count.own } else { &mut count.rival };
        *points += made.iter().sum::<usize>();
        count.made.push(made.into_iter().max().unwrap_or(0));
        count.boards.push(board.clone());
    }
    ensure!(board == grid(&line["board"]) && line["moves"] == count.boards.len());
    ensure!(line["points"] == count.own && line["rival_points"] == count.rival);
    let is_stuck =
        ["left", "right", "up", "down"].iter().all(|it| slide(&board, it, false).0 == board);
    let scores = Vec::from_iter(list(&line["scores"]).iter().map(number));
    let is_behind = scores.len() == 1 || scores[number(seat)] < scores[1 - number(seat)];
    count.is_lost = count.forfeits || (is_stuck && is_behind);
    Ok(count)
}

/// Every sentence that the two boards bear out, in a game with no goal and no turn limit.
pub fn true_reasons(entry: &Value, is_chain: bool) -> Result<Vec<String>, String> {
    let played = recount(&entry["played"], &entry["seat"], is_chain)?;
    let better = recount(&entry["better"], &entry["seat"], is_chain)?;
    ensure!(played.boards.len() == better.boards.len() && !better.is_lost);
    let (before, span) = (grid(&entry["played"]["start"]["board"]), played.boards.len());
    let (moves, mut reasons) = (counted(span, "move"), Vec::new());
    if played.forfeits {
        reasons.push("This move slides no tile, which forfeits the game.".to_owned());
    } else if played.is_lost {
        let when = if span > 1 { format!(" in {moves}") } else { String::new() };
        reasons.push(format!("This move loses the game{when}. Another move survives."));
    }
    let keeps_corner = is_cornered(&before) && better.boards.iter().all(is_cornered);
    if keeps_corner && !played.boards.iter().any(is_cornered) {
        let tile = largest(&before);
        reasons.push(format!(
            "This move pulls the {tile} out of its corner. It is still out after {moves}."
        ));
    }
    if played.own + better.rival < better.own + played.rival {
        let (own, other) = ((played.own, played.rival), (better.own, better.rival));
        let score = format!(
            "In {moves} you score {} to {}, instead of {} to {}",
            own.0, own.1, other.0, other.1
        );
        if span > 1 && played.made[1] > better.made[1] {
            reasons.push(format!("This move gives away a merge into {}. {score}.", played.made[1]));
        }
        if better.made[0] > played.made[0] {
            reasons.push(format!("This move misses a merge into {}. {score}.", better.made[0]));
        }
    }
    Ok(reasons)
}
