//! A block's houses in motion: going up, sliding to a new place and coming down.

use super::ground::Ground;
use super::house::{Building, FINISHED, roof_hue};
use crate::gfx::{Canvas, Hue, Particles, Rect, ease_out, lerp};
use crate::rules::myblock::{Footprint, MyBlock};
use crate::views::Context;

/// Houses that change together start this many ticks apart.
const STAGGER: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Rise,
    SlideFrom(Footprint),
    Fall,
}

#[derive(Clone, Copy)]
struct Motion {
    number: u32,
    footprint: Footprint,
    change: Change,
    age: u32,
    delay: u32,
    length: u32,
}

impl Motion {
    fn building(&self, ground: Ground) -> (Building, u32) {
        let (age, to) = (self.age.saturating_sub(self.delay), ground.rect(self.footprint));
        let stage = lerp(0, FINISHED as i32, age, self.length) as u32;
        let (area, stage) = match self.change {
            Change::Rise => (to, stage),
            Change::Fall => (to, FINISHED - stage),
            Change::SlideFrom(from) => {
                let from = ground.rect(from);
                let at = |from: i32, to: i32| ease_out(from, to, age, self.length);
                let (x, y) = (at(from.x, to.x), at(from.y, to.y));
                (Rect::new(x, y, at(from.w, to.w), at(from.h, to.h)), FINISHED)
            }
        };
        (Building::new(area, ground.cell, self.number), stage)
    }
}

pub(super) struct Town {
    pub(super) ground: Ground,
    motions: Vec<Motion>,
    dust: Particles,
}

impl Town {
    pub(super) fn new(ground: Ground) -> Self {
        Self { ground, motions: Vec::with_capacity(32), dust: Particles::default() }
    }

    /// Starts a house's motion, and finishes those of earlier ticks at once.
    pub(super) fn start(
        &mut self,
        number: u32,
        footprint: Footprint,
        change: Change,
        cx: &Context,
    ) {
        self.motions.retain(|motion| motion.age == 0 && motion.number != number);
        let length = cx.duration(match change {
            Change::Rise => FINISHED,
            Change::SlideFrom(_) => 8,
            Change::Fall => 14,
        });
        let delay = cx.duration(STAGGER) * self.motions.len() as u32;
        if length > 0 {
            self.motions.push(Motion { number, footprint, change, age: 0, delay, length });
        }
    }

    pub(super) fn tick(&mut self, cx: &Context) {
        self.dust.tick();
        for motion in &mut self.motions {
            motion.age += 1;
            let area = self.ground.rect(motion.footprint);
            let specks = if cx.is_calm() { 0 } else { (area.w + area.h) as usize / 8 };
            if motion.change == Change::Fall && motion.age == motion.delay + 1 {
                self.dust.burst(area, roof_hue(motion.number), specks, 2);
            } else if motion.age == motion.delay + motion.length {
                self.dust.burst(Rect { y: area.bottom() - 2, h: 2, ..area }, Hue::Stone, specks, 1);
            }
        }
        self.motions.retain(|motion| motion.age < motion.delay + motion.length);
    }

    pub(super) fn settle(&mut self) {
        self.motions.clear();
        self.dust.clear();
    }

    pub(super) fn celebrate(&mut self, cx: &Context) {
        for hue in [Hue::Yellow, Hue::Pink, Hue::Cyan].into_iter().filter(|_| !cx.is_calm()) {
            self.dust.burst(self.ground.area.inset(self.ground.cell), hue, 50, 3);
        }
    }

    /// Draws every house but the one numbered `lifted`.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        block: &MyBlock,
        lifted: Option<u32>,
        clock: u32,
    ) {
        let mut show = |(building, stage): (Building, u32), name: &str| {
            building.shadow(canvas, stage);
            building.draw(canvas, stage);
            if stage == FINISHED {
                building.smoke(canvas, clock);
                building.plate(canvas, name);
            }
        };
        let (falling, ground) = (|motion: &&Motion| motion.change == Change::Fall, self.ground);
        self.motions.iter().filter(falling).for_each(|motion| show(motion.building(ground), ""));
        for house in block.houses().iter().filter(|house| Some(house.number) != lifted) {
            let mut motions = self.motions.iter().filter(|motion| !falling(motion));
            let standing = Building::new(ground.rect(house.footprint), ground.cell, house.number);
            let motion = motions.find(|motion| motion.number == house.number);
            show(
                motion.map_or((standing, FINISHED), |it| it.building(ground)),
                house.name.as_str(),
            );
        }
        self.dust.draw(canvas);
    }
}
