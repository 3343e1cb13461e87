//! The published counts of placement sequences.

use blockparty::rules::tetris::{Board, Instructions, Piece, PieceSet, perft};

use super::plain;

#[derive(serde::Deserialize)]
struct Counts {
    cases: Vec<Case>,
}

#[derive(serde::Deserialize)]
struct Case {
    board: String,
    queue: String,
    nodes_by_depth: Vec<u64>,
}

/// Calls `check` with each board, queue and count.
fn for_each_count(mut check: impl FnMut(&Board, &[&Piece], u64)) {
    let counts: Counts = serde_json::from_str(include_str!("../data/tetris_perft.json")).unwrap();
    assert_eq!(counts.cases.len(), 8);
    let set = PieceSet::standard();
    for case in counts.cases {
        let queue: Vec<&Piece> =
            set.read_queue(&case.queue).unwrap().into_iter().map(|id| &set[id]).collect();
        for (&nodes, depth) in case.nodes_by_depth.iter().zip(1..) {
            check(&case.board.parse().unwrap(), &queue[..depth], nodes);
        }
    }
}

fn plain_perft(board: &Board, queue: &[&Piece]) -> u64 {
    let Some((piece, rest)) = queue.split_first() else { return 1 };
    let placements = plain::placements(board, piece, Some(piece.entry()), true);
    let below = placements.iter().map(|placement| {
        let (mut board, pose) = (*board, placement.pose);
        board.lock(piece.shape(pose.rotation), pose.x, pose.y);
        board.clear();
        plain_perft(&board, rest)
    });
    below.sum()
}

#[test]
fn the_movement_rules_give_the_counts_to_depth_three() {
    for_each_count(|board, queue, nodes| {
        if queue.len() <= 3 {
            assert_eq!(plain_perft(board, queue), nodes, "{board:?} at depth {}", queue.len());
        }
    });
}

#[test]
fn the_generator_gives_every_count() {
    for_each_count(|board, queue, nodes| {
        assert_eq!(perft(board, queue, Instructions::best()), nodes, "{board:?}");
    });
}

#[test]
fn every_instruction_set_gives_the_counts_to_depth_four() {
    for instructions in Instructions::available() {
        for_each_count(|board, queue, nodes| {
            if queue.len() <= 4 {
                assert_eq!(perft(board, queue, instructions), nodes, "{board:?} {instructions:?}");
            }
        });
    }
}

#[test]
fn an_empty_queue_has_one_sequence() {
    assert_eq!(perft(&Board::EMPTY, &[], Instructions::best()), 1);
}
