//! What two releases must agree on to play together, held to a file for each `PROTOCOL`.
//!
//! If this fails, raise `PROTOCOL` and save the printed text as the new version's file. Never edit
//! the file of a version that has been released.

use std::fmt::Write;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::rig::versus;
use crate::net::Code;
use crate::net::wire::*;
use crate::rules::myblock::survey::{self, Survey};
use crate::rules::race::{Race, RaceConfig};
use crate::rules::tetris::{Mode, Tetris};
use crate::rules::twenty48::{Game, Options};
use crate::session::{Entrant, Step};
use crate::sim::Names;

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The bytes of each value of an enum, which must cover all of its variants.
fn variants<T: Serialize + DeserializeOwned>(text: &mut String, name: &str, values: &[T]) {
    let encoded: Vec<Vec<u8>> =
        values.iter().map(|it| postcard::to_allocvec(it).unwrap()).collect();
    // serde's refusal names the unknown variant and every known one, each in backticks.
    let refusal = serde_json::from_str::<T>("\"?\"").err().unwrap().to_string();
    let tags: Vec<usize> = encoded.iter().map(|bytes| bytes[0].into()).collect();
    assert_eq!(tags, Vec::from_iter(0..refusal.matches('`').count() / 2 - 1), "{name}");
    encoded.iter().for_each(|bytes| writeln!(text, "{name} {}", hex(bytes)).unwrap());
}

fn messages(text: &mut String) {
    let words = "+left -left +right -right +soft -soft hard cw ccw flip hold target".split(' ');
    let commands = words.map(|word| Some(word.to_owned())).chain([None]);
    let steps: Vec<Step> = commands.map(|command| Step { tick: 300, seat: 2, command }).collect();
    let (ann, player) = (|| Name::new("Ann"), PlayerId(9));
    let has = Some(Progress { round: 1, steps: 2, is_finished: true });
    let room = RoomView {
        code: Text::new("BCDFGH"),
        kind: 1,
        options: Text::new("4×4"),
        is_playing: true,
        has_host: false,
        wanted: Some(2),
        countdown: Some(3),
        early_end: Some(EarlyEnd { round: 4, winner: Some(5) }),
        evening: Evening { cup: vec![0, 2], played: 1, last_game: Some(0), is_over: false },
        reopenings: 300,
        players: vec![PlayerView {
            id: player,
            name: ann(),
            colour: 6,
            status: Status::Away,
            cpu: Some(3),
            is_room_cpu: true,
            is_host: false,
            is_yours: true,
            delay: Some(150),
            handicap: 10,
            tally: 7,
            person: 1,
            team: Some(2),
            points: 200,
            gained: 10,
            is_next: true,
        }],
    };
    let start = RoundStart {
        round: 1,
        kind: 2,
        header: "h".into(),
        seats: vec![(3, 1)],
        is_under_way: true,
        tally: vec![4, 5],
        starts_at: 6000,
    };
    let timeout = Some((900, vec![1]));
    let play =
        Play { steps: steps.clone(), confirmed: Some(1), digest: Some(2), timeout, is_last: true };
    variants(
        text,
        "greeting",
        &[
            Greeting::Join(vec![1]),
            Greeting::Rejoin(vec![2]),
            Greeting::Refusal,
            Greeting::JoinByLink(vec![3]),
            Greeting::NeedsLink,
        ],
    );
    variants(text, "role", &[Role::Player, Role::Watcher, Role::Cpu(3)]);
    variants(
        text,
        "status",
        &[Status::NotReady, Status::Ready, Status::Playing, Status::Watching, Status::Away],
    );
    variants(
        text,
        "to-host",
        &[
            ToHost::Hello(Hello {
                names: vec![Some(ann())],
                role: Role::Watcher,
                is_reconnect: false,
                has,
            }),
            ToHost::Ping { sent: 1000, heard: 2, delay: Some(300), has },
            ToHost::Play { round: 1, steps, reached: 400 },
            ToHost::Ready(true),
            ToHost::Watch(true),
            ToHost::People(vec![Some(ann())]),
            ToHost::Team(player, Some(2)),
            ToHost::Withdraw,
            ToHost::Drifted { round: 3 },
            ToHost::HostCommand(HostCommand::Start),
            ToHost::Leave,
        ],
    );
    variants(
        text,
        "command",
        &[
            HostCommand::Choose { kind: 1, header: "h".into() },
            HostCommand::AddCpu { level: 2 },
            HostCommand::SetLevel { player, level: 3 },
            HostCommand::SetHandicap { player, percent: 40 },
            HostCommand::Remove(player),
            HostCommand::Start,
            HostCommand::StopMatch,
            HostCommand::Postpone,
            HostCommand::SetCup(vec![0, 2]),
            HostCommand::SkipGame,
            HostCommand::EndEvening,
            HostCommand::NewEvening,
        ],
    );
    variants(
        text,
        "to-guest",
        &[
            ToGuest::Room(room),
            ToGuest::Pong { sent: 1, host_time: 2000 },
            ToGuest::Round(start),
            ToGuest::Play(play),
            ToGuest::Notice(Notice::Stopped),
            ToGuest::Close(CloseReason::Full),
        ],
    );
    variants(
        text,
        "notice",
        &[
            Notice::Joined(ann()),
            Notice::Left(ann()),
            Notice::Away(ann()),
            Notice::Back(ann()),
            Notice::Removed(ann()),
            Notice::Dropped(ann(), Violation::TooFast),
            Notice::Drifted(ann()),
            Notice::Stopped,
            Notice::TimedOut(ann()),
            Notice::Walkover(ann()),
        ],
    );
    variants(
        text,
        "violation",
        &[
            Violation::TooLarge,
            Violation::TooFast,
            Violation::Malformed,
            Violation::WrongSeat,
            Violation::NotHost,
        ],
    );
    variants(
        text,
        "close",
        &[
            CloseReason::Closed,
            CloseReason::Removed,
            CloseReason::Full,
            CloseReason::SeatExpired,
            CloseReason::Dropped(Violation::NotHost),
            CloseReason::CodeChanged,
            CloseReason::Replaced,
        ],
    );
}

