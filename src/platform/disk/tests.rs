use super::*;
use crate::host::{Failure, MemoryStorage};
use crate::sim::Rng;
use crate::store::{edit, remove, write};

/// Holds up the writer until the result is dropped.
fn stall(disk: &Disk) -> flume::Sender<()> {
    let (release, stuck) = flume::unbounded::<()>();
    disk.change(vec![write(disk.locate("stall"), move || format!("{:?}", stuck.recv()))]);
    release
}

fn contents(storage: &dyn Storage) -> Vec<(String, Vec<u8>)> {
    let read = |file: FileInfo| {
        let bytes = storage.read(&file.path, 1000).unwrap();
        assert_eq!(storage.read_head(&file.path, 2).unwrap(), bytes[..2]);
        assert_eq!(storage.read(&file.path, 1).unwrap_err().kind(), ErrorKind::FileTooLarge);
        (file.path.file_name().unwrap().display().to_string(), bytes)
    };
    storage.list(&storage.locate("files")).into_iter().map(read).collect()
}

#[test]
fn the_disk_reads_as_memory_does_whether_it_is_stuck_full_or_writing() {
    for seed in 0..9 {
        let (home, mut rng) = (tempfile::tempdir().unwrap(), Rng::new(seed));
        let (disk, memory) = (Disk::inside(home.path()), MemoryStorage::default());
        let stalled = (seed % 3 == 0).then(|| stall(&disk));
        let obstacle = (seed % 3 == 1).then(|| fs::write(disk.locate("files"), "").unwrap());
        for step in 10..50 {
            let (name, kind) = (rng.below(3).to_string(), rng.below(4));
            for storage in [&disk as &dyn Storage, &memory] {
                let path = storage.locate("files").join(&name);
                storage.change(vec![match kind {
                    0 => write(path, move || step.to_string()),
                    1 => remove(path),
                    _ => edit(path, move |old| Some(format!("{old}+{step}"))),
                }]);
            }
            assert_eq!(contents(&disk), contents(&memory), "seed {seed}");
        }
        drop(stalled);
        disk.flush();
        assert_eq!(disk.take_warnings().is_empty(), obstacle.is_none());
        obstacle.inspect(|()| fs::remove_file(disk.locate("files")).unwrap());
        disk.flush();
        assert_eq!(contents(&Disk::inside(home.path())), contents(&memory), "seed {seed}");
    }
}

#[test]
fn a_write_that_a_reader_still_holds_does_not_hide_a_later_one() {
    let home = tempfile::tempdir().unwrap();
    let disk = Disk::inside(home.path());
    let (path, stalled) = (disk.locate("file"), stall(&disk));
    disk.change(vec![write(path.clone(), || "old".into())]);
    let held = disk.writer.pending(|it| it == path);
    disk.change(vec![write(path.clone(), || "new".into())]);
    drop(stalled);
    disk.flush();
    assert_eq!((held.len(), disk.read(&path, 9).unwrap()), (1, b"new".to_vec()));
}

#[test]
fn an_append_to_a_changed_file_fails_and_so_do_those_after_it() {
    let home = tempfile::tempdir().unwrap();
    for storage in [&Disk::inside(home.path()) as &dyn Storage, &MemoryStorage::default()] {
        let (path, failure) = (storage.locate("save"), Failure::default());
        storage.change(vec![write(path.clone(), || "a end".into())]);
        for (old, new) in [("end", "b end"), ("c end", "d end"), ("end", "e end")] {
            let action = Action::ReplaceEnd { old: old.into(), new: new.into() };
            storage.change(vec![Change {
                path: path.clone(),
                action,
                failure: Some(failure.clone()),
            }]);
        }
        storage.flush();
        assert_eq!(storage.read(&path, 99).unwrap(), b"a b end");
        assert!(failure.get().is_some() && storage.take_warnings().is_empty());
    }
}

#[test]
fn an_export_replaces_nothing_and_a_lock_has_one_holder() {
    let home = tempfile::tempdir().unwrap();
    for storage in [&Disk::inside(home.path()) as &dyn Storage, &MemoryStorage::default()] {
        let path = storage.locate("exports").join("a.gif");
        storage.export(&path, b"1").unwrap();
        assert_eq!(storage.export(&path, b"2").unwrap_err().kind(), ErrorKind::AlreadyExists);
        assert_eq!(storage.read(&path, 1).unwrap(), b"1");

        let lock = || storage.lock(&storage.locate("locks").join("1"), Duration::ZERO).unwrap();
        let held = lock().unwrap();
        assert!(lock().is_none());
        drop(held);
        assert!(lock().is_some());
    }
}

#[test]
fn a_write_that_panics_warns_spares_the_old_save_and_saving_goes_on() {
    let home = tempfile::tempdir().unwrap();
    let disk = Disk::inside(home.path());
    let [old, bad, good] = ["old", "bad", "good"].map(|name| disk.locate(name));
    fs::write(&old, "").unwrap();
    disk.change(vec![write(bad.clone(), || panic!("a bug")), remove(old.clone())]);
    disk.change(vec![write(good.clone(), String::new)]);
    disk.flush();
    assert_eq!([old, bad, good].map(|path| path.exists()), [true, false, true]);
    assert!(matches!(&disk.take_warnings()[..], [warning] if warning.contains("A bug")));
}
