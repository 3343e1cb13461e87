//! What the host and the guests of a room can do.

use super::RoomScreen;
use crate::app::party::HUE;
use crate::audio::Cue;
use crate::gfx::Rect;
use crate::net::{HostCommand, PlayerView, Role, Status};
use crate::sim::Teams;
use crate::ui::{Context, Counted, Flow, FormScreen, Item, MenuEvent, cycled};

/// The height of a row, if they all fit.
pub(super) const ROW: i32 = 22;
pub(super) const LIST: Rect = Rect::new(430, 112, 192, 200);
/// The level of a CPU that has just been added.
const USUAL_LEVEL: u8 = 2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Action {
    Watch,
    Start,
    Stop,
    Ready,
    Format,
    Game,
    Cup,
    Skip,
    GameOptions,
    Phones,
    Seats,
    AddCpu,
    Players,
    Part,
    Options,
    Leave,
}

/// Such as `Ann, Bo and Cy`.
pub(super) fn listed<'a>(players: impl Iterator<Item = &'a PlayerView>) -> String {
    match &Vec::from_iter(players.map(|player| player.name.as_str()))[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        names => names.concat(),
    }
}

impl RoomScreen {
    pub(super) fn is_ready(&self) -> bool {
        let mut own = self.room.players.iter().filter(|player| player.is_yours);
        own.any(|player| matches!(player.status, Status::Ready | Status::Playing))
    }

    pub(super) fn watches(&self) -> bool {
        self.guest.options().role == Role::Watcher
    }

    /// Those who would have a seat if the host started now.
    pub(super) fn line_up(&self) -> impl Iterator<Item = &PlayerView> {
        self.room.players.iter().filter(|player| player.is_next)
    }

    /// A sentence that names the guests who are not ready, if there are any.
    pub(super) fn not_ready(&self) -> Option<String> {
        let is_late =
            |it: &&PlayerView| !it.is_host && matches!(it.status, Status::NotReady | Status::Away);
        let late = self.room.players.iter().filter(is_late);
        let verb = if late.clone().count().checked_sub(1)? == 0 { "is" } else { "are" };
        Some(format!("{} {verb} not ready.", listed(late)))
    }

    /// Why no match can start.
    pub(super) fn obstacle(&self) -> Option<String> {
        let own = self.room.players.iter().filter(|player| player.is_yours).count();
        let text = match self.line_up().count() {
            2.. if !self.kind().has_teams => return None,
            2.. => match Teams::new(self.line_up().map(PlayerView::team)) {
                Ok(_) => return None,
                Err(_) => "Everyone is in one team, and a match needs two.",
            },
            _ if self.not_ready().is_some() => return self.not_ready(),
            _ if own > 1 && !self.watches() => {
                "At one screen you race in turns. Add a CPU to race."
            }
            _ if self.is_local() => "A match takes two. Take another seat, or add a CPU.",
            _ => "A match takes two. Tell your friends the code, or add a CPU.",
        };
        Some(text.to_owned())
    }

    /// Whether the room has caught up with the end of a match, and has its next game.
    pub(super) fn is_between_matches(&self) -> bool {
        let (room, evening) = (&self.room, &self.room.evening);
        !room.is_playing && !evening.is_over && evening.next_game().is_none_or(|it| it == room.kind)
    }

    pub(super) fn start(&mut self, cx: &mut Context) {
        if let Some(obstacle) = self.obstacle() {
            cx.cue(Cue::Refuse);
            cx.inform(obstacle);
        } else if self.not_ready().is_some() {
            self.ask_to_start();
        } else {
            self.guest.command(HostCommand::Start);
        }
    }

    pub(super) fn add_cpu(&mut self) {
        let last = self.heard.players.iter().rev().find_map(|player| player.cpu);
        self.guest.command(HostCommand::AddCpu { level: last.unwrap_or(USUAL_LEVEL) });
    }

    fn start_item(&self) -> Item<Action> {
        let evening = &self.room.evening;
        let had_same_players = self.room.players.iter().all(|it| it.is_next == (it.gained > 0));
        let label = match evening.last_game {
            _ if self.save_to_continue().is_some() => "Continue",
            Some(game) if evening.cup.is_empty() && game == self.room.kind && had_same_players => {
                "Rematch"
            }
            _ => "Start",
        };
        let help = self.obstacle().or_else(|| self.not_ready());
        let help = help.unwrap_or_else(|| format!("{} will play.", listed(self.line_up())));
        Item::button(Action::Start, label).primary().help(help)
    }

