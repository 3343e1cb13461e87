//! The end of a game: the verdict, the figures, a name for the table, and what to do next.

use std::path::PathBuf;

use crate::app::podium::TROPHY;
use crate::app::scores::{NAME_LIMIT, shown};
use crate::audio::Cue;
use crate::gfx::{Canvas, Font, Hue, Ink, Particles, Rect, SCREEN, Style, WIDTH, scatter};
use crate::input::{Event, InPlay, Nav, Phase};
use crate::sim::Marks;
use crate::store::{Collection, Score, TOP, Value, tables};
use crate::ui::{self, Item, Menu, MenuEvent, NameEntry, NameEvent, ROW};
use crate::views::preferences::NAMES;
use crate::views::{Context, Outcome, Verdict};

/// The last position shows for this long, which also swallows the last hurried presses.
const LINGER: u32 = 80;
const CONFETTI_TICKS: u32 = 150;
const PANEL_WIDTH: i32 = 440;
const FACT_ROW: i32 = 14;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ResultChoice {
    NextRound,
    Again,
    Watch,
    Review,
    Undo,
    Leave,
}

impl ResultChoice {
    pub(super) fn offered(has_next_round: bool, has_review: bool) -> Vec<Item<Self>> {
        let first = if has_next_round {
            (Self::NextRound, "Next game")
        } else {
            (Self::Again, "Play again")
        };
        [first, (Self::Watch, "Watch the replay")]
            .into_iter()
            .chain(has_review.then_some((Self::Review, "Review with the coach")))
            .chain([(Self::Undo, "Undo the last move"), (Self::Leave, "Leave")])
            .map(|(choice, label)| Item::button(choice, label))
            .collect()
    }
}

/// Where a score stands in its table.
pub(super) struct Standing {
    /// From 0.
    rank: usize,
    /// The best result before this game.
    leader: Option<Score>,
}

/// Ranks the scores of a game that is not filed yet.
pub(super) fn place(game: &str, outcome: &Outcome, cx: &Context) -> Vec<Standing> {
    let replays =
        if outcome.scores.is_empty() { Vec::new() } else { cx.archive.list(Collection::Replays) };
    let tables = tables(&replays);
    let standing = |score: &Score| {
        let table = tables.get(&(game, score.table.as_str())).map_or(&[][..], Vec::as_slice);
        let ahead = table.iter().filter(|other| other.score.rank(score).is_le()).count();
        let rivals =
            outcome.scores.iter().filter(|it| it.table == score.table && it.rank(score).is_lt());
        Standing { rank: ahead + rivals.count(), leader: table.first().map(|it| it.score.clone()) }
    };
    outcome.scores.iter().map(standing).collect()
}

pub(super) struct Results {
    outcome: Outcome,
    standings: Vec<Standing>,
    /// One line on the score tables.
    remark: String,
    replay: PathBuf,
    menu: Menu<ResultChoice>,
    area: Rect,
    /// The index of the score that is being signed.
    naming: Option<(usize, NameEntry)>,
    age: u32,
    confetti: Particles,
}

impl Results {
    pub(super) fn new(
        outcome: Outcome,
        standings: Vec<Standing>,
        marks: Marks,
        replay: PathBuf,
        choices: Vec<Item<ResultChoice>>,
    ) -> Self {
        let body = (outcome.facts.len() as i32 * FACT_ROW).max(choices.len() as i32 * ROW);
        let chart = if outcome.chart.is_some() { 92 } else { 0 };
        let area = SCREEN.centred(PANEL_WIDTH, 80 + body + chart).moved(0, -8);
        let list = Rect::new(area.mid_x() + 24, area.y + 68, PANEL_WIDTH / 2 - 40, 5 * ROW);
        Self {
            remark: remark(&outcome.scores, &standings, marks),
            menu: Menu::new(list, choices),
            outcome,
            standings,
            replay,
            area,
            naming: None,
            age: 0,
            confetti: Particles::default(),
        }
    }

