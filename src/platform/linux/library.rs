//! C libraries that are loaded at run time, so that building needs no system package.

use std::ffi::c_void;

use libloading::Library;

/// Declares a struct of a C library's functions, and `load`, which looks them up once.
macro_rules! library {
    ($vis:vis $name:ident = $file:literal; $(fn $function:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        $vis struct $name {
            $($vis $function: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
            _library: libloading::Library,
        }

        impl $name {
            #[allow(clippy::missing_transmute_annotations, reason = "the fields have the types")]
            $vis fn load() -> Option<&'static Self> {
                use $crate::platform::linux::library::address;
                // SAFETY: the library's initialisers ask nothing of the caller, the signatures are
                // those of its headers, and it is never unloaded.
                static LOADED: std::sync::LazyLock<Option<$name>> = std::sync::LazyLock::new(|| unsafe {
                    let library = libloading::Library::new($file).ok()?;
                    Some($name {
                        $($function: std::mem::transmute(address(&library, stringify!($function))?),)*
                        _library: library,
                    })
                });
                LOADED.as_ref()
            }
        }
    };
}

pub(super) use library;

/// Where a function is. It is never null.
pub(super) fn address(library: &Library, name: &str) -> Option<*mut c_void> {
    // SAFETY: any symbol may be read as its address.
    let address: *mut c_void = unsafe { *library.get(name.as_bytes()).ok()? };
    (!address.is_null()).then_some(address)
}
