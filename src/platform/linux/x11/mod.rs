//! An X11 window, made without minifb.
//!
//! minifb sends the whole window through the socket for each frame, which costs more than all the
//! rest of the game, and it names keys by their symbol. This sends only what changed, and reads
//! keys by position. It also sees the shortest click, repaints when uncovered, sleeps until
//! there is input, and notices a vanished window or display in time for the game to be saved.

mod connection;
mod creation;
mod desktop;
mod functions;
mod keyboard;
pub(in crate::platform) mod selection;
mod surface;

use std::ffi::c_int;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixDatagram;
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{io, mem, ptr};

pub(super) use connection::Connection;
use keyboard::Keyboard;
use surface::{PixelFormat, Surface};
use x11::xlib::{self, XEvent};

use super::idle_inhibitor::IdleInhibitor;
use super::keys::Symbols;
use crate::app::WindowStyle;
use crate::input::{MouseButton, Signal};
use crate::platform::layout::{Layout, Size};
use crate::platform::mouse::HIDE_AFTER;
use crate::platform::presenter::Presenter;
use crate::platform::window::{Waker, Window, WindowError, WindowEvent};

pub(super) struct X11Window {
    x: Connection,
    window: xlib::Window,
    socket: c_int,
    /// Other threads send to the first, to end a wait on the second.
    wake_up: Arc<[UnixDatagram; 2]>,
    surface: Surface,
    presenter: Presenter,
    keyboard: Keyboard,
    idle_inhibitor: IdleInhibitor,
    style: WindowStyle,
    size: Size,
    /// Made when it is first needed, since Xlib searches the cursor themes for it.
    blank_cursor: Option<xlib::Cursor>,
    /// When the pointer was last used, or `None` while it is hidden.
    pointer_used: Option<Instant>,
    /// What the window manager last said.
    is_full_screen: bool,
    /// The window's size or border has changed in the settings, but not yet on screen.
    needs_placing: bool,
    has_new_keymap: bool,
    has_focus: bool,
    is_asked_to_close: bool,
    is_destroyed: bool,
    /// One warning is enough for what would recur with each frame.
    has_warned: bool,
}

impl X11Window {
    pub fn open(x: Connection, style: WindowStyle) -> Result<Self, WindowError> {
        let format = PixelFormat::choose(&x).map_err(WindowError::Open)?;
        let wake_up = wake_up_pair().map_err(|cause| WindowError::Open(cause.to_string()))?;
        x.survive_errors();
        // SAFETY: the display is open, and whether repeats are supported need not be told.
        let socket = unsafe {
            (x.xlib.XkbSetDetectableAutoRepeat)(x.display, xlib::True, ptr::null_mut());
            (x.xlib.XConnectionNumber)(x.display)
        };
        let place = x.place(style, None);
        let window = x.open_window(place, format, style.borderless);
        if style.full_screen {
            x.set_full_screen(window, true);
        }
        Ok(Self {
            window,
            socket,
            wake_up: Arc::new(wake_up),
            surface: Surface::new(&x, window, format.depth),
            presenter: Presenter::new(),
            keyboard: Keyboard::default(),
            idle_inhibitor: IdleInhibitor::default(),
            style,
            size: (place.width, place.height),
            blank_cursor: None,
            pointer_used: Some(Instant::now()),
            is_full_screen: x.is_full_screen(window),
            needs_placing: false,
            has_new_keymap: true,
            has_focus: x.has_focus(window) || !x.has_window_manager(),
            is_asked_to_close: false,
            is_destroyed: false,
            has_warned: false,
            x,
        })
    }

    /// Sleeps for `time`, or until a socket has something to read.
    fn sleep(&self, time: Duration) -> Result<(), WindowError> {
        // A closed TCP connection gives `POLLRDHUP`, and neither of the other two.
        let (events, closed) =
            (libc::POLLIN | libc::POLLRDHUP, libc::POLLRDHUP | libc::POLLHUP | libc::POLLERR);
        let mut watched = [self.socket, self.wake_up[1].as_raw_fd()].map(|fd| libc::pollfd {
            fd,
            events,
            revents: 0,
        });
        let timeout =
            libc::timespec { tv_sec: time.as_secs() as _, tv_nsec: time.subsec_nanos() as _ };
        // SAFETY: the array has the two entries stated, and a null mask leaves signals as they are.
        unsafe { libc::ppoll(watched.as_mut_ptr(), 2, &timeout, ptr::null()) };
        while watched[1].revents != 0 && self.wake_up[1].recv(&mut [0]).is_ok() {}
        if self.x.is_lost() || watched.iter().any(|socket| socket.revents & closed != 0) {
            return Err(WindowError::Lost);
        }
        Ok(())
    }

