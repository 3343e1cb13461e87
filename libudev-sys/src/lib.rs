//! The part of `libudev-sys` that gilrs calls, loaded when the program runs.
//!
//! The real crate links against libudev, so it needs `libudev-dev` to build. Where the
//! library is missing, `udev_new` returns null here, and gilrs reports that as an error.
#![allow(non_camel_case_types)]

use std::ffi::{c_char, c_int};
use std::sync::LazyLock;

use libloading::Library;

// SAFETY: libudev's initialisers ask nothing of the caller.
static LIBRARY: LazyLock<Option<Library>> =
    LazyLock::new(|| unsafe { Library::new("libudev.so.1") }.ok());

macro_rules! opaque {
    ($($name:ident)*) => {$(
        #[repr(C)]
        pub struct $name([u8; 0]);
    )*};
}

macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {$(
        /// Calls the libudev function of this name, or gives zero or null if there is none.
        ///
        /// # Safety
        /// The arguments must be valid as libudev documents them.
        pub unsafe fn $name($($argument: $kind),*) -> $result {
            type Function = unsafe extern "C" fn($($kind),*) -> $result;
            let name = concat!(stringify!($name), "\0").as_bytes();
            // SAFETY: the signature is the one in libudev.h, the library is never unloaded,
            // and every result is a pointer or an integer, for which zero is valid.
            unsafe {
                match LIBRARY.as_ref().and_then(|library| library.get::<Function>(name).ok()) {
                    Some(function) => function($($argument),*),
                    None => std::mem::zeroed(),
                }
            }
        }
    )*};
}

opaque!(udev udev_device udev_enumerate udev_list_entry udev_monitor);

type Text = *const c_char;

forward! {
    fn udev_new() -> *mut udev;
    fn udev_ref(context: *mut udev) -> *mut udev;
    fn udev_unref(context: *mut udev) -> *mut udev;
    fn udev_enumerate_new(context: *mut udev) -> *mut udev_enumerate;
    fn udev_enumerate_unref(list: *mut udev_enumerate) -> *mut udev_enumerate;
    fn udev_enumerate_scan_devices(list: *mut udev_enumerate) -> c_int;
    fn udev_enumerate_add_match_property(list: *mut udev_enumerate, key: Text, value: Text) -> c_int;
    fn udev_enumerate_add_match_subsystem(list: *mut udev_enumerate, subsystem: Text) -> c_int;
    fn udev_enumerate_get_list_entry(list: *mut udev_enumerate) -> *mut udev_list_entry;
    fn udev_list_entry_get_name(entry: *mut udev_list_entry) -> Text;
    fn udev_list_entry_get_value(entry: *mut udev_list_entry) -> Text;
    fn udev_list_entry_get_next(entry: *mut udev_list_entry) -> *mut udev_list_entry;
    fn udev_device_new_from_syspath(context: *mut udev, path: Text) -> *mut udev_device;
    fn udev_device_ref(device: *mut udev_device) -> *mut udev_device;
    fn udev_device_unref(device: *mut udev_device) -> *mut udev_device;
    fn udev_device_get_syspath(device: *mut udev_device) -> Text;
    fn udev_device_get_devnode(device: *mut udev_device) -> Text;
    fn udev_device_get_action(device: *mut udev_device) -> Text;
    fn udev_device_get_property_value(device: *mut udev_device, key: Text) -> Text;
    fn udev_device_get_properties_list_entry(device: *mut udev_device) -> *mut udev_list_entry;
    fn udev_monitor_new_from_netlink(context: *mut udev, name: Text) -> *mut udev_monitor;
    fn udev_monitor_unref(monitor: *mut udev_monitor) -> *mut udev_monitor;
    fn udev_monitor_filter_add_match_subsystem_devtype(monitor: *mut udev_monitor, subsystem: Text, kind: Text) -> c_int;
    fn udev_monitor_enable_receiving(monitor: *mut udev_monitor) -> c_int;
    fn udev_monitor_get_fd(monitor: *mut udev_monitor) -> c_int;
    fn udev_monitor_receive_device(monitor: *mut udev_monitor) -> *mut udev_device;
}
