//! The whole picture of a game: the site, a panel for each player, and what flies between them.

use crate::app::pointer_tag;
use crate::session::name_of;
use std::fmt::Display;

use super::attacks::{self, Attacks};
use super::layout::{Layout, Size};
use super::motion::Motion;
use super::player_panel::PlayerPanel;
use super::{backdrop, name_plate, standings, stats};
use crate::games::tetris::figures::Best;
use crate::gfx::{Canvas, Font, Hue, Ink, Rect, WIDTH, player_hue};
use crate::rules::tetris::{Event, EventKind, Mode, Tetris, ULTRA_TICKS};
use crate::sim::{MAX_SEATS, Seat, SeatSet, TICKS_PER_SECOND, Tick, Timeline};

/// In an endless game the house is fully lit after this many rows.
const ROWS_TO_LIGHT: u32 = 120;
/// The crane shows if the wells leave this much sky.
const CRANE_ROOM: i32 = 34;
/// Someone who goes out sees their own well for this long, before the leader's takes its place.
const LAST_LOOK: Tick = 3 * TICKS_PER_SECOND / 2;
/// A leader who is still in is watched for at least this long.
const SHORTEST_LOOK: Tick = 8 * TICKS_PER_SECOND;

pub(crate) struct Scene {
    layout: Layout,
    /// The seats of the people at this screen.
    local: SeatSet,
    /// Once they are all out, the seat whose well is large, and since when.
    watched: Option<(Seat, Tick)>,
    /// The colour of each seat's player.
    paints: Vec<Hue>,
    shows_rates: bool,
    panels: Vec<PlayerPanel>,
    attacks: Attacks,
    pub(crate) best: Option<Best>,
}

/// How much of a game may be seen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Visibility {
    Hidden,
    Pieces,
    PiecesAndGhost,
}

impl Scene {
    pub(crate) fn new(timeline: &Timeline<Tetris>, local: SeatSet, best: Option<Best>) -> Self {
        let game = timeline.state();
        let mut scene = Self {
            layout: Layout::default(),
            local,
            watched: None,
            paints: game.seats().map(|seat| player_hue(timeline.names(), seat)).collect(),
            shows_rates: true,
            panels: Vec::new(),
            attacks: Attacks::default(),
            best,
        };
        scene.lay_out(game);
        scene
    }

    fn lay_out(&mut self, game: &Tetris) {
        let config = game.config();
        let large = self.watched.map_or(self.local, |(seat, _)| [seat].into_iter().collect());
        self.layout = Layout::new(game.players().len() as u8, large, config.teams);
        let panels = game.seats().zip(&self.layout.places).map(|(seat, &place)| {
            let mut panel = PlayerPanel::new(config, seat, place);
            if config.mode == Mode::Versus {
                panel.paint = self.paints[seat.index()];
            }
            if !self.shows_rates {
                panel.hide_rates();
            }
            panel
        });
        self.panels = panels.collect();
    }

    pub(crate) fn hide_rates(&mut self) {
        self.shows_rates = false;
        self.panels.iter_mut().for_each(PlayerPanel::hide_rates);
    }

    /// The seat that people who are out should see: their team's leader, or else the round's.
    fn seat_to_watch(&self, game: &Tetris) -> Option<Seat> {
        let (now, teams) = (game.elapsed(), game.config().teams);
        let has_gone =
            |seat: Seat| game.player(seat).is_out() && now >= game.time_of(seat) + LAST_LOOK;
        if self.local.is_empty() || game.players().len() <= 2 || !self.local.iter().all(has_gone) {
            return None;
        }
        let shown = self.watched.map(|(seat, _)| seat);
        let is_held = |(seat, since): (Seat, Tick)| match game.player(seat).is_out() {
            true => !has_gone(seat),
            false => now < since + SHORTEST_LOOK,
        };
        if game.outcome().is_some() || self.watched.is_some_and(is_held) {
            return shown;
        }
        let is_ally = |seat: Seat| self.local.iter().any(|own| teams.are_allies(own, seat));
        let playing = game.seats().filter(|&seat| !game.player(seat).is_out());
        playing
            .min_by_key(|&seat| (!is_ally(seat), standings::rank(game, seat), Some(seat) != shown))
    }

