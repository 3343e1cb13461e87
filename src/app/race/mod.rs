//! A race in the window: one racer's board, drawn by its own game, beside a lane for everyone.

mod lanes;
mod menu;

pub(crate) use self::menu::{game, row};
use super::play_handle::CommandSink;
use super::{Play, Role, View};
use crate::audio::{Cue, Tune};
use crate::gfx::{Canvas, Hue, Rect};
use crate::input::{Event, InPlay, Input, Phase};
use crate::rules::race::{Race, RaceCommand, RaceEvent, RaceRefusal, Raced, game_of_racer};
use crate::session::Game;
use crate::session::race::run_to_beat;
use crate::sim::{Rejected, Rules, Seat, TICKS_PER_SECOND, Tick, Timeline};
use crate::ui::{Clipping, Context, Flow, Hints, Screen, TouchLayout};

/// A watcher sees one board for at least this long before the leader's takes its place.
const SHORTEST_LOOK: Tick = 4 * TICKS_PER_SECOND;

/// In portrait a lane is shown no taller than this, against the frame.
const PORTRAIT_LANE: i32 = 72;

type RaceOf<V> = Race<<V as View>::Rules>;
type OpenReview<V> = fn(Timeline<RaceOf<V>>) -> Box<dyn Screen>;

/// The view of a game that can be raced.
pub(crate) trait RaceBoard: View<Rules: Raced + Game> {
    /// The part of its picture that the lanes may cover.
    const LANES: Rect;
    /// The greatest height of a lane.
    const LANE_HEIGHT: i32;
    /// Its action that asks for a hint, which no racer gets.
    const HINT: Self::Action;

    /// Turns off the view's other features that a race does not allow.
    fn enter_race(&mut self) {}

    /// The race is against other players, so figures for practice have no place in it either.
    fn enter_party(&mut self, _cx: &Context) {}

    /// Draws a small board at the left of `area`, unless that would give the solution away.
    /// Returns its width.
    fn draw_small(_canvas: &mut Canvas, _area: Rect, _board: &Self::Rules) -> i32 {
        0
    }
}

pub(crate) struct RaceView<V: RaceBoard> {
    /// The seat whose board is large.
    shown: Seat,
    shown_since: Tick,
    /// The seat that is played at this screen. Unless it is racing, the view follows the leader.
    own: Option<Seat>,
    board: V,
    /// The large board as a game for one, which is what its view draws.
    timeline: Timeline<V::Rules>,
    /// The earlier run that someone alone races against.
    run_to_beat: Option<Timeline<V::Rules>>,
    /// It has a lane, even if its replay is gone.
    has_time_to_beat: bool,
}

/// Takes the commands of a view that plays alone to one seat of a race.
struct OneLane<'a, G: Raced + Game> {
    race: &'a mut dyn CommandSink<Race<G>>,
    seat: Seat,
}

impl<G: Raced + Game> OneLane<'_, G> {
    fn give(&mut self, command: RaceCommand<G::Command>) -> Result<(), Rejected<G::Refusal>> {
        self.race.apply(self.seat, command).map_err(|rejected| match rejected {
            Rejected::Refused(RaceRefusal::Board(cause)) => Rejected::Refused(cause),
            _ => Rejected::Over,
        })
    }
}

impl<G: Raced + Game> CommandSink<G> for OneLane<'_, G> {
    fn state(&self) -> &G {
        &self.race.state().lane(self.seat).board
    }

    fn apply(&mut self, _seat: Seat, command: G::Command) -> Result<(), Rejected<G::Refusal>> {
        self.give(RaceCommand::Play(command))
    }

    fn resign(&mut self, _seat: Seat) -> Result<(), Rejected<G::Refusal>> {
        self.give(RaceCommand::Retire)
    }

    fn mark_assisted(&mut self) {
        self.race.mark_assisted();
    }

    fn held_seat(&self, _seat: Seat) -> Seat {
        self.seat
    }
}

