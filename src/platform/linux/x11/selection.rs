//! Keeps copied text on the clipboard after the program ends.
//!
//! On X11 the program that copied the text serves it to each paste. Where no clipboard manager takes
//! over, a second process of ours does, until something else is copied or the display closes.

use std::ffi::CStr;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::time::Duration;
use std::{env, thread};

use x11::xlib;

use super::connection::Connection;
use crate::platform::environment;

/// Set in the environment of the second process.
const SERVER_VARIABLE: &str = "BLOCKPARTY_SERVE_CLIPBOARD";
const CHECK_EVERY: Duration = Duration::from_millis(500);

/// Closes `clipboard`, and starts a server for `text` if that is what closing it has taken away.
pub fn hand_over(clipboard: arboard::Clipboard, text: &str) -> Option<()> {
    let x = Connection::open()?;
    let was_owned = x.owner(c"CLIPBOARD").is_some();
    drop(clipboard);
    if was_owned && x.owner(c"CLIPBOARD").is_none() && x.owner(c"CLIPBOARD_MANAGER").is_none() {
        let mut command = environment::command(env::current_exe().ok()?);
        command.env(SERVER_VARIABLE, "1").current_dir("/").process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        command.spawn().ok()?.stdin?.write_all(text.as_bytes()).ok()?;
    }
    Some(())
}

/// Returns false at once, unless [`hand_over`] started this process.
pub fn serve_if_asked() -> bool {
    env::var_os(SERVER_VARIABLE).map(|_| serve()).is_some()
}

fn serve() -> Option<()> {
    let (text, x) = (io::read_to_string(io::stdin()).ok()?, Connection::open()?);
    let mut clipboard = arboard::Clipboard::new().ok()?;
    clipboard.set_text(text).ok()?;
    // This is answered only once the server has made us the owner.
    clipboard.get_text().ok()?;
    let ours = x.owner(c"CLIPBOARD")?;
    // If the display closes, Xlib ends the process here.
    while x.owner(c"CLIPBOARD") == Some(ours) {
        thread::sleep(CHECK_EVERY);
    }
    Some(())
}

impl Connection {
    fn owner(&self, selection: &CStr) -> Option<xlib::Window> {
        // SAFETY: the display is open.
        let window = unsafe { (self.xlib.XGetSelectionOwner)(self.display, self.atom(selection)) };
        (window != 0).then_some(window)
    }
}