    pub(crate) fn panel(&self, seat: Seat) -> &PlayerPanel {
        &self.panels[seat.index()]
    }

    /// The one seat that is played or watched here, unless all wells are alike.
    pub(crate) fn large_seat(&self) -> Option<Seat> {
        self.watched.map(|(seat, _)| seat).or(self.local.only())
    }

    pub(crate) fn reset(&mut self) {
        self.panels.iter_mut().for_each(PlayerPanel::reset);
        self.attacks = Default::default();
    }

    pub(crate) fn react(&mut self, event: &Event, game: &Tetris, motion: Motion) {
        self.panels[event.seat.index()].react(&event.kind, game.player(event.seat), motion);
        self.attacks.react(event, game, motion);
        // With three or more players, each loser's effect played when they were knocked out.
        let is_ending = |panel: &&mut PlayerPanel| match event.kind {
            EventKind::Eliminated => panel.seat == event.seat,
            EventKind::Over(_) => game.players().len() <= 2 || !game.player(panel.seat).is_out(),
            _ => false,
        };
        for panel in self.panels.iter_mut().filter(is_ending) {
            panel.effects.end(game.player(panel.seat), motion);
        }
    }

    pub(crate) fn tick(&mut self, game: &Tetris) {
        let seat = self.seat_to_watch(game);
        if seat != self.watched.map(|(seat, _)| seat) {
            self.watched = seat.map(|seat| (seat, game.elapsed()));
            self.lay_out(game);
        }
        self.panels.iter_mut().for_each(|panel| panel.tick(game.player(panel.seat)));
        self.attacks.tick();
    }

    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        timeline: &Timeline<Tetris>,
        visibility: Visibility,
        clock: u32,
        motion: Motion,
    ) {
        let (game, config) = (timeline.state(), timeline.config());
        let seats: [_; MAX_SEATS] = std::array::from_fn(|at| {
            (config.played_by(Seat(at as u8)), game.wins_of(Seat(at as u8)))
        });
        let options = (config.mode, config.first_to, config.teams, self.shows_rates);
        let key = ("tetris", options, seats, &self.layout, timeline.names());
        canvas.backdrop(key, |canvas| self.draw_backdrop(canvas, timeline));
        if let [panel] = &self.panels[..] {
            let lines = game.player(panel.seat).lines();
            let (done, goal) =
                config.goal().map_or((lines, ROWS_TO_LIGHT), |_| stats::progress(game));
            backdrop::light_windows(canvas, done, goal);
            stats::draw_score(canvas, panel.plate, game, self.best.as_ref());
            let marks = timeline.marks();
            if (marks.assisted || marks.rewound) && config.mode != Mode::Practice {
                stats::draw_unranked(canvas, panel.plate, config.mode);
            }
            draw_watermark(canvas, panel.well.area(), game);
        }
        for panel in &self.panels {
            panel.draw_readouts(canvas, game, clock, motion);
            if visibility == Visibility::Hidden {
                panel.well.draw_cover(canvas);
            } else {
                panel.draw_pieces(
                    canvas,
                    game.player(panel.seat),
                    visibility == Visibility::PiecesAndGhost,
                );
            }
        }
        if self.panels.len() > 2 {
            self.draw_targets(canvas, timeline);
        }
        self.layout.standings.into_iter().for_each(|area| standings::draw(canvas, area, timeline));
        self.draw_tag(canvas, timeline);
        if visibility != Visibility::Hidden {
            for panel in &self.panels {
                panel.draw_callouts(canvas, game.player(panel.seat));
                name_plate::draw_verdict(canvas, panel, game);
            }
            self.attacks.draw(canvas, &self.panels);
        }
    }

    /// Says whose the large well is. People who share the screen have their keys under theirs.
    fn draw_tag(&self, canvas: &mut Canvas, timeline: &Timeline<Tetris>) {
        let mut tag = |seat: Seat, text: &dyn Display| {
            let (sky, paint) = (self.panel(seat).well.with_sky(), self.panel(seat).paint);
            pointer_tag(canvas, (sky.mid_x(), sky.y), text, paint);
        };
        match (self.watched, self.local.only()) {
            (Some((seat, _)), _) => {
                tag(seat, &format_args!("Watching {}", name_of(timeline, seat)))
            }
            (None, Some(seat)) if self.panels.len() > 1 => tag(seat, &"You"),
            _ => {}
        }
    }

    fn draw_targets(&self, canvas: &mut Canvas, timeline: &Timeline<Tetris>) {
        let game = timeline.state();
        for panel in &self.panels {
            name_plate::draw_target(canvas, panel, timeline, self.local.contains(panel.seat));
        }
        let is_playing = |seat: &Seat| !game.player(*seat).is_out() && game.outcome().is_none();
        let mut marks = [0; MAX_SEATS];
        for seat in self.local.iter().filter(is_playing) {
            // Brackets in a well that someone is playing would be taken for part of it.
            let Some(target) = game.target_of(seat).filter(|&it| !self.local.contains(it)) else {
                continue;
            };
            attacks::draw_sights(
                canvas,
                self.panel(seat),
                self.panel(target),
                marks[target.index()],
            );
            marks[target.index()] += 1;
        }
    }

    fn draw_backdrop(&self, canvas: &mut Canvas, timeline: &Timeline<Tetris>) {
        let (config, ground) = (timeline.config(), self.layout.ground);
        match &self.panels[..] {
            [panel] => {
                backdrop::solo(canvas, &config.mode.name().to_uppercase());
                stats::draw_score_labels(canvas, panel.plate, config.mode);
            }
            [_, _] => backdrop::versus(canvas, ground),
            panels => {
                let is_low =
                    |it: &PlayerPanel| it.place.size == Size::Full || it.plate.y >= CRANE_ROOM;
                backdrop::party(canvas, ground, panels.iter().all(is_low));
            }
        }
        let keys = self.layout.places.iter().map(|place| place.keys).find(|keys| !keys.is_empty());
        keys.into_iter().for_each(|keys| canvas.fill(Rect { x: 0, w: WIDTH, ..keys }, Ink::VOID));
        self.panels.iter().for_each(|panel| panel.draw_deck(canvas, ground));
        for panel in &self.panels {
            panel.draw_backdrop(canvas, config);
            if config.mode == Mode::Versus {
                name_plate::draw_backdrop(canvas, panel, timeline);
            }
        }
    }
}

