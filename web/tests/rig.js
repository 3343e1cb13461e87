// Serves the built site, and plays it in headless Chromium as a player would.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BUILDS = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
/** What `packaging/web.sh` builds. */
export const SITE = path.join(BUILDS, "web");
/** What `cargo build` builds. */
export const PROGRAM = process.env.BLOCKPARTY_BIN ?? path.join(BUILDS, "debug/blockparty");
/** A name for this machine that the browser does not count as secure, like a room's address. */
export const PLAIN_HOST = "arcade.test";
/** Only a failing test waits this long. */
const TIMEOUT = Number(process.env.TEST_TIMEOUT ?? 60_000);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** How Playwright starts the browser: `$CHROMIUM`, or else the one on the PATH. */
export function launchOptions() {
  const onPath = process.env.PATH.split(path.delimiter).map((it) => path.join(it, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert(executablePath, "install chromium, or set CHROMIUM to the browser's path");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`,
  ];
  return { executablePath, args };
}

export const readSiteFile = (name) => readFile(path.join(SITE, name));

/**
 * Serves the site on loopback as the plainest static host would, until the test ends.
 * `rewrite(name, bytes)` may change a file, or give `undefined` for a missing one.
 */
export async function serve(t, { folder = "/", host = "127.0.0.1", rewrite = (_, it) => it } = {}) {
  assert(existsSync(SITE), "run packaging/web.sh first");
  const requests = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://any");
    requests.push(pathname);
    const name = pathname.slice(folder.length) || "index.html";
    const stored = await readSiteFile(name).catch(() => undefined);
    const body = pathname.startsWith(folder) ? await rewrite(name, stored) : undefined;
    const type = TYPES[path.extname(name)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "Content-Type": type }).end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const stop = () => server.close().closeAllConnections();
  t.after(stop);
  return { url: `http://${host}:${server.address().port}${folder}`, requests, stop };
}

/** A browser with an empty profile, until the test ends. The options are those of a context. */
export async function newBrowser(t, options = {}) {
  const browser = await chromium.launch(launchOptions());
  t.after(() => browser.close());
  const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
  context.setDefaultTimeout(TIMEOUT);
  return context;
}

/** The site in a new browser, at its title screen. */
export async function openArcade(t, options = {}) {
  const [{ url }, browser] = await Promise.all([serve(t), newBrowser(t, options)]);
  return Player.open(browser, url);
}

/** The text of one of the frozen records, such as `tetris-sprint`. */
export function frozenRecord(name) {
  return readFile(path.join(ROOT, `tests/data/records/${name}.txt`), "utf8");
}

/** Waits until `check` gives something true, and returns that. */
export async function until(check, describe = () => check.toString()) {
  for (const end = Date.now() + TIMEOUT; Date.now() < end; await sleep(25)) {
    const result = await check();
    if (result) return result;
  }
  assert.fail(`never happened: ${await describe()}`);
}

/** One tab. */
export class Player {
  /** The errors that the page has thrown or logged. Any of them fails the next `sees`. */
  errors = [];

  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (it) => it.type() === "error" && this.errors.push(it.text()));
  }

  static async open(browser, url) {
    const player = new Player(await browser.newPage());
    await player.page.goto(url);
    await player.started();
    return player;
  }

  async started() {
    const hasFrame = () => performance.getEntriesByName("first-frame").length;
    await until(() => this.errors.length || this.page.evaluate(hasFrame));
    assert.deepEqual(this.errors, []);
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  /** Calls an export of one of the page's scripts, such as `("wasm.js", "call", "run_tick")`. */
  script(file, name, ...values) {
    const run = async ([file, name, values]) => {
      const main = document.querySelector("script[type=module]").src;
      return (await import(new URL(file, main)))[name](...values);
    };
    return this.page.evaluate(run, [file, name, values]);
  }

  /** Calls an export of the WebAssembly module that answers with text. */
  ask(name, ...values) {
    return this.script("wasm.js", "ask", name, ...values);
  }

  /** Waits for the screen of this name, such as `title`, `play` or `paused`. */
  async sees(name) {
    const describe = async () => `${name}, on ${await this.ask("screen_name")}`;
    await until(
      async () => this.errors.length || (await this.ask("screen_name")) === name,
      describe,
    );
    assert.deepEqual(this.errors, []);
  }

  /** Waits for a notice or a warning that matches a pattern. */
  async isTold(pattern) {
    const describe = async () => `${pattern}, in "${await this.ask("notices")}"`;
    await until(async () => pattern.test(await this.ask("notices")), describe);
  }

  /** Waits until this many more frames have been drawn. */
  async waitFrames(count) {
    const wait = async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    };
    await this.page.evaluate(wait, count);
  }

  /** Lets ticks pass at once, as for a countdown. */
  async runTicks(count) {
    const run = async (count) => {
      const main = document.querySelector("script[type=module]").src;
      const { call } = await import(new URL("wasm.js", main));
      while (count--) call("run_tick");
    };
    await this.page.evaluate(run, count);
  }

  /** Pastes text, as the browser's Edit menu does. */
  async paste(text) {
    const paste = (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    };
    await this.page.evaluate(paste, text);
  }

  /** Hides or shows the tab. A headless browser never does that by itself. */
  async setHidden(isHidden) {
    const change = (value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    await this.page.evaluate(change, isHidden);
  }

  /** Stores a file, as another tab would, for the next reload to find. */
  async putFile(path, text) {
    const put = async ([path, text]) => {
      const main = document.querySelector("script[type=module]").src;
      const { transact } = await import(new URL("database.js", main));
      const bytes = new TextEncoder().encode(text);
      await transact((store) => store.put({ path, bytes, modified: Date.now() }));
    };
    await this.page.evaluate(put, [path, text]);
  }

  /** Presses and releases keys, by Playwright's names. */
  async tap(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Moves to the menu row or tile with this label. */
  async select(label) {
    const seen = new Set();
    for (const key of ["ArrowDown", "PageDown"]) {
      // Down goes round a menu, and Page Down goes round the tiles of a screen.
      for (const round = new Set(); ; await this.tap(key)) {
        const selected = await this.ask("selected_label");
        if (selected === label) return;
        if (round.has(selected)) break;
        round.add(selected);
        seen.add(selected);
      }
    }
    assert.fail(`no "${label}" among: ${[...seen].join(", ")}`);
  }

  /** Selects each label in turn, and presses Enter on it. */
  async choose(...labels) {
    for (const label of labels) {
      await this.select(label);
      await this.tap("Enter");
    }
  }

  /** The text of each file in the browser's database whose path starts so, by its path. */
  async files(prefix = "") {
    const all = await this.script("database.js", "readFiles");
    const wanted = all.filter((file) => file.path.startsWith(prefix));
    return Object.fromEntries(wanted.map((it) => [it.path, Buffer.from(it.bytes).toString()]));
  }

  /** Waits until a stored file whose path starts so matches a pattern, and returns its text. */
  stores(prefix, pattern) {
    const find = async () => Object.values(await this.files(prefix)).find((it) => pattern.test(it));
    return until(find, async () => `${pattern} in ${JSON.stringify(await this.files(prefix))}`);
  }
}
