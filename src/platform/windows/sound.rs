//! The sound device on Windows: WASAPI.

use crate::platform::speaker::{Device, NoDevice, Source, cpal_device};

pub fn open(source: &Source) -> Result<Box<dyn Device>, NoDevice> {
    // The length of the whole buffer, which Windows tops up every 10 ms.
    cpal_device::open(source, 20)
}
