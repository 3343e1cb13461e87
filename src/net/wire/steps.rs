//! Steps as a message holds them. The commands of fast play take four bytes each.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::session::Step;
use crate::sim::{MAX_SEATS, Tick};

const SEATS: u8 = MAX_SEATS as u8;
const COMMON: [&str; 11] =
    ["+left", "-left", "+right", "-right", "+soft", "-soft", "hard", "cw", "ccw", "flip", "hold"];

#[derive(Serialize, Deserialize)]
enum Packed {
    /// A place in [`COMMON`] times [`SEATS`], plus the seat.
    Common(Tick, u8),
    Other(Tick, u8, Option<String>),
}

pub(super) fn serialize<S: Serializer>(steps: &[Step], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(steps.iter().map(|Step { tick, seat, command }| {
        match COMMON.iter().position(|&word| command.as_deref() == Some(word)) {
            Some(word) if *seat < SEATS => Packed::Common(*tick, word as u8 * SEATS + seat),
            _ => Packed::Other(*tick, *seat, command.clone()),
        }
    }))
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<Step>, D::Error> {
    let unpack = |packed: Packed| match packed {
        Packed::Other(tick, seat, command) => Ok(Step { tick, seat, command }),
        Packed::Common(tick, both) => {
            let word = COMMON
                .get(usize::from(both / SEATS))
                .ok_or_else(|| Error::custom("no such word"))?;
            Ok(Step { tick, seat: both % SEATS, command: Some((*word).to_owned()) })
        }
    };
    Vec::deserialize(source)?.into_iter().map(unpack).collect()
}
