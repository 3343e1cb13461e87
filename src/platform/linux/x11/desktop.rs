//! The window's place on the desktop: its size, its border and full screen.

use std::ffi::{CStr, c_int, c_long};

use x11::{xinerama, xlib};

use super::connection::Connection;
use super::functions::Xinerama;
use crate::app::WindowStyle;
use crate::platform::layout::{Area, BASE_DPI, window_size};

/// Room for a window manager's borders and title bar, which it tells only once the window is up.
const DECORATION: (usize, usize) = (8, 40);
pub(super) const STATE: &CStr = c"_NET_WM_STATE";
const FULL_SCREEN: &CStr = c"_NET_WM_STATE_FULLSCREEN";

impl Connection {
    pub(super) fn has_window_manager(&self) -> bool {
        self.attributes(self.root).all_event_masks & xlib::SubstructureRedirectMask != 0
    }

    /// Where a window of this style goes, on the monitor that has the middle of `window` or else
    /// on the first.
    pub(super) fn place(&self, style: WindowStyle, window: Option<xlib::Window>) -> Area {
        let (dpi, monitor) = (self.dpi(), self.monitor(window));
        let room = match self.property(self.root, self.atom(c"_NET_WORKAREA"))[..] {
            [x, y, width, height, ..] => overlap(monitor, area([x, y, width, height])),
            _ => None,
        };
        let room = room.unwrap_or(monitor);
        let is_framed = !style.borderless && self.has_window_manager();
        let inside = |side: usize, frame: usize| {
            side.saturating_sub(if is_framed { frame * dpi / BASE_DPI } else { 0 }).max(1)
        };
        let most = (inside(room.width, DECORATION.0), inside(room.height, DECORATION.1));
        let (width, height) = window_size(style, dpi, most);
        Area { x: room.x + (most.0 - width) / 2, y: room.y + (most.1 - height) / 2, width, height }
    }

    /// Desktops publish their scale as this resource.
    fn dpi(&self) -> usize {
        // SAFETY: the display is open, and keeps the string until it closes.
        let resources = unsafe {
            let text = (self.xlib.XResourceManagerString)(self.display);
            if text.is_null() { c"" } else { CStr::from_ptr(text) }.to_string_lossy()
        };
        let value = resources.lines().find_map(|line| line.strip_prefix("Xft.dpi:"));
        let dpi = value.and_then(|value| value.trim().parse::<f32>().ok());
        dpi.map_or(BASE_DPI, |dpi| (dpi as usize).clamp(BASE_DPI, 8 * BASE_DPI))
    }

    fn monitor(&self, window: Option<xlib::Window>) -> Area {
        let monitors = Xinerama::load().map_or(Vec::new(), |library| {
            let mut count = 0;
            // SAFETY: the display is open, and the list has `count` items and is ours to free.
            let monitors = unsafe {
                let list = (library.XineramaQueryScreens)(self.display, &mut count);
                self.take(list, count as usize)
            };
            let sides =
                |it: &xinerama::XineramaScreenInfo| [it.x_org, it.y_org, it.width, it.height];
            monitors.iter().map(|it| area(sides(it).map(Into::into))).collect()
        });
        let middle = window.map(|window| self.middle(window));
        let own = monitors.iter().find(|&&it| middle.and_then(|at| overlap(it, at)).is_some());
        own.or(monitors.first()).copied().unwrap_or_else(|| {
            let root = self.attributes(self.root);
            area([0, 0, root.width, root.height].map(Into::into))
        })
    }

    /// The pixel of the screen at the middle of a window.
    fn middle(&self, window: xlib::Window) -> Area {
        let xlib::XWindowAttributes { width, height, .. } = self.attributes(window);
        let (translate, mut x, mut y) = (self.xlib.XTranslateCoordinates, 0, 0);
        // SAFETY: the display is open, and each pointer is to a value of its type.
        unsafe {
            translate(
                self.display,
                window,
                self.root,
                width / 2,
                height / 2,
                &mut x,
                &mut y,
                &mut 0,
            )
        };
        area([x, y, 1, 1].map(Into::into))
    }

