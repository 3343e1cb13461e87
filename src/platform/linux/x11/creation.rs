//! Creates the window, with all that a window manager reads when it first sees it.

use std::ffi::{CStr, c_long, c_uint};
use std::io::Cursor;
use std::mem;

use x11::xlib;

use super::connection::Connection;
use super::surface::PixelFormat;
use crate::platform::layout::Area;

const TITLE: &CStr = c"Block Party";
const ICON: &[u8] = include_bytes!("../../../../assets/icon.png");
/// The message with which a window manager passes on a click of the close button.
pub(super) const CLOSE: &CStr = c"WM_DELETE_WINDOW";

const EVENTS: c_long = xlib::StructureNotifyMask
    | xlib::PropertyChangeMask
    | xlib::ExposureMask
    | xlib::FocusChangeMask
    | xlib::KeyPressMask
    | xlib::KeyReleaseMask
    | xlib::ButtonPressMask
    | xlib::ButtonReleaseMask
    | xlib::PointerMotionMask;

impl Connection {
    /// Shows a black window, which lasts as long as the connection.
    pub(super) fn open_window(
        &self,
        place: Area,
        format: PixelFormat,
        borderless: bool,
    ) -> xlib::Window {
        let window: xlib::Window = self.create_window(place, format);
        self.set_borderless(window, borderless);
        self.set_property(window, c"WM_PROTOCOLS", xlib::XA_ATOM, &[self.atom(CLOSE) as c_long]);
        self.set_property(window, c"_NET_WM_ICON", xlib::XA_CARDINAL, &icon().unwrap_or_default());
        // Window rules and the launcher's entry are matched to this.
        let mut class = xlib::XClassHint {
            res_name: c"blockparty".as_ptr().cast_mut(),
            res_class: TITLE.as_ptr().cast_mut(),
        };
        // SAFETY: the display is open, and Xlib only reads the strings.
        unsafe {
            (self.xlib.XSetClassHint)(self.display, window, &mut class);
            (self.xlib.XStoreName)(self.display, window, TITLE.as_ptr());
            (self.xlib.XMapRaised)(self.display, window);
        }
        window
    }

    fn create_window(
        &self,
        Area { x, y, width, height }: Area,
        format: PixelFormat,
    ) -> xlib::Window {
        let given = xlib::CWBackPixel | xlib::CWBorderPixel | xlib::CWColormap | xlib::CWEventMask;
        let (create, kind) = (self.xlib.XCreateWindow, xlib::InputOutput as c_uint);
        // SAFETY: the display is open and keeps the visual, and the attributes are plain numbers.
        unsafe {
            let new_colormap = self.xlib.XCreateColormap;
            let mut attributes = xlib::XSetWindowAttributes {
                background_pixel: format.black().into(),
                colormap: new_colormap(self.display, self.root, format.visual, xlib::AllocNone),
                event_mask: EVENTS,
                ..mem::zeroed()
            };
            #[rustfmt::skip]
            let window = create(self.display, self.root, x as _, y as _, width as _, height as _, 0,
                format.depth as _, kind, format.visual, given, &mut attributes);
            window
        }
    }
}

/// The icon's width and height, and then its pixels as ARGB.
fn icon() -> Option<Vec<c_long>> {
    let mut reader = png::Decoder::new(Cursor::new(ICON)).read_info().ok()?;
    let mut rgba: Vec<u8> = vec![0; reader.output_buffer_size()?];
    let size = reader.next_frame(&mut rgba).ok()?;
    let argb = rgba.as_chunks().0.iter().map(|&pixel| u32::from_be_bytes(pixel).rotate_right(8));
    Some([size.width, size.height].into_iter().chain(argb).map(|it| it as c_long).collect())
}