    pub(super) fn name(&self) -> &'static str {
        match self.naming {
            _ if self.age < LINGER => "ending",
            Some(_) => "name",
            None => "result",
        }
    }

    pub(super) fn is_naming(&self) -> bool {
        self.naming.is_some()
    }

    pub(super) fn is_still(&self) -> bool {
        self.age > LINGER + CONFETTI_TICKS && self.confetti.is_empty()
    }

    fn is_record(&self) -> bool {
        self.standings.iter().any(|standing| standing.rank == 0)
    }

    fn is_festive(&self) -> bool {
        self.outcome.verdict == Verdict::Won || self.is_record()
    }

    pub(super) fn tick(&mut self, cx: &mut Context) {
        self.age = self.age.saturating_add(1);
        if self.age == 1 {
            cx.cue(match self.outcome.verdict {
                Verdict::Won => Cue::Win,
                Verdict::Lost => Cue::GameOver,
                Verdict::Drawn => Cue::Draw,
            });
        } else if self.age == LINGER {
            self.ask_name(0, cx);
            if self.is_record() {
                cx.cue(Cue::NewBest);
            }
        }
        let start = if self.outcome.verdict == Verdict::Won { 0 } else { LINGER };
        let showering = (start..LINGER + CONFETTI_TICKS).contains(&self.age);
        if self.is_festive() && showering && self.age.is_multiple_of(12) && !cx.is_calm() {
            let (x, y) = (40 + scatter(self.age, 1, WIDTH - 80), 30 + scatter(self.age, 2, 120));
            let hue = Hue::ALL[scatter(self.age, 3, 8) as usize];
            self.confetti.burst(Rect::new(x, y, 2, 2), hue, 44, 3);
        }
        self.confetti.tick();
    }

    /// Opens the dialog for the next score that made its table, if there is one.
    fn ask_name(&mut self, from: usize, cx: &mut Context) {
        let placed = (from..self.standings.len()).find(|&index| self.standings[index].rank < TOP);
        self.naming = placed.map(|index| {
            let (score, rank) = (&self.outcome.scores[index], self.standings[index].rank + 1);
            let title = if rank == 1 { "A new best!" } else { "Top ten!" };
            let question =
                format!("{} is number {rank} in {}. Who played?", shown(score), score.table);
            let mut entry = NameEntry::new(title, &question, &score.name, NAME_LIMIT);
            entry.listen();
            cx.devices.stop_repeat();
            (index, entry)
        });
    }

    fn sign(&mut self, index: usize, name: String, cx: &mut Context) {
        let score = &self.outcome.scores[index];
        if !name.is_empty() && name != score.name {
            cx.settings.set(&NAMES[usize::from(score.seat) % 2], Value::Text(name.clone()));
            cx.archive.amend(self.replay.clone(), move |card| {
                if let Some(score) = card.scores.get_mut(index) {
                    score.name = name;
                }
            });
        }
    }

    pub(super) fn input(&mut self, event: &Event, cx: &mut Context) -> Option<ResultChoice> {
        if let Some((index, entry)) = &mut self.naming {
            let index = *index;
            match cx.name_entry(entry, event)? {
                NameEvent::Done(name) => self.sign(index, name, cx),
                NameEvent::Cancelled => {}
                NameEvent::Moved | NameEvent::Typed => return None,
            }
            self.ask_name(index + 1, cx);
            return None;
        }
        let shortcut = match cx.action(event) {
            Some((InPlay::Undo, Phase::Down)) => Some(ResultChoice::Undo),
            Some((InPlay::Restart, Phase::Down)) => Some(ResultChoice::Again),
            _ => None,
        };
        if self.age < LINGER {
            return shortcut;
        }
        match cx.menu(&mut self.menu, event) {
            Some(MenuEvent::Chosen(choice)) => Some(choice),
            Some(MenuEvent::Back) => Some(ResultChoice::Leave),
            Some(_) => None,
            None => shortcut,
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, hue: Hue, cx: &Context) {
        let mut hints = cx.hints();
        if let Some((_, entry)) = &self.naming {
            entry.draw(canvas, hue, hints);
        } else if self.age < LINGER {
            hints.add(InPlay::Undo, "Undo").add(InPlay::Restart, "Play again").draw(canvas);
        } else {
            self.draw_panel(canvas, hue);
            hints.group(&[Nav::Up, Nav::Down], "Move").add(Nav::Accept, "Choose");
            hints.add(Nav::Back, "Leave").draw(canvas);
        }
        canvas.clipped(Rect { h: ui::HINT_BAR.y, ..SCREEN }, |canvas| self.confetti.draw(canvas));
    }

    fn draw_panel(&self, canvas: &mut Canvas, hue: Hue) {
        let area = self.area;
        ui::dim(canvas);
        ui::panel(canvas, area);
        let tone = match self.outcome.verdict {
            Verdict::Won => Hue::Yellow,
            Verdict::Lost => hue,
            Verdict::Drawn => Hue::Stone,
        };
        let head = Rect::new(area.x + 2, area.y + 2, area.w - 4, 56);
        canvas.gradient(head, &[Ink::HAZE, Ink::DUSK, Ink::PANEL]);
        canvas.hline(head.x + 12, head.bottom() + 1, head.w - 24, Ink::HAZE);
        let headline =
            Font::Title.ink(tone.light()).shadow(tone.dark()).centred().within(area.w - 24);
        let end = canvas.text(area.mid_x(), area.y + 16, &self.outcome.headline, headline);
        if self.is_festive() && end + 40 < area.right() {
            canvas.sprite(end + 10, area.y + 14, &TROPHY, Hue::Yellow);
            canvas.sprite(
                2 * area.mid_x() - end - 10 - TROPHY.width(),
                area.y + 14,
                &TROPHY,
                Hue::Yellow,
            );
        }
        let remark = if self.is_record() { Style::ACCENT } else { Style::MUTED };
        canvas.text(area.mid_x(), area.y + 43, &self.remark, remark.centred().within(area.w - 24));
        for ((label, value), row) in self.outcome.facts.iter().zip(0..) {
            let y = area.y + 72 + row * FACT_ROW;
            let end = canvas.text(area.x + 16, y, label, Style::MUTED);
            let right = area.mid_x() + 4;
            let width = Font::Body.width(value);
            canvas.dither(Rect::new(end + 3, y + 6, right - width - end - 7, 1), Ink::HAZE, 8);
            canvas.text(right, y, value, Style::TEXT.right().within(right - end - 6));
        }
        self.menu.draw(canvas, hue);
        if let Some(chart) = &self.outcome.chart {
            chart.draw(canvas, Rect::new(area.x + 16, area.bottom() - 94, area.w - 32, 82), hue);
        }
    }
}

fn remark(scores: &[Score], standings: &[Standing], marks: Marks) -> String {
    let best = scores.iter().zip(standings).min_by_key(|(_, standing)| standing.rank);
    match best.map(|(score, standing)| (&score.table, standing.rank, &standing.leader)) {
        None if marks.assisted => "Played with hints, so it stays off the score tables".to_owned(),
        None if marks.rewound => "Rewound, so it stays off the score tables".to_owned(),
        None => "The replay is kept".to_owned(),
        Some((table, 0, Some(old))) => format!("★ The best in {table}, beating {} ★", shown(old)),
        Some((table, 0, None)) => format!("★ The first result in {table} ★"),
        Some((table, rank, Some(leader))) if rank >= TOP => {
            format!("The best in {table} is {}, by {}", shown(leader), leader.name)
        }
        Some((table, rank, _)) => format!("Number {} in {table}", rank + 1),
    }
}
