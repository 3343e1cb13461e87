// Runs background work in short turns. The browser fits input and frames in between them.

import { call } from "./wasm.js";

// A message comes at once, where a timer would wait 4 ms.
const { port1, port2 } = new MessageChannel();
let isScheduled = false;

function schedule() {
  if (!isScheduled) port2.postMessage(null);
  isScheduled = true;
}

port1.onmessage = () => {
  isScheduled = false;
  if (call("run_jobs")) schedule();
};

export const imports = { schedule_jobs: schedule };
