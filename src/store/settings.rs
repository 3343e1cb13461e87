//! The player's settings and bindings, and their file.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::PathBuf;
use std::str::FromStr;

use super::{Home, Setting, Value, edit, settings_file};
use crate::input::{Binding, Bindings, Keymap, Scheme, Slot, Source};
use crate::sim::nearest;

pub(crate) const SETTINGS_FILE: &str = "settings.toml";
const VERSION: i64 = 1;
const MAX_BYTES: usize = 1 << 20;
/// A file with more errors than this is probably not a settings file at all.
const MAX_ERRORS: usize = 8;

/// Every setting and control that the arcade has.
#[derive(Clone, Default)]
pub(crate) struct Declared {
    pub(crate) settings: Vec<&'static Setting>,
    pub(crate) schemes: Vec<&'static Scheme>,
}

#[derive(Clone, Copy)]
enum KeyKind {
    Version,
    Setting(&'static Setting),
    Control(&'static Scheme, Slot, usize),
}

impl Declared {
    /// Every key of the file, in the order of a new file.
    fn keys(&self) -> Vec<(String, KeyKind)> {
        let mut keys = vec![("version".to_owned(), KeyKind::Version)];
        keys.extend(self.settings.iter().map(|&it| (it.path.to_owned(), KeyKind::Setting(it))));
        for &scheme in &self.schemes {
            for &slot in scheme.slots() {
                keys.extend((0..scheme.controls.len()).map(|control| {
                    (control_path(scheme, slot, control), KeyKind::Control(scheme, slot, control))
                }));
            }
        }
        keys
    }

    /// A file that shows every key with its default.
    fn new_file(&self) -> String {
        let mut sections: Vec<(String, String)> = Vec::new();
        for (path, kind) in self.keys() {
            let (section, key) = path.rsplit_once('.').unwrap_or(("", &path));
            let entry = match kind {
                KeyKind::Version => format!("{key} = {VERSION}\n"),
                KeyKind::Setting(it) => {
                    let (value, expected) = (it.write(&it.default()), it.kind.expected());
                    format!("# {} ({expected})\n{key} = {value}\n", it.help.trim_end_matches('.'))
                }
                KeyKind::Control(scheme, slot, control) => {
                    format!(
                        "{key} = {}\n",
                        write_line(&Binding::default_line(&scheme.controls[control], slot))
                    )
                }
            };
            match sections.iter_mut().find(|(name, _)| name == section) {
                Some((_, body)) => body.push_str(&entry),
                None => sections.push((section.to_owned(), entry)),
            }
        }
        let mut text =
            "# Block Party's settings. Edit freely: your comments are kept.\n".to_owned();
        for (section, body) in sections {
            if !section.is_empty() {
                writeln!(text, "\n[{section}]").ok();
            }
            text.push_str(&body);
        }
        text
    }
}

fn control_path(scheme: &Scheme, slot: Slot, control: usize) -> String {
    format!("controls.{}.{slot}.{}", scheme.name, scheme.controls[control].name)
}

fn write_line(line: &[Binding]) -> toml_edit::Value {
    line.iter().map(Binding::to_string).collect()
}

fn read_line(written: &toml_edit::Value, slot: Slot) -> Result<Vec<Binding>, String> {
    let read = |value: &toml_edit::Value| {
        let digit = value.as_integer().map(|digit| digit.to_string());
        let name = value.as_str().or(digit.as_deref()).ok_or("expected names in quotes")?;
        let kind = if slot.is_pad() { "button" } else { "key" };
        Binding::read(name, slot).ok_or_else(|| format!("no {kind} is called \"{name:.40}\""))
    };
    match written.as_array() {
        Some(names) if names.len() > Bindings::MAX_SOURCES => {
            Err(format!("expected at most {} names", Bindings::MAX_SOURCES))
        }
        Some(names) => names.iter().map(read).collect(),
        None => read(written).map(|binding| vec![binding]),
    }
}

/// The parsed contents of a file.
#[derive(Default)]
struct Parsed {
    values: HashMap<&'static str, Value>,
    bindings: Bindings,
    errors: Vec<String>,
    /// The file is newer than this program, or nothing in it can be read.
    is_unusable: bool,
}

impl Parsed {
    fn of(text: &str, declared: &Declared) -> Self {
        let keys: HashMap<String, KeyKind> = declared.keys().into_iter().collect();
        let mut parsed = Self::default();
        let (mut understood, mut version) = (false, VERSION);
        for mut statement in settings_file::statements(&text.lines().collect::<Vec<_>>()) {
            let line = statement.lines.start + 1;
            if statement.is_unreadable() {
                parsed.error(line, || "expected key = value".to_owned());
            }
            statement.each_value(&mut |path, value| match keys.get(path) {
                Some(&kind) => {
                    understood = true;
                    if let Err(cause) = parsed.take(kind, value, &mut version) {
                        parsed.error(line, || format!("{path}: {cause}"));
                    }
                }
                None => parsed.error(line, || unknown_key(path, &keys)),
            });
        }
        if version > VERSION {
            parsed.errors = vec![format!("version {version} is from a newer Block Party")];
        }
        parsed.is_unusable = version > VERSION || !(understood || parsed.errors.is_empty());
        parsed
    }

    fn take(
        &mut self,
        kind: KeyKind,
        written: &toml_edit::Value,
        version: &mut i64,
    ) -> Result<(), String> {
        match kind {
            KeyKind::Version => {
                let quoted = || written.as_str()?.trim().parse().ok();
                *version = written.as_integer().or_else(quoted).ok_or("expected a number")?;
            }
            KeyKind::Setting(it) => {
                let value =
                    it.read(written).ok_or_else(|| format!("expected {}", it.kind.expected()))?;
                self.values.insert(it.path, value);
            }
            KeyKind::Control(scheme, slot, control) => {
                self.bindings.read(scheme, slot, control, read_line(written, slot)?);
            }
        }
        Ok(())
    }

    fn error(&mut self, line: usize, cause: impl FnOnce() -> String) {
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(format!("line {line}: {}", cause()));
        }
    }
}

fn unknown_key(path: &str, keys: &HashMap<String, KeyKind>) -> String {
    let similar = nearest(path, keys.keys().map(String::as_str));
    let advice = similar.map(|key| format!("; did you mean \"{key}\"?")).unwrap_or_default();
    format!("unknown key \"{path:.60}\"{advice}")
}

/// Parsed is instant. A change is written in the background, to that key's line alone.
pub(crate) struct Settings {
    values: HashMap<&'static str, Value>,
    bindings: Bindings,
    declared: Declared,
    path: PathBuf,
    home: Home,
}

impl Settings {
    /// Never fails: each error becomes a warning, and that setting takes its default.
    pub(crate) fn load(home: Home, declared: Declared) -> Self {
        let path = home.path(SETTINGS_FILE);
        let parsed = Parsed::of(&home.read_or_empty(&path, MAX_BYTES).text, &declared);
        for error in &parsed.errors {
            home.warn(format_args!("{}: {error}", path.display()));
        }
        Self::of(parsed, declared, home)
    }

