use super::*;
use crate::sim::Seat;

controls! {
    enum Move("test", "Test") {
        Left("left", "Left") keys[Left, J] first[A] second[Left] pad[Left];
        Drop("drop", "Drop") keys[Space] first[W] second[Up] pad[Up];
    }
}

const PAD: PadId = PadId(7);

fn presses(devices: &mut Devices, signals: &[Signal]) -> Vec<Press> {
    let mut events = Vec::new();
    signals.iter().for_each(|&signal| devices.translate(signal, 0.4, &mut events));
    let press = |event: Event| if let Event::Press(press) = event { Some(press) } else { None };
    events.into_iter().filter_map(press).collect()
}

fn phases(signals: &[Signal]) -> Vec<Phase> {
    presses(&mut Devices::default(), signals).iter().map(|press| press.phase).collect()
}

fn inputs(sharing: Sharing, signals: &[Signal]) -> Vec<(u8, Move, Phase)> {
    let (mut devices, mut seats, bindings) =
        (Devices::default(), Seats::default(), Bindings::default());
    let mut inputs = Vec::new();
    for signal in signals {
        for press in presses(&mut devices, &[*signal]) {
            let input = seats.resolve(press, sharing, &bindings, &devices);
            inputs.extend(input.map(|input| (input.seat.0, input.action, input.phase)));
        }
    }
    inputs
}

#[test]
fn auto_repeat_from_the_system_is_dropped_and_nothing_sticks() {
    let down = Signal::Key(Key::Left, true);
    assert_eq!(phases(&[down, down, Signal::FocusLost]), [Phase::Down, Phase::Up]);
    let held = Signal::Button(PAD, Button::South, true);
    assert_eq!(phases(&[held, Signal::PadLost(PAD)]), [Phase::Down, Phase::Up]);
}

#[test]
fn a_stick_neither_drifts_nor_chatters() {
    let stick = |values: &[f32]| {
        phases(&values.iter().map(|&x| Signal::Stick(PAD, Stick::X, x)).collect::<Vec<_>>())
    };
    assert_eq!(stick(&[0.09, -0.2, 0.39, f32::NAN]), []);
    assert_eq!(stick(&[0.41, 0.39, 0.41, 0.3, 0.42, 0.1]), [Phase::Down, Phase::Up]);
}

#[test]
fn rolling_onto_up_is_flagged_and_pressing_it_is_not() {
    let button = |button: Button, down: bool| Signal::Button(PAD, button, down);
    let last_rolled =
        |signals: &[Signal]| presses(&mut Devices::default(), signals).last().unwrap().rolled;
    assert!(last_rolled(&[button(Button::Left, true), button(Button::Up, true)]));
    assert!(last_rolled(&[Signal::Stick(PAD, Stick::X, 0.6), Signal::Stick(PAD, Stick::Y, 0.9)]));
    let apart = [button(Button::Left, true), button(Button::Left, false), button(Button::Up, true)];
    assert!(!last_rolled(&apart));
}

#[test]
fn an_action_is_held_until_its_last_key_is_released() {
    let keys = [(Key::Left, true), (Key::J, true), (Key::Left, false), (Key::J, false)];
    let made = inputs(Sharing::Solo(Seat(0)), &keys.map(|(key, down)| Signal::Key(key, down)));
    assert_eq!(
        made.iter().map(|it| it.2).collect::<Vec<_>>(),
        [Phase::Down, Phase::Down, Phase::Up]
    );
}

#[test]
fn a_pad_takes_the_second_seat_and_frees_the_arrows() {
    let left = |down: bool| Signal::Key(Key::Left, down);
    let signals = [left(true), Signal::Button(PAD, Button::Up, true), left(false), left(true)];
    let expected = [
        (1, Move::Left, Phase::Down),
        (1, Move::Drop, Phase::Down),
        (1, Move::Left, Phase::Up),
        (0, Move::Left, Phase::Down),
    ];
    assert_eq!(inputs(Sharing::Split(Seat::first(2).collect()), &signals), expected);
}

