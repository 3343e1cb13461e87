//! Where the parts of the frame go on the screen, in the device's pixels.

use super::viewport::{Metrics, distance};
use crate::gfx::{HEIGHT, Rect, SCREEN, WIDTH};
use crate::ui::{HINT_BAR, Placement, Region, TouchControls, TouchLayout, TouchRow};

/// The heights to try for a menu's rows, in CSS pixels.
const ROW_HEIGHTS: [i32; 3] = [46, 40, 34];
/// Between rows of regions, in CSS pixels.
const GAP: i32 = 4;
/// A region that is this much wider than a menu has other things in it, which must not stretch.
const WIDEST_MARGINS: i32 = 48;

/// A rectangle of the frame, and where it is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pane {
    pub(super) from: Rect,
    pub(super) to: Rect,
    /// The device's pixels to one of the frame's, apart from any stretching.
    pub(super) scale: f32,
}

impl Pane {
    /// Its nearest pixel of the frame.
    pub(super) fn frame_point(self, (x, y): (i32, i32)) -> (i32, i32) {
        let Self { from, to, .. } = self;
        let along = |at: i32, length: i32, source: i32| at.clamp(0, length - 1) * source / length;
        (from.x + along(x - to.x, to.w, from.w), from.y + along(y - to.y, to.h, from.h))
    }

    /// Where the middle of a pixel of the frame is shown.
    pub(super) fn screen_point(self, (x, y): (i32, i32)) -> (i32, i32) {
        let Self { from, to, .. } = self;
        let along = |at: i32, length: i32, shown: i32| (2 * at + 1) * shown / (2 * length);
        (to.x + along(x - from.x, from.w, to.w), to.y + along(y - from.y, from.h, to.h))
    }
}

#[derive(Default)]
pub(super) struct Picture {
    /// Later ones lie over earlier ones.
    pub(super) panes: Vec<Pane>,
    /// The rows of regions that need a border.
    pub(super) borders: Vec<Rect>,
    /// From one row of the menu to the next, if there is a menu.
    pub(super) row_pitch: Option<f32>,
}

impl Picture {
    pub(super) fn new(
        layout: &TouchLayout,
        controls: &TouchControls,
        room: Rect,
        metrics: Metrics,
    ) -> Self {
        let (mut picture, rows) = (Self::default(), &controls.rows[..]);
        let greatest = metrics.pixel_ratio.max(metrics.dot as f32 / 1.35) * 2.0;
        let mut fit =
            Fit { rows, room, scale: greatest, row_height: 0.0, gap: metrics.pixels(GAP) };
        if !metrics.is_portrait() {
            let scale = (room.w as f32 / WIDTH as f32).min(room.h as f32 / HEIGHT as f32);
            let [w, h] = [WIDTH, HEIGHT].map(|it| ((it as f32 * scale) as i32).max(1));
            picture.panes.push(Pane { from: SCREEN, to: room.centred(w, h), scale });
            picture.row_pitch = rows.first().map(|row| row.area.h as f32 * scale);
            fit.scale = (scale * 1.25).max(metrics.pixel_ratio * 1.5);
        }
        let layout = match controls.dialog {
            Some(dialog) => TouchLayout::of(dialog),
            None if !metrics.is_portrait() => return picture,
            None if layout.regions().is_empty() => {
                TouchLayout::of(Rect { h: HINT_BAR.y, ..SCREEN })
            }
            None => *layout,
        };
        // Taller rows are worth a smaller picture only while its text stays easy to read.
        let plain = fit.shrunk(layout.regions());
        let stretched = ROW_HEIGHTS.into_iter().map(|height| {
            Fit { row_height: metrics.pixels(height), ..fit }.shrunk(layout.regions())
        });
        let behind = picture.panes.first().copied();
        let least = (0.92 * plain.scale).min(metrics.pixel_ratio);
        let least = least.max(behind.map_or(0.0, |it| it.scale));
        let mut fit = stretched.into_iter().find(|it| it.scale >= least).unwrap_or(plain);
        if let Some((behind, dialog)) = behind.zip(controls.dialog) {
            // The enlarged dialog must cover the one in the picture behind it.
            let h = (fit.height(layout.regions()) as i32).min(room.h);
            let y = behind.screen_point((dialog.x, dialog.mid_y())).1 - h / 2;
            fit.room = Rect { y: y.clamp(room.y, room.bottom() - h), h, ..room };
        }
        fit.place(layout.regions(), &mut picture);
        picture
    }

    /// The topmost pane that shows a pixel of the frame.
    pub(super) fn pane_of(&self, x: i32, y: i32) -> Option<Pane> {
        self.panes.iter().copied().rfind(|pane| pane.from.contains(x, y))
    }

    /// The pane that is nearest to a point, and how far away it is.
    pub(super) fn nearest(&self, point: (i32, i32)) -> Option<(Pane, i32)> {
        self.panes.iter().rev().map(|&it| (it, distance(it.to, point))).min_by_key(|it| it.1)
    }
}

fn rows_of(regions: &[Region]) -> impl Iterator<Item = &[Region]> {
    regions.chunk_by(|_, next| next.placement != Placement::NewRow)
}

fn columns_of(row: &[Region]) -> impl Iterator<Item = &[Region]> {
    row.chunk_by(|_, next| next.placement == Placement::SameColumn)
}

fn scale_of(region: &Region, row_scale: f32) -> f32 {
    row_scale * region.percent as f32 / 100.0
}

