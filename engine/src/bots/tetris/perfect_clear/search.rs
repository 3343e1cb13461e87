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
pub(super) async fn solve(empty: Cells, limits: Limits<'_>, work: u64) -> Found {
    let mut guesser = Guesser::suits(empty).then(Guesser::new);
    if let Some(guesser) = &mut guesser
        && let Some(steps) = guesser.first_guesses(empty, limits).await
    {
        return Found::Solution(steps);
    }
    let (mut tiler, mut orderer, mut ordering_work) = (Tiler::new(work), Orderer::default(), 0);
    tiler.start(empty, limits.queue.supply);
    while let Some(tiling) = tiler.next().await {
        if let Some(steps) = orderer.steps(tiling, Position::start(empty), limits) {
            return Found::Solution(steps);
        }
        ordering_work += orderer.work;
        tiler.spend(orderer.work);
        if let Some(guesser) = guesser.as_mut().filter(|it| it.work() < 4 * ordering_work) {
            let before = guesser.work();
            if let Some(steps) = guesser.guess(empty, limits).await {
                return Found::Solution(steps);
            }
            tiler.spend(guesser.work() - before);
        }
    }
    if tiler.work == 0 { Found::OutOfWork } else { Found::Nothing }
}
