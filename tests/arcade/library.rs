//! However many games a home holds, no frame looks at their folders.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use blockparty::Arcade;
use blockparty::Key::{self, Down, E, Enter, Escape, Tab};
use blockparty::internals::host::{
    Action, Change, FileInfo, Inline, Jobs, Lock, MemoryStorage, Storage, Task,
};
use blockparty::internals::methods::*;
use blockparty::internals::sharing::SharingExt;

use super::frozen::data;
use crate::support::Player;

#[path = "../support/large_home.rs"]
mod large_home;

const COUNT: usize = 600;
const CACHE: &str = "cache/replays.bin";

/// Notes each listing and each read.
#[derive(Clone, Default)]
struct Watched {
    files: MemoryStorage,
    calls: Arc<Mutex<Vec<PathBuf>>>,
}

impl Storage for Watched {
    fn locate(&self, name: &str) -> PathBuf {
        name.into()
    }

    fn list(&self, folder: &Path) -> Vec<FileInfo> {
        self.calls.lock().unwrap().push(folder.to_owned());
        self.files.list(folder)
    }

    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        self.calls.lock().unwrap().push(path.to_owned());
        self.files.read(path, limit)
    }

    fn change(&self, changes: Vec<Change>) {
        self.files.change(changes);
    }

    fn export(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.files.export(path, bytes)
    }

    fn lock(&self, path: &Path, timeout: Duration) -> io::Result<Option<Lock>> {
        self.files.lock(path, timeout)
    }
}

/// Runs jobs only when it is told to.
#[derive(Default)]
struct Paused(Mutex<Vec<Task>>);

impl Jobs for Paused {
    fn run(&self, task: Task) {
        self.0.lock().unwrap().push(task);
    }
}

struct Rig {
    player: Player,
    storage: Watched,
    jobs: &'static Paused,
    /// What the frames have read of the library, and what the jobs have.
    frame_calls: Vec<String>,
    job_calls: Vec<String>,
}

impl Rig {
    fn new() -> Self {
        let files = MemoryStorage::default();
        for (path, text) in large_home::files(COUNT) {
            files.export(path.as_ref(), text.as_bytes()).unwrap();
        }
        files.export("settings.toml".as_ref(), b"display.reduced-motion = true").unwrap();
        Self::on(files)
    }

    fn on(files: MemoryStorage) -> Self {
        let (storage, jobs) =
            (Watched { files, ..Watched::default() }, &*Box::leak(Box::default()));
        let mut player = Player::new();
        player.arcade = Arcade::on_storage(storage.clone(), jobs as &Paused);
        Self { player, storage, jobs, frame_calls: Vec::new(), job_calls: Vec::new() }
    }

    fn restarted(&self) -> Self {
        Self::on(self.storage.files.clone())
    }

    fn take_calls(&self) -> Vec<String> {
        let folders = ["replays", "saves", "dailies", "progress", "mistakes", "cache"];
        let calls = std::mem::take(&mut *self.storage.calls.lock().unwrap()).into_iter();
        let calls = calls.filter(|path| folders.iter().any(|folder| path.starts_with(folder)));
        calls.map(|path| path.to_str().unwrap().replace('\\', "/")).collect()
    }

    /// Gives each job a slice, and then runs a frame. Returns whether any job is left.
    fn step(&mut self) -> bool {
        self.frame_calls.extend(self.take_calls());
        let mut tasks = std::mem::take(&mut *self.jobs.0.lock().unwrap());
        tasks.retain_mut(Task::step);
        self.jobs.0.lock().unwrap().extend(tasks);
        self.job_calls.extend(self.take_calls());
        self.player.wait(1);
        self.frame_calls.extend(self.take_calls());
        !self.jobs.0.lock().unwrap().is_empty()
    }

    fn settle(&mut self) -> &mut Player {
        while self.step() {}
        &mut self.player
    }

    fn replays_read(&self) -> usize {
        self.job_calls.iter().filter(|path| path.starts_with("replays/")).count()
    }

    /// Changes a file as another program would.
    fn set_file(&self, path: &str, bytes: Option<&[u8]>) {
        let removal = Change { path: path.into(), action: Action::Remove, failure: None };
        self.storage.files.change(vec![removal]);
        bytes.inspect(|bytes| self.storage.files.export(path.as_ref(), bytes).unwrap());
    }

    /// A player who has read the same files afresh, with no cache and nothing left to wait for.
    fn reference(&self) -> Player {
        let copy = MemoryStorage::default();
        let files = ["", "replays", "saves", "dailies", "progress"]
            .map(|it| self.storage.files.list(it.as_ref()));
        for FileInfo { path, .. } in files.concat() {
            copy.export(&path, &self.storage.files.read(&path, usize::MAX).unwrap()).unwrap();
        }
        let mut player = Player::new();
        player.arcade = Arcade::on_storage(copy, &Inline);
        player.wait(1);
        player
    }
}

