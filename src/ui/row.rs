//! A row of a form: a setting, a button or a heading.

use super::{Context, Dialog, Flow, Item, Prompt, TextEntry, capitalised, cycled};
use crate::gfx::Hue;
use crate::sim::{BadValue, Tenths};
use crate::store::{Kind, Setting, Value};

/// Enough for the largest goal, with commas and its unit.
const MAX_TYPED: usize = 24;

type Press = Box<dyn Fn(&mut Context) -> Flow>;

enum Control {
    Heading,
    Setting(&'static Setting),
    /// A choice with one of its words left out.
    Limited(&'static Setting, &'static str),
    Pick(&'static Setting, Vec<String>),
    Presets(&'static Setting, &'static [i32], Hue),
    Button(Press),
}

pub(crate) struct Row {
    label: String,
    help: String,
    /// A button's text at the right-hand end.
    note: String,
    control: Control,
    is_primary: bool,
    is_behind_more: bool,
    /// What a button leads to is not at its default.
    is_changed: bool,
    /// Asked before a button acts.
    pub(super) question: Option<Dialog<bool>>,
    /// What the Remove key does, with its hint.
    pub(super) remove: Option<(&'static str, Press)>,
}

impl Row {
    fn new(label: impl Into<String>, help: impl Into<String>, control: Control) -> Self {
        let (label, help) = (label.into(), help.into());
        Self {
            label,
            help,
            note: String::new(),
            control,
            is_primary: false,
            is_behind_more: false,
            is_changed: false,
            question: None,
            remove: None,
        }
    }

    /// With no text it is a horizontal rule.
    pub(crate) fn heading(text: &str) -> Self {
        Self::new(text, "", Control::Heading)
    }

    /// A toggle, a number or a choice. A change is saved at once.
    pub(crate) fn setting(setting: &'static Setting) -> Self {
        Self::new(setting.label, setting.help, Control::Setting(setting))
    }

    /// A choice that steps over one of its words.
    pub(crate) fn setting_without(setting: &'static Setting, word: &'static str) -> Self {
        Self::new(setting.label, setting.help, Control::Limited(setting, word))
    }

    /// A text setting that cycles through these values.
    pub(crate) fn pick(setting: &'static Setting, values: Vec<String>) -> Self {
        Self::new(setting.label, setting.help, Control::Pick(setting, values))
    }

    /// A number that cycles through its usual values, given in rising order. Enter asks for any other.
    pub(crate) fn presets(setting: &'static Setting, usual: &'static [i32], hue: Hue) -> Self {
        Self::new(setting.label, setting.help, Control::Presets(setting, usual, hue))
    }

    pub(crate) fn button(
        label: impl Into<String>,
        help: impl Into<String>,
        press: impl Fn(&mut Context) -> Flow + 'static,
    ) -> Self {
        Self::new(label, help, Control::Button(Box::new(press)))
    }

    /// In place of its setting's help.
    pub(crate) fn explained(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// A button with text at its right-hand end.
    pub(crate) fn noted(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(super) fn primary(self) -> Self {
        Self { is_primary: true, ..self }
    }

    /// A row that is seldom changed. Beside a tile, it goes on the More page.
    pub(crate) fn behind_more(self) -> Self {
        Self { is_behind_more: true, ..self }
    }

    /// Says whether what a button leads to differs from the default, so that More can show it.
    pub(crate) fn changed(self, is_changed: bool) -> Self {
        Self { is_changed, ..self }
    }

    /// A button that acts only once the player has confirmed.
    pub(crate) fn confirmed_by(self, question: Dialog<bool>) -> Self {
        Self { question: Some(question), ..self }
    }

    pub(crate) fn on_remove(
        self,
        hint: &'static str,
        remove: impl Fn(&mut Context) -> Flow + 'static,
    ) -> Self {
        Self { remove: Some((hint, Box::new(remove))), ..self }
    }

    pub(super) fn label(&self) -> &str {
        &self.label
    }

    pub(super) fn is_behind_more(&self) -> bool {
        self.is_behind_more
    }

    pub(super) fn is_changed(&self, cx: &Context) -> bool {
        match self.control {
            Control::Setting(it)
            | Control::Limited(it, _)
            | Control::Pick(it, _)
            | Control::Presets(it, ..) => *cx.settings.value(it) != it.default(),
            Control::Heading | Control::Button(_) => self.is_changed,
        }
    }

    pub(super) fn item(&self, index: usize, cx: &Context) -> Item<usize> {
        let label = &self.label;
        match self.control {
            Control::Heading => Item::heading(label),
            Control::Setting(setting) | Control::Limited(setting, _) => {
                Item::choice(index, label, shown(setting, cx))
            }
            Control::Pick(setting, _) => Item::choice(index, label, cx.settings.text(setting)),
            Control::Presets(setting, ..) => Item::choice(index, label, shown(setting, cx)).typed(),
            Control::Button(_) if self.is_primary => Item::button(index, label).primary(),
            Control::Button(_) => Item::button(index, label).value(&self.note),
        }
        .help(&self.help)
    }

    pub(super) fn press(&self, cx: &mut Context) -> Flow {
        match &self.control {
            Control::Button(press) => press(cx),
            &Control::Presets(setting, _, hue) => ask_for_number(setting, hue, cx),
            _ => Flow::Stay,
        }
    }

    pub(super) fn step(&self, direction: i32, cx: &mut Context) {
        match &self.control {
            Control::Setting(setting) => {
                let stepped = setting.stepped(cx.settings.number(setting), direction);
                cx.settings.set_number(setting, stepped);
            }
            &Control::Limited(setting, left_out) => {
                let next = setting.stepped(cx.settings.number(setting), direction);
                let is_left_out = setting.word(next) == Some(left_out);
                let next = if is_left_out { setting.stepped(next, direction) } else { next };
                cx.settings.set_number(setting, next);
            }
            Control::Pick(setting, values) if !values.is_empty() => {
                let current = values.iter().position(|it| it == cx.settings.text(setting));
                let next = &values[current.map_or(0, |it| cycled(it, direction, values.len()))];
                cx.settings.set(setting, Value::Text(next.clone()));
            }
            Control::Presets(setting, usual, _) => {
                let (now, usual) = (cx.settings.number(setting), usual.iter().copied());
                let next = match direction {
                    1.. => usual.clone().find(|&it| it > now).or(usual.min()),
                    _ => usual.clone().rfind(|&it| it < now).or(usual.max()),
                };
                cx.settings.set_number(setting, next.unwrap_or(now));
            }
            _ => {}
        }
    }
}

fn ask_for_number(setting: &'static Setting, hue: Hue, cx: &Context) -> Flow {
    let expected = setting.kind.expected();
    let now = cx.settings.number(setting).to_string();
    let entry = TextEntry::new(setting.label, &format!("From {expected}"), &now, MAX_TYPED);
    let unit = if let Kind::Number { unit, .. } = setting.kind { unit } else { "" };
    let accept = move |text: String, cx: &mut Context| {
        // A number may be typed as the screens show it, as in `1,000 points`.
        let number = text.strip_suffix(unit).unwrap_or(&text);
        let is_grouped = number.split(',').skip(1).all(|group| group.len() == 3);
        let value = setting.kind.read(&number.replace(',', "")).filter(|_| is_grouped);
        let refusal = || BadValue::expected(format_args!("a number from {expected}"), &text);
        cx.settings.set(setting, value.ok_or_else(refusal)?);
        Ok(Flow::Pop)
    };
    Flow::push(Prompt { name: "number", heading: "", hue, entry, accept })
}

fn shown(setting: &Setting, cx: &Context) -> String {
    let number = cx.settings.number(setting);
    match (setting.word(number), &setting.kind) {
        (Some(word), _) => capitalised(word),
        (None, Kind::Number { unit, .. }) if number == 1 => {
            format!("1{}", unit.trim_end_matches('s'))
        }
        (None, Kind::Number { unit, .. }) => format!("{number}{unit}"),
        (None, Kind::Time { .. }) => {
            format!("{} ticks, {} ms", Tenths(number), Tenths(number).milliseconds())
        }
        (None, _) => cx.settings.text(setting).to_owned(),
    }
}
