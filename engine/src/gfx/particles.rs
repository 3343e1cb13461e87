//! Sparks, dust and confetti.

use super::{Canvas, Hue, Rect, scatter};

const CAPACITY: usize = 320;
/// Positions and speeds are fixed-point, with this many units to a pixel.
const SUBPIXELS: i32 = 64;
const GRAVITY: i32 = 5;

#[derive(Clone, Copy)]
struct Particle {
    position: (i32, i32),
    speed: (i32, i32),
    ticks_left: i32,
    hue: Hue,
}

/// A fixed-size particle pool. When it is full, new ones are left out.
pub struct Particles {
    live: Vec<Particle>,
    spawned: u32,
}

impl Default for Particles {
    fn default() -> Self {
        Self { live: Vec::with_capacity(CAPACITY), spawned: 0 }
    }
}

impl Particles {
    /// Emits `count` particles from `area`, at up to `force` pixels a tick.
    pub fn burst(&mut self, area: Rect, hue: Hue, count: usize, force: i32) {
        for _ in 0..count.min(CAPACITY - self.live.len()) {
            self.spawned = self.spawned.wrapping_add(1);
            let random = |salt: u32, bound: i32| scatter(self.spawned, salt, bound);
            let reach = force * SUBPIXELS;
            self.live.push(Particle {
                position: (
                    (area.x + random(0, area.w)) * SUBPIXELS,
                    (area.y + random(1, area.h)) * SUBPIXELS,
                ),
                speed: (random(2, 2 * reach) - reach, random(3, 3 * reach / 2) - 5 * reach / 4),
                ticks_left: 12 + 6 * force + random(4, 18),
                hue,
            });
        }
    }

    pub fn tick(&mut self) {
        self.live.retain_mut(|particle| {
            particle.position.0 += particle.speed.0;
            particle.position.1 += particle.speed.1;
            particle.speed = (particle.speed.0 * 31 / 32, particle.speed.1 + GRAVITY);
            particle.ticks_left -= 1;
            particle.ticks_left > 0
        });
    }

    pub fn clear(&mut self) {
        self.live.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for &Particle { position: (x, y), ticks_left, hue, .. } in &self.live {
            let size = if ticks_left > 10 { 2 } else { 1 };
            let shade = (1 + ticks_left / 9).min(3) as u8;
            canvas.fill(Rect::new(x / SUBPIXELS, y / SUBPIXELS, size, size), hue.shade(shade));
        }
    }
}
