//! Random input, starting from each screen in turn.

use blockparty::Key::{Down, Enter, Escape, Left, Right, Space, Tab, Up};
use blockparty::internals::methods::*;
use blockparty::{Button, Key, MouseButton, PadId, Signal, Stick};

use super::{Dice, frozen};
use crate::support::Player;

const COMMON_KEYS: [Key; 12] =
    [Left, Right, Up, Down, Down, Down, Enter, Enter, Space, Space, Tab, Escape];

type Route = fn(&mut Player) -> &mut Player;

/// Screens, each with the way to it from the title screen.
pub(super) const STARTS: &[(&str, Route)] = &[
    ("title", |it| it),
    ("lobby", tetris),
    ("more", |it| tetris(it).tap(&[Tab]).choose("More")),
    ("number", |it| tetris(it).select("Sprint").tap(&[Tab]).choose("Goal")),
    ("tetris-editor", |it| tetris(it).choose_more("Piece editor")),
    ("tetris-position", |it| tetris(it).choose_more("Start position")),
    ("tetris-handling", |it| tetris(it).choose_more("Handling")),
    ("tetris-train", |it| tetris(it).choose("Train")),
    ("options", |it| it.choose("Options")),
    ("controls", |it| it.choose("Options").choose("Controls").choose("Keys and buttons")),
    ("progress", |it| finished(it).restart().choose("Scores").tap(&[Tab])),
    ("scores", |it| it.choose("Scores")),
    ("replays", |it| it.choose("Replays")),
    ("lessons", |it| tetris(it).choose("How to play")),
    ("seed", |it| twenty48(it).choose_more("Seed")),
    ("saves", |it| twenty48(moved(it).restart()).tap(&[Tab]).choose("Saved games")),
    ("tetris-test", |it| tetris(it).choose_more("Piece editor").choose("Test in the well")),
    ("2048 position", |it| twenty48(it).choose_more("Set up a position")),
    ("plans", |it| myblock(it).choose("Plans")),
    ("puzzle-id", |it| it.choose("Survey").choose("Enter an ID")),
    ("countdown", |it| it.play("game tetris\nmode sprint").tap(&[Key::R])),
    ("play", moved),
    ("paused", |it| moved(it).tap(&[Escape])),
    ("confirm", |it| it.play("game 2048\nseed 1").tap(&[Left, Down, Right, Up, Key::R])),
    ("rewound", |it| it.play("game tetris\nseed 1").tap(&[Space]).wait(60).hold(Key::U, 10)),
    ("ending", finished),
    ("result", |it| finished(it).wait_for("result")),
    ("name", |it| finished(it).wait_for("result").choose("Enter your name")),
    ("replay", |it| finished(it).wait_for("result").choose("Watch the replay")),
    ("review", |it| finished(it).wait_for("result").choose("Review with the coach")),
];

fn tetris(player: &mut Player) -> &mut Player {
    player.tap(&[Enter]).wait_for("lobby")
}

fn twenty48(player: &mut Player) -> &mut Player {
    player.tap(&[Right, Enter]).wait_for("lobby")
}

fn myblock(player: &mut Player) -> &mut Player {
    player.tap(&[Right, Right, Enter]).wait_for("lobby")
}

fn moved(player: &mut Player) -> &mut Player {
    player.play("game 2048\nplayers 1\nseed 1").tap(&[Left, Down, Right, Up])
}

fn finished(player: &mut Player) -> &mut Player {
    player.play("game 2048\nplayers 1\nsize 2x2\nseed 1");
    for key in [Left, Down, Right, Up].into_iter().cycle().take(200) {
        if player.arcade.screen() == "play" {
            player.tap(&[key]);
        }
    }
    player
}

