// A closing page's last changes. The database may not get to store them, but localStorage takes
// them at once, and the next page moves them to the database.

/** @typedef {{path: string, bytes: Uint8Array | null, modified: number}} Entry `null` removes. */

const PREFIX = "blockparty-journal-";
const ownKey = PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {Set<string>} The journals whose entries this page will store. */
const taken = new Set();

/** @param {Entry[]} entries */
export function writeJournal(entries) {
  const toText = (/** @type {Uint8Array} */ bytes) =>
    Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  const texts = entries.map((it) => ({ ...it, bytes: it.bytes && toText(it.bytes) }));
  try {
    localStorage.setItem(ownKey, JSON.stringify(texts));
    taken.add(ownKey);
  } catch {
    // Storage is refused or full, which the database has reported already.
  }
}

/** @returns {Entry[]} What other pages have left, oldest first. */
export function takeJournals() {
  const toBytes = (/** @type {string} */ text) => Uint8Array.from(text, (it) => it.charCodeAt(0));
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    keys.forEach((key) => taken.add(key));
    return keys
      .flatMap((key) => JSON.parse(localStorage[key]))
      .map((it) => ({ ...it, bytes: it.bytes === null ? null : toBytes(it.bytes) }))
      .sort((a, b) => a.modified - b.modified);
  } catch {
    return [];
  }
}

/** Call it when the database has every change. */
export function clearJournals() {
  taken.forEach((key) => localStorage.removeItem(key));
  taken.clear();
}
