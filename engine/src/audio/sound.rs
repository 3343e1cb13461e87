//! What the arcade can ask to hear. Nothing here makes a sound by itself.

/// One request to the speaker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    /// Plays a short effect over whatever is sounding.
    Cue(Cue),
    /// Changes the music. Asking for the tune that is playing does not restart it. `None` fades
    /// out, and the same tune then goes on from where it was, which suits a pause.
    Tune(Option<Tune>),
    /// Sets both volumes, from 0 (silent) to 10.
    Volume {
        /// The volume of tunes.
        music: u8,
        /// The volume of cues.
        effects: u8,
    },
}

/// A piece of music, which loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tune {
    /// For the street and its menus.
    Title,
    /// For Tetris.
    Tetris,
    /// For 2048.
    Twenty48,
    /// For the MyBlock designer.
    MyBlock,
    /// For the Survey puzzle.
    Survey,
}

/// A short effect. A payload sets the pitch, and any value is safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// The menu's highlight moved.
    MenuMove,
    /// A menu item was chosen.
    MenuSelect,
    /// A menu was left.
    MenuBack,
    /// A setting took another value.
    MenuChange,
    /// A cabinet was chosen on the street.
    Coin,
    /// A character of a name was typed or erased.
    Type,
    /// An action was refused: a wrong move, a broken rule, a blocked rotation.
    Refuse,
    /// A warning appeared.
    Warning,
    /// Something was saved, exported or bound.
    Saved,
    /// A pad was plugged in.
    PadConnected,
    /// A pad was unplugged.
    PadLost,
    /// Play was paused.
    Pause,
    /// Play was resumed.
    Resume,
    /// One number of a countdown.
    Countdown,
    /// The end of a countdown.
    Go,
    /// A move was undone.
    Undo,
    /// A move was redone.
    Redo,
    /// One step of a held rewind, or of a seek in a replay.
    Rewind,
    /// A hint was shown.
    Hint,
    /// A game was won, a goal reached or a puzzle solved.
    Win,
    /// A game was lost or topped out.
    GameOver,
    /// A game was drawn.
    Draw,
    /// A result entered the score table or beat a personal best.
    NewBest,

    /// A piece moved sideways.
    Shift,
    /// A piece rotated.
    Rotate,
    /// A piece rotated into a spin.
    Spin,
    /// A piece was soft-dropped by a row.
    SoftDrop,
    /// A piece was hard-dropped.
    HardDrop,
    /// A piece locked.
    Lock,
    /// A piece was held.
    Hold,
    /// Rows were cleared.
    Clear {
        /// How many; more rows give a longer run of notes.
        rows: u8,
        /// The clears in a row before this one; each raises the pitch.
        combo: u8,
    },
    /// A T-spin was scored. It sounds well together with `Clear`.
    TSpin,
    /// A back-to-back bonus was scored. It sounds well together with `Clear`.
    BackToBack,
    /// The well was left empty.
    PerfectClear,
    /// The level rose.
    LevelUp,
    /// This many rows of garbage were sent.
    Attack(u8),
    /// This many rows of garbage rose.
    Garbage(u8),
    /// The stack is near the top, or time is nearly up.
    Danger,
    /// A piece took more keys than it needed.
    FinesseFault,

    /// Tiles slid without merging.
    Slide,
    /// Tiles merged. The payload is the exponent of the largest new tile: 2 for 4, 11 for 2048.
    Merge(u8),
    /// The turn passed to this seat.
    Turn(u8),
    /// The 2048 tile was made.
    Milestone,

    /// A cursor moved by a cell.
    Cursor,
    /// The outline of a house now covers this many cells.
    Resize(u8),
    /// A house of this many cells went up.
    Build(u8),
    /// A house was selected or picked up.
    PickUp,
    /// A house was put down in a new place.
    PutDown,
    /// A house was removed.
    Demolish,
    /// The block, the board or the drawing was cleared.
    Sweep,
    /// The solver found a layout.
    Fitted,
    /// A cell was marked as built, or painted.
    MarkBuilt,
    /// A cell was marked as open.
    MarkOpen,
    /// A cell's mark or paint was erased.
    Erase,
    /// A row or column reached its total.
    TotalMet,
    /// A row or column passed its total.
    TotalExceeded,
}
