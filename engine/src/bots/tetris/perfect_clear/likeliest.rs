//! The best set-up for a perfect clear that needs pieces which are not yet visible.
//!
//! It lists the most compact ways to place the first pieces, and counts for each how many of the
//! queues that the bag can still deal would finish it.

use std::collections::{BTreeMap, HashMap};

use super::cells::Cells;
use super::count::{Counter, Group};
use super::order::{Limits, PlayedPiece};
use super::pattern::Pattern;
use super::queue::{Counts, Hold};
use super::tiles;
use super::well::Well;
use crate::host::yield_now;
use crate::rules::tetris::Tetromino;

/// Enough for four lines from an empty well. With more to come, nearly any move will do.
const MAX_UNSEEN: usize = 5;
/// A set-up leaves this many pieces to place. They are all in sight once it is built.
const ENDING: usize = 6;
/// The set-ups that are kept after each piece.
const BEAM: usize = 600;
/// The positions that the counts may look at. No clock is read, so the answer is repeatable.
const WORK: u64 = 1_500_000;

/// How many of the queues that can come make a perfect clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    pub solvable: usize,
    pub total: usize,
}

impl Chance {
    /// Rounding never makes it look certain or impossible.
    pub fn percent(self) -> usize {
        let rounded = (100 * self.solvable + self.total / 2) / self.total;
        rounded.clamp(self.solvable.min(1), if self.solvable < self.total { 99 } else { 100 })
    }
}

pub(super) enum Likeliest {
    SetUp(Vec<PlayedPiece>, Chance),
    /// No queue that the bag can deal has a solution.
    Impossible,
    /// There was too much to count.
    Unknown,
}

/// The first pieces of a perfect clear.
#[derive(Clone)]
struct SetUp {
    steps: Vec<PlayedPiece>,
    empty: Cells,
    /// The one piece that has come so far and has not been played.
    spare: Tetromino,
}

pub(super) struct Search<'a> {
    empty: Cells,
    /// Any held piece, the one in play and the previews.
    seen: &'a [Tetromino],
    /// What can follow them.
    unseen: Pattern,
    limits: Limits<'a>,
    counter: Counter,
    /// The queues that follow a set-up, by its length and its spare piece.
    queues: HashMap<(usize, Tetromino), Vec<Group>>,
}

impl<'a> Search<'a> {
    /// `bag` is what the open bag still holds after the pieces that are `seen`.
    pub(super) fn new(
        empty: Cells,
        seen: &'a [Tetromino],
        bag: &[Tetromino],
        limits: Limits<'a>,
    ) -> Self {
        let (unseen, counter) = (Pattern::of_bags(bag), Counter::new(Hold::On, limits.turns));
        Self { empty, seen, unseen, limits, counter, queues: HashMap::new() }
    }

    /// `known` are sequences of steps to try first. The earliest wins a tie.
    pub(super) async fn run(mut self, known: &[&[PlayedPiece]]) -> Likeliest {
        let needed = self.empty.count() / 4;
        if needed >= self.seen.len() + MAX_UNSEEN {
            return Likeliest::Unknown;
        }
        let length = needed.saturating_sub(ENDING).max(1);
        let mut set_ups: Vec<SetUp> =
            known.iter().flat_map(|it| self.replay(it.get(..length)?)).collect();
        let (compact, mut is_exhaustive) = self.most_compact(length).await;
        set_ups.extend(compact);
        let mut best: Option<(SetUp, Chance)> = None;
        for set_up in set_ups {
            let to_beat = best.as_ref().map_or(0, |(_, chance)| chance.solvable);
            if self.counter.work() > WORK {
                is_exhaustive = false;
                break;
            } else if let Some(chance) = self.chance(&set_up, to_beat + 1).await {
                best = Some((set_up, chance));
            }
            yield_now().await;
        }
        match best {
            Some((set_up, chance)) => {
                Likeliest::SetUp(self.lengthened(set_up, chance).await, chance)
            }
            None if is_exhaustive => Likeliest::Impossible,
            None => Likeliest::Unknown,
        }
    }

