//! The sound device on Linux: PulseAudio, which PipeWire also speaks, or else ALSA.
//!
//! Their libraries are loaded when the program runs, so building it needs neither.

/// Declares a struct of a C library's functions, and `load`, which finds them once.
macro_rules! library {
    ($name:ident = $file:literal; $(fn $function:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        struct $name {
            $($function: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
            _library: libloading::Library,
        }

        impl $name {
            fn load() -> Result<&'static Self, NoDevice> {
                // SAFETY: the library's initialisers ask nothing of the caller, the signatures are
                // those of its headers, and it is never unloaded.
                static LOADED: std::sync::LazyLock<Option<$name>> = std::sync::LazyLock::new(|| unsafe {
                    let library = libloading::Library::new($file).ok()?;
                    Some($name {
                        $($function: *library.get(stringify!($function).as_bytes()).ok()?,)*
                        _library: library,
                    })
                });
                LOADED.as_ref().ok_or(NoDevice)
            }
        }
    };
}

mod alsa;
mod pulse;

use std::ffi::c_int;

use crate::platform::speaker::{Device, NoDevice, SAMPLE_RATE, Source};

/// Less runs dry on a busy machine, and more delays cues.
const BUFFER_MILLISECONDS: u32 = 20;
const BUFFER_SAMPLES: usize = (SAMPLE_RATE * BUFFER_MILLISECONDS / 1000) as usize;

pub fn open(source: &Source) -> Result<Box<dyn Device>, NoDevice> {
    pulse::open(source).or_else(|NoDevice| alsa::open(source))
}

/// Both libraries report a failure as a negative number.
fn check(status: c_int) -> Result<(), NoDevice> {
    if status < 0 { Err(NoDevice) } else { Ok(()) }
}
