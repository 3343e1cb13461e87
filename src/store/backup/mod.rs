//! All of a player's data as one zip file, laid out as the home is.
//!
//! Only the listed [`BackupPart`]s are saved or loaded. Keys and room codes are in none of them.

mod load;
mod zip;

use std::path::Path;

pub(crate) use self::load::{LoadedBackup, load_backup};
use self::zip::ZipWriter;
pub(crate) use self::zip::is_zip;
use super::line_file::MergedRow;
use super::mistakes::ExaminedGame;
use super::{FileError, Home, PastResult, SETTINGS_FILE, TextFile, has_extension, is_record};
use crate::host::{FileInfo, yield_now};
use crate::sim::{Grouped, LineError, LineFormat, MAX_BYTES};

pub(crate) const MAX_BACKUP_BYTES: usize = 512 << 20;
const MAX_UNPACKED_BYTES: u64 = 2 << 30;
const MAX_FILES: u64 = 200_000;

/// The file that holds the version line, and marks the top of the backup.
const MANIFEST: &str = "backup.txt";
const FORMAT: LineFormat = LineFormat { kind: "backup", noun: "backup", latest: 1 };
const EXTENSIONS: [&str; 3] = ["txt", "csv", "tsv"];
/// It leaves room for a suffix within any file system's limit.
const MAX_NAME_BYTES: usize = 200;

#[derive(Debug, thiserror::Error)]
pub(crate) enum BackupError {
    #[error("it is not a backup of Block Party")]
    NotABackup,
    #[error("it is cut short, perhaps by a download that did not finish")]
    CutShort,
    #[error("it is damaged: {0}")]
    Damaged(#[from] rawzip::Error),
    #[error(
        "a backup is at most {} MiB, with {} files and {} GiB when unpacked",
        MAX_BACKUP_BYTES >> 20, Grouped(MAX_FILES), MAX_UNPACKED_BYTES >> 30
    )]
    TooLarge,
    #[error("{MANIFEST}: {0}")]
    Manifest(LineError),
    #[error(transparent)]
    File(#[from] FileError),
}

/// Adds the rows of a backup's file to the home's, and gives how many were news.
type MergeRows = fn(&Home, &str, &mut dyn FnMut(LineError)) -> usize;

#[derive(Clone, Copy)]
enum Contents {
    /// A folder of records. If two games share a name, both are kept.
    Games,
    /// A folder of the player's own files. If two differ and share a name, both are kept.
    Documents,
    /// A folder in which a name stands for one thing, so that the home's file stays.
    Facts,
    Rows(MergeRows),
}

/// A folder or a file of the home that backups hold.
#[derive(Clone, Copy)]
pub(crate) struct BackupPart {
    name: &'static str,
    /// What each of its files or rows is called, if the player is told of them.
    noun: Option<&'static str>,
    contents: Contents,
}

impl BackupPart {
    pub(crate) const fn folder(name: &'static str, noun: &'static str) -> Self {
        Self { name, noun: Some(noun), contents: Contents::Documents }
    }

    pub(crate) const fn rows<T: MergedRow>(noun: &'static str) -> Self {
        Self { name: T::FILE, noun: Some(noun), contents: Contents::Rows(Home::merge_rows::<T>) }
    }

    /// Its files in the home, each with its name in a backup.
    fn files(self, home: &Home) -> Vec<(String, FileInfo)> {
        let path = home.path(self.name);
        let named = |file: FileInfo| {
            let name = file.path.file_name().unwrap_or_default().to_string_lossy();
            (format!("{}/{}", self.name, portable_name(&name)), file)
        };
        let files = match self.contents {
            Contents::Rows(_) => {
                return vec![(self.name.into(), FileInfo { path, ..Default::default() })];
            }
            Contents::Games => home.storage.list(&path),
            Contents::Documents | Contents::Facts => home.files(&path, &EXTENSIONS),
        };
        files.into_iter().map(named).collect()
    }
}

const REPLAYS: &str = "replays";
const SAVES: &str = "saves";

/// In the order of loading. A schedule comes after the records that it names.
const SHARED_PARTS: [BackupPart; 6] = [
    BackupPart { name: REPLAYS, noun: Some("replay"), contents: Contents::Games },
    BackupPart { name: SAVES, noun: Some("saved game"), contents: Contents::Games },
    BackupPart::rows::<PastResult>("result"),
    BackupPart {
        name: super::solved_days::FOLDER,
        noun: Some("solved day"),
        contents: Contents::Facts,
    },
    BackupPart { name: "mistakes/records", noun: None, contents: Contents::Facts },
    BackupPart::rows::<ExaminedGame>("reviewed game"),
];

/// A file name that every system takes, that leads nowhere else, and that nothing would run.
fn portable_name(name: &str) -> String {
    let is_allowed = |letter: char| !letter.is_control() && !r#"<>:"/\|?*"#.contains(letter);
    let mut name: String = name.chars().map(|it| if is_allowed(it) { it } else { '-' }).collect();
    let stem = name.split('.').next().unwrap_or_default().trim().to_uppercase();
    let device = stem.trim_end_matches(char::is_numeric);
    if ["", "CON", "PRN", "AUX", "NUL", "COM", "LPT", "CONIN$", "CONOUT$"].contains(&device)
        && (stem.is_empty() || !device.is_empty())
    {
        name.insert(0, '_');
    }
    name.truncate(name.floor_char_boundary(MAX_NAME_BYTES));
    let is_text = EXTENSIONS.iter().any(|it| has_extension(Path::new(&name), it));
    if is_text { name } else { name + ".txt" }
}

/// `parts` are the games' own, and `settings` is the text of those that may leave this machine.
/// `report` is told how many files are done, of how many.
pub(crate) async fn make_backup(
    home: Home,
    parts: Vec<BackupPart>,
    settings: String,
    report: impl Fn(usize, usize),
) -> Result<Vec<u8>, BackupError> {
    let (mut zip, now, mut files) = (ZipWriter::new(), home.now() / 1000, Vec::new());
    zip.add(MANIFEST, now, format!("{FORMAT}\n").as_bytes())?;
    zip.add(SETTINGS_FILE, now, settings.as_bytes())?;
    for part in SHARED_PARTS.into_iter().chain(parts) {
        files.extend(part.files(&home).into_iter().map(|(name, file)| (part, name, file)));
    }
    for (done, (part, name, file)) in files.iter().enumerate() {
        report(done, files.len());
        yield_now().await;
        let bytes = match home.read_bytes(&file.path, MAX_BYTES) {
            Err(cause) if cause.is_missing() => continue,
            bytes => bytes?,
        };
        if !matches!(part.contents, Contents::Games)
            || is_record(&TextFile::decode(&bytes, "").text)
        {
            zip.add(name, file.modified.map_or(now, |time| time.as_second()), &bytes)?;
        }
    }
    zip.finish()
}
