//! The mixer, from which the page takes samples a little ahead of their time.

use std::cell::RefCell;

use crate::audio::{Mixer, SAMPLE_RATE, Sound};

#[link(wasm_import_module = "speaker")]
unsafe extern "C" {
    safe fn queue_samples(samples: *const f32, count: usize);
}

thread_local! {
    static MIXER: RefCell<Mixer> = RefCell::new(Mixer::default());
    static SAMPLES: RefCell<Vec<f32>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn play(sound: Sound) {
    MIXER.with_borrow_mut(|mixer| mixer.request(sound));
}

#[unsafe(no_mangle)]
extern "C" fn sample_rate() -> u32 {
    SAMPLE_RATE
}

/// Queues the next samples. Returns false, and queues none, if they would all be silent.
#[unsafe(no_mangle)]
extern "C" fn render_sound(count: usize) -> bool {
    let is_sounding = !MIXER.with_borrow(Mixer::is_idle);
    if is_sounding {
        SAMPLES.with_borrow_mut(|samples| {
            samples.resize(count, 0.0);
            MIXER.with_borrow_mut(|mixer| mixer.render(samples));
            queue_samples(samples.as_ptr(), count);
        });
    }
    is_sounding
}

/// Forgets the cues that could not be played, which would all come at once later.
#[unsafe(no_mangle)]
extern "C" fn drop_cues() {
    MIXER.with_borrow_mut(Mixer::drop_cues);
}