impl<V: RaceBoard> RaceView<V> {
    /// Lends the player's own board to its view, for as long as they are racing.
    fn with_board<T>(
        &mut self,
        play: &mut Play<'_, RaceOf<V>>,
        act: impl FnOnce(&mut V, &mut Play<'_, V::Rules>) -> T,
    ) -> Option<T> {
        let is_racing = self.is_playing() && play.state().is_racing(self.shown);
        let (race, cx) = play.parts();
        let mut lane = OneLane { race, seat: self.shown };
        is_racing.then(|| act(&mut self.board, &mut Play::new(&mut lane, cx)))
    }

    fn follow(&mut self, race: &RaceOf<V>) {
        let now = race.time(self.shown).unwrap_or(race.now());
        self.timeline.show(&race.lane(self.shown).board, now);
        match &mut self.run_to_beat {
            Some(run) if run.now() + 1 == race.now() => drop(run.advance()),
            Some(run) if run.now() != race.now().min(run.end()) => run.seek(race.now()),
            _ => {}
        }
    }

    fn show_leader(&mut self, race: &RaceOf<V>) {
        let racing = race.seats().filter(|&seat| race.is_racing(seat));
        let leader = racing.min_by_key(|&seat| (race.place(seat), seat != self.shown));
        if let Some(leader) = leader.filter(|&leader| leader != self.shown)
            && race.now().abs_diff(self.shown_since) >= SHORTEST_LOOK
        {
            self.show(leader, race);
        }
    }

    fn show(&mut self, seat: Seat, race: &RaceOf<V>) {
        (self.shown, self.shown_since) = (seat, race.now());
        self.follow(race);
        self.board.resync(&self.timeline);
    }

    /// Whether the large board is the one that is played at this screen.
    fn is_playing(&self) -> bool {
        self.own == Some(self.shown)
    }
}

impl<V: RaceBoard> View for RaceView<V> {
    type Rules = RaceOf<V>;
    type Action = V::Action;

    const HUE: Hue = V::HUE;
    const TUNE: Tune = V::TUNE;
    const TOUCH_HELP: &'static [(&'static str, &'static str)] = V::TOUCH_HELP;
    const REVIEW: Option<OpenReview<V>> =
        if V::REVIEW.is_some() { Some(menu::review::<V>) } else { None };

    fn new(race: &Timeline<RaceOf<V>>, role: Role<'_, RaceOf<V>>, cx: &mut Context) -> Self {
        let own = match role {
            Role::Live(extras, seats) => seats.iter().next().map(|seat| (extras, seat)),
            Role::Replay => None,
        };
        let (config, shown) = (race.config(), own.map_or(Seat(0), |(_, seat)| seat));
        let mut timeline = Timeline::new(config.game.clone(), config.deal.unwrap_or(race.seed()));
        timeline.show(&race.state().lane(shown).board, race.now());
        let alone = [Seat(0)].into_iter().collect();
        let role = own.map_or(Role::Replay, |(extras, _)| Role::Live(extras, alone));
        let mut board = V::new(&timeline, role, cx);
        board.enter_race();
        if config.racers > 1 {
            board.enter_party(cx);
        }
        let (own, run_to_beat) = (own.map(|(_, seat)| seat), run_to_beat(config, &cx.archive));
        let mut view = Self {
            shown,
            shown_since: 0,
            own,
            board,
            timeline,
            run_to_beat,
            has_time_to_beat: config.to_beat.is_some(),
        };
        view.follow(race.state());
        view
    }

    fn find_best(&mut self, race: &Timeline<RaceOf<V>>, cx: &Context) {
        self.run_to_beat = run_to_beat(race.config(), &cx.archive);
        self.follow(race.state());
    }

    fn intercept(&mut self, event: &Event, play: &mut Play<'_, RaceOf<V>>) -> Option<Flow> {
        let is_undo =
            matches!(play.cx.action(event), Some((InPlay::Undo, Phase::Down | Phase::Repeat)))
                && play.cx.action::<V::Action>(event).is_none();
        if V::Rules::HAS_UNDO && self.is_playing() && (is_undo || *event == Event::Ctrl('z')) {
            let is_done = play.apply(self.shown, RaceCommand::Undo).is_ok();
            play.cx.cue(if is_done { Cue::Undo } else { Cue::Refuse });
            return Some(Flow::Stay);
        }
        self.with_board(play, |board, play| board.intercept(event, play))?
    }

