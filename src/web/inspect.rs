//! Answers about the arcade, for the page's tests.

use super::buffer::Buffer;
use super::with_arcade;
use crate::app::Host;
use crate::games::GAMES;
use crate::store::{FileError, RecordFile};

#[link(wasm_import_module = "wasm")]
unsafe extern "C" {
    safe fn give_answer(text: *const u8, length: usize);
}

/// Makes `text` the result of the script's `ask`.
pub(super) fn answer(text: &str) {
    give_answer(text.as_ptr(), text.len());
}

#[unsafe(no_mangle)]
extern "C" fn screen_name() {
    answer(with_arcade(|arcade| arcade.screen()));
}

#[unsafe(no_mangle)]
extern "C" fn selected_label() {
    answer(&with_arcade(|arcade| {
        let label = arcade.selected_label();
        // Finding the label has drawn the frame.
        super::display::present(arcade, true);
        label
    }));
}

/// The notice that is showing and those that wait, a line each.
#[unsafe(no_mangle)]
extern "C" fn notices() {
    answer(&with_arcade(|arcade| Vec::from_iter(arcade.notices()).join("\n")));
}

/// What `blockparty replay --json` prints for a record, or why there is nothing.
#[unsafe(no_mangle)]
extern "C" fn record_as_json(record: Buffer) {
    let convert = || -> Result<String, FileError> {
        let (file, host) = (RecordFile::pasted(&record.text())?, Host::in_memory(0));
        let mut replay = (GAMES.game_of(&file)?.replay)(&file, &mut GAMES.context(host, 0))?;
        replay.seek(replay.end());
        Ok(replay.json().unwrap_or_else(|error| error.to_string()))
    };
    answer(&convert().unwrap_or_else(|error| error.to_string()));
}
