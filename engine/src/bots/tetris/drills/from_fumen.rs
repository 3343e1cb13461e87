//! Making drills of any fumen.

use std::ops::RangeInclusive;

use super::deal::{DealError, deal};
use super::planner::{Plan, Planner};
use crate::host::{Work, yield_now};
use crate::rules::tetris::drill::{Aim, Alternatives, Drill, Goal, Task};
use crate::rules::tetris::{
    Board, Fumen, Generator, Mobility, Page, Piece, Pose, Spin, Stack, Tetromino, Tint,
};
use crate::sim::Rng;

/// A longer run of pages is shown as several shapes.
const PIECES_IN_A_STEP: usize = 7;
/// The most drills that one fumen makes, so that a whole game does not flood the list.
const MAX_DRILLS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoDrill {
    #[error("it is empty")]
    Empty,
    #[error("its stack is higher than the {} rows of a drill", Drill::MAX_ROWS)]
    TooHigh,
    #[error("one fumen makes at most {MAX_DRILLS} drills")]
    TooMany,
}

/// What has become of a fumen's pages.
#[derive(Debug, Default)]
pub struct FumenDrills {
    pub drills: Vec<Drill>,
    /// The pages, counted from 1, that have something in them and are in no drill.
    pub unused: Vec<(RangeInclusive<usize>, NoDrill)>,
}

impl FumenDrills {
    /// A set-up that starts from a well of an earlier drill becomes an alternative in that one.
    fn add(&mut self, drill: Drill) {
        let merge = |it: &mut Drill| it.alternatives.merge(&drill.alternatives);
        if !self.drills.contains(&drill) && !self.drills.iter_mut().any(merge) {
            self.drills.push(drill);
        }
    }
}

/// A drill, or an alternative in one, for each run of pages that grow out of one another.
pub fn drills_of(fumen: &Fumen) -> Work<'_, FumenDrills> {
    Box::pin(async move {
        let (pages, mut made, mut done) = (fumen.pages(), FumenDrills::default(), 0);
        while let Some(page) = pages.get(done) {
            yield_now().await;
            let is_blank = page.stack.board().is_empty() && page.piece.is_none();
            let outcome = match made.drills.len() {
                _ if is_blank => Err(NoDrill::Empty),
                MAX_DRILLS => Err(NoDrill::TooMany),
                _ => drill_of(&pages[done..]).await,
            };
            done += outcome.as_ref().map_or(1, |&(_, used)| used);
            match (outcome, made.unused.last_mut()) {
                (Ok((drill, _)), _) => made.add(drill),
                (Err(_), _) if is_blank => {}
                (Err(cause), Some((run, same))) if *same == cause && run.end() + 1 == done => {
                    *run = *run.start()..=done
                }
                (Err(cause), _) => made.unused.push((done..=done, cause)),
            }
        }
        made
    })
}

/// The first of these that can be done: to build its coloured cells and place its pieces, to make
/// a perfect clear or a T-spin in its field, or to dig that field away.
///
/// It comes with the number of pages that it uses, which is at least one.
async fn drill_of(pages: &[Page]) -> Result<(Drill, usize), NoDrill> {
    let first = &pages[0];
    if first.stack.board().height() > Drill::MAX_ROWS {
        return Err(NoDrill::TooHigh);
    }
    let mut field = Stack::of_blocks(first.stack.blocks().map(|(x, y, _)| (x, y, Tint::Grey)));
    let grey = Stack::of_blocks(first.stack.blocks().filter(|&(.., tint)| tint == Tint::Grey));
    // With a quiz, the colours are those of a game in progress.
    let starts = if first.quiz.is_none() { &[grey, field][..] } else { &[field] };
    let mut built = None;
    for &start in starts {
        let (whole, first_pages) = of_pages(start, pages).await;
        if let Some(drill) = as_far_as_possible(whole).await {
            built = Some((first_pages[drill.alternatives.len()].max(1), drill));
            break;
        }
    }
    field.clear_rows();
    let quiz = first.quiz.iter().flat_map(|quiz| quiz.hold.iter().chain(&quiz.queue));
    let queue: Vec<Tetromino> = quiz.copied().collect();
    let (used, drill) = match built {
        Some(built) => built,
        None => (1, of_field(field, &queue).await.ok_or(NoDrill::Empty)?),
    };
    let name = first.comment.chars().filter(|it| !it.is_control()).take(Drill::MAX_NAME);
    Ok((Drill { name: name.collect::<String>().trim().to_owned(), ..drill }, used))
}

/// The drill without the step that cannot be done, and those after it.
async fn as_far_as_possible(mut drill: Drill) -> Option<Drill> {
    while !drill.alternatives.is_empty() && { *drill.start.board() }.clear().count() == 0 {
        match deal(&drill, &mut Rng::new(0)).await {
            Ok(_) => return Some(drill),
            Err(DealError::Step(step)) => drill.alternatives.truncate_steps(step - 1),
            Err(_) => break,
        }
    }
    None
}

/// Follows the pages for as long as each grows out of the one before.
///
/// Also gives the index of the page on which each task starts, and then that of the first page left.
async fn of_pages(start: Stack, pages: &[Page]) -> (Drill, Vec<usize>) {
    let mut steps = TaskBuilder { well: start, ..TaskBuilder::default() };
    for page in pages {
        yield_now().await;
        if steps.tasks.len() > Alternatives::MAX_STEPS || !steps.add_field(&page.stack) {
            break;
        }
        // A lone page may well show its piece without locking it.
        if let Some((kind, pose)) = if pages.len() == 1 { page.piece } else { page.locked() } {
            let piece = Piece::standard(kind);
            if !piece.fits(page.stack.board(), pose) {
                break;
            }
            steps.add_piece(kind, pose);
        }
        steps.page += 1;
    }
    steps.close();
    let is_low = |task: &&Task| task.shape.board().height() <= Drill::MAX_ROWS;
    let tasks = steps.tasks.iter().take_while(is_low).take(Alternatives::MAX_STEPS).copied();
    let drill = Drill::of_tasks(start, tasks);
    steps.first_pages.push(steps.page);
    (drill, steps.first_pages)
}

