//! A room's dialogs: about one player, about the cup, before a start and before leaving.

use super::RoomScreen;
use crate::app::names;
use crate::app::party::HUE;
use crate::audio::Cue;
use crate::input::Event;
use crate::net::{CPU_LEVELS, HostCommand, MAX_CUP, MAX_HANDICAP, PlayerId, PlayerView};
use crate::ui::{Context, Dialog, Flow, Item, MenuEvent, cycled};

const HANDICAP_STEP: i32 = 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum DialogRow {
    Team,
    Level,
    Handicap,
    Name,
    Part,
    Remove,
    /// A game of the cup, by its place in the list.
    Game(usize),
    Length,
    Mixed,
    Start,
    Podium,
    Leave,
    Close,
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Player(PlayerId),
    Cup,
    Start,
    Leaving,
    Explanation,
}

pub(super) struct RoomDialog {
    subject: Subject,
    pub(super) dialog: Dialog<DialogRow>,
}

impl RoomScreen {
    fn player_items(&self, player: &PlayerView) -> Vec<Item<DialogRow>> {
        let is_host = self.hosted.is_some();
        let team = (is_host || player.is_yours).then(|| {
            let team = player.team().map_or_else(|| "None".to_owned(), |team| team.to_string());
            Item::choice(DialogRow::Team, "Team", team)
                .help("In Versus, a team attacks only the others, and shares its place.")
        });
        let part = (is_host && player.is_yours && !self.is_local()).then(|| {
            Item::choice(
                DialogRow::Part,
                "Your part",
                if self.watches() { "Watch" } else { "Play" },
            )
            .help("For everyone at this screen.")
        });
        let level = player.cpu.filter(|_| is_host && player.is_room_cpu).map(|level| {
            Item::choice(DialogRow::Level, "Level", level.to_string())
                .help("From 1, a beginner, to 5.")
        });
        let handicap = (is_host && self.kind().has_handicaps).then(|| {
            let value = if player.handicap == 0 {
                "None".to_owned()
            } else {
                format!("{}%", player.handicap)
            };
            Item::choice(DialogRow::Handicap, "Handicap", value)
                .help("Weakens this player's attacks.")
        });
        let name = (player.is_yours).then(|| {
            Item::button(DialogRow::Name, "Change the name")
                .help("You keep your points and your colour.")
        });
        let remove = (is_host && !player.is_yours).then(|| {
            let help = if player.is_room_cpu {
                "Frees its seat."
            } else {
                "With all at their screen. The code and link change."
            };
            Item::button(DialogRow::Remove, "Remove from the room").help(help)
        });
        let done =
            Item::button(DialogRow::Close, "Done").help("A change counts from the next round.");
        [team, level, handicap, name, part, remove, Some(done)].into_iter().flatten().collect()
    }

    pub(super) fn open_player(&mut self, row: usize, cx: &mut Context) {
        let player = &self.room.players[row];
        let items = self.player_items(player);
        let has_choices = items.len() > 1 && self.is_open();
        cx.cue(if has_choices { Cue::MenuSelect } else { Cue::Refuse });
        let dialog = Dialog::new(&player.name.to_string(), "", items, DialogRow::Close);
        self.dialog =
            has_choices.then_some(RoomDialog { subject: Subject::Player(player.id), dialog });
    }

    /// The player that the dialog is about, if they are still there.
    fn subject(&self) -> Option<&PlayerView> {
        let subject = self.dialog.as_ref()?.subject;
        self.room.players.iter().find(|player| subject == Subject::Player(player.id))
    }

    fn cup(&self) -> Vec<u8> {
        self.hosted.as_ref().map_or_else(Vec::new, |hosted| hosted.cup.clone())
    }

    fn cup_items(&self) -> Vec<Item<DialogRow>> {
        let cup = self.cup();
        let games = cup.iter().enumerate().map(|(index, &game)| {
            Item::choice(
                DialogRow::Game(index),
                format!("Game {}", index + 1),
                self.titles(&[game]),
            )
        });
        let length = Item::choice(DialogRow::Length, "Games", cup.len().to_string());
        let last = [(DialogRow::Mixed, "The ready-made mix"), (DialogRow::Close, "Done")];
        [length]
            .into_iter()
            .chain(games)
            .chain(last.map(|(row, it)| Item::button(row, it)))
            .collect()
    }

    fn ask(&mut self, subject: Subject, title: &str, text: &str, items: Vec<Item<DialogRow>>) {
        let dialog = Dialog::new(title, text, items, DialogRow::Close);
        self.dialog = Some(RoomDialog { subject, dialog });
    }

    pub(super) fn explain(&mut self, title: &str, text: &str) {
        self.ask(Subject::Explanation, title, text, vec![Item::button(DialogRow::Close, "Back")]);
    }

    pub(super) fn open_cup(&mut self) {
        let text = "A win earns 10 points, last place 2, and sitting out 6.";
        self.ask(Subject::Cup, "The cup's games", text, self.cup_items());
    }