    fn host_items(&self, cup: &[u8]) -> Vec<Item<Action>> {
        if self.room.is_playing {
            let stop = Item::button(Action::Stop, "Stop the match");
            return vec![stop.help("It ends for everyone, with no winner and no points.")];
        }
        let format = Item::choice(
            Action::Format,
            "Play",
            if cup.is_empty() { "Single matches" } else { "A cup" },
        )
        .help("A cup is a short list of games, and ends on a podium.");
        let games = match (cup.len(), self.room.evening.played) {
            (0, _) => vec![
                format,
                Item::choice(Action::Game, "Game", self.kind().title)
                    .help("When there are more players than seats, they take turns."),
            ],
            (count, 0) => vec![
                format,
                Item::button(Action::Cup, "The cup's games")
                    .value(Counted(count as u64, "game").to_string())
                    .help(self.titles(cup)),
            ],
            _ => vec![Item::button(Action::Skip, "Skip this game").help("Nobody scores for it.")],
        };
        let options = Item::button(Action::GameOptions, "Game options")
            .help(format!("How everyone plays {}.", self.kind().title));
        [self.start_item()].into_iter().chain(games).chain([options]).collect()
    }

    pub(super) fn titles(&self, games: &[u8]) -> String {
        Vec::from_iter(games.iter().map(|&it| self.game_numbered(it).1.kind.title)).join(", ")
    }

    pub(super) fn items(&self) -> Vec<Item<Action>> {
        if !self.is_open() {
            return vec![Item::button(Action::Leave, "Leave")];
        }
        let mut items = self.hosted.as_ref().map_or_else(Vec::new, |it| self.host_items(&it.cup));
        let is_host = self.hosted.is_some();
        if self.background.is_some() {
            let watch = Item::button(Action::Watch, "Watch the round");
            items.insert(0, watch.help("It goes on, and its whole replay is kept."));
        }
        let ready =
            Item::choice(Action::Ready, "Ready", if self.is_ready() { "Yes" } else { "No" })
                .help("Those who are not ready when a round starts watch it.");
        let seats = Item::button(Action::Seats, "Seats")
            .help("Up to four share this screen, each with a pad or half of the keyboard.");
        let phones = Item::button(Action::Phones, "Invite phones")
            .help("Shows a QR code. Whoever scans it plays in their browser.");
        let add = Item::button(Action::AddCpu, "Add a CPU").help("Set its level under Players.");
        let players = Item::button(Action::Players, "Players").help(match is_host {
            true => "Teams, levels, handicaps, names and removal.",
            false => "Look down the list, or change your name or team.",
        });
        let part =
            Item::choice(Action::Part, "Your part", if self.watches() { "Watch" } else { "Play" })
                .help("A watcher takes no seat, and nobody waits for them.");
        let options =
            Item::button(Action::Options, "Options").help("Display, sound, controls and handling.");
        let leave = match is_host {
            true if self.has_standings() => "End the evening",
            true => "Close the room",
            false => "Leave the room",
        };
        let rows = [
            (!is_host && !self.watches(), ready),
            (is_host && !self.is_local(), phones),
            (true, seats),
            (is_host, add),
            (true, players),
            (!is_host, part),
            (true, options),
            (true, Item::button(Action::Leave, leave)),
        ];
        items.extend(rows.into_iter().filter_map(|(shows, item)| shows.then_some(item)));
        items
    }

    /// Whether there is a podium to go to.
    pub(super) fn has_standings(&self) -> bool {
        self.room.evening.last_game.is_some() && !self.room.is_playing
    }

    pub(super) fn act(&mut self, event: MenuEvent<Action>, cx: &mut Context) -> Flow {
        let (action, step) = match event {
            MenuEvent::Moved => return Flow::Stay,
            MenuEvent::Back => (Action::Leave, 0),
            MenuEvent::Chosen(action) => (action, 0),
            MenuEvent::Stepped(action, step) => (action, step),
        };
        match action {
            Action::Watch => return self.background.take().map_or(Flow::Stay, Flow::Push),
            Action::Start => self.start(cx),
            Action::Stop => self.guest.command(HostCommand::StopMatch),
            Action::Ready => self.guest.set_ready(!self.is_ready()),
            Action::Format => {
                let is_cup = self.hosted.as_ref().is_some_and(|hosted| !hosted.cup.is_empty());
                self.hosted.iter_mut().for_each(|hosted| hosted.has_own_cup = false);
                self.set_cup(if is_cup { Vec::new() } else { self.mixed_cup() });
            }
            Action::Game => {
                let count = cx.party_games.0.len();
                let now = self.hosted.as_ref().map_or(0, |hosted| hosted.choice.number.into());
                (1..count as i32).any(|it| self.pick_game(cycled(now, it * step, count) as u8, cx));
            }
            Action::Cup => self.open_cup(),
            Action::Skip => self.guest.command(HostCommand::SkipGame),
            Action::GameOptions => {
                let game = self.game_numbered(self.room.kind).1;
                let options = FormScreen::new("room-options", "Party", HUE, game.rows);
                return Flow::push(options.titled(game.kind.title, ""));
            }
            Action::Phones => self.invite_phones(cx),
            Action::Seats => self.open_seats(false),
            Action::AddCpu => self.add_cpu(),
            Action::Players if cx.uses_touch() => cx.inform("Tap a player in the list"),
            Action::Players => self.list.cursor = Some(0),
            Action::Part => self.guest.set_watching(!self.watches()),
            Action::Options => return Flow::Options(Some(self.game_numbered(self.room.kind).0)),
            Action::Leave => return self.ask_to_leave(),
        }
        Flow::Stay
    }
}
