//! What programs can rely on without naming it, and so is easy to take away by accident.

use std::panic::RefUnwindSafe;
use std::thread;

use blockparty::rules::tetris::FumenError;
use blockparty::sim::Header;

#[test]
fn a_header_can_be_read_from_another_thread() {
    fn share<T: Sync + RefUnwindSafe>(value: &T) -> &T {
        value
    }
    let header = Header::default();
    let header = share(&header);
    let seed = thread::scope(|scope| scope.spawn(|| header.get::<u64>("seed")).join().unwrap());
    assert_eq!(seed.unwrap(), None);
}

#[test]
fn fumen_errors_keep_their_numbers() {
    let errors = [FumenError::Version, FumenError::Damaged, FumenError::TooHigh];
    assert_eq!(errors.map(|error| error as u8), [0, 1, 2]);
}
