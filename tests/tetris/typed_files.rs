//! Piece sets and boards as people type them: read as they were meant, or refused with the line.

use blockparty::rules::tetris::{PieceSet, Rotation, Stack, Tint};

use super::support::record;

/// The shape that these lines draw. The first of them is line 4 of the file.
fn drawn(lines: &str) -> Result<String, String> {
    let text = format!("blockparty pieces 1\nname Mine\npiece A\n{lines}\npiece B\nX");
    let set = text.parse::<PieceSet>().map_err(|error| error.to_string())?;
    Ok(set.pieces()[0].shape(Rotation::North).to_string())
}

#[test]
fn a_drawing_with_spaces_or_comments_is_the_shape_that_it_looks_like() {
    for (lines, shape) in [
        (" X\nXXX", ".#./###"),
        ("X X\nXXX", "#.#/###"),
        ("    #\n  ###", "..#/###"),
        ("\t X\n\tXXX", ".#./###"),
        ("  X\nX X X", ".#./###"),
        (". X .\nX X X", ".#./###"),
        ("\tX\t\nX\tX\tX", ".#./###"),
        (".X.\rXXX", ".#./###"),
        ("##\n#\n#", "##/#./#."),
        ("XX #\n#\n# a note\n# XXX", "##"),
        ("XX\nXX\n\n###", "##/##"),
        ("##\n#\n\n#\n# a note\n#", "##/#."),
    ] {
        assert_eq!(drawn(lines).as_deref(), Ok(shape), "{lines:?}");
    }
}

#[test]
fn a_drawing_that_could_be_two_shapes_is_refused_with_its_line() {
    for (lines, error) in [
        (".X.\n###", "line 5: this # could be"),
        (".#.\n###\n#\n# next piece", "line 6: this # could be"),
        ("XX\n#XX", "line 5: this # could be"),
        ("##\n##\n\n####", "line 7: this # could be"),
        ("##\n\n#\n# a note\n#", "line 6: this # could be"),
        (" X.\nXXX", "line 4: a space here"),
    ] {
        assert!(
            drawn(lines).is_err_and(|it| it.starts_with(error)),
            "{lines:?}: {:?}",
            drawn(lines)
        );
    }
}

const BOARD: &str = "####....../###...####";

#[test]
fn a_board_may_have_line_ends_or_spaces_between_its_rows() {
    for between in ["\n", "\r\n", "/\n", " / ", " ", "\n  "] {
        let typed = format!("{}\n", BOARD.replace('/', between));
        assert_eq!(typed.parse::<Stack>().unwrap().to_string(), BOARD, "{between:?}");
    }
    assert!(BOARD.replace('/', "//").parse::<Stack>().is_err());
    assert!("###    ###".parse::<Stack>().is_err());
}

#[test]
fn a_records_board_loses_no_row_to_a_comment() {
    let read = |between: &str, end: &str| {
        let line = format!("board {}{end}", BOARD.replace('/', between));
        record(&line).map(|record| record.config().board.to_string())
    };
    for (between, end) in [(" / ", ""), ("/ ", " # a slot"), (" ", " #tspinsetup"), ("/", "\t# #.")]
    {
        assert_eq!(read(between, end).as_deref(), Ok(BOARD), "{between:?} {end:?}");
    }
    assert!(read("\n", "").unwrap_err().starts_with("line 4: a board stands on one line"));
    assert!(record("board ####...... / ###").unwrap_err().contains("row 2 has 3 cells"));
}

#[test]
fn a_piece_with_no_colour_is_never_the_grey_of_garbage() {
    let pieces: String = (0..20).map(|index| format!("piece P{index}\nX\n")).collect();
    let set: PieceSet = format!("blockparty pieces 1\nname Mine\n{pieces}").parse().unwrap();
    assert!(set.pieces().iter().all(|piece| piece.tint() != Tint::Grey));
}