    fn next_event(&self) -> Option<XEvent> {
        let mut event = XEvent { pad: [0; 24] };
        // SAFETY: the display is open, and `event` has room for any event.
        unsafe {
            if (self.x.xlib.XPending)(self.x.display) <= 0 {
                return None;
            }
            (self.x.xlib.XNextEvent)(self.x.display, &mut event);
        }
        Some(event)
    }

    fn handle_event(&mut self, event: XEvent, sink: &mut dyn FnMut(WindowEvent)) {
        let mut signal = |signal| sink(WindowEvent::Signal(signal));
        match event.get_type() {
            xlib::KeyPress | xlib::KeyRelease => {
                self.keyboard.handle_key(&self.x, event.into(), &mut signal);
            }
            xlib::MotionNotify => {
                let xlib::XMotionEvent { x, y, .. } = event.into();
                signal(self.point_at(x, y));
            }
            kind @ (xlib::ButtonPress | xlib::ButtonRelease) => {
                let xlib::XButtonEvent { x, y, button, .. } = event.into();
                if let Some(change) = button_signal(button, kind == xlib::ButtonPress) {
                    signal(self.point_at(x, y));
                    signal(change);
                }
            }
            xlib::FocusIn | xlib::FocusOut => self.handle_focus(event.into(), &mut signal),
            xlib::UnmapNotify => self.lose_focus(&mut signal),
            xlib::MapNotify => self.has_focus |= !self.x.has_window_manager(),
            xlib::ConfigureNotify => {
                let xlib::XConfigureEvent { width, height, .. } = event.into();
                self.size = (width as usize, height as usize);
            }
            xlib::PropertyNotify
                if xlib::XPropertyEvent::from(event).atom == self.x.atom(desktop::STATE) =>
            {
                let is_on = self.x.is_full_screen(self.window);
                if mem::replace(&mut self.is_full_screen, is_on) != is_on {
                    self.style.full_screen = is_on;
                    sink(WindowEvent::FullScreen(is_on));
                }
            }
            xlib::MappingNotify => {
                // SAFETY: the event is of this kind, and its display is open.
                unsafe { (self.x.xlib.XRefreshKeyboardMapping)(&mut event.into()) };
                self.has_new_keymap = true;
            }
            xlib::ClientMessage => {
                let message = xlib::XClientMessageEvent::from(event).data.get_long(0);
                self.is_asked_to_close |= message as xlib::Atom == self.x.atom(creation::CLOSE);
            }
            xlib::Expose => self.presenter.invalidate(),
            xlib::DestroyNotify => self.is_destroyed = true,
            _ => {}
        }
    }

    fn handle_focus(&mut self, event: xlib::XFocusChangeEvent, sink: &mut impl FnMut(Signal)) {
        match (event.type_, event.mode) {
            (xlib::FocusOut, xlib::NotifyGrab) if self.has_focus => self.keyboard.begin_grab(),
            // A window that is merely under the pointer is told of a grab too.
            (_, xlib::NotifyGrab) => {}
            (xlib::FocusIn, _) => {
                self.keyboard.end_grab(&self.x, sink);
                self.has_focus = true;
            }
            // This also comes when the focus moves from the pointer to the window itself.
            _ if event.detail == xlib::NotifyPointer && self.x.has_focus(self.window) => {}
            _ => self.lose_focus(sink),
        }
    }

    fn lose_focus(&mut self, sink: &mut impl FnMut(Signal)) {
        self.has_focus = false;
        self.keyboard.reset();
        sink(Signal::FocusLost);
    }

    fn point_at(&mut self, x: c_int, y: c_int) -> Signal {
        if self.pointer_used.replace(Instant::now()).is_none() {
            // SAFETY: the display is open.
            unsafe { (self.x.xlib.XUndefineCursor)(self.x.display, self.window) };
        }
        let (x, y) = Layout::fitting(self.size, self.style.whole_scale).frame_pixel(x, y);
        Signal::MouseMove(x, y)
    }
}

