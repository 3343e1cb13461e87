//! A drill as a text file: a few keys, and then a picture for each step.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Aim, Drill, Goal, Task};
use crate::rules::tetris::{PieceSet, Spin, Stack, Tetromino, Tint, WIDTH};
use crate::sim::{excerpt, nearest, quote, split_word, strip_comment, unquote};

const VERSION: u32 = 1;
const KEYS: [&str; 4] = ["name", "about", "queue", "step"];
const PERFECT_CLEAR: &str = "perfect clear";
const DIG: &str = "dig";

/// What is wrong with a drill's file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub(crate) struct DrillFileError {
    line: usize,
    cause: String,
}

fn at(line: usize, cause: impl Display) -> DrillFileError {
    DrillFileError { line, cause: cause.to_string() }
}

/// A `step` line, and the rows under it from the top.
struct Step<'a> {
    line: usize,
    goal: &'a str,
    rows: Vec<(usize, Vec<Option<Tint>>)>,
}

/// What a mark stands for, if it is one of a picture's.
fn cell(mark: char) -> Option<Option<Tint>> {
    match mark.to_ascii_uppercase() {
        '.' | '_' => Some(None),
        'X' | 'G' | '#' => Some(Some(Tint::Grey)),
        letter => letter.to_string().parse().ok().map(|kind: Tetromino| Some(kind.tint())),
    }
}

/// A line without its comment. `#` is a block too, so a line that starts with one is a comment
/// only if it does not look like a row.
fn content(line: &str) -> &str {
    let (line, first_word) = (line.trim(), split_word(line).0);
    let strays = first_word.chars().filter(|&mark| cell(mark).is_none()).count();
    let is_ruler = line.chars().all(|mark| mark == '#' || mark.is_whitespace());
    let is_drawn = first_word.len().abs_diff(WIDTH as usize) <= 2
        && strays <= 1
        && first_word.chars().any(|mark| mark != '#');
    match row(line) {
        Some(cells) if cells.len() == WIDTH as usize && !is_ruler => line,
        _ if is_drawn && line.starts_with('#') => first_word,
        _ => strip_comment(line),
    }
}

/// The cells on a line, if it has nothing else. Spaces between them do not count.
fn row(line: &str) -> Option<Vec<Option<Tint>>> {
    line.chars().filter(|mark| !mark.is_whitespace()).map(cell).collect()
}

