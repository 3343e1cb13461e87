// The mouse and its wheel.

import { pixelAt } from "./display.js";
import { call } from "./wasm.js";

/** A pointer left lying over the game is hidden after this many milliseconds. */
const HIDE_AFTER = 3000;
/** What counts as a notch of the wheel in each `deltaMode`: pixels, lines and pages. */
const NOTCH = [100, 3, 1];
/** The bits of `MouseEvent.buttons`. */
const [MAIN, SECOND] = [1, 2];

let held = 0;
/** The part of a notch that a touchpad has scrolled so far. */
let scrolled = 0;
let hideTimer = 0;

/**
 * A second button makes no `pointerdown`, so every event is checked for changes.
 * @param {PointerEvent} event
 */
function follow(event) {
  if (event.pointerType !== "mouse") return;
  call("mouse_moved", ...pixelAt(event));
  for (const button of [MAIN, SECOND].filter((it) => (event.buttons ^ held) & it)) {
    call("mouse_button_changed", button === MAIN, Boolean(event.buttons & button));
  }
  held = event.buttons;
  document.body.classList.remove("hides-cursor");
  clearTimeout(hideTimer);
  hideTimer = setTimeout(() => document.body.classList.add("hides-cursor"), HIDE_AFTER);
}

/** @param {WheelEvent} event */
function scroll(event) {
  if (event.ctrlKey) return;
  scrolled -= event.deltaY / NOTCH[event.deltaMode];
  const notches = Math.trunc(scrolled);
  scrolled -= notches;
  if (notches) call("wheel_turned", notches);
}

export function start() {
  addEventListener("pointerdown", follow);
  addEventListener("pointermove", follow);
  addEventListener("pointerup", follow);
  addEventListener("wheel", scroll);
  addEventListener("contextmenu", (event) => {
    if (event.target instanceof HTMLCanvasElement) event.preventDefault();
  });
}
