//! Whole games through a session, with no view.

use std::fs;

use tempfile::TempDir;

use crate::host::NoPrograms;
use crate::rules::tetris::{Command, Config, Mode, Tetris};
use crate::rules::twenty48::Game;
use crate::session::{
    self, Clock, Files, Launch, News, OnlineRound, Pacing, Session, SharedMailbox, Step,
};
use crate::sim::{Record, Seat, Timeline};
use crate::store::{Collection, Declared, Origin, Store};

fn store<G: session::Game>() -> (TempDir, Store) {
    let home = tempfile::tempdir().unwrap();
    let settings = G::SETTINGS.iter().copied().chain(&session::NAMES).collect();
    let store =
        Store::open(crate::platform::home_in(home.path()), Declared { settings, schemes: vec![] });
    (home, store)
}

fn session<G: session::Game>(header: &str, store: &Store) -> Session<G> {
    let record: Record<G> = format!("blockparty record 2\n{header}\n").parse().unwrap();
    let launch = Launch::of(Timeline::load(record).unwrap());
    Session::new(launch, Files::default(), store.archive.clone(), &store.settings, &NoPrograms)
}

fn play_round<G: session::Game>(session: &mut Session<G>) {
    while session.clock() != Clock::Over {
        session.tick(Pacing::AT_ONCE);
    }
}

#[test]
fn a_bot_wins_a_whole_match_and_a_rematch_and_every_round_is_filed() {
    let (_home, store) = store::<Tetris>();
    let header = "game tetris\nmode versus\ncpu 3\nfirst-to 2\nlevel 15";
    let mut session = session::<Tetris>(header, &store);
    for round in 1..=4 {
        play_round(&mut session);
        assert_eq!(session.ending().unwrap().has_next_round, round % 2 == 1);
        assert_eq!([Seat(0), Seat(1)].map(|seat| session.tally(seat)), [0, round / 2]);
        session.restart(round.into(), &store.settings);
    }
    assert_eq!(store.archive.list(Collection::Replays).len(), 4);
    store.home.flush();
}

#[test]
fn someone_who_plays_alone_among_teams_wins_by_name() {
    let (_home, store) = store::<Tetris>();
    let header = "game tetris\nplayer 2 \"Amp\"\nmode versus\nplayers 3\nteams 1 1 2\nfirst-to 1";
    let mut session = session::<Tetris>(header, &store);
    [0, 1].into_iter().for_each(|seat| session.resign(Seat(seat)).unwrap());
    play_round(&mut session);
    assert_eq!(session.ending().unwrap().outcome.headline, "Amp wins the match");
    store.home.flush();
}

#[test]
fn someone_who_is_out_wins_with_their_team() {
    let (_home, store) = store::<Tetris>();
    let header = "game tetris\nmode versus\nplayers 4\nteams 2 1 2 1\ncpu 1\nfirst-to 1";
    let mut session = session::<Tetris>(header, &store);
    [0, 1, 3].into_iter().for_each(|seat| session.resign(Seat(seat)).unwrap());
    play_round(&mut session);
    let outcome = &session.ending().unwrap().outcome;
    assert_eq!(outcome.headline, "Team B wins the match");
    assert_eq!(outcome.verdict, session::Verdict::Won);
    assert_eq!([0, 1, 2, 3].map(|seat| session.tally(Seat(seat))), [1, 0, 1, 0]);
    let report = serde_json::to_value(session.state().report()).unwrap();
    let column =
        |key: &str| [0, 1, 2, 3].map(|seat| report["players"][seat][key].as_u64().unwrap());
    assert_eq!((column("team"), column("place")), ([2, 1, 2, 1], [1, 2, 1, 2]));
    store.home.flush();
}

#[test]
fn a_match_of_2048_is_placed_by_games_won() {
    use session::Game as _;
    let (_home, store) = store::<Game>();
    let mut session = session::<Game>("game 2048\nbest-of 5\nwins 2-0", &store);
    assert_eq!(session.state().round_place(Seat(0)), None);
    session.resign(Seat(0)).unwrap();
    let places = |seat| (session.state().round_place(seat), session.state().match_place(seat));
    assert_eq!([Seat(0), Seat(1)].map(places), [(Some(2), Some(1)), (Some(1), Some(2))]);
    store.home.flush();
}

#[test]
fn the_players_of_a_match_take_turns_to_start() {
    let (_home, store) = store::<Game>();
    let mut session = session::<Game>("game 2048\nbest-of 5", &store);
    for starter in [0, 1, 0] {
        assert_eq!(session::Game::to_move(session.state()), Some(Seat(starter)));
        session.tick(Pacing::AT_ONCE);
        session.resign(Seat(starter)).unwrap();
        session.restart(0, &store.settings);
    }
    store.home.flush();
}

#[test]
fn autosaves_write_in_proportion_to_the_game_and_a_line_cut_short_costs_only_itself() {
    let (_home, store) = store::<Tetris>();
    let launch = Launch::<Tetris>::new(Config::new(Mode::Practice), 1);
    let mut session =
        Session::new(launch, Files::default(), store.archive.clone(), &store.settings, &NoPrograms);
    let save_of = || store.archive.list(Collection::Saves).remove(0);
    let path = || store.home.path("saves").join(save_of().file_name());
    let (mut save, mut written) = (String::new(), 0);
    for _ in 0..100 {
        for word in ["+left", "-left", "+right", "-right"].repeat(25) {
            session.apply(Seat(0), word.parse::<Command>().unwrap()).unwrap();
        }
        (0..60).for_each(|_| session.tick(Pacing::AT_ONCE));
        store.home.flush();
        let old = std::mem::replace(&mut save, fs::read_to_string(path()).unwrap());
        // A whole write differs from its card on, in the second line.
        written += save.len() - save.bytes().zip(old.bytes()).take_while(|(a, b)| a == b).count();
    }
    // Writing it whole each time would take fifty times its length.
    assert!(written < 12 * save.len(), "{written} for {}", save.len());
    fs::write(path(), &save[..save.len() - 3]).unwrap();
    let timeline = store.archive.open(&save_of().id).unwrap().load::<Tetris>().unwrap();
    assert_eq!(timeline.entries().len(), 10_000);
}

#[test]
fn an_online_round_is_a_replay_with_its_local_seats_even_after_a_crash() {
    for seats in [vec![1], vec![]] {
        let ((_home, store), mailbox) = (store::<Game>(), SharedMailbox::default());
        let round = OnlineRound {
            people: Vec::new(),
            is_under_way: false,
            game: "2048",
            header: "blockparty record 2\ngame 2048\nboard 0,2/0,0\n".to_owned(),
            seats: seats.iter().map(|&seat| Seat(seat)).collect(),
            tally: Vec::new(),
            mailbox: mailbox.clone(),
        };
        let mut session =
            Session::<Game>::online(&round, None, Some(store.archive.clone())).unwrap();
        let step = Step { tick: 0, seat: 0, command: Some("left".to_owned()) };
        mailbox
            .borrow_mut()
            .inbox
            .extend([News::Step(step), News::Confirmed { tick: 90, digest: None }]);
        mailbox.borrow_mut().host_tick = Some(90);
        (0..200).for_each(|_| session.tick(Pacing::AT_ONCE));
        drop(session);
        store.home.flush();
        assert!(store.archive.list(Collection::Saves).is_empty());
        let origin = store.archive.list(Collection::Replays).remove(0).card.origin.clone();
        assert_eq!(origin, Some(Origin { seats, online: true, first_move: 0 }));
    }
}
