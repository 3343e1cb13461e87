// Enters and leaves full screen.

import { call } from "./wasm.js";

export const imports = {
  /** @param {number} isOn */
  request_full_screen(isOn) {
    change(Boolean(isOn)).catch(() => {
      report();
      call("warn", "The browser does not allow full screen now");
    });
  },
};

/** @param {boolean} isOn */
async function change(isOn) {
  await (isOn ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  // Where this is allowed, Esc pauses as usual, and holding it leaves full screen.
  if (isOn) navigator.keyboard?.lock(["Escape"]).catch(() => {});
}

function report() {
  call("full_screen_changed", Boolean(document.fullscreenElement));
}

export function start() {
  document.addEventListener("fullscreenchange", report);
}