    pub(super) fn move_to(&self, window: xlib::Window, Area { x, y, width, height }: Area) {
        let place = self.xlib.XMoveResizeWindow;
        // SAFETY: the display is open.
        unsafe { place(self.display, window, x as _, y as _, width as _, height as _) };
    }

    pub(super) fn set_borderless(&self, window: xlib::Window, borderless: bool) {
        const SETS_DECORATIONS: c_long = 2;
        const HINTS: &CStr = c"_MOTIF_WM_HINTS";
        let hints: [c_long; 5] = [SETS_DECORATIONS, 0, (!borderless).into(), 0, 0];
        self.set_property(window, HINTS, self.atom(HINTS), &hints);
    }

    /// Returns whether a window manager does it, and so will restore the window's size afterwards.
    pub(super) fn set_full_screen(&self, window: xlib::Window, is_on: bool) -> bool {
        const FROM_AN_APPLICATION: c_long = 1;
        let full_screen = self.atom(FULL_SCREEN) as c_long;
        let supported = self.property(self.root, self.atom(c"_NET_SUPPORTED"));
        if !supported.contains(&full_screen) || !self.has_window_manager() {
            if is_on {
                self.move_to(window, self.monitor(Some(window)));
            }
            return false;
        }
        let mut message = xlib::XEvent::from(xlib::XClientMessageEvent {
            type_: xlib::ClientMessage,
            serial: 0,
            send_event: xlib::True,
            display: self.display,
            window,
            message_type: self.atom(STATE),
            format: 32,
            data: [is_on.into(), full_screen, 0, FROM_AN_APPLICATION, 0].into(),
        });
        let mask = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
        // SAFETY: the display is open, and the event is whole.
        unsafe { (self.xlib.XSendEvent)(self.display, self.root, xlib::False, mask, &mut message) };
        true
    }

    pub(super) fn is_full_screen(&self, window: xlib::Window) -> bool {
        self.property(window, self.atom(STATE)).contains(&(self.atom(FULL_SCREEN) as c_long))
    }

    /// A pointer that cannot be seen.
    pub(super) fn blank_cursor(&self) -> xlib::Cursor {
        let mut black = xlib::XColor { pixel: 0, red: 0, green: 0, blue: 0, flags: 0, pad: 0 };
        let colour = &raw mut black;
        // SAFETY: the display is open, and one byte holds a bitmap of one pixel.
        unsafe {
            let mask = (self.xlib.XCreateBitmapFromData)(self.display, self.root, &0, 1, 1);
            (self.xlib.XCreatePixmapCursor)(self.display, mask, mask, colour, colour, 0, 0)
        }
    }

    /// Whether the keys go to `window`, or to whichever is under the pointer.
    pub(super) fn has_focus(&self, window: xlib::Window) -> bool {
        let (mut focus, mut revert): (xlib::Window, c_int) = (0, 0);
        // SAFETY: the display is open, and each pointer is to a value of its type.
        unsafe { (self.xlib.XGetInputFocus)(self.display, &mut focus, &mut revert) };
        focus == window || focus == xlib::PointerRoot as xlib::Window
    }
}

fn area(sides: [c_long; 4]) -> Area {
    let [x, y, width, height] = sides.map(|side| side.clamp(0, i16::MAX.into()) as usize);
    Area { x, y, width, height }
}

fn overlap(a: Area, b: Area) -> Option<Area> {
    let (x, y) = (a.x.max(b.x), a.y.max(b.y));
    let (right, bottom) =
        ((a.x + a.width).min(b.x + b.width), (a.y + a.height).min(b.y + b.height));
    (x < right && y < bottom).then(|| Area { x, y, width: right - x, height: bottom - y })
}
