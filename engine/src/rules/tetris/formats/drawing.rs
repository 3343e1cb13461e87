//! A piece's drawing as people type it: `#` is a cell or a comment, and a space a gap or padding.
//!
//! What can be meant in only one way is read. The rest is refused.

use crate::rules::tetris::Shape;

const CELL_OR_COMMENT: &str =
    "this # could be a cell or a comment; draw every cell as X, and put words after a comment's #";
const GAP_OR_PADDING: &str = "a space here could be a gap or padding; draw every gap as a dot";

/// The index of the line at fault, and the cause.
type Fault = (usize, &'static str);
/// The index of a line, and the cells on it.
type Row<'a> = (usize, &'a str);

pub(super) fn is_mark(mark: char) -> bool {
    matches!(mark, '#' | 'x' | 'X' | '.' | '_')
}

/// The cells drawn on a line, with their indent, if it may be a row of a drawing.
///
/// `#` starts a comment when other text follows.
pub(super) fn drawn_row(line: &str) -> Option<&str> {
    let end = match line.find(|mark: char| !is_mark(mark) && !mark.is_whitespace()) {
        Some(text) => {
            let starts_word = |&at: &usize| at == 0 || line[..at].ends_with(char::is_whitespace);
            line[..text].rmatch_indices('#').map(|(at, _)| at).find(starts_word)?
        }
        None => line.len(),
    };
    Some(line[..end].trim_end()).filter(|row| !row.is_empty())
}

/// The drawing on the lines under a `piece` line, in the form `.X./XXX`.
pub(super) fn read(lines: &[&str]) -> Result<String, Fault> {
    let rows = rows(lines)?;
    let indent =
        rows.iter().map(|(_, row)| row.chars().take_while(|it| it.is_whitespace()).count());
    let indent = indent.min().unwrap_or(0);
    let cells: Vec<String> =
        rows.iter().map(|(_, row)| row.chars().skip(indent).collect()).collect();
    let Some(spaced) = cells.iter().position(|row| row.contains(char::is_whitespace)) else {
        return Ok(cells.join("/"));
    };
    let marks = |row: &String| row.chars().filter(|&mark| is_mark(mark)).count();
    let is_gap = |mark: char| mark.is_whitespace();
    let has_dots = cells.iter().any(|row| row.contains(['.', '_']));
    let has_tabs = cells.iter().any(|row| row.contains('\t'));
    let drawn: Vec<String> = if has_dots && cells.iter().all(|row| marks(row) == marks(&cells[0])) {
        cells.iter().map(|row| row.replace(is_gap, "")).collect()
    } else if has_tabs && cells.iter().flat_map(|row| row.split('\t')).all(|cell| cell.len() <= 1) {
        // Copied from a spreadsheet.
        let cell = |cell: &str| cell.chars().next().unwrap_or('.');
        cells.iter().map(|row| row.split('\t').map(cell).collect()).collect()
    } else if !has_tabs && cells.iter().all(|row| row.chars().skip(1).step_by(2).all(is_gap)) {
        // Spaced out, so that the cells look square.
        cells.iter().map(|row| row.chars().step_by(2).collect()).collect()
    } else if has_dots || has_tabs {
        return Err((rows[spaced].0, GAP_OR_PADDING));
    } else {
        cells
    };
    Ok(drawn.join("/").replace(is_gap, "."))
}

/// The rows, without the rulers and empty comments that look like rows.
pub(super) fn rows<'a>(lines: &[&'a str]) -> Result<Vec<Row<'a>>, Fault> {
    let all: Vec<Row<'_>> =
        (0..).zip(lines).filter_map(|(at, line)| Some((at, drawn_row(line)?))).collect();
    let is_in_x =
        all.iter().any(|(_, row)| !row.trim_start().starts_with('#') && row.contains(['x', 'X']));
    let is_hashes = |row: &str| row.trim().chars().all(|mark| mark == '#');
    let neighbours =
        |at: usize| at.checked_sub(1).into_iter().chain([at + 1]).filter_map(|it| lines.get(it));
    let touches_row = |at: usize| neighbours(at).any(|line| drawn_row(line).is_some());
    let is_double_spaced = !all.iter().any(|&(at, _)| touches_row(at));
    let mut rows = Vec::new();
    for &(at, row) in &all {
        let marks = row.trim();
        let touches_comment =
            neighbours(at).any(|line| drawn_row(line).is_none() && !line.trim().is_empty());
        let is_ruler = is_hashes(row) && marks.len() > Shape::MAX_SIZE;
        let is_apart = !touches_row(at) && !is_double_spaced;
        if is_in_x && marks.starts_with('#') {
            let is_comment = is_ruler
                || marks.split_whitespace().next() == Some("#")
                || is_hashes(row) && (is_apart || touches_comment && !touches_row(at));
            if !is_comment {
                return Err((at, CELL_OR_COMMENT));
            }
        } else if is_in_x {
            rows.push((at, row.strip_suffix(" #").unwrap_or(row).trim_end()));
        } else if is_hashes(row) && is_apart && (is_ruler || touches_comment) {
            continue;
        } else if is_hashes(row) && is_apart || marks == "#" && touches_comment && at > 0 {
            return Err((at, CELL_OR_COMMENT));
        } else {
            rows.push((at, row));
        }
    }
    Ok(rows)
}
