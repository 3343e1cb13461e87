// Brings up a phone's keyboard, with an invisible input over the field that the arcade draws.
//
// The arcade is given the whole text after each change, so composing, autocorrect, dictation and
// pasting need no code of their own.

import { bytes, call, text } from "./wasm.js";

const input = /** @type {HTMLInputElement} */ (document.getElementById("text-field"));
/** @type {{text: string, isSelected: boolean, place: number[]} | undefined} */
let field;
let isComposing = false;

// Changing the input can fire its events, which call exports. So the imports only take note.
export const imports = {
  /** @type {(address: number, length: number, isSelected: number, place: number) => void} */
  show_field(address, length, isSelected, place) {
    const { buffer, byteOffset } = bytes(place, 0);
    const sides = [...new Float32Array(buffer, byteOffset, 4)];
    field = { text: text(address, length), isSelected: Boolean(isSelected), place: sides };
  },

  hide_field() {
    field = undefined;
  },
};

/**
 * Brings the input into line with the arcade's field.
 * @param {boolean} isTapped A tap brings back a keyboard that the player has put away.
 */
export function follow(isTapped) {
  if (!field) {
    if (!input.hidden) input.blur();
    input.hidden = true;
    return;
  }
  const { text, isSelected, place } = field;
  const isNew = input.hidden;
  input.hidden = false;
  ["left", "top", "width", "height"].forEach((name, index) => {
    input.style.setProperty(name, `${place[index]}px`);
  });
  // Setting the value would break off a word that is being composed.
  const differs = input.value !== text && !isComposing;
  if (differs) input.value = text;
  if (isNew || isTapped) input.focus({ preventScroll: true });
  if (isNew || differs) input.setSelectionRange(isSelected ? 0 : text.length, text.length);
}

export function afterFrame() {
  follow(false);
}

/** @param {KeyboardEvent} event */
function close({ key, isComposing }) {
  if (!isComposing && (key === "Enter" || key === "Escape")) call("close_field", key === "Enter");
}

/** The arcade draws the caret at the end, so a tap must not hide it elsewhere. */
function moveCaretToEnd() {
  if (input.selectionStart === input.selectionEnd) input.selectionStart = input.value.length;
}

export function start() {
  input.addEventListener("input", () => call("set_field_text", input.value));
  input.addEventListener("compositionstart", () => (isComposing = true));
  input.addEventListener("compositionend", () => (isComposing = false));
  input.addEventListener("keydown", close);
  input.addEventListener("click", moveCaretToEnd);
}
