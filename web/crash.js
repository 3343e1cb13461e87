// The message that covers the page while it loads, and after it has failed.

import { callEvenAfterCrash, text } from "./wasm.js";

let panic = "";

export const imports = {
  /** @type {(address: number, length: number) => void} */
  note_panic(address, length) {
    panic = text(address, length);
  },
};

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

export function hideMessage() {
  element("message").hidden = true;
}

/** @type {(message: string, detail: unknown) => void} */
function show(message, detail) {
  console.error(detail);
  element("message-text").textContent = message;
  element("message-detail").textContent = String(detail);
  element("message").hidden = element("reload").hidden = false;
  element("reload").onclick = () => location.reload();
  element("reload").focus();
}

/** @param {unknown} error */
export function handleCrash(error) {
  const message = "A fault in the program has stopped it. Reload, and continue your saved game.";
  show(message, panic || error);
  // If this fails too, the autosave is at most a second old.
  callEvenAfterCrash("save_after_crash");
}

/** @param {unknown} error */
export function handleLoadFailure(error) {
  const isTooOld = typeof WebAssembly === "undefined" || error instanceof WebAssembly.CompileError;
  const needs = "It needs WebAssembly with SIMD, as in any browser from mid-2023 on.";
  show(isTooOld ? `This browser cannot run the game. ${needs}` : "The game did not load.", error);
}