/// The digests that a room sends while two seats take turns to give these commands.
fn digests<G: crate::session::Game>(text: &mut String, config: G::Config, commands: &str) -> u8 {
    let choice = crate::games::GAMES.party_games().choose::<G>(config).unwrap();
    let (entrants, names) = ([Entrant::default(); 2], Names::default());
    let mut referee = (choice.kind.referee)(&choice.header, &entrants, names, 0, 7, None).unwrap();
    write!(text, "game {} {}", choice.number, G::NAME).unwrap();
    for (command, index) in commands.split(';').zip(0..) {
        let step = Step { tick: 90 * index, seat: index as u8 % 2, command: Some(command.into()) };
        referee.schedule(&step).expect(command);
        referee.confirm(90 * (index + 1));
        write!(text, " {:016x}", referee.digest()).unwrap();
    }
    text.push('\n');
    choice.number
}

#[test]
fn messages_and_digests_change_only_with_the_protocol_version() {
    let secret = "bcd-fgh".parse::<Code>().unwrap().secret();
    let link = Code::Link(0xc0ffee).secret();
    let mut text = format!("handshake {NOISE_JOIN} {NOISE_REJOIN} {secret} {link}\n");
    messages(&mut text);
    let (mut dig, tetris) = (versus(), "cw;hold;hard;+left;hard;hard");
    (dig.mode, dig.lines) = (Mode::Dig, 10);
    let puzzle = survey::Options::new("6x6".parse().unwrap(), survey::Grade::Easy).unwrap();
    let cells: String = (0..36).map(|cell| format!(" {},{}", cell / 6, cell % 6)).collect();
    let marks = format!("pencil open{cells};retire;undo");
    let games = [
        digests::<Tetris>(&mut text, versus(), tetris),
        digests::<Game>(&mut text, Options::default(), "left;down;right;up"),
        digests::<Race<Tetris>>(&mut text, RaceConfig::new(dig, 2), tetris),
        digests::<Race<Survey>>(&mut text, RaceConfig::new(puzzle, 2), &marks),
    ];
    assert_eq!(games.len(), crate::games::GAMES.party_games().0.len());
    let path = format!("{}/tests/data/party/protocol-{PROTOCOL}.txt", env!("CARGO_MANIFEST_DIR"));
    let frozen = std::fs::read_to_string(&path).unwrap_or_default().replace('\r', "");
    assert!(text == frozen, "this differs from {path}:\n{text}");
}
