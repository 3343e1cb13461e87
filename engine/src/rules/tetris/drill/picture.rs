//! The rows of a drill's picture, in which `#` is a block as well as the start of a comment.

use crate::rules::tetris::{Tetromino, Tint, WIDTH};
use crate::sim::{self, split_word};

const CELLS: usize = WIDTH as usize;

/// What a mark stands for, if it is one of a picture's.
pub(super) fn cell(mark: char) -> Option<Option<Tint>> {
    match mark.to_ascii_uppercase() {
        '.' | '_' => Some(None),
        'X' | 'G' | '#' => Some(Some(Tint::Grey)),
        letter => letter.to_string().parse().ok().map(|kind: Tetromino| Some(kind.tint())),
    }
}

/// The cells on a line, if it has nothing else. Spaces between them do not count.
pub(super) fn row(line: &str) -> Option<Vec<Option<Tint>>> {
    line.chars().filter(|mark| !mark.is_whitespace()).map(cell).collect()
}

fn is_whole_row(text: &str) -> bool {
    let is_ruler = text.chars().all(|mark| mark == '#' || mark.is_whitespace());
    !is_ruler && row(text).is_some_and(|cells| cells.len() == CELLS)
}

/// A line without its comment. `neighbours` are the lines above and below it.
///
/// Whatever may have been meant as a row is kept, so that a faulty row is refused and not lost.
pub(super) fn strip_comment<'a>(line: &'a str, neighbours: [&str; 2]) -> &'a str {
    let line = line.trim();
    let is_in_picture = neighbours.iter().any(|it| before_comment(it.trim()).is_some());
    match before_comment(line) {
        Some(row) => row,
        None if line.starts_with('#') => faulty_row(line, is_in_picture).unwrap_or_default(),
        None => sim::strip_comment(line),
    }
}

/// The whole row that a line starts with, if nothing but a comment follows it.
fn before_comment(line: &str) -> Option<&str> {
    let comments = line.match_indices('#').map(|(at, _)| &line[..at]);
    let starts = comments.filter(|start| start.ends_with(char::is_whitespace));
    // After a lone `#`, a row that is not spaced out has been commented out.
    let is_disabled = split_word(line).0 == "#" && is_whole_row(split_word(split_word(line).1).0);
    starts.take(CELLS).chain([line]).map(str::trim_end).find(|it| is_whole_row(it) && !is_disabled)
}

/// The part of a line that starts with `#` which looks like a row, though it is not a whole one.
fn faulty_row(line: &str, is_in_picture: bool) -> Option<&str> {
    let first = split_word(line).0;
    let hashes = first.matches('#').count();
    if hashes < first.len() {
        let strays = || first.chars().filter(|&mark| cell(mark).is_none());
        let is_near_width = first.chars().count().abs_diff(CELLS) <= 2;
        let is_word = first.contains(char::is_lowercase) && !first.contains(['x', 'X'])
            || strays().filter(|mark| mark.is_alphabetic()).count() > 1;
        let is_drawn =
            strays().count() <= 1 && (is_near_width || !is_word && first.contains(['.', '_']));
        return (is_drawn || is_in_picture && hashes > 1 && !is_word).then_some(first);
    }
    // Blocks with spaces for gaps, or with their gaps left off the end.
    let drawn = line
        .split_once(" # ")
        .filter(|(_, rest)| row(rest).is_none())
        .map_or(line, |it| it.0)
        .trim_end();
    let cells = row(drawn).filter(|_| !drawn.contains(char::is_lowercase))?.len();
    let is_spaced_out = drawn.split_whitespace().all(|word| word.len() == 1);
    let is_row = if drawn == first {
        is_in_picture && (2..CELLS).contains(&cells)
    } else if is_spaced_out && drawn.len() > CELLS {
        cells < CELLS || drawn.contains(['.', '_'])
    } else {
        cells < CELLS && (drawn.ends_with('#') || hashes > 1 || drawn.len() == CELLS)
    };
    is_row.then_some(drawn)
}
