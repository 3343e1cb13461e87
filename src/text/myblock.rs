//! MyBlock at the console.
