// The WebAssembly module: calls into it, and the text and bytes that cross over.

import { compiling } from "./download.js";

/** @typedef {number | boolean | string | Uint8Array} Argument */
/** @typedef {Record<string, (...numbers: (number | boolean)[]) => number>} Exports */

/** @type {Exports} */
let exports;
/** @type {WebAssembly.Memory} */
let memory;
let answer = "";
let hasCrashed = false;
/** @type {(error: unknown) => void} */
let onCrash;

export const imports = {
  /** @type {(address: number, length: number) => void} */
  give_answer(address, length) {
    answer = text(address, length);
  },
};

/**
 * @param {WebAssembly.Imports} allImports
 * @param {(error: unknown) => void} crashHandler Called once, if an export traps.
 */
export async function load(allImports, crashHandler) {
  const instance = await WebAssembly.instantiate(await compiling, allImports);
  exports = /** @type {Exports} */ (instance.exports);
  memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  onCrash = crashHandler;
}

/**
 * Calls an export. Text and bytes arrive there as a `Buffer`. After a crash it does nothing.
 * @param {string} name
 * @param {Argument[]} values
 * @returns {number}
 */
export function call(name, ...values) {
  if (hasCrashed) return 0;
  try {
    return callEvenAfterCrash(name, ...values);
  } catch (error) {
    hasCrashed = true;
    onCrash(error);
    return 0;
  }
}

/**
 * For the exports that save the player's files.
 * @param {string} name
 * @param {Argument[]} values
 * @returns {number}
 */
export function callEvenAfterCrash(name, ...values) {
  const lower = (/** @type {Argument} */ value) =>
    typeof value === "string" || typeof value === "object" ? buffer(value) : value;
  return exports[name](...values.map(lower));
}

/**
 * Calls an export that answers with text.
 * @param {string} name
 * @param {Argument[]} values
 * @returns {string}
 */
export function ask(name, ...values) {
  answer = "";
  call(name, ...values);
  return answer;
}

/**
 * Copies text or bytes into a new `Buffer`, which the module must be given.
 * @param {string | Uint8Array} content
 * @returns {number}
 */
export function buffer(content) {
  const source = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const handle = exports.new_buffer(source.length);
  bytes(exports.buffer_address(handle), source.length).set(source);
  return handle;
}

/**
 * A view of the module's memory. It is valid only until the module next runs.
 * @param {number} address
 * @param {number} length
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function bytes(address, length) {
  return new Uint8Array(memory.buffer, address >>> 0, length);
}

/**
 * @param {number} address
 * @param {number} length
 * @returns {string}
 */
export function text(address, length) {
  return new TextDecoder().decode(bytes(address, length));
}
