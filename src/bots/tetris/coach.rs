//! Hints, and the judging of moves for a review.

use super::bot::weights_for;
use super::search::{Budget, Search};
use super::weights::DEATH;
use super::{Bot, Choice, Level, Move, Situation};
use crate::bots::coach::{self, Judgement, Played};
use crate::bots::thinker::Thinker;
use crate::rules::tetris::{EventKind, Tetris};
use crate::sim::Seat;

/// Small enough to review a thousand pieces in about a second.
const BUDGET: Budget = Budget { depth: 4, width: 32 };
/// The worst that a position is shown to stand, so that a top-out does not flatten the graph.
const HOPELESS: i32 = -8000;
/// A move this close to the best is a matter of taste.
const TOLERANCE: i32 = 100;
const POINTS_PER_ROW: f32 = 100.0;

/// A thread that answers each situation with the start of a perfect clear, or else with the top
/// level's move.
pub(crate) fn hinter() -> Thinker<Situation, Option<Choice>> {
    let mut bot = Bot::new(Level::Master, 0);
    Thinker::spawn(move |situation: Situation| {
        // Waiting garbage would come in before a second piece.
        let is_in_time = |moves: &Vec<Choice>| situation.incoming == 0 || moves.len() == 1;
        let moves = super::perfect_clear::find(&situation).filter(is_in_time);
        moves.map(|moves| moves[0]).or_else(|| bot.choose(&situation))
    })
}

/// Compares each piece's place with the best, looking equally far ahead from both.
#[derive(Debug, Default)]
pub(crate) struct Coach {
    search: Search,
    /// How each well stood after its latest move.
    standings: [i32; 2],
    /// What each player saw when their piece arrived, and whether they have held since.
    arrivals: [Option<(Situation, bool)>; 2],
}

impl Coach {
    fn weigh(&mut self, seat: Seat, seen: &Situation, played: Choice) -> Option<Judgement<Move>> {
        let expected = if played.holds { seen.swapped()? } else { seen.queue[0] };
        // Practice can replace the queue under a falling piece.
        if expected != played.id {
            return None;
        }
        let (value, better, best) = self.compare(seen, played)?;
        let cost = (best - value).min(-HOPELESS);
        let is_mistake = cost > TOLERANCE && best > DEATH / 4;
        self.standings[seat.index()] = value.max(HOPELESS);
        let named = |choice: Choice| Move { choice, piece: seen.pieces[choice.id].clone() };
        Some(Judgement {
            seat,
            standing: (self.standings[0] - self.standings[1]) as f32 / POINTS_PER_ROW,
            cost: if is_mistake { cost as f32 / POINTS_PER_ROW } else { 0.0 },
            played: named(played),
            better: named(if is_mistake { better } else { played }),
        })
    }

    /// The value of the move played, the best move, and its value.
    fn compare(&mut self, situation: &Situation, played: Choice) -> Option<(i32, Choice, i32)> {
        let weights = weights_for(situation, Level::Master);
        let choices = self.search.choices(situation);
        let choices: Vec<(Choice, i32)> = choices.into_iter().map(|choice| (choice, 0)).collect();
        let (best, _) = self.search.best(situation, &choices, weights, BUDGET)?;
        let mut value = |choice: Choice| {
            let (_, value) = self.search.best(situation, &[(choice, 0)], weights, BUDGET)?;
            Some(value)
        };
        Some((value(played)?, best, value(best)?))
    }
}

impl coach::Coach<Tetris> for Coach {
    type Move = Move;

