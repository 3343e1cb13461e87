//! Saving and loading a backup, for the screens and the command line.

pub(super) mod screens;

use super::Catalogue;
use crate::session::{KNOWN_NAMES, NAMES, People, known_names, set_known_names};
use crate::sim::Counted;
use crate::store::{
    BackupError, BackupPart, Home, LoadedBackup, Setting, Settings, load_backup, make_backup,
};
use crate::ui::preferences::{LAST_ADDRESS, WINDOW};

/// The start of a backup's file name.
const FILE_KIND: &str = "blockparty-backup";

/// What loading a backup did, in words.
pub(crate) struct BackupSummary {
    pub(crate) outcome: String,
    /// Each file or line that was left out, with the cause.
    pub(crate) skipped: Vec<String>,
}

impl Catalogue {
    fn backup_parts(self) -> Vec<BackupPart> {
        self.0.iter().flat_map(|game| game.sharing.backup).copied().collect()
    }

    /// The settings that are neither saved nor loaded.
    fn local_settings(self) -> Vec<&'static Setting> {
        let of_games = self.0.iter().flat_map(|game| game.sharing.local_settings).copied();
        of_games.chain(WINDOW).chain([&LAST_ADDRESS]).collect()
    }

    /// `report` is told how many files are done, of how many.
    pub(crate) fn make_backup<F: Fn(usize, usize)>(
        self,
        home: &Home,
        settings: &Settings,
        report: F,
    ) -> impl Future<Output = Result<Vec<u8>, BackupError>> + use<F> {
        let settings = settings.changes_as_text(&self.local_settings());
        make_backup(home.clone(), self.backup_parts(), settings, report)
    }

    /// Adds a backup's files. [`Self::finish_loading`] must follow.
    pub(crate) fn load_backup<F: Fn(usize, usize)>(
        self,
        home: &Home,
        bytes: Vec<u8>,
        report: F,
    ) -> impl Future<Output = Result<LoadedBackup, BackupError>> + use<F> {
        load_backup(home.clone(), self.backup_parts(), bytes, report)
    }

    /// Takes in a backup's settings.
    pub(crate) fn finish_loading(
        self,
        loaded: LoadedBackup,
        settings: &mut Settings,
    ) -> BackupSummary {
        let LoadedBackup { mut added, known, mut skipped, settings: text } = loaded;
        let (theirs, errors) = settings.read_other(&text);
        skipped.extend(errors);
        let mut kept = self.local_settings();
        kept.push(&KNOWN_NAMES);
        // The names go together, or two people could end up with the same one.
        if NAMES.iter().any(|name| settings.text(name) != name.default_text()) {
            kept.extend(&NAMES);
        }
        let count = settings.adopt(&theirs, &kept) + usize::from(add_names(settings, &theirs));
        added.extend((count > 0).then_some(("setting", count)));
        BackupSummary { outcome: describe(&added, known), skipped }
    }
}

/// Offers the other home's names too, which also tells whose its older games are. Returns whether
/// any was new.
fn add_names(ours: &mut Settings, theirs: &Settings) -> bool {
    let (before, mut names) = (People::of(ours).names, known_names(ours));
    for name in People::of(theirs).names {
        if !before.contains(&name) && !names.contains(&name) && !name.contains(',') {
            names.push(name);
        }
    }
    let has_news = names != known_names(ours);
    if has_news {
        set_known_names(ours, &names);
    }
    has_news
}

fn describe(added: &[(&'static str, usize)], known: usize) -> String {
    let counts = added.iter().map(|&(noun, count)| Counted(count as u64, noun).to_string());
    let added = match &counts.collect::<Vec<_>>()[..] {
        [] => return "Nothing in this backup is new here.".to_owned(),
        [only] => format!("Added {only}."),
        [others @ .., last] => format!("Added {} and {last}.", others.join(", ")),
    };
    match known {
        0 => added,
        _ => format!("{added} Already here: {}.", Counted(known as u64, "file")),
    }
}
