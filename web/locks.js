// Locks that the tabs of one browser share. The Web Locks API is absent on plain HTTP and cannot
// answer at once, so the tabs tell each other what they hold. A tab that stops answering, because
// it was killed or frozen, holds nothing.

import { text } from "./wasm.js";

/** In milliseconds. */
const ASK_EVERY = 1000;
const MAX_UNANSWERED = 3;
/** The lock of a guest's identity, which a hidden tab lets another take over. */
const IDENTITY = /party\/\d+\.lock$/;

/** @typedef {{tab: string, held: string[], wantsAnswers: boolean}} Announcement */

const thisTab = crypto.getRandomValues(new Uint32Array(2)).join();
const channel = new BroadcastChannel("blockparty-locks");
/** @type {Set<string>} */
const held = new Set();
/** @type {Map<string, {held: string[], unanswered: number}>} The other tabs that hold any. */
const others = new Map();

function announce(wantsAnswers = false) {
  // Scanning a room's link again opens a new tab, which should be the same person.
  const kept = [...held].filter((name) => !(document.hidden && IDENTITY.test(name)));
  channel.postMessage({ tab: thisTab, held: kept, wantsAnswers });
}

/** @param {MessageEvent<Announcement>} event */
channel.onmessage = ({ data }) => {
  if (data.held.length) others.set(data.tab, { held: data.held, unanswered: 0 });
  else others.delete(data.tab);
  if (data.wantsAnswers && held.size) announce();
};

function askOthers() {
  for (const [tab, other] of others) {
    if (++other.unanswered > MAX_UNANSWERED) others.delete(tab);
  }
  if (others.size) announce(true);
}

export const imports = {
  /** @type {(address: number, length: number) => boolean} */
  take_lock(address, length) {
    const name = text(address, length);
    if (held.has(name) || [...others.values()].some((it) => it.held.includes(name))) return false;
    held.add(name);
    announce();
    return true;
  },

  /** @type {(address: number, length: number) => void} */
  release_lock(address, length) {
    held.delete(text(address, length));
    announce();
  },

  holds_locks: () => held.size > 0,
};

export async function prepare() {
  announce(true);
  setInterval(askOthers, ASK_EVERY);
  addEventListener("pagehide", () => channel.postMessage({ tab: thisTab, held: [] }));
  addEventListener("pageshow", () => announce(true));
}
