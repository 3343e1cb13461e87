//! Presses keys through XTEST. xdotool would add its own start-up to every timing.

use std::ffi::{CString, c_char, c_int, c_uint, c_ulong};

use libloading::Library;
use x11::xlib::Display;

use crate::rig::sleep;

type OpenDisplay = unsafe extern "C" fn(*const c_char) -> *mut Display;
type KeysymToKeycode = unsafe extern "C" fn(*mut Display, c_ulong) -> u8;
type FakeKeyEvent = unsafe extern "C" fn(*mut Display, c_uint, c_int, c_ulong) -> c_int;
type Flush = unsafe extern "C" fn(*mut Display) -> c_int;

pub struct Keyboard {
    /// It also finds the functions of Xlib, which it links to.
    xtest: Library,
    /// Never closed.
    display: *mut Display,
}

impl Keyboard {
    pub fn open(display: &str) -> Self {
        let name = CString::new(display).unwrap();
        // SAFETY: the library's initialisers ask nothing of us, the signature is Xlib's, and the
        // name is a C string that outlives the call.
        unsafe {
            let xtest = Library::new("libXtst.so.6").unwrap();
            let display = xtest.get::<OpenDisplay>(b"XOpenDisplay").unwrap()(name.as_ptr());
            assert!(!display.is_null(), "cannot open the display");
            Self { xtest, display }
        }
    }

    /// Holds the key of this X keysym for `milliseconds`.
    pub fn tap(&self, keysym: u32, milliseconds: u64) {
        for (down, wait) in [(true, milliseconds), (false, 0)] {
            // SAFETY: the display is open, and the signatures are those of the headers.
            unsafe {
                let keycode = self.xtest.get::<KeysymToKeycode>(b"XKeysymToKeycode").unwrap();
                let send = self.xtest.get::<FakeKeyEvent>(b"XTestFakeKeyEvent").unwrap();
                send(self.display, keycode(self.display, keysym.into()).into(), down.into(), 0);
                self.xtest.get::<Flush>(b"XFlush").unwrap()(self.display);
            }
            sleep(wait);
        }
    }
}