fn single_spaced(text: &str) -> String {
    let words = text.split(|mark: char| mark.is_whitespace() || mark.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn check_version(line: &str) -> Result<(), String> {
    let words: Vec<String> = line.split_whitespace().map(str::to_lowercase).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["blockparty", "drill", version] => match version.parse() {
            Ok(VERSION) => Ok(()),
            _ => Err(format!(
                "this drill has version {version:.8}; this Block Party reads version {VERSION}"
            )),
        },
        _ => Err(format!("not a drill: it must start with \"blockparty drill {VERSION}\"")),
    }
}

impl FromStr for Drill {
    type Err = DrillFileError;

    /// Without a `name` line the name is empty.
    fn from_str(text: &str) -> Result<Self, DrillFileError> {
        let mut lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let first = lines.find(|(_, line)| !strip_comment(line).is_empty());
        let (mut last, first) = first.unwrap_or((1, ""));
        check_version(strip_comment(first)).map_err(|cause| at(last, cause))?;
        let (mut drill, mut steps) = (Self::default(), Vec::<Step<'_>>::new());
        for (line, text) in lines {
            last = line;
            let (key, value) = split_word(content(text));
            let key = key.trim_end_matches(':');
            match (row(content(text)), steps.last_mut()) {
                _ if content(text).is_empty() => {}
                (Some(cells), Some(step)) => step.rows.push((line, cells)),
                (Some(_), None) => {
                    return Err(at(line, "a picture needs a \"step\" line above it"));
                }
                (None, _) if key.eq_ignore_ascii_case("step") => {
                    steps.push(Step { line, goal: value, rows: vec![] })
                }
                (None, _) => drill.set(key, value).map_err(|cause| at(line, cause))?,
            }
        }
        let mut well = Stack::default();
        for step in &steps {
            let task = drill.read_step(step, &mut well)?;
            well = task.built_on(&well);
            drill.tasks.push(task);
        }
        if steps.is_empty() { Err(at(last, "a drill needs a \"step\" line")) } else { Ok(drill) }
    }
}

impl Drill {
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        match key.to_ascii_lowercase().as_str() {
            "name" => {
                self.name = single_spaced(&unquote(value)?);
                if self.name.chars().count() > Self::MAX_NAME {
                    return Err(format!("a name has at most {} characters", Self::MAX_NAME));
                }
            }
            "about" => self.about = single_spaced(&format!("{} {}", self.about, unquote(value)?)),
            "queue" => {
                let ids = PieceSet::standard().read_queue(value).map_err(|it| it.to_string())?;
                self.queue = ids.iter().map(|id| Tetromino::ALL[usize::from(id.0)]).collect();
            }
            _ => {
                let advice = match (nearest(key, KEYS), key.chars().find(|&it| cell(it).is_none()))
                {
                    (Some(key), _) => format!("did you mean {key:?}?"),
                    (None, Some(mark)) if key.contains(['.', '_']) => {
                        format!("a picture cannot hold {mark:?}, only IOTSZJL, X and dots")
                    }
                    _ => format!("the keys are {}", KEYS.join(", ")),
                };
                return Err(format!("{:?} is neither a key nor a row; {advice}", excerpt(key)));
            }
        }
        Ok(())
    }

    /// `well` is what the earlier steps leave. The first step's blocks make it.
    fn read_step(&mut self, step: &Step<'_>, well: &mut Stack) -> Result<Task, DrillFileError> {
        let fail = |cause: &dyn Display| at(step.line, cause);
        if self.tasks.len() == Self::MAX_TASKS {
            return Err(fail(&format_args!("a drill has at most {} steps", Self::MAX_TASKS)));
        } else if self.tasks.last().is_some_and(|task| !matches!(task.aim, Aim::Shape(_))) {
            return Err(fail(&"no step can follow a perfect clear or a dig"));
        } else if step.rows.len() > Self::MAX_ROWS as usize {
            return Err(fail(&format_args!("a picture has at most {} rows", Self::MAX_ROWS)));
        }
        let mut shape = Stack::default();
        for ((line, cells), y) in step.rows.iter().rev().zip(0..) {
            if cells.len() != WIDTH as usize {
                let cause = format!("this row has {} cells, but the well has {WIDTH}", cells.len());
                return Err(at(*line, cause));
            }
            for (x, &cell) in (0..).zip(cells) {
                match cell {
                    _ if well.board().is_blocked(x, y) => {}
                    Some(Tint::Grey) if self.tasks.is_empty() => well.set(x, y, cell),
                    Some(Tint::Grey) => {
                        let cause = format!("the earlier steps leave no block in column {}", x + 1);
                        return Err(at(*line, cause));
                    }
                    _ => shape.set(x, y, cell),
                }
            }
        }
        if self.tasks.is_empty() {
            self.start = *well;
        }
        read_task(step, shape, well).map_err(|cause| fail(&cause))
    }
}

fn read_task(step: &Step<'_>, shape: Stack, well: &Stack) -> Result<Task, String> {
    let goal = step.goal;
    let plain = |text: &str| text.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
    let (wanted, is_drawn) = (plain(&unquote(goal)?), !shape.board().is_empty());
    let is_clear = wanted == plain(PERFECT_CLEAR);
    if { *well.board() }.clear().count() > 0 {
        return Err("a row of the picture is full before any piece is placed".to_owned());
    } else if is_clear && !is_drawn {
        // From an empty well, two lines are the rare case.
        let is_bare = step.rows.is_empty() && well.board().is_empty();
        let least = if is_bare { 4 } else { step.rows.len() };
        let lines = Task::clear_heights(well.board()).find(|&it| usize::from(it) >= least);
        let task = lines.map(|lines| Task::without_shape(Aim::PerfectClear { lines }));
        return task
            .ok_or_else(|| "no perfect clear of up to 6 rows and 10 pieces fits".to_owned());
    } else if wanted == DIG {
        let rows = well.board().height() as u8;
        let task = (rows > 0 && !is_drawn).then(|| Task::without_shape(Aim::Dig { rows }));
        return task.ok_or_else(|| "a dig needs blocks drawn as X, and no pieces".to_owned());
    }
    let named = Goal::all().find(|goal| plain(&goal.to_string()) == wanted);
    let task = Task { shape, aim: Aim::Shape(named) };
    let uneven = Tetromino::ALL.iter().find(|&&kind| !task.cells_of(kind).is_multiple_of(4));
    if named.is_none() && !is_clear && !wanted.is_empty() {
        let examples =
            format!("tetris, T-spin double, mini T-spin single, {PERFECT_CLEAR} or {DIG}");
        Err(format!("{:?} is no goal, such as {examples}", excerpt(goal)))
    } else if !is_drawn {
        Err("this step has no piece to place: draw one under it, with its letter".to_owned())
    } else if let Some(&kind) = uneven {
        Err(format!("this step has {} new cells of {kind}, but a piece has 4", task.cells_of(kind)))
    } else if named.is_some_and(|it| it.spin != Spin::None) && task.cells_of(Tetromino::T) == 0 {
        Err("a T-spin needs a T in the picture".to_owned())
    } else if is_clear && !task.built_on(well).board().is_empty() {
        Err("this picture leaves blocks in the well, so it is no perfect clear".to_owned())
    } else {
        Ok(task)
    }
}

impl Display for Drill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "blockparty drill {VERSION}\nname {}", quote(&self.name))?;
        if !self.about.is_empty() {
            writeln!(f, "about {}", quote(&self.about))?;
        }
        if !self.queue.is_empty() {
            writeln!(f, "queue {}", self.queue.iter().map(|it| it.name()).collect::<String>())?;
        }
        for (well, task) in self.steps() {
            match task.aim {
                Aim::Shape(None) => writeln!(f, "\nstep"),
                Aim::Shape(Some(goal)) | Aim::Spin { goal, .. } => writeln!(f, "\nstep {goal}"),
                Aim::PerfectClear { .. } => writeln!(f, "\nstep {PERFECT_CLEAR}"),
                Aim::Dig { .. } => writeln!(f, "\nstep {DIG}"),
            }?;
            if let Aim::PerfectClear { lines } = task.aim {
                (well.board().height()..lines as i8).try_for_each(|_| writeln!(f, ".........."))?;
            }
            let grey = well.blocks().map(|(x, y, _)| (x, y, Tint::Grey));
            let picture = Stack::of_blocks(grey.chain(task.shape.blocks())).to_string();
            writeln!(f, "{}", picture.replace('#', "X").replace('/', "\n"))?;
        }
        Ok(())
    }
}
