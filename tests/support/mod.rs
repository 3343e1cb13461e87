//! A player at the headless arcade.

#![allow(dead_code, reason = "each test binary uses only a part")]

pub mod phone;

use std::fs::{self, File};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use blockparty::internals::methods::*;
use blockparty::{Arcade, Button, Key, MouseButton, PadId, Signal};
use tempfile::TempDir;

pub struct Player {
    // Dropped before its folder, since it saves as it goes.
    pub arcade: Arcade,
    home: Rc<TempDir>,
}

impl Player {
    /// At the title screen, with an empty folder.
    pub fn new() -> Self {
        Self::with_settings("")
    }

    /// At the title screen, with this in the settings file.
    pub fn with_settings(settings: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        if !settings.is_empty() {
            fs::write(home.path().join("settings.toml"), settings).unwrap();
        }
        Self { arcade: Arcade::headless(home.path(), 1), home: Rc::new(home) }
    }

    /// Another copy of the program on the same folder.
    pub fn second_copy(&self) -> Self {
        Self { arcade: Arcade::headless(self.home(), 2), home: Rc::clone(&self.home) }
    }

    /// Quits, and starts the program again.
    pub fn restart(&mut self) -> &mut Self {
        self.arcade.shut_down();
        *self = self.second_copy();
        self
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Plays on from a record, given without its first line, as in `"game 2048\nseed 1"`.
    pub fn play(&mut self, record: &str) -> &mut Self {
        let path = self.home().join("start.txt");
        fs::write(&path, format!("blockparty record 2\n{record}\n")).unwrap();
        self.arcade.play(&path).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        self.arcade.signal(signal);
        self
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.arcade.tick());
        self
    }

    /// Lets ticks pass until this screen shows, and fails after a minute of game time.
    #[track_caller]
    pub fn wait_for(&mut self, screen: &str) -> &mut Self {
        for _ in 0..3600 {
            if self.arcade.screen() != screen {
                self.arcade.tick();
            }
        }
        self.sees(screen)
    }

    #[track_caller]
    pub fn sees(&mut self, screen: &str) -> &mut Self {
        assert_eq!(self.arcade.screen(), screen);
        self
    }

    pub fn hold(&mut self, key: Key, ticks: u32) -> &mut Self {
        self.signal(Signal::Key(key, true)).wait(ticks).signal(Signal::Key(key, false))
    }

    /// Taps each key, a tick apart.
    pub fn tap(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().fold(self, |player, &key| player.hold(key, 0).wait(1))
    }

    /// Moves to the menu row or the tile with this label.
    #[track_caller]
    pub fn select(&mut self, label: &str) -> &mut Self {
        // Down goes round a menu, and Page Down goes round the tiles of a screen.
        let mut seen = vec![self.arcade.selected_label()];
        for key in [Key::Down, Key::PageDown] {
            let start = seen.len() - 1;
            while seen[seen.len() - 1] != label {
                let next = self.tap(&[key]).arcade.selected_label();
                let has_gone_round = seen[start..].contains(&next);
                seen.push(next);
                if has_gone_round {
                    break;
                }
            }
        }
        assert_eq!(seen[seen.len() - 1], label, "{} has {seen:?}", self.arcade.screen());
        self
    }

    /// Moves down a menu with the first pad, and presses its button on the row with this label.
    #[track_caller]
    pub fn choose_by_pad(&mut self, label: &str) -> &mut Self {
        for _ in 0..30 {
            if self.arcade.selected_label() == label {
                return self.press(0, &[Button::South]);
            }
            self.press(0, &[Button::Down]);
        }
        panic!("{} has no row {label:?}", self.arcade.screen());
    }

    /// Presses Enter on the menu row or the tile with this label.
    #[track_caller]
    pub fn choose(&mut self, label: &str) -> &mut Self {
        self.select(label).tap(&[Key::Enter])
    }

    /// Opens a row of the More page of the selected tile.
    #[track_caller]
    pub fn choose_more(&mut self, label: &str) -> &mut Self {
        self.tap(&[Key::Tab]).choose("More").choose(label)
    }

    /// Leaves a game through its pause menu.
    #[track_caller]
    pub fn save_and_leave(&mut self) -> &mut Self {
        self.tap(&[Key::Escape]).choose("Save and leave")
    }

    /// Taps a key while Ctrl is held.
    pub fn ctrl(&mut self, key: Key) -> &mut Self {
        self.signal(Signal::Key(Key::LeftCtrl, true)).tap(&[key]);
        self.signal(Signal::Key(Key::LeftCtrl, false))
    }

    /// Taps each button of a pad, a tick apart.
    pub fn press(&mut self, pad: usize, buttons: &[Button]) -> &mut Self {
        buttons.iter().fold(self, |player, &button| {
            player.signal(Signal::Button(PadId(pad), button, true));
            player.signal(Signal::Button(PadId(pad), button, false)).wait(1)
        })
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        // A keyboard sends some key before any character.
        self.hold(Key::LeftShift, 0);
        text.chars().fold(self, |player, character| player.signal(Signal::Char(character)))
    }

    pub fn drag(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.signal(Signal::MouseMove(from.0, from.1));
        self.signal(Signal::MouseButton(MouseButton::Left, true)).wait(1);
        self.signal(Signal::MouseMove(to.0, to.1));
        self.signal(Signal::MouseButton(MouseButton::Left, false)).wait(1)
    }

    pub fn frame(&mut self) -> &[u32] {
        self.arcade.draw();
        self.arcade.frame()
    }

    /// The pixels of a part of the frame, row by row.
    pub fn area(&mut self, columns: Range<usize>, rows: Range<usize>) -> Vec<u32> {
        let lines = self.frame().chunks(Arcade::WIDTH).take(rows.end).skip(rows.start);
        lines.flat_map(|line| &line[columns.clone()]).copied().collect()
    }

    /// Writes the frame as a PNG.
    pub fn picture(&mut self, path: impl AsRef<Path>) -> &mut Self {
        write_png(path.as_ref(), self.frame(), Arcade::WIDTH);
        self
    }

    /// The files in a folder such as `saves` or `replays`, oldest first for each game.
    /// Call `shut_down` or `restart` first, so that all is written.
    pub fn files(&self, folder: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.home().join(folder)).into_iter().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| !path.file_name().unwrap().to_string_lossy().starts_with('.'));
        paths.sort();
        paths
    }

    /// Quits, and gives the text of the only file in a folder.
    #[track_caller]
    pub fn only_record(&mut self, folder: &str) -> String {
        self.arcade.shut_down();
        let files = self.files(folder);
        assert_eq!(files.len(), 1, "{files:?}");
        fs::read_to_string(&files[0]).unwrap()
    }
}

pub fn rgb(pixels: &[u32]) -> Vec<u8> {
    pixels.iter().flat_map(|pixel| [16, 8, 0].map(|shift| (pixel >> shift) as u8)).collect()
}

pub fn write_png(path: &Path, pixels: &[u32], width: usize) {
    let height = pixels.len() / width;
    let mut encoder = png::Encoder::new(File::create(path).unwrap(), width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header().unwrap().write_image_data(&rgb(pixels)).unwrap();
}
