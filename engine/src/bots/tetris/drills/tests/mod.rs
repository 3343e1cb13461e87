mod finesse;
mod fumens;

use std::collections::HashSet;

use super::*;
use crate::bots::tetris::{PieceMove, Situation};
use crate::host::finish;
use crate::rules::tetris::drill::{Aim, Alternatives, Drill, Goal, Miss, Place, Weaknesses};
use crate::rules::tetris::{
    Clear, Command, Control, EventKind, FinesseKey, Fumen, Pose, Rotate, Spin, Stack, Tetris,
    Tetromino,
};
use crate::sim::{Rng, Seat, Tenths, Timeline};

/// An attempt with its game.
struct Try {
    game: Timeline<Tetris>,
    attempt: Attempt,
}

fn attempt(deal: Deal) -> Try {
    let attempt = Attempt::new(deal);
    Try { game: Timeline::new(attempt.config(Handling::default()), 0), attempt }
}

impl Try {
    fn apply(&mut self, command: &Command) {
        self.game.apply(Seat(0), command.clone()).unwrap();
        self.attempt.judge(self.game.events());
    }

    fn verdict(&self) -> Option<Result<(), Miss>> {
        self.attempt.verdict()
    }

    fn question(&self) -> planner::Question {
        self.attempt.question(self.game.state().player(Seat(0)))
    }
}

fn drill(text: &str) -> Drill {
    format!("blockparty drill 2\n{}", text.replace(';', "\n")).parse().unwrap()
}

fn dealt(drill: &Drill, seed: u64) -> Result<Deal, DealError> {
    finish(deal::deal(drill, &mut Rng::new(seed)))
}

/// Makes a move with real key presses, and gives what the rules made of it.
fn make(attempt: &mut Try, Move { kind, pose, spin, .. }: Move) -> Clear {
    let holds = attempt.game.state().player(Seat(0)).falling().unwrap().id != kind.id();
    let choice = PieceMove { holds, id: kind.id(), pose, spin };
    for command in Situation::of(attempt.game.state(), Seat(0)).unwrap().commands(&choice).unwrap()
    {
        attempt.apply(&command);
    }
    let clear = attempt.game.events().iter().find_map(|event| match event.kind {
        EventKind::Locked { clear, .. } => Some(clear),
        _ => None,
    });
    clear.unwrap()
}

/// Follows the hint to the end, and names each clear on the way.
fn solve(deal: Deal) -> Vec<String> {
    let (mut attempt, mut clears) = (attempt(deal.clone()), Vec::new());
    while attempt.verdict().is_none() {
        let Plan::Found(moves) = finish(attempt.question().answer()) else {
            panic!("stuck in {deal:?}")
        };
        let Clear { rows, spin, perfect, .. } = make(&mut attempt, moves[0]);
        clears.extend(match rows {
            0 => None,
            _ if perfect => Some("perfect".to_owned()),
            _ => Some(Goal { spin, rows }.to_string()),
        });
    }
    assert_eq!(attempt.verdict(), Some(Ok(())), "{deal:?}");
    clears
}

/// Each way through a drill, as a drill of its own.
fn paths(drill: &Drill) -> Vec<Drill> {
    let all = &drill.alternatives;
    let (mut open, mut whole) =
        (Vec::from_iter(all.of_step(0).map(|first| vec![first])), Vec::new());
    while let Some(path) = open.pop() {
        let next: Vec<usize> = all.after(path[path.len() - 1]).collect();
        if next.is_empty() {
            whole.push(Drill::of_tasks(drill.start, path.iter().map(|&index| all[index].task)));
        }
        open.extend(next.into_iter().map(|next| [&path[..], &[next]].concat()));
    }
    whole
}

