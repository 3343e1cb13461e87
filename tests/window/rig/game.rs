//! The running program, and what it leaves behind.

use std::fs::{self, File};
use std::process::{Command, ExitStatus};

use serde_json::Value;

use super::{Area, Desk, Process, binary, output_of, pad, sleep, wait_for, wait_until};

pub struct Game<'a> {
    pub process: Process,
    desk: &'a Desk,
    /// Its X11 id, once it has been found.
    pub window: String,
}

impl Desk {
    /// The program with these arguments. It sees virtual pads and no others.
    pub fn blockparty(&self, arguments: &str) -> Command {
        let mut command = self.command(binary());
        command.args(arguments.split_whitespace()).env("GILRS_DISABLE_UDEV", "1");
        command.env("LD_PRELOAD", pad::shim()).env("VPAD_DIR", self.path("pads"));
        command
    }

    /// Starts the program and waits until it is on screen and has the keyboard.
    #[track_caller]
    pub fn open(&self, arguments: &str) -> Game<'_> {
        Game::start(self, self.blockparty(arguments)).shown()
    }

    /// The same, in the compositor of [`Desk::start_weston`].
    #[track_caller]
    pub fn open_in_weston(&self, arguments: &str) -> Game<'_> {
        let mut command = self.blockparty(arguments);
        command.env_remove("DISPLAY").env("WAYLAND_DISPLAY", "wayland");
        let game = Game::start(self, command);
        let row = Area { x: 60, y: 400, width: 1280, height: 1 };
        wait_until("the first frame", || self.screen.is_lit(row));
        game
    }

    /// The text of each saved game.
    pub fn saves(&self) -> Vec<String> {
        let files = fs::read_dir(self.path("home/saves")).into_iter().flatten().flatten();
        let saves = files.filter(|file| !file.file_name().to_string_lossy().starts_with('.'));
        saves.filter_map(|save| fs::read_to_string(save.path()).ok()).collect()
    }

    /// Opens a game whose record [`Game::state`] and [`Game::commands`] will read.
    #[track_caller]
    pub fn play(&self, arguments: &str) -> Game<'_> {
        self.open(&format!("{arguments} --record record.txt"))
    }
}

impl<'a> Game<'a> {
    pub fn start(desk: &'a Desk, mut command: Command) -> Self {
        let terminal = File::create(desk.path("terminal.txt")).unwrap();
        let process =
            Process::start(command.stdout(terminal.try_clone().unwrap()).stderr(terminal));
        Self { process, desk, window: String::new() }
    }

    #[track_caller]
    pub fn shown(mut self) -> Self {
        self.window = self.desk.focus("^Block Party$");
        let middle = Area { x: 900, y: 500, width: 120, height: 80 };
        wait_until("the first frame", || self.desk.screen.is_lit(middle));
        self
    }

    /// All that it has printed.
    pub fn terminal(&self) -> String {
        fs::read_to_string(self.desk.path("terminal.txt")).unwrap()
    }

    #[track_caller]
    pub fn wait(&self) -> ExitStatus {
        wait_for("the program to end", || self.process.status())
    }

    /// Waits for it to end, which it must do with success and in silence.
    #[track_caller]
    pub fn ends_cleanly(&self) {
        let status = self.wait();
        // minifb says this in a compositor that draws no title bars.
        let remark = "Failed to create server-side surface decoration: NotPresent\n";
        assert_eq!(self.terminal().replace(remark, ""), "");
        assert!(status.success(), "{status}");
    }

    /// Lets the last input arrive, and ends the program.
    #[track_caller]
    pub fn quit(&self) {
        sleep(300);
        assert_eq!(self.process.status(), None, "it had ended already: {}", self.terminal());
        self.process.signal(libc::SIGTERM);
        self.ends_cleanly();
    }

    /// Holds the program still, so that it finds all that `act` does at once.
    pub fn while_stopped<T>(&self, act: impl FnOnce() -> T) -> T {
        self.process.signal(libc::SIGSTOP);
        let result = act();
        self.process.signal(libc::SIGCONT);
        result
    }

    /// Whether it has written its record, as it does when a game ends.
    pub fn has_recorded(&self) -> bool {
        fs::metadata(self.desk.path("record.txt")).is_ok_and(|file| file.len() > 0)
    }

    /// The state at the end of its record.
    #[track_caller]
    pub fn state(&self) -> Value {
        let json = output_of(&mut self.desk.blockparty("replay record.txt --json"));
        serde_json::from_str(&json).unwrap()
    }

    /// The tick, the seat and the words of each command in its record.
    #[track_caller]
    pub fn entries(&self) -> Vec<(u64, u8, String)> {
        let record = fs::read_to_string(self.desk.path("record.txt")).expect("no record");
        let entry = |line: &str| {
            let mut words = line.splitn(3, ' ');
            Some((words.next()?.parse().ok()?, words.next()?.parse().ok()?, words.next()?.into()))
        };
        record.lines().filter_map(entry).collect()
    }

    /// What one seat did, in order.
    #[track_caller]
    pub fn commands(&self, seat: u8) -> String {
        let own = self.entries().into_iter().filter(|entry| entry.1 == seat);
        own.map(|entry| entry.2).collect::<Vec<_>>().join(" ")
    }
}

impl Drop for Game<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let record = fs::read_to_string(self.desk.path("record.txt")).unwrap_or_default();
            eprintln!("--- terminal\n{}--- record\n{record}", self.terminal());
        }
    }
}
