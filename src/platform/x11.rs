//! What minifb leaves undone on X11, through a second connection to its window.
//!
//! minifb sends the whole window through the socket for each frame, which costs more than all the
//! rest of the game. This sends only what changed. It also hears the shortest click, repaints when
//! uncovered, sleeps until there is input, and notices a vanished window or display in time for
//! the game to be saved.

use std::ffi::{c_int, c_long, c_uint, c_ulong, c_void};
use std::io::Cursor;
use std::time::Duration;
use std::{env, mem, ptr};

use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use x11_dl::xlib::{self, Display, XEvent, XImage, Xlib};

use super::damage::{Damage, Patch};
use super::layout::Layout;
use super::window::WindowError;
use crate::gfx::upscale;
use crate::input::{MouseButton, Signal};

/// Only one connection may hear a window's mouse buttons, so minifb's gives them up to ours.
const THEIR_EVENTS: c_long =
    xlib::StructureNotifyMask | xlib::KeyPressMask | xlib::KeyReleaseMask | xlib::FocusChangeMask;
const OUR_EVENTS: c_long = xlib::StructureNotifyMask
    | xlib::ExposureMask
    | xlib::ButtonPressMask
    | xlib::ButtonReleaseMask;

const ICON: &[u8] = include_bytes!("../../assets/icon.png");

/// Calls `open` so that minifb tries X11 before Wayland, where GNOME and weston give its window no
/// title bar. No thread that runs C code may have started.
pub(super) fn preferring_x11<T, E>(open: impl Fn() -> Result<T, E>) -> Result<T, E> {
    let (Some(wayland), Some(_)) = (env::var_os("WAYLAND_DISPLAY"), env::var_os("DISPLAY")) else {
        return open();
    };
    // SAFETY: Rust's own uses of the environment take a lock, and no other code is running yet.
    unsafe { env::remove_var("WAYLAND_DISPLAY") };
    open().or_else(|_| {
        // SAFETY: as above; a window that failed to open has started no thread.
        unsafe { env::set_var("WAYLAND_DISPLAY", wayland) };
        open()
    })
}

/// Our connection to minifb's window.
pub(super) struct Link {
    xlib: Box<Xlib>,
    /// Open for as long as the link lives.
    display: *mut Display,
    window: xlib::Window,
    gc: xlib::GC,
    depth: c_int,
    /// minifb's socket, and ours.
    sockets: [c_int; 2],
    damage: Damage,
    enlarged: Vec<u32>,
    /// The layout and the scanlines of what is on screen.
    look: Option<(Layout, bool)>,
    destroyed: bool,
}

impl Link {
    /// Gives `None` if this is no X11 window, or if the server refuses another connection.
    pub fn attach(native: &mut minifb::Window) -> Option<Self> {
        let handles =
            (native.window_handle().ok()?.as_raw(), native.display_handle().ok()?.as_raw());
        let (RawWindowHandle::Xlib(window), RawDisplayHandle::Xlib(theirs)) = handles else {
            return None;
        };
        let (window, screen, theirs) = (window.window, theirs.screen, theirs.display?.cast());
        set_icon(native);
        let xlib = Box::new(Xlib::open().ok()?);
        // SAFETY: both displays are open, and Xlib only reads the class's strings.
        unsafe {
            let display = ptr::NonNull::new((xlib.XOpenDisplay)(ptr::null()))?.as_ptr();
            survive_errors(&xlib, [theirs.as_ptr(), display]);
            (xlib.XSelectInput)(theirs.as_ptr(), window, THEIR_EVENTS);
            // The server must know the window, and have freed its buttons, before we name it.
            (xlib.XSync)(theirs.as_ptr(), xlib::False);
            (xlib.XSelectInput)(display, window, OUR_EVENTS);
            // The desktop matches this to the launcher's entry.
            let mut class = xlib::XClassHint {
                res_name: c"blockparty".as_ptr().cast_mut(),
                res_class: c"Block Party".as_ptr().cast_mut(),
            };
            (xlib.XSetClassHint)(display, window, &mut class);
            Some(Self {
                display,
                window,
                gc: (xlib.XDefaultGC)(display, screen),
                depth: (xlib.XDefaultDepth)(display, screen),
                sockets: [theirs.as_ptr(), display].map(|d| (xlib.XConnectionNumber)(d)),
                xlib,
                damage: Damage::new(),
                enlarged: Vec::new(),
                look: None,
                destroyed: false,
            })
        }
    }

    /// Whether another program has destroyed the window without asking.
    pub fn is_destroyed(&self) -> bool {
        self.destroyed
    }

