//! The functions of Xlib and Xinerama that the window calls.
//!
//! The `x11-dl` crate would look up all 770 at each start, and is slow to build. The compiler checks
//! these signatures against those of the `x11` crate.

#![allow(non_snake_case, reason = "they are Xlib's names")]

use std::ffi::{c_char, c_int, c_long, c_uchar, c_uint, c_ulong, c_void};

use x11::xinerama::{self, XineramaScreenInfo};
use x11::xlib::{self, *};

use crate::platform::linux::library::library;

type ErrorHandler = unsafe extern "C" fn(*mut Display, *mut XErrorEvent) -> c_int;
type LossHandler = unsafe extern "C" fn(*mut Display) -> c_int;

/// A [`library!`] whose signatures are checked. Nothing links to the declarations in `$module`.
macro_rules! checked {
    ($module:ident: $name:ident = $file:literal; $(fn $function:ident($($argument:ty),*) -> $result:ty;)*) => {
        library! { pub(super) $name = $file; $(fn $function($($argument),*) -> $result;)* }
        $(const _: unsafe extern "C" fn($($argument),*) -> $result = $module::$function;)*
    };
}

checked! {
    xlib: Xlib = "libX11.so.6";
    fn XChangeProperty(
        *mut Display, c_ulong, c_ulong, c_ulong, c_int, c_int, *const c_uchar, c_int
    ) -> c_int;
    fn XClearArea(*mut Display, c_ulong, c_int, c_int, c_uint, c_uint, c_int) -> c_int;
    fn XCloseDisplay(*mut Display) -> c_int;
    fn XConnectionNumber(*mut Display) -> c_int;
    fn XCreateBitmapFromData(*mut Display, c_ulong, *const c_char, c_uint, c_uint) -> c_ulong;
    fn XCreateColormap(*mut Display, c_ulong, *mut Visual, c_int) -> c_ulong;
    fn XCreateGC(*mut Display, c_ulong, c_ulong, *mut XGCValues) -> GC;
    fn XCreatePixmapCursor(
        *mut Display, c_ulong, c_ulong, *mut XColor, *mut XColor, c_uint, c_uint
    ) -> c_ulong;
    fn XCreateWindow(
        *mut Display, c_ulong, c_int, c_int, c_uint, c_uint, c_uint, c_int, c_uint, *mut Visual,
        c_ulong, *mut XSetWindowAttributes
    ) -> c_ulong;
    fn XDefaultDepth(*mut Display, c_int) -> c_int;
    fn XDefaultScreen(*mut Display) -> c_int;
    fn XDefaultVisual(*mut Display, c_int) -> *mut Visual;
    fn XDefineCursor(*mut Display, c_ulong, c_ulong) -> c_int;
    fn XFlush(*mut Display) -> c_int;
    fn XFree(*mut c_void) -> c_int;
    fn XGetInputFocus(*mut Display, *mut c_ulong, *mut c_int) -> c_int;
    fn XGetSelectionOwner(*mut Display, c_ulong) -> c_ulong;
    fn XGetWindowAttributes(*mut Display, c_ulong, *mut XWindowAttributes) -> c_int;
    fn XGetWindowProperty(
        *mut Display, c_ulong, c_ulong, c_long, c_long, c_int, c_ulong, *mut c_ulong, *mut c_int,
        *mut c_ulong, *mut c_ulong, *mut *mut c_uchar
    ) -> c_int;
    fn XInitImage(*mut XImage) -> c_int;
    fn XInternAtom(*mut Display, *const c_char, c_int) -> c_ulong;
    fn XListPixmapFormats(*mut Display, *mut c_int) -> *mut XPixmapFormatValues;
    fn XLookupString(
        *mut XKeyEvent, *mut c_char, c_int, *mut c_ulong, *mut XComposeStatus
    ) -> c_int;
    fn XMapRaised(*mut Display, c_ulong) -> c_int;
    fn XMatchVisualInfo(*mut Display, c_int, c_int, c_int, *mut XVisualInfo) -> c_int;
    fn XMoveResizeWindow(*mut Display, c_ulong, c_int, c_int, c_uint, c_uint) -> c_int;
    fn XNextEvent(*mut Display, *mut XEvent) -> c_int;
    fn XOpenDisplay(*const c_char) -> *mut Display;
    fn XPending(*mut Display) -> c_int;
    fn XPutImage(
        *mut Display, c_ulong, GC, *mut XImage, c_int, c_int, c_int, c_int, c_uint, c_uint
    ) -> c_int;
    fn XQLength(*mut Display) -> c_int;
    fn XQueryKeymap(*mut Display, *mut c_char) -> c_int;
    fn XRefreshKeyboardMapping(*mut XMappingEvent) -> c_int;
    fn XResetScreenSaver(*mut Display) -> c_int;
    fn XResourceManagerString(*mut Display) -> *mut c_char;
    fn XRootWindow(*mut Display, c_int) -> c_ulong;
    fn XSendEvent(*mut Display, c_ulong, c_int, c_long, *mut XEvent) -> c_int;
    fn XSetClassHint(*mut Display, c_ulong, *mut XClassHint) -> c_int;
    fn XSetErrorHandler(Option<ErrorHandler>) -> Option<ErrorHandler>;
    fn XSetIOErrorHandler(Option<LossHandler>) -> Option<LossHandler>;
    fn XStoreName(*mut Display, c_ulong, *const c_char) -> c_int;
    fn XTranslateCoordinates(
        *mut Display, c_ulong, c_ulong, c_int, c_int, *mut c_int, *mut c_int, *mut c_ulong
    ) -> c_int;
    fn XUndefineCursor(*mut Display, c_ulong) -> c_int;
    fn XkbKeycodeToKeysym(*mut Display, c_uchar, c_int, c_int) -> c_ulong;
    fn XkbSetDetectableAutoRepeat(*mut Display, c_int, *mut c_int) -> c_int;
}

checked! {
    xinerama: Xinerama = "libXinerama.so.1";
    fn XineramaQueryScreens(*mut Display, *mut c_int) -> *mut XineramaScreenInfo;
}

type ExitHandler = extern "C" fn(*mut Display, *mut c_void);

// From version 1.7 on.
library! {
    pub(super) NewerXlib = "libX11.so.6";
    fn XSetIOErrorExitHandler(*mut Display, ExitHandler, *mut c_void);
}