#[derive(Default)]
struct TaskBuilder {
    tasks: Vec<Task>,
    /// The index of the page in hand, and of the page on which each shape began.
    page: usize,
    first_pages: Vec<usize>,
    /// What those tasks leave, and the shape that is being gathered on it.
    well: Stack,
    shape: Stack,
}

impl TaskBuilder {
    fn drawn(&self) -> Stack {
        Stack::of_blocks(self.well.blocks().chain(self.shape.blocks()))
    }

    fn full_rows(&self) -> u8 {
        self.drawn().clear_rows().count()
    }

    /// Takes the cells that are new in a field as pieces. Returns false if they cannot be.
    fn add_field(&mut self, field: &Stack) -> bool {
        let drawn = self.drawn();
        let is_new = |&(x, y, _): &(i8, i8, Tint)| !drawn.board().is_blocked(x, y);
        let added = Stack::of_blocks(field.blocks().filter(is_new));
        let keeps_all = drawn.blocks().all(|(x, y, _)| field.board().is_blocked(x, y));
        // What is drawn after a whole perfect clear is another solution, not its sequel.
        let starts_over = self.tasks.len() == 1 && drawn.board().is_empty() && added != drawn;
        if !keeps_all || starts_over || added.blocks().any(|(.., tint)| tint == Tint::Grey) {
            return false;
        } else if !added.board().is_empty() {
            self.close();
            self.first_pages.push(self.page);
            self.shape = added;
            if self.full_rows() > 0 {
                self.close();
            }
        }
        true
    }

    fn add_piece(&mut self, kind: Tetromino, pose: Pose) {
        if self.shape.board().block_count() >= 4 * PIECES_IN_A_STEP {
            self.close();
        }
        if Piece::standard(kind).fits(self.drawn().board(), pose) {
            self.first_pages.extend(self.shape.board().is_empty().then_some(self.page));
            self.shape.fill(Piece::standard(kind), pose);
        }
        if self.full_rows() > 0 {
            self.close();
        }
    }

    /// Ends the step. It has a T-spin as its goal if its T can come last and make one.
    fn close(&mut self) {
        if self.shape.board().is_empty() {
            return;
        }
        let is_t = |x: i8, y: i8| self.shape.row(y)[x as usize] == Some(Tetromino::T.tint());
        let before = Stack::of_blocks(self.drawn().blocks().filter(|&(x, y, _)| !is_t(x, y)));
        let is_drawn =
            |pose: Pose| Piece::standard(Tetromino::T).cells(pose).all(|(x, y)| is_t(x, y));
        let spin = t_spins(before.board()).into_iter().find(|&(_, pose)| is_drawn(pose));
        let goal = spin.map(|(goal, _)| goal).filter(|goal| goal.rows == self.full_rows());
        let task = Task { shape: std::mem::take(&mut self.shape), aim: Aim::Shape(goal) };
        self.well = task.built_on(&self.well);
        self.tasks.push(task);
    }
}

/// Each way to clear rows with a T-spin, if no row is full yet.
fn t_spins(board: &Board) -> Vec<(Goal, Pose)> {
    let t = Piece::standard(Tetromino::T);
    let mut placements = Generator::default().placements(board, &Mobility::modern(t));
    placements.retain(|it| it.spin != Spin::None && { *board }.clear().count() == 0);
    let spins = placements.into_iter().map(|it| {
        let mut after = *board;
        after.lock(t.shape(it.pose.rotation), it.pose.x, it.pose.y);
        (Goal { spin: it.spin, rows: after.clear().count() }, it.pose)
    });
    spins.filter(|(goal, _)| goal.rows > 0).collect()
}

async fn of_field(start: Stack, queue: &[Tetromino]) -> Option<Drill> {
    let rows = Some(start.board().height() as u8).filter(|&rows| rows > 0)?;
    let drill = |task: Task, queue: &[Tetromino]| Drill {
        queue: queue.to_vec(),
        ..Drill::of_tasks(start, [task])
    };
    let clears = |heights: RangeInclusive<u8>| {
        let heights = Task::clear_heights(start.board()).filter(move |it| heights.contains(it));
        heights.map(|lines| drill(Task::without_shape(Aim::PerfectClear { lines }), queue))
    };
    let spins = t_spins(start.board()).into_iter().filter(|(goal, _)| goal.spin == Spin::Full);
    let spin = spins.max_by_key(|(goal, _)| goal.rows).map(|(goal, pose)| {
        let mut shape = Stack::default();
        shape.fill(Piece::standard(Tetromino::T), pose);
        drill(Task { shape, aim: Aim::Shape(Some(goal)) }, &[])
    });
    let dig = drill(Task::without_shape(Aim::Dig { rows }), queue);
    // Many fields allow a tall perfect clear by chance, so a spin is likelier to be meant.
    let drills = Vec::from_iter(clears(1..=4).chain(spin).chain(clears(5..=u8::MAX)).chain([dig]));
    for drill in drills {
        // A given queue is followed by random bags, so it must make a perfect clear by itself.
        let is_enough = queue.is_empty()
            || !matches!(drill.alternatives[0].task.aim, Aim::PerfectClear { .. })
            || matches!(Planner::new(&drill.alternatives).plan(queue).await, Plan::Found(_));
        if is_enough && let Some(drill) = as_far_as_possible(drill).await {
            return Some(drill);
        }
    }
    None
}
