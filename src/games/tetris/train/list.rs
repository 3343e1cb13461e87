//! A list of drills, with a picture of the one that is chosen.

use std::path::PathBuf;

use super::drill::DrillScreen;
use super::group::{Group, Listing};
use super::picture::{self, Picture, draw_picture};
use super::successes;
use crate::audio::Cue;
use crate::bots::tetris::drills::{FumenDrills, NoDrill, drills_of};
use crate::games::tetris::drill_counts::DrillCounts;
use crate::games::tetris::settings::{DRILL_OUTLINE, DRILL_SIDE};
use crate::games::tetris::{HUE, drills};
use crate::gfx::Canvas;
use crate::host::Job;
use crate::input::{Event, Nav};
use crate::rules::tetris::Fumen;
use crate::rules::tetris::drill::Drill;
use crate::ui::{self, Context, Flow, Form, Row, Screen, TouchLayout};

/// How long the picture of each step is shown.
const STEP_TICKS: u32 = 120;

pub(crate) struct DrillList {
    group: Group,
    /// The first rows of the form.
    listings: Vec<Listing>,
    form: Form,
    /// Since the cursor last moved.
    ticks: u32,
    /// Converts a pasted fumen to drills.
    converter: Job<FumenDrills>,
    /// The file that a second press of Delete removes.
    to_delete: Option<PathBuf>,
}

impl DrillList {
    pub(super) fn new(group: Group) -> Self {
        Self {
            group,
            listings: Vec::new(),
            form: picture::form(),
            ticks: 0,
            converter: Job::default(),
            to_delete: None,
        }
    }

    /// Opens the player's own drills, and makes one of pasted text if that is a fumen.
    pub(super) fn of_pasted(text: &str, cx: &mut Context) -> Flow {
        let mut own = Self::new(Group::Own);
        if own.take_fumen(text, cx) { Flow::push(own) } else { Flow::Stay }
    }

    /// The player's own drills, which adds this one and starts it.
    pub(crate) fn adding(drill: Drill, cx: &Context) -> Self {
        let made = FumenDrills { drills: vec![drill], unused: Vec::new() };
        Self { converter: Job::start(cx.jobs, async { made }), ..Self::new(Group::Own) }
    }

    /// Starts to make a drill of pasted text. Returns false, with a warning, if it is no fumen.
    fn take_fumen(&mut self, text: &str, cx: &mut Context) -> bool {
        match text.parse::<Fumen>() {
            Ok(fumen) => {
                self.converter = Job::start(cx.jobs, async move { drills_of(&fumen).await });
            }
            Err(cause) => cx.warn(format_args!("{}.", ui::capitalised(cause))),
        }
        self.converter.is_running()
    }

    fn selected(&self) -> Option<&Listing> {
        self.listings.get(self.form.menu().selected()?)
    }

    fn refresh(&mut self, cx: &Context) {
        let mut counts = DrillCounts::load(&cx.home);
        self.listings = self.group.listings(&mut counts, cx);
        let mut rows: Vec<Row> = self.listings.iter().map(|it| self.row(it, &counts)).collect();
        if self.group != Group::PerfectClears && !rows.is_empty() {
            rows.extend([
                Row::heading(""),
                Row::setting(&DRILL_SIDE),
                Row::setting(&DRILL_OUTLINE),
            ]);
        }
        if self.group == Group::Own {
            let help = "Makes a drill of the fumen or link on the clipboard, as Ctrl+V does. \
                Its coloured cells and its pieces are what you build.";
            let help =
                cx.keys_or_touch(help, "Makes a drill of the fumen or link on the clipboard.");
            rows.push(Row::button("Paste a fumen", help, |cx| {
                cx.clipboard.is_wanted = true;
                Flow::Stay
            }));
        }
        if self.group == Group::Own && cx.capabilities.has_folders {
            let help = "A drill is a text file with a picture for each step. Any in this folder is listed.";
            rows.push(Row::button("Open the folder", help, |cx| {
                let folder = drills::folder(&cx.home);
                cx.inform(folder.display());
                cx.folder_to_open = Some(folder);
                Flow::Stay
            }));
        }
        self.form.set_rows(rows, cx);
    }

