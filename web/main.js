// Starts the arcade. Each module gives the imports of its namesake in src/web.

import * as clipboard from "./clipboard.js";
import * as crash from "./crash.js";
import * as display from "./display.js";
import * as frames from "./frames.js";
import * as full_screen from "./full_screen.js";
import * as invitation from "./invitation.js";
import * as jobs from "./jobs.js";
import * as keyboard from "./keyboard.js";
import * as locks from "./locks.js";
import * as mouse from "./mouse.js";
import * as network from "./network.js";
import * as offline from "./offline.js";
import * as opening from "./opening.js";
import * as pads from "./pads.js";
import * as speaker from "./speaker.js";
import * as storage from "./storage.js";
import * as system from "./system.js";
import * as text_field from "./text_field.js";
import * as touch from "./touch.js";
import * as wasm from "./wasm.js";
import * as weights from "./weights.js";

/**
 * @typedef {object} PageModule
 * @property {WebAssembly.ModuleImports} [imports]
 * @property {() => Promise<void>} [prepare] Runs during the download. The arcade waits for it.
 * @property {() => void} [start] Runs once the arcade exists.
 * @property {() => void} [beforeFrame]
 * @property {() => void} [afterFrame]
 */

/** @type {Record<string, PageModule>} */
const modules = {
  clipboard,
  crash,
  display,
  full_screen,
  invitation,
  jobs,
  keyboard,
  locks,
  mouse,
  network,
  offline,
  opening,
  pads,
  speaker,
  storage,
  system,
  text_field,
  touch,
  wasm,
  weights,
};

try {
  const all = Object.values(modules);
  const imports = Object.entries(modules).map(([name, module]) => [name, module.imports ?? {}]);
  const loading = wasm.load(Object.fromEntries(imports), crash.handleCrash);
  await Promise.all([loading, ...all.map((module) => module.prepare?.())]);
  crash.hideMessage();
  wasm.call("start");
  all.forEach((module) => module.start?.());
  frames.run(
    () => all.forEach((module) => module.beforeFrame?.()),
    () => all.forEach((module) => module.afterFrame?.()),
  );
} catch (error) {
  crash.handleLoadFailure(error);
}
