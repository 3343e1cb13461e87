//! The folder of saved plans.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use crate::host::FileInfo;
use crate::rules::myblock::{Designer, Plan};
use crate::sim::{LineError, MAX_BYTES, Order, Timeline};
use crate::store::{FileError, Home, edit, file_name, has_extension, is_record};

/// What the plans folder may hold: our own files, and grids saved from a spreadsheet.
const EXTENSIONS: [&str; 3] = ["txt", "csv", "tsv"];

fn parse(text: &str) -> Result<Plan, LineError> {
    if !is_record(text) {
        return text.parse();
    }
    Ok(Timeline::<Designer>::load(text.parse()?)?.state().plan().clone())
}

/// A file in the plans folder that can be read.
#[derive(Clone, Debug)]
pub(crate) struct SavedPlan {
    pub(crate) path: PathBuf,
    pub(crate) plan: Plan,
    /// False for a spreadsheet, a record, or a read-only or damaged file: none may be replaced.
    pub(crate) is_replaceable: bool,
}

impl SavedPlan {
    pub(crate) fn has_same_title(&self, plan: &Plan) -> bool {
        !plan.title.is_empty() && self.plan.title == plan.title
    }
}

#[derive(Clone)]
pub(crate) struct Plans(Home);

impl Plans {
    pub(crate) fn new(home: &Home) -> Self {
        Self(home.clone())
    }

    pub(crate) fn folder(&self) -> PathBuf {
        self.0.path("plans")
    }

    /// The files in the plans folder, the latest changed first.
    pub(crate) fn list(&self) -> Vec<FileInfo> {
        let mut files = self.0.files(&self.folder(), &EXTENSIONS);
        files.order_by_key(|file| Reverse(file.modified.unwrap_or(Timestamp::MAX)));
        files
    }

    /// Reads a plan file, a grid of numbers, or the design that a record ends with.
    pub(crate) fn read(&self, path: &Path) -> Result<Plan, FileError> {
        self.0.load(path, MAX_BYTES, |file| parse(&file.text))
    }

    /// Every saved plan that can be read, the latest changed first.
    pub(crate) fn all(&self) -> Vec<SavedPlan> {
        let load = |FileInfo { path, is_read_only, .. }: FileInfo| {
            self.0.load(&path.clone(), MAX_BYTES, |file| {
                let is_ours = has_extension(&path, "txt") && !is_record(&file.text);
                let is_replaceable = is_ours && file.warning.is_none() && !is_read_only;
                Ok(SavedPlan { plan: parse(&file.text)?, path, is_replaceable })
            })
        };
        self.list().into_iter().flat_map(load).collect()
    }

    /// Where a new plan with this title can be saved.
    pub(crate) fn unused_path(&self, title: &str) -> PathBuf {
        self.0.unused_path(&self.folder(), |copy| file_name("plan", title, copy, "txt"))
    }

    /// Keeps the comments of the file that it replaces.
    pub(crate) fn write(&self, path: PathBuf, plan: Plan) {
        self.0.change([edit(path, move |old| Some(plan.to_text_replacing(old)))]);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::platform::home_in;
    use crate::rules::myblock::Label;

    #[test]
    fn any_title_stays_in_the_folder_and_replaces_nothing_while_the_disk_is_stuck() {
        let folder = tempfile::tempdir().unwrap();
        let plans = Plans::new(&home_in(folder.path()));
        let (release, stuck) = flume::unbounded::<()>();
        let stall = move || format!("{:?}", stuck.recv());
        plans.0.change([crate::store::write(folder.path().join("stall"), stall)]);
        let titles = ["../<b> & \"Zoë\"", "B zoë", "", "CON"];
        let paths = titles.map(|title| {
            let path = plans.unused_path(title);
            plans.write(path.clone(), Plan { title: Label::lossy(title), ..Plan::default() });
            path
        });
        let names = ["plan-b-zoë.txt", "plan-b-zoë-2.txt", "plan.txt", "plan-con.txt"];
        assert_eq!(paths, names.map(|name| plans.folder().join(name)));
        plans.0.delete(paths[3].clone());
        assert_eq!((plans.all().len(), plans.folder().exists()), (3, false));

        drop(release);
        plans.0.flush();
        let title_on_disk = |path: &PathBuf| plans.read(path).ok().map(|plan| plan.title);
        let kept = titles.map(|title| (title != "CON").then(|| Label::lossy(title)));
        assert_eq!(paths.each_ref().map(title_on_disk), kept);
    }

    #[test]
    fn a_replaced_plan_keeps_the_users_comments_and_renews_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let plans = Plans::new(&home_in(folder.path()));
        let old = "blockparty plan 1\n# for Zoë\ntitle Lot #5 # draft\n0 0 0 # north\n0 1 0\n0 0 0\n\
            house 1 Mill # listed\n# Built: 99 m²\n";
        let (path, plan) = (folder.path().join("plan.txt"), old.parse::<Plan>().unwrap());
        fs::write(&path, old).unwrap();
        let expected = plan
            .to_string()
            .replace("title \"Lot #5\"", "# for Zoë\ntitle \"Lot #5\"  # draft")
            .replacen("0 0 0", "0 0 0  # north", 1)
            .replace("house 1", "# listed\nhouse 1");
        for _ in 0..2 {
            plans.write(path.clone(), plan.clone());
            plans.0.flush();
            assert_eq!(fs::read_to_string(&path).unwrap(), expected);
            assert_eq!(plans.read(&path).unwrap(), plan);
        }
    }
}
