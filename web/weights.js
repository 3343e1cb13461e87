// Fetches the 2048 bot's weights. They are large, and nothing needs them for the first frame.

import { call } from "./wasm.js";

/** In milliseconds. */
const RETRY_AFTER = 10_000;

let hasWarned = false;

export const imports = {
  /** @param {number} isWhole */
  weights_unpacked(isWhole) {
    if (!isWhole) queueMicrotask(retryLater);
  },
};

async function download() {
  // A damaged copy in the browser's cache would only fail again.
  const cache = hasWarned ? "reload" : "default";
  const response = await fetch(new URL("2048-weights.bin", import.meta.url), { cache });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  call("unpack_weights", new Uint8Array(await response.arrayBuffer()));
}

function retryLater() {
  if (!hasWarned)
    call("warn", "Part of the game did not download. 2048's hints and reviews wait for it.");
  hasWarned = true;
  setTimeout(() => download().catch(retryLater), RETRY_AFTER);
}

export function start() {
  setTimeout(() => download().catch(retryLater));
}