    fn start(&self) -> SetUp {
        SetUp { steps: Vec::new(), empty: self.empty, spare: self.seen[0] }
    }

    fn replay(&self, steps: &[PlayedPiece]) -> Option<SetUp> {
        steps.iter().try_fold(self.start(), |set_up, step| {
            self.extensions(&set_up)
                .find(|next| next.steps.last() == Some(step) && self.may_start(next))
        })
    }

    /// False if it is a first step that the keys cannot make any more. This may be slow.
    fn may_start(&self, set_up: &SetUp) -> bool {
        set_up.steps.len() > 1 || (self.limits.may_start)(set_up.steps[0])
    }

    /// Each way to place one more of the pieces in sight, if it comes from above.
    fn extensions(&self, set_up: &SetUp) -> impl Iterator<Item = SetUp> {
        let (well, empty) = (Well::with_empty(set_up.empty), set_up.empty);
        let next = self.seen.get(set_up.steps.len() + 1).copied();
        let kinds = next.map_or(0, |next| Counts::of([set_up.spare, next]).kinds());
        let tiles = empty.iter().flat_map(move |cell| tiles::starting_at(cell, empty, kinds));
        tiles.filter(move |placed| well.supports(placed)).filter_map(move |placed| {
            let (step, empty) = ((placed.tile.piece, well.pose(&placed)), empty - placed.cells);
            let is_playable =
                !empty.has_odd_pocket() && well.is_reachable(&placed, self.limits.turns);
            let spare = if step.0 == set_up.spare { next? } else { set_up.spare };
            is_playable.then(|| SetUp {
                steps: [&set_up.steps[..], &[step]].concat(),
                empty,
                spare,
            })
        })
    }

    /// Set-ups of this many pieces, and whether those are all there are. Those that leave the
    /// smoothest hollow come first, since the most queues tend to fill it.
    async fn most_compact(&self, length: usize) -> (Vec<SetUp>, bool) {
        let (mut beam, mut is_all) = (vec![self.start()], true);
        for _ in 0..length {
            let mut best = BTreeMap::new();
            for set_up in beam {
                for next in Vec::from_iter(self.extensions(&set_up)) {
                    if set_up.steps.is_empty() {
                        yield_now().await;
                    }
                    if self.may_start(&next) {
                        best.entry((next.empty.roughness(), next.empty.0, next.spare))
                            .or_insert(next);
                    }
                    if best.len() > BEAM {
                        is_all = false;
                        best.pop_last();
                    }
                }
                yield_now().await;
            }
            beam = best.into_values().collect();
        }
        (beam, is_all)
    }

    /// The chance of a set-up. It gives up as soon as fewer than `least` queues can solve it.
    async fn chance(&mut self, set_up: &SetUp, least: usize) -> Option<Chance> {
        let played = set_up.steps.len();
        let groups = self.queues.entry((played, set_up.spare)).or_insert_with(|| {
            let queues = self.unseen.after(&self.seen[played + 1..]).after(&[set_up.spare]);
            Group::all_of(&queues.cut(set_up.empty.count() / 4 + 1))
        });
        let total = groups.iter().map(|group| group.queues.len()).sum();
        let mut solvable: usize = total;
        for group in groups {
            if solvable < least {
                return None;
            }
            solvable -= self.counter.failing(set_up.empty, group, |_| {}).await.len();
        }
        (solvable >= least).then_some(Chance { solvable, total })
    }

    /// The steps of a set-up, and after them any that keep its whole chance.
    async fn lengthened(&mut self, mut set_up: SetUp, chance: Chance) -> Vec<PlayedPiece> {
        let mut untried = Vec::from_iter(self.extensions(&set_up)).into_iter();
        while let Some(longer) = untried.next() {
            if self.chance(&longer, chance.solvable).await.is_some() {
                untried = Vec::from_iter(self.extensions(&longer)).into_iter();
                set_up = longer;
            }
        }
        set_up.steps
    }
}