type Route = fn(&mut Player) -> &mut Player;

const LISTS: [Route; 6] = [
    |it| it.choose("Replays").sees("replays"),
    |it| it.choose("Scores").sees("scores"),
    |it| it.choose("Scores").tap(&[Tab]).sees("progress"),
    |it| it.choose("Tetris").select("Sprint").sees("lobby"),
    |it| it.choose("Survey").choose("Daily puzzle").sees("calendar"),
    |it| it.choose("Replays").tap(&[Key::Right, Key::Right]).sees("replays"),
];

fn watched_seed(player: &mut Player) -> usize {
    let record = player.tap(&[Enter, E]).choose("Copy the record").arcade.copied().unwrap();
    player.tap(&[Escape]);
    record.lines().find_map(|line| line.strip_prefix("seed ")).unwrap().parse().unwrap()
}

#[test]
fn nothing_is_read_or_started_before_the_first_frame() {
    let mut rig = Rig::new();
    rig.player.arcade.draw();
    assert_eq!((rig.take_calls(), rig.jobs.0.lock().unwrap().len()), (vec![], 0));
}

#[test]
fn each_list_opens_before_the_home_is_read_and_fills_with_no_read_on_a_frame() {
    for (index, open) in LISTS.into_iter().enumerate() {
        let mut rig = Rig::new();
        let waiting = open(&mut rig.player).frame().to_vec();
        let filled = rig.settle().frame().to_vec();
        assert!(filled != waiting || index == 5, "list {index}");
        assert!(filled == open(&mut rig.reference()).wait(2).frame(), "list {index}");
        assert_eq!(rig.frame_calls, [""; 0], "list {index}");
    }
}

#[test]
fn saves_mistakes_and_cleaning_up_read_nothing_on_a_frame() {
    let mut rig = Rig::new();
    rig.settle().choose("Tetris").select("Continue").tap(&[Tab, Enter]).sees("saves");
    rig.settle().tap(&[Escape, Escape]).choose("Train").choose("Your mistakes").sees("mistakes");
    while !rig.job_calls.iter().any(|path| path.starts_with("mistakes")) {
        assert!(rig.step());
    }
    rig.player.tap(&[Escape; 3]).choose("Replays").tap(&[E]).choose("All").choose("Delete");
    rig.settle().sees("replays");
    assert_eq!(rig.storage.files.list("replays".as_ref()).len(), 10);
    assert_eq!(rig.frame_calls, [""; 0]);
}

#[test]
fn a_game_that_ends_before_the_home_is_read_is_ranked_when_it_is() {
    let sprint = std::fs::read_to_string(data("coach/sprint-played.txt")).unwrap();
    let finish = |player: &mut Player| {
        let path = "start.txt".as_ref();
        player.arcade.play(path).unwrap();
        player.wait_for("result").wait(300);
    };
    let mut rig = Rig::new();
    rig.set_file("start.txt", Some(sprint.as_bytes()));
    let mut reference = rig.reference();
    finish(&mut reference);
    finish(&mut rig.player);
    let panel = |player: &mut Player| player.area(110..530, 60..280);
    assert!(panel(&mut rig.player) != panel(&mut reference));
    assert!(panel(rig.settle().wait(300)) == panel(&mut reference));
    assert_eq!(rig.frame_calls, [""; 0]);

    // A Sprint shows the splits of the best one, and reads only that.
    finish(&mut rig.player);
    rig.settle();
    assert_eq!(rig.frame_calls.len(), 1, "{:?}", rig.frame_calls);
}

#[test]
fn a_later_start_reads_only_the_files_that_have_changed() {
    let mut first = Rig::new();
    first.settle();
    assert_eq!(first.replays_read(), COUNT);
    first.set_file("replays/new.txt", Some(large_home::game(COUNT, true).as_bytes()));
    let better = large_home::game(7, true).replace(&large_home::time_of(7).to_string(), "1000");
    first.set_file("replays/tetris-00007.txt", Some(better.as_bytes()));
    first.set_file(&format!("replays/tetris-{:05}.txt", COUNT - 1), None);

    let mut second = first.restarted();
    second.settle();
    assert_eq!(second.replays_read(), 2);
    assert_eq!(watched_seed(second.player.choose("Scores")), 7);
    assert_eq!(watched_seed(second.player.tap(&[Escape]).choose("Replays")), COUNT);
    assert_eq!(watched_seed(second.player.tap(&[Down])), COUNT - 2);
}

