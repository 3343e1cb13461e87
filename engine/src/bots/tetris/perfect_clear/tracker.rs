//! Follows a game's chances of a perfect clear from piece to piece, off the frame's thread.

use super::{MAX_PIECES, Outlook, Plan, Puzzle};
use crate::bots::tetris::{PieceMove, Situation};
use crate::host::{Job, Jobs};
use crate::rules::tetris::{Tetris, Tetromino};
use crate::sim::{Rules, Seat};

/// What players aim for. A higher perfect clear is often open only in theory.
const USUAL_LINES: u8 = 4;

/// The position in which a perfect clear could still have been made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loss {
    /// The piece that was in play, counted from 1.
    pub piece: u32,
    /// Its [`Rules::move_number`].
    pub move_number: u32,
}

/// What the player saw as a piece arrived, or after a hold.
struct Moment {
    situation: Situation,
    /// What the open bag holds after the previews, if that is where the next pieces come from.
    bag: Option<Vec<Tetromino>>,
    /// The rest of an open plan that led here.
    so_far: Vec<PieceMove>,
    /// `None` in the middle of an edit.
    move_number: Option<u32>,
    /// `None` until it has been worked out.
    outlook: Option<Outlook>,
}

impl Moment {
    /// Every move that placed no piece was an edit.
    fn edits(&self) -> Option<u32> {
        Some(self.move_number? - self.situation.locked)
    }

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
    /// Oldest first. An edit starts them afresh.
    moments: Vec<Moment>,
}

impl Tracker {
    /// Takes note of the position, whether play, an edit or an undo led to it.
    pub fn observe(&mut self, game: &Tetris) {
        let Some(situation) = Situation::of(game, Seat(0)) else { return };
        let (bag, move_number) = (game.player(Seat(0)).left_in_bag(), game.move_number());
        let mut now = Moment { situation, bag, so_far: Vec::new(), move_number, outlook: None };
        let is_same = |moment: &Moment| moment.situation.is_like(&now.situation);
        if let Some(index) = self.moments.iter().rposition(is_same) {
            now.outlook = self.moments.drain(index..).next().and_then(|same| same.outlook);
        }
        let locked = now.situation.locked;
        self.moments.retain(|moment| {
            let is_earlier = moment.situation.locked < locked
                || moment.situation.locked == locked && !now.situation.can_hold;
            let is_recent = moment.situation.locked + MAX_PIECES as u32 >= locked;
            is_earlier && is_recent && now.edits().is_some() && moment.edits() == now.edits()
        });
        // A certain plan that is being followed stays, though a search might find another first.
        // An open one stays unless the search finds a likelier one.
        if let (None, Some(last)) = (&now.outlook, self.moments.last())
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
        if moments.last()?.is_certain() {
            return None;
        }
        let closes = |[before, after]: &&[Moment; 2]| {
            before.finish().is_some_and(|finish| after.finish().is_none_or(|later| later > finish))
        };
        let closed = || moments.array_windows().filter(closes).map(|[before, _]| before);
        let before = (moments.iter().rfind(|moment| moment.is_certain()))
            .or_else(|| closed().rfind(|moment| moment.lines() <= Some(USUAL_LINES)))
            .or_else(|| closed().next_back())?;
        Some(Loss { piece: before.situation.locked + 1, move_number: before.move_number? })
    }
}