    fn change_cup(&mut self, row: DialogRow, step: i32) {
        let (mut cup, games) = (self.cup(), self.games.party_menus().count());
        match row {
            DialogRow::Game(index) => cup[index] = cycled(cup[index].into(), step, games) as u8,
            DialogRow::Length => {
                cup.resize(cup.len().saturating_add_signed(step as isize).clamp(2, MAX_CUP), 0);
            }
            _ => cup = self.mixed_cup(),
        }
        self.hosted.iter_mut().for_each(|hosted| hosted.has_own_cup = row != DialogRow::Mixed);
        self.set_cup(cup);
    }

    pub(super) fn refresh_dialog(&mut self) {
        let items = match self.dialog.as_ref().map(|open| open.subject) {
            None | Some(Subject::Leaving | Subject::Explanation) => return,
            Some(Subject::Start) if self.not_ready().is_some() => return,
            Some(Subject::Start) => {
                // Everyone that the host was waiting for is ready.
                self.wants_start = true;
                None
            }
            Some(Subject::Cup) => Some(self.cup_items()),
            Some(Subject::Player(_)) => self.subject().map(|player| self.player_items(player)),
        };
        match items.zip(self.dialog.as_mut()) {
            Some((items, open)) => open.dialog.panel.set_items(items),
            None => self.dialog = None,
        }
    }

    pub(super) fn ask_to_start(&mut self) {
        let text = format!(
            "{} It starts by itself once everyone is.",
            self.not_ready().unwrap_or_default()
        );
        let items = [(DialogRow::Close, "Not yet"), (DialogRow::Start, "Start without them")];
        let items = items.map(|(row, label)| Item::button(row, label));
        self.ask(Subject::Start, "Start now?", &text, items.into());
    }

    pub(super) fn ask_to_leave(&mut self) -> Flow {
        let (title, leave, text) = match self.hosted {
            _ if !self.is_open() => return Flow::Pop,
            Some(_) if self.has_standings() => {
                ("End the evening?", "Close the room", "The standings end with it.")
            }
            Some(_) if !self.has_guests() => return self.close(),
            Some(_) => ("Close the room?", "Close it", "The party ends for everyone."),
            None => ("Leave the room?", "Leave", "The code lets you back in, with your points."),
        };
        let has_podium = self.hosted.is_some() && self.has_standings();
        let podium = has_podium.then_some((DialogRow::Podium, "To the podium"));
        let rows = [Some((DialogRow::Close, "Stay")), podium, Some((DialogRow::Leave, leave))];
        let items = rows.into_iter().flatten().map(|(row, label)| Item::button(row, label));
        self.ask(Subject::Leaving, title, text, items.collect());
        Flow::Stay
    }

    pub(super) fn dialog_input(&mut self, event: &Event, cx: &mut Context) -> Flow {
        let outcome = self.dialog.as_mut().and_then(|it| cx.menu(&mut it.dialog.panel.menu, event));
        let (row, step) = match outcome {
            None | Some(MenuEvent::Moved) => return Flow::Stay,
            Some(MenuEvent::Back) => (DialogRow::Close, 0),
            Some(MenuEvent::Chosen(row)) => (row, 0),
            Some(MenuEvent::Stepped(row, step)) => (row, step),
        };
        let mut flow = Flow::Stay;
        match (row, self.subject().cloned()) {
            (DialogRow::Game(_) | DialogRow::Length | DialogRow::Mixed, _) => {
                self.change_cup(row, step)
            }
            (DialogRow::Team, Some(player)) => self.step_team(player.id, step, cx),
            (DialogRow::Level | DialogRow::Handicap, Some(player)) => {
                self.guest.command(stepped(row, step, &player));
                self.forget_save();
            }
            (DialogRow::Part, _) => self.guest.set_watching(!self.watches()),
            (DialogRow::Remove, Some(player)) => self.guest.command(HostCommand::Remove(player.id)),
            (DialogRow::Name, Some(player)) => flow = names::ask(player.person.into(), HUE, cx),
            (DialogRow::Start, _) => self.guest.command(HostCommand::Start),
            (DialogRow::Podium, _) => self.guest.command(HostCommand::EndEvening),
            (DialogRow::Leave, _) => flow = self.close(),
            _ => {}
        }
        self.dialog.take_if(|_| step == 0 && row != DialogRow::Mixed);
        flow
    }
}

fn stepped(choice: DialogRow, step: i32, player: &PlayerView) -> HostCommand {
    match (choice, player.cpu) {
        (DialogRow::Level, Some(level)) => {
            let level = level.saturating_add_signed(step as i8);
            HostCommand::SetLevel {
                player: player.id,
                level: level.clamp(*CPU_LEVELS.start(), *CPU_LEVELS.end()),
            }
        }
        _ => {
            let percent =
                (i32::from(player.handicap) + step * HANDICAP_STEP).clamp(0, MAX_HANDICAP.into());
            HostCommand::SetHandicap { player: player.id, percent: percent as u8 }
        }
    }
}
