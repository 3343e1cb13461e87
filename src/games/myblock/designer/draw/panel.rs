//! The side panel: each house's area, and the totals for the site.

use crate::app::View;
use crate::games::myblock::Sides;
use crate::games::myblock::designer::DesignerView;
use crate::games::myblock::designer::controls::Edit;
use crate::games::myblock::draw::house::roof_hue;
use crate::games::myblock::draw::sidebar::{Button, CONTENT, PANEL, divider, figure};
use crate::gfx::{Canvas, Font, Ink, LINE, Rect, Style};
use crate::rules::myblock::{Designer, House, MyBlock, Plan};
use crate::session::Game;
use crate::ui;
use crate::ui::TouchLayout;

const ROWS: usize = 9;
const LIST: Rect = Rect::new(CONTENT.x, CONTENT.y + 16, CONTENT.w, ROWS as i32 * LINE);

pub(crate) const BUTTONS: [Button<Edit>; 5] = [
    Button::new(Edit::Rotate, "Rotate", 1, 0, 3),
    Button::new(Edit::Name, "Name", 1, 1, 3),
    Button::new(Edit::Remove, "Remove", 1, 2, 3),
    Button::new(Edit::Fit, "Fit for me", 0, 0, 2),
    Button::new(Edit::Tools, "Tools", 0, 1, 2),
];

/// The visible houses with their rows. The list scrolls to keep the selected one among them.
fn rows(block: &MyBlock, selected: Option<u32>) -> impl Iterator<Item = (&House, Rect)> {
    let houses = block.houses();
    let place = houses.iter().position(|house| Some(house.number) == selected).unwrap_or(0);
    let first = (place + 2).saturating_sub(ROWS).min(houses.len().saturating_sub(ROWS));
    let areas = (0..ROWS as i32).map(|row| Rect { y: LIST.y + row * LINE, h: LINE, ..LIST });
    houses[first..].iter().zip(areas)
}

pub(crate) fn house_at(block: &MyBlock, selected: Option<u32>, x: i32, y: i32) -> Option<&House> {
    rows(block, selected).find(|(_, row)| row.contains(x, y)).map(|(house, _)| house)
}

/// The list of houses beside the totals.
pub(crate) fn touch_layout() -> TouchLayout {
    let totals = Rect { y: LIST.bottom() + 4, h: 74, ..CONTENT.inset(-4) };
    let list = Rect { h: totals.y - PANEL.y - 2, ..PANEL.inset(2) };
    TouchLayout::of(list).scaled(70).beside(totals).scaled(70).framed()
}

pub(crate) fn draw(canvas: &mut Canvas, plan: &Plan, selected: Option<u32>) {
    let (block, hue) = (&plan.block, DesignerView::HUE);
    let title = if plan.title.is_empty() { Designer::TITLE } else { plan.title.as_str() };
    ui::titled_panel(canvas, PANEL, title, hue);
    let (sides, count) = (Sides::from(block.size()), block.houses().len());
    canvas.text(
        CONTENT.x,
        CONTENT.y + 1,
        format_args!("{sides} cells of {}", plan.scale.with_symbol()),
        Style::MUTED,
    );
    if count > ROWS {
        canvas.text(
            CONTENT.right(),
            CONTENT.y + 1,
            format_args!("{count} ▼"),
            Style::MUTED.right(),
        );
    }
    canvas.fill(LIST.inset(-1), Ink::NIGHT);
    for y in (LIST.y + LINE..LIST.bottom()).step_by(2 * LINE as usize) {
        canvas.fill(Rect { y, h: LINE, ..LIST }, Ink::VOID);
    }
    if block.is_vacant() {
        canvas.label(LIST, "Vacant", Font::Heading.ink(Ink::MUTED));
    }
    for (house, row) in rows(block, selected) {
        if Some(house.number) == selected {
            canvas.fill(row, Ink::HAZE);
        }
        let roof = [0b0001000, 0b0011100, 0b0111110, 0b1111111];
        canvas.bits(row.x + 2, row.y + 2, &roof, 1, roof_hue(house.number).base());
        canvas.bits(row.x + 2, row.y + 6, &[0b0111110, 0b0110110, 0b0110110], 1, Ink::TEXT);
        let (y, area) = (row.y + 2, plan.area(house.footprint));
        let x =
            canvas.text(row.x + 12, y, house.number, Style::TEXT.within(30)).max(row.x + 24) + 2;
        let style = Style::MUTED.within(row.right() - x - Font::Body.width(&area) - 6);
        if house.name.is_empty() {
            canvas.text(x, y, Sides::from(house.footprint.shape()), style);
        } else {
            canvas.text(x, y, house.name.as_str(), style);
        }
        canvas.text(row.right() - 2, y, area, Style::TEXT.right());
    }
    let y = LIST.bottom() + 8;
    figure(canvas, y, "Built", plan.area(block.built()));
    figure(canvas, y + LINE, "Open land", plan.area(block.open()));
    figure(canvas, y + 2 * LINE, "Site coverage", format_args!("{}%", block.coverage()));
    let (built, all) = (block.built().len(), block.size().land().cells().len());
    ui::meter(canvas, Rect { y: y + 3 * LINE, h: 7, ..CONTENT }, built.into(), all.into(), hue);
    divider(canvas, y + 51);
    match block.largest_fit() {
        Some(place) => figure(canvas, y + 59, "Largest that fits", Sides::from(place.shape())),
        None => figure(canvas, y + 59, "Largest that fits", "none"),
    }
    divider(canvas, y + 74);
}
