// Plays the mixer's samples as short buffers, each queued a little before its time. An audio
// worklet would need a secure page, which a room on a local network cannot serve.

import { bytes, call } from "./wasm.js";

/** How far ahead sound is queued, in seconds. It grows after a gap, and then shrinks slowly. */
const [MIN_LEAD, MAX_LEAD] = [0.045, 0.15];
const LEAD_GROWTH = 0.02;
const LEAD_DECAY_PER_FRAME = 0.00002;
/** The time that the browser needs to start a buffer, in seconds. */
const START_DELAY = 0.015;

/** @type {AudioContext | undefined} */
let audio;
let lead = MIN_LEAD;
/** The sample at which the queued sound ends, on the clock of `audio`. */
let queuedUntil = 0;
let wasSounding = false;

export const imports = {
  /** @type {(address: number, length: number) => void} */
  queue_samples(address, length) {
    if (!audio) return;
    const [{ sampleRate }, memory] = [audio, bytes(address, 0)];
    const buffer = new AudioBuffer({ length, sampleRate });
    buffer.copyToChannel(new Float32Array(memory.buffer, memory.byteOffset, length), 0);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start(queuedUntil / sampleRate);
    queuedUntil += length;
  },
};

export function afterFrame() {
  if (audio?.state !== "running") return void call("drop_cues");
  const { currentTime, sampleRate } = audio;
  lead = Math.max(MIN_LEAD, lead - LEAD_DECAY_PER_FRAME);
  if (queuedUntil <= currentTime * sampleRate) {
    if (wasSounding) lead = Math.min(MAX_LEAD, lead + LEAD_GROWTH);
    queuedUntil = Math.ceil((currentTime + START_DELAY) * sampleRate);
  }
  const count = Math.ceil((currentTime + lead) * sampleRate) - queuedUntil;
  if (count > 0) wasSounding = Boolean(call("render_sound", count));
}

/** A browser lets sound start only during a key, a click or a tap. */
function wake() {
  const sampleRate = call("sample_rate");
  if (!sampleRate) return;
  audio ??= new AudioContext({ sampleRate, latencyHint: "interactive" });
  // Without a device to play on, the game is silent.
  if (audio.state !== "running") audio.resume().catch(() => {});
}

export function start() {
  for (const type of ["keydown", "pointerdown", "pointerup", "touchend", "gamepadconnected"]) {
    addEventListener(type, wake, { capture: true });
  }
  document.addEventListener("visibilitychange", () => {
    wasSounding = false;
    call("drop_cues");
  });
}
