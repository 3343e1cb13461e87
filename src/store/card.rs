//! A stored game's metadata, its "card", which the lists show without replaying the game.
//!
//! The card is a comment line in the game's own record. One atomic write therefore keeps a
//! score and its replay together, and no file is shared between two processes.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::sim::Tick;

const PREFIX: &str = "# card ";
const VERSION: &str = "1";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Card {
    /// The game's `Rules::NAME`.
    pub(crate) game: String,
    /// Its mode or size.
    pub(crate) title: String,
    /// How far it got.
    pub(crate) detail: String,
    /// When it was last played, in milliseconds since 1970.
    pub(crate) when: i64,
    pub(crate) ticks: Tick,
    pub(crate) pinned: bool,
    /// Empty for a game that was unfinished, rewound or assisted.
    pub(crate) scores: Vec<Score>,
    /// `None` on the cards of early releases: see `StoredGame::origin`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) origin: Option<Origin>,
    /// `None` for any other game, and on the cards of early releases.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) daily: Option<Daily>,
}

/// The state of a daily puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Daily {
    /// Such as `2027-01-31`.
    pub(crate) date: String,
    pub(crate) solved: bool,
}

/// Which part of a game was played locally. It is on the card because the record itself is
/// the same for everyone in a room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Origin {
    /// The seats of the local players. Empty for a game that was only watched.
    pub(crate) seats: Vec<u8>,
    pub(crate) online: bool,
    /// The first move that was played here, from 0. Earlier ones came from a replay.
    #[serde(rename = "from")]
    pub(crate) first_move: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Measure {
    /// More is better.
    Points,
    /// In ticks; fewer is better.
    Time,
    /// Fewer is better.
    Moves,
}

/// One player's result, for one table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Score {
    /// Results compete when their tables have the same name, so a name never changes. It tells
    /// apart whatever changes the difficulty, as in `Sprint` or `Solo 5×5 chain`.
    pub(crate) table: String,
    pub(crate) measure: Measure,
    pub(crate) value: u64,
    pub(crate) name: String,
    pub(crate) seat: u8,
}

impl Score {
    pub(crate) fn new(table: String, measure: Measure, value: u64, seat: crate::sim::Seat) -> Self {
        Self { table, measure, value, name: String::new(), seat: seat.0 }
    }

    /// The better result first.
    pub(crate) fn rank(&self, other: &Self) -> Ordering {
        match self.measure {
            Measure::Points => other.value.cmp(&self.value),
            Measure::Time | Measure::Moves => self.value.cmp(&other.value),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum CardError {
    #[error("its card is from a newer Block Party")]
    Newer,
    #[error("its card is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
}

fn card_line(line: &str) -> Option<&str> {
    let (start, rest) = line.trim_start().split_at_checked(PREFIX.len())?;
    start.eq_ignore_ascii_case(PREFIX).then_some(rest)
}

impl Card {
    /// Whether the game had no local player.
    pub(crate) fn is_watched(&self) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.seats.is_empty())
    }

    /// `None` for a record without a card, as one written by hand or by `--record`.
    pub(super) fn read(record: &str) -> Result<Option<Self>, CardError> {
        let Some(line) = record.lines().find_map(card_line) else { return Ok(None) };
        let (version, json) = line.split_once(' ').unwrap_or((VERSION, line));
        if version != VERSION && version.parse::<u32>().is_ok() {
            return Err(CardError::Newer);
        }
        Ok(Some(serde_json::from_str(json)?))
    }

    /// The lines of a record, without its card.
    pub(super) fn other_lines(record: &str) -> impl Iterator<Item = &str> {
        record.lines().filter(|line| card_line(line).is_none())
    }

    /// The record with this card as its second line, in place of any other.
    pub(super) fn attach(&self, record: &str) -> String {
        let json = serde_json::to_string(self).unwrap_or_default();
        let card = format!("{PREFIX}{VERSION} {json}");
        let mut lines = Self::other_lines(record);
        let mut text = String::with_capacity(record.len() + card.len() + 2);
        for line in lines.next().into_iter().chain([card.as_str()]).chain(lines) {
            text.extend([line, "\n"]);
        }
        text
    }
}
