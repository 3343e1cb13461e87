//! The game as `replay --json` prints it.

use serde_json::{Value, json};

use crate::rules::tetris::{Outcome, PieceId, Tetris};
use crate::sim::{Seat, Team};

#[doc(hidden)]
impl Tetris {
    /// Its part of `replay --json`.
    pub fn report(&self) -> impl serde::Serialize {
        let (outcome, winner) = match self.outcome() {
            None => (None, None),
            Some(Outcome::ToppedOut) => (Some("topped-out"), None),
            Some(Outcome::Finished) => (Some("finished"), None),
            Some(Outcome::Draw) => (Some("draw"), None),
            Some(Outcome::Won(seat)) => (Some("won"), Some(seat.0)),
        };
        json!({
            "mode": self.config().mode.name(),
            "outcome": outcome,
            "winner": winner,
            "players": self.seats().map(|seat| describe(self, seat)).collect::<Vec<_>>(),
        })
    }
}

fn describe(game: &Tetris, seat: Seat) -> Value {
    let player = game.player(seat);
    let name = |id: PieceId| player.pieces()[id].name();
    let rows = |text: String| text.split_terminator('/').map(Value::from).collect::<Vec<_>>();
    let piece = player.falling().map(|falling| {
        let cells: Vec<(i8, i8)> = player.pieces()[falling.id].cells(falling.pose).collect();
        json!({ "name": name(falling.id), "cells": cells })
    });
    let stats = player.stats();
    let mut report = json!({
        "score": player.score(),
        "lines": player.lines(),
        "level": player.level(),
        "board": rows(player.board().to_string()),
        "colours": rows(player.stack().to_string()),
        "piece": piece,
        "hold": player.hold().map(name),
        "next": player.next().iter().copied().map(name).collect::<Vec<_>>(),
        "incoming": player.incoming(),
        "pieces": stats.pieces,
        "keys": stats.keys,
        "attack": stats.attack,
        "finesse_faults": stats.finesse_faults,
        "drought": stats.drought(),
        "longest_drought": stats.longest_drought(),
        "fumen": player.fumen().ok(),
    });
    if game.players().len() > 1 {
        report["place"] = json!(game.place_of(seat));
        report["team"] = json!(game.config().team(seat).map(Team::number));
        report["wins"] = json!(game.wins_of(seat));
        report["target"] = json!(game.target_of(seat).map(|seat| seat.0));
    }
    report
}
