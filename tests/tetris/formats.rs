//! Headers, piece-set files and fumen, well made and not.

use blockparty::rules::tetris::{Mode, PieceSet, Rotation, Tetris, Tint};
use blockparty::sim::Record;

use super::support::{Dice, Game, record, record_in, rows};

const FROZEN_SET: &str = include_str!("../data/pieces-v1.txt");

#[test]
fn a_bad_header_names_its_line_and_cause() {
    let cases = [
        ("mode tetris", "is not one of: classic, marathon"),
        ("level 0", "from 1 to 30"),
        ("das -1", "from 0 to 60"),
        ("arr 1 2 3", "one for each seat"),
        ("sdf 0", "instant"),
        ("queue TQ", "\"Q\" names no piece"),
        ("board ###", "row 1 has 3 cells"),
        ("board ####1#####", "holds '1'"),
        ("board v115@9g", "damaged"),
        ("pieces mine", "needs its \"piece\" lines"),
        ("piece A red 1 ...", "empty"),
        ("piece A red 1 XXXXXX", "6 wide and 1 high"),
        ("cpu 6; mode versus", "from 1 to 5"),
        ("0 0 jump", "is not one of: +left"),
    ];
    for (header, cause) in cases {
        let error = record(header).unwrap_err();
        assert!(error.starts_with("line 3: ") && error.contains(cause), "{header}: {error}");
    }
}

#[test]
fn a_version_1_record_equals_its_rewrite_whatever_its_mode_ignores() {
    let keys = "cpu 1; lines 98; gravity 3; first-to 5; wins 1 2; das 3 4; 0 0 queue T I";
    for mode in Mode::ALL {
        let read = record_in(1, &format!("mode {mode}; {keys}")).unwrap();
        let again: Record<Tetris> = read.to_string().parse().unwrap();
        assert_eq!((read.config(), read.entries()), (again.config(), again.entries()));
    }
}

#[test]
fn the_first_version_of_a_set_file_still_loads() {
    let set: PieceSet = FROZEN_SET.parse().unwrap();
    let [domino, ring] = set.pieces() else { panic!("{set:?}") };
    assert_eq!((set.name(), domino.tint(), domino.frequency()), ("Odds & ends", Tint::Pink, 3));
    assert_eq!(ring.shape(Rotation::North).to_string(), "###/#.#/###");
}

#[test]
fn a_set_file_loads_however_it_was_typed() {
    let clean: PieceSet = FROZEN_SET.parse().unwrap();
    let forms = [
        format!("\u{feff}# mine\n{}", FROZEN_SET.replace('\n', " \t\r\n\r\n")),
        FROZEN_SET.replace("piece ", "\tPIECE\t").replace("pink", "Pink").replace('X', "x"),
        FROZEN_SET.replace('\n', " # a note\n"),
        FROZEN_SET.replace('X', "#").replace('\n', "  # a note\n"),
        FROZEN_SET.replace("\n\n", "\n##########\n").replace("X.X", "X . X"),
        FROZEN_SET
            .replace("\"Odds & ends\"", "Odds & ends")
            .replace("1\nXXX\nX.X\nXXX", "XXX/X.X/XXX"),
    ];
    for form in forms {
        assert_eq!(form.parse(), Ok(clean.clone()), "{form}");
    }
}

