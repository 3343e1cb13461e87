//! The player's files on a desktop.

pub(crate) mod files;
#[cfg(test)]
mod tests;
mod writer;

use std::collections::BTreeMap;
use std::env;
use std::fs::{self, DirEntry, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::files::{FileLock, TEMPORARY_PREFIX};
use self::writer::Writer;
use crate::host::{Action, Change, FileInfo, Lock, Storage};
use crate::store::{DOWNLOADS, SETTINGS_FILE};

/// A half-written file this old was left by a crash, not by a running copy.
const STALE: Duration = Duration::from_secs(3600);

pub(super) struct Disk {
    config: PathBuf,
    data: PathBuf,
    /// Whether it is a real player's, whose browser may have downloaded a backup.
    has_downloads: bool,
    writer: Writer,
}

impl Disk {
    /// `BLOCKPARTY_HOME`, or else the platform's usual folders. Nothing is created yet.
    pub(super) fn usual() -> Self {
        if let Some(home) = env::var_os("BLOCKPARTY_HOME").filter(|home| !home.is_empty()) {
            return Self { has_downloads: true, ..Self::inside(home.as_ref()) };
        }
        let ours = |usual: Option<PathBuf>| usual.unwrap_or_else(env::temp_dir).join("blockparty");
        Self {
            config: ours(dirs::config_dir()),
            has_downloads: true,
            ..Self::inside(&ours(dirs::data_dir()))
        }
    }

    pub(super) fn inside(home: &Path) -> Self {
        Self {
            config: home.to_owned(),
            data: home.to_owned(),
            has_downloads: false,
            writer: Writer::spawn(),
        }
    }

    /// `None` for a folder or a hidden file.
    fn describe(&self, entry: &DirEntry) -> Option<FileInfo> {
        let (path, name) = (entry.path(), entry.file_name().into_encoded_bytes());
        // The entry's own is quicker, but does not follow a link.
        let own = entry.metadata().ok().filter(|it| !it.is_symlink());
        let metadata = own.or_else(|| path.metadata().ok()).filter(fs::Metadata::is_file)?;
        let modified = metadata.modified().unwrap_or(std::time::UNIX_EPOCH);
        if name.starts_with(TEMPORARY_PREFIX.as_bytes())
            && modified.elapsed().is_ok_and(|it| it > STALE)
        {
            self.change(vec![Change { path: path.clone(), action: Action::Remove, failure: None }]);
        }
        (!name.starts_with(b".")).then(|| FileInfo {
            path,
            bytes: metadata.len(),
            modified: Some(modified.try_into().unwrap_or_default()),
            is_read_only: metadata.permissions().readonly(),
        })
    }
}

impl Storage for Disk {
    fn locate(&self, name: &str) -> PathBuf {
        let downloads =
            (name == DOWNLOADS && self.has_downloads).then(dirs::download_dir).flatten();
        let folder = if name == SETTINGS_FILE { &self.config } else { &self.data };
        downloads.unwrap_or_else(|| folder.join(name))
    }

    fn list(&self, folder: &Path) -> Vec<FileInfo> {
        // Taken first, so that a change which ends during the listing is still counted.
        let pending = self.writer.pending(|path| path.parent() == Some(folder));
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut files = BTreeMap::new();
        for file in entries.filter_map(|entry| self.describe(&entry)) {
            files.insert(file.path.clone().into_os_string(), file);
        }
        for Change { path, action, .. } in pending.iter().map(|pending| &pending.change) {
            let old = files.remove(path.as_os_str()).unwrap_or_default();
            if !matches!(action, Action::Remove) {
                files.insert(path.into(), FileInfo { path: path.clone(), modified: None, ..old });
            }
        }
        files.into_values().collect()
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let pending = self.writer.pending(|it| it == path);
        let bytes = pending.iter().fold(files::read(path, limit), |file, it| it.preview(file))?;
        if bytes.len() > limit { Err(ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
    }

    fn read_head(&self, path: &Path, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(length);
        if self.writer.pending(|it| it == path).is_empty() {
            files::open(path)?.take(length as u64).read_to_end(&mut bytes)?;
        } else {
            bytes.extend(self.read(path, usize::MAX)?.iter().take(length));
        }
        Ok(bytes)
    }

    fn change(&self, changes: Vec<Change>) {
        self.writer.send(changes);
    }

    fn flush(&self) {
        self.writer.flush();
    }

    fn take_warnings(&self) -> Vec<String> {
        self.writer.take_warnings()
    }

    fn export(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        // A file in the way of the folder must not look like a name that is taken.
        files::create_parent(path).map_err(io::Error::other)?;
        // The name is claimed first, so that not even another running copy's file is replaced.
        File::create_new(path)?;
        files::replace(path, bytes).inspect_err(|_| drop(fs::remove_file(path)))
    }

    fn lock(&self, path: &Path, timeout: Duration) -> io::Result<Option<Lock>> {
        files::create_parent(path)?;
        Ok(FileLock::take(path, timeout)?.map(|lock| Box::new(lock) as Lock))
    }

    /// On Windows a user's own folders are private already.
    #[cfg(unix)]
    fn make_private(&self, path: &Path) -> io::Result<()> {
        files::create_parent(path)?;
        File::options().append(true).create(true).open(path)?;
        for (path, mode) in path.ancestors().zip([0o600, 0o700]) {
            fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))?;
        }
        Ok(())
    }
}
