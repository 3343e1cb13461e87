//! The coach on play that is not our bot's. Every review here also passes the checker.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;

use blockparty::rules::tetris::{Config, Mode, Opponent};
use blockparty::rules::twenty48::{Merge, Options, Players, Start};
use blockparty::sim::Seat;
use serde_json::{Value, json};

use super::checker::{check, is_fault, review};
use super::data;
use super::players::{FOUR_WIDE, NINE_ZERO, SIX_THREE, Script, opener, slide, stack};

const NEVER: usize = usize::MAX;

#[derive(Debug, Default)]
struct Tally {
    verdicts: usize,
    /// By their first two words.
    reasons: BTreeMap<String, usize>,
    sound: usize,
    sound_faulted: usize,
    /// The planted blunders and those found, apart from any that the player undid at once.
    planted: usize,
    found: usize,
    undone: usize,
    undone_found: usize,
}

impl Tally {
    fn add(&mut self, Script { record, moves }: Script) {
        let entries = review(&record);
        // The moves within which a blunder that is undone has done no harm.
        let grace = match (record.contains("game tetris"), record.contains("players 1")) {
            (true, _) => 3,
            (_, true) => 8,
            _ => 0,
        };
        assert_eq!(entries.len(), moves.len());
        for (at, (entry, known)) in entries.iter().zip(&moves).enumerate() {
            let is_fault = is_fault(entry);
            if is_fault {
                assert_eq!(entry["played"]["start"]["board"], known.board);
                let words = entry["reason"].as_str().unwrap().split([' ', '.']).skip(2).take(3);
                let words = Vec::from_iter(words.filter(|it| it.parse::<u32>().is_err())).join(" ");
                *self.reasons.entry(words).or_default() += 1;
            }
            self.verdicts += usize::from(!entry["grade"].is_null());
            self.sound += usize::from(known.is_sound);
            self.sound_faulted += usize::from(known.is_sound && is_fault);
            // Near the end of a record the coach may keep silent.
            if known.is_planted && at + 24 < moves.len() {
                let later =
                    (at + 1..moves.len()).filter(|&it| entries[it]["seat"] == entry["seat"]);
                let is_undone = later.take(grace).any(|it| moves[it].damage <= known.damage);
                let (all, found) = match is_undone {
                    true => (&mut self.undone, &mut self.undone_found),
                    false => (&mut self.planted, &mut self.found),
                };
                (*all, *found) = (*all + 1, *found + usize::from(is_fault));
            }
        }
    }

    /// Adds the games of one seed after another, until there are enough verdicts.
    fn of(name: &str, verdicts: usize, play: impl Fn(u64) -> Script) -> Self {
        let mut tally = Self::default();
        for seed in 1.. {
            tally.add(play(seed));
            if tally.verdicts >= verdicts {
                break;
            }
        }
        println!("{name}: {tally:?}");
        tally
    }

    fn faults(&self) -> usize {
        self.reasons.values().sum()
    }
}

fn config(mode: Mode) -> Config {
    let mut config = Config::new(mode);
    if mode == Mode::Versus {
        config.set_played_by(Seat(1), Opponent::Human);
    }
    config
}

fn tetris(mode: Mode, verdicts: usize) -> Tally {
    let well = |seed: u64| if seed.is_multiple_of(2) { NINE_ZERO } else { SIX_THREE };
    Tally::of(&mode.to_string(), verdicts, |seed| stack(config(mode), seed, &well(seed), 100, 12))
}

fn twenty48(players: Players, verdicts: usize) -> Tally {
    let options = Options { players, ..Options::default() };
    Tally::of(&format!("2048 {players:?}"), verdicts, |seed| slide(options, seed, 4))
}

fn style(name: &str, mode: Mode, well: Range<i8>, verdicts: usize) -> Tally {
    Tally::of(name, verdicts, |seed| stack(config(mode), seed, &well, 100, NEVER))
}

#[test]
fn every_reason_is_true_in_every_mode() {
    for &mode in Mode::ALL {
        assert!(tetris(mode, 1).faults() > 0, "{mode}");
    }
    for players in [Players::Solo, Players::Two] {
        let start = Start::Fresh("3x4".parse().unwrap());
        let options = Options { players, start, merge: Merge::Chain, ..Options::default() };
        let other = Tally::of("2048 chain", 300, |seed| slide(options, seed, 4));
        assert!(twenty48(players, 500).faults() > 0 && other.faults() > 0, "{players:?}");
    }
}