#[test]
fn a_bad_set_file_names_its_line_and_cause() {
    let cases = [
        ("pieces 1", "pieces 2", "line 1: this piece set has version 2"),
        ("name ", "nmae ", "line 2: unknown key \"nmae\"; did you mean \"name\"?"),
        ("3\nXX\n", "3\n..\n", "line 5: the piece is empty"),
        ("X.X", "X....X", "line 8: the piece is 6 wide and 3 high"),
        ("pink 3", "pink 10", "line 5: a piece's frequency"),
        ("pink", "mauve", "line 5: colour \"mauve\""),
        ("Ring", "d", "line 8: two pieces are named"),
        ("X.X", "X0X", "line 10: \"X0X\" is neither"),
    ];
    for (good, bad, message) in cases {
        let error = FROZEN_SET.replace(good, bad).parse::<PieceSet>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn the_shipped_sets_hold_every_one_sided_shape_of_their_size() {
    for (set, (cells, count)) in PieceSet::shipped().iter().zip([(4, 7), (3, 2), (5, 18)]) {
        assert_eq!(set.pieces().len(), count);
        for (index, piece) in set.pieces().iter().enumerate() {
            let shape = piece.shape(Rotation::North);
            assert_eq!(shape.cells().count(), cells);
            let mut earlier = set.pieces()[..index]
                .iter()
                .flat_map(|other| Rotation::ALL.map(|turned| other.shape(turned)));
            assert!(!earlier.any(|other| other == shape), "{piece}");
        }
    }
}

#[test]
fn frequency_sets_a_pieces_share_of_each_bag() {
    let mut game = Game::new("mode practice; piece A 3 X; piece B 1 XX");
    for _ in 0..10 {
        let common = (0..4).filter(|_| {
            let is_common = game.piece() == Some("A");
            game.play("hard");
            is_common
        });
        assert_eq!(common.count(), 3);
    }
}

const FUMEN: &str = "v115@9gilEeR4glRpDeR4wwg0RpCeBtxwi0DeBtwwJeAgWC?AQ1AAA";
const FUMEN_BOARD: &str = "LLL.....SS/LOO....SST/JOO...ZZTT/JJJ....ZZT";

fn board_of(text: &str) -> Result<String, String> {
    record(&format!("board {text}")).map(|record| record.config().board.to_string())
}

#[test]
fn a_board_is_read_from_a_fumen_or_its_url() {
    let forms = [
        FUMEN.to_owned(),
        format!("https://fumen.zui.jp/?{FUMEN}#english.js"),
        format!(
            "https://harddrop.com/fumen/?{}",
            FUMEN.replace("v115@", "m115%40").replace('?', "%3F")
        ),
    ];
    for form in forms {
        assert_eq!(board_of(&form).unwrap(), FUMEN_BOARD);
    }
    assert_eq!(board_of("v115@vhAAgH").unwrap(), "");
}

#[test]
fn version_1_reads_the_first_field_whatever_follows_it() {
    // The second page has a piece below the floor.
    let header = format!("board {FUMEN}vhANwB");
    assert_eq!(record_in(1, &header).unwrap().config().board.to_string(), FUMEN_BOARD);
    assert!(record(&header).unwrap_err().contains("on page 2"));
}

#[test]
fn a_position_is_written_as_a_fumen_with_its_queue() {
    let mut game = Game::new(&format!("mode practice; queue TIOSZJL; board {FUMEN}"));
    let written = game.play("hold").player().fumen().unwrap();
    assert_eq!(board_of(&written).unwrap(), FUMEN_BOARD);
    let pages = fumen::Fumen::decode(&written).unwrap().pages;
    assert_eq!(pages[0].comment.as_deref(), Some("#Q=[T](I)OSZJL"));

    let tall = Game::new(&format!("board {}", rows("#.........", 24)));
    assert!(tall.player().fumen().is_err());
}

#[test]
fn damaged_text_never_panics() {
    let mut dice = Dice(7);
    let mut damage = |text: &str| {
        let mut marks: Vec<char> = text.chars().collect();
        for _ in 0..=dice.below(4) {
            let at = dice.below(marks.len());
            marks[at] =
                dice.pick(&['A', '/', '9', '#', '.', 'X', '\n', ' ', '"', 'é', 'v', 'h', '+']);
        }
        marks[..marks.len() - dice.below(2) * dice.below(marks.len())].iter().collect::<String>()
    };
    let fumens = (0..5000).filter(|_| board_of(&damage(FUMEN)).is_ok()).count();
    let sets = (0..2000).filter(|_| damage(FROZEN_SET).parse::<PieceSet>().is_ok()).count();
    assert!((1..5000).contains(&fumens) && (1..2000).contains(&sets), "{fumens} and {sets} loaded");
}
