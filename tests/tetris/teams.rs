//! Versus in teams.

use blockparty::rules::tetris::{EventKind, Outcome, Refusal, Target, Tetris};
use blockparty::sim::{Rules, Seat};

use super::support::{Dice, Game, record, record_in};
use super::versus::{ATTACK, meters, party, places};
use super::versus_properties::{TICKS, script, step};

const RULES: [&str; 4] = ["spread", "revenge", "weakest", "leader"];

fn match_places(game: &Game) -> Vec<u8> {
    (0..)
        .zip(game.state.players())
        .map(|(at, _)| game.state.match_place_of(Seat(at)).unwrap())
        .collect()
}

#[test]
fn team_mates_start_on_different_opponents_and_cannot_aim_at_each_other() {
    let mut game = party("players 4; teams 1 1 2 2");
    assert_eq!(meters(game.play_as(0, ATTACK).wait(1)), [0, 0, 2, 0]);
    assert_eq!(meters(game.play_as(1, ATTACK).wait(1)), [0, 0, 2, 2]);
    assert_eq!(game.try_as(0, "target 1"), Err(Refusal::NotAnOpponent));
    let aims: Vec<Target> = (0..6).map(|_| game.play("target").player().target()).collect();
    assert_eq!(aims[3..], [Target::Seat(Seat(2)), Target::Seat(Seat(3)), Target::Spread]);
}

#[test]
fn a_team_is_in_until_its_last_player_is_out_and_shares_its_place() {
    let mut game = party("players 5; teams 2 1 2 1 3");
    assert_eq!(places(game.play_as(0, "forfeit 1").play_as(1, "forfeit 1")), [None; 5]);
    assert_eq!(places(game.play_as(3, "forfeit 1")), [None, Some(3), None, Some(3), None]);
    assert_eq!(places(game.play_as(4, "forfeit 1")), [1, 3, 1, 3, 2].map(Some));
    assert_eq!(game.state.outcome(), Some(Outcome::Won(Seat(0))));
    let next = game.state.next_round().unwrap();
    assert_eq!([0, 1, 2, 3, 4].map(|seat| next.wins(Seat(seat))), [1, 0, 1, 0, 0]);
}

#[test]
fn teams_that_go_out_together_draw() {
    let mut game = party("players 3; teams A a B");
    game.play_as(0, "forfeit 1").play_as(1, "forfeit").play_as(2, "forfeit 1");
    assert_eq!((game.state.outcome(), places(&game)), (Some(Outcome::Draw), vec![Some(1); 3]));
}

#[test]
fn places_in_a_match_go_by_rounds_won_and_then_by_the_last_round() {
    let mut game = party("players 5; teams 1 1 2 3 4; wins 1 1 1 0 0");
    game.play_as(2, "forfeit 1").play_as(4, "forfeit 1").play_as(3, "forfeit 1");
    assert_eq!(places(&game), [1, 1, 4, 2, 3].map(Some));
    assert_eq!((match_places(&game), game.state.next_round()), (vec![1, 1, 2, 3, 4], None));
}

