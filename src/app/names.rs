//! Choosing a player's name from those used before.

use crate::gfx::Hue;
use crate::session::{NAMES, known_names, set_known_names};
use crate::sim::{MAX_NAME, Value};
use crate::store::Setting;
use crate::ui::{Context, Flow, FormScreen, Prompt, Row, Screen, TextEntry};

/// Older names drop off the list.
const MAX_KNOWN: usize = 24;

/// A set-up screen's row for each of so many people.
pub(super) fn rows(people: usize, hue: Hue, cx: &Context) -> impl Iterator<Item = Row> {
    NAMES.iter().take(people).map(move |setting| {
        let label = if people == 1 { "Name" } else { setting.label };
        let open = move |cx: &mut Context| open_list(setting, label, hue, cx);
        let row = Row::button(label, "It shows in play, in replays and in the score tables.", open);
        row.noted(chosen(setting, cx).unwrap_or("None"))
    })
}

/// Lets the first, second or a later person at this screen, from 0, choose a name.
pub(super) fn ask(person: usize, hue: Hue, cx: &Context) -> Flow {
    open_list(&NAMES[person % NAMES.len()], "Name", hue, cx)
}

pub(super) fn chosen<'a>(setting: &Setting, cx: &'a Context) -> Option<&'a str> {
    Some(cx.settings.text(setting)).filter(|&name| name != setting.default_text())
}

/// Gives a person a name, and remembers it. Whoever had that name takes this person's old one.
pub(super) fn choose(setting: &Setting, name: &str, cx: &mut Context) {
    let old = chosen(setting, cx).map(str::to_owned);
    if let Some(other) = NAMES.iter().find(|other| chosen(other, cx) == Some(name)) {
        cx.settings.set(other, old.map_or(other.default(), Value::Text));
    }
    cx.settings.set(setting, Value::Text(name.to_owned()));
    let mut names = used_names(cx);
    names.retain(|known| known != name);
    names.insert(0, name.to_owned());
    names.truncate(MAX_KNOWN);
    set_known_names(&mut cx.settings, &names);
}

/// Until the settings have a list, the names are those in the score tables.
fn used_names(cx: &Context) -> Vec<String> {
    let mut all = known_names(&cx.settings);
    if all.is_empty() {
        let replays = cx.archive.replays(|card| !card.scores.is_empty());
        all.extend(replays.iter().flat_map(|it| &it.card.scores).map(|score| score.name.clone()));
    }
    all.extend(NAMES.iter().filter_map(|setting| chosen(setting, cx)).map(str::to_owned));
    let mut names = Vec::new();
    for name in all {
        if !names.contains(&name) && NAMES.iter().all(|it| it.default_text() != name) {
            names.push(name);
        }
    }
    names
}

/// The dialog in which a new name is typed.
pub(super) fn entry(title: &str) -> TextEntry {
    let mut entry = TextEntry::new(title, "What is your name?", "", MAX_NAME).for_name();
    entry.listen();
    entry
}

fn prompt(setting: &'static Setting, title: &str, hue: Hue) -> Box<dyn Screen> {
    let accept = move |name: String, cx: &mut Context| {
        if !name.is_empty() {
            choose(setting, &name, cx);
        }
        Ok(Flow::Pop)
    };
    Box::new(Prompt { name: "name", heading: "Players", hue, entry: entry(title), accept })
}

/// Offers the names that were used before. If there are none, it asks for a new one at once.
fn open_list(setting: &'static Setting, title: &'static str, hue: Hue, cx: &Context) -> Flow {
    if used_names(cx).is_empty() {
        return Flow::Push(prompt(setting, title, hue));
    }
    let rows = move |cx: &Context| {
        let new =
            Row::button("A new name", "", move |_| Flow::Replace(prompt(setting, title, hue)));
        let unnamed = Row::button("No name", "", |cx| {
            cx.settings.set(setting, setting.default());
            Flow::Pop
        });
        let known = used_names(cx).into_iter().map(|name| known_row(setting, name, cx));
        known.chain([Row::heading(""), new, unnamed]).collect()
    };
    Flow::push(FormScreen::new("names", "Players", hue, rows).titled(title, ""))
}

fn known_row(setting: &'static Setting, name: String, cx: &Context) -> Row {
    let (owner, forgotten) = (NAMES.iter().find(|it| chosen(it, cx) == Some(&name)), name.clone());
    let row = Row::button(name.clone(), "", move |cx| {
        choose(setting, &name, cx);
        Flow::Pop
    });
    row.noted(owner.map_or("", |it| it.label)).on_remove("Forget", move |cx| {
        let mut names = used_names(cx);
        names.retain(|known| *known != forgotten);
        owner.into_iter().for_each(|owner| cx.settings.set(owner, owner.default()));
        set_known_names(&mut cx.settings, &names);
        Flow::Stay
    })
}
