// Keys, typed text and the keyboard's layout.

import { call } from "./wasm.js";

/** With Ctrl or Cmd, these are the arcade's. Other characters are the browser's shortcuts. */
const OUR_SHORTCUTS = /^[cyz ]$/i;
/** These keep their usual meaning: reloading, the address bar and the developer's tools. */
const BROWSERS_KEYS = ["F5", "F6", "F12"];

/** @type {Set<string>} The codes of the keys that are down. */
const held = new Set();
/** After a dead key, such as an accent, a key types more than its own letter. */
let followsDeadKey = false;

/** @param {Event} event */
function isForPage({ target }) {
  return target instanceof Element && target.matches("input, textarea, button");
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (isForPage(event) || event.isComposing) return;
  const { code, key } = event;
  // On Windows, AltGr comes as Ctrl with Alt.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  const isCharacter = [...key].length === 1;
  const isPlain = !(event.shiftKey || event.altKey || event.getModifierState("AltGraph"));
  if (isCharacter && isPlain && !isShortcut && !followsDeadKey)
    call("learn_key", code, key.toLowerCase());
  followsDeadKey = key === "Dead" || (followsDeadKey && key === "Shift");
  held.add(code);
  const isOurs = call("key_changed", code, true) || isCharacter;
  if (isCharacter && !isShortcut) call("type_text", key);
  const isBrowsers =
    BROWSERS_KEYS.includes(code) || (isShortcut && isCharacter && !OUR_SHORTCUTS.test(key));
  if (isOurs && !isBrowsers && key !== "Dead") event.preventDefault();
}

/** @param {KeyboardEvent} event */
function release(event) {
  // macOS reports no release of a key that was let go while Cmd was down.
  for (const code of event.key === "Meta" ? [...held] : [event.code]) {
    held.delete(code);
    call("key_changed", code, false);
  }
  // Alt by itself would open the browser's menu.
  if (event.key === "Alt") event.preventDefault();
}

async function learnLayout() {
  const layout = await navigator.keyboard?.getLayoutMap().catch(() => undefined);
  layout?.forEach((typed, code) => call("learn_key", code, typed));
}

export function start() {
  addEventListener("keydown", press);
  addEventListener("keyup", release);
  addEventListener("focus", learnLayout);
  learnLayout();
}
