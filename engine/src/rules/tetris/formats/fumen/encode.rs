//! Writing a fumen.

use std::fmt::{self, Display};

use fumen::{CellColor, PieceType, RotationState};

use super::{COLOURS, FIELD_ROWS, Fumen, Page, Quiz, pivot};
use crate::rules::tetris::{Piece, PieceSet, Pose, Tetromino, Tint};

impl Display for Fumen {
    /// What lies above a field's 23 rows is left out, which [`Fumen::cropping`] reports.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut written = fumen::Fumen::default();
        // What a reader makes of the comments so far.
        let mut known: Option<Quiz> = None;
        for (index, page) in self.pages.iter().enumerate() {
            let mut out = encoded(page);
            if let Some(quiz) = &page.quiz
                && !known.as_ref().is_some_and(|known| known.covers(quiz))
            {
                let quiz = known.insert(lengthened(quiz, &self.pages[index..]));
                out.comment = Some(quiz.to_string());
            }
            if let Some(piece) = page.locked() {
                known = known.and_then(|quiz| quiz.after(piece.0)).filter(|_| out.piece.is_some());
            }
            written.pages.push(out);
        }
        f.write_str(&written.encode())
    }
}

fn encoded(page: &Page) -> fumen::Page {
    let (mut stack, mut out) = (page.stack, fumen::Page::default());
    out.lock = !page.is_moving;
    if let Some((kind, pose)) = page.piece {
        let piece = Piece::standard(kind);
        if piece.cells(pose).all(|(_, y)| y < FIELD_ROWS) {
            out.piece = Some(encoded_piece(kind, pose));
        } else {
            stack.fill(piece, pose);
        }
    }
    let colour = |tint: Tint| *COLOURS.get(tint as usize).unwrap_or(&CellColor::Grey);
    for (row, y) in out.field.iter_mut().zip(0..) {
        *row = stack.row(y).map(|cell| cell.map_or(CellColor::Empty, colour));
    }
    out
}

fn encoded_piece(kind: Tetromino, pose: Pose) -> fumen::Piece {
    use PieceType::{I, J, L, O, S, T, Z};
    use RotationState::{East, North, South, West};
    let (right, up) = pivot(kind, pose.rotation);
    fumen::Piece {
        kind: [I, O, T, S, Z, J, L][kind as usize],
        rotation: [North, East, South, West][pose.rotation as usize],
        x: (pose.x + right) as u32,
        y: (pose.y + up) as u32,
    }
}

/// The quiz of the first of `pages` with the pieces that the later ones show, so that they need
/// no comments of their own.
fn lengthened(first: &Quiz, pages: &[Page]) -> Quiz {
    let (mut whole, mut left) = (first.clone(), first.clone());
    for (page, next) in pages.iter().zip(&pages[1..]) {
        let after = page.locked().and_then(|(kind, _)| left.after(kind));
        let Some((after, shown)) = after.zip(next.quiz.as_ref()) else { break };
        let Some(more) = shown.queue.get(after.queue.len()..) else { break };
        if !shown.covers(&after) || whole.queue.len() + more.len() > PieceSet::MAX_QUEUE {
            break;
        }
        whole.queue.extend(more);
        left = shown.clone();
    }
    whole
}
