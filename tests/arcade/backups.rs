//! A backup carries a player's data to another home, and nothing else.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;

use blockparty::Button;
use blockparty::Key::{self, Enter, Escape};
use blockparty::internals::methods::*;
use blockparty::internals::sharing::SharingExt;
use rawzip::{ZipArchive, ZipArchiveWriter};
use tempfile::TempDir;

use super::frozen::data;
use super::{Dice, program};
use crate::support::Player;

type Files = BTreeMap<String, Vec<u8>>;

const MANIFEST: (&str, &str) = ("backup.txt", "blockparty backup 1\n");
const REPLAY: &str = "replays/2048-20261225-100430-ec00c34b0-0.txt";
const SAVE: &str = "saves/2048-20261225-100430-ede6734b5-0.txt";
const KEPT_RECORD: &str = "mistakes/records/2048-20261226-093226-5c35b27c5-22.txt";
/// The files of the frozen backup, each with the sample that it is a copy of.
const SAMPLES: [(&str, &str); 10] = [
    (REPLAY, "home-v1/"),
    (SAVE, "home-v1/"),
    (KEPT_RECORD, "coach-v1/"),
    ("mistakes/schedule.txt", "coach-v1/"),
    ("progress/history.txt", "coach-v1/"),
    ("dailies/2027-01-04.txt", ""),
    ("drills/drill-v2.txt", ""),
    ("plans/version-2.txt", ""),
    ("pieces/set.txt", "pieces-v1.txt"),
    ("drill-counts.txt", "drills/counts-v1.txt"),
];
const ALL_ADDED: &str = "Added 1 replay, 1 saved game, 3 results, 1 solved day, 1 reviewed game, \
    1 piece set, 1 drill, 2 drill counts, 1 plan and 3 settings.\n";

fn sample(name: &str) -> String {
    let (_, source) = SAMPLES.into_iter().find(|it| it.0 == name).unwrap();
    let path = if source.ends_with(".txt") { source.to_owned() } else { source.to_owned() + name };
    fs::read_to_string(data(&path)).unwrap().replace("\r\n", "\n")
}

/// A home in a folder of its own, so that a stray file beside it shows.
struct Home(TempDir);

impl Home {
    fn with(files: &[(&str, &str)]) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| home.write(name, text));
        home
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join("a/home").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// By their paths from the home. Locks are left out.
    fn files(&self) -> Files {
        let (mut folders, mut files) = (vec![self.0.path().to_owned()], Files::new());
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                if path.is_dir() {
                    folders.push(path);
                } else if !path.ends_with(".lock") {
                    let name =
                        path.strip_prefix(self.0.path().join("a/home")).expect("in the home");
                    files
                        .insert(name.to_str().unwrap().replace('\\', "/"), fs::read(path).unwrap());
                }
            }
        }
        files
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.files().remove(name).unwrap_or_default()).unwrap()
    }

    /// What it prints, warnings included, or its error.
    fn run(&self, command: &str, file: &Path) -> Result<String, String> {
        let mut program = program(&self.0.path().join("a/home"));
        let output = program.args(["backup", command]).arg(file).output().unwrap();
        let text = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "{text}");
        if output.status.success() { Ok(text) } else { Err(text) }
    }

    fn save(&self) -> Vec<u8> {
        let folder = tempfile::tempdir().unwrap();
        self.run("save", &folder.path().join("b.zip")).unwrap();
        fs::read(folder.path().join("b.zip")).unwrap()
    }

    /// It also checks that a second time changes nothing.
    fn load(&self, backup: &[u8]) -> Result<String, String> {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(backup).unwrap();
        let (said, files) = (self.run("load", file.path())?, self.files());
        let again = self.run("load", file.path()).unwrap();
        assert!(again.ends_with("Nothing in this backup is new here.\n"), "{again}");
        assert!(self.files() == files);
        Ok(said)
    }
}

/// A zip file with these names, whatever they are.
fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipArchiveWriter::new(Vec::new());
    for (name, text) in files {
        let name = rawzip::path::EntryPath::verbatim(name.as_bytes());
        let (mut entry, config) = zip.new_file(name).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(text.as_bytes()).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    zip.finish().unwrap()
}

