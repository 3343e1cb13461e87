//! The `board` line of a record, on which `#` is a block as well as the start of a comment.

use crate::sim::{self, BadValue, split_word};

/// As [`sim::strip_comment`], except that no row of a board is taken for a comment.
pub fn strip_comment<'a>(line: &'a str, above: &str) -> Result<&'a str, BadValue> {
    let is_board = |line: &str| split_word(line).0.eq_ignore_ascii_case("board");
    let line = line.trim();
    if is_row(split_word(line).0) && (is_board(above) || !line.starts_with('#')) {
        return Err(BadValue::new("a board stands on one line, with / between its rows"));
    } else if !is_board(line) {
        return Ok(sim::strip_comment(line));
    }
    let mut words = line.match_indices('#').map(|(at, _)| line.split_at(at));
    let comment = words.find(|(before, rest)| {
        let (word, is_first) = (split_word(rest).0, split_word(before).1.is_empty());
        let expects_row = is_first || before.trim_end().ends_with('/');
        before.ends_with(char::is_whitespace) && !(is_row(word) || expects_row && word != "#")
    });
    Ok(comment.map_or(line, |(before, _)| before.trim_end()))
}

/// Whether a word starts with ten cells of a well, with a gap among them.
fn is_row(word: &str) -> bool {
    let row = word.split('/').next().unwrap_or_default();
    row.len() == 10 && row.contains(['.', '_']) && row.chars().all(|it| "#._IOTSZJLGX".contains(it))
}