#[test]
fn a_header_with_bad_teams_is_refused_with_its_cause() {
    let cases = [
        ("teams 1 1 2", "line 4: teams: expected a team for each of 2 players, but found 3"),
        ("teams 2 2", "everyone is in one team"),
        ("teams 0 1", "a team from 1 to 8"),
        ("players 3;teams 1 1 2;wins 1 0 0", "team-mates have the same number of wins"),
    ];
    for (lines, cause) in cases {
        let error = record(&format!("mode versus;{lines}")).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(record_in(1, "mode versus;teams 1 2").unwrap_err().contains("record 2"));
}

/// A team from 0 for each of 3 to 8 seats. At least two teams are used, with no number left out.
fn split(dice: &mut Dice) -> Vec<usize> {
    let count = 2 + dice.below(2);
    let mut teams: Vec<usize> = (0..count).collect();
    for _ in count..3 + dice.below(6) {
        teams.insert(dice.below(teams.len() + 1), dice.below(count));
    }
    teams
}

fn start(teams: &[usize], seed: u64) -> Tetris {
    let list: Vec<String> = teams.iter().map(|team| (team + 1).to_string()).collect();
    let (players, list, rule) = (teams.len(), list.join(" "), RULES[seed as usize % 4]);
    let options = format!("players {players}; teams {list}; target {rule}; seed {seed}");
    let delay = seed % 3 * 5;
    Game::new(&format!("mode versus; piece A XXXXX/XXXXX/XXXXX; garbage-delay {delay}; {options}"))
        .state
}

#[test]
fn attacks_and_places_agree_with_a_plain_version() {
    let (mut attacks, mut ended) = (0, 0);
    for seed in 0..60 {
        let mut dice = Dice(seed);
        let teams = split(&mut dice);
        let scripts: Vec<_> = teams.iter().map(|_| script(&mut dice)).collect();
        let mut game = start(&teams, seed);
        // For each team, the last tick that it began with a player in.
        let mut lasted = vec![0; teams.iter().max().unwrap() + 1];
        let standing = |game: &Tetris| -> Vec<usize> {
            teams.iter().zip(game.players()).filter(|it| !it.1.is_out()).map(|it| *it.0).collect()
        };
        for tick in 0..TICKS {
            standing(&game).into_iter().for_each(|team| lasted[team] = tick);
            for event in step(&mut game, &scripts, tick, &mut dice) {
                if let EventKind::Attacked { by, .. } = event.kind {
                    assert_ne!(teams[by.index()], teams[event.seat.index()], "seed {seed}");
                    attacks += 1;
                }
            }
            if game.is_over() {
                break;
            }
        }
        let left = standing(&game);
        left.iter().for_each(|&team| lasted[team] = usize::MAX);
        assert!(!game.is_over() || left.iter().all(|&team| team == left[0]), "seed {seed}");
        for (seat, &team) in (0..).map(Seat).zip(&teams) {
            let place = 1 + lasted.iter().filter(|&&other| other > lasted[team]).count() as u8;
            let is_settled = game.is_over() || !left.contains(&team);
            assert_eq!(game.place_of(seat), is_settled.then_some(place), "seed {seed}");
        }
        ended += u32::from(game.is_over());
    }
    assert!(attacks > 300 && ended > 20, "{attacks} attacks, and {ended} rounds ended");
}

/// The same players in other seats, and with other team numbers, play exactly the same game.
#[test]
fn neither_a_teams_seats_nor_its_number_decide_anything() {
    for seed in 0..60 {
        let mut dice = Dice(seed);
        let teams = split(&mut dice);
        let count = teams.iter().max().unwrap() + 1;
        let mut scripts: Vec<_> = teams.iter().map(|_| script(&mut dice)).collect();
        // Stepping through the targets goes by the teams' letters.
        scripts.iter_mut().flatten().for_each(|it| it.retain(|it| it.to_string() != "target"));

        // For each new seat, the old one. Team-mates keep their order among themselves.
        let mut left: Vec<usize> = (0..teams.len()).collect();
        let mut next = || {
            let team = teams[dice.pick(&left)];
            left.remove(left.iter().position(|&seat| teams[seat] == team).unwrap())
        };
        let old_seats: Vec<usize> = teams.iter().map(|_| next()).collect();
        let moved_teams: Vec<usize> = old_seats.iter().map(|&it| (teams[it] + 1) % count).collect();
        let moved_scripts: Vec<_> = old_seats.iter().map(|&it| scripts[it].clone()).collect();

        let (mut game, mut moved) = (start(&teams, seed), start(&moved_teams, seed));
        let view = |game: &Tetris, seat: usize| {
            let player = &game.players()[seat];
            (*player.stack(), player.incoming(), player.is_out(), game.place_of(Seat(seat as u8)))
        };
        for tick in 0..TICKS {
            step(&mut game, &scripts, tick, &mut dice);
            step(&mut moved, &moved_scripts, tick, &mut dice);
            for (seat, &old) in old_seats.iter().enumerate() {
                assert!(view(&moved, seat) == view(&game, old), "seed {seed}, tick {tick}");
            }
        }
    }
}
