//! What a screen says about itself for a phone: the parts of its frame that matter in portrait.

use crate::gfx::{Rect, SCREEN};

const MAX_REGIONS: usize = 24;
/// Where [`page`](super::page) draws its heading.
const HEADING: Rect = Rect::new(156, 8, 328, 30);

/// Where a region goes, from the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Placement {
    #[default]
    NewRow,
    NewColumn,
    SameColumn,
}

/// A part of the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Region {
    pub(crate) area: Rect,
    pub(crate) placement: Placement,
    /// Its scale, against that of the other regions.
    pub(crate) percent: i32,
    /// It is cut out of a panel, so its row needs a border.
    pub(crate) is_framed: bool,
}

/// Rows of regions, each of which is enlarged to fill the width. With none, all the frame shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TouchLayout {
    regions: [Region; MAX_REGIONS],
    count: usize,
    /// Here a finger is the mouse with its button down, in both orientations. Elsewhere it taps
    /// and scrolls. If this is the whole frame, a drag may also start beside the picture.
    pub(crate) drag_area: Rect,
}

impl TouchLayout {
    pub(crate) fn of(area: Rect) -> Self {
        Self::default().row(area)
    }

    /// Starts with a menu page's heading.
    pub(crate) fn page() -> Self {
        Self::of(HEADING).scaled(80)
    }

    /// For a page with one small panel in its middle, such as a progress bar.
    pub(crate) fn message() -> Self {
        Self::page().row(SCREEN.centred(284, 80))
    }

    pub(crate) fn regions(&self) -> &[Region] {
        &self.regions[..self.count]
    }

    /// The playfield, in a game's layout.
    pub(crate) fn largest(&self) -> Option<Rect> {
        self.regions().iter().map(|region| region.area).max_by_key(|area| area.w * area.h)
    }

    fn with(mut self, region: Region) -> Self {
        if let Some(free) = self.regions.get_mut(self.count) {
            (*free, self.count) = (region, self.count + 1);
        }
        self
    }

    fn placed(self, area: Rect, placement: Placement) -> Self {
        self.with(Region { area, placement, percent: 100, is_framed: false })
    }

    pub(crate) fn row(self, area: Rect) -> Self {
        self.placed(area, Placement::NewRow)
    }

    /// Adds a column to the row. Columns stand on one line, with no gap between them.
    pub(crate) fn beside(self, area: Rect) -> Self {
        self.placed(area, Placement::NewColumn)
    }

    /// Adds to the column, whose regions are spread over the row's height.
    pub(crate) fn stacked(self, area: Rect) -> Self {
        self.placed(area, Placement::SameColumn)
    }

    /// Adds as many rows as these need, with up to `width` pixels of the frame in each.
    pub(crate) fn wrapped(
        mut self,
        areas: impl IntoIterator<Item = Rect>,
        width: i32,
        percent: i32,
    ) -> Self {
        let mut left = 0;
        for area in areas {
            (self, left) =
                if area.w <= left { (self.beside(area), left) } else { (self.row(area), width) };
            (self, left) = (self.scaled(percent), left - area.w);
        }
        self
    }

    /// Adds the rows of another layout, and takes its drag area.
    pub(crate) fn then(self, other: Self) -> Self {
        other.regions().iter().copied().fold(self, Self::with).dragged_in(other.drag_area)
    }

    /// Cuts the regions down to what lies in `area`.
    pub(crate) fn within(mut self, area: Rect) -> Self {
        self.regions.iter_mut().for_each(|region| region.area = region.area.intersect(area));
        self
    }

    /// Sets the last region's [`Region::percent`].
    pub(crate) fn scaled(mut self, percent: i32) -> Self {
        self.regions[self.count.saturating_sub(1)].percent = percent;
        self
    }

    /// Puts the last row on a panel, with its columns hanging from the top.
    pub(crate) fn framed(mut self) -> Self {
        self.regions[self.count.saturating_sub(1)].is_framed = true;
        self
    }

    pub(crate) fn dragged_in(self, drag_area: Rect) -> Self {
        Self { drag_area, ..self }
    }
}
