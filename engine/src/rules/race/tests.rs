//! A race against the plain games that it is made of.

use super::*;
use crate::rules::myblock::survey::{Command as SurveyCommand, Mark, Survey};
use crate::rules::tetris::Tetris;
use crate::sim::{LineError, Record, Rng};

/// One hard drop clears the one row that is needed.
const SHORT: &str = "game tetris-race\nmode sprint\nlines 1\nboard ###....###\nqueue I";

fn load<R: Raced>(text: &str) -> Result<Timeline<Race<R>>, LineError> {
    Timeline::load(format!("blockparty record 2\n{text}\n").parse::<Record<Race<R>>>()?)
}

fn places<R: Raced>(race: &Race<R>) -> Vec<u8> {
    race.seats().map(|seat| race.place(seat)).collect()
}

#[test]
fn racers_are_placed_by_time_and_those_still_racing_are_cut_off() {
    let race = load::<Tetris>(&format!(
        "{SHORT}\nracers 4\n0 1 cw\n5 2 hard\n9 0 hard\n9 3 retire\n3000 end"
    ));
    let (race, winner) = (race.unwrap().state().clone(), Seat(2));
    assert_eq!((places(&race), race.winner()), (vec![2, 3, 1, 3], Some(winner)));
    assert_eq!(race.now(), race.time(winner).unwrap() + Tetris::TIME_TO_FINISH);
}

#[test]
fn a_racer_who_is_stopped_comes_before_one_who_went_out_with_more_done() {
    let start = "game tetris-race\nmode sprint\nboard ###....###\nqueue I\nracers 3";
    let race = load::<Tetris>(&format!(
        "{start}\n0 0 hard\n0 2 hard\n5 0 retire\n6 1 stop\n6 2 stop\n9 end"
    ));
    let race = race.unwrap().state().clone();
    assert_eq!((places(&race), race.winner()), (vec![3, 2, 1], Some(Seat(2))));
}

#[test]
fn a_dead_heat_is_a_draw_in_either_order() {
    for commands in ["5 0 hard\n5 1 hard", "5 1 hard\n5 0 hard"] {
        let race = load::<Tetris>(&format!("{SHORT}\nracers 2\n{commands}\n99 end")).unwrap();
        assert!(race.state().is_over());
        assert_eq!((places(race.state()), race.state().winner()), (vec![1, 1], None));
    }
}

#[test]
fn options_that_make_no_race_are_refused_with_their_line() {
    for (line, cause) in [("mode marathon", "Sprint or Dig"), ("racers 9\nmode dig", "1 to 8")] {
        let error = load::<Tetris>(&format!("game tetris-race\n{line}")).unwrap_err();
        assert!(error.line() == Some(3) && error.to_string().contains(cause), "{error}");
    }
    assert!(load::<Tetris>(&format!("{SHORT}\nracers 2\nto-beat 60")).is_err());
}

#[test]
fn undo_takes_back_a_mark_but_not_the_time_and_guessing_earns_no_place() {
    let mut race = load::<Survey>("game survey-race\nracers 3").unwrap();
    let puzzle = *race.state().lane(Seat(0)).board.puzzle();
    let built = |cells| RaceCommand::Play(SurveyCommand::new(Mark::Built, cells));
    let right = puzzle.solution() & puzzle.hidden();
    for seat in [Seat(0), Seat(1)] {
        race.apply(seat, built(puzzle.hidden() - right)).unwrap();
    }
    race.tick();
    race.apply(Seat(0), RaceCommand::Undo).unwrap();
    assert!(race.apply(Seat(0), RaceCommand::Undo).is_err());
    race.apply(Seat(0), built(right)).unwrap();
    race.tick_until(9999);
    assert_eq!((race.state().time(Seat(0)), places(race.state())), (Some(1), vec![1, 3, 2]));
    assert_eq!(game_of_racer(&race, Seat(0)).state(), &race.state().lane(Seat(0)).board);
}

#[test]
fn each_board_is_the_plain_game_of_its_racers_commands() {
    const WORDS: [&str; 8] = ["+left", "-left", "+right", "-right", "cw", "hold", "hard", "undo"];
    for seed in 0..40 {
        let (mut rng, racers) = (Rng::new(seed), 1 + seed % 8);
        let mode = ["sprint", "dig"][seed as usize % 2];
        let header = format!("game tetris-race\nmode {mode}\nseed {seed}\nracers {racers}");
        let mut race = load::<Tetris>(&header).unwrap();
        let mut plain = vec![Timeline::<Tetris>::new(race.config().game.clone(), seed); 8];
        for _ in 0..600 {
            let seat = Seat((rng.next_u64() % racers) as u8);
            let word = WORDS[rng.next_u64() as usize % WORDS.len()];
            let alone = word.parse().map(|command| plain[seat.index()].apply(Seat(0), command));
            let is_accepted = alone.is_ok_and(|outcome| outcome.is_ok());
            assert_eq!(race.apply(seat, word.parse().unwrap()).is_ok(), is_accepted);
            race.tick();
            plain.iter_mut().for_each(Timeline::tick);
        }
        for seat in race.state().seats() {
            assert_eq!(&race.state().lane(seat).board, plain[seat.index()].state());
            assert_eq!(game_of_racer(&race, seat).state(), plain[seat.index()].state());
        }
        let again = Timeline::<Race<Tetris>>::load(race.record().to_string().parse().unwrap());
        assert_eq!(again.unwrap().state(), race.state());
    }
}
