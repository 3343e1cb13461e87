//! The pages of "How to play", each with a move that the real rules make.

use super::figure::Pose;
use super::scene::figure;
use super::tray::{Slid, Tray};
use crate::gfx::{Canvas, Font, Hue, Ink, Rect};
use crate::rules::twenty48::{Board, Cell, Direction, Merge, Options};
use crate::sim::Seat;
use crate::views::Lesson;

pub(super) const LESSONS: &[Lesson] = &[
    Lesson {
        title: "Slide and merge",
        text: "A move slides every tile as far as it will go. Two equal tiles that meet merge \
               into one of twice the value, and the mover scores that value.\n\n\
               Then a new tile appears: a 2, or now and then a 4. The newest is shown in curly \
               brackets, like {2}.\n\n\
               Making 2048 is worth a party, and play goes on.",
        picture: |canvas, area, ticks| {
            Example { board: "2,0,2,0/4,0,0,8/0,16,0,16/32,2,0,0", merge: Merge::Classic }
                .draw(canvas, area, ticks);
        },
    },
    Lesson {
        title: "Take turns",
        text: "Player 0 and Player 1 take turns on one board, so mind what you leave: a pair \
               that you line up is your opponent's to merge.\n\n\
               The game ends when no move remains, and the higher score wins. When you lead, \
               try to lock the board.\n\n\
               Share the keyboard, or take a pad each.",
        picture: |canvas, area, ticks| {
            Example { board: "0,0,0,128/128,4,0,0/8,32,0,2/2,16,4,0", merge: Merge::Classic }
                .draw(canvas, area, ticks);
        },
    },
    Lesson {
        title: "House rules",
        text: "With classic merges a tile merges once a move. With chain merges it goes on for \
               as long as it equals the tile in front, so 2 2 4 becomes 8, for 12 points.\n\n\
               A wrong move is a direction that moves nothing. With retry you are asked again. \
               With forfeit it loses the game.",
        picture: |canvas, area, ticks| {
            Example { board: "2,2,4,0/0,0,0,0/16,8,4,4/0,0,0,0", merge: Merge::Chain }
                .draw(canvas, area, ticks);
        },
    },
];

/// A board on which Player 0 moves left, over and over.
struct Example {
    board: &'static str,
    merge: Merge,
}

impl Example {
    const STILL_TICKS: u32 = 70;
    const LOOP_TICKS: u32 = 200;
    const NEW_TILE: Cell = Cell { row: 1, col: 3 };

    fn draw(&self, canvas: &mut Canvas, area: Rect, ticks: u32) {
        let Ok(before) = self.board.parse::<Board>() else { return };
        let tray = Tray::new(before.size(), Rect { h: 172, ..area });
        let (mut slide, floor) = (before.slide(Direction::Left, self.merge), area.bottom() - 4);
        slide.after.set(Self::NEW_TILE, 1);
        tray.draw_sockets(canvas);
        let age = (ticks % Self::LOOP_TICKS).checked_sub(Self::STILL_TICKS);
        let (caption, poses) =
            (Rect { y: floor - 24, h: 16, ..area }, [Pose::Pointing, Pose::Standing(0)]);
        if let Some(age) = age {
            let slid = Slid::new(before, Direction::Left, self.merge);
            // At half speed, for the eye to follow.
            tray.draw_move(canvas, &slid, age / 2, &slide.after, Some(Self::NEW_TILE));
            canvas.label(caption, format_args!("+{}", slide.points), Font::Title.ink(Ink::ACCENT));
        } else {
            tray.draw_tiles(canvas, &before, None);
            tray.draw_arrow(canvas, Direction::Left, 10, Hue::Green);
            canvas.label(caption, "Left", Font::Heading.ink(Ink::TEXT));
        }
        for (seat, x) in [(0, area.x + 28), (1, area.right() - 28)] {
            let pose = poses[(usize::from(seat) + usize::from(age.is_some())) % 2];
            figure(&Options::default(), Seat(seat)).draw(canvas, x, floor, pose);
        }
    }
}
