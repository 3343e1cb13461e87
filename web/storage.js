// The player's files. The arcade reads and changes a copy in memory, and the changes then go to the
// database. One that fails stays in memory, and is tried again.

import { readFiles, transact } from "./database.js";
import { clearJournals, takeJournals, writeJournal } from "./journal.js";
import { buffer, bytes, call, callEvenAfterCrash, text } from "./wasm.js";

/** In milliseconds. */
const RETRY_AFTER = 5000;

/**
 * What the database still lacks of one file.
 * @typedef {object} Pending
 * @property {number[] | null} edits To make on the stored file. With `null`, it is replaced whole.
 * @property {boolean} isAlone Whether it is a removal that need not wait for any write.
 */

/** @type {Map<string, {bytes: Uint8Array, modified: number}>} */
const files = new Map();
/** @type {Map<string, Pending>} Each change to a file makes a new entry. */
const pending = new Map();
/** @type {Set<number>} The edits that the module keeps for us. */
const keptEdits = new Set();
/** Tells the other tabs which files have changed. */
const channel = new BroadcastChannel("blockparty-files");
/** Whether a flush is about to start or is under way. */
let isFlushing = false;
let hasReadAll = false;
/** @type {unknown} Why the last flush failed, or else nothing. */
let failure;
let retryTimer = 0;
/** @type {Uint8Array} */
let edited = new Uint8Array();

/** @typedef {(address: number, length: number, ...more: number[]) => number | void} FileImport */

/** @type {Record<string, FileImport>} */
export const imports = {
  list_files(address, length) {
    const folder = text(address, length).replace(/([^/])$/, "$1/");
    const isInside = (/** @type {string} */ path) =>
      path.startsWith(folder) && !path.includes("/", folder.length);
    const describe = (/** @type {string} */ path) => {
      const file = files.get(path);
      return [path, file?.bytes.length, pending.has(path) ? null : file?.modified];
    };
    return buffer(JSON.stringify([...files.keys()].filter(isInside).sort().map(describe)));
  },

  read_file(address, length, limit) {
    const file = files.get(text(address, length));
    return file ? buffer(file.bytes.subarray(0, limit >>> 0)) : 0;
  },

  write_file(address, length, content, count) {
    change(text(address, length), bytes(content, count), { edits: null, isAlone: false });
  },

  remove_file(address, length, isAlone) {
    change(text(address, length), null, { edits: null, isAlone: Boolean(isAlone) });
  },

  edit_file(address, length, edit, content, count) {
    const path = text(address, length);
    const earlier = pending.has(path) ? pending.get(path)?.edits : [];
    keptEdits.add(edit);
    const edits = earlier ? [...earlier, edit] : null;
    change(path, bytes(content, count), { edits, isAlone: false });
  },

  give_edited(address, length) {
    edited = bytes(address, length).slice();
  },

  download(address, length, content, count) {
    const link = document.createElement("a");
    link.download = text(address, length);
    link.href = URL.createObjectURL(new Blob([bytes(content, count)]));
    link.click();
    // Some browsers ask the player first, and read the address only then.
    setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
  },
};

/** @type {(path: string, content: Uint8Array | null, entry: Pending) => void} */
function change(path, content, entry) {
  if (content) files.set(path, { bytes: content.slice(), modified: Date.now() });
  else files.delete(path);
  pending.set(path, entry);
  // After a failure the timer tries again, but a removal may make the room that was missing.
  if (!failure || entry.isAlone) scheduleFlush();
}

function scheduleFlush() {
  if (!isFlushing) queueMicrotask(flush);
  isFlushing = true;
}

/** @type {(content: Uint8Array, edit: number) => Uint8Array} */
function applyEdit(content, edit) {
  callEvenAfterCrash("apply_edit", edit, content);
  return edited;
}

/**
 * Stores some files in one transaction, so that a game is never both moved and missing.
 * @param {[string, Pending][]} batch
 */
async function store(batch) {
  /** @type {Map<string, {bytes: Uint8Array, modified: number}>} */
  const merged = new Map();
  await transact((database) => {
    for (const [path, { edits }] of batch) {
      if (!edits) {
        replace(database, path);
        continue;
      }
      const request = database.get(path);
      request.onsuccess = () => {
        const old = request.result?.bytes ?? new Uint8Array();
        const file = { bytes: edits.reduce(applyEdit, old), modified: Date.now() };
        // Another tab may have removed the file, and the edit then has nothing to change.
        if (request.result || file.bytes.length) database.put({ path, ...file });
        merged.set(path, file);
      };
    }
  });
  for (const [path, done] of batch) {
    const [latest, file] = [pending.get(path), merged.get(path)];
    if (latest === done) pending.delete(path);
    else if (latest?.edits) latest.edits = latest.edits.slice(done.edits?.length);
    if (file && latest === done) files.set(path, file);
  }
  channel.postMessage(batch.map(([path]) => path));
}

/** @type {(database: IDBObjectStore, path: string) => void} */
function replace(database, path) {
  const file = files.get(path);
  if (file) database.put({ path, ...file });
  else database.delete(path);
}

async function flush() {
  clearTimeout(retryTimer);
  try {
    if (!hasReadAll) await reread();
    while (pending.size) {
      const removals = [...pending].filter(([, entry]) => entry.isAlone);
      await store(removals.length ? removals : [...pending]);
    }
    clearJournals();
    failure = undefined;
  } catch (error) {
    if (!failure) warn(error);
    failure = error ?? "unknown";
    retryTimer = setTimeout(scheduleFlush, RETRY_AFTER);
  }
  dropUnusedEdits();
  isFlushing = false;
}

function dropUnusedEdits() {
  const used = new Set([...pending.values()].flatMap((entry) => entry.edits ?? []));
  for (const edit of [...keptEdits].filter((edit) => !used.has(edit))) {
    keptEdits.delete(edit);
    callEvenAfterCrash("drop_edit", edit);
  }
}

/** For a page that may be about to end, and cannot wait for the database. */
export function saveNow() {
  // Files that were made without a sight of the stored ones must not replace those.
  if (!pending.size || !hasReadAll) return;
  const entry = (/** @type {string} */ path) => ({
    path,
    bytes: null,
    modified: Date.now(),
    ...files.get(path),
  });
  writeJournal([...pending.keys()].map(entry));
}

function recoverJournals() {
  for (const { path, bytes, modified } of takeJournals()) {
    if (modified < (files.get(path)?.modified ?? 0)) continue;
    if (bytes) files.set(path, { bytes, modified });
    else files.delete(path);
    pending.set(path, { edits: null, isAlone: false });
  }
}

/** @param {unknown} error */
function warn(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = isFull
    ? "The browser's storage is full. Delete some replays"
    : "The browser refuses to store anything. Allow this site's data";
  call("warn", `${cause}, or new games and settings are lost when this tab closes.`);
}

/**
 * Takes over what another tab has stored.
 * @param {string[]} [paths]
 */
async function reread(paths) {
  const stored = await readFiles(paths);
  paths?.filter((path) => !pending.has(path)).forEach((path) => files.delete(path));
  stored.filter(({ path }) => !pending.has(path)).forEach((file) => files.set(file.path, file));
  if (paths) return;
  hasReadAll = true;
  recoverJournals();
}

export async function prepare() {
  // If this fails, our own next write says why.
  channel.onmessage = ({ data }) => reread(data).catch(() => {});
  await reread().catch((error) => (failure = error));
}

export function start() {
  if (failure) warn(failure);
  scheduleFlush();
}
