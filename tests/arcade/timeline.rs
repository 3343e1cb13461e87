//! The timeline against the plainest way to play a record: from the start, every time.

use blockparty::sim::{Config, Entry, Record, Rules, Seat, Tick, Timeline};

use super::Dice;
use super::frozen::{self, for_game};

fn plainly<R: Rules>(
    config: &R::Config,
    seed: u64,
    entries: &[Entry<R::Command>],
    until: Tick,
) -> R {
    let (mut state, mut events) = (R::start(config, seed), Vec::new());
    let mut entries = entries.iter().peekable();
    for tick in 0..=until {
        while let Some(entry) = entries.next_if(|entry| entry.tick == tick) {
            state.apply(entry.seat, &entry.command, &mut events).unwrap();
        }
        if R::REAL_TIME && tick < until {
            state.tick(&mut events);
        }
    }
    state
}

fn reloaded<R: Rules>(timeline: &Timeline<R>) -> Timeline<R> {
    Timeline::load(timeline.record().to_string().parse().unwrap()).unwrap()
}

#[test]
fn resuming_at_any_tick_equals_unbroken_play() {
    fn check<R: Rules>(name: &str, text: &str) {
        let record: Record<R> = text.parse().unwrap();
        let whole = Timeline::load(record.clone()).unwrap();
        let mut dice = Dice::new(record.end().into());
        // A resignation is the last step of a record, and not among its commands.
        let resigner = text.lines().find_map(|it| it.strip_suffix(" resign")?.split(' ').nth(1));
        for _ in 0..8 {
            let tick = dice.below(whole.end() as usize + usize::from(resigner.is_none())) as Tick;
            let mut cut = whole.clone();
            cut.seek(tick);
            let expected: R = plainly(record.config(), record.seed(), record.entries(), tick);
            assert_eq!(*cut.state(), expected, "{name} at {tick}");
            let mut resumed = reloaded(&cut);
            for entry in &record.entries()[cut.entries().len()..] {
                (resumed.now()..entry.tick).for_each(|_| resumed.tick());
                resumed.apply(entry.seat, entry.command.clone()).unwrap();
            }
            (resumed.now()..whole.end()).for_each(|_| resumed.tick());
            if let Some(seat) = resigner {
                resumed.resign(Seat(seat.parse().unwrap())).unwrap();
            }
            assert_eq!(resumed.state(), whole.state(), "{name} from {tick}");
        }
    }
    for (name, text) in frozen::records() {
        for_game!(&text, check(&name, &text));
    }
}

#[test]
fn any_mix_of_play_undo_redo_and_seek_is_what_its_record_says() {
    fn check<R: Rules>(name: &str, text: &str) {
        let sample: Record<R> = text.parse().unwrap();
        let mut dice = Dice::new(text.len() as u64);
        let mut timeline = Timeline::<R>::new(sample.config().clone(), 9);
        for step in 0..2400 {
            match dice.below(40) {
                0 => drop(timeline.undo()),
                1 => drop(timeline.redo()),
                2 if step % 8 == 0 => {
                    timeline.seek(dice.below(timeline.end() as usize + 1) as Tick)
                }
                3..16 => (0..dice.below(30)).for_each(|_| timeline.tick()),
                _ => {
                    let seat = Seat(dice.below(sample.config().seats().into()) as u8);
                    let (before, command) =
                        (timeline.state().clone(), &dice.pick(sample.entries()).command);
                    if timeline.apply(seat, command.clone()).is_err() {
                        assert_eq!(*timeline.state(), before, "{name}: refused {command}");
                    }
                }
            }
            if step % 200 == 199 {
                let mut expected: R =
                    plainly(timeline.config(), 9, timeline.entries(), timeline.now());
                assert_eq!(*timeline.state(), expected, "{name} at step {step}");
                // Loading lets the last tick pass in a game that is about to end.
                if expected.is_ending() {
                    expected.tick(&mut Vec::new());
                }
                assert_eq!(*reloaded(&timeline).state(), expected, "{name} at step {step}");
            }
        }
    }
    for (name, text) in frozen::records() {
        for_game!(&text, check(&name, &text));
    }
}

#[test]
fn undo_goes_back_to_the_start_and_redo_to_the_end() {
    fn check<R: Rules>(name: &str, text: &str) {
        let mut timeline = Timeline::<R>::load(text.parse().unwrap()).unwrap();
        let end = timeline.state().clone();
        timeline.seek(timeline.end().min(600));
        assert!(timeline.undo() && timeline.marks().rewound, "{name}");
        while timeline.undo() {}
        assert!(timeline.state().move_number() <= Some(1), "{name}");
        while timeline.redo() {}
        assert_eq!(*timeline.state(), end, "{name}");
    }
    for (name, text) in frozen::records() {
        for_game!(&text, check(&name, &text));
    }
}
