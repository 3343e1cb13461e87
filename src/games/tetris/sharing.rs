//! Opening a fumen, a piece set or a drill that comes from outside, and what a backup holds.

use std::path::Path;

use super::screens::piece_editor::PieceEditor;
use super::settings::{self, BOT, PIECES};
use super::train::DrillList;
use super::{drill_counts, drills, piece_sets};
use crate::app::{Opened, SharedText, Sharing};
use crate::rules::tetris::drill::Drill;
use crate::rules::tetris::{Fumen, Mode, PieceSet, Tetris};
use crate::session::Launch;
use crate::store::{BackupPart, Value, format_of, percent_decoded};
use crate::ui::{Context, Flow};

pub(crate) const SHARING: Sharing = Sharing {
    open,
    backup: &[
        BackupPart::folder("pieces", "piece set"),
        BackupPart::folder("drills", "drill"),
        drill_counts::BACKUP,
    ],
    local_settings: &[&BOT],
};

fn open(SharedText { text, file_name }: SharedText<'_>, cx: &mut Context) -> Option<Opened> {
    match format_of(text).as_deref() {
        Some("pieces") => Some(open_pieces(text, cx)),
        Some("drill") => Some(open_drill(text, file_name, cx)),
        Some(_) => None,
        None => {
            let text = percent_decoded(text);
            ["115@", "110@"].iter().any(|mark| text.contains(mark)).then(|| open_fumen(text, cx))
        }
    }
}

/// Practice, with the fumen's pages to turn.
fn open_fumen(text: String, cx: &mut Context) -> Opened {
    text.parse::<Fumen>().map_err(|cause| cause.to_string())?;
    let config = settings::plain_config(&cx.settings, Mode::Practice);
    cx.clipboard.pasted = Some(text);
    Ok(Flow::play(Launch::<Tetris>::new(config, cx.fresh_seed())))
}

/// Adds the set unless the player has it, and shows it in the editor.
fn open_pieces(text: &str, cx: &mut Context) -> Opened {
    let set = text.parse::<PieceSet>().map_err(|cause| cause.to_string())?;
    let sets = piece_sets::all(&cx.home);
    let name = match sets.iter().find(|it| it.set.pieces() == set.pieces()) {
        Some(known) => known.set.name().to_owned(),
        None => {
            let name = piece_sets::free_name(&sets, set.name());
            let set = PieceSet::new(&name, set.pieces().to_vec()).unwrap_or(set);
            piece_sets::save(&cx.home, piece_sets::new_path(&cx.home, &name), set);
            name
        }
    };
    cx.inform(format_args!("Tetris now plays with the set \"{name}\""));
    cx.settings.set(&PIECES, Value::Text(name));
    Ok(Flow::push(PieceEditor::new(cx)))
}

fn open_drill(text: &str, file_name: Option<&str>, cx: &mut Context) -> Opened {
    let mut drill = text.parse::<Drill>().map_err(|cause| cause.to_string())?;
    if drill.name.trim().is_empty() {
        drill.name = drills::stem(Path::new(file_name.unwrap_or_default()));
    }
    Ok(Flow::push(DrillList::adding(drill, cx)))
}
