//! 2048 in the window: a billboard at a rooftop party.

mod attract;
mod draw;
mod lessons;
mod play;
mod results;
mod screens;
mod setup;

use std::collections::VecDeque;

use self::play::effects::{Effects, Remark};
use super::review::{self, Reviewed};
use super::{
    Attract, Context, Flow, Launch, Lesson, Outcome, Play, Role, Row, Screen, Summary, View,
};
use crate::audio::{Cue, Tune};
use crate::bots::thinker::Thinker;
use crate::bots::twenty48::{Reviewer, cpu_move, hint};
use crate::gfx::{Canvas, Hue, Rect};
use crate::input::{self, Anywhere, InPlay, Input, Key, Phase, Sharing, Source, controls};
use crate::rules::twenty48::{Direction, Event, Game, Options, Players, Refusal, WrongMove};
use crate::sim::{Rejected, Seat, Timeline};
use crate::store::Setting;
use crate::ui::Hints;

/// The CPU waits this long at normal speed, so that the move before its own can be seen.
const CPU_PAUSE: u32 = 28;
/// How many moves a person can make ahead while the CPU is to move.
const MOVES_AHEAD: usize = 32;

controls! {
    pub(crate) enum Action("2048", "2048") {
        Left("left", "Slide left") keys[Left, A] pad[Left];
        Right("right", "Slide right") keys[Right, D] pad[Right];
        Up("up", "Slide up") keys[Up, W] pad[Up];
        Down("down", "Slide down") keys[Down, S] pad[Down];
        Hint("hint", "Hint") keys[H] pad[North];
    }
}

/// Finds the CPU's move on its turn, and a hint on a person's.
type Adviser = Thinker<Game, Option<Direction>>;

pub(crate) struct Twenty48View {
    effects: Effects,
    /// Started by the first question.
    adviser: Option<Adviser>,
    /// Ticks since the CPU's turn began.
    cpu_waited: u32,
    moves_ahead: VecDeque<Direction>,
    /// It waits for the person's turn, and then for the adviser.
    wants_hint: bool,
    /// The score to beat in a solo game.
    best: Option<u64>,
}

impl Twenty48View {
    fn ask_adviser(&mut self, game: &Game) {
        let advise = |game: Game| match game.options().players.cpu_at(game.turn()) {
            Some(level) => cpu_move(&game, level),
            None => hint(&game),
        };
        let adviser = self.adviser.get_or_insert_with(|| Thinker::spawn(advise));
        if !adviser.is_thinking() {
            adviser.ask(game.clone());
        }
    }

    fn advice(&mut self, cx: &Context) -> Option<Direction> {
        self.adviser.as_mut()?.answer(cx.headless)?
    }

    fn forget_advice(&mut self) {
        self.adviser.iter_mut().for_each(Adviser::forget);
        self.cpu_waited = 0;
    }

    fn slide(&mut self, seat: Seat, direction: Direction, play: &mut Play<'_, Game>) {
        let remark = match play.apply(seat, direction) {
            Err(Rejected::Refused(Refusal::WrongMove(direction))) => Remark::WrongMove(direction),
            Err(Rejected::Refused(Refusal::OutOfTurn(_))) => Remark::OutOfTurn,
            _ => return,
        };
        self.effects.warn(seat, remark, play.cx);
    }

    fn give_hint(&mut self, play: &mut Play<'_, Game>) {
        self.ask_adviser(play.state());
        if let Some(direction) = self.advice(play.cx) {
            self.wants_hint = false;
            play.mark_assisted();
            play.cx.cue(Cue::Hint);
            self.effects.show_hint(direction);
        }
    }

    fn play_cpu(&mut self, play: &mut Play<'_, Game>) {
        self.ask_adviser(play.state());
        self.cpu_waited += 1;
        let is_patient = self.cpu_waited < play.cx.duration(CPU_PAUSE) || self.effects.has_banner();
        if (!is_patient || !self.moves_ahead.is_empty())
            && let Some(direction) = self.advice(play.cx)
        {
            self.slide(play.state().turn(), direction, play);
        }
    }
}

fn is_cpus_turn(game: &Game) -> bool {
    game.options().players.cpu_at(game.turn()).is_some()
}

/// Whether a key is pressed on the way to something else, such as another window.
fn is_modifier(source: Source) -> bool {
    let Source::Key(key) = source else { return false };
    [&Key::CTRL[..], &Key::ALT, &[Key::LeftShift, Key::RightShift]]
        .iter()
        .any(|it| it.contains(&key))
}

impl View for Twenty48View {
    type Rules = Game;
    type Action = Action;
    type Extras = ();