    fn input(&mut self, input: Input<V::Action>, play: &mut Play<'_, RaceOf<V>>) -> Flow {
        if input.seat != self.shown || input.action == V::HINT {
            return Flow::Stay;
        }
        let input = Input { seat: Seat(0), ..input };
        self.with_board(play, |board, play| board.input(input, play)).unwrap_or(Flow::Stay)
    }

    fn resume(&mut self, play: &mut Play<'_, RaceOf<V>>) {
        self.with_board(play, V::resume);
    }

    fn update(&mut self, play: &mut Play<'_, RaceOf<V>>) -> Flow {
        self.with_board(play, V::update).unwrap_or(Flow::Stay)
    }

    fn react(
        &mut self,
        event: &RaceEvent<<V::Rules as Rules>::Event>,
        race: &RaceOf<V>,
        cx: &mut Context,
    ) {
        match *event {
            RaceEvent::Board(seat, ref event) if seat == self.shown => {
                self.follow(race);
                self.board.react(event, self.timeline.state(), cx);
            }
            RaceEvent::Undone(seat) if seat == self.shown => {
                self.follow(race);
                self.board.resync(&self.timeline);
            }
            // A watcher sees the finish before the next board.
            RaceEvent::Ended(seat) if seat == self.shown => self.shown_since = race.now(),
            RaceEvent::Ended(seat) if race.time(seat).is_some() => cx.cue(Cue::Warning),
            _ => {}
        }
    }

    fn animate(&mut self, race: &RaceOf<V>, cx: &mut Context) {
        self.follow(race);
        match self.own.filter(|&own| race.is_racing(own)) {
            // A finish that was only predicted can be taken back.
            Some(own) if own != self.shown => self.show(own, race),
            Some(_) => {}
            None => self.show_leader(race),
        }
        self.board.animate(self.timeline.state(), cx);
    }

    fn resync(&mut self, race: &Timeline<RaceOf<V>>) {
        self.follow(race.state());
        self.board.resync(&self.timeline);
    }

    fn draw(&self, canvas: &mut Canvas, race: &Timeline<RaceOf<V>>, cx: &Context) {
        self.board.draw(canvas, &self.timeline, cx);
        self.draw_lanes(canvas, race, true, cx);
    }

    fn draw_hidden(&self, canvas: &mut Canvas, race: &Timeline<RaceOf<V>>, cx: &Context) {
        self.board.draw_hidden(canvas, &self.timeline, cx);
        self.draw_lanes(canvas, race, false, cx);
    }

    fn hints(&self, race: &RaceOf<V>, hints: &mut Hints<'_>) {
        // The buttons stay after the finish, since the thumbs may still be busy.
        if self.is_playing() && (race.is_racing(self.shown) || hints.is_touch()) {
            self.board.hints(self.timeline.state(), hints);
            hints.remove(V::HINT);
        }
    }

    fn touch_layout(&self, race: &RaceOf<V>) -> TouchLayout {
        let count = race.seats().count() as i32 + i32::from(self.has_time_to_beat);
        let lanes = (0..count).map(|row| lanes::area::<V>(row, count).inset(-1));
        let percent = (100 * PORTRAIT_LANE / lanes::area::<V>(0, count).h).min(100);
        let lanes = TouchLayout::default().wrapped(lanes, 4 * (V::LANES.w + 2), percent);
        lanes.then(self.board.touch_layout(self.timeline.state()))
    }

    fn pause_items(&self, _race: &RaceOf<V>) -> Vec<(V::Action, &'static str)> {
        let mut items = self.board.pause_items(self.timeline.state());
        items.retain(|&(action, _)| self.is_playing() && action != V::HINT);
        items
    }

    fn copy(race: &Timeline<RaceOf<V>>) -> Option<Clipping> {
        V::copy(&game_of_racer(race, Seat(0)))
    }
}