/// Sends one input, and returns how many signals it took.
fn fidget(player: &mut Player, dice: &mut Dice) -> usize {
    let (pad, down) = (PadId(dice.below(3)), dice.below(2) == 0);
    let tap = |key: Key| vec![Signal::Key(key, true), Signal::Key(key, false)];
    let signals = match dice.below(1000) {
        0..450 => tap(*dice.pick(&COMMON_KEYS)),
        450..600 => tap(*dice.pick(Key::ALL)),
        600..640 => vec![Signal::Key(*dice.pick(Key::ALL), down)],
        640..760 => vec![Signal::Button(pad, *dice.pick(Button::ALL), down)],
        760..790 => {
            let reach = dice.below(201) as f32 / 100.0 - 1.0;
            vec![Signal::Stick(pad, *dice.pick(&[Stick::X, Stick::Y]), reach)]
        }
        790..890 => {
            vec![Signal::MouseMove(dice.below(700) as i32 - 30, dice.below(400) as i32 - 20)]
        }
        890..950 => {
            let buttons = [MouseButton::Left, MouseButton::Left, MouseButton::Right];
            vec![Signal::MouseButton(*dice.pick(&buttons), down)]
        }
        950..960 => vec![Signal::Wheel(dice.below(7) as i32 - 3)],
        // No slash or dot, so that a typed path cannot lead out of the player's folder.
        960..996 => {
            vec![Signal::Char(*dice.pick(&['a', 'Z', '7', ' ', 'ë', 'Ж', '漢', '"', '#', '\u{8}']))]
        }
        996 => vec![Signal::PadLost(pad)],
        997 => vec![Signal::FocusLost],
        _ => vec![Signal::PadConnected(pad)],
    };
    signals.iter().for_each(|&signal| player.arcade.signal(signal));
    signals.len()
}

/// Each visit has a fresh folder, so that no one setting or full list rules the whole run.
fn visit(number: usize, inputs: usize) {
    let (mut dice, mut player) = (Dice::new(number as u64), Player::new());
    let (start, route) = STARTS[number % STARTS.len()];
    route(&mut player).sees(start).frame();
    let records = frozen::records();
    let (mut sent, mut last_screen) = (0, "");
    while sent < inputs {
        // Random play seldom lasts or wins, so now and then it is dropped into a real game.
        if dice.below(1500) == 0 {
            let path = frozen::data(&format!("records/{}.txt", dice.pick(&records).0));
            if dice.below(2) == 0 { player.arcade.play(&path) } else { player.arcade.watch(&path) }
                .unwrap();
        }
        sent += fidget(&mut player, &mut dice);
        if player.arcade.screen() == "tetris-bot" {
            player.tap(&[Key::Escape]);
        }
        player.wait([0, 0, 1, 1, 2, if dice.below(100) == 0 { 120 } else { 3 }][dice.below(6)]);
        let screen = player.arcade.screen();
        if dice.below(40) == 0 || screen != last_screen && dice.below(4) == 0 {
            player.frame();
        }
        last_screen = screen;
    }
    // Whatever was stored on the way must open again.
    player.restart().wait(1);
    for path in
        ["saves", "replays"].into_iter().flat_map(|folder| player.files(folder)).collect::<Vec<_>>()
    {
        player.arcade.watch(&path).unwrap();
    }
    assert_eq!(player.arcade.warnings(), [""; 0]);
}

#[test]
fn random_input_breaks_no_screen() {
    (0..STARTS.len()).for_each(|number| visit(number, 1000));
}

#[test]
#[ignore = "takes a minute or more, so only .ci/run runs it"]
fn a_million_random_inputs_break_nothing() {
    std::thread::scope(|scope| {
        for first in [0, 1] {
            scope.spawn(move || (first..100).step_by(2).for_each(|number| visit(number, 10_000)));
        }
    });
}

/// The other runs keep clear of this screen, since what is typed here could later be run.
#[test]
fn random_input_cannot_break_the_prompt_for_a_bot() {
    let mut dice = Dice::new(0);
    for _ in 0..20 {
        let mut player = Player::with_settings("[tetris]\nmode = 'versus'\nopponent = 'program'");
        player.tap(&[Enter, Tab]).choose("Program").sees("tetris-bot");
        while player.arcade.screen() == "tetris-bot" {
            fidget(player.wait(1), &mut dice);
            player.frame();
        }
    }
}
