// Copies and pastes text.

import { openFiles } from "./opening.js";
import { call, text } from "./wasm.js";

export const imports = {
  /** @type {(address: number, length: number) => void} */
  copy_text(address, length) {
    copy(text(address, length)).catch(() => call("warn", "The browser does not allow copying now"));
  },

  request_paste() {
    if (!(window.event instanceof KeyboardEvent)) askForText();
  },
};

/** @param {string} content */
async function copy(content) {
  if (navigator.clipboard) return navigator.clipboard.writeText(content);
  // A page on plain HTTP has only the older way.
  const supply = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", content);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  if (!isCopied) throw new Error("copying was refused");
}

/** For a paste that no key has started, so that no paste event comes. */
async function askForText() {
  const read = await navigator.clipboard?.readText().catch(() => undefined);
  const content = read ?? prompt("Paste the text here");
  if (content !== null) call("paste", content);
}

export function start() {
  document.addEventListener("paste", (event) => {
    if (event.target instanceof Element && event.target.matches("input, textarea")) return;
    event.preventDefault();
    if (event.clipboardData?.files.length) openFiles(event.clipboardData.files);
    else call("paste", event.clipboardData?.getData("text/plain") ?? "");
  });
}