fn unzip(bytes: &[u8]) -> BTreeMap<String, String> {
    let zip = ZipArchive::from_slice(bytes).unwrap();
    let file = |entry: rawzip::ZipFileHeaderRecord<'_>| {
        let data = zip.get_entry(entry.wayfinder()).unwrap().data();
        let bytes = miniz_oxide::inflate::decompress_to_vec(data).unwrap();
        let name = entry.file_path().as_bytes().to_vec();
        (String::from_utf8(name).unwrap(), String::from_utf8(bytes).unwrap())
    };
    zip.entries().map(Result::unwrap).map(file).collect()
}

fn frozen() -> Vec<u8> {
    fs::read(data("backup-1.zip")).unwrap()
}

#[test]
fn a_version_1_backup_loads_for_good_and_is_saved_again_whole() {
    let home = Home::with(&[]);
    assert_eq!(home.load(&frozen()).unwrap(), ALL_ADDED);
    // Rows are written in today's form.
    for (name, _) in SAMPLES.into_iter().filter(|it| it.0 != "mistakes/schedule.txt") {
        assert_eq!(home.text(name), sample(name), "{name}");
    }
    assert!(home.text("settings.toml").contains("first = \"Zoë\""));
    let next = Home::with(&[]);
    assert_eq!(next.load(&home.save()).unwrap(), ALL_ADDED);
    assert!(next.files() == home.files());
}

#[test]
fn a_backup_that_was_unpacked_and_packed_again_loads_the_same() {
    let files = unzip(&frozen());
    let packers: [fn(&str) -> String; 2] =
        [|name| format!("My backup/{name}"), |name| name.replace('/', "\\")];
    for rename in packers {
        let files =
            Vec::from_iter(files.iter().map(|(name, it)| (rename(name), it.replace('\n', "\r\n"))));
        let files = files.iter().map(|(name, text)| (name.as_str(), text.as_str()));
        let litter = [("__MACOSX/My backup/._backup.txt", "x"), ("My backup/plans/.DS_Store", "x")];
        assert_eq!(
            Home::with(&[]).load(&zip(&Vec::from_iter(files.chain(litter)))).unwrap(),
            ALL_ADDED
        );
    }
}

#[test]
fn a_backup_holds_no_secret_and_no_command() {
    let settings = "# SECRET\ntetris.bot = 'SECRET'\nparty.address = 'SECRET'\nsound.music = 1\n";
    let home = Home::with(&[
        ("settings.toml", settings),
        ("party/identities.txt", "SECRET"),
        ("party/rooms.txt", "SECRET"),
        ("exports/a.txt", "SECRET"),
        ("replays/no record.txt", "SECRET"),
        ("plans/key.pem", "SECRET"),
    ]);
    let files = unzip(&home.save());
    assert_eq!(Vec::from_iter(files.keys()), ["backup.txt", "settings.toml"]);
    assert_eq!(files["settings.toml"], "version = 1\nsound.music = 1\n");
}

#[test]
fn a_backup_sets_no_command_and_writes_only_text_in_its_own_folders() {
    let (home, record) = (Home::with(&[]), sample(REPLAY));
    let outside = home.0.path().join("absolute.txt");
    let said = home.load(&zip(&[
        MANIFEST,
        ("settings.toml", "[TETRIS]\nBot = 'run me'\nghost = false\n"),
        ("../beside.txt", &record),
        ("replays/../../beside.txt", &record),
        ("replays\\..\\..\\beside.txt", &record),
        (outside.to_str().unwrap(), &record),
        ("party/identities.txt", "blockparty identities 1\n"),
        ("cache/replays.bin", "x"),
        ("replays/noise.txt", "x"),
        ("replays/C:run.bat", &record),
        ("plans/nul.txt", "x"),
    ]));
    assert_eq!(said.unwrap().matches("warning: left out").count(), 7);
    let names = ["plans/_nul.txt", "replays/C-run.bat.txt", "settings.toml"];
    assert_eq!(Vec::from_iter(home.files().into_keys()), names);
    let settings = home.text("settings.toml");
    assert!(settings.contains("ghost = false") && !settings.contains("run me"));
}

