//! The search for one queue.

use super::cells::Cells;
use super::guess::Guesser;
use super::order::{Limits, Orderer, PlayedPiece, Position};
use super::tiling::Tiler;

/// What a search came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Found {
    Solution(Vec<PlayedPiece>),
    Nothing,
    OutOfWork,
}

/// A way to fill `empty`. After its first guesses it looks at no more than about `work` positions.
///
/// Trying every tiling settles any queue. But tilings that come one after another tend to fail
/// for the same reason, so part of the time goes on guesses.
pub(super) fn solve(empty: Cells, limits: Limits<'_>, work: u64) -> Found {
    let mut guesser = Guesser::suits(empty).then(Guesser::new);
    if let Some(steps) = guesser.as_mut().and_then(|it| it.first_guesses(empty, limits)) {
        return Found::Solution(steps);
    }
    let (mut tiler, mut orderer) = (Tiler::new(work), Orderer::default());
    let (mut solution, mut ordering_work) = (None, 0);
    tiler.each(empty, limits.queue.supply, |tiling| {
        solution = orderer.steps(tiling, Position::start(empty), limits);
        ordering_work += orderer.work;
        let mut spent = orderer.work;
        if let Some(guesser) = guesser.as_mut().filter(|it| it.work() < 4 * ordering_work)
            && solution.is_none()
        {
            let before = guesser.work();
            solution = guesser.guess(empty, limits);
            spent += guesser.work() - before;
        }
        solution.is_none().then_some(spent)
    });
    match solution {
        Some(steps) => Found::Solution(steps),
        None if tiler.work == 0 => Found::OutOfWork,
        None => Found::Nothing,
    }
}
