//! Holds off the screen saver through D-Bus, as org.freedesktop.ScreenSaver specifies.
//!
//! A Wayland compositor keeps its own idle timer, which an X11 request through XWayland does not
//! reset. An inhibition ends when its connection closes, so not even a crash can leave one behind.

use std::env;
use std::ffi::{CString, c_char, c_int, c_void};
use std::ptr::{NonNull, null_mut};
use std::thread;

use flume::{Receiver, Sender};

use super::library::library;
use crate::platform::screen_saver::INHIBIT_FOR;

type Object = NonNull<c_void>;
type Text = *const c_char;
/// A `DBusError`, which may be null.
type Error = *mut c_void;
/// Room for a `DBusMessageIter`, which is 72 bytes on 64-bit systems.
type Arguments = [usize; 16];

library! {
    DBus = "libdbus-1.so.3";
    fn dbus_connection_open_private(Text, Error) -> Option<Object>;
    fn dbus_bus_register(Object, Error) -> u32;
    fn dbus_connection_send(Object, Object, *mut u32) -> u32;
    fn dbus_connection_flush(Object);
    fn dbus_connection_close(Object);
    fn dbus_connection_unref(Object);
    fn dbus_message_new_method_call(Text, Text, Text, Text) -> Option<Object>;
    fn dbus_message_iter_init_append(Object, *mut Arguments);
    fn dbus_message_iter_append_basic(*mut Arguments, c_int, &Text) -> u32;
    fn dbus_message_unref(Object);
}

/// Starts a thread at its first use, since a bus can be slow to answer.
#[derive(Default)]
pub(super) struct IdleInhibitor(Option<Sender<()>>);

impl IdleInhibitor {
    /// Inhibits the screen saver for [`INHIBIT_FOR`] from now.
    pub fn renew(&mut self) {
        let renewals = self.0.get_or_insert_with(|| {
            let (sender, renewals) = flume::bounded(1);
            thread::Builder::new().name("idle".into()).spawn(move || run(&renewals)).ok();
            sender
        });
        renewals.try_send(()).ok();
    }
}

fn run(renewals: &Receiver<()>) {
    while renewals.recv().is_ok() {
        let _inhibition = Inhibition::start();
        while renewals.recv_timeout(INHIBIT_FOR).is_ok() {}
    }
}

struct Inhibition {
    dbus: &'static DBus,
    /// Open until this is dropped.
    connection: Object,
}

impl Inhibition {
    fn start() -> Option<Self> {
        const STRING: c_int = b's' as c_int;
        // Left to find the bus itself, libdbus would launch one where there is none.
        let address = CString::new(env::var("DBUS_SESSION_BUS_ADDRESS").ok()?).ok()?;
        let dbus = DBus::load()?;
        let (service, path) = (c"org.freedesktop.ScreenSaver", c"/org/freedesktop/ScreenSaver");
        // SAFETY: every text is a C string, each object is checked before it is used, and the
        // message is released once, after the connection has taken its own reference.
        unsafe {
            let connection = (dbus.dbus_connection_open_private)(address.as_ptr(), null_mut())?;
            let inhibition = Self { dbus, connection };
            if (dbus.dbus_bus_register)(connection, null_mut()) == 0 {
                return None;
            }
            let (service, method) = (service.as_ptr(), c"Inhibit".as_ptr());
            let call =
                (dbus.dbus_message_new_method_call)(service, path.as_ptr(), service, method)?;
            let mut arguments = Arguments::default();
            (dbus.dbus_message_iter_init_append)(call, &mut arguments);
            for text in [c"Block Party", c"Playing with a gamepad"] {
                (dbus.dbus_message_iter_append_basic)(&mut arguments, STRING, &text.as_ptr());
            }
            (dbus.dbus_connection_send)(connection, call, null_mut());
            (dbus.dbus_message_unref)(call);
            (dbus.dbus_connection_flush)(connection);
            Some(inhibition)
        }
    }
}

impl Drop for Inhibition {
    fn drop(&mut self) {
        // SAFETY: the connection is private, so it is ours to close, and it is not used again.
        unsafe {
            (self.dbus.dbus_connection_close)(self.connection);
            (self.dbus.dbus_connection_unref)(self.connection);
        }
    }
}
