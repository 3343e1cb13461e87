//! What the games' vector kernels share.

/// Methods whose bodies are vector instructions.
macro_rules! methods {
    ($(fn $name:ident($($parameters:tt)*) -> $output:ty $body:block)+) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $output {
            // SAFETY: each file that uses this says why the processor has its instructions. None
            // of them touches memory, and any bytes are valid both as an array and as vectors.
            unsafe { $body }
        }
    )+};
}
pub(super) use methods;
