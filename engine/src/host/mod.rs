//! What the arcade needs from the system that it runs on.

mod clock;
mod jobs;
mod memory;
mod mutex;
mod programs;
mod random;
mod storage;

pub use clock::Clock;
pub use jobs::CatchPanics;
pub(crate) use jobs::Slicer;
pub use jobs::{Inline, Job, JobFailed, Jobs, Reporter, Task, Work, finish, yield_now};
pub use memory::{FixedClock, MemoryStorage, NoPrograms, SeededRandom};
pub use mutex::lock;
pub use programs::{MAX_LINE, NoLine, Process, Programs};
pub use random::Random;
pub use storage::{Action, Change, Failure, FileInfo, Lock, Storage};