#[test]
fn two_homes_that_trade_backups_keep_every_game_and_gain_no_copies() {
    let (save, replay) = (sample(SAVE), sample(REPLAY));
    let (longer, pinned) =
        (format!("{save}# later\n"), replay.replace("\"pinned\":false", "\"pinned\":true"));
    assert_ne!(pinned, replay);
    let one = Home::with(&[
        (SAVE, &save),
        (REPLAY, &replay),
        ("saves/a.txt", &save),
        ("plans/a.txt", "1"),
    ]);
    let other = Home::with(&[
        (SAVE, &longer),
        (REPLAY, &pinned),
        ("replays/a.txt", &replay),
        ("plans/a.txt", "2"),
    ]);
    let before = other.files();
    assert_eq!(
        other.load(&one.save()).unwrap(),
        "Added 1 saved game and 1 plan. Already here: 2 files.\n"
    );
    assert!(before.iter().all(|(name, bytes)| other.files()[name] == *bytes));
    assert!(
        one.load(&other.save()).unwrap().starts_with("Added 1 replay, 1 saved game and 1 plan.")
    );
    assert!(other.load(&one.save()).unwrap().starts_with("Nothing"));
}

#[test]
fn counts_schedules_days_and_settings_are_merged() {
    let schedule = sample("mistakes/schedule.txt");
    let tried = schedule.replace("\"tries\":", "\"tries\":50");
    let home = Home::with(&[
        ("drill-counts.txt", "blockparty drill-counts 1\ndrill A 9 1 1 # mine\ndrill B 2 2 2\n"),
        ("mistakes/schedule.txt", &schedule),
        ("dailies/2027-01-04.txt", "blockparty daily 1\nticks 99\n"),
        (
            "settings.toml",
            "sound.music = 1\nplayers.first = 'Ann'\ncontrols.tetris.keyboard.hold = 'V'\n",
        ),
    ]);
    home.load(&zip(&[
        MANIFEST,
        (
            "drill-counts.txt",
            "blockparty drill-counts 1\ndrill A 5 5 5\ndrill B 7 1 1\ndrill C 1 0 0\n",
        ),
        ("mistakes/schedule.txt", &tried),
        ("dailies/2027-01-04.txt", "blockparty daily 1\nticks 5\n"),
        (
            "settings.toml",
            "sound.music = 2\nsound.effects = 3\nplayers.first = 'Bo'\nplayers.second = 'Ann'\n\
            controls.tetris.keyboard.turn-left = 'V'\ncontrols.play.keyboard.undo = 'F2'\n",
        ),
    ]))
    .unwrap();
    let counts = "blockparty drill-counts 1\ndrill \"A\" 9 1 5  # mine\ndrill \"B\" 7 1 2\ndrill \"C\" 1 0 0\n";
    assert_eq!(home.text("drill-counts.txt"), counts);
    assert!(home.text("mistakes/schedule.txt").contains("\"tries\":50"));
    assert!(home.text("dailies/2027-01-04.txt").contains("99"));
    let settings = unzip(&home.save()).remove("settings.toml").unwrap();
    let expected = [
        "version = 1",
        "sound.music = 1",
        "sound.effects = 3",
        "players.first = \"Ann\"",
        "players.known = \"Bo\"",
        "controls.tetris.keyboard.hold = [\"V\"]",
        "controls.play.keyboard.undo = [\"F2\"]",
    ];
    assert_eq!(Vec::from_iter(settings.lines()), expected);
    assert!(
        home.load(&zip(&[MANIFEST, ("mistakes/schedule.txt", &schedule)]))
            .unwrap()
            .starts_with("Nothing")
    );
}

