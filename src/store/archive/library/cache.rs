//! The replays' cards in one file, so that a start reads only the replays that have changed.
//!
//! It holds nothing that the replays do not. One that is damaged, or from another release, is
//! ignored and made again.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use jiff::Timestamp;

use crate::host::{Action, Change, Failure, yield_now};
use crate::sim::{MAX_BYTES, MAX_SEATS, Names, Seat, Tick};
use crate::store::{Card, Daily, GameId, Home, Origin, Score, StoredGame};

const FILE: &str = "cache/replays.bin";
/// Raise the number when an [`Entry`] changes.
const FORMAT: &str = concat!("blockparty cache 1 ", env!("CARGO_PKG_VERSION"), "\n");

/// A file's name, length and time, whether it has a card, its players' names, and the card.
type Entry = (String, u64, (i64, i32), bool, [String; MAX_SEATS], CardFields);
/// Postcard cannot read a [`Card`], which leaves out the fields that are empty.
type CardFields = ([String; 3], i64, Tick, bool, Vec<Score>, Option<Origin>, Option<Daily>);

/// `None` for a file that must be read again anyway.
fn entry_of(game: &StoredGame) -> Option<Entry> {
    let (name, time) = (game.id.name().to_str()?.to_owned(), game.modified?);
    let names = std::array::from_fn(|seat| game.names.get(Seat(seat as u8)).unwrap_or("").into());
    let time = (time.as_second(), time.subsec_nanosecond());
    let has_card = game.has_card;
    let Card { game: rules, title, detail, when, ticks, pinned, scores, origin, daily } =
        game.card.clone();
    let card = ([rules, title, detail], when, ticks, pinned, scores, origin, daily);
    Some((name, game.bytes, time, has_card, names, card))
}

fn game_of((name, bytes, time, has_card, players, card): Entry, folder: &Path) -> StoredGame {
    let ([game, title, detail], when, ticks, pinned, scores, origin, daily) = card;
    let card = Card { game, title, detail, when, ticks, pinned, scores, origin, daily };
    let mut names = Names::default();
    let named = players.iter().zip(0..).filter(|(name, _)| !name.is_empty());
    named.for_each(|(name, seat)| names.set(Seat(seat), name));
    let modified = Timestamp::new(time.0, time.1).ok();
    StoredGame { id: GameId(folder.join(name)), card, bytes, modified, has_card, names }
}

/// The games as they were when the file was written.
pub(super) fn read(home: &Home, folder: &Path) -> impl Iterator<Item = StoredGame> {
    let mut bytes = home.storage.read(&home.path(FILE), MAX_BYTES).unwrap_or_default();
    let body = bytes.split_last_chunk().and_then(|(body, sum)| {
        let is_whole =
            body.starts_with(FORMAT.as_bytes()) && rawzip::crc32(body).to_le_bytes() == *sum;
        is_whole.then_some(body.len())
    });
    bytes.truncate(body.unwrap_or(0));
    let mut at = FORMAT.len();
    std::iter::from_fn(move || {
        let (entry, rest) = postcard::take_from_bytes(bytes.get(at..)?).ok()?;
        at = bytes.len() - rest.len();
        Some(game_of(entry, folder))
    })
}

pub(super) async fn write(home: &Home, games: &[Arc<StoredGame>]) {
    let mut bytes = FORMAT.as_bytes().to_vec();
    for slice in games.chunks(super::GAMES_PER_SLICE) {
        for entry in slice.iter().filter_map(|game| entry_of(game)) {
            bytes = postcard::to_extend(&entry, bytes).expect("a vector takes any bytes");
        }
        yield_now().await;
    }
    bytes.extend(rawzip::crc32(&bytes).to_le_bytes());
    let action = Action::Write(LazyLock::new(Box::new(|| bytes)));
    // A failure loses nothing, so it is neither shown nor tried again.
    home.change([Change { path: home.path(FILE), action, failure: Some(Failure::default()) }]);
}