    const TITLE: &'static str = "2048";
    const TAGLINE: &'static str = "One board, two players";
    const HUE: Hue = Hue::Orange;
    const TUNE: Tune = Tune::Twenty48;
    const LESSONS: &'static [Lesson] = lessons::LESSONS;
    const SETTINGS: &'static [&'static Setting] = setup::SETTINGS;
    const REVIEW: Option<fn(Timeline<Game>) -> Box<dyn Screen>> = Some(review::open::<Self>);

    fn setup(cx: &Context) -> Vec<Row> {
        setup::rows(cx)
    }

    fn launch(cx: &mut Context) -> Result<Launch<Self>, String> {
        Ok(Launch::new(setup::options(cx), cx.fresh_seed()))
    }

    fn attract() -> Box<dyn Attract> {
        Box::new(attract::Demo::new())
    }

    fn summary(timeline: &Timeline<Game>) -> Summary {
        results::summary(timeline.state())
    }

    fn sharing(timeline: &Timeline<Game>) -> Sharing {
        match timeline.config().players {
            Players::Two => Sharing::Turns(timeline.state().turn()),
            _ => Sharing::Solo(Seat(0)),
        }
    }

    fn next_round(timeline: &Timeline<Game>) -> Option<Options> {
        // A board with no move would be drawn again and again.
        let outcome = timeline.state().outcome().filter(|_| !timeline.entries().is_empty())?;
        timeline.config().next_game(outcome)
    }

    fn rematch(options: &Options) -> Options {
        Options { series: options.series.restarted(), first: Seat(0), ..*options }
    }

    fn new(timeline: &Timeline<Game>, _: Role<'_, Self>, cx: &mut Context) -> Self {
        Self {
            effects: Effects::default(),
            adviser: None,
            cpu_waited: 0,
            moves_ahead: VecDeque::with_capacity(MOVES_AHEAD),
            wants_hint: false,
            best: results::best_solo_score(timeline.config(), cx),
        }
    }

    fn intercept(&mut self, event: &input::Event, play: &mut Play<'_, Game>) -> Option<Flow> {
        let input::Event::Press(press) = event else { return None };
        let has_meaning = play.cx.action::<Action>(event).is_some()
            || play.cx.action::<InPlay>(event).is_some()
            || play.cx.action::<Anywhere>(event).is_some()
            || input::is_pause(press.source)
            || is_modifier(press.source);
        if press.phase == Phase::Down && !has_meaning {
            let seat = if is_cpus_turn(play.state()) { Seat(0) } else { play.state().turn() };
            self.effects.warn(seat, Remark::NoDirection(press.source), play.cx);
        }
        None
    }

    fn input(&mut self, input: Input<Action>, play: &mut Play<'_, Game>) -> Flow {
        // A held key does not repeat: it would make the other player's move too.
        if input.phase != Phase::Down {
            return Flow::Stay;
        }
        let game = play.state();
        let direction = match input.action {
            Action::Left => Direction::Left,
            Action::Right => Direction::Right,
            Action::Up => Direction::Up,
            Action::Down => Direction::Down,
            Action::Hint => {
                if input.seat == game.turn() || is_cpus_turn(game) {
                    self.wants_hint = true;
                } else {
                    self.effects.warn(input.seat, Remark::OutOfTurn, play.cx);
                }
                return Flow::Stay;
            }
        };
        self.wants_hint = false;
        // Under the forfeit rule, a move made before the CPU's could lose the game unseen.
        let must_wait = is_cpus_turn(game) || !self.moves_ahead.is_empty();
        let can_wait = game.options().wrong_move == WrongMove::Retry;
        if must_wait && can_wait && self.moves_ahead.len() < MOVES_AHEAD {
            self.moves_ahead.push_back(direction);
        } else {
            self.slide(input.seat, direction, play);
        }
        Flow::Stay
    }

    fn resume(&mut self, _: &mut Play<'_, Game>) {
        self.moves_ahead.clear();
    }

    fn update(&mut self, play: &mut Play<'_, Game>) -> Flow {
        if is_cpus_turn(play.state()) {
            self.play_cpu(play);
        } else if let Some(direction) = self.moves_ahead.pop_front() {
            self.slide(Seat(0), direction, play);
        } else if self.wants_hint {
            self.give_hint(play);
        }
        Flow::Stay
    }

    fn react(&mut self, event: &Event, game: &Game, cx: &mut Context) {
        self.forget_advice();
        self.effects.react(event, game, cx);
    }

    fn animate(&mut self, game: &Game, cx: &mut Context) {
        self.effects.tick(game, cx);
    }

    fn resync(&mut self, _: &Timeline<Game>) {
        self.forget_advice();
        self.moves_ahead.clear();
        self.wants_hint = false;
        self.effects.clear();
    }

    fn draw(&self, canvas: &mut Canvas, timeline: &Timeline<Game>, _: &Context) {
        draw::scene::draw(canvas, timeline, &self.effects, self.best);
    }

    fn is_still(&self) -> bool {
        self.effects.is_still()
    }

    fn hints(&self, _: &Game, hints: &mut Hints<'_>) {
        hints.group(&[Action::Left, Action::Up, Action::Down, Action::Right], "Slide");
        hints.add(Action::Hint, "Hint");
    }

    fn pause_items(&self, _: &Game) -> Vec<(Action, &'static str)> {
        vec![(Action::Hint, "Show a hint")]
    }

    fn outcome(&self, timeline: &Timeline<Game>) -> Outcome {
        results::outcome(timeline)
    }
}

impl Reviewed for Twenty48View {
    type Coach = Reviewer;

    const MOVE: &'static str = "Move";

    fn coach(_: &Options) -> Reviewer {
        Reviewer
    }

    fn is_human(options: &Options, seat: Seat) -> bool {
        options.players.cpu_at(seat).is_none()
    }

    fn draw_move(canvas: &mut Canvas, area: Rect, before: &Game, seat: Seat, made: &Direction) {
        results::draw_move(canvas, area, before, seat, *made);
    }
}