    fn row(&self, listing: &Listing, counts: &DrillCounts) -> Row {
        let is_readable = listing.exercise.is_ok();
        let note = if is_readable {
            successes::summary(counts.of(&listing.key))
        } else {
            "Can't be read".into()
        };
        Row::button(&listing.label, &listing.help, self.opener(listing)).noted(note)
    }

    fn opener(&self, listing: &Listing) -> impl Fn(&mut Context) -> Flow + use<> {
        let (label, key, sign) = (listing.label.clone(), listing.key.clone(), self.group.sign());
        let exercise = listing.exercise.clone();
        move |cx: &mut Context| match &exercise {
            Ok(exercise) => Flow::push(DrillScreen::new(&label, &key, sign, exercise.clone(), cx)),
            Err(cause) => {
                cx.warn(cause);
                Flow::Stay
            }
        }
    }

    /// Saves the drills of a pasted fumen, and starts the drill if there is only one.
    fn keep_pasted(&mut self, made: FumenDrills, cx: &mut Context) -> Flow {
        let paths: Vec<PathBuf> =
            made.drills.into_iter().map(|drill| drills::keep(&cx.home, drill)).collect();
        for (pages, cause) in &made.unused {
            cx.warn(match (pages.start(), pages.end()) {
                (first, last) if first == last => format!("Page {first} makes no drill: {cause}."),
                (first, last) => format!("Pages {first} to {last} make no drill: {cause}."),
            });
        }
        if paths.is_empty() && made.unused.is_empty() {
            cx.warn(format_args!("This fumen makes no drill: {}.", NoDrill::Empty));
        }
        self.refresh(cx);
        let is_first = |it: &Listing| it.path.is_some() && it.path.as_ref() == paths.first();
        let Some(row) = self.listings.iter().position(is_first) else { return Flow::Stay };
        self.form.select(row);
        if paths.len() == 1 {
            return self.opener(&self.listings[row])(cx);
        }
        cx.inform(format_args!("Made {} drills of the fumen's pages", paths.len()));
        Flow::Stay
    }

    fn remove(&mut self, cx: &mut Context) {
        let Some(path) = self.selected().and_then(|it| it.path.clone()) else { return };
        if self.to_delete.take_if(|to_delete| *to_delete == path).is_some() {
            cx.home.delete(path);
            cx.cue(Cue::Erase);
            cx.inform("Removed the drill");
            self.refresh(cx);
        } else {
            self.to_delete = Some(path);
            cx.inform("Press again to delete this drill's file");
        }
    }
}

impl Screen for DrillList {
    fn name(&self) -> &'static str {
        "tetris-drills"
    }

    fn enter(&mut self, cx: &mut Context) {
        self.refresh(cx);
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        if cx.nav(event) == Some(Nav::Remove) {
            self.remove(cx);
            return Flow::Stay;
        }
        let before = self.form.menu().selected();
        let flow = self.form.input(event, cx);
        if flow.is_some() || self.form.menu().selected() != before {
            (self.ticks, self.to_delete) = (0, None);
        }
        flow.unwrap_or(Flow::Stay)
    }

    fn paste(&mut self, text: &str, cx: &mut Context) -> Flow {
        if self.group == Group::Own {
            self.take_fumen(text, cx);
            return Flow::Stay;
        }
        Self::of_pasted(text, cx)
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        self.ticks = self.ticks.wrapping_add(1);
        cx.result(&mut self.converter).map_or(Flow::Stay, |made| self.keep_pasted(made, cx))
    }

    fn touch_layout(&self, _cx: &Context) -> TouchLayout {
        picture::touch_layout()
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        ui::page(canvas, self.group.title(), HUE);
        let pictures = self.selected().or(self.listings.first()).map(|it| &it.pictures);
        match pictures.map(|all| &all[(self.ticks / STEP_TICKS) as usize % all.len()]) {
            Some((picture, caption)) => draw_picture(canvas, picture, caption),
            None => draw_picture(canvas, &Picture::default(), "No drills yet"),
        }
        self.form.draw(canvas, HUE, cx, |hints| {
            if hints.is_touch() && self.group == Group::Own {
                hints.group(&[Nav::Up, Nav::Down], "Select");
            }
            if self.selected().is_some_and(|it| it.path.is_some()) {
                hints.add(Nav::Remove, "Delete");
            }
        });
    }

    fn is_still(&self, _cx: &Context) -> bool {
        !self.converter.is_running() && !self.ticks.is_multiple_of(STEP_TICKS)
    }
}
