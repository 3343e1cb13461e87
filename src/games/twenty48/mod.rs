//! 2048 in the window: a billboard at a rooftop party.

mod attract;
pub(crate) mod coaching;
mod cpu;
mod draw;
mod game;
mod lessons;
pub(crate) mod party;
mod pictures;
mod play;
pub(crate) mod results;
mod screens;
pub(crate) mod settings;
mod setup;
mod splits;

use std::collections::VecDeque;

use self::coaching::Advice;
use self::play::effects::{Effects, Remark};
use self::play::resign;
use self::play::swipe::Swipe;
pub(crate) use self::setup::GAME;
use crate::app::{Play, Role, View, people_in, review};
use crate::audio::{Cue, Tune};
use crate::bots::twenty48::find_hint;
use crate::gfx::{Canvas, Hue};
use crate::host::Job;
use crate::input::{self, Anywhere, InPlay, Input, Key, Phase, Source, controls};
use crate::rules::twenty48::{Direction, Event, Game, Refusal, WrongMove};
use crate::session::name_of;
use crate::sim::{Rejected, Rules as _, Seat, SeatSet, Timeline};
use crate::ui::{Clipping, Context, Dialog, Flow, Hints, Screen, TouchLayout};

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
        Resign("resign", "Resign") keys[Delete] pad[];
    }
}

pub(crate) struct Twenty48View {
    effects: Effects,
    swipe: Swipe,
    /// The seats of the people at this screen.
    local: SeatSet,
    /// Whether someone plays from another screen, against whom a hint would be unfair.
    has_remote_player: bool,
    resign: Dialog<Option<Seat>>,
    asks_to_resign: bool,
    hint: Job<Option<Direction>>,
    /// Ticks since the CPU's turn began.
    cpu_waited: u32,
    moves_ahead: VecDeque<Direction>,
    /// It waits for the person's turn, and then for the answer.
    wants_hint: bool,
    advice: Advice,
    /// The result to beat in a solo game.
    best: Option<u64>,
}

impl Twenty48View {
    /// The position has changed.
    fn start_turn(&mut self) {
        self.hint.cancel();
        self.cpu_waited = 0;
    }