    fn of(parsed: Parsed, declared: Declared, home: Home) -> Self {
        let mut values: HashMap<_, _> =
            declared.settings.iter().map(|setting| (setting.path, setting.default())).collect();
        values.extend(parsed.values);
        let mut bindings = parsed.bindings;
        bindings.fit(&declared.schemes, Keymap::default());
        Self { values, bindings, declared, path: home.path(SETTINGS_FILE), home }
    }

    /// Writes a file of defaults if there is none, so that there is something to edit.
    pub(crate) fn create_file(&self) {
        if !self.home.exists(&self.path) {
            self.change_file(Vec::new());
        }
    }

    pub(crate) fn declared(&self) -> &Declared {
        &self.declared
    }

    pub(crate) fn bindings(&self) -> &Bindings {
        &self.bindings
    }

    pub(crate) fn set_keymap(&mut self, keymap: Keymap) {
        self.bindings.fit(&self.declared.schemes, keymap);
    }

    pub(crate) fn value(&self, setting: &Setting) -> &Value {
        self.values.get(setting.path).expect("every setting is listed in its game's SETTINGS")
    }

    /// A number, a toggle as 0 or 1, or the index of a choice.
    pub(crate) fn number(&self, setting: &Setting) -> i32 {
        if let &Value::Number(number) = self.value(setting) { number } else { 0 }
    }

    pub(crate) fn is_on(&self, setting: &Setting) -> bool {
        self.number(setting) != 0
    }

    /// A text, or the word of a choice.
    pub(crate) fn text(&self, setting: &Setting) -> &str {
        match self.value(setting) {
            Value::Text(text) => text,
            &Value::Number(number) => setting.word(number).unwrap_or_default(),
        }
    }

    /// A choice as the type whose names it lists.
    pub(crate) fn choice<T: FromStr>(&self, setting: &Setting) -> T {
        self.text(setting).parse().ok().expect("a choice lists the names of its type")
    }

    pub(crate) fn set_number(&mut self, setting: &Setting, number: i32) {
        self.set(setting, Value::Number(number));
    }

    pub(crate) fn set(&mut self, setting: &Setting, value: Value) {
        if *self.value(setting) != value {
            self.change_file(vec![(setting.path.to_owned(), setting.write(&value))]);
            self.values.insert(setting.path, value);
        }
    }

