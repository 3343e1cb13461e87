//! How pads and the halves of the keyboard are shown.

use crate::gfx::{Hue, Ink, Sprite};
use crate::input::{Devices, SeatDevice};

const INKS: &[(u8, Ink)] = &[(b'w', Ink::WHITE), (b'v', Ink::VOID), (b's', Hue::Stone.dark())];

pub(super) const PAD: Sprite = Sprite {
    rows: &[
        "..111.....111..",
        ".3333333333332.",
        "322v2222222w221",
        "32vvv22222w2w21",
        "322v22v2v22w221",
        "322222222222221",
        "322211111112221",
        "32211.....12211",
        ".111.......111.",
    ],
    legend: INKS,
};
pub(super) const LEFT_KEYS: Sprite = Sprite {
    rows: &[
        "sssssssssssssss",
        "svvvvvvvvvvvvvs",
        "sv33v33vssvssvs",
        "sv22v22vssvssvs",
        "svvvvvvvvvvvvvs",
        "sv33v33vssvssvs",
        "sv22v22vssvssvs",
        "svvvvvvvvvvvvvs",
        "sssssssssssssss",
    ],
    legend: INKS,
};
const RIGHT_KEYS: Sprite = Sprite {
    rows: &[
        "sssssssssssssss",
        "svvvvvvvvvvvvvs",
        "svssvssv33v33vs",
        "svssvssv22v22vs",
        "svvvvvvvvvvvvvs",
        "svssvssv33v33vs",
        "svssvssv22v22vs",
        "svvvvvvvvvvvvvs",
        "sssssssssssssss",
    ],
    legend: INKS,
};

/// 15 pixels wide and 9 high.
pub(super) fn icon(controller: SeatDevice) -> &'static Sprite {
    match controller {
        SeatDevice::LeftKeys => &LEFT_KEYS,
        SeatDevice::RightKeys => &RIGHT_KEYS,
        SeatDevice::Pad(_) => &PAD,
    }
}

/// `all` is what everyone at the screen plays with.
pub(super) fn label(
    controller: SeatDevice,
    all: &[Option<SeatDevice>],
    devices: &Devices,
) -> String {
    let is_taken = |half: SeatDevice| all.contains(&Some(half));
    match controller {
        SeatDevice::LeftKeys | SeatDevice::RightKeys if devices.is_touch() => "Touch".to_owned(),
        SeatDevice::LeftKeys if is_taken(SeatDevice::RightKeys) => "Left keys".to_owned(),
        SeatDevice::RightKeys if is_taken(SeatDevice::LeftKeys) => "Right keys".to_owned(),
        SeatDevice::LeftKeys | SeatDevice::RightKeys => "Keyboard".to_owned(),
        SeatDevice::Pad(id) => match devices.rank(id) {
            Some(rank) => format!("Pad {}", rank + 1),
            None => "Unplugged".to_owned(),
        },
    }
}