fn width_of(column: &[Region], row_scale: f32) -> f32 {
    column.iter().map(|it| it.area.w as f32 * scale_of(it, row_scale)).fold(0.0, f32::max)
}

/// One way to fit regions into a room.
#[derive(Clone, Copy)]
struct Fit<'a> {
    rows: &'a [TouchRow],
    room: Rect,
    /// A row of regions that would be too wide at this scale has a smaller one.
    scale: f32,
    /// A menu's rows are stretched to this.
    row_height: f32,
    gap: f32,
}

impl Fit<'_> {
    /// With the largest scale, up to its own, at which the regions are no taller than the room.
    fn shrunk(self, regions: &[Region]) -> Self {
        let fits = |scale: f32| Self { scale, ..self }.height(regions) <= self.room.h as f32;
        let (mut low, mut high) = (if fits(self.scale) { self.scale } else { 0.0 }, self.scale);
        for _ in 0..16 {
            let middle = (low + high) / 2.0;
            (low, high) = if fits(middle) { (middle, high) } else { (low, middle) };
        }
        Self { scale: low, ..self }
    }

    /// The room for a row's border, above it and again below.
    fn border(&self, row: &[Region]) -> f32 {
        if row.iter().any(|it| it.is_framed) { self.gap } else { 0.0 }
    }

    fn row_scale(&self, row: &[Region]) -> f32 {
        let width: f32 = columns_of(row).map(|column| width_of(column, 1.0)).sum();
        self.scale.min((self.room.w as f32 - 4.0 * self.border(row)) / width)
    }

    /// The lines of a region that are repeated, each with the height that this adds.
    fn stretches(&self, region: &Region, row_scale: f32) -> impl Iterator<Item = (i32, f32)> {
        let (area, scale) = (region.area, scale_of(region, row_scale));
        let is_inside = move |row: &&TouchRow| {
            let shown = row.area.intersect(area);
            shown.h == row.area.h && shown.w > 0 && area.w <= shown.w + WIDEST_MARGINS
        };
        self.rows.iter().filter(is_inside).flat_map(move |row| {
            let missing = self.row_height - row.area.h as f32 * scale;
            row.plain_lines.map(|y| (y, missing / 2.0)).into_iter().filter(|it| it.1 >= 1.0)
        })
    }

    fn region_height(&self, region: &Region, row_scale: f32) -> f32 {
        let stretched: f32 = self.stretches(region, row_scale).map(|it| it.1).sum();

        region.area.h as f32 * scale_of(region, row_scale) + stretched
    }

    fn column_height(&self, column: &[Region], row_scale: f32) -> f32 {
        column.iter().map(|region| self.region_height(region, row_scale)).sum()
    }

    fn row_height(&self, row: &[Region]) -> f32 {
        columns_of(row).map(|it| self.column_height(it, self.row_scale(row))).fold(0.0, f32::max)
    }

    fn height(&self, regions: &[Region]) -> f32 {
        rows_of(regions)
            .map(|row| self.row_height(row) + 2.0 * self.border(row) + self.gap)
            .sum::<f32>()
            - self.gap
    }

    fn place(&self, regions: &[Region], picture: &mut Picture) {
        let mut top = self.room.y as f32 + (self.room.h as f32 - self.height(regions)) / 2.0;
        for row in rows_of(regions) {
            let (scale, height) = (self.row_scale(row), self.row_height(row));
            let width: f32 = columns_of(row).map(|column| width_of(column, scale)).sum();
            let mut left = self.room.x as f32 + (self.room.w as f32 - width) / 2.0;
            let border = self.border(row);
            top += border;
            if border > 0.0 {
                picture.borders.push(Rect::new(
                    left as i32,
                    top as i32,
                    width as i32,
                    height as i32,
                ));
            }
            for column in columns_of(row) {
                let spare = height - self.column_height(column, scale);
                let share = spare / column.len() as f32;
                let mut y = top
                    + match column.len() {
                        1 if border > 0.0 => 0.0,
                        1 => spare,
                        _ => share / 2.0,
                    };
                for region in column {
                    let indent = (width_of(column, scale) - width_of(&[*region], scale)) / 2.0;
                    self.place_region(region, scale, (left + indent, y), picture);
                    y += self.region_height(region, scale) + share;
                }
                left += width_of(column, scale);
            }
            top += height + border + self.gap;
        }
    }

    /// Cuts a region into panes at each line that is stretched.
    fn place_region(&self, region: &Region, row_scale: f32, at: (f32, f32), picture: &mut Picture) {
        let (area, scale) = (region.area, scale_of(region, row_scale));
        let x = at.0.round() as i32;
        let w = (at.0 + area.w as f32 * scale).round() as i32 - x;
        let (mut line, mut y) = (area.y, at.1);
        let mut cut = |end: i32, extra: f32| {
            let bottom = y + (end - line) as f32 * scale + extra;
            let to = Rect::new(x, y.round() as i32, w, (bottom.round() - y.round()) as i32);
            let from = Rect { y: line, h: end - line, ..area };
            if !to.is_empty() && !from.is_empty() {
                picture.panes.push(Pane { from, to, scale });
            }
            (line, y) = (end, bottom);
        };
        for (stretched, extra) in self.stretches(region, row_scale) {
            cut(stretched, 0.0);
            cut(stretched + 1, extra);
        }
        cut(area.bottom(), 0.0);

        if let Some(row) = self.rows.first().filter(|row| !row.area.intersect(area).is_empty()) {
            picture.row_pitch = Some(self.row_height.max(row.area.h as f32 * scale));
        }
    }
}
