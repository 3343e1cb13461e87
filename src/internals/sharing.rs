//! Links, files and hosts of a test's own making.

use std::path::Path;

use crate::app::{Arcade, Host};
use crate::host::{FixedClock, Jobs, SeededRandom, Storage};
use crate::platform::home_in;
use crate::store::Home;
pub use crate::store::{LinkError, link_of, record_in_link};

pub trait SharingExt {
    fn on_storage(storage: impl Storage + 'static, jobs: &'static dyn Jobs) -> Self;
    fn on_disk(home: &Path, jobs: &'static dyn Jobs) -> Self;
    fn has_read_library(&mut self) -> bool;
    fn set_page_url(&mut self, url: &str);
    fn wants_file(&mut self) -> bool;
    fn open_link(&mut self, link: &str);
    fn open_file(&mut self, name: &str, bytes: Vec<u8>);
    /// Takes the messages that are showing, or waiting to.
    fn notices(&mut self) -> Vec<String>;
}

impl SharingExt for Arcade {
    fn on_storage(storage: impl Storage + 'static, jobs: &'static dyn Jobs) -> Self {
        let home = Home::new(storage, FixedClock::default(), SeededRandom::new(0));
        Self::on(Host { home, jobs, ..Host::in_memory(0) }, 0)
    }

    fn on_disk(home: &Path, jobs: &'static dyn Jobs) -> Self {
        Self::on(Host { home: home_in(home), jobs, ..Host::in_memory(0) }, 0)
    }

    fn has_read_library(&mut self) -> bool {
        self.context().library_scanner.is_idle()
    }

    fn set_page_url(&mut self, url: &str) {
        Self::set_page_url(self, url);
    }

    fn wants_file(&mut self) -> bool {
        Self::wants_file(self)
    }

    fn open_link(&mut self, link: &str) {
        Self::open_link(self, link);
    }

    fn open_file(&mut self, name: &str, bytes: Vec<u8>) {
        Self::open_file(self, name, bytes);
    }

    fn notices(&mut self) -> Vec<String> {
        self.context().notices.drain(..).map(|notice| notice.text).collect()
    }
}
