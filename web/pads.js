// Gamepads and their motors. A browser shows a pad only once one of its buttons has been pressed.

import { call } from "./wasm.js";

/** @type {Map<number, {buttons: boolean[], axes: number[]}>} Each pad as it was last seen. */
const known = new Map();

/** @returns {Gamepad[]} */
function connectedPads() {
  try {
    return navigator.getGamepads().flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    // Some browsers have no pads on plain HTTP, or inside another site's frame.
    return [];
  }
}

export const imports = {
  /** @type {(index: number, strength: number, duration: number) => void} */
  rumble_pad(index, strength, duration) {
    const motors = connectedPads().find((pad) => pad.index === index)?.vibrationActuator;
    const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
    // A pad that has just been unplugged refuses, and that is no reason to stop play.
    motors?.playEffect("dual-rumble", effect).catch(() => {});
  },
};

export function beforeFrame() {
  const pads = connectedPads();
  for (const index of known.keys()) {
    if (pads.every((pad) => pad.index !== index)) {
      known.delete(index);
      call("pad_changed", index, false);
    }
  }
  for (const { index, buttons, axes } of pads) {
    const old = known.get(index);
    const now = { buttons: buttons.map((button) => button.pressed), axes: [...axes] };
    known.set(index, now);
    if (!old) call("pad_changed", index, true);
    // Every page that is showing receives pad input, so only the focused one acts on it.
    if (!document.hasFocus()) continue;
    now.buttons.forEach((isDown, button) => {
      if (isDown !== Boolean(old?.buttons[button]))
        call("pad_button_changed", index, button, isDown);
    });
    now.axes.forEach((position, axis) => {
      if (position !== (old?.axes[axis] ?? 0)) call("pad_axis_moved", index, axis, position);
    });
  }
}
