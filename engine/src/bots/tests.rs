//! A browser runs jobs between frames, so every long search must come in many slices.

use std::pin::pin;
use std::task::{Context, Waker};

use super::myblock::{Fitter, Turning};
use super::tetris::drills::{Dealer, Exercise, Side};
use super::tetris::perfect_clear::Outlook;
use super::{tetris, twenty48};
use crate::rules::myblock::{MyBlock, Shape};
use crate::rules::tetris::{Config, Mode, Tetris};
use crate::rules::twenty48::{Game, Level, Options};
use crate::sim::{Rules, Seat};

#[track_caller]
fn assert_slices(least: usize, work: impl Future) {
    let (mut work, mut slices) = (pin!(work), 1);
    while work.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending() {
        slices += 1;
    }
    assert!(slices >= least, "only {slices} slices");
}

#[test]
fn tetris_searches_come_in_slices() {
    let game = Tetris::start(&Config::new(Mode::Practice), 1);
    let situation = tetris::Situation::of(&game, Seat(0)).unwrap();
    assert_slices(50, tetris::hint(&situation));
    assert_slices(1000, Outlook::of(&situation, None, &[]));
    assert_slices(3, Dealer::new(Exercise::SecondPerfectClear, Side::Both, 1).deal());
}

#[test]
fn the_2048_expert_searches_in_slices() {
    assert_slices(20, twenty48::find_cpu_move(&Game::start(&Options::default(), 1), Level::Expert));
}

#[test]
fn a_hard_list_is_fitted_in_slices() {
    let list = "1x1 1x2 1x7 2x1 2x1 2x2 2x2 3x1 5x1".split(' ');
    let houses: Vec<Shape> = list.map(|house| house.parse().unwrap()).collect();
    let mut fitter = Fitter::new(&MyBlock::new(10, 10).unwrap(), &houses, Turning::Never);
    assert_slices(50, fitter.find_next());
}
