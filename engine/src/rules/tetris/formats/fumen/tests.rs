use super::*;
use crate::rules::tetris::{Command, Config, Control, Mode, Rotate, Tetris, WIDTH};
use crate::sim::{Rng, Seat, Timeline};

fn read(text: &str) -> Fumen {
    text.parse().unwrap()
}

/// A field of the `fumen` crate, written as ours are.
fn drawn(page: &fumen::Page) -> Stack {
    let letter = |cell: &CellColor| b".ILOZTJS#"[*cell as usize] as char;
    let rows = page.field.iter().rev().map(|row| row.iter().map(letter).collect::<String>());
    rows.collect::<Vec<_>>().join("/").parse().unwrap()
}

#[test]
fn every_pose_of_every_piece_is_where_the_fumen_crate_puts_it() {
    for (&kind, rotation) in Tetromino::ALL.iter().flat_map(|it| Rotation::ALL.map(|r| (it, r))) {
        let shape = Piece::standard(kind).shape(rotation);
        for (x, y) in [(0, 0), (WIDTH - shape.width(), FIELD_ROWS - shape.height())] {
            let fumen = Fumen::of_placements(&Stack::default(), [(kind, Pose { x, y, rotation })]);
            let text = fumen.to_string();
            assert_eq!(read(&text), fumen);
            let theirs = fumen::Fumen::decode(&text).unwrap().pages[0].next_page();
            assert_eq!(drawn(&theirs), fumen.end().unwrap().stack);
        }
    }
}

#[test]
fn rising_mirroring_and_comments_are_read_as_the_fumen_crate_writes_them() {
    let mut theirs = fumen::Fumen::decode("v115@vhBxOJTtB").unwrap();
    let page = theirs.add_page();
    page.garbage_row[..7].fill(CellColor::Grey);
    (page.rise, page.mirror, page.comment) = (true, true, Some("テ 100%".to_owned()));
    theirs.add_page();
    let ours = read(&theirs.encode());
    let fields: Vec<Stack> = ours.pages.iter().map(|page| page.stack).collect();
    assert_eq!(fields, theirs.pages.iter().map(drawn).collect::<Vec<_>>());
    assert_eq!(ours.pages[3].comment, "テ 100%");
}

#[test]
fn a_quiz_follows_the_pieces_through_the_hold() {
    use Tetromino::{I, O, S, T};
    let quiz = Quiz::read("#Q=[](T)IOS; then a spin").unwrap();
    let states = [I, T, S, O].iter().scan(quiz.clone(), |quiz, &piece| {
        *quiz = quiz.after(piece)?;
        Some(quiz.to_string())
    });
    assert_eq!(states.collect::<Vec<_>>(), ["#Q=[T](O)S", "#Q=[O](S)", "#Q=[O]()", "#Q=[]()"]);
    assert_eq!(quiz.after(S), None);
}

#[test]
fn a_game_has_a_page_a_piece_with_what_the_player_saw() {
    for mode in [Mode::Classic, Mode::Practice, Mode::Dig, Mode::Versus] {
        let (mut game, mut rng) = (Timeline::<Tetris>::new(Config::new(mode), 5), Rng::new(9));
        let mut seen = Vec::new();
        while seen.len() < 60 && game.state().outcome().is_none() {
            seen.push(game.state().player(Seat(0)).page());
            let side = [Control::Left, Control::Right][rng.below(2)];
            let commands =
                [Command::Hold, Command::Rotate(Rotate::Clockwise), Command::Press(side)];
            for _ in 0..rng.below(9) {
                game.apply(Seat(0), commands[rng.below(5).min(2)].clone()).ok();
            }
            game.apply(Seat(0), Command::Release(side)).ok();
            game.apply(Seat(0), Command::HardDrop).unwrap();
            game.tick();
            while game.state().player(Seat(0)).pause().is_some() {
                game.tick();
            }
        }
        let pages = read(&Fumen::of_game(&game, Seat(0)).unwrap().to_string()).pages;
        assert_eq!(pages.len(), seen.len(), "{mode}");
        for (page, seen) in pages.iter().zip(&seen).filter(|it| it.1.stack.board().height() < 19) {
            assert_eq!(page.stack, seen.stack, "{mode}");
            assert!(page.quiz.as_ref().unwrap().covers(seen.quiz.as_ref().unwrap()), "{mode}");
            assert!(page.piece.is_some());
        }
    }
}

#[test]
fn old_and_overlong_fields_read_as_in_tetris_fumen() {
    for (text, field) in [
        ("v115@RhB8FeF8BeD8KeAgH", "##......##/####..####"),
        ("v110@deC3jbG3hbD3pbA4G", "###....###/####..####"),
        ("v110@7eBxcITjB", "........OO/IIII....OO"),
    ] {
        assert_eq!(read(text).position(None).unwrap().stack.to_string(), field, "{text}");
    }
}

#[test]
fn a_fumen_is_found_in_whatever_surrounds_it() {
    let around = [
        "`F`",
        "```\nF\n```",
        "<fumen>F</fumen>",
        "[fumen]F[/fumen]",
        "**F**",
        "_F_",
        "(F).",
        "F?",
        "Try this: F here it is, and then a TSD",
        "F TSD opener",
        "F\nI made it",
        "F 100% PC",
        "F。",
        "F v115@vhAAgH",
        "https://fumen.zui.jp/?F/",
        "<a href=\"https://harddrop.com/fumen/?F&x=1\">",
    ];
    for fumen in ["v115@vhBxOJTtB", "v115@RhB8FeF8BeD8JeAgHvhAAgH", "v110@deC3jbG3hbD3pbA4G"] {
        for text in around.map(|it| it.replace('F', fumen)) {
            assert_eq!(text.parse(), Ok(read(fumen)), "{text}");
        }
        for (at, gap) in (6..fumen.len()).flat_map(|at| [(at, "\r\n"), (at, "? ")]) {
            let wrapped = format!("{}{gap}{}", &fumen[..at], &fumen[at..]);
            assert_eq!(wrapped.parse(), Ok(read(fumen)), "{wrapped}");
        }
    }
    let cut_short = format!("v115@vhAAgH\n{}Rh", "vhAAgH".repeat(4));
    assert_eq!(cut_short.parse::<Fumen>(), Err(FumenError::Damaged(6)));
}

#[test]
fn damage_is_named_with_its_page_and_never_panics() {
    assert_eq!("v115@vhBxOJTt".parse::<Fumen>(), Err(FumenError::Damaged(2)));
    assert_eq!("v115@vhCxOJTtB".parse::<Fumen>(), Err(FumenError::Damaged(3)));
    let endless = format!("v115@{}", format!("vh/{}", "AAA".repeat(64)).repeat(157));
    assert_eq!(endless.parse::<Fumen>(), Err(FumenError::TooLong));

    let sound = b"9gilEeR4glRpDeR4wwg0RpCeBtxwi0DeBtwwJeAgWCAQ1AAAvhCNwBxOBTtB";
    let mut rng = Rng::new(3);
    let mut damaged = || {
        let mut data = *sound;
        (0..2).for_each(|_| data[rng.below(sound.len())] = b'+' + rng.below(80) as u8);
        format!("v115@{}", String::from_utf8_lossy(&data)).parse::<Fumen>().ok()
    };
    let loaded: Vec<Fumen> = (0..3000).filter_map(|_| damaged()).collect();
    assert!((1..3000).contains(&loaded.len()));
    for fumen in loaded {
        assert_eq!(read(&fumen.to_string()).pages.len(), fumen.pages.len());
    }
}
