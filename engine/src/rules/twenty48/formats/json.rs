//! The game as `replay --json` gives it.

use serde_json::json;

use crate::rules::twenty48::{EndReason, Game, Outcome};
use crate::sim::Seat;

#[doc(hidden)]
impl Game {
    /// Its part of `replay --json`.
    pub fn report(&self) -> impl serde::Serialize {
        let players = (0..).map(Seat).zip(self.players()).map(|(seat, player)| {
            let mut report =
                json!({ "score": player.score(), "turns_left": self.turns_left(seat) });
            if self.players().len() > 1 {
                let place =
                    |outcome: Outcome| 1 + u8::from(outcome.winner().is_some_and(|it| it != seat));
                report["place"] = json!(self.outcome().map(place));
            }
            report
        });
        let outcome = self.outcome().map(|outcome| match outcome {
            Outcome::Won(_) => "won",
            Outcome::Draw => "draw",
            Outcome::Finished => "finished",
            Outcome::Forfeit { .. } => "forfeit",
            Outcome::Resigned { .. } => "resigned",
        });
        json!({
            "board": self.board().to_rows(),
            "turn": self.turn().0,
            "winner": self.outcome().and_then(Outcome::winner).map(|seat| seat.0),
            "players": players.collect::<Vec<_>>(),
            "outcome": outcome,
            "ended_by": self.end_reason().map(EndReason::name),
            "goal": self.options().goal,
            "turns": self.options().turns,
            "moves": self.moves(),
            "newest": self.newest().map(|cell| [cell.row, cell.col]),
            "reached_2048": self.reached_goal(),
        })
    }
}
