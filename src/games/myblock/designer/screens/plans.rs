//! The screen of saved plans.

use std::path::{Path, PathBuf};

use crate::app::View;
use crate::audio::Cue;
use crate::games::myblock::designer::DesignerView;
use crate::games::myblock::designer::plans::Plans;
use crate::games::myblock::draw::{grid, thumbnail};
use crate::games::myblock::{Sides, page_nav};
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, Style};
use crate::input::{Event, Mouse, Nav};
use crate::rules::myblock::{Designer, Label, Plan};
use crate::session::Launch;
use crate::sim::LineError;
use crate::ui::{self, Context, Flow, Screen, TextEntry, TextEvent, TouchLayout};

const ACROSS: usize = 4;
const PAGE: usize = 2 * ACROSS;
const FOOTER: Rect = Rect::new(32, 304, 576, 32);
const HUE: Hue = DesignerView::HUE;

struct PlanCard {
    name: String,
    plan: Result<Plan, String>,
}

impl PlanCard {
    fn read(path: &Path, store: &Plans) -> Self {
        let plan = store.read(path);
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let title = plan.as_ref().map_or("", |plan| plan.title.as_str());
        let name = Label::lossy(if title.is_empty() { &file_name } else { title });
        let folder =
            format!("{}{}", path.parent().unwrap_or(path).display(), std::path::MAIN_SEPARATOR);
        Self {
            name: name.as_str().to_owned(),
            plan: plan.map_err(|cause| cause.to_string().replace(&folder, "")),
        }
    }
}

enum PlansDialog {
    Path(TextEntry),
    /// Remove was pressed once.
    Removing,
}

/// Card 0 opens any file, and the saved plans follow. Only the visible page is read from disk.
pub(crate) struct PlansScreen {
    store: Plans,
    paths: Vec<PathBuf>,
    cursor: usize,
    page: Vec<Option<PlanCard>>,
    dialog: Option<PlansDialog>,
}

fn card_area(place: usize) -> Rect {
    let (column, row) = ((place % ACROSS) as i32, (place % PAGE / ACROSS) as i32);
    Rect::new(FOOTER.x + column * 146, 44 + row * 130, 138, 124)
}

/// The corner of a card that removes it, for the mouse.
fn cross_area(place: usize) -> Rect {
    let card = card_area(place);
    Rect::new(card.right() - 17, card.y + 4, 13, 13)
}

fn design(plan: Plan) -> Flow {
    Flow::play(Launch::<Designer>::new(plan, 0))
}

impl PlansScreen {
    pub(crate) fn new(cx: &Context) -> Self {
        let store = Plans::new(&cx.home);
        Self { store, paths: Vec::new(), cursor: 1, page: Vec::new(), dialog: None }
    }

    fn reload(&mut self) {
        self.paths = self.store.list().into_iter().map(|file| file.path).collect();
        self.cursor = self.cursor.min(self.paths.len());
        self.read_page();
    }

    fn places(&self) -> std::ops::Range<usize> {
        let first = self.cursor / PAGE * PAGE;
        first..(first + PAGE).min(self.paths.len() + 1)
    }

    fn read_page(&mut self) {
        let card =
            |place: usize| Some(PlanCard::read(&self.paths[place.checked_sub(1)?], &self.store));
        self.page = self.places().map(card).collect();
    }

    fn card(&self) -> Option<&PlanCard> {
        self.page.get(self.cursor % PAGE)?.as_ref()
    }

    fn go_to(&mut self, place: usize, cx: &mut Context) {
        let old = std::mem::replace(&mut self.cursor, place.min(self.paths.len()));
        if old != self.cursor {
            self.dialog = None;
            cx.cue(Cue::MenuMove);
        }
        if old / PAGE != self.cursor / PAGE {
            self.read_page();
        }
    }

    fn mouse(&mut self, mouse: Mouse, cx: &mut Context) -> Option<Nav> {
        let place = self.places().find(|&place| card_area(place).contains(mouse.x, mouse.y))?;
        self.go_to(place, cx);
        let on_cross = place > 0 && cross_area(place).contains(mouse.x, mouse.y);
        mouse.is_click().then_some(if on_cross { Nav::Remove } else { Nav::Accept })
    }

    fn navigate(&mut self, nav: Nav, cx: &mut Context) -> Flow {
        let was_removing = self.dialog.take().is_some();
        let step = match nav {
            Nav::Left => -1,
            Nav::Right => 1,
            Nav::Up => -(ACROSS as isize),
            Nav::Down => ACROSS as isize,
            Nav::Previous => -(PAGE as isize),
            Nav::Next => PAGE as isize,
            _ => 0,
        };
        self.go_to(self.cursor.saturating_add_signed(step), cx);
        match (nav, self.card()) {
            (Nav::Back, _) if !was_removing => return Flow::Pop,
            (Nav::Accept, Some(card)) if !was_removing => match &card.plan {
                Ok(plan) => return design(plan.clone()),
                Err(cause) => cx.warn(cause),
            },
            (Nav::Accept, None) if cx.clipboard.pick_file() => {}
            (Nav::Accept, None) => {
                let entry = TextEntry::new("Open a file", "The path of a plan or a grid", "", 1000);
                self.dialog = Some(PlansDialog::Path(entry));
            }
            (Nav::Remove, Some(_)) if was_removing => {
                cx.home.delete(self.paths[self.cursor - 1].clone());
                cx.cue(Cue::Demolish);
                self.reload();
            }
            (Nav::Remove, Some(_)) => self.dialog = Some(PlansDialog::Removing),
            _ => {}
        }
        Flow::Stay
    }

