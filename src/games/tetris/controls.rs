//! The keys of Tetris, and the commands that they give.

use super::draw::layout::KEY_LINE;
use crate::app::Play;
use crate::gfx::{Canvas, Font, Rect, Style};
use crate::input::{Action as _, Input, Key, Phase, Slot, Source, controls};
use crate::rules::tetris::{Command, Control, Handling, Mode, Player, Rotate, Tetris};
use crate::sim::Seat;
use crate::store::Settings;
use crate::ui::{Context, Hints, cap_width, keycap};

controls! {
    pub(crate) enum Action("tetris", "Tetris") {
        Left("left", "Move left") keys[Left] first[A] second[Left] pad[Left];
        Right("right", "Move right") keys[Right] first[D] second[Right] pad[Right];
        Soft("soft-drop", "Soft drop") keys[Down] first[S] second[Down] pad[Down];
        Hard("hard-drop", "Hard drop") keys[Space] first[Space] second[Enter] pad[Up];
        CounterClockwise("turn-left", "Rotate counter-clockwise") keys[Up, Z] first[W, F] second[Up, Period] pad[South];
        Clockwise("turn-right", "Rotate clockwise") keys[X] first[G] second[Slash] pad[East];
        Rotate180("half-turn", "Rotate 180") keys[A] first[T] second[Comma] pad[North];
        Hold("hold", "Hold") keys[C, LeftShift] first[Q] second[RightShift] pad[LeftBumper, RightBumper];
        Hint("hint", "Hint") keys[H] pad[Select];
        Edit("edit", "Edit, or change target") keys[E, V] first[E] second[L] pad[West];
        PerfectClear("perfect-clear", "Perfect clear: show or rewind") keys[B] pad[];
    }
}

const HELD: [(Action, Control); 3] =
    [(Action::Left, Control::Left), (Action::Right, Control::Right), (Action::Soft, Control::Soft)];

/// The command for a press or a release, if it has one.
pub(super) fn command(input: Input<Action>) -> Option<Command> {
    let control = HELD.iter().find(|(action, _)| *action == input.action).map(|held| held.1);
    match (input.phase, input.action) {
        (Phase::Repeat, _) => None,
        (Phase::Up, _) => control.map(Command::Release),
        (_, Action::Hard) => (!input.rolled).then_some(Command::HardDrop),
        (_, Action::CounterClockwise) => Some(Command::Rotate(Rotate::CounterClockwise)),
        (_, Action::Clockwise) => Some(Command::Rotate(Rotate::Clockwise)),
        (_, Action::Rotate180) => Some(Command::Rotate(Rotate::By180)),
        (_, Action::Hold) => Some(Command::Hold),
        _ => control.map(Command::Press),
    }
}

/// The commands that release every key which the rules think is held.
pub(super) fn releases(player: &Player) -> [Option<Command>; 3] {
    HELD.map(|(_, control)| player.is_held(control).then_some(Command::Release(control)))
}

/// Tells the rules of the presses and releases that they missed while play was stopped. A
/// direction that is already down counts that time towards its DAS.
pub(super) fn resume_keys(seat: Seat, play: &mut Play<'_, Tetris>) {
    for (action, control) in HELD {
        let charge = play.held_for(seat, action).min(Handling::MAX_TICKS.into()) as u8;
        let command = match (play.is_held(seat, action), play.state().player(seat).is_held(control))
        {
            (true, false) if control != Control::Soft && charge > 0 => {
                Command::Charge(control, charge)
            }
            (true, false) => Command::Press(control),
            (false, true) => Command::Release(control),
            _ => continue,
        };
        play.apply(seat, command).ok();
    }
}

pub(super) fn add_hints(hints: &mut Hints<'_>, mode: Mode) {
    if hints.is_touch() {
        hints.pad(super::touch::pad(mode));
        return;
    }
    hints.group(&[Action::Left, Action::Right], "Move");
    hints.group(&[Action::CounterClockwise, Action::Clockwise], "Rotate");
    hints.add(Action::Soft, "Soft").add(Action::Hard, "Drop");
    if mode.is_modern() {
        hints.add(Action::Hold, "Hold").add(Action::Rotate180, "180");
    }
}

/// The keys of one of the people who share the screen, in as many lines as they need.
/// With no `slot`, there is no device left for them.
pub(super) fn draw_keys(
    canvas: &mut Canvas,
    area: Rect,
    slot: Option<Slot>,
    has_targets: bool,
    cx: &Context,
) {
    const GAP: i32 = 5;
    let groups: [(&[Action], &str); 5] = [
        (&[Action::Left, Action::Soft, Action::Right], "Move"),
        (&[Action::CounterClockwise, Action::Clockwise, Action::Rotate180], "Rotate"),
        (&[Action::Hard], "Drop"),
        (&[Action::Hold], "Hold"),
        (&[Action::Edit], "Target"),
    ];
    let Some(slot) = slot else {
        return canvas.label(area, "Plug in a pad to play", Style::ACCENT);
    };
    let bindings = cx.settings.bindings();
    let sources = |actions: &'static [Action]| {
        actions
            .iter()
            .filter_map(move |it| bindings.sources(Action::SCHEME, slot, it.index()).first())
    };
    let width = |&(actions, label): &(&'static [Action], &str)| {
        sources(actions).map(|&it| cap_width(it) + 1).sum::<i32>()
            + 2
            + Font::Body.width(label)
            + GAP
    };
    let mut rest = &groups[..if has_targets { 5 } else { 4 }];
    canvas.clipped(area, |canvas| {
        for y in (area.y..area.bottom()).step_by(KEY_LINE as usize) {
            let line_width = |count: usize| rest[..count].iter().map(width).sum::<i32>() - GAP;
            let count = (1..=rest.len()).rfind(|&count| count == 1 || line_width(count) <= area.w);
            let Some(count) = count else { break };
            let mut x = area.mid_x() - line_width(count) / 2;
            for &(actions, label) in &rest[..count] {
                x = sources(actions).fold(x, |x, &source| keycap(canvas, x, y, source) + 1);
                x = canvas.text(x + 2, y + 3, label, Style::MUTED) - 1 + GAP;
            }
            rest = &rest[count..];
        }
    });
}

/// Whether Up rotates clockwise, as it does in most modern games.
pub(super) fn has_modern_keys(settings: &Settings) -> bool {
    settings.bindings().action(Slot::Keyboard, Source::Key(Key::Up)) == Some(Action::Clockwise)
}

/// Binds Up to one of the two rotations, on the whole keyboard and on each of its halves.
pub(super) fn set_modern_keys(settings: &mut Settings, is_modern: bool) {
    let rotations = [Action::CounterClockwise, Action::Clockwise];
    for (slot, up) in
        [(Slot::Keyboard, Key::Up), (Slot::FirstKeys, Key::W), (Slot::SecondKeys, Key::Up)]
    {
        let up = settings.bindings().keymap().at(up);
        let bindings = rotations.map(|rotation| {
            let usual = settings.bindings().defaults(Action::SCHEME, slot, rotation.index());
            let takes_up = is_modern == (rotation == Action::Clockwise);
            let others = usual.into_iter().filter(|&source| source != up);
            (rotation.index(), takes_up.then_some(up).into_iter().chain(others).collect())
        });
        settings.bind(Action::SCHEME, slot, bindings);
    }
}
