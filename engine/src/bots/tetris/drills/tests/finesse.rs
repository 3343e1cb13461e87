//! The finesse drill.

use super::*;
use crate::bots::tetris::drills::finesse::{Finesse, Landing};

#[test]
fn the_route_that_finesse_shows_is_clean_and_one_more_key_is_a_fault() {
    let (weaknesses, mut seen) = (Weaknesses::default(), HashSet::new());
    let mut finesse = Finesse::new(1, &weaknesses);
    let handling =
        Handling { das: Tenths::of_ticks(1), arr: Tenths::of_ticks(0), ..Handling::default() };
    let start = Timeline::<Tetris>::new(config(handling), 1);
    let drop_after = |finesse: &Finesse, steps: &[FinesseKey]| {
        let mut game = start.clone();
        finesse.set_up().into_iter().for_each(|edit| game.apply(Seat(0), edit).unwrap());
        for step in steps {
            let (control, ticks) = match step {
                FinesseKey::Left | FinesseKey::HoldLeft => {
                    (Control::Left, 3 * u8::from(*step == FinesseKey::HoldLeft))
                }
                FinesseKey::Right | FinesseKey::HoldRight => {
                    (Control::Right, 3 * u8::from(*step == FinesseKey::HoldRight))
                }
                _ => {
                    let turn = if *step == FinesseKey::Clockwise {
                        Rotate::Clockwise
                    } else {
                        Rotate::CounterClockwise
                    };
                    game.apply(Seat(0), Command::Rotate(turn)).unwrap();
                    continue;
                }
            };
            game.apply(Seat(0), Command::Press(control)).unwrap();
            (0..ticks).for_each(|_| game.tick());
            game.apply(Seat(0), Command::Release(control)).unwrap();
        }
        game.apply(Seat(0), Command::HardDrop).unwrap();
        finesse.judge(game.events()).unwrap()
    };
    for _ in 0..1500 {
        let (Place { kind, rotation, x }, route) =
            (finesse.place(), Vec::from_iter(finesse.route(start.state().player(Seat(0))).steps()));
        if seen.insert((kind, rotation, x)) {
            let wasteful = [&[FinesseKey::Left, FinesseKey::Right], &route[..]].concat();
            assert_eq!(drop_after(&finesse, &wasteful), Landing::TooManyKeys);
            let short =
                if route.is_empty() { &[FinesseKey::Left] } else { &route[..route.len() - 1] };
            assert_eq!(drop_after(&finesse, short), Landing::WrongPlace);
            assert_eq!(drop_after(&finesse, &route), Landing::Clean);
        }
        finesse.next(&weaknesses);
    }
    assert_eq!((seen.len(), Place::all().count()), (162, 162));
}

#[test]
fn a_weak_place_comes_more_often_until_it_is_made_good() {
    let (mut weaknesses, weak) = (Weaknesses::default(), Place::all().nth(40).unwrap());
    let mut draws_after = |is_clean: bool| {
        let mut rng = Rng::new(2);
        weaknesses.note(weak, is_clean);
        (0..1620).filter(|_| weaknesses.draw(&mut rng) == weak).count()
    };
    let draws = [false, true, true].map(&mut draws_after);
    assert!(draws[0] > 100 && draws[1] > 40 && draws[1] < draws[0] && draws[2] < 20, "{draws:?}");
}