    fn draw_card(&self, canvas: &mut Canvas, place: usize, card: Option<&PlanCard>) {
        let (area, chosen) = (card_area(place), place == self.cursor);
        let picture = Rect { h: 100, ..area.inset(4) };
        ui::panel(canvas, area);
        let mut symbol = |symbol: char, ink: Ink| {
            canvas.fill(picture, Ink::NIGHT);
            grid::dashes(canvas, picture.inset(12), Ink::EDGE, 0);
            canvas.label(picture, symbol, Font::Banner.ink(ink));
        };
        match card.map(|card| &card.plan) {
            Some(Ok(plan)) => thumbnail::block(canvas, picture, &plan.block),
            Some(Err(_)) => symbol('!', Ink::BAD),
            None => symbol('+', HUE.light()),
        }
        let name = card.map_or("Open a file…", |card| &card.name);
        let style = if chosen { Style::ACCENT } else { Style::TEXT };
        canvas.text(area.mid_x(), picture.bottom() + 5, name, style.centred().within(picture.w));
        if chosen {
            canvas.outline(area, Ink::ACCENT);
            canvas.outline(area.inset(1), Ink::ACCENT);
        }
        if chosen && card.is_some() {
            canvas.rounded(cross_area(place), Ink::VOID);
            canvas.label(cross_area(place), '×', Font::Body.ink(Ink::BAD));
        }
    }

    fn draw_footer(&self, canvas: &mut Canvas, cx: &Context) {
        ui::panel(canvas, FOOTER);
        let text = Rect::new(FOOTER.x + 8, FOOTER.y + 6, FOOTER.w - 88, 24);
        let page =
            format_args!("Page {} of {}", self.cursor / PAGE + 1, self.paths.len() / PAGE + 1);
        canvas.text(FOOTER.right() - 8, text.y + 6, page, Style::MUTED.right());
        let mut lines = |first: &dyn std::fmt::Display, second: &dyn std::fmt::Display| {
            cx.caption(format_args!("{first}\n{second}"));
            canvas.text(text.x, text.y, first, Style::TEXT.within(text.w));
            canvas.text(text.x, text.y + 12, second, Style::MUTED.within(text.w));
        };
        match self.card() {
            Some(card) if matches!(self.dialog, Some(PlansDialog::Removing)) => {
                lines(
                    &format_args!("Remove {} permanently?", card.name),
                    &"Remove it once more to confirm.",
                );
            }
            Some(PlanCard { name, plan: Ok(plan) }) => {
                let (block, sides) = (&plan.block, Sides::from(plan.block.size()));
                let (count, coverage) = (block.houses().len(), block.coverage());
                lines(
                    name,
                    &format_args!(
                        "{sides} cells of {} · houses: {count} · coverage: {coverage}%",
                        plan.scale.with_symbol()
                    ),
                );
            }
            Some(PlanCard { plan: Err(cause), .. }) => {
                cx.caption(cause);
                canvas.paragraph(text, cause, Font::Body.ink(Ink::BAD));
            }
            None if !cx.capabilities.has_folders => lines(
                &"Save a plan from the designer's tools, or open a file.",
                &"Pasting a plan opens it too.",
            ),
            None => lines(
                &"Save a plan from the designer's tools, paste one with Ctrl+V, or put a file in:",
                &self.store.folder().display(),
            ),
        }
    }
}

impl Screen for PlansScreen {
    fn name(&self) -> &'static str {
        "plans"
    }

    fn enter(&mut self, _cx: &mut Context) {
        self.reload();
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        if let Some(PlansDialog::Path(entry)) = &mut self.dialog {
            return match cx.text_entry(entry, event) {
                Some(TextEvent::Done(path)) if !path.is_empty() => {
                    let plan = self.store.read(path.as_ref());
                    plan.map_err(|cause| cx.refuse_entry(entry, cause)).map_or(Flow::Stay, design)
                }
                Some(TextEvent::Done(_) | TextEvent::Cancelled) => {
                    self.dialog = None;
                    Flow::Stay
                }
                _ => Flow::Stay,
            };
        }
        let nav = match *event {
            Event::Mouse(mouse) => page_nav(mouse).or_else(|| self.mouse(mouse, cx)),
            _ => cx.nav(event),
        };
        nav.map_or(Flow::Stay, |nav| self.navigate(nav, cx))
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> Flow {
        let refuse = |cause: LineError| cx.warn(format_args!("That is not a plan: {cause}"));
        text.parse().map_err(refuse).map_or(Flow::Stay, design)
    }

    fn captures_keys(&self) -> bool {
        matches!(self.dialog, Some(PlansDialog::Path(_)))
    }

    fn is_still(&self, _cx: &Context) -> bool {
        true
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        let cards = self.places().map(|place| card_area(place).inset(-4));
        TouchLayout::page().wrapped(cards, if self.paths.len() < 4 { 300 } else { 440 }, 70)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        ui::page(canvas, "Plans", HUE);
        for (place, card) in self.places().zip(&self.page) {
            self.draw_card(canvas, place, card.as_ref());
        }
        self.draw_footer(canvas, cx);
        if let Some(PlansDialog::Path(entry)) = &self.dialog {
            return entry.draw(canvas, HUE, cx.hints());
        }
        let mut hints = cx.hints();
        if hints.is_touch() {
            hints.group(&[Nav::Left, Nav::Right], "Select");
        }
        hints.group(&[Nav::Left, Nav::Right, Nav::Up, Nav::Down], "Move").add(Nav::Accept, "Open");
        hints.add(Nav::Remove, "Remove").add(Nav::Back, "Back").draw(canvas);
    }
}
