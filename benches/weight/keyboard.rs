//! Presses keys through XTEST. xdotool would add its own start-up to every timing.

use std::ffi::CString;

use x11_dl::xlib::{Display, Xlib};
// x11-dl gives the XTEST library this name by mistake.
use x11_dl::xtest::Xf86vmode as Xtest;

use crate::rig::sleep;

pub struct Keyboard {
    xlib: Xlib,
    xtest: Xtest,
    /// Never closed.
    display: *mut Display,
}

impl Keyboard {
    pub fn open(display: &str) -> Self {
        let (xlib, xtest) = (Xlib::open().unwrap(), Xtest::open().unwrap());
        let name = CString::new(display).unwrap();
        // SAFETY: the name is a C string that outlives the call.
        let display = unsafe { (xlib.XOpenDisplay)(name.as_ptr()) };
        assert!(!display.is_null(), "cannot open the display");
        Self { xlib, xtest, display }
    }

    /// Holds the key of this X keysym for `milliseconds`.
    pub fn tap(&self, keysym: u32, milliseconds: u64) {
        for (down, wait) in [(true, milliseconds), (false, 0)] {
            // SAFETY: the display is open.
            unsafe {
                let code = (self.xlib.XKeysymToKeycode)(self.display, keysym.into());
                (self.xtest.XTestFakeKeyEvent)(self.display, code.into(), down.into(), 0);
                (self.xlib.XFlush)(self.display);
            }
            sleep(wait);
        }
    }
}
