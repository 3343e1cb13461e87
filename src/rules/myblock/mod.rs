//! myblock
