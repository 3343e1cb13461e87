//! What only some hosts can do. A screen offers nothing that its host cannot do.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Capabilities {
    /// It can open a room to other machines, and look for theirs.
    pub(crate) hosts_rooms: bool,
    /// It sizes its own window, and can quit.
    pub(crate) has_window: bool,
    /// The player can reach its files by their paths.
    pub(crate) has_folders: bool,
    /// It can start a bot's program.
    pub(crate) runs_programs: bool,
}

impl Capabilities {
    pub(crate) const ALL: Self =
        Self { hosts_rooms: true, has_window: true, has_folders: true, runs_programs: true };
}