#[test]
fn the_checker_refuses_a_review_with_any_figure_changed() {
    let duel = Options { players: Players::Two, ..Options::default() };
    for Script { record, .. } in
        [stack(config(Mode::Ultra), 1, &NINE_ZERO, 40, 8), slide(duel, 1, 4)]
    {
        let entry = review(&record).into_iter().find(is_fault).unwrap();
        let refuses = |change: &dyn Fn(&mut Value)| {
            let mut entry = entry.clone();
            change(&mut entry);
            check(&record, &entry).is_err()
        };
        for side in ["played", "better"] {
            for (key, figure) in entry[side].as_object().unwrap().iter().filter(|it| it.1.is_u64())
            {
                assert!(
                    refuses(&|it| it[side][key] = json!(figure.as_u64().unwrap() + 1)),
                    "{key}"
                );
            }
            assert!(refuses(&|it| it[side]["board"] = it[side]["start"]["board"].clone()));
        }
        assert!(refuses(&|it| it["better"] = it["played"].clone()));
        assert!(refuses(&|it| it["played"] = it["better"].clone()));
        assert!(refuses(
            &|it| it["reason"] = json!(it["reason"].as_str().unwrap().replace('.', "0."))
        ));
    }
}

#[test]
fn no_move_of_a_completed_opener_is_faulted() {
    let openers = fs::read_to_string(data("coach/openers.txt")).unwrap();
    let openers = Vec::from_iter(openers.lines().filter(|it| !it.starts_with('#')));
    assert_eq!(openers.len(), 20);
    for (name, placements) in openers.iter().map(|it| it.split_once(": ").unwrap()) {
        let entries = review(&opener(placements));
        assert_eq!(entries.len(), placements.split(' ').count());
        for entry in entries {
            assert!(entry["grade"] == "best" || entry["grade"] == "good", "{name}: {entry}");
        }
    }
}

/// The records are of `tetris duel`, with a `cpu` line that makes Cold Clear 2's seat a person's.
#[test]
fn under_2_percent_of_cold_clear_2s_moves_are_faulted() {
    let games = fs::read_dir(data("coach/cold-clear-2")).unwrap();
    let games = games.map(|it| fs::read_to_string(it.unwrap().path()).unwrap());
    let entries = Vec::from_iter(games.flat_map(|game| review(&game)));
    let (faults, moves) = (entries.iter().filter(|it| is_fault(it)).count(), entries.len());
    println!("Cold Clear 2: {faults} of {moves}");
    assert!(moves > 500 && 50 * faults < moves, "{faults} of {moves}");
}

#[test]
fn no_hole_free_sprint_move_is_faulted() {
    for well in [NINE_ZERO, SIX_THREE, FOUR_WIDE] {
        assert_eq!(style("Sprint", Mode::Sprint, well, 1).sound_faulted, 0);
    }
}

#[test]
#[ignore = "it takes about a minute, and prints the figures of docs/performance.md"]
fn full_run() {
    let solo = Options { players: Players::Solo, ..Options::default() };
    let tallies = std::thread::scope(|scope| {
        for (name, well) in [("9-0", NINE_ZERO), ("6-3", SIX_THREE), ("four-wide", FOUR_WIDE)] {
            scope.spawn(move || assert_spares_sound_moves(&style(name, Mode::Ultra, well, 1000)));
        }
        let corner = move |seed| slide(solo, seed, NEVER);
        scope.spawn(move || assert_spares_sound_moves(&Tally::of("corner", 5000, corner)));
        let modes = Mode::ALL.iter().map(|&mode| {
            scope.spawn(move || {
                let tally = tetris(mode, 5000);
                assert!(mode != Mode::Sprint || tally.sound_faulted == 0);
                tally
            })
        });
        let players =
            [Players::Solo, Players::Two].map(|it| scope.spawn(move || twenty48(it, 15_000)));
        let threads = Vec::from_iter(modes.chain(players));
        Vec::from_iter(threads.into_iter().map(|it| it.join().unwrap()))
    });
    let total = |figure: fn(&Tally) -> usize| tallies.iter().map(figure).sum::<usize>();
    let (found, planted) = (total(|it| it.found), total(|it| it.planted));
    assert!(total(Tally::faults) > 2000 && 10 * found >= 9 * planted, "{found} of {planted}");
}

fn assert_spares_sound_moves(tally: &Tally) {
    assert!(50 * tally.sound_faulted < tally.sound, "{tally:?}");
}