    /// Changes some controls of one slot, with one write.
    pub(crate) fn bind(
        &mut self,
        scheme: &Scheme,
        slot: Slot,
        controls: impl IntoIterator<Item = (usize, Vec<Source>)>,
    ) {
        let mut edits = Vec::new();
        for (control, sources) in controls {
            let line = self.bindings.bind(scheme, slot, control, &sources);
            edits.push((control_path(scheme, slot, control), write_line(&line)));
        }
        self.change_file(edits);
    }

    /// Gives every control of a slot its default again.
    pub(crate) fn unbind(&mut self, scheme: &Scheme, slot: Slot) {
        let defaults = |control| (control, self.bindings.defaults(scheme, slot, control));
        self.bind(scheme, slot, Vec::from_iter((0..scheme.controls.len()).map(defaults)));
    }

    /// A settings file with only what differs from the defaults, apart from `left_out`. It has none
    /// of the player's comments.
    pub(crate) fn changes_as_text(&self, left_out: &[&Setting]) -> String {
        let line = |(path, kind): (String, KeyKind)| {
            let value = match kind {
                KeyKind::Version => VERSION.into(),
                KeyKind::Setting(it) => it.write(self.change(it, left_out)?),
                KeyKind::Control(scheme, slot, control) => {
                    write_line(self.bindings.changed_line(scheme, slot, control)?)
                }
            };
            Some(format!("{path} = {value}\n"))
        };
        self.declared.keys().into_iter().filter_map(line).collect()
    }

    fn change(&self, setting: &Setting, left_out: &[&Setting]) -> Option<&Value> {
        let is_left_out = left_out.iter().any(|it| it.path == setting.path);
        Some(self.value(setting)).filter(|&value| !is_left_out && *value != setting.default())
    }

    /// Another home's settings, only for reading, and what is wrong with their text.
    pub(crate) fn read_other(&self, text: &str) -> (Self, Vec<String>) {
        let is_short = text.len() <= MAX_BYTES;
        let mut parsed = Parsed::of(if is_short { text } else { "" }, &self.declared);
        parsed
            .errors
            .extend((!is_short).then(|| format!("it is larger than {} MiB", MAX_BYTES >> 20)));
        let errors = parsed.errors.iter().map(|it| format!("{SETTINGS_FILE}: {it}")).collect();
        let parsed = if parsed.is_unusable { Parsed::default() } else { parsed };
        (Self::of(parsed, self.declared.clone(), self.home.clone()), errors)
    }

    /// Takes each of `other`'s changes where we have the default, apart from `kept`, and returns
    /// how many. A game's controls for one device go together, so that no key does two things.
    pub(crate) fn adopt(&mut self, other: &Self, kept: &[&Setting]) -> usize {
        let (mut edits, before) = (Vec::new(), self.bindings.clone());
        for (path, kind) in self.declared.keys() {
            match kind {
                KeyKind::Setting(it) if *self.value(it) == it.default() => {
                    let Some(value) = other.change(it, kept) else { continue };
                    edits.push((path, it.write(value)));
                    self.values.insert(it.path, value.clone());
                }
                KeyKind::Control(scheme, slot, control) => {
                    let is_default =
                        |index: usize| before.changed_line(scheme, slot, index).is_none();
                    let line = other.bindings.changed_line(scheme, slot, control);
                    if let Some(line) = line.filter(|_| (0..scheme.controls.len()).all(is_default))
                    {
                        edits.push((path, write_line(line)));
                        self.bindings.read(scheme, slot, control, line.to_vec());
                    }
                }
                KeyKind::Version | KeyKind::Setting(_) => {}
            }
        }
        let count = edits.len();
        if count > 0 {
            self.set_keymap(before.keymap().clone());
            self.change_file(edits);
        }
        count
    }

    /// Starts from the file as it is now, so that other processes' changes and hand edits are kept.
    fn change_file(&self, edits: Vec<(String, toml_edit::Value)>) {
        let (path, declared, home) = (self.path.clone(), self.declared.clone(), self.home.clone());
        self.home.change([edit(self.path.clone(), move |text| {
            if Parsed::of(text, &declared).is_unusable {
                let path = path.display();
                home.warn(format_args!("{path} is left as it is, so changes last until you quit"));
                return None;
            }
            let text = if text.is_empty() { declared.new_file() } else { text.to_owned() };
            let edit = |text: String, (key, value): &(String, toml_edit::Value)| {
                settings_file::edit(&text, key, value)
            };
            Some(edits.iter().fold(text, edit))
        })]);
    }
}
