//! Where the files are.

use std::env;
use std::path::{Path, PathBuf};

const NAME: &str = "blockparty";

#[derive(Clone, Debug)]
pub(crate) struct Folders {
    config: PathBuf,
    data: PathBuf,
}

impl Folders {
    /// `BLOCKPARTY_HOME`, or else the platform's usual folders. Nothing is created yet.
    pub(crate) fn locate() -> Self {
        if let Some(home) = env::var_os("BLOCKPARTY_HOME").filter(|home| !home.is_empty()) {
            return Self::inside(home.as_ref());
        }
        let ours = |usual: Option<PathBuf>| usual.unwrap_or_else(env::temp_dir).join(NAME);
        Self { config: ours(dirs::config_dir()), data: ours(dirs::data_dir()) }
    }

    pub(crate) fn inside(home: &Path) -> Self {
        Self { config: home.to_owned(), data: home.to_owned() }
    }

    pub(crate) fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    /// A folder of the player's things, such as `plans`.
    pub(crate) fn data(&self, name: &str) -> PathBuf {
        self.data.join(name)
    }
}
