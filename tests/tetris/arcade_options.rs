//! Seats and handling, from the settings file and the screens to the game.

use std::fs;

use blockparty::Key::{self, Enter, Escape, Left, Right, Space};
use blockparty::Signal;
use blockparty::rules::tetris::Opponent::{Cpu, Human};
use blockparty::sim::Seat;

use super::arcade::in_lobby;
use super::support::{kept_game, words};
use crate::support::Player;

#[test]
fn a_direction_held_through_the_countdown_is_at_the_wall_on_the_first_tick() {
    let mut player = in_lobby("mode = 'sprint'; queue = 'O'; [tetris.handling]; das = 20; arr = 0");
    player.tap(&[Enter]).wait_for("countdown").signal(Signal::Key(Left, true));
    let mut game = kept_game(player.wait_for("play").wait(3), "saves");
    game.seek(1);
    assert_eq!(words(&game), "+left 60");
    assert_eq!(game.state().player(Seat(0)).falling().unwrap().pose.x, 0);
}

#[test]
fn each_seat_has_its_player_and_each_person_their_name_and_handling() {
    let mut player = in_lobby(
        "mode = 'versus'; players = 8; opponent = 'cpu 1'; cpu-speed = 30; \
         [tetris.seats]; player-3 = 'human'; player-5 = 'human'; player-8 = 'cpu 2'; handicap-3 = 20; \
         [tetris.handling-third]; das = '110ms'; arr = 0.5; [players]; third = 'Cy'",
    );
    player.tap(&[Enter]).sees("seats").tap(&[Key::Space, Enter, Key::Space, Enter]);
    player
        .press(0, &[blockparty::Button::South; 2])
        .wait_for("play")
        .tap(&[Key::E])
        .wait(5)
        .frame();
    let game = kept_game(&mut player, "saves");
    // A room seats its people first.
    let seats = [0, 1, 2, 3, 6, 7].map(|seat| game.config().played_by(Seat(seat)));
    assert_eq!(seats, [Human, Human, Human, Cpu(1), Cpu(1), Cpu(2)]);
    assert!(game.record().to_string().contains(" 2 handling 6.6 0.5 20 yes 6"));
    assert_eq!([1, 2].map(|seat| game.config().handicap(Seat(seat))), [20, 0]);
    assert!(words(&game).ends_with("target"), "{}", game.record());
    let text = game.record().to_string();
    assert!(text.contains("cpu-speed 30") && text.contains("player 2 \"Cy\""), "{text}");
}

#[test]
fn five_people_do_not_fit_one_screen() {
    in_lobby("mode = 'versus'; players = 5").tap(&[Enter]).wait(5).sees("lobby");
}

#[test]
fn the_seats_screen_sets_players_and_handicaps() {
    let mut player = in_lobby("mode = 'versus'; players = 3; opponent = 'cpu 1'");
    player.tap(&[Key::Tab]).choose("Seats and teams").choose("Player 3").tap(&[Left, Left, Escape]);
    player
        .choose("Player 1")
        .select("Handicap of player 1")
        .tap(&[Right, Escape, Escape])
        .choose("Start")
        .wait_for("play");
    let game = kept_game(player.tap(&[Left]), "saves");
    assert_eq!((game.config().played_by(Seat(2)), game.config().handicap(Seat(0))), (Cpu(5), 10));
}

#[test]
fn classic_keeps_the_handling_that_it_had_when_the_first_players_changes() {
    let mut player = in_lobby("mode = 'sprint'; [tetris.handling]; das = 8");
    player.choose_more("Handling").choose("Steps").select("DAS").tap(&[Left; 3]).tap(&[Escape]);
    let file = fs::read_to_string(player.restart().home().join("settings.toml")).unwrap();
    assert!(file.contains("das = 7.7"), "{file}");
    let game = kept_game(player.play("game tetris").wait_for("play").tap(&[Left]), "saves");
    assert_eq!(words(&game), "handling 8 2 20 yes 6 +left -left");
}

#[test]
fn undo_and_restart_go_back_to_what_was_set_up_in_practice() {
    for key in [Key::U, Key::R] {
        let mut player = Player::new();
        let edits = "5 0 paint 0 0\n5 0 paint 1 0\n9 0 queue IOT";
        let path = player.home().join("start.txt");
        fs::write(&path, format!("blockparty record 2\ngame tetris\nmode practice\n{edits}"))
            .unwrap();
        player.arcade.play(&path).unwrap();
        let game =
            kept_game(player.wait(5).tap(&[Space]).wait(5).tap(&[key]).tap(&[Left]), "saves");
        assert!(game.marks().rewound, "a piece was dropped and taken back");
        assert_eq!(words(&game), "paint 0 0 paint 1 0 queue IOT +left -left", "{key:?}");
    }
}
