import assert from "node:assert/strict";
import test from "node:test";

import { PLAIN_HOST, Player, newBrowser, openArcade, serve, until } from "./rig.js";

async function startSolo2048(player) {
  await player.choose("2048", "Solo");
  await player.sees("play");
  await player.tap("ArrowLeft", "ArrowDown", "ArrowRight");
}

/** Two tabs on plain HTTP, where a browser has no Web Locks. */
async function twoTabs(t) {
  const [{ url }, browser] = [await serve(t, { host: PLAIN_HOST }), await newBrowser(t)];
  const tabs = [await Player.open(browser, url), await Player.open(browser, url)];
  assert.equal(await tabs[0].page.evaluate(() => isSecureContext), false);
  return tabs;
}

/** Ends a tab's process, so that it gets no event at all. */
async function kill({ page }) {
  const session = await page.context().newCDPSession(page);
  const crashed = page.waitForEvent("crash");
  session.send("Page.crash").catch(() => {});
  await crashed;
}

test("a game and a setting outlive a killed tab", async (t) => {
  const player = await openArcade(t);
  const url = player.page.url();
  await player.tap("KeyM");
  await startSolo2048(player);
  await player.stores("saves/", / 0 right\n/);
  await kill(player);
  const next = await Player.open(player.page.context(), url);
  await next.tap("KeyM");
  await next.isTold(/Sound on/);
  await next.choose("2048", "Continue");
  await next.sees("paused");
});

test("a reload keeps the last move, even if the database has no time for it", async (t) => {
  const player = await openArcade(t);
  await player.page.evaluate(() => (IDBObjectStore.prototype.put = () => undefined));
  await player.page.evaluate(() =>
    Object.defineProperty(IDBTransaction.prototype, "oncomplete", { set() {} }),
  );
  await startSolo2048(player);
  await player.reload();
  await player.stores("saves/", / 0 right\n/);
  await until(() => player.page.evaluate(() => localStorage.length === 0));
});

test("two tabs keep each other's settings, even if neither hears of the other's", async (t) => {
  const [first, second] = await twoTabs(t);
  await second.page.evaluate(() => (BroadcastChannel.prototype.postMessage = () => {}));
  await second.choose("Options");
  await second.select("Sound");
  await second.tap("Tab");
  await second.select("Music");
  await second.tap("ArrowLeft");
  await second.stores("settings.toml", /^music = 5/m);
  await first.tap("KeyM");
  assert.match(await first.stores("settings.toml", /^mute = true/m), /^music = 5/m);
});

test("a game that is saved in one tab goes on in another", async (t) => {
  const [first, second] = await twoTabs(t);
  await startSolo2048(first);
  await first.tap("Escape");
  await first.choose("Save and leave");
  await second.stores("saves/", / 0 right\n/);
  await second.choose("2048", "Continue");
  await second.sees("paused");
  await until(async () => Object.keys(await second.files("saves/")).length === 1);
});

test("a room that runs in one tab is offered to another only once the first has gone", async (t) => {
  const [first, second] = await twoTabs(t);
  await first.putFile("settings.toml", "[party]\nask-name = false");
  await Promise.all([first.reload(), second.reload()]);
  await first.choose("Party", "At this screen");
  await first.sees("seats");
  // Each half of the keyboard takes a seat, and then says that it is ready.
  await first.tap("Enter", "Space", "Enter", "Space");
  await first.sees("room");
  await first.choose("Start");
  await first.sees("play");
  await first.runTicks(240);
  await first.tap("Space", "Escape");
  await second.stores("party/rooms.txt", /is_local/);
  const isOffered = async () => {
    await second.choose("Party");
    await second.waitFrames(5);
    const label = await second.ask("selected_label");
    await second.tap("Escape");
    return label === "Reopen";
  };
  assert.equal(await isOffered(), false);
  await first.page.close();
  await until(isOffered);
});

test("with storage refused, the player is told and play goes on", async (t) => {
  const [{ url }, browser] = [await serve(t), await newBrowser(t)];
  await browser.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("refused", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage"]) {
      Object.defineProperty(window, name, { get: refuse });
    }
  });
  const player = await Player.open(browser, url);
  await player.isTold(/refuses to store/);
  await startSolo2048(player);
  await player.tap("Escape");
  await player.choose("Save and leave", "Continue");
  await player.sees("paused");
});

test("with storage full, the player is told, and the game is stored once there is room", async (t) => {
  const [{ url }, browser] = [await serve(t), await newBrowser(t, { serviceWorkers: "block" })];
  const player = new Player(await browser.newPage());
  const [session, { origin }] = [await browser.newCDPSession(player.page), new URL(url)];
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await player.page.goto(url);
  await player.started();
  await player.isTold(/storage is full/);
  await startSolo2048(player);
  await player.tap("Escape");
  await player.sees("paused");
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await player.stores("saves/", / 0 right\n/);
});

test("a panic shows a message, and saves the last moves", async (t) => {
  const player = await openArcade(t);
  await player.choose("2048", "Solo");
  await player.sees("play");
  const moveAndPanic = async () => {
    const main = document.querySelector("script[type=module]").src;
    const { call } = await import(new URL("wasm.js", main));
    for (const code of ["ArrowLeft", "ArrowDown", "ArrowRight"]) {
      [true, false].forEach((isDown) => call("key_changed", code, isDown));
    }
    call("run_frame", NaN);
  };
  await player.page.evaluate(moveAndPanic);
  assert.match(await player.page.getByRole("alert").innerText(), /A fault.*panicked at/s);
  await player.stores("saves/", / 0 right\n/);
});
