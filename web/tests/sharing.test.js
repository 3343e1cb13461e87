import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import test from "node:test";

import { PROGRAM, Player, ROOT, newBrowser, openArcade, serve, until } from "./rig.js";

const ID = "7x7-5CT1-P1B";
const FUMEN = "v115@9gF8DeF8DeF8DeF8NeAgH";
const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

const sample = (name) => path.join(ROOT, "tests/data", name);

/** The desktop program, with a home of its own. */
async function newDesktop(t) {
  const home = await mkdtemp(path.join(tmpdir(), "blockparty-"));
  t.after(() => rm(home, { recursive: true }));
  const options = { env: { ...process.env, BLOCKPARTY_HOME: home }, encoding: "utf8" };
  return { home, run: (...words) => execFileSync(PROGRAM, words, options) };
}

function copied({ page }, start) {
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  return until(async () => (await read()).startsWith(start) && read(), read);
}

async function loadBackup(player, file) {
  await player.choose("Options", "Backup");
  await player.select("Load a backup");
  const picker = player.page.waitForEvent("filechooser");
  // The listener takes effect a moment later.
  await player.waitFrames(2);
  await player.tap("Enter");
  await (await picker).setFiles(file);
  await player.sees("backup-loaded");
  await player.tap("Enter", "Escape", "Escape");
  await player.sees("title");
}

test("each kind of link opens, and the desktop opens the one that the page copies", async (t) => {
  const [{ url }, browser] = await Promise.all([serve(t), newBrowser(t, CLIPBOARD)]);
  const replay = (await readFile(sample("link-1.txt"), "utf8")).trim();
  const player = await Player.open(browser, `${url}#${replay}.`);
  await player.sees("replay");
  await player.tap("KeyE");
  await player.choose("Copy link");
  const { run } = await newDesktop(t);
  assert.equal(
    run("replay", await copied(player, `${url}#replay=`), "--json"),
    run("replay", sample("coach/sprint-played.txt"), "--json"),
  );

  await player.page.goto(`${url}#${replay.slice(0, 500)}`);
  await player.isTold(/cut short/);

  await player.page.goto(`${url}#${ID}`);
  await player.sees("play");
  await player.tap("Control+KeyC");
  assert.equal(await copied(player, `${url}#7x7`), `${url}#${ID}`);

  const friend = await Player.open(browser, `${url}#${encodeURIComponent(FUMEN)}`);
  await friend.sees("play");
  await friend.tap("Control+KeyC");
  await copied(friend, "v115@9gF8DeF8DeF8DeF8");
});

test("a backup goes from a browser to the desktop, and back to another browser", async (t) => {
  const [first, desktop] = await Promise.all([openArcade(t), newDesktop(t)]);
  await loadBackup(first, sample("backup-1.zip"));
  await first.choose("2048", "Continue");
  await first.sees("paused");
  await first.tap("Escape");
  await first.sees("play");
  await first.tap("Escape");
  await first.choose("Save and leave");
  await first.tap("Escape");
  await first.choose("Options", "Backup");
  const download = first.page.waitForEvent("download");
  await first.choose("Save a backup");
  assert.match((await download).suggestedFilename(), /^blockparty-backup-[-\d]{10}\.zip$/);

  const [there, back] = [await (await download).path(), path.join(desktop.home, "back.zip")];
  assert.match(desktop.run("backup", "load", there), /^Added 1 replay, 1 saved game, 3 results/);
  assert.match(desktop.run("backup", "load", there), /^Nothing/);
  desktop.run("backup", "save", back);

  const second = await openArcade(t);
  await loadBackup(second, back);
  await second.stores("settings.toml", /first = "Zoë"/);
  await second.reload();
  assert.deepEqual(await second.files(), await first.files());
  await second.choose("Scores");
  await second.sees("scores");
  await until(async () => {
    await second.tap("Enter");
    return (await second.ask("screen_name")) === "replay";
  });
});
