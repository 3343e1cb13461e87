//! What each list of drills holds.

use std::collections::HashSet;
use std::path::PathBuf;

use super::picture::Picture;
use crate::bots::tetris::drills::Exercise;
use crate::games::tetris::drill_counts::{Count, DrillCounts};
use crate::games::tetris::drills;
use crate::rules::tetris::drill::Drill;
use crate::store::FileError;
use crate::ui::{Context, Counted, capitalised};

/// A sample position for each number of pieces left, from two up.
const CLEAR_PICTURES: [&str; 5] = [
    "LLLI....SS/LOOI...SST/JOOIJ.ZZTT/JJJIJJJZZT",
    "LLLI....SS/LOOI...SST/JOOI..ZZTT/JJJI...ZZT",
    "LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT",
    "I........./I......J../I.SST..JOO/ISSTTTJJOO",
    ".......J../..SST..JOO/.SSTTTJJOO",
];
const SET_UP_PICTURES: [&str; 2] =
    ["#zz.....##/##zzttt###/#####t####", "#zz....oo./##zztttoo#/#####t####"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Group {
    Openers,
    PerfectClears,
    Spins,
    Own,
}

/// One row of a list.
pub(super) struct Listing {
    pub(super) label: String,
    /// Its key in [`DrillCounts`].
    pub(super) key: String,
    pub(super) help: String,
    /// Each variation of each step, with its caption.
    pub(super) pictures: Vec<(Picture, String)>,
    /// The error says why its file cannot be read.
    pub(super) exercise: Result<Exercise, String>,
    /// The file, if this is one of the player's own drills.
    pub(super) path: Option<PathBuf>,
}

impl Listing {
    fn of_drill(drill: Drill) -> Self {
        let steps = drill.alternatives.step_count();
        let pictures =
            drill.steps().zip(drill.alternatives.iter()).map(|((stack, task), variation)| {
                let number = if steps > 1 {
                    format!("{}/{steps}  ", variation.step + 1)
                } else {
                    String::new()
                };
                let ways =
                    Counted(drill.alternatives.of_step(variation.step).count() as u64, "way");
                let choice = if ways.0 > 1 { format!(", {ways}") } else { String::new() };
                (Picture { stack, shape: task.shape }, format!("{number}{}{choice}", task.aim))
            });
        Self {
            label: drill.name.clone(),
            key: drill.name.clone(),
            help: drill.about.clone(),
            pictures: pictures.collect(),
            exercise: Ok(Exercise::Drills(vec![drill])),
            path: None,
        }
    }

    fn of_file(path: PathBuf, counts: &mut DrillCounts, cx: &Context) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let listing = match drills::read(&path, &cx.home) {
            Ok(mut drill) => {
                if drill.about.is_empty() {
                    drill.about = format!("From {name} in your drills folder.");
                }
                Self { key: counts.key_of_own(&drill), ..Self::of_drill(drill) }
            }
            Err(error) => Self {
                help: match &error {
                    FileError::Text { cause, .. } => format!("{name}, {cause}."),
                    cause => format!("{}.", capitalised(cause)),
                },
                exercise: Err(error.to_string()),
                key: String::new(),
                ..Self::generated(&drills::stem(&path), "", "", Exercise::Drills(Vec::new()))
            },
        };
        Self { path: Some(path), ..listing }
    }

    fn generated(label: &str, help: &str, picture: &str, exercise: Exercise) -> Self {
        Self {
            label: label.to_owned(),
            key: label.to_owned(),
            help: help.to_owned(),
            pictures: vec![(Picture::drawn(picture), String::new())],
            exercise: Ok(exercise),
            path: None,
        }
    }

    /// A row for each drill, and one for them all.
    fn of_shipped(drills: Vec<Drill>, mixed: &str) -> impl Iterator<Item = Self> + use<> {
        let each: Vec<Self> = drills.iter().cloned().map(Self::of_drill).collect();
        let mixed = Self {
            pictures: each.iter().map(|it| (it.pictures[0].0, it.label.clone())).collect(),
            ..Self::generated(mixed, "A different one each time.", "", Exercise::Drills(drills))
        };
        each.into_iter().chain([mixed])
    }
}

impl Group {
    pub(super) fn title(self) -> &'static str {
        ["Openers", "Perfect clears", "Spins", "Your drills"][self as usize]
    }

    /// The neon sign on the building beside the well.
    pub(super) fn sign(self) -> &'static str {
        ["OPENERS", "ALL CLEAR", "SPINS", "DRILL"][self as usize]
    }

    pub(super) fn listings(self, counts: &mut DrillCounts, cx: &Context) -> Vec<Listing> {
        let clear = |(pieces, picture): (u8, &str)| {
            let (name, help) = match pieces {
                ..=4 => ("Opener", "The end of the Perfect Clear Opener."),
                _ => ("Second", "The end of a second perfect clear, from a common set-up."),
            };
            let (label, key) =
                (format!("{name}: last {pieces} pieces"), format!("Last {pieces} pieces"));
            let help = format!("{help} The pieces that you can see always finish it.");
            let exercise = Exercise::PerfectClear { pieces };
            Listing { key, ..Listing::generated(&label, &help, picture, exercise) }
        };
        let second = |drill: Drill| Listing {
            exercise: Ok(Exercise::SecondPerfectClear),
            ..Listing::of_drill(drill)
        };
        let set_up = |(pieces, picture): (u8, &str)| {
            let label = format!("Set up with {}", Counted(pieces.into(), "piece"));
            let help = "A new stack each time, with no outline. Complete the slot, and make a T-spin double.";
            Listing::generated(&label, help, picture, Exercise::SetUp { pieces })
        };
        match self {
            Self::Openers => Listing::of_shipped(Drill::openers(), "All openers").collect(),
            Self::PerfectClears => {
                let endings = (2..).zip(CLEAR_PICTURES).map(clear);
                endings.chain(Drill::perfect_clears().pop().map(second)).collect()
            }
            Self::Spins => (1..)
                .zip(SET_UP_PICTURES)
                .map(set_up)
                .chain(Listing::of_shipped(Drill::spins(), "All spins"))
                .collect(),
            Self::Own => {
                let paths = drills::paths(&cx.home).into_iter();
                let listings = paths.map(|path| Listing::of_file(path, counts, cx)).collect();
                counts.save();
                listings
            }
        }
    }

    /// The tries and successes of all its drills.
    pub(super) fn count(self, counts: &mut DrillCounts, cx: &Context) -> Count {
        let keys: HashSet<String> =
            self.listings(counts, cx).into_iter().map(|it| it.key).collect();
        keys.iter().map(|key| counts.of(key)).fold(Count::default(), Count::plus)
    }
}
