//! A virtual gamepad that the real gilrs code reads: a FIFO, which vpad.c makes look like evdev.

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::{Desk, output_of, sleep, wait_for};

const EV_KEY: u16 = 1;
const EV_ABS: u16 = 3;

/// The library that the program must preload.
pub(super) fn shim() -> &'static Path {
    static SHIM: LazyLock<PathBuf> = LazyLock::new(|| {
        // Renamed into place, since another run may have the last one loaded.
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let (built, shim) =
            (folder.join(format!("{}.so", std::process::id())), folder.join("vpad.so"));
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/rig/vpad.c");
        output_of(Command::new("cc").args(["-shared", "-fPIC", source, "-ldl", "-o"]).arg(&built));
        fs::rename(built, &shim).unwrap();
        shim
    });
    &SHIM
}

#[derive(Clone, Copy, Debug)]
pub enum Button {
    Left,
    Right,
    Up,
    Down,
    South,
    East,
    Start,
}

pub struct Pad {
    path: PathBuf,
    fifo: Option<File>,
}

impl Desk {
    /// Plugs a pad into one of any number of ports, before or after the program starts.
    pub fn plug(&self, port: u8) -> Pad {
        let path = self.path(&format!("pads/event{port}"));
        output_of(Command::new("mkfifo").arg(&path));
        Pad { path, fifo: None }
    }

    /// The strength of each rumble so far, out of 65535.
    pub fn rumbles(&self) -> Vec<u16> {
        let log = fs::read_to_string(self.path("pads/rumble.log")).unwrap_or_default();
        let strengths = log.lines().filter_map(|line| line.split(' ').next()?.parse().ok());
        strengths.filter(|&strength| strength > 0).collect()
    }
}

impl Pad {
    /// Waits until the program has opened the pad.
    #[track_caller]
    pub fn found(&mut self) -> &mut File {
        let mut options = File::options();
        options.write(true).custom_flags(libc::O_NONBLOCK);
        self.fifo.get_or_insert_with(|| wait_for("the pad", || options.open(&self.path).ok()))
    }

    pub fn unplug(self) {
        fs::remove_file(&self.path).unwrap();
    }

    pub fn set(&mut self, button: Button, down: bool) {
        let (kind, code, value) = match button {
            Button::Left => (EV_ABS, 0x10, -1),
            Button::Right => (EV_ABS, 0x10, 1),
            Button::Up => (EV_ABS, 0x11, -1),
            Button::Down => (EV_ABS, 0x11, 1),
            Button::South => (EV_KEY, 0x130, 1),
            Button::East => (EV_KEY, 0x131, 1),
            Button::Start => (EV_KEY, 0x13b, 1),
        };
        self.send(kind, code, if down { value } else { 0 });
    }

    /// Taps each button in turn, for far less than a frame.
    pub fn tap(&mut self, buttons: &[Button]) {
        for &button in buttons {
            self.set(button, true);
            self.set(button, false);
            sleep(80);
        }
    }

    /// Moves the axis with this code to each value in turn.
    pub fn slide(&mut self, axis: u16, values: &[i32]) {
        values.iter().for_each(|&value| self.send(EV_ABS, axis, value));
        sleep(80);
    }

    /// Taps a button of a `VPAD_JOYSTICK`.
    pub fn tap_number(&mut self, number: u16) {
        [1, 0].into_iter().for_each(|value| self.send(EV_KEY, 0x120 + number, value));
        sleep(80);
    }

    /// Leans the left stick, from -1 (left) to 1.
    pub fn lean(&mut self, x: f32) {
        self.send(EV_ABS, 0, (x * 32767.0) as i32);
        sleep(60);
    }

    /// Writes one `input_event`, and the empty one that ends a report.
    fn send(&mut self, kind: u16, code: u16, value: i32) {
        let time = [0; size_of::<libc::timeval>()];
        let (kind, code, value) = (kind.to_ne_bytes(), code.to_ne_bytes(), value.to_ne_bytes());
        let report = [&time[..], &kind, &code, &value, &time, &[0; 8]].concat();
        self.found().write_all(&report).unwrap();
    }
}
