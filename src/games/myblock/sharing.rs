//! Opening a plan or a puzzle's ID that comes from outside.

use std::path::Path;

use crate::app::{Opened, SharedText, Sharing};
use crate::rules::myblock::survey::{Puzzle, Survey};
use crate::rules::myblock::{Designer, Plan};
use crate::session::Launch;
use crate::sim::BadValue;
use crate::store::{BackupPart, format_of, has_extension, percent_decoded};
use crate::ui::{Context, Flow};

/// An ID that is broken over lines, or typed with spaces, has no more parts than this.
const MAX_ID_WORDS: usize = 8;

pub(crate) const DESIGNER_SHARING: Sharing =
    Sharing { open: open_plan, backup: &[BackupPart::folder("plans", "plan")], ..Sharing::NONE };
pub(crate) const SURVEY_SHARING: Sharing = Sharing { open: open_puzzle, ..Sharing::NONE };

fn open_plan(SharedText { text, file_name }: SharedText<'_>, _cx: &mut Context) -> Option<Opened> {
    let is_sheet = |name: &str| ["csv", "tsv"].iter().any(|it| has_extension(Path::new(name), it));
    let is_plan = format_of(text).as_deref() == Some("plan") || file_name.is_some_and(is_sheet);
    match text.parse::<Plan>() {
        Ok(plan) => Some(Ok(Flow::play(Launch::<Designer>::new(plan, 0)))),
        Err(cause) => is_plan.then(|| Err(cause.to_string())),
    }
}

fn open_puzzle(shared: SharedText<'_>, _cx: &mut Context) -> Option<Opened> {
    let play = |puzzle: Puzzle| Flow::play(Launch::<Survey>::new(puzzle.into(), 0));
    Some(puzzle_in(shared.text)?.map(play).map_err(|cause| cause.to_string()))
}

/// The puzzle whose ID is in a link or a sentence, or `None` if nothing there starts as an ID does.
pub(super) fn puzzle_in(text: &str) -> Option<Result<Puzzle, BadValue>> {
    let text = percent_decoded(text);
    // The address before the `#` may have something like an ID too.
    let id = text.rsplit('#').find_map(from_size_on)?;
    let is_part = |letter: char| letter.is_alphanumeric() || "-–".contains(letter);
    let id = id.split(|letter: char| !is_part(letter) && !letter.is_whitespace()).next()?;
    // The words after the ID are dropped one by one, and its check digits tell when to stop.
    let words: Vec<&str> = id.split_whitespace().take(MAX_ID_WORDS).collect();
    (1..=words.len()).rev().map(|count| words[..count].join(" ").parse()).reduce(Result::or)
}

/// The text from the first size with a dash after it, such as `7x7-`.
fn from_size_on(text: &str) -> Option<&str> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    text.match_indices(['x', 'X']).find_map(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let start = before.trim_end_matches(is_digit).len();
        let has_dash = after.trim_start_matches(is_digit).starts_with(['-', '–']);
        (start < at && after.starts_with(is_digit) && has_dash).then(|| &text[start..])
    })
}
