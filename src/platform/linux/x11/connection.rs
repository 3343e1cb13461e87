//! A connection to the X server.

use std::ffi::{CStr, c_int, c_long, c_void};
use std::sync::atomic::{AtomicBool, AtomicU16, Ordering};
use std::{env, mem, ptr, slice};

use x11::xlib::{self, Display};

use super::functions::{NewerXlib, Xlib};

/// The codes of the last request that the server refused unexpectedly, and of the error; or 0.
static LAST_ERROR: AtomicU16 = AtomicU16::new(0);
/// Whether Xlib has failed to read or write a connection.
static IS_LOST: AtomicBool = AtomicBool::new(false);

pub(in crate::platform::linux) struct Connection {
    pub(super) xlib: &'static Xlib,
    /// Open for as long as this lives.
    pub(super) display: *mut Display,
    pub(super) screen: c_int,
    pub(super) root: xlib::Window,
}

impl Connection {
    pub fn open() -> Option<Self> {
        env::var_os("DISPLAY")?;
        let xlib = Xlib::load()?;
        // SAFETY: a null name means `DISPLAY`, and the display is used only if it opened.
        unsafe {
            let display = ptr::NonNull::new((xlib.XOpenDisplay)(ptr::null()))?.as_ptr();
            let screen = (xlib.XDefaultScreen)(display);
            Some(Self { root: (xlib.XRootWindow)(display, screen), xlib, display, screen })
        }
    }

    pub(super) fn atom(&self, name: &CStr) -> xlib::Atom {
        // SAFETY: the display is open, and the name is a C string.
        unsafe { (self.xlib.XInternAtom)(self.display, name.as_ptr(), xlib::False) }
    }

    /// A property that is a list of numbers or atoms. One that is missing is empty.
    pub(super) fn property(&self, window: xlib::Window, name: xlib::Atom) -> Vec<c_long> {
        const MOST: c_long = 1024;
        let (mut kind, mut format, mut count, mut left, mut data) = (0, 0, 0, 0, ptr::null_mut());
        // SAFETY: the display is open. Xlib gives `count` longs for format 32, which are ours to
        // free, or leaves the pointer null.
        unsafe {
            let (get, any) = (self.xlib.XGetWindowProperty, xlib::AnyPropertyType as xlib::Atom);
            #[rustfmt::skip]
            get(self.display, window, name, 0, MOST, xlib::False, any,
                &mut kind, &mut format, &mut count, &mut left, &mut data);
            let count = if format == 32 { count as usize } else { 0 };
            self.take(data.cast(), count)
        }
    }

    /// Sets a property that is a list of numbers or atoms of type `kind`.
    pub(super) fn set_property(
        &self,
        window: xlib::Window,
        name: &CStr,
        kind: xlib::Atom,
        values: &[c_long],
    ) {
        let (change, replace) = (self.xlib.XChangeProperty, xlib::PropModeReplace);
        let (name, data, count) = (self.atom(name), values.as_ptr().cast(), values.len() as c_int);
        // SAFETY: the display is open, and format 32 is read as `count` longs.
        unsafe { change(self.display, window, name, kind, 32, replace, data, count) };
    }

    /// Copies a list that Xlib has allocated, and frees it.
    ///
    /// # Safety
    /// `list` is null, or has `count` items and is not used again.
    pub(super) unsafe fn take<T: Copy>(&self, list: *mut T, count: usize) -> Vec<T> {
        if list.is_null() {
            return Vec::new();
        }
        // SAFETY: the caller's promise.
        unsafe {
            let copy = slice::from_raw_parts(list, count).to_vec();
            (self.xlib.XFree)(list.cast());
            copy
        }
    }

    /// All zero for a window that has gone.
    pub(super) fn attributes(&self, window: xlib::Window) -> xlib::XWindowAttributes {
        // SAFETY: the display is open, and the fields are numbers and raw pointers.
        unsafe {
            let mut attributes = mem::zeroed();
            (self.xlib.XGetWindowAttributes)(self.display, window, &mut attributes);
            attributes
        }
    }

    /// Replaces Xlib's handlers, which end the process at an error or a lost connection, before
    /// the game is saved.
    pub(super) fn survive_errors(&self) {
        unsafe extern "C" fn note_error(_: *mut Display, error: *mut xlib::XErrorEvent) -> c_int {
            // SAFETY: Xlib passes an event that lasts for the call.
            let xlib::XErrorEvent { error_code, request_code, .. } = unsafe { *error };
            // These two come when another program destroys the window under a request.
            if ![xlib::BadWindow, xlib::BadDrawable].contains(&error_code) {
                LAST_ERROR.store(u16::from_be_bytes([request_code, error_code]), Ordering::Relaxed);
            }
            0
        }
        extern "C" fn note_loss(_: *mut Display) -> c_int {
            IS_LOST.store(true, Ordering::Relaxed);
            0
        }
        extern "C" fn do_not_exit(_: *mut Display, _: *mut c_void) {}

        // SAFETY: the display is open, and the handlers do not call Xlib.
        unsafe {
            (self.xlib.XSetErrorHandler)(Some(note_error));
            if let Some(newer) = NewerXlib::load() {
                (self.xlib.XSetIOErrorHandler)(Some(note_loss));
                (newer.XSetIOErrorExitHandler)(self.display, do_not_exit, ptr::null_mut());
            }
        }
    }

    pub(super) fn is_lost(&self) -> bool {
        IS_LOST.load(Ordering::Relaxed)
    }

    /// What the server has refused since the last call, in words.
    pub(super) fn take_error(&self) -> Option<String> {
        let [request, error] = LAST_ERROR.swap(0, Ordering::Relaxed).to_be_bytes();
        (error != 0).then(|| format!("The X server refused request {request} with error {error}"))
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // SAFETY: the display is open, and nothing uses it after this.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}
