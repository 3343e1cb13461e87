//! The sound device on macOS: Core Audio.

use crate::platform::speaker::{Device, NoDevice, Source, cpal_device};

pub fn open(source: &Source) -> Result<Box<dyn Device>, NoDevice> {
    // The length of one buffer: it is filled while another plays.
    cpal_device::open(source, 10)
}
