//! The games of one folder, kept in the orders that the lists and the score tables need.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::ffi::{OsStr, OsString};
use std::sync::Arc;

use crate::store::{GameId, Measure, Placing, StoredGame};

/// The best result first. Of equal results the earlier leads.
type Rank = (u8, u64, i64, Reverse<GameId>, usize);
type Table = BTreeMap<Rank, Placing>;

#[derive(Default)]
pub(in crate::store) struct Index {
    by_name: HashMap<OsString, Arc<StoredGame>>,
    by_time: BTreeMap<(i64, GameId), Arc<StoredGame>>,
    /// By game, and then by table. A table may be empty.
    tables: BTreeMap<String, BTreeMap<String, Table>>,
}

impl Index {
    pub(in crate::store) fn get(&self, file_name: &OsStr) -> Option<&Arc<StoredGame>> {
        self.by_name.get(file_name)
    }

    pub(in crate::store) fn newest_first(&self) -> impl Iterator<Item = &Arc<StoredGame>> {
        self.by_time.values().rev()
    }

    pub(in crate::store) fn table(
        &self,
        game: &str,
        table: &str,
    ) -> impl Iterator<Item = &Placing> {
        let table = self.tables.get(game).and_then(|tables| tables.get(table));
        table.into_iter().flat_map(Table::values)
    }

    /// The game and the name of each table that has a result.
    pub(in crate::store) fn table_names(&self) -> Vec<(String, String)> {
        let mut names = Vec::new();
        for (game, tables) in &self.tables {
            let used = tables.iter().filter(|(_, table)| !table.is_empty());
            names.extend(used.map(|(name, _)| (game.clone(), name.clone())));
        }
        names
    }

    /// Adds, replaces or removes a game. Returns whether that made a difference.
    pub(super) fn set(&mut self, id: &GameId, new: Option<StoredGame>) -> bool {
        if self.get(id.name()).map(Arc::as_ref) == new.as_ref() {
            return false;
        }
        if let Some(old) = self.by_name.remove(id.name()) {
            self.by_time.remove(&(old.card.when, old.id.clone()));
            for placing in Placing::all_of(&old) {
                self.table_of(&placing).remove(&rank(&placing));
            }
        }
        if let Some(new) = new.map(Arc::new) {
            for placing in Placing::all_of(&new) {
                self.table_of(&placing).insert(rank(&placing), placing);
            }
            self.by_time.insert((new.card.when, new.id.clone()), new.clone());
            self.by_name.insert(id.name().to_owned(), new);
        }
        true
    }

    fn table_of(&mut self, placing: &Placing) -> &mut Table {
        let tables = self.tables.entry(placing.stored.card.game.clone()).or_default();
        tables.entry(placing.score().table.clone()).or_default()
    }
}

fn rank(placing: &Placing) -> Rank {
    let (score, stored) = (placing.score(), &placing.stored);
    let value = if score.measure == Measure::Points { !score.value } else { score.value };
    (score.measure as u8, value, stored.card.when, Reverse(stored.id.clone()), placing.index)
}
