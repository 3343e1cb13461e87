//! The Backup page of Options, and the screens that it leads to.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::{BackupSummary, FILE_KIND};
use crate::app::clear_out::file_size;
use crate::app::working::{Steps, Working};
use crate::app::{Catalogue, ExportName, Exporting};
use crate::audio::Cue;
use crate::gfx::{Canvas, Hue, Rect};
use crate::host::{FileInfo, Reporter};
use crate::sim::{BadValue, Grouped, Order};
use crate::store::{BackupError, DOWNLOADS, Home, LoadedBackup, MAX_BACKUP_BYTES};
use crate::ui::{Context, Flow, FormScreen, Icon, Prompt, Row, TextEntry, Tile};

const HUE: Hue = Hue::Orange;
const HEADING: &str = "Backup";
const LOAD: &str = "Load a backup";
const MAX_PATH: usize = 1000;

pub(in crate::app) fn tile(games: Catalogue) -> Tile {
    let rows = move |cx: &Context| {
        let help = "Writes your games, scores, drills, plans and settings as one file. It has no secret keys.";
        let save = Row::button("Save a backup", help, move |cx| save(games, cx));
        let help = "Adds what a backup has and you lack. It replaces no game, and no setting that you changed.";
        let load = Row::button(LOAD, help, move |cx| match cx.clipboard.pick_file() {
            true => Flow::Stay,
            false => Flow::push(chooser(games, cx)),
        });
        let open = Row::button("Open a file", "A record, a plan, a piece set or a drill.", |cx| {
            cx.clipboard.pick_file();
            Flow::Stay
        });
        [save, load].into_iter().chain(cx.clipboard.has_file_picker().then_some(open)).collect()
    };
    let picture = |canvas: &mut Canvas, area: Rect, clock: u32| {
        Icon::SUITCASE.draw_scene(canvas, area, HUE, clock);
    };
    Tile::new(HEADING, "Take it all with you", picture)
        .help("Save everything as one file, and load it in another browser or on another computer.")
        .options(rows)
}

fn save(games: Catalogue, cx: &Context) -> Flow {
    let name = ExportName { kind: FILE_KIND, title: cx.home.today().to_string(), extension: "zip" };
    Flow::push(Exporting::in_slices(
        name,
        HUE,
        cx,
        Box::new(|reporter| {
            let report = move |done: usize, all: usize| reporter.report((done, all));
            let backup = games.make_backup(&cx.home, &cx.settings, report);
            Box::pin(async { backup.await.map_err(|cause| format!("no backup was made: {cause}")) })
        }),
    ))
}

/// The backups among the exports and the downloads, the newest first, each with its place.
fn backups_at_hand(home: &Home) -> Vec<(FileInfo, &'static str)> {
    let places = [("exports", "Exports"), (DOWNLOADS, "Downloads")];
    let files = |(folder, place)| {
        home.files(&home.path(folder), &["zip"]).into_iter().map(move |it| (it, place))
    };
    let mut found = Vec::from_iter(places.into_iter().flat_map(files));
    found.retain(|(file, _)| name_of(&file.path).to_lowercase().starts_with("blockparty"));
    found.order_by_key(|(file, _)| Reverse(file.modified));
    found
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// For a host without a file picker.
fn chooser(games: Catalogue, cx: &Context) -> FormScreen {
    let found = backups_at_hand(&cx.home);
    let text = match found.len() {
        0 => "There is no backup among your downloads or exports.",
        _ => "",
    };
    let rows = move |_: &Context| {
        let row = |(file, place): &(FileInfo, &str)| {
            let (path, help) =
                (file.path.clone(), format!("In {place} · {}", file_size(file.bytes)));
            Row::button(name_of(&path), help, move |cx| load_path(games, path.clone(), cx))
        };
        let help = "For a backup in another folder, or with another name.";
        let other = Row::button("Type a path", help, move |_| ask_for_path(games));
        found.iter().map(row).chain([other]).collect()
    };
    FormScreen::new("backups", HEADING, HUE, rows).titled(LOAD, text)
}

fn ask_for_path(games: Catalogue) -> Flow {
    let entry = TextEntry::new(LOAD, "The path of the file", "", MAX_PATH);
    let accept = move |text: String, cx: &mut Context| {
        // A file manager copies a path in quotes.
        let path = PathBuf::from(text.trim_matches(['"', '\'']));
        match cx.home.exists(&path) {
            true => Ok(load_path(games, path, cx)),
            false => Err(BadValue::new("there is no such file")),
        }
    };
    Flow::Replace(Box::new(Prompt {
        name: "backup-path",
        heading: HEADING,
        hue: HUE,
        entry,
        accept,
    }))
}

fn load_path(games: Catalogue, path: PathBuf, cx: &Context) -> Flow {
    let name = name_of(&path);
    let read = move |home: &Home| Ok(home.read_bytes(&path, MAX_BACKUP_BYTES)?);
    Flow::Replace(Box::new(loading(games, name, read, cx)))
}

type Loading = (Catalogue, String, Result<LoadedBackup, BackupError>);

/// The screen that loads the backup that `read` gives, and then says what it did.
pub(in crate::app) fn loading(
    games: Catalogue,
    name: String,
    read: impl FnOnce(&Home) -> Result<Vec<u8>, BackupError> + Send + 'static,
    cx: &Context,
) -> Working<Loading> {
    let home = cx.home.clone();
    let work = |reporter: Reporter<Steps>| async move {
        let report = move |done: usize, all: usize| reporter.report((done, all));
        let load = async { games.load_backup(&home, read(&home)?, report).await };
        (games, name, load.await)
    };
    Working::start([HEADING, "Loading"], HUE, cx, work, show_outcome)
}

fn show_outcome((games, name, loaded): Loading, cx: &mut Context) -> Flow {
    let BackupSummary { outcome, skipped } = match loaded {
        Ok(loaded) => games.finish_loading(loaded, &mut cx.settings),
        Err(cause) => {
            cx.warn(format_args!("Cannot load {name}: {cause}"));
            return Flow::Pop;
        }
    };
    // Three counts to a line, so that none is parted from its noun.
    let counts = Vec::from_iter(outcome.split_inclusive(", "));
    let outcome = Vec::from_iter(counts.chunks(3).map(<[&str]>::concat)).join("\n");
    let text = match &skipped[..] {
        [] => outcome,
        [only] => format!("{outcome}\n\nLeft out {only}."),
        [first, others @ ..] => {
            format!("{outcome}\n\nLeft out {first}, and {} more.", Grouped(others.len() as u64))
        }
    };
    cx.cue(Cue::Saved);
    let rows = |_: &Context| vec![Row::button("Done", "", |_| Flow::Pop)];
    let page = FormScreen::new("backup-loaded", HEADING, HUE, rows).titled("Backup loaded", text);
    Flow::Replace(Box::new(page))
}
