//! Follows a game's chances of a perfect clear from piece to piece, off the frame's thread.

use super::{MAX_PIECES, Outlook, Plan, Puzzle};
use crate::bots::tetris::{PieceMove, Situation};
use crate::host::{Job, Jobs};
use crate::rules::tetris::{Board, Tetris, Tetromino};
use crate::sim::{RewindPoint, Rules, Seat, Timeline};

/// What players aim for. A higher perfect clear is often open only in theory.
const USUAL_LINES: u8 = 4;

/// The position in which a perfect clear could still have been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loss {
    /// The piece that was in play, counted from 1.
    pub piece: u32,
    pub point: RewindPoint,
}

/// What the player saw as a piece arrived, or after a hold.
struct Moment {
    situation: Situation,
    /// What the open bag holds after the previews, if that is where the next pieces come from.
    bag: Option<Vec<Tetromino>>,
    /// The rest of an open plan that led here.
    so_far: Vec<PieceMove>,
    point: RewindPoint,
    /// Whether an edit led here, and not a move.
    follows_edit: bool,
    /// `None` until it has been worked out.
    outlook: Option<Outlook>,
}

impl Moment {
    /// The rest of its plan, if `next` is where its first move leads.
    fn followed_to(&self, next: &Situation) -> Option<Plan> {
        let &Plan { lines, ref moves, chance } = self.outlook.as_ref()?.plan()?;
        let (&first, rest) = moves.split_first()?;
        let mut board = self.situation.board;
        let plan = if first.holds {
            let moves = [&[PieceMove { holds: false, ..first }], rest].concat();
            (next.locked == self.situation.locked).then_some(Plan { lines, moves, chance })?
        } else {
            let shape = self.situation.pieces[first.id].shape(first.pose.rotation);
            board.lock(shape, first.pose.x, first.pose.y);
            let plan = Plan { lines: lines - board.clear().count(), moves: rest.to_vec(), chance };
            (next.locked == self.situation.locked + 1).then_some(plan)?
        };
        let is_on_course = next.board == board && next.route(plan.moves.first()?).is_some();
        is_on_course.then_some(plan)
    }

    fn lines(&self) -> Option<u8> {
        Some(self.outlook.as_ref()?.plan()?.lines)
    }

    /// How many pieces will have locked when its perfect clear is made.
    fn finish(&self) -> Option<u32> {
        let Situation { board, locked, .. } = &self.situation;
        Some(locked + Puzzle::new(board, self.lines()?).ok()?.pieces() as u32)
    }

    fn is_certain(&self) -> bool {
        matches!(self.outlook, Some(Outlook::Certain(_)))
    }
}

/// The outlook of the first seat, now and for the last few pieces.
#[derive(Default)]
pub struct Tracker {
    search: Job<(Situation, Outlook)>,
    /// Oldest first.
    moments: Vec<Moment>,
}

impl Tracker {
    /// Starts with the last pieces of a game that is resumed or taken over.
    pub fn of(timeline: &Timeline<Tetris>) -> Self {
        let (mut tracker, mut game) = (Self::default(), timeline.clone());
        game.seek_move(timeline.moves_begun().saturating_sub(MAX_PIECES + 1));
        while game.commands_played() < timeline.commands_played() {
            tracker.observe(game.state());
            game.advance_command();
        }
        tracker.observe(timeline.state());
        tracker
    }

