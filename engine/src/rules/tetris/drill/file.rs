//! A drill as a text file: a few keys, and then a picture for each way to do each step.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Aim, Alternative, Alternatives, Drill, Goal, Task, picture};
use crate::rules::tetris::{Board, PieceSet, Spin, Stack, Tetromino, Tint, WIDTH};
use crate::sim::{
    BadValue, Line, LineError, LineFormat, excerpt, nearest, quote, read_free_text, split_word,
    strip_comment, unquote,
};

const FORMAT: LineFormat = LineFormat { kind: "drill", noun: "drill", latest: 2 };
/// It has no `or` lines. A drill that needs none is written in it, so older releases can read it.
const VERSION_1: LineFormat = LineFormat { latest: 1, ..FORMAT };
const KEYS: [&str; 5] = ["name", "about", "queue", "step", "or"];
const BUILD: &str = "build";
const PERFECT_CLEAR: &str = "perfect clear";
const DIG: &str = "dig";

/// A `step` or `or` line, and the rows under it from the top.
struct DrawnStep<'a> {
    line: Line<'a>,
    /// Counted from 0.
    step: usize,
    goal: &'a str,
    rows: Vec<(Line<'a>, Vec<Option<Tint>>)>,
}

fn single_spaced(text: &str) -> String {
    let words = text.split(|mark: char| mark.is_whitespace() || mark.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

impl FromStr for Drill {
    type Err = LineError;

    /// Without a `name` line the name is empty.
    fn from_str(text: &str) -> Result<Self, LineError> {
        let (version, lines) = FORMAT.open(text)?;
        let lines: Vec<Line<'_>> = lines.collect();
        let (mut drill, mut steps) = (Self::default(), Vec::<DrawnStep<'_>>::new());
        for (index, &line) in lines.iter().enumerate() {
            let neighbours =
                [index.wrapping_sub(1), index + 1].map(|at| lines.get(at).map_or("", |it| it.text));
            let content = match steps.is_empty() && !line.text.contains(['.', '_']) {
                true => line.content(),
                false => picture::strip_comment(line.text, neighbours),
            };
            let (key, value) = split_word(content);
            let key = key.trim_end_matches(':');
            match (picture::row(content), steps.last_mut()) {
                _ if content.is_empty() => {}
                (Some(cells), Some(step)) => {
                    step.rows.push((Line { text: content, ..line }, cells))
                }
                (Some(_), None) => {
                    return Err(line.error("a picture needs a \"step\" line above it"));
                }
                (None, last) if key.eq_ignore_ascii_case("step") => {
                    let step = last.map_or(0, |last| last.step + 1);
                    steps.push(DrawnStep { line, step, goal: value, rows: vec![] })
                }
                (None, last) if key.eq_ignore_ascii_case("or") => {
                    let step = last.map(|last| last.step);
                    let Some(first) = steps.iter().find(|it| Some(it.step) == step) else {
                        return Err(line.error("an \"or\" needs a \"step\" line above it"));
                    };
                    if version == 1 {
                        let cause = format!("an \"or\" needs \"{FORMAT}\" as the first line");
                        return Err(line.error(cause));
                    }
                    let goal = if value.is_empty() { first.goal } else { value };
                    steps.push(DrawnStep { line, step: first.step, goal, rows: vec![] })
                }
                (None, _) => drill.set(key, line.text).map_err(|cause| line.error(cause))?,
            }
        }
        steps.iter().try_for_each(|step| drill.add_step(step))?;
        let last = lines.last().map_or(1, |line| line.number);
        if steps.is_empty() {
            Err(LineError::at(last, "a drill needs a \"step\" line"))
        } else {
            Ok(drill)
        }
    }
}

impl Drill {
    fn set(&mut self, key: &str, line: &str) -> Result<(), BadValue> {
        let text = |limit: usize| read_free_text(split_word(line).1, limit);
        match key.to_ascii_lowercase().as_str() {
            "name" => {
                self.name = single_spaced(&text(Self::MAX_NAME)?);
                if self.name.chars().count() > Self::MAX_NAME {
                    return Err(BadValue::new(format_args!(
                        "a name has at most {} characters",
                        Self::MAX_NAME
                    )));
                }
            }
            "about" => self.about = single_spaced(&format!("{} {}", self.about, text(usize::MAX)?)),
            "queue" => {
                let ids = PieceSet::standard()
                    .read_queue(split_word(strip_comment(line)).1)
                    .map_err(BadValue::new)?;
                self.queue = ids.iter().map(|id| Tetromino::ALL[usize::from(id.0)]).collect();
            }
            _ => {
                let advice =
                    match (nearest(key, KEYS), key.chars().find(|&it| picture::cell(it).is_none()))
                    {
                        (Some(key), _) => format!("did you mean {key:?}?"),
                        (None, Some(mark)) if key.contains(['.', '_', '#']) => {
                            format!("a picture cannot hold {mark:?}, only IOTSZJL, X and dots")
                        }
                        _ => format!("the keys are {}", KEYS.join(", ")),
                    };
                return Err(BadValue::new(format_args!(
                    "{:?} is neither a key nor a row; {advice}",
                    excerpt(key)
                )));
            }
        }
        Ok(())
    }

    /// Adds a picture for each well that it is drawn on. The first picture's blocks are the start.
    fn add_step(&mut self, step: &DrawnStep<'_>) -> Result<(), LineError> {
        let fail = |cause: &dyn Display| step.line.error(cause);
        if step.step == Alternatives::MAX_STEPS {
            return Err(fail(&format_args!("a drill has at most {} steps", step.step)));
        }
        let picture = step.picture()?;
        if self.alternatives.is_empty() {
            self.start = Stack::of_blocks(picture.blocks().filter(|it| it.2 == Tint::Grey));
        }
        let wells = self.wells_before(step.step);
        if wells.is_empty() {
            return Err(fail(&"no step can follow a perfect clear or a dig"));
        }
        let wells = wells_under(&picture, wells)
            .ok_or_else(|| fail(&"this picture fits no well that the step before can leave"))?;
        for well in wells {
            let shape = step.shape(&picture, &well)?;
            let task = read_task(step, shape, &Stack::grey(&well)).map_err(|cause| fail(&cause))?;
            self.alternatives.insert(Alternative { step: step.step, well, task });
            if self.alternatives.len() > Alternatives::MAX {
                let most = Alternatives::MAX;
                return Err(fail(&format_args!("a drill has at most {most} alternatives in all")));
            }
        }
        Ok(())
    }

    /// The different wells that a step can start from.
    fn wells_before(&self, step: usize) -> Vec<Board> {
        let Some(before) = step.checked_sub(1) else { return vec![*self.start.board()] };
        let mut wells = Vec::new();
        for well in self.alternatives.of_step(before).flat_map(|it| self.alternatives[it].leaves())
        {
            if !wells.contains(&well) {
                wells.push(well);
            }
        }
        wells
    }
}

/// The wells that a picture is drawn on.
fn wells_under(picture: &Stack, wells: Vec<Board>) -> Option<Vec<Board>> {
    let blocks = || picture.blocks().filter(|it| it.2 == Tint::Grey);
    let fits = |well: &Board| {
        picture.blocks().all(|(x, y, tint)| well.is_blocked(x, y) == (tint == Tint::Grey))
    };
    let is_shown = |well: &Board| {
        blocks().all(|(x, y, _)| well.is_blocked(x, y))
            && well.rows().iter().zip(picture.board().rows()).all(|(row, drawn)| row & !drawn == 0)
    };
    // From the closest match: all its blocks as X, some left out, some in their pieces' letters.
    // A lone well is taken in any case, so that a fault is named by its row.
    let tests: [&dyn Fn(&Board) -> bool; 4] =
        [&|well| fits(well) && is_shown(well), &fits, &is_shown, &|_| wells.len() == 1];
    let matches = tests.map(|test| Vec::from_iter(wells.iter().copied().filter(test)));
    matches.into_iter().find(|wells| !wells.is_empty())
}

impl DrawnStep<'_> {
    fn picture(&self) -> Result<Stack, LineError> {
        if self.rows.len() > Drill::MAX_ROWS as usize {
            let most = Drill::MAX_ROWS;
            return Err(self.line.error(format_args!("a picture has at most {most} rows")));
        }
        let mut picture = Stack::default();
        for ((line, cells), y) in self.rows.iter().rev().zip(0..) {
            if cells.len() != WIDTH as usize {
                let advice = if line.text.contains(' ') { "; draw every gap as a dot" } else { "" };
                let cause =
                    format!("this row has {} cells, but the well has {WIDTH}{advice}", cells.len());
                return Err(line.error(cause));
            }
            (0..).zip(cells).for_each(|(x, &cell)| picture.set(x, y, cell));
        }
        Ok(picture)
    }

    /// The cells that its picture adds to a well.
    fn shape(&self, picture: &Stack, well: &Board) -> Result<Stack, LineError> {
        let added = picture.blocks().filter(|&(x, y, _)| !well.is_blocked(x, y));
        let Some((x, y, _)) = added.clone().find(|it| it.2 == Tint::Grey) else {
            return Ok(Stack::of_blocks(added));
        };
        let (line, _) = self.rows[self.rows.len() - 1 - y as usize];
        Err(line.error(format_args!("the earlier steps leave no block in column {}", x + 1)))
    }
}

fn read_task(step: &DrawnStep<'_>, shape: Stack, well: &Stack) -> Result<Task, String> {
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
    if named.is_none() && !is_clear && !wanted.is_empty() && wanted != BUILD {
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
        let alternatives = &self.alternatives;
        let format =
            if alternatives.len() > alternatives.step_count() { FORMAT } else { VERSION_1 };
        writeln!(f, "{format}\nname {}", quote(&self.name))?;
        if !self.about.is_empty() {
            writeln!(f, "about {}", quote(&self.about))?;
        }
        if !self.queue.is_empty() {
            writeln!(f, "queue {}", self.queue.iter().map(|it| it.name()).collect::<String>())?;
        }
        for (index, Alternative { step, well, task }) in alternatives.iter().enumerate() {
            let is_first = index == 0 || alternatives[index - 1].step != *step;
            let key = if is_first { "step" } else { "or" };
            match task.aim {
                Aim::Shape(None) if is_first => writeln!(f, "\n{key}"),
                Aim::Shape(None) => writeln!(f, "\n{key} {BUILD}"),
                Aim::Shape(Some(goal)) | Aim::Spin { goal, .. } => writeln!(f, "\n{key} {goal}"),
                Aim::PerfectClear { .. } => writeln!(f, "\n{key} {PERFECT_CLEAR}"),
                Aim::Dig { .. } => writeln!(f, "\n{key} {DIG}"),
            }?;
            if let Aim::PerfectClear { lines } = task.aim {
                (well.height()..lines as i8).try_for_each(|_| writeln!(f, ".........."))?;
            }
            let picture =
                Stack::of_blocks(Stack::grey(well).blocks().chain(task.shape.blocks())).to_string();
            writeln!(f, "{}", picture.replace('#', "X").replace('/', "\n"))?;
        }
        Ok(())
    }
}