    /// Sleeps for `time`, or until there are events to read.
    pub fn sleep(&self, time: Duration) -> Result<(), WindowError> {
        let mut watched =
            self.sockets.map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 });
        let timeout =
            libc::timespec { tv_sec: time.as_secs() as _, tv_nsec: time.subsec_nanos() as _ };
        // SAFETY: the array has the two entries stated, and a null mask leaves signals as they are.
        unsafe { libc::ppoll(watched.as_mut_ptr(), 2, &timeout, ptr::null()) };
        if watched.iter().any(|socket| socket.revents & (libc::POLLHUP | libc::POLLERR) != 0) {
            return Err(WindowError::Lost);
        }
        Ok(())
    }

    /// Shows the parts of `frame` that the window lacks.
    pub fn present(&mut self, frame: &[u32], changed: bool, layout: Layout, scanlines: bool) {
        let old_look = self.look.replace((layout, scanlines));
        if old_look.is_some_and(|old_look| old_look != (layout, scanlines)) {
            // SAFETY: the display is open.
            unsafe { (self.xlib.XClearWindow)(self.display, self.window) };
            self.damage.spoil();
        }
        if !changed && !self.damage.is_spoiled() {
            return;
        }
        let Layout { scale, left, top } = layout;
        self.damage.repair(frame, |Patch { x, y, width, pixels }| {
            let length = pixels.len() * scale * scale;
            self.enlarged.resize(self.enlarged.len().max(length), 0);
            let enlarged = &mut self.enlarged[..length];
            upscale(pixels, width, scale, scanlines, enlarged);
            let mut image = describe(enlarged, width * scale, self.depth);
            let (x, y) = (left + (x * scale) as c_int, top + (y * scale) as c_int);
            let (width, height) = (image.width as c_uint, image.height as c_uint);
            // SAFETY: the display is open, the image describes exactly the pixels of `enlarged`,
            // and Xlib has finished with both when it returns.
            unsafe {
                (self.xlib.XInitImage)(&mut image);
                let put = self.xlib.XPutImage;
                put(self.display, self.window, self.gc, &mut image, 0, 0, x, y, width, height);
            }
        });
        // SAFETY: the display is open.
        unsafe { (self.xlib.XFlush)(self.display) };
    }

    /// Gives `sink` the mouse's buttons and wheel, and notes what else befell the window.
    pub fn listen(&mut self, layout: Layout, sink: &mut impl FnMut(Signal)) {
        let mut event = XEvent { pad: [0; 24] };
        // SAFETY: the display is open.
        while unsafe { (self.xlib.XPending)(self.display) } > 0 {
            // SAFETY: the display is open, and `event` has room for any event.
            unsafe { (self.xlib.XNextEvent)(self.display, &mut event) };
            match event.get_type() {
                xlib::Expose => self.damage.spoil(),
                xlib::DestroyNotify => self.destroyed = true,
                xlib::ButtonPress | xlib::ButtonRelease => {
                    report_button(event.into(), layout, sink)
                }
                _ => {}
            }
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // SAFETY: the display is open, and nothing uses it after this.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}

fn report_button(event: xlib::XButtonEvent, layout: Layout, sink: &mut impl FnMut(Signal)) {
    let down = event.type_ == xlib::ButtonPress;
    let signal = match event.button {
        xlib::Button1 => Signal::MouseButton(MouseButton::Left, down),
        xlib::Button3 => Signal::MouseButton(MouseButton::Right, down),
        xlib::Button4 if down => Signal::Wheel(1),
        xlib::Button5 if down => Signal::Wheel(-1),
        _ => return,
    };
    let (x, y) = layout.frame_pixel((event.x as f32, event.y as f32));
    sink(Signal::MouseMove(x, y));
    sink(signal);
}

/// Replaces Xlib's handlers, which end the process at a destroyed window or a lost connection.
///
/// # Safety
/// The displays must be open.
unsafe fn survive_errors(xlib: &Xlib, displays: [*mut Display; 2]) {
    type ExitHandler = extern "C" fn(*mut Display, *mut c_void);
    type SetExitHandler = unsafe extern "C" fn(*mut Display, ExitHandler, *mut c_void);
    extern "C" fn ignore_refusal(_: *mut Display, _: *mut xlib::XErrorEvent) -> c_int {
        0
    }
    extern "C" fn ignore_loss(_: *mut Display) -> c_int {
        0
    }
    extern "C" fn stay(_: *mut Display, _: *mut c_void) {}

    // SAFETY: the library is loaded already, and the signature is the one in Xlib.h.
    unsafe {
        (xlib.XSetErrorHandler)(Some(ignore_refusal));
        // x11-dl lacks this function, and so does Xlib before 1.7.
        let Ok(library) = libloading::Library::new("libX11.so.6") else { return };
        if let Ok(set_exit_handler) = library.get::<SetExitHandler>(b"XSetIOErrorExitHandler\0") {
            (xlib.XSetIOErrorHandler)(Some(ignore_loss));
            displays.into_iter().for_each(|it| set_exit_handler(it, stay, ptr::null_mut()));
        }
    }
}

/// An image header for `0RGB` pixels in rows of `width`.
fn describe(pixels: &mut [u32], width: usize, depth: c_int) -> XImage {
    let order = if cfg!(target_endian = "little") { xlib::LSBFirst } else { xlib::MSBFirst };
    XImage {
        width: width as c_int,
        height: (pixels.len() / width) as c_int,
        format: xlib::ZPixmap,
        data: pixels.as_mut_ptr().cast(),
        byte_order: order,
        bitmap_unit: 32,
        bitmap_bit_order: order,
        bitmap_pad: 32,
        depth,
        bytes_per_line: 4 * width as c_int,
        bits_per_pixel: 32,
        // SAFETY: the other fields are numbers, raw pointers and optional functions.
        ..unsafe { mem::zeroed() }
    }
}

/// minifb can do this on X11 alone, and panics elsewhere.
fn set_icon(native: &mut minifb::Window) -> Option<()> {
    let mut reader = png::Decoder::new(Cursor::new(ICON)).read_info().ok()?;
    let mut rgba = vec![0; reader.output_buffer_size()?];
    let size = reader.next_frame(&mut rgba).ok()?;
    let argb = rgba.as_chunks().0.iter().map(|&pixel| u32::from_be_bytes(pixel).rotate_right(8));
    // Xlib wants each value in a C long.
    let icon: Vec<c_ulong> =
        [size.width, size.height].into_iter().chain(argb).map(Into::into).collect();
    native.set_icon(minifb::Icon::Buffer(icon.as_ptr().cast(), icon.len() as u32));
    Some(())
}