#[test]
fn a_damaged_cache_is_ignored_and_made_again() {
    let mut rig = Rig::new();
    rig.settle();
    let cache = rig.storage.files.read(CACHE.as_ref(), usize::MAX).unwrap();
    let mut flipped = cache.clone();
    flipped[cache.len() / 2] ^= 1;
    for damaged in [&flipped[..], &cache[..cache.len() / 2], b""] {
        rig.set_file(CACHE, Some(damaged));
        let mut next = rig.restarted();
        assert_eq!(next.settle().arcade.warnings(), [""; 0]);
        assert_eq!(next.replays_read(), COUNT);
        assert!(rig.storage.files.read(CACHE.as_ref(), usize::MAX).unwrap() == cache);
    }
}

#[test]
fn an_open_list_follows_outside_changes_and_its_cursor_stays_on_its_game() {
    let mut rig = Rig::new();
    rig.settle().choose("Replays");
    rig.settle().tap(&[Down, Down]);
    for number in [COUNT, COUNT + 1] {
        rig.set_file(
            &format!("replays/{number}.txt"),
            Some(large_home::game(number, true).as_bytes()),
        );
    }
    rig.set_file(&format!("replays/tetris-{:05}.txt", COUNT - 2), None);
    rig.player.wait(180);
    assert_eq!(watched_seed(rig.settle()), COUNT - 3);
    let above = [(); 3].map(|()| watched_seed(rig.player.tap(&[Key::Up])));
    assert_eq!(above, [COUNT - 1, COUNT, COUNT + 1]);
}

#[test]
fn a_game_deleted_in_mid_scan_does_not_come_back() {
    let mut first = Rig::new();
    first.settle();
    for steps in 0..60 {
        let mut rig = first.restarted();
        rig.player.choose("Replays");
        (0..steps).for_each(|_| _ = rig.step());
        let before = rig.storage.files.list("replays".as_ref()).len();
        rig.player.tap(&[Key::Delete, Down, Enter]);
        if rig.storage.files.list("replays".as_ref()).len() < before {
            let listed = rig.settle().frame().to_vec();
            assert!(listed == rig.reference().choose("Replays").frame(), "after {steps} steps");
        }
    }
    assert!(first.storage.files.list("replays".as_ref()).len() < COUNT - 3);
}

#[test]
fn progress_follows_a_history_that_has_grown_or_been_edited() {
    let mut rig = Rig::new();
    let history = rig.storage.files.read("progress/history.txt".as_ref(), usize::MAX).unwrap();
    let history = String::from_utf8(history).unwrap();
    let grown = history.clone() + &history.lines().last().unwrap().replace(":157", ":158") + "\n";
    let edited = grown.replace(":158", ":159");
    let mut seen = Vec::new();
    for text in [history, grown, edited] {
        rig.set_file("progress/history.txt", Some(text.as_bytes()));
        LISTS[2](rig.settle());
        let shown = rig.settle().frame().to_vec();
        assert!(shown == LISTS[2](&mut rig.reference()).wait(2).frame() && !seen.contains(&shown));
        seen.push(shown);
        rig.player.tap(&[Escape]);
    }
}

#[test]
fn a_row_marks_the_seat_that_was_played_here() {
    let row = |seats: &str| {
        let rig = Rig::on(MemoryStorage::default());
        let card = format!(r#"{{"game":"2048","origin":{{"seats":[{seats}],"online":true}}}}"#);
        let record =
            format!("blockparty record 2\n# card 1 {card}\ngame 2048\nplayer 0 Ann\nplayer 1 Bo\n");
        rig.set_file("replays/a.txt", Some(record.as_bytes()));
        rig.reference().choose("Replays").wait(30).area(210..400, 78..90)
    };
    let rows = ["0", "1", ""].map(row);
    assert!(rows[0] != rows[1] && rows[0] != rows[2] && rows[1] != rows[2]);
}

#[test]
fn quitting_finishes_an_export_whose_job_has_not_run() {
    let record = "blockparty record 2\ngame 2048\nplayers 1\n0 0 left\n30 0 down\n";
    let routes: [(Route, &[u8]); 3] = [
        (|it| it.tap(&[E]).choose("Export the record"), b"blockparty record"),
        (|it| it.tap(&[E]).choose("Export a GIF"), b"GIF"),
        (|it| it.tap(&[Escape]).choose("Options").choose("Backup").choose("Save a backup"), b"PK"),
    ];
    for (export, start) in routes {
        let mut rig = Rig::on(MemoryStorage::default());
        rig.player.arcade.paste(record);
        export(&mut rig.player).sees("exporting").arcade.shut_down();
        rig.settle();
        let [file] = &rig.storage.files.list("exports".as_ref())[..] else { panic!("no one file") };
        assert!(rig.storage.files.read(&file.path, usize::MAX).unwrap().starts_with(start));
    }
}
