//! The player's files, which the script keeps in memory and in the browser's database.

use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;

use super::buffer::Buffer;
use super::locks;
use crate::host::{Action, Change, FileInfo, Lock, Storage};

#[link(wasm_import_module = "storage")]
unsafe extern "C" {
    /// As JSON: the path, length and time of each file. A file that is not stored yet has no time.
    safe fn list_files(folder: *const u8, length: usize) -> Buffer;
    /// At most the first `limit` bytes.
    safe fn read_file(path: *const u8, length: usize, limit: usize) -> Option<Buffer>;
    safe fn write_file(path: *const u8, length: usize, bytes: *const u8, count: usize);
    /// `is_alone` if it need not wait for any write, and so can make room in a full store.
    safe fn remove_file(path: *const u8, length: usize, is_alone: bool);
    /// The script keeps the edit, to make it on whatever another tab has stored meanwhile.
    safe fn edit_file(path: *const u8, length: usize, edit: Edit, bytes: *const u8, count: usize);
    safe fn give_edited(bytes: *const u8, count: usize);
    safe fn download(name: *const u8, length: usize, bytes: *const u8, count: usize);
}

/// The number of an [`Action::Edit`] in `EDITS`.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Edit(usize);

thread_local! {
    /// The edits that are not stored yet.
    static EDITS: RefCell<Vec<Option<Action>>> = const { RefCell::new(Vec::new()) };
}

impl Edit {
    fn keep(action: Action) -> Self {
        EDITS.with_borrow_mut(|edits| {
            edits.push(Some(action));
            Self(edits.len() - 1)
        })
    }
}

/// Gives the script a file as it is after an edit.
#[unsafe(no_mangle)]
extern "C" fn apply_edit(Edit(number): Edit, file: Buffer) {
    let apply =
        |edits: &Vec<Option<Action>>| edits[number].as_ref()?.apply(Some(file.bytes())).ok()?;
    let edited = EDITS.with_borrow(apply).expect("a kept edit gives a file");
    give_edited(edited.as_ptr(), edited.len());
}

#[unsafe(no_mangle)]
extern "C" fn drop_edit(Edit(number): Edit) {
    EDITS.with_borrow_mut(|edits| {
        edits[number] = None;
        while edits.pop_if(|edit| edit.is_none()).is_some() {}
    });
}

pub(super) struct BrowserStorage;

impl BrowserStorage {
    fn make(&self, path: &Path, action: Action, is_alone: bool) -> io::Result<()> {
        let (name, old) = (path.to_string_lossy(), self.read(path, usize::MAX).ok());
        match (action.apply(old)?, action) {
            (Some(new), edit @ Action::Edit(_)) => {
                edit_file(name.as_ptr(), name.len(), Edit::keep(edit), new.as_ptr(), new.len());
            }
            (Some(new), _) => write_file(name.as_ptr(), name.len(), new.as_ptr(), new.len()),
            (None, Action::Edit(_)) => {}
            (None, _) => remove_file(name.as_ptr(), name.len(), is_alone),
        }
        Ok(())
    }
}

impl Storage for BrowserStorage {
    fn locate(&self, name: &str) -> PathBuf {
        name.into()
    }

    fn list(&self, folder: &Path) -> Vec<FileInfo> {
        let folder = folder.to_string_lossy();
        let json = list_files(folder.as_ptr(), folder.len()).bytes();
        let files: Vec<(PathBuf, u64, Option<i64>)> =
            serde_json::from_slice(&json).expect("the script lists files as JSON");
        let info = |(path, bytes, modified): (PathBuf, u64, Option<i64>)| {
            let modified = modified.and_then(|it| Timestamp::from_millisecond(it).ok());
            FileInfo { path, bytes, modified, is_read_only: false }
        };
        files.into_iter().map(info).collect()
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let bytes = self.read_head(path, limit.saturating_add(1))?;
        if bytes.len() > limit { Err(ErrorKind::FileTooLarge.into()) } else { Ok(bytes) }
    }

    fn read_head(&self, path: &Path, length: usize) -> io::Result<Vec<u8>> {
        let path = path.to_string_lossy();
        Ok(read_file(path.as_ptr(), path.len(), length).ok_or(ErrorKind::NotFound)?.bytes())
    }

    fn change(&self, changes: Vec<Change>) {
        let only_removes = changes.iter().all(|it| matches!(it.action, Action::Remove));
        for Change { path, action, failure } in changes {
            let failure = failure.unwrap_or_default();
            if failure.get().is_none()
                && let Err(cause) = self.make(&path, action, only_removes)
            {
                failure.set(cause).ok();
            }
        }
    }

    /// The browser numbers a name that is taken.
    fn export(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        download(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len());
        Ok(())
    }

    /// A page cannot wait.
    fn lock(&self, path: &Path, _timeout: Duration) -> io::Result<Option<Lock>> {
        Ok(locks::take(path))
    }
}
