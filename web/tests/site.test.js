import assert from "node:assert/strict";
import test from "node:test";

import { PLAIN_HOST, Player, newBrowser, readSiteFile, serve, until } from "./rig.js";

const cacheNames = ({ page }) => page.evaluate(() => caches.keys());
const isKept = ({ page }) => page.evaluate(() => navigator.serviceWorker.controller !== null);
const version = ({ page }) => page.locator("script").last().getAttribute("src");

test("it runs from a sub-folder, asks for nothing outside it, and then plays offline", async (t) => {
  const [site, browser] = [await serve(t, { folder: "/some/where/" }), await newBrowser(t)];
  const asked = [];
  browser.on("request", (request) => asked.push(request.url()));
  const player = await Player.open(browser, site.url);
  await until(() => isKept(player));
  assert(asked.some((url) => url.endsWith(".wasm")));
  assert.deepEqual(
    asked.filter((url) => !url.startsWith(site.url)),
    [],
  );
  site.stop();
  const offline = await Player.open(browser, `${site.url}index.html`);
  await offline.choose("2048", "Versus CPU");
  await offline.sees("play");
});

test("an update shows at once, and replaces the offline copy only when it is whole", async (t) => {
  let [old, state] = ["", "first"];
  const rewrite = async (name, bytes) => {
    if (state === "first") return bytes;
    if (name.startsWith("app-new/")) {
      const isMissing = state === "partial" && name.endsWith("ticker.js");
      return isMissing ? undefined : readSiteFile(name.replace("app-new", old));
    }
    return name.startsWith(old) ? undefined : bytes?.toString().replaceAll(old, "app-new");
  };
  const [site, browser] = [await serve(t, { rewrite }), await newBrowser(t)];
  const player = await Player.open(browser, site.url);
  await until(() => isKept(player));
  old = (await version(player)).split("/")[0];

  // Chromium puts off this check until a minute after its start.
  const update = async () => {
    const registration = await navigator.serviceWorker.ready;
    const worker = (await registration.update()).installing;
    while (worker && !["activated", "redundant"].includes(worker.state)) {
      await new Promise((resolve) => (worker.onstatechange = resolve));
    }
  };
  state = "partial";
  await player.reload();
  assert.equal(await version(player), "app-new/main.js");
  await player.page.evaluate(update);
  assert((await cacheNames(player)).some((name) => name.endsWith(old)));

  state = "whole";
  await until(async () => {
    await player.page.evaluate(update);
    return (await cacheNames(player)).every((name) => name.endsWith("app-new"));
  });
  site.stop();
  await player.reload();
  assert.equal(await version(player), "app-new/main.js");
});

test("2048's weights come after the first frame, and a hint waits for a second try", async (t) => {
  let isDamaged = true;
  const rewrite = (name, it) => (isDamaged && name.endsWith(".bin") ? it.subarray(0, 1000) : it);
  const site = await serve(t, { host: PLAIN_HOST, rewrite });
  const player = await Player.open(await newBrowser(t), site.url);
  await player.isTold(/did not download/);
  await player.choose("2048", "Solo");
  await player.tap("ArrowLeft", "ArrowDown", "ArrowRight", "KeyH");
  assert.doesNotMatch(await player.stores("saves/", / 0 right\n/), /assisted/);
  isDamaged = false;
  await until(async () => {
    await player.tap("Escape", "Escape", "KeyH");
    return /assisted yes/.test(Object.values(await player.files("saves/")).join());
  });
});

test("a download that fails says so", async (t) => {
  const rewrite = (name, bytes) => (name.endsWith(".wasm") ? undefined : bytes);
  const [site, browser] = [await serve(t, { rewrite }), await newBrowser(t)];
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.getByRole("button", { name: "Reload" }).waitFor();
  assert.match(await page.getByRole("alert").innerText(), /did not load.*HTTP 404/s);
});