#[test]
fn a_file_that_is_no_whole_backup_changes_nothing_and_says_why() {
    let mut huge = zip(&[MANIFEST, ("plans/a.txt", "1")]);
    // The last entry of the directory claims to unpack to 3 GiB.
    let entry = huge.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
    huge[entry + 24..entry + 28].copy_from_slice(&(3_u32 << 30).to_le_bytes());
    let cases = [
        (Vec::new(), "not a backup"),
        (sample(REPLAY).into_bytes(), "not a backup"),
        (zip(&[("plans/a.txt", "1")]), "not a backup"),
        (frozen()[..2000].to_vec(), "cut short"),
        (zip(&[("backup.txt", "blockparty backup 2"), ("plans/a.txt", "1")]), "from a newer"),
        (huge, "2 GiB when unpacked"),
    ];
    for (bytes, cause) in cases {
        let home = Home::with(&[]);
        let error = home.load(&bytes).unwrap_err();
        assert!(error.contains(cause) && home.files().is_empty(), "{error}");
    }
}

#[test]
fn damage_costs_only_the_file_that_it_is_in() {
    let (backup, mut dice) = (frozen(), Dice::new(3));
    let mut left_out = 0;
    for _ in 0..40 {
        let (mut damaged, mut player) = (backup.clone(), Player::new());
        damaged[dice.below(backup.len() * 3 / 4)] ^= 1 << dice.below(8);
        player.arcade.open_file("a.zip", damaged);
        let is_loaded = player.wait(1).arcade.screen() == "backup-loaded";
        player.arcade.shut_down();
        let names = [REPLAY, SAVE, KEPT_RECORD, "plans/version-2.txt", "drills/drill-v2.txt"];
        let found = names.map(|name| fs::read_to_string(player.home().join(name)).ok());
        assert!(
            names
                .iter()
                .zip(&found)
                .all(|(name, it)| it.as_ref().is_none_or(|it| *it == sample(name)))
        );
        let missing = found.iter().filter(|it| it.is_none()).count();
        assert!(if is_loaded { missing <= 1 } else { missing == names.len() });
        left_out += usize::from(is_loaded && missing == 1);
    }
    assert!(left_out > 0);
}

#[test]
fn saving_replaces_no_file_and_a_failed_write_is_an_error() {
    let home = Home::with(&[("b.zip", "mine"), ("replays", "a file in the way")]);
    let error = home.run("save", &home.0.path().join("a/home/b.zip")).unwrap_err();
    assert!(error.contains("exists already") && home.text("b.zip") == "mine");
    assert!(home.load(&frozen()).unwrap_err().contains("cannot write"));
}

#[test]
fn options_saves_and_loads_with_a_pad_or_a_path_and_the_lists_follow() {
    let mut first = Player::new();
    first.choose("Options").choose("Backup").choose("Load a backup").choose("Type a path");
    first.arcade.paste(&format!("\"{}\"", data("backup-1.zip").display()));
    first.tap(&[Enter]).wait_for("backup-loaded").tap(&[Enter]).sees("options");
    let path =
        first.choose("Save a backup").wait_for("exported").ctrl(Key::C).arcade.copied().unwrap();

    let mut second = Player::new();
    let name = Path::new(&path).file_name().unwrap();
    fs::create_dir(second.home().join("exports")).unwrap();
    fs::copy(&path, second.home().join("exports").join(name)).unwrap();
    second
        .choose("Options")
        .select("Backup")
        .press(0, &[Button::South])
        .choose_by_pad("Load a backup");
    second.choose_by_pad(name.to_str().unwrap()).wait_for("backup-loaded");
    second.tap(&[Escape; 3]).choose("Scores").tap(&[Enter]).sees("replay").tap(&[Escape; 2]);
    second.choose("2048").choose("Continue").sees("paused");
    assert_eq!(second.arcade.warnings(), [""; 0]);
}

#[test]
fn a_browser_picks_the_file() {
    let mut player = Player::new();
    player.arcade.set_page_url("https://example.org/");
    assert!(player.choose("Options").choose("Backup").choose("Load a backup").arcade.wants_file());
    player.arcade.open_file("a.zip", frozen()[..2000].to_vec());
    assert!(player.wait(1).sees("options").arcade.notices().concat().contains("cut short"));
    player.arcade.open_file("a.zip", frozen());
    player.wait_for("backup-loaded");
}
