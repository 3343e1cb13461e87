//! Fingers and the phone's keyboard in, and the touch screen out.

use std::cell::Cell;

use super::buffer::Buffer;
use super::{inspect, with_arcade};
use crate::app::Arcade;
use crate::gfx::Rect;
use crate::touch::{Blit, Layer, Touch, TouchPhase, TouchScreen, Viewport};

#[link(wasm_import_module = "touch")]
unsafe extern "C" {
    /// A size of 0 hides it.
    safe fn size_touch_screen(width: usize, height: usize);
    /// The pixels are `0x00RRGGBB`.
    safe fn set_layer(layer: u32, pixels: *const u32, width: i32, height: i32);
    /// Each of `from` and `to` is `x`, `y`, width and height.
    safe fn blit(layer: u32, from: *const [i32; 4], to: *const [i32; 4]);
}

#[link(wasm_import_module = "text_field")]
unsafe extern "C" {
    safe fn show_field(text: *const u8, length: usize, is_selected: bool, place: *const [f32; 4]);
    safe fn hide_field();
}

thread_local! {
    /// The [`TouchScreen::revision`] that the canvas shows.
    static SHOWN: Cell<Option<u32>> = const { Cell::new(None) };
}

/// Returns false if touch is not in use, so that the plain frame must be shown.
pub(super) fn present(arcade: &Arcade) -> bool {
    let screen = arcade.touch_screen();
    let (width, height) = screen.map_or((0, 0), TouchScreen::size);
    let revision = screen.map(TouchScreen::revision);
    let is_new = SHOWN.replace(revision) != revision;
    if is_new {
        size_touch_screen(width, height);
    }
    report_field(arcade);
    let Some(screen) = screen else { return false };
    if is_new {
        let (pixels, bounds) = (screen.controls().pixels(), screen.controls().bounds());
        set_layer(Layer::Controls as u32, pixels.as_ptr(), bounds.w, bounds.h);
    }
    let (width, height) = (Arcade::WIDTH as i32, Arcade::HEIGHT as i32);
    set_layer(Layer::Frame as u32, arcade.frame().as_ptr(), width, height);
    for Blit { layer, from, to } in screen.blits().skip(usize::from(!is_new)) {
        let [from, to] = [from, to].map(|Rect { x, y, w, h }| [x, y, w, h]);
        blit(layer as u32, &from, &to);
    }
    true
}

fn report_field(arcade: &Arcade) {
    match arcade.touch_screen().and_then(TouchScreen::text_field) {
        Some((field, place)) => {
            show_field(field.text.as_ptr(), field.text.len(), field.is_selected, &place);
        }
        None => hide_field(),
    }
}

/// In CSS pixels.
#[unsafe(no_mangle)]
extern "C" fn set_viewport(
    width: f32,
    height: f32,
    pixel_ratio: f32,
    top: f32,
    right: f32,
    bottom: f32,
    left: f32,
) {
    let viewport = Viewport { width, height, pixel_ratio, insets: [top, right, bottom, left] };
    with_arcade(|arcade| arcade.set_viewport(viewport));
}

#[unsafe(no_mangle)]
extern "C" fn use_touch() {
    with_arcade(Arcade::use_touch);
}

/// `phase` counts through the variants of [`TouchPhase`].
#[unsafe(no_mangle)]
extern "C" fn touch_changed(id: i32, phase: usize, x: f32, y: f32) {
    let phase = [TouchPhase::Down, TouchPhase::Move, TouchPhase::Up, TouchPhase::Cancel][phase];
    with_arcade(|arcade| {
        arcade.touch(Touch { id, phase, at: (x, y) });
        // A phone shows its keyboard only during the tap that asks for it.
        if phase == TouchPhase::Up {
            arcade.draw_early();
            report_field(arcade);
        }
    });
}

#[unsafe(no_mangle)]
extern "C" fn set_field_text(text: Buffer) {
    with_arcade(|arcade| arcade.set_field_text(&text.text()));
}

#[unsafe(no_mangle)]
extern "C" fn close_field(is_accepted: bool) {
    with_arcade(|arcade| arcade.close_field(is_accepted));
}

/// For the page's tests, as JSON: the buttons, the menu's rows, and where a pixel of the frame is.
#[unsafe(no_mangle)]
extern "C" fn touch_targets(x: i32, y: i32) {
    let targets = with_arcade(|arcade| {
        arcade.draw_early();
        arcade.touch_screen().map(|screen| {
            let (buttons, rows) = (Vec::from_iter(screen.buttons()), Vec::from_iter(screen.rows()));
            serde_json::json!({ "buttons": buttons, "rows": rows, "pixel": screen.locate(x, y) })
        })
    });
    inspect::answer(&targets.unwrap_or_default().to_string());
}
