//! Everything that the arcade needs from the system, as one value.

use std::rc::Rc;

use crate::host::{Inline, Jobs, MemoryStorage, NoPrograms, Programs};
use crate::net::{Network, Simulated};
use crate::sim::Rng;
use crate::store::Home;
use crate::ui::Capabilities;

#[derive(Clone)]
pub(crate) struct Host {
    /// Storage, the clock, and randomness for what is stored.
    pub(crate) home: Home,
    pub(crate) jobs: &'static dyn Jobs,
    /// It has randomness of its own, so that a simulated one can be seeded.
    pub(crate) network: Rc<dyn Network>,
    pub(crate) programs: &'static dyn Programs,
    pub(crate) capabilities: Capabilities,
}

impl Host {
    /// A host that needs no system. Its jobs finish at once, and its clones share their files.
    pub(crate) fn in_memory(seed: u64) -> Self {
        Self {
            home: Home::in_memory(MemoryStorage::default()),
            jobs: &Inline,
            network: Rc::new(Simulated::new(Rng::new(seed).next_u64())),
            programs: &NoPrograms,
            capabilities: Capabilities::ALL,
        }
    }
}