#[test]
fn every_way_through_each_opener_is_built_from_real_bags_and_ends_as_it_claims() {
    const TWO_DOUBLES: &str = "T-spin double, T-spin double";
    const DOUBLE_TRIPLE: &str = "T-spin double, T-spin triple";
    let claims: [(&str, usize, &[&str]); 10] = [
        ("Perfect Clear Opener", 3, &["perfect"]),
        ("TKI", 6, &[TWO_DOUBLES]),
        ("DT Cannon", 10, &[DOUBLE_TRIPLE]),
        ("MKO Stacking", 7, &["T-spin double", "perfect"]),
        ("Albatross Special", 2, &[DOUBLE_TRIPLE, TWO_DOUBLES]),
        ("Hachispin", 5, &["T-spin single, T-spin triple"]),
        ("BT Cannon", 6, &[DOUBLE_TRIPLE]),
        ("Pelican", 4, &[TWO_DOUBLES, DOUBLE_TRIPLE]),
        ("Stickspin", 4, &["T-spin single, T-spin double"]),
        ("C-Spin", 5, &["T-spin triple, T-spin double"]),
    ];
    assert_eq!(Drill::openers().len(), claims.len());
    let mut faults = Vec::new();
    for (opener, (name, ways, endings)) in Drill::openers().iter().zip(claims) {
        assert_eq!((&*opener.name, paths(opener).len()), (name, ways));
        assert_eq!(opener.to_string().parse(), Ok(opener.clone()));
        for side in [opener.clone(), opener.mirrored()] {
            for (path, seed) in paths(&side).iter().zip(0..) {
                let is_bag = |bag: &[Tetromino]| bag.iter().collect::<HashSet<_>>().len() == 7;
                let deal = dealt(path, seed).ok().filter(|it| it.pieces.chunks(7).all(is_bag));
                let clears = deal.map(|deal| {
                    // The whole drill takes this way too.
                    let mut whole = attempt(Deal {
                        alternatives: side.alternatives.clone(),
                        plan: Vec::new(),
                        ..deal.clone()
                    });
                    deal.plan.iter().for_each(|&planned| _ = make(&mut whole, planned));
                    assert_eq!(whole.verdict(), Some(Ok(())), "{name}: {path}");
                    solve(deal).join(", ")
                });
                let is_claimed = |clears: &String| {
                    endings.contains(&if clears.ends_with("perfect") { "perfect" } else { clears })
                };
                if !clears.as_ref().is_some_and(is_claimed) {
                    faults.push(format!("{name} gave {clears:?}: {path}"));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_set_up_of_the_second_perfect_clear_has_four_pieces_of_a_bag_and_can_be_finished() {
    let paths = paths(&Drill::perfect_clears()[1]);
    assert_eq!(paths.len(), 52);
    for path in paths {
        let cells = Vec::from_iter(
            Tetromino::ALL
                .iter()
                .map(|&it| path.alternatives[0].task.cells_of(it))
                .filter(|&it| it > 0),
        );
        assert_eq!(cells, [4; 4], "{path}");
        for side in [path.mirrored(), path] {
            let left_over =
                finish(planner::Planner::new(&side.alternatives).order(&mut Rng::new(0)));
            let queue = left_over.unwrap().iter().map(|it| it.kind).collect();
            let side = Drill { queue, ..side };
            assert!((0..8).any(|seed| dealt(&side, seed).is_ok()), "{side}");
        }
    }
}

#[test]
fn any_alternative_counts_and_the_outline_follows_the_one_that_is_being_built() {
    let either = drill("queue IO;step;OO........;OO.IIII...;or;........OO;IIII....OO");
    let deal = dealt(&either, 0).unwrap();
    let place = |attempt: &mut Try, kind: Tetromino, x: i8| {
        let pose = Pose { x, ..Pose::default() };
        make(attempt, Move { kind, pose, spin: Spin::None, alternative: 0 });
        (attempt.attempt.ways(), attempt.attempt.task().shape.to_string(), attempt.verdict())
    };
    let mut second = attempt(deal.clone());
    assert_eq!((second.attempt.ways(), second.attempt.task()), (2, &either.alternatives[0].task));
    assert_eq!(place(&mut second, Tetromino::I, 0), (1, "........OO/........OO".into(), None));
    assert_eq!(place(&mut second, Tetromino::O, 8).2, Some(Ok(())));

    let mut mixed = attempt(deal);
    assert_eq!(place(&mut mixed, Tetromino::I, 3), (1, "OO......../OO........".into(), None));
    assert_eq!(place(&mut mixed, Tetromino::O, 8).2, Some(Err(Miss::Misplaced(Tetromino::O))));
    mixed.attempt.rewind(0);
    assert_eq!(mixed.attempt.ways(), 2);
}

#[test]
fn pieces_are_dealt_if_one_alternative_can_be_built_and_that_one_is_outlined() {
    let steps = "step;IIII......;or;OO........;OO........";
    let deal = dealt(&drill(&format!("queue SO;{steps}")), 0).unwrap();
    assert_eq!(Attempt::new(deal).task().shape.to_string(), "OO......../OO........");
    assert_eq!(dealt(&drill(&format!("queue SZO;{steps}")), 0), Err(DealError::Queue));

    let floating = drill(&format!("{steps};or;IIII......;.........."));
    let mut dealer = Dealer::new(Exercise::Drills(vec![floating]), Side::Both, 0);
    assert_eq!(finish(dealer.deal()), Err(DealError::Alternative { step: 1, shape: 3 }));
}

#[test]
fn the_keys_of_a_hint_make_each_spin_without_a_180() {
    for spin in Drill::spins().iter().flat_map(|it| [it.clone(), it.mirrored()]) {
        let deal = dealt(&spin, 1).unwrap();
        let mut attempt = attempt(deal.clone());
        for planned in deal.plan {
            let keys = planned.keys(attempt.game.state().player(Seat(0))).or_else(|| {
                attempt.apply(&Command::Hold);
                planned.keys(attempt.game.state().player(Seat(0)))
            });
            let mut commands = Vec::new();
            for (key, count) in keys.expect(&spin.name) {
                assert_ne!(key, RouteKey::Rotate(Rotate::By180));
                (0..count).for_each(|_| key.press(&mut commands));
            }
            commands.iter().chain([&Command::HardDrop]).for_each(|it| attempt.apply(it));
        }
        assert_eq!(attempt.verdict(), Some(Ok(())), "{}", spin.name);
    }
}

#[test]
fn the_keys_of_a_hint_are_as_few_as_finesse_asks_for() {
    for (opener, seed) in Drill::openers().iter().zip(0..) {
        let deal = dealt(opener, seed).unwrap();
        let (first, mut attempt) = (deal.plan[0], attempt(deal));
        if first.keys(attempt.game.state().player(Seat(0))).is_none() {
            attempt.apply(&Command::Hold);
        }
        let player = attempt.game.state().player(Seat(0));
        let presses: usize = first.keys(player).unwrap().iter().map(|it| it.1).sum();
        let fewest = player.route_to(first.kind.id(), first.pose).unwrap().steps().count();
        assert_eq!(presses, fewest, "{}", opener.name);
    }
}

#[test]
fn each_spin_and_its_mirror_is_done_by_the_real_rules_and_never_by_a_plain_drop() {
    let mut failures = Vec::new();
    for spin in Drill::spins().iter().flat_map(|it| [it.clone(), it.mirrored()]) {
        let goals = spin.alternatives.iter().map(|it| match it.task.aim {
            Aim::Shape(Some(goal)) => goal.to_string(),
            aim => panic!("{aim:?}"),
        });
        let clears = dealt(&spin, 1).map(solve);
        if clears != Ok(goals.collect()) {
            failures.push((spin.name.clone(), clears));
        }
        let is_roofed = |(x, y, _)| (y..8).any(|y| spin.start.board().is_blocked(x, y));
        assert!(
            spin.alternatives[0].task.shape.blocks().any(is_roofed) || spin.name == "Mini T-spin"
        );
    }
    assert_eq!(failures, []);
}

#[test]
fn the_planner_accepts_exactly_the_orders_that_a_plain_search_does() {
    // The S must lie before the O can stand on it, and the O before the I.
    let stack = drill("step;IIII......;.OO.......;.OO.......;.SS.......;SS........");
    let mut planner = planner::Planner::new(&stack.alternatives);
    let (mut rng, mut verdicts) = (Rng::new(4), HashSet::new());
    for _ in 0..300 {
        let wanted = [Tetromino::S, Tetromino::O, Tetromino::I];
        let pieces: Vec<Tetromino> = (0..4).map(|_| wanted[rng.below(3)]).collect();
        let mut left = pieces.clone();
        let is_playable = wanted.iter().all(|kind| {
            left.iter().take(2).position(|it| it == kind).map(|at| left.remove(at)).is_some()
        });
        assert_eq!(
            matches!(finish(planner.plan(&pieces)), Plan::Found(_)),
            is_playable,
            "{pieces:?}"
        );
        verdicts.insert(is_playable);
    }
    assert_eq!(verdicts.len(), 2);
}

#[test]
fn generated_positions_are_new_and_can_be_solved_with_the_pieces_in_sight() {
    let clears = (2..=6).map(|pieces| (Exercise::PerfectClear { pieces }, "perfect"));
    let set_ups = (1..=2).map(|pieces| (Exercise::SetUp { pieces }, "T-spin double"));
    for (exercise, last_clear) in clears.chain(set_ups) {
        let mut dealer = Dealer::new(exercise.clone(), Side::Both, 7);
        let mut starts = HashSet::new();
        for mut deal in (0..5).map(|_| finish(dealer.deal()).unwrap()) {
            deal.pieces.truncate(7);
            starts.insert((deal.start, deal.pieces.clone()));
            assert_eq!(solve(deal).last().map(String::as_str), Some(last_clear), "{exercise:?}");
        }
        assert_eq!(starts.len(), 5, "{exercise:?}");
    }
}

#[test]
fn a_perfect_clears_ending_starts_from_a_usual_set_up_and_has_no_buried_hole() {
    let set_ups: Vec<Alternatives> = Drill::perfect_clears()
        .into_iter()
        .flat_map(|it| [it.mirrored().alternatives, it.alternatives])
        .collect();
    for pieces in 2..=6 {
        let mut dealer = Dealer::new(Exercise::PerfectClear { pieces }, Side::Both, 1);
        for Deal { start, alternatives, .. } in (0..10).map(|_| finish(dealer.deal()).unwrap()) {
            let Aim::PerfectClear { lines } = alternatives[0].task.aim else { panic!() };
            // Air reaches every empty cell from above and from the side.
            let mut air = 0b11_1111_1111_u16;
            for y in (0..lines as i8).rev() {
                let empty = !start.board().row(y) & 0b11_1111_1111;
                air = (0..10).fold(air & empty, |air, _| (air | air << 1 | air >> 1) & empty);
                assert_eq!(air, empty, "{start}");
            }
            let is_in_it = |shape: &Stack| {
                shape.blocks().all(|(x, y, tint)| start.row(y)[x as usize] == Some(tint))
            };
            let mut shapes =
                set_ups.iter().flat_map(|all| all.of_step(0).map(|it| &all[it].task.shape));
            assert!(lines < 4 || shapes.any(is_in_it), "{start}");
        }
    }
}

#[test]
fn the_second_perfect_clear_is_dealt_four_leftover_pieces_and_then_bags() {
    let mut dealer = Dealer::new(Exercise::SecondPerfectClear, Side::Both, 2);
    for deal in (0..4).map(|_| finish(dealer.deal()).unwrap()) {
        let kinds = |pieces: &[Tetromino]| pieces.iter().collect::<HashSet<_>>().len();
        assert_eq!([&deal.pieces[..4], &deal.pieces[4..11]].map(kinds), [4, 7]);
        assert_eq!(solve(deal).last().unwrap(), "perfect");
    }
}

#[test]
fn a_miss_is_named_and_can_be_taken_back() {
    let slot = "step T-spin double;XXX.....XX;XXTTTXXXXX;XXXTXXXXXX";
    let double = Goal { spin: Spin::Full, rows: 2 };
    let cases = [
        (format!("queue T;{slot}"), Miss::Misplaced(Tetromino::T)),
        (format!("queue OT;{slot}"), Miss::NotNeeded(Tetromino::O)),
        ("queue IO;step perfect clear;XXXXXXXX..;XXXXXXXX..".to_owned(), Miss::TooHigh),
    ];
    for (text, miss) in cases {
        let mut attempt = attempt(dealt(&drill(&text), 0).unwrap());
        let before = *attempt.attempt.task();
        attempt.apply(&Command::HardDrop);
        assert_eq!(attempt.verdict(), Some(Err(miss)));
        attempt.attempt.rewind(0);
        assert_eq!((attempt.verdict(), *attempt.attempt.task()), (None, before));
    }
    let open = drill("step T-spin double;XXXTTTXXXX;XXXXTXXXXX");
    assert_eq!(dealt(&open, 0), Err(DealError::Step(1)), "without a roof it is no spin");
    let mut attempt = attempt(Deal {
        start: open.start,
        alternatives: open.alternatives,
        pieces: vec![Tetromino::T],
        ..Deal::default()
    });
    [Command::Rotate(Rotate::By180), Command::HardDrop].iter().for_each(|it| attempt.apply(it));
    assert_eq!(attempt.verdict(), Some(Err(Miss::WrongClear(double))));
}

#[test]
fn a_drill_that_cannot_be_done_says_why() {
    let cases = [
        ("step;OO........;OO........;step;......IIII;XX........;XX........", DealError::Step(2)),
        ("queue SZ;step;IIII......", DealError::Queue),
        ("step perfect clear;.XX.XX.XX.", DealError::PerfectClear),
    ];
    for (text, cause) in cases {
        assert_eq!(dealt(&drill(text), 0), Err(cause));
    }
}

#[test]
fn a_dig_ends_when_the_rows_that_were_given_have_gone() {
    let mut attempt = attempt(dealt(&drill("queue II;step dig;XXX....XXX;XXX....XXX"), 0).unwrap());
    for verdict in [None, Some(Ok(()))] {
        attempt.apply(&Command::HardDrop);
        assert_eq!(attempt.verdict(), verdict);
    }
}
