//! The protocol's messages, as JSON.
//!
//! Real bots are lax about the fields that we have no use for, and that must not cost them a game.
//! So only the fields that we need are read.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Forfeit;
use crate::host::MAX_LINE;
use crate::sim::excerpt;

/// What we send.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Request {
    Rules {
        randomizer: &'static str,
    },
    Start {
        hold: Option<&'static str>,
        queue: Vec<&'static str>,
        combo: u32,
        back_to_back: bool,
        board: Vec<Vec<Option<char>>>,
        randomizer: Randomizer,
    },
    Suggest,
    Play {
        r#move: Move,
    },
    NewPiece {
        piece: &'static str,
    },
    Stop,
    Quit,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Randomizer {
    SevenBag { bag_state: Vec<&'static str> },
    Unknown,
}

/// What a bot sends.
pub(super) enum Reply {
    /// Its name and version.
    Info(String),
    Ready,
    Suggestion(Vec<Move>),
}

/// The protocol lets a bot use words that we do not know, so they are kept as they came.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Move {
    pub(super) location: Location,
    pub(super) spin: Value,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Location {
    pub(super) r#type: Value,
    pub(super) orientation: Value,
    pub(super) x: i32,
    pub(super) y: i32,
}

/// A string as it is, and any other value as JSON.
pub(super) fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// `None` for a line that is to be ignored: a blank one, or a message that we do not know.
pub(super) fn parse(line: &[u8]) -> Result<Option<Reply>, Forfeit> {
    if line.len() == MAX_LINE {
        return Err(Forfeit::Garbled(format!("a message is longer than {MAX_LINE} bytes")));
    }
    let line = String::from_utf8_lossy(line);
    let line: &str = line.trim_start_matches('\u{feff}').trim();
    if line.is_empty() {
        return Ok(None);
    }
    let garbled = |cause: String| {
        let start = excerpt(line);
        let rest = if start.len() < line.len() { "…" } else { "" };
        Forfeit::Garbled(format!("{cause} in {start:?}{rest}"))
    };
    let message: Value = serde_json::from_str(line).map_err(|it| garbled(it.to_string()))?;
    Ok(Some(match message["type"].as_str() {
        Some("info") => {
            Reply::Info(format!("{} {}", text(&message["name"]), text(&message["version"])))
        }
        Some("ready") => Reply::Ready,
        Some("suggestion") => {
            let moves =
                message.get("moves").ok_or_else(|| garbled("missing field `moves`".into()))?;
            Reply::Suggestion(Vec::deserialize(moves).map_err(|it| garbled(it.to_string()))?)
        }
        Some("error") => return Err(Forfeit::Refused),
        Some(_) => return Ok(None),
        None => return Err(garbled("missing field `type`".into())),
    }))
}
