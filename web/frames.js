// The frame loop, and what happens when the page is hidden or closed.

import { isConnected } from "./network.js";
import { saveNow } from "./storage.js";
import { call } from "./wasm.js";

/** In milliseconds. */
const TICK = 1000 / 60;
/** A frame this close to a tick's length counts as exactly one. */
const JITTER = TICK / 4;

/** The time up to which the arcade has run. */
let reached = 0;
/** @type {Worker | undefined} */
let ticker;

/**
 * Lets the arcade catch up with the clock. On a 60 Hz display each frame gets one tick, rather
 * than none or two as the frames' times waver. What that leaves over is counted later.
 * @param {number} now
 */
function runFrame(now) {
  const due = Math.max(0, now - reached);
  const elapsed = Math.abs(due - TICK) < JITTER ? TICK : due;
  reached += elapsed;
  call("run_frame", elapsed / 1000);
}

/** A hidden page gets no frames and few timers, but a worker's timer goes on. */
function tickWhileHidden() {
  ticker = new Worker(new URL("ticker.js", import.meta.url));
  ticker.onmessage = () => {
    reached = Math.max(reached, performance.now() - 5 * TICK);
    for (; reached + TICK <= performance.now(); reached += TICK) call("run_tick");
  };
}

function followVisibility() {
  ticker?.terminate();
  if (!document.hidden) return;
  call("lose_focus");
  // A hidden page may be ended with no further notice.
  saveNow();
  if (isConnected()) tickWhileHidden();
}

/** @type {(before: () => void, after: () => void) => void} */
export function run(before, after) {
  /** @param {number} now */
  function frame(now) {
    requestAnimationFrame(frame);
    before();
    runFrame(now);
    after();
  }
  reached = performance.now();
  frame(reached);
  performance.mark("first-frame");

  addEventListener("blur", () => call("lose_focus"));
  document.addEventListener("visibilitychange", followVisibility);
  addEventListener("pagehide", (event) => {
    call(event.persisted ? "lose_focus" : "leave_page");
    saveNow();
  });
}
