//! Sends pixels to the window.

use std::ffi::{c_int, c_uint};
use std::{mem, ptr};

use x11::xlib::{self, XImage};

use super::connection::Connection;
use crate::platform::layout::Area;

const OPAQUE: u32 = 0xff00_0000;

/// The depths at which a window takes our `0RGB` pixels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// That of nearly every screen.
    Rgb = 24,
    /// A window with alpha, which the server converts to the screen's own depth.
    Argb = 32,
}

#[derive(Clone, Copy)]
pub(super) struct PixelFormat {
    pub depth: Depth,
    /// It belongs to the connection.
    pub visual: *mut xlib::Visual,
}

impl PixelFormat {
    pub fn black(self) -> u32 {
        if self.depth == Depth::Argb { OPAQUE } else { 0 }
    }

    /// The format to use on this screen, or why there is none.
    pub fn choose(x: &Connection) -> Result<Self, String> {
        let is_ours = |it: &xlib::Visual| {
            (it.class, it.red_mask, it.blue_mask) == (xlib::TrueColor, 0xff_0000, 0xff)
        };
        // SAFETY: the display is open and keeps its visuals. The list has `count` items and is
        // ours to free, and `found` is read only once it has been filled.
        unsafe {
            let mut count = 0;
            let formats = (x.xlib.XListPixmapFormats)(x.display, &mut count);
            let formats = x.take(formats, count as usize);
            let is_wide =
                |depth| formats.iter().any(|it| (it.depth, it.bits_per_pixel) == (depth, 32));
            let depth = (x.xlib.XDefaultDepth)(x.display, x.screen);
            let visual = (x.xlib.XDefaultVisual)(x.display, x.screen);
            if depth == 24 && is_wide(24) && is_ours(&*visual) {
                return Ok(Self { depth: Depth::Rgb, visual });
            }
            let mut found: xlib::XVisualInfo = mem::zeroed();
            let matched =
                (x.xlib.XMatchVisualInfo)(x.display, x.screen, 32, xlib::TrueColor, &mut found);
            if matched != 0 && is_wide(32) && is_ours(&*found.visual) {
                return Ok(Self { depth: Depth::Argb, visual: found.visual });
            }
            Err(format!(
                "the X server has {depth}-bit colour and cannot convert to it; \
                 start it with depth 24, or with the Composite extension"
            ))
        }
    }
}

pub(super) struct Surface {
    window: xlib::Window,
    /// Freed with the connection.
    gc: xlib::GC,
    depth: Depth,
}

impl Surface {
    pub fn new(x: &Connection, window: xlib::Window, depth: Depth) -> Self {
        // SAFETY: the display is open, and an empty mask reads no values.
        let gc = unsafe { (x.xlib.XCreateGC)(x.display, window, 0, ptr::null_mut()) };
        Self { window, gc, depth }
    }

    pub fn clear(&self, x: &Connection, area: Area) {
        let (left, top) = (area.x as c_int, area.y as c_int);
        let (width, height) = (area.width as c_uint, area.height as c_uint);
        // SAFETY: the display is open.
        unsafe { (x.xlib.XClearArea)(x.display, self.window, left, top, width, height, 0) };
    }

    pub fn put(&self, x: &Connection, area: Area, pixels: &mut [u32]) {
        assert_eq!(pixels.len(), area.width * area.height);
        if self.depth == Depth::Argb {
            pixels.iter_mut().for_each(|pixel| *pixel |= OPAQUE);
        }
        let order = if cfg!(target_endian = "little") { xlib::LSBFirst } else { xlib::MSBFirst };
        let mut image = XImage {
            width: area.width as c_int,
            height: area.height as c_int,
            format: xlib::ZPixmap,
            data: pixels.as_mut_ptr().cast(),
            byte_order: order,
            bitmap_unit: 32,
            bitmap_bit_order: order,
            bitmap_pad: 32,
            depth: self.depth as c_int,
            bytes_per_line: 4 * area.width as c_int,
            bits_per_pixel: 32,
            // SAFETY: the other fields are numbers, raw pointers and optional functions.
            ..unsafe { mem::zeroed() }
        };
        let (left, top) = (area.x as c_int, area.y as c_int);
        let (width, height) = (area.width as c_uint, area.height as c_uint);
        // SAFETY: the display is open, the image describes exactly `pixels`, and Xlib has finished
        // with both when it returns.
        unsafe {
            (x.xlib.XInitImage)(&mut image);
            let put = x.xlib.XPutImage;
            put(x.display, self.window, self.gc, &mut image, 0, 0, left, top, width, height);
        }
    }
}
