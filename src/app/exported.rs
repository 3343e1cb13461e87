//! The screen after an export: where the file is, with ways to get at it.

use std::future::poll_fn;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::task::{self, Poll};

use super::working::{Steps, draw_progress};
use crate::audio::Cue;
use crate::gfx::{Canvas, Hue, SCREEN, Style};
use crate::host::{self, Job, Reporter, finish, lock};
use crate::input::{Event, Nav};
use crate::ui::{self, Clipping, Context, Flow, FormScreen, Row, Screen, TouchLayout};

fn copied(path: &Path) -> Clipping {
    Clipping::new(path.display(), "the path")
}

/// The rows that copy a file's path and open its folder.
pub(super) fn file_rows(path: &Path, help: &str) -> [Row; 2] {
    let (file, folder) = (path.to_owned(), path.parent().map(Path::to_owned));
    let copy = Row::button("Copy the path", help, move |cx| {
        cx.copy(copied(&file));
        Flow::Stay
    });
    let open = Row::button("Open its folder", help, move |cx| {
        cx.folder_to_open.clone_from(&folder);
        cx.inform("Opening the folder");
        Flow::Stay
    });
    [copy, open]
}

fn downloaded_as(path: &Path, hue: Hue) -> FormScreen {
    let rows = |_: &Context| vec![Row::button("Done", "", |_| Flow::Pop)];
    let name = path.file_name().unwrap_or_default().display();
    FormScreen::new("exported", "Export", hue, rows).titled("Downloaded as", name)
}

fn written_to(path: PathBuf, hue: Hue) -> FormScreen {
    let shown = path.display().to_string();
    let rows = move |_: &Context| {
        let [copy, open] = file_rows(&path, "");
        vec![Row::button("Done", "", |_| Flow::Pop), copy.noted("Ctrl+C"), open]
    };
    FormScreen::new("exported", "Export", hue, rows).titled("Written to", shown)
}

/// The parts of an exported file's name, as in `plan-elm-row.svg`.
pub(crate) struct ExportName {
    pub(crate) kind: &'static str,
    pub(crate) title: String,
    pub(crate) extension: &'static str,
}

type Encoding = host::Work<'static, Result<Vec<u8>, String>>;
type Written = Result<PathBuf, String>;
/// What is left of an export. It is locked while the job does a slice of it.
type Work = Mutex<Option<host::Work<'static, Written>>>;

fn do_slice(work: &Work, context: &mut task::Context<'_>) -> Poll<Written> {
    let mut work = lock(work);
    let Some(mut rest) = work.take() else { return Poll::Pending };
    let outcome = rest.as_mut().poll(context);
    *work = outcome.is_pending().then_some(rest);
    outcome
}

/// Makes an export in the background, and then shows where the file is.
pub(crate) struct Exporting {
    job: Job<Written, Steps>,
    work: Arc<Work>,
    /// For a long export, which can be cancelled.
    steps: Option<Steps>,
    hue: Hue,
    done: Option<(PathBuf, FormScreen)>,
}

impl Exporting {
    /// `encode` gives the bytes of the file, or why there are none.
    pub(crate) fn start(
        name: ExportName,
        hue: Hue,
        cx: &Context,
        encode: impl FnOnce() -> Result<Vec<u8>, String> + Send + 'static,
    ) -> Self {
        Self::in_slices(name, hue, cx, Box::new(|_| Box::pin(async { encode() })))
    }

    /// The same, for a long one that reports its progress.
    pub(super) fn in_slices(
        ExportName { kind, title, extension }: ExportName,
        hue: Hue,
        cx: &Context,
        encode: Box<dyn FnOnce(Reporter<Steps>) -> Encoding + '_>,
    ) -> Self {
        let (home, work) = (cx.home.clone(), Arc::new(Work::default()));
        let job = Job::with_progress(cx.jobs, |reporter| {
            let (bytes, work) = (encode(reporter), work.clone());
            *lock(&work) = Some(Box::pin(async move {
                home.export(kind, &title, extension, &bytes.await?).map_err(|it| it.to_string())
            }));
            poll_fn(move |context| do_slice(&work, context))
        });
        Self { job, work, steps: None, hue, done: None }
    }
}

impl Screen for Exporting {
    fn name(&self) -> &'static str {
        self.done.as_ref().map_or("exporting", |(_, page)| page.name())
    }

    fn input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        if self.done.is_none() && self.steps.is_some() && cx.nav(event) == Some(Nav::Back) {
            (self.job, self.work) = Default::default();
            cx.cue(Cue::MenuBack);
            return Flow::Pop;
        }
        self.done.as_mut().map_or(Flow::Stay, |(_, page)| page.input(event, cx))
    }

    /// Quitting finishes the export here, since a job would end with the program.
    fn leave(&mut self, cx: &mut Context) {
        self.job.cancel();
        if let Some(Err(cause)) = lock(&self.work).take().map(finish) {
            cx.home.warn(cause);
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        self.steps = self.job.progress().or(self.steps);
        match self.job.poll().map(|outcome| outcome.unwrap_or_else(|fault| Err(fault.to_string())))
        {
            Some(Ok(path)) => {
                let path = std::path::absolute(&path).unwrap_or(path);
                let page = match cx.capabilities.has_folders {
                    true => written_to(path.clone(), self.hue),
                    false => downloaded_as(&path, self.hue),
                };
                self.done.insert((path, page)).1.enter(cx);
                cx.cue(Cue::Saved);
            }
            Some(Err(cause)) => {
                cx.warn(ui::capitalised(cause));
                return Flow::Pop;
            }
            None => {}
        }
        Flow::Stay
    }

    fn copy(&self, cx: &Context) -> Option<Clipping> {
        self.done.as_ref().filter(|_| cx.capabilities.has_folders).map(|(path, _)| copied(path))
    }

    fn is_still(&self, _cx: &Context) -> bool {
        self.done.is_some()
    }

    fn touch_layout(&self, cx: &Context) -> TouchLayout {
        self.done.as_ref().map_or(TouchLayout::message(), |(_, page)| page.touch_layout(cx))
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        if let Some((_, page)) = &self.done {
            return page.draw(canvas, cx);
        }
        ui::page(canvas, "Export", self.hue);
        if let Some(steps) = self.steps {
            draw_progress(canvas, "Writing", steps, self.hue);
            return cx.hints().add(Nav::Back, "Cancel").draw(canvas);
        }
        let plate = SCREEN.centred(200, 32);
        ui::panel(canvas, plate);
        canvas.label(plate, "Writing…", Style::TEXT);
        cx.hints().draw(canvas);
    }
}
