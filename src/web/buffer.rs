//! How text and bytes get from a script to the module.

/// Bytes that a script has filled in. Whoever gets it as an argument or a result owns it.
#[repr(transparent)]
#[expect(clippy::box_collection, reason = "a script holds it as one pointer")]
pub(super) struct Buffer(Box<Vec<u8>>);

impl Buffer {
    pub(super) fn bytes(self) -> Vec<u8> {
        *self.0
    }

    pub(super) fn text(self) -> String {
        String::from_utf8_lossy(&self.0).into_owned()
    }
}

#[unsafe(no_mangle)]
extern "C" fn new_buffer(length: usize) -> Buffer {
    Buffer(Box::new(vec![0; length]))
}

#[unsafe(no_mangle)]
extern "C" fn buffer_address(buffer: &mut Vec<u8>) -> *mut u8 {
    buffer.as_mut_ptr()
}