    fn judge(&mut self, played: &Played<'_, Tetris>) -> Option<Judgement<Move>> {
        let config = played.before.config();
        for (arrival, seat) in self.arrivals.iter_mut().zip([Seat(0), Seat(1)]) {
            let now = Situation::of(played.before, seat);
            let is_known = |(then, _): &(Situation, bool)| {
                now.as_ref().is_some_and(|now| (now.locked, now.board) == (then.locked, then.board))
            };
            if !arrival.as_ref().is_some_and(is_known) {
                *arrival = now.map(|now| (now, false));
            }
        }
        let mut judgement = None;
        for event in played.events.iter().filter(|event| config.is_human(event.seat)) {
            let arrival = &mut self.arrivals[event.seat.index()];
            match event.kind {
                EventKind::Held => arrival.iter_mut().for_each(|(_, held)| *held = true),
                // The player has edited the position, so it is not the one that was seen.
                EventKind::Painted(_) | EventKind::Wiped => *arrival = None,
                EventKind::Locked { id, pose, clear, .. } => {
                    let Some((situation, holds)) = arrival.take() else { continue };
                    let choice = Choice { holds, id, pose, spin: clear.spin };
                    judgement = self.weigh(event.seat, &situation, choice).or(judgement);
                }
                _ => {}
            }
        }
        judgement
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::bots::coach::{Review, review};
    use crate::rules::tetris::{Command, Config, Mode, Opponent, Spin};
    use crate::sim::{Rules, Timeline};

    fn play(game: &mut Timeline<Tetris>, seat: Seat, pieces: usize) {
        let mut bot = Bot::new(Level::Strong, 0);
        for _ in 0..pieces {
            let situation = Situation::of(game.state(), seat).unwrap();
            for command in situation.commands(&bot.choose(&situation).unwrap()).unwrap() {
                game.apply(seat, command).unwrap();
            }
            game.tick();
        }
    }

    fn reviewed(game: Timeline<Tetris>) -> Review<Move> {
        review(game, Coach::default(), |_| true, |_| ControlFlow::Continue(()))
    }

    fn t_slot(mode: Mode) -> Timeline<Tetris> {
        let mut config = Config::new(mode);
        config.board = "####....../###...####/####.#####/#########.".parse().unwrap();
        config.queue = config.pieces.read_queue("TOOSSZZ").unwrap();
        Timeline::new(config, 0)
    }

    #[test]
    fn a_hint_finds_the_t_spin() {
        let mut hinter = hinter();
        hinter.ask(Situation::of(t_slot(Mode::Marathon).state(), Seat(0)).unwrap());
        let hint = hinter.answer(true).flatten().unwrap();
        assert!(hint.spin == Spin::Full || hint.holds, "{hint:?} wastes the T");
    }

    #[test]
    fn a_spoilt_slot_is_the_costliest_move() {
        let mut game = t_slot(Mode::Marathon);
        game.apply(Seat(0), Command::HardDrop).unwrap();
        game.tick();
        play(&mut game, Seat(0), 20);
        let review = reviewed(game);
        let (index, worst) = &review.mistakes[0];
        assert_eq!((*index, worst.played.to_string().as_str()), (0, "T at 4-6"));
        assert!(worst.cost > 3.0 && worst.better != worst.played, "{worst:?}");
        assert_eq!(review.standings.len(), 21);
        assert!(review.standings[0].1 < review.standings[20].1);
    }

    #[test]
    fn the_coach_finds_no_fault_with_its_own_moves() {
        let mut game = Timeline::new(Config::new(Mode::Marathon), 1);
        let mut coach = Coach::default();
        for _ in 0..30 {
            let situation = Situation::of(game.state(), Seat(0)).unwrap();
            let any = coach.search.choices(&situation)[0];
            let (_, best, _) = coach.compare(&situation, any).unwrap();
            for command in situation.commands(&best).unwrap() {
                game.apply(Seat(0), command).unwrap();
            }
        }
        let review = reviewed(game);
        assert_eq!((review.standings.len(), review.mistakes.len()), (30, 0));
    }

    #[test]
    fn a_whole_game_of_classic_is_judged() {
        let mut game = Timeline::<Tetris>::new(Config::new(Mode::Classic), 0);
        while !game.state().is_over() {
            game.apply(Seat(0), Command::HardDrop).ok();
            game.tick();
        }
        let pieces = game.state().player(Seat(0)).stats().pieces as usize;
        let review = reviewed(game);
        assert_eq!((review.standings.len(), review.mistakes.len()), (pieces, 3));
        assert!(review.standings[0].1 > review.standings[pieces - 1].1);
    }

    #[test]
    fn both_people_are_judged_but_no_program() {
        for (opponent, judged) in [(Opponent::Human, 12), (Opponent::Cpu(1), 6)] {
            let mut config = Config::new(Mode::Versus);
            config.opponent = opponent;
            let mut game = Timeline::new(config, 0);
            for _ in 0..6 {
                game.apply(Seat(1), Command::HardDrop).unwrap();
                play(&mut game, Seat(0), 1);
            }
            let review = reviewed(game);
            assert_eq!(review.standings.len(), judged);
            if opponent == Opponent::Human {
                assert!(review.mistakes.iter().all(|(_, mistake)| mistake.seat == Seat(1)));
                assert!(review.standings[11].1 > 0.0);
            }
        }
    }
}
