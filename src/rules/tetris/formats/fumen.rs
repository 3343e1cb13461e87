//! fumen, the notation in which players share boards.
//!
//! The `fumen` crate panics on a page whose piece lies outside the field, and on some damaged
//! fields. So it only ever sees a checked first field, with no piece on it.

use fumen::{CellColor, Fumen};

use crate::rules::tetris::{Player, Stack, Tint};

/// The rows of a fumen field, without the garbage row under it.
const FIELD_ROWS: i8 = 23;
const FIELD_CELLS: usize = 240;
const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// A run of cells holds its colour plus this.
const UNCHANGED: usize = 8;
/// The end of a page that has no piece and no comment.
const PLAIN_PAGE: &str = "AgH";

/// In the order of [`Tint::ALL`]. The tints that follow these are written as grey.
const COLOURS: [CellColor; 8] = {
    use CellColor::{Grey, I, J, L, O, S, T, Z};
    [I, O, T, S, Z, J, L, Grey]
};

/// Why a fumen cannot be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FumenError {
    /// The version mark is missing or old.
    #[error("this is no fumen that can be read: it must hold \"v115@\"")]
    Version,
    /// The data makes no field.
    #[error("the fumen is damaged or cut short")]
    Damaged,
    /// The stack does not fit in a field.
    #[error("the stack is higher than the {FIELD_ROWS} rows of a fumen")]
    TooHigh,
}

/// The field on the first page of a fumen string or URL.
pub(crate) fn read(text: &str) -> Result<Stack, FumenError> {
    let escapes = [("%40", "@"), ("%2B", "+"), ("%2F", "/"), ("%3F", "?")];
    let text = escapes.iter().fold(text.to_owned(), |text, (escape, plain)| {
        text.replace(escape, plain).replace(&escape.to_lowercase(), plain)
    });
    let (_, data) = text.split_once("115@").ok_or(FumenError::Version)?;
    let data = data.replace(|mark: char| mark == '?' || mark.is_whitespace(), "");
    let field = first_field(&data).ok_or(FumenError::Damaged)?;
    let mut stack = Stack::default();
    // An empty field is followed by a count of further empty ones, which is of no use here.
    if field != "vh" {
        let fumen = Fumen::decode(&format!("v115@{field}{PLAIN_PAGE}"));
        let page = fumen.ok().and_then(|fumen| fumen.pages.into_iter().next());
        for (row, y) in page.ok_or(FumenError::Damaged)?.field.iter().zip(0..) {
            for (cell, x) in row.iter().zip(0..) {
                let colour = COLOURS.iter().position(|colour| colour == cell);
                stack.set(x, y, colour.map(|index| Tint::ALL[index]));
            }
        }
    }
    Ok(stack)
}

/// The digits that make the first field, if they are sound and the rest of a page follows.
fn first_field(data: &str) -> Option<&str> {
    let digit = |at: usize| DIGITS.iter().position(|digit| data.as_bytes().get(at) == Some(digit));
    let (mut cells, mut end) = (0, 0);
    while cells < FIELD_CELLS {
        let run = digit(end)? + DIGITS.len() * digit(end + 1)?;
        (run / FIELD_CELLS).checked_sub(UNCHANGED)?;
        cells += run % FIELD_CELLS + 1;
        end += 2;
    }
    (end..end + PLAIN_PAGE.len()).all(|at| digit(at).is_some()).then(|| &data[..end])
}

impl Player {
    /// The position as a fumen string.
    ///
    /// With the standard pieces, the held, falling and next ones go in a quiz comment.
    pub fn fumen(&self) -> Result<String, FumenError> {
        if self.board().height() > FIELD_ROWS {
            return Err(FumenError::TooHigh);
        }
        let mut fumen = Fumen::default();
        let page = fumen.add_page();
        for (row, y) in page.field.iter_mut().zip(0..) {
            let colour = |tint: Tint| *COLOURS.get(tint as usize).unwrap_or(&CellColor::Grey);
            *row = self.stack().row(y).map(|cell| cell.map_or(CellColor::Empty, colour));
        }
        let pieces = self.pieces();
        page.comment = self.falling().filter(|_| pieces.is_standard()).map(|falling| {
            let (hold, next) = (self.hold(), self.next().iter().copied());
            let (hold, next) = (pieces.write_queue(hold), pieces.write_queue(next));
            format!("#Q=[{hold}]({}){next}", pieces[falling.id].name())
        });
        Ok(fumen.encode())
    }
}
