//! A finished game's ranks in the score tables.

use super::{Game, NAMES, Outcome};
use crate::sim::{Seat, Timeline};
use crate::store::{Archive, GameId, Score};

/// A score's rank in its table.
#[derive(Clone)]
pub(crate) struct Standing {
    /// From 0.
    pub(crate) rank: usize,
    /// The best result before this game.
    pub(crate) leader: Option<Score>,
}

/// A game that has ended and been archived.
#[derive(Clone)]
pub(crate) struct Ending {
    pub(crate) outcome: Outcome,
    /// For each of the outcome's scores. Empty until the replays have been read.
    pub(crate) standings: Vec<Standing>,
    pub(crate) replay: Option<GameId>,
    pub(crate) has_next_round: bool,
}

/// The outcome of a finished game, with the scores that count and their players' names.
pub(super) fn signed_outcome<G: Game>(timeline: &Timeline<G>) -> Outcome {
    let (mut outcome, marks) = (G::outcome(timeline), timeline.marks());
    if marks.assisted || (marks.rewound && !G::UNDO_IS_FREE) {
        outcome.scores.clear();
    }
    for score in &mut outcome.scores {
        let unnamed = NAMES[usize::from(score.seat).min(NAMES.len() - 1)].default_text();
        timeline.names().get(Seat(score.seat)).unwrap_or(unnamed).clone_into(&mut score.name);
    }
    outcome
}

/// Ranks a game's scores among those of all replays but its own.
pub(super) fn rank(game: &str, ending: &Ending, archive: &Archive) -> Vec<Standing> {
    let scores = &ending.outcome.scores;
    let own = ending.replay.as_ref();
    let standing = |score: &Score| {
        let mut table = archive.table(game, &score.table);
        table.retain(|other| own != Some(&other.stored.id));
        let ahead = table.iter().filter(|other| other.score().rank(score).is_le()).count();
        let rivals = scores.iter().filter(|it| it.table == score.table && it.rank(score).is_lt());
        Standing {
            rank: ahead + rivals.count(),
            leader: table.first().map(|it| it.score().clone()),
        }
    };
    scores.iter().map(standing).collect()
}
