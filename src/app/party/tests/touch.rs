//! A guest who has only a phone.

use super::Evening;
use crate::input::Button::{East, Up};
use crate::net::CODE_LETTERS;
use crate::touch::{Touch, TouchPhase, TouchScreen, Viewport};

const GUEST: usize = 1;

fn middle([x, y, width, height]: [f32; 4]) -> (f32, f32) {
    (x + width / 2.0, y + height / 2.0)
}

impl Evening {
    fn phone(&self) -> &TouchScreen {
        self.0[GUEST].arcade.touch_screen().unwrap()
    }

    fn touch(&mut self, at: (f32, f32)) -> &mut Self {
        for phase in [TouchPhase::Down, TouchPhase::Up] {
            self.0[GUEST].arcade.touch(Touch { id: 0, phase, at });
            self.wait(4);
        }
        self
    }

    #[track_caller]
    fn touch_row(&mut self, index: usize) -> &mut Self {
        let row = self.phone().rows().nth(index).unwrap();
        self.touch(middle(row))
    }

    #[track_caller]
    fn touch_button(&mut self, label: &str) -> &mut Self {
        let button = self.phone().buttons().find(|it| it.0 == label).unwrap();
        self.touch(middle(button.1))
    }

    #[track_caller]
    fn touch_frame(&mut self, x: i32, y: i32) -> &mut Self {
        self.touch(self.phone().locate(x, y).unwrap())
    }
}

#[test]
fn a_phone_gives_the_code_changes_team_plays_its_own_seat_and_leaves() {
    for (width, height) in [(320.0, 568.0), (568.0, 320.0)] {
        let mut evening = Evening::new(&["Ann", "Bo"]);
        let code = evening.choose(0, "Host").wait(10).invitation().code.unwrap().to_string();
        evening.choose(GUEST, "Join").select(GUEST, "Ann's room");
        let guest = &mut evening.0[GUEST].arcade;
        guest.set_viewport(Viewport { width, height, pixel_ratio: 2.0, insets: [0.0; 4] });
        guest.use_touch();
        evening.wait(1).touch_row(0).sees(GUEST, "party-code");
        for letter in code.bytes() {
            let index = CODE_LETTERS.iter().position(|&it| it == letter).unwrap() as i32;
            evening.touch_frame(212 + index % 5 * 54, 156 + index / 5 * 34);
        }
        evening.wait_for(GUEST, "room").wait(60).touch_frame(200, 110).sees(GUEST, "room-dialog");
        evening.touch_row(0).touch_button("Done").touch_row(0).wait(60);
        evening.choose(0, "Start").all_play();
        evening.touch_button("CW").touch_button("Drop").wait(60).touch_button("Menu");
        let give_up = evening.phone().rows().count() - 1;
        evening.touch_row(give_up).wait_for(GUEST, "room");
        evening.wait_for(0, "result").press(0, &[East]).wait(60).choose(0, "End the evening");
        evening.choose(0, "To the podium").wait_for(GUEST, "podium").wait(200);
        evening.touch_row(0).sees(GUEST, "room").touch_button("Leave");
        evening.touch_row(1).sees(GUEST, "party");

        let replay = evening.records(0, "replays").remove(0);
        assert!(replay.contains(" 1 cw\n") && replay.contains(" 1 hard\n"), "{replay}");
    }
}

#[test]
fn a_phone_has_tall_rows_for_the_players_and_goes_from_a_result_to_the_room() {
    let mut evening = Evening::in_room(&["Ann", "Bo"]);
    let guest = &mut evening.0[GUEST].arcade;
    guest.set_viewport(Viewport {
        width: 390.0,
        height: 664.0,
        pixel_ratio: 2.0,
        insets: [0.0; 4],
    });
    guest.use_touch();
    let own = evening.wait(1).phone().rows().last().unwrap();
    assert!(own[3] >= 30.0, "{own:?}");
    evening.touch(middle(own)).sees(GUEST, "room-dialog").touch_row(0).touch_button("Done");
    evening.wait(60).touch_row(0).wait(60).choose(0, "Start").all_play();
    evening.press(0, &[Up; 14]).wait_for(GUEST, "result").touch_button("Room").sees(GUEST, "room");
}