/// A large, dim number behind the pieces: the rows to go, or Ultra's last seconds.
fn draw_watermark(canvas: &mut Canvas, well: Rect, game: &Tetris) {
    let (done, goal) = stats::progress(game);
    let number = match game.config().mode {
        Mode::Sprint | Mode::Dig => goal.saturating_sub(done),
        Mode::Ultra => Some((ULTRA_TICKS - done).div_ceil(TICKS_PER_SECOND))
            .filter(|&left| left <= stats::LAST_SECONDS)
            .unwrap_or(0),
        _ => 0,
    };
    if number > 0 {
        canvas.text(well.mid_x(), well.y + 60, number, Font::Banner.ink(Ink::HAZE).centred());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::tetris::Command;

    #[test]
    fn someone_who_is_out_watches_their_team_and_then_the_leader() {
        let header = "mode versus\nplayers 5\nteams 1 2 3 1 3\nwins 0 0 1 0 1";
        let record = format!("blockparty record 2\ngame tetris\n{header}\n").parse().unwrap();
        let mut game = Timeline::<Tetris>::load(record).unwrap();
        let mut scene = Scene::new(&game, [Seat(0)].into_iter().collect(), None);
        let large = |scene: &Scene| scene.panels.iter().position(|it| it.place.size == Size::Full);
        for (leaves, before, after) in [(0, 0, 3), (3, 3, 2), (2, 2, 4)] {
            game.apply(Seat(leaves), Command::Forfeit).unwrap();
            for _ in 0..=LAST_LOOK {
                assert_eq!(large(&scene), Some(before));
                game.tick();
                scene.tick(game.state());
            }
            assert_eq!(large(&scene), Some(after));
        }
    }
}
