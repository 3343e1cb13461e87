//! The site that `packaging/web.sh` builds: finding it, checking it, and holding it in memory.
//!
//! Its files are read once, so no request ever names a path on the disk.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use flate2::Compression;
use flate2::read::GzEncoder;
use sha1_smol::Sha1;

use crate::net::{PROTOCOL, SiteError};

pub(super) const INDEX: &str = "index.html";
/// Its first line names the program that the site is for, and each other line a file.
pub(super) const STAMP: &str = "site.txt";
/// Of all the files together.
pub(super) const MAX_BYTES: usize = 32 << 20;
/// What a checkout's site is built from.
const SOURCES: [&str; 6] = ["src", "engine/src", "engine/assets", "web", "assets", "Cargo.lock"];

pub(super) struct SiteFile {
    pub(super) media_type: &'static str,
    pub(super) etag: String,
    pub(super) plain: Arc<[u8]>,
    /// `None` if that is no smaller.
    pub(super) gzipped: Option<Arc<[u8]>>,
}

impl SiteFile {
    fn new(name: &str, mut bytes: Vec<u8>) -> io::Result<Self> {
        if name == INDEX {
            // This tells the page that there is a room to join.
            bytes = String::from_utf8_lossy(&bytes).replacen("<html", "<html data-room", 1).into();
        }
        let mut gzipped = Vec::new();
        GzEncoder::new(&bytes[..], Compression::default()).read_to_end(&mut gzipped)?;
        Ok(Self {
            media_type: media_type(name),
            etag: format!("W/\"{}\"", Sha1::from(&gzipped).digest()),
            gzipped: (gzipped.len() < bytes.len()).then(|| gzipped.into()),
            plain: bytes.into(),
        })
    }
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("wasm") => "application/wasm",
        Some("png") => "image/png",
        Some("webmanifest") => "application/manifest+json",
        Some("txt") => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    }
}

/// The first line of the stamp of a site for this program.
pub(super) fn stamp_line() -> String {
    format!("blockparty {} protocol {PROTOCOL}", env!("CARGO_PKG_VERSION"))
}

pub(crate) struct Site(HashMap<String, SiteFile>);

impl Site {
    /// The site that came with the running program.
    pub(crate) fn find() -> Result<Self, SiteError> {
        let program = std::env::current_exe();
        Self::of_program(&program.map_err(|cause| bad_file(Path::new("the page"), &cause))?)
    }

    pub(super) fn of_program(program: &Path) -> Result<Self, SiteError> {
        let above = |levels: usize| program.ancestors().nth(levels).unwrap_or(program);
        // As in an archive, and as in a Debian package.
        let installed = [above(1).join("web"), above(2).join("share/blockparty/web")];
        if let Some(folder) = installed.iter().find(|it| it.join(STAMP).exists()) {
            return Self::load(folder);
        }
        // As in `target/release`, and in `target/TRIPLE/release`.
        let built = [2, 3].map(|levels| above(levels).join("web"));
        let built = built.iter().find_map(|it| Some((it, modified(&it.join(STAMP))?)));
        let checkout =
            [3, 4].map(above).into_iter().find(|it| it.join("packaging/web.sh").exists());
        let Some((folder, stamped)) = built else {
            return Err(
                checkout.map_or_else(|| not_installed(&installed[0]), |_| SiteError::NotBuilt)
            );
        };
        let mut sources = checkout.into_iter().flat_map(|it| SOURCES.map(|name| it.join(name)));
        if sources.any(|source| has_changed_since(&source, stamped)) {
            return Err(SiteError::Stale);
        }
        Self::load(folder).map_err(|error| match error {
            SiteError::NotInstalled(_) => SiteError::Stale,
            other => other,
        })
    }

    /// Reads the files that the folder's stamp lists.
    pub(crate) fn load(folder: &Path) -> Result<Self, SiteError> {
        let mut allowance = MAX_BYTES;
        let stamp = match read(&folder.join(STAMP), &mut allowance) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
            other => other.map_err(|cause| bad_file(&folder.join(STAMP), &cause))?,
        };
        let stamp = String::from_utf8_lossy(&stamp);
        let lines = stamp.trim_start_matches('\u{feff}').lines().map(str::trim);
        let mut lines = lines.filter(|line| !line.is_empty());
        if lines.next() != Some(&stamp_line()) {
            return Err(not_installed(folder));
        }
        let mut files = HashMap::new();
        for name in lines {
            let path: PathBuf = folder.join(name);
            let bytes =
                match Path::new(name).components().all(|it| matches!(it, Component::Normal(_))) {
                    true => read(&path, &mut allowance),
                    false => Err(io::Error::other("it is outside the site")),
                };
            let file = bytes.and_then(|bytes| SiteFile::new(name, bytes));
            files.insert(name.to_owned(), file.map_err(|cause| bad_file(&path, &cause))?);
        }
        if files.contains_key(INDEX) { Ok(Self(files)) } else { Err(not_installed(folder)) }
    }

    pub(super) fn file(&self, name: &str) -> Option<&SiteFile> {
        self.0.get(name)
    }
}

fn not_installed(folder: &Path) -> SiteError {
    SiteError::NotInstalled(folder.display().to_string())
}

fn bad_file(path: &Path, cause: &io::Error) -> SiteError {
    SiteError::BadFile { file: path.display().to_string(), cause: cause.to_string() }
}

/// Reads a file, and takes its size from the allowance.
fn read(path: &Path, allowance: &mut usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(*allowance as u64 + 1).read_to_end(&mut bytes)?;
    let too_large = || io::Error::other(format!("the site is over {} MiB", MAX_BYTES >> 20));
    *allowance = allowance.checked_sub(bytes.len()).ok_or_else(too_large)?;
    Ok(bytes)
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.symlink_metadata().ok()?.modified().ok()
}

/// Whether a file, or any in a folder, is newer. Tests, tools and hidden files do not count.
fn has_changed_since(path: &Path, time: SystemTime) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if name.starts_with('.') || matches!(&*name, "tests" | "tests.rs" | "node_modules") {
        return false;
    }
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().any(|entry| has_changed_since(&entry.path(), time)),
        Err(_) => modified(path).is_some_and(|changed| changed > time),
    }
}