impl Window for X11Window {
    fn is_open(&self) -> bool {
        !self.is_asked_to_close && !self.is_destroyed
    }

    fn keep_open(&mut self) -> Result<(), WindowError> {
        self.is_asked_to_close = false;
        Ok(())
    }

    fn has_focus(&self) -> bool {
        self.has_focus
    }

    fn set_style(&mut self, style: WindowStyle) -> Result<(), WindowError> {
        let (old, x) = (mem::replace(&mut self.style, style), &self.x);
        self.needs_placing |= (old.scale, old.borderless) != (style.scale, style.borderless);
        if old.full_screen != style.full_screen {
            self.needs_placing |= !x.set_full_screen(self.window, style.full_screen);
        }
        if !style.full_screen && mem::take(&mut self.needs_placing) {
            x.set_borderless(self.window, style.borderless);
            x.move_to(self.window, x.place(style, Some(self.window)));
        }
        Ok(())
    }

    fn poll(
        &mut self,
        time: Duration,
        sink: &mut dyn FnMut(WindowEvent),
    ) -> Result<(), WindowError> {
        // Events that came in while Xlib was sending are no longer in the socket.
        // SAFETY: the display is open.
        let is_waiting = unsafe { (self.x.xlib.XQLength)(self.x.display) } > 0;
        self.sleep(if is_waiting { Duration::ZERO } else { time })?;
        loop {
            if mem::take(&mut self.has_new_keymap) {
                sink(WindowEvent::Keymap(self.x.keymap()));
            }
            let Some(event) = self.next_event() else { break };
            self.handle_event(event, sink);
        }
        let mut signal = |signal| sink(WindowEvent::Signal(signal));
        if self.keyboard.poll_grab(&self.x, &mut signal) {
            self.lose_focus(&mut signal);
        }
        if self.pointer_used.take_if(|used| used.elapsed() > HIDE_AFTER).is_some() {
            let cursor = *self.blank_cursor.get_or_insert_with(|| self.x.blank_cursor());
            // SAFETY: the display is open.
            unsafe { (self.x.xlib.XDefineCursor)(self.x.display, self.window, cursor) };
        }
        if let Some(error) = self.x.take_error().filter(|_| !self.has_warned) {
            self.has_warned = true;
            sink(WindowEvent::Warning(error));
        }
        if !self.is_open() {
            // This reports it if the window went because its connection did.
            self.sleep(Duration::ZERO)?;
        }
        Ok(())
    }

    fn waker(&self) -> Waker {
        let wake_up = Arc::clone(&self.wake_up);
        // If the socket is full, the wait will end anyway.
        Box::new(move || drop(wake_up[0].send(&[0])))
    }

    fn reset_screen_saver(&mut self) {
        // SAFETY: the display is open.
        unsafe { (self.x.xlib.XResetScreenSaver)(self.x.display) };
        self.idle_inhibitor.renew();
    }

    fn present(&mut self, frame: &[u32], changed: bool) -> Result<(), WindowError> {
        let x = &self.x;
        if self.presenter.fit(self.size, self.style) {
            let layout = Layout::fitting(self.size, self.style.whole_scale);
            layout.margins(self.size).for_each(|margin| self.surface.clear(x, margin));
        }
        self.presenter.update(frame, changed, |area, pixels| self.surface.put(x, area, pixels));
        // SAFETY: the display is open.
        unsafe { (x.xlib.XFlush)(x.display) };
        Ok(())
    }
}

fn wake_up_pair() -> io::Result<[UnixDatagram; 2]> {
    let pair: [UnixDatagram; 2] = UnixDatagram::pair()?.into();
    pair.iter().try_for_each(|socket| socket.set_nonblocking(true)).map(|()| pair)
}

fn button_signal(button: u32, down: bool) -> Option<Signal> {
    match button {
        xlib::Button1 => Some(Signal::MouseButton(MouseButton::Left, down)),
        xlib::Button3 => Some(Signal::MouseButton(MouseButton::Right, down)),
        xlib::Button4 if down => Some(Signal::Wheel(1)),
        xlib::Button5 if down => Some(Signal::Wheel(-1)),
        _ => None,
    }
}