    /// Takes note of the position, whether play, an edit or an undo led to it.
    pub fn observe(&mut self, game: &Tetris) {
        let Some(situation) = Situation::of(game, Seat(0)) else { return };
        let (player, locked) = (game.player(Seat(0)), situation.locked);
        let is_being_edited = game.move_number().is_none();
        let point = match is_being_edited {
            true => RewindPoint::Before(player.moves_and_edits()),
            false => RewindPoint::StartOf(player.moves_and_edits()),
        };
        let (bag, so_far) = (player.left_in_bag(), Vec::new());
        let mut now = Moment { situation, bag, so_far, point, follows_edit: false, outlook: None };
        let is_same = |moment: &Moment| moment.situation.is_like(&now.situation);
        let same = self.moments.iter().rposition(is_same);
        if let Some(same) = same.and_then(|index| self.moments.drain(index..).next()) {
            (now.outlook, now.follows_edit) = (same.outlook, same.follows_edit);
        } else if let Some(last) = self.moments.last()
            && is_being_edited
            && last.situation.locked == locked
        {
            now.follows_edit = true;
            // A brush changes one cell at a time. More is a new position, which has no past.
            if changed_cells(&last.situation.board, &now.situation.board) > 1 {
                self.moments.clear();
            }
            self.moments.pop_if(|last| last.follows_edit);
        }
        self.moments.retain(|moment| {
            let is_earlier = moment.situation.locked < locked
                || moment.situation.locked == locked
                    && (now.follows_edit || !now.situation.can_hold);
            is_earlier && moment.situation.locked + MAX_PIECES as u32 >= locked
        });
        // A certain plan that is being followed stays, though a search might find another first.
        // An open one stays unless the search finds a likelier one.
        if let (None, Some(last)) = (&now.outlook, self.moments.last())
            && !now.follows_edit
            && let Some(plan) = last.followed_to(&now.situation)
        {
            match last.is_certain() {
                true => now.outlook = Some(Outlook::Certain(plan)),
                false => now.so_far = plan.moves,
            }
        }
        self.moments.push(now);
    }

    /// Collects the results of searches, and starts further ones.
    pub fn think(&mut self, jobs: &dyn Jobs) {
        while let Some(open) = self.moments.iter().rfind(|moment| moment.outlook.is_none()) {
            if !self.search.is_running() {
                let (situation, bag, so_far) =
                    (open.situation.clone(), open.bag.clone(), open.so_far.clone());
                self.search = Job::start(jobs, async move {
                    let outlook = Outlook::of(&situation, bag.as_deref(), &so_far).await;
                    (situation, outlook)
                });
            }
            let Some(result) = self.search.poll() else { return };
            let (asked, outlook) = result.unwrap_or((open.situation.clone(), Outlook::Unknown));
            if let Some(moment) = self.moments.iter_mut().find(|it| it.situation.is_like(&asked)) {
                moment.outlook = Some(outlook);
            }
        }
    }

    /// The outlook now, once it is known.
    pub fn outlook(&self) -> Option<&Outlook> {
        self.moments.last()?.outlook.as_ref()
    }

    /// The last that was known, to show while the next is worked out.
    pub fn latest_outlook(&self) -> Option<&Outlook> {
        self.moments.iter().rev().find_map(|moment| moment.outlook.as_ref())
    }

    /// Where a perfect clear was last lost: a certain one, or else an open one of the usual
    /// height, or else any. What came before the well was last empty does not count.
    pub fn loss(&self) -> Option<Loss> {
        let known = self.moments.iter().take_while(|moment| moment.outlook.is_some()).count();
        let moments = &self.moments[..known];
        let is_fresh =
            |moment: &Moment| moment.situation.board.is_empty() && moment.situation.can_hold;
        let moments = &moments[moments.iter().rposition(is_fresh).unwrap_or(0)..];
        // Only a move loses one, so each run of play between two edits is judged by itself.
        let runs = moments.chunk_by(|_, next| !next.follows_edit).rev();
        let before = runs
            .take_while(|run| !run.last().is_some_and(Moment::is_certain))
            .find_map(last_chance)?;
        Some(Loss { piece: before.situation.locked + 1, point: before.point })
    }
}

/// The moment before the move that lost a perfect clear.
fn last_chance(run: &[Moment]) -> Option<&Moment> {
    let closes = |[before, after]: &&[Moment; 2]| {
        before.finish().is_some_and(|finish| after.finish().is_none_or(|later| later > finish))
    };
    let closed = || run.array_windows().filter(closes).map(|[before, _]| before);
    (run.iter().rfind(|moment| moment.is_certain()))
        .or_else(|| closed().rfind(|moment| moment.lines() <= Some(USUAL_LINES)))
        .or_else(|| closed().next_back())
}

fn changed_cells(one: &Board, other: &Board) -> u32 {
    (0..one.height().max(other.height())).map(|y| (one.row(y) ^ other.row(y)).count_ones()).sum()
}
