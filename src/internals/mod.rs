//! What the tests and benchmarks need beyond the documented API. Any of it may change.

pub mod methods;
pub mod sharing;

pub use crate::audio::{Cue, Sound};
pub use crate::gfx::upscale;
pub use crate::platform::{ChildProcesses, Threads};
pub use crate::touch::{Touch, TouchPhase, TouchScreen, Viewport};
pub use crate::ui::{Output, TextField};
pub use blockparty_engine::host;