/// The seat that each tap plays for, with `connected` pads. A digit is a pad's Up, `w` and `^` are
/// the halves of the keyboard, `_` is Space, and `x` unplugs pad 0. A `-` is a tap that does nothing.
fn seats_of(connected: usize, taps: &str, sharing: impl Fn(usize) -> Sharing) -> String {
    let (mut devices, mut seats) = (Devices::default(), Seats::default());
    presses(&mut devices, &Vec::from_iter((0..connected).map(PadId).map(Signal::PadConnected)));
    let seat_of = |(turn, tap): (usize, char)| {
        let signal = |down: bool| match tap {
            'w' => Signal::Key(Key::W, down),
            '^' => Signal::Key(Key::Up, down),
            '_' => Signal::Key(Key::Space, down),
            'x' => Signal::PadLost(PadId(0)),
            digit => Signal::Button(PadId(digit as usize - '0' as usize), Button::Up, down),
        };
        let made =
            presses(&mut devices, &[true, false].map(signal)).into_iter().filter_map(|press| {
                seats.resolve::<Move>(press, sharing(turn), &Bindings::default(), &devices)
            });
        made.last().map_or('-', |input| char::from(b'0' + input.seat.0))
    };
    taps.chars().enumerate().map(seat_of).collect()
}

#[test]
fn in_turns_one_pad_plays_both_seats_until_a_second_is_used() {
    let turns = |turn: usize| Sharing::Turns(Seat(turn as u8 % 2));
    assert_eq!(seats_of(3, "2222", turns), "0101");
    assert_eq!(seats_of(3, "21122_0", turns), "011001-");
    assert_eq!(seats_of(2, "_1001", turns), "01001");
}

#[test]
fn seats_go_to_pads_in_the_order_of_their_use() {
    for (players, connected, taps, seats) in [
        (2, 3, "21210", "0101-"),
        // An untouched pad keeps neither seat from the keyboard.
        (2, 2, "1_^", "011"),
        (2, 2, "w1_", "010"),
        (2, 1, "01w", "100"),
        // The first player's pad is replaced, and the second stays put.
        (2, 2, "01x151", "01-101"),
        (3, 1, "w^0w^", "01201"),
        (3, 2, "10_", "120"),
        (4, 2, "01w^", "2301"),
        (4, 5, "314203", "0123-0"),
    ] {
        let sharing = Sharing::Split(Seat::first(players).collect());
        assert_eq!(seats_of(connected, taps, |_| sharing), seats, "{taps}");
    }
}

#[test]
fn devices_play_only_the_seats_of_the_people_at_the_screen() {
    let people = [1, 2, 5, 7].map(Seat).into_iter().collect();
    assert_eq!(seats_of(2, "w^01w^", |_| Sharing::Split(people)), "125712");

    let mut devices = Devices::default();
    presses(&mut devices, &[Signal::PadConnected(PAD)]);
    let shown = people.iter().map(|seat| Seats::default().split_slot(seat, people, &devices));
    assert!(shown.eq([Some(Slot::FirstKeys), Some(Slot::SecondKeys), None, Some(Slot::Pad)]));
}

#[test]
fn conflicts_are_found_in_the_scheme_the_other_half_and_the_shared_controls() {
    let bindings = Bindings::default();
    let rival = |slot: Slot, key: Key| {
        bindings.conflict(Move::SCHEME, slot, 0, Source::Key(key)).map(|control| control.name)
    };
    assert_eq!(rival(Slot::Keyboard, Key::Left), None);
    assert_eq!(rival(Slot::Keyboard, Key::Space), Some("drop"));
    assert_eq!(rival(Slot::FirstKeys, Key::Left), Some("left"));
    assert_eq!(rival(Slot::Keyboard, Key::P), Some("pause"));
    assert_eq!(rival(Slot::SecondKeys, Key::M), Some("mute"));
}