    /// Who a press at this screen most likely comes from.
    fn local_seat(&self, game: &Game) -> Option<Seat> {
        self.local.iter().min_by_key(|&seat| seat != game.turn())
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
        if !self.hint.is_running() {
            let game = play.state().clone();
            self.hint = Job::start(play.cx.jobs, async move { find_hint(&game).await });
        }
        let direction = play.cx.result(&mut self.hint).flatten();
        self.wants_hint = self.hint.is_running();
        if let Some(direction) = direction {
            play.mark_assisted();
            play.cx.cue(Cue::Hint);
            self.effects.show_hint(direction);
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

    const HUE: Hue = Hue::Orange;
    const TUNE: Tune = Tune::Twenty48;
    const TOUCH_HELP: &'static [(&'static str, &'static str)] = &[
        ("Swipe", "Slides the tiles. Start on the board or anywhere round it."),
        ("Hint", "Shows a good move."),
        ("Pause", "Opens the menu, where you can resign."),
    ];
    const REVIEW: Option<fn(Timeline<Game>) -> Box<dyn Screen>> = Some(review::open::<Self>);

    fn new(timeline: &Timeline<Game>, role: Role<'_, Game>, cx: &mut Context) -> Self {
        let (advice, local) = match role {
            Role::Live(advice, seats) => (advice.clone(), seats),
            Role::Replay => Default::default(),
        };
        Self {
            effects: Effects::default(),
            swipe: Swipe::default(),
            local,
            has_remote_player: local.iter().count() < people_in::<Game>(timeline.config()),
            resign: resign::question(timeline, local),
            asks_to_resign: false,
            hint: Job::default(),
            cpu_waited: 0,
            moves_ahead: VecDeque::with_capacity(MOVES_AHEAD),
            wants_hint: false,
            advice,
            best: results::best_solo_score(timeline.config(), &cx.archive),
        }
    }

    fn find_best(&mut self, timeline: &Timeline<Game>, cx: &Context) {
        self.best = results::best_solo_score(timeline.config(), &cx.archive);
    }

    fn intercept(&mut self, event: &input::Event, play: &mut Play<'_, Game>) -> Option<Flow> {
        if self.asks_to_resign {
            if let Some(resigner) = self.resign.input(event, play.cx) {
                self.asks_to_resign = false;
                resigner.map(|seat| play.resign(seat));
            }
            return Some(Flow::Stay);
        }
        if let input::Event::Mouse(mouse) = *event {
            let (action, seat) = (self.swipe.follow(mouse)?, self.local_seat(play.state())?);
            return Some(
                self.input(Input { seat, action, phase: Phase::Down, rolled: false }, play),
            );
        }
        let input::Event::Press(press) = event else { return None };
        let has_meaning = play.cx.action::<Action>(event).is_some()
            || play.cx.action::<InPlay>(event).is_some()
            || play.cx.action::<Anywhere>(event).is_some()
            || input::is_pause(press.source)
            || is_modifier(press.source);
        if press.phase == Phase::Down && !has_meaning {
            let seat = self.local_seat(play.state())?;
            self.effects.warn(seat, Remark::NoDirection(press.source), play.cx);
        }
        None
    }

    fn captures_keys(&self) -> bool {
        self.asks_to_resign
    }

    fn holds_clock(&self) -> bool {
        self.asks_to_resign
    }

    fn input(&mut self, input: Input<Action>, play: &mut Play<'_, Game>) -> Flow {
        // A held key does not repeat: it would make the other player's move too.
        if input.phase != Phase::Down || !self.local.contains(input.seat) {
            return Flow::Stay;
        }
        let game = play.state();
        let direction = match input.action {
            Action::Left => Direction::Left,
            Action::Right => Direction::Right,
            Action::Up => Direction::Up,
            Action::Down => Direction::Down,
            Action::Resign => {
                self.moves_ahead.clear();
                self.resign.panel.menu.select(None);
                self.asks_to_resign = true;
                return Flow::Stay;
            }
            Action::Hint if self.has_remote_player => return Flow::Stay,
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
        self.swipe = Swipe::default();
    }

    fn update(&mut self, play: &mut Play<'_, Game>) -> Flow {
        // The options do not name a CPU that a room has seated.
        self.cpu_waited += u32::from(!self.local.contains(play.state().turn()));
        if is_cpus_turn(play.state()) {
            return Flow::Stay;
        } else if let Some(direction) = self.moves_ahead.pop_front() {
            self.slide(play.state().turn(), direction, play);
        } else if self.wants_hint {
            self.give_hint(play);
        } else if self.effects.hint.is_none()
            && let Some(&(_, way)) = self.advice.iter().find(|it| it.0 == *play.state().board())
        {
            self.effects.show_hint(way);
        }
        Flow::Stay
    }

    fn is_ready_for_bot(&self, cx: &Context) -> bool {
        let is_shown = self.cpu_waited >= cx.duration(CPU_PAUSE) && !self.effects.has_banner();
        is_shown || !self.moves_ahead.is_empty()
    }

    fn react(&mut self, event: &Event, game: &Game, cx: &mut Context) {
        self.start_turn();
        if matches!(event, Event::Ended(_)) {
            self.asks_to_resign = false;
        }
        self.effects.react(event, game, cx);
    }

    fn animate(&mut self, game: &Game, cx: &mut Context) {
        self.effects.tick(game, cx);
    }

    fn resync(&mut self, _: &Timeline<Game>) {
        self.start_turn();
        self.moves_ahead.clear();
        self.wants_hint = false;
        self.asks_to_resign = false;
        self.effects.clear();
    }

    fn draw(&self, canvas: &mut Canvas, timeline: &Timeline<Game>, cx: &Context) {
        draw::scene::draw(canvas, timeline, &self.effects, self.best, self.local);
        match self.effects.warning {
            Some(warning) => cx.caption(warning.what.1),
            None if self.local.is_empty() || timeline.state().is_over() => {}
            None if timeline.state().players().len() == 1 => cx.caption("Swipe anywhere to slide"),
            None if self.local.iter().eq([timeline.state().turn()]) => {
                cx.caption("Your move: swipe anywhere")
            }
            None => {
                cx.caption(format_args!("{} to move", name_of(timeline, timeline.state().turn())))
            }
        }
        if self.asks_to_resign {
            self.resign.draw(canvas, Self::HUE, cx);
        }
    }

    fn is_still(&self) -> bool {
        self.effects.is_still()
    }

    fn hints(&self, _: &Game, hints: &mut Hints<'_>) {
        if self.local.iter().next().is_some() {
            hints.group(&[Action::Left, Action::Up, Action::Down, Action::Right], "Slide");
        }
        if !self.has_remote_player {
            hints.add(Action::Hint, "Hint");
        }
    }

    fn touch_layout(&self, game: &Game) -> TouchLayout {
        draw::scene::touch_layout(game)
    }

    fn pause_items(&self, _: &Game) -> Vec<(Action, &'static str)> {
        let hint = (!self.has_remote_player).then_some((Action::Hint, "Show a hint"));
        let resign = self.local.iter().next().map(|_| (Action::Resign, "Resign"));
        hint.into_iter().chain(resign).collect()
    }

    fn copy(timeline: &Timeline<Game>) -> Option<Clipping> {
        Some(Clipping::new(timeline.state().board(), "the position"))
    }
}
