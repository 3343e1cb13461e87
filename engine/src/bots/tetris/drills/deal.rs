//! The well, the pieces and the tasks of one attempt.

use super::bags::{bags, shuffle};
use super::planner::{Move, Plan, Planner};
use crate::rules::tetris::drill::{Alternatives, Drill};
use crate::rules::tetris::{Stack, Tetromino};
use crate::sim::Rng;

/// How long one kind of queue is tried, in the planner's measure.
const WORK: usize = 100_000;
/// The pieces that are dealt beyond those of the shapes: enough for any perfect clear.
const SPARE: usize = 14;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deal {
    /// The drill's, if there is one.
    pub name: String,
    pub is_mirrored: bool,
    pub(super) start: Stack,
    /// Whether the first piece starts in the hold.
    pub(super) holds_first: bool,
    pub(super) pieces: Vec<Tetromino>,
    /// Never empty.
    pub(super) alternatives: Alternatives,
    /// One way to do it with those pieces.
    pub(super) plan: Vec<Move>,
}

/// Why a drill cannot be dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DealError {
    /// The step is counted from 1.
    #[error(
        "step {0} cannot be done in any order: a piece floats, is shut out or makes the wrong clear"
    )]
    Step(usize),
    /// Both are counted from 1.
    #[error("shape {shape} of step {step} cannot be built in any order")]
    Alternative { step: usize, shape: usize },
    #[error("it cannot be done with the pieces on its \"queue\" line")]
    Queue,
    #[error("no pieces were found that make its perfect clear")]
    PerfectClear,
}

pub(super) async fn deal(drill: &Drill, rng: &mut Rng) -> Result<Deal, DealError> {
    let Drill { name, start, alternatives, .. } = drill.clone();
    let (pieces, plan) = pieces_for(drill, rng).await?;
    Ok(Deal { name, start, alternatives, pieces, plan, ..Deal::default() })
}

/// Finds an alternative that can never be built. Dealing alone would pass over it.
pub(super) async fn check_alternatives(all: &Alternatives) -> Result<(), DealError> {
    let steps = Vec::from_iter(all.chunk_by(|one, next| one.step == next.step));
    for ways in steps {
        if ways.len() == 1 {
            continue;
        }
        let mut tasks = Vec::new();
        for way in ways {
            // One picture may be drawn on several wells.
            tasks.extend((tasks.last() != Some(&way.task)).then_some(way.task));
            let alone = Alternatives::in_a_row(&way.well, [way.task]);
            if Planner::new(&alone).order(&mut Rng::new(0)).await.is_err() {
                return Err(DealError::Alternative { step: way.step + 1, shape: tasks.len() });
            }
        }
    }
    Ok(())
}

/// From an empty well these are whole bags, as in a game. Otherwise, or if no bags will do, they
/// are the shapes' own pieces. They come with a way to play them.
async fn pieces_for(
    drill: &Drill,
    rng: &mut Rng,
) -> Result<(Vec<Tetromino>, Vec<Move>), DealError> {
    let mut planner = Planner::new(&drill.alternatives);
    let order = planner.order(rng).await.map_err(|index| DealError::Step(index + 1))?;
    let bags_tries = if drill.start.board().is_empty() { usize::MAX } else { 0 };
    let (sources, error): (&[(Source, usize)], _) = match drill.queue.is_empty() {
        true => (
            &[(Source::Bags, bags_tries), (Source::Shapes, 200), (Source::Any, usize::MAX)],
            DealError::PerfectClear,
        ),
        false => (&[(Source::Queue, 1)], DealError::Queue),
    };
    for &(source, tries) in sources {
        let limit = planner.work + WORK;
        for _ in 0..tries {
            let pieces = source.draw(drill, &order, rng);
            if planner.work >= limit {
                break;
            } else if let Plan::Found(plan) = planner.plan(&pieces).await {
                return Ok((pieces, plan));
            }
        }
    }
    Err(error)
}

/// Where the first pieces of a deal come from.
#[derive(Clone, Copy)]
enum Source {
    Queue,
    Bags,
    Shapes,
    /// The shapes, and then any pieces: a perfect clear may take some that no one bag has.
    Any,
}

impl Source {
    fn draw(self, drill: &Drill, order: &[Move], rng: &mut Rng) -> Vec<Tetromino> {
        match self {
            Self::Queue => followed_by_bags(drill.queue.clone(), rng),
            Self::Bags => bags(most_pieces(&drill.alternatives) + SPARE, rng),
            Self::Shapes => followed_by_bags(shuffled_by_step(order, rng), rng),
            Self::Any => {
                let any = (0..SPARE).map(|_| Tetromino::ALL[rng.below(7)]);
                order.iter().map(|it| it.kind).chain(any).collect()
            }
        }
    }
}

/// The pieces in the largest shape of each step.
fn most_pieces(all: &Alternatives) -> usize {
    let steps = all.chunk_by(|one, next| one.step == next.step);
    steps.flat_map(|ways| ways.iter().map(|it| it.task.shape.board().block_count() / 4).max()).sum()
}

fn shuffled_by_step(order: &[Move], rng: &mut Rng) -> Vec<Tetromino> {
    let mut moves = order.to_vec();
    let steps = moves.chunk_by_mut(|one, next| one.alternative == next.alternative);
    steps.for_each(|step| shuffle(step, rng));
    moves.iter().map(|it| it.kind).collect()
}

pub(super) fn followed_by_bags(mut pieces: Vec<Tetromino>, rng: &mut Rng) -> Vec<Tetromino> {
    pieces.extend(bags(SPARE, rng));
    pieces
}
