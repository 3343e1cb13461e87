//! Where the player's files are kept.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use jiff::Timestamp;

/// A tree of files. Reads see every change that was asked for, even one that is not stored yet.
pub trait Storage: Send + Sync {
    /// The path of one of the player's files or folders, such as `settings.toml` or `replays`.
    fn locate(&self, name: &str) -> PathBuf;

    /// The files of a folder, by name.
    fn list(&self, folder: &Path) -> Vec<FileInfo>;

    /// A whole file. One of more than `limit` bytes fails with `FileTooLarge`.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// Up to `length` bytes from the start of a file.
    fn read_head(&self, path: &Path, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = self.read(path, usize::MAX)?;
        bytes.truncate(length);
        Ok(bytes)
    }

    /// Makes changes without waiting for them. Each is stored only after those before it, and one
    /// that fails is tried again.
    fn change(&self, changes: Vec<Change>);

    /// Waits for the changes so far. No frame calls this.
    fn flush(&self) {}

    /// Takes the messages about changes that have failed.
    fn take_warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// Hands the player a new file, or fails with `AlreadyExists`. It may wait, so only a job
    /// calls it.
    fn export(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Takes a lock that all running copies share, or gives `None` if another keeps it for longer
    /// than `timeout`.
    fn lock(&self, path: &Path, timeout: Duration) -> io::Result<Option<Lock>>;

    /// Hides a file and its folder from other users of the system, now and after later writes.
    fn make_private(&self, _path: &Path) -> io::Result<()> {
        Ok(())
    }
}

/// It is held until this is dropped, or the program ends.
pub type Lock = Box<dyn Send>;

/// A file in a listing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileInfo {
    /// Where it is.
    pub path: PathBuf,
    /// Its length, or 0 while it waits for its first write.
    pub bytes: u64,
    /// `None` while a change to it is waiting.
    pub modified: Option<Timestamp>,
    /// Whether the player has protected it.
    pub is_read_only: bool,
}

/// One change to one file.
pub struct Change {
    /// The file. Its folder is created if need be.
    pub path: PathBuf,
    /// What happens to it.
    pub action: Action,
    /// With this, a failure is posted here and not tried again, and the change is skipped if one
    /// has been posted already.
    pub failure: Option<Failure>,
}

/// Where the failure of a [`Change`] is posted.
pub type Failure = Arc<OnceLock<io::Error>>;

type MakeBytes = Box<dyn FnOnce() -> Vec<u8> + Send>;
type EditBytes = Box<dyn Fn(&[u8]) -> Option<Vec<u8>> + Send + Sync>;

/// What a [`Change`] does.
pub enum Action {
    /// Replaces the file in one step. The bytes are made when they are first needed.
    Write(LazyLock<Vec<u8>, MakeBytes>),
    /// Gives the new bytes for the present ones, or `None` to leave them. A missing file is empty.
    /// No other running copy may edit the file meanwhile. It may be called more than once.
    Edit(EditBytes),
    /// Appends, in place of the file's last bytes. It fails if those are not `old`.
    ReplaceEnd {
        /// What the file ends with.
        old: Vec<u8>,
        /// What it will end with.
        new: Vec<u8>,
    },
    /// Deletes the file, if it exists.
    Remove,
}

impl Action {
    /// A file as it is after this action. `None` stands for a missing one.
    pub fn apply(&self, file: Option<Vec<u8>>) -> io::Result<Option<Vec<u8>>> {
        Ok(match self {
            Self::Write(bytes) => Some(Vec::clone(bytes)),
            Self::Edit(edit) => edit(file.as_deref().unwrap_or_default()).or(file),
            Self::ReplaceEnd { old, new } => {
                let kept = file.as_deref().and_then(|file| file.strip_suffix(&old[..]));
                Some([kept.ok_or(io::ErrorKind::InvalidData)?, new].concat())
            }
            Self::Remove => None,
        })
    }
}
