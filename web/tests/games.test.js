import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import test from "node:test";

import { frozenRecord, openArcade, until } from "./rig.js";

/** The menu choices that start each game, some keys, and what they leave in its save. */
const GAMES = [
  [["Tetris", "Marathon"], ["KeyX", "Space"], "tetris", / 0 cw\n.* 0 hard\n/s],
  [["2048", "Solo"], ["ArrowLeft", "ArrowDown", "ArrowRight"], "2048", / 0 right\n/],
  [
    ["MyBlock", "New plan"],
    ["Enter", "ArrowRight", "ArrowDown", "Enter"],
    "myblock",
    / 0 add 1 1 2 2\n/,
  ],
  [["Survey", "Puzzle"], ["KeyH", "KeyH"], "survey", / 0 (open|built) /],
];

for (const [choices, keys, game, commands] of GAMES) {
  test(`${choices[0]} is played by keys, and goes on after a reload`, async (t) => {
    const player = await openArcade(t);
    await player.choose(...choices);
    await player.sees("play");
    // A game may start with a countdown, which takes no keys.
    await player.runTicks(240);
    await player.tap(...keys);
    await player.reload();
    await player.stores(`saves/${game}`, commands);
    await player.choose(choices[0], "Continue");
    await player.sees("paused");
  });
}

test("the CPU thinks between frames, and a finished game has a replay", async (t) => {
  const player = await openArcade(t);
  await player.putFile("settings.toml", "[tetris]\nopponent = 'cpu 5'");
  await player.reload();
  await player.choose("Tetris", "Versus");
  await player.sees("play");
  await player.runTicks(240);
  await player.tap("Space");
  await player.stores("saves/", / 1 hard\n/);
  await until(async () => {
    await player.tap("Space");
    return Object.keys(await player.files("replays/")).length;
  });
});

test("a hidden tab pauses a solo game", async (t) => {
  const player = await openArcade(t);
  await player.choose("Tetris", "Marathon");
  await player.sees("play");
  await player.setHidden(true);
  await player.sees("paused");
});

test("a drill is played, and its counts are kept when the tab closes", async (t) => {
  const player = await openArcade(t);
  await player.choose("Tetris", "Train", "Finesse");
  await player.sees("tetris-finesse");
  await player.tap("Space");
  await player.reload();
  await player.stores("", /finesse/);
});

test("a pasted record is watched, reviewed and downloaded", async (t) => {
  const [player, record] = [await openArcade(t), await frozenRecord("tetris-dig")];
  await player.paste(record);
  await player.sees("replay");
  await player.tap("KeyE");
  const download = player.page.waitForEvent("download");
  await player.choose("Export the record");
  await player.sees("exported");
  assert.match((await download).suggestedFilename(), /^tetris-dig.*\.txt$/);
  const exported = await readFile(await (await download).path(), "utf8");
  const states = [exported, record].map((it) => player.ask("record_as_json", it));
  assert.deepEqual(...(await Promise.all(states)).map((it) => JSON.parse(it)));
  await player.choose("Done");
  await player.tap("KeyE");
  await player.choose("Review with the coach");
  await player.sees("review");
});

test("what a browser cannot do is not offered", async (t) => {
  const player = await openArcade(t);
  await player.putFile("settings.toml", "[party]\nask-name = false");
  await player.reload();
  await assert.rejects(player.select("Quit"), /no "Quit" among: .*Options/);
  await player.choose("Tetris");
  await player.select("Versus");
  await player.tap("Tab");
  await player.select("Opponent");
  // One step back from a person is a program on the desktop.
  await player.tap("ArrowLeft");
  await player.stores("settings.toml", /^opponent = "CPU 5"/m);
  await player.reload();
  await player.choose("Party");
  await assert.rejects(player.select("Host"), /no "Host" among: .*Join/);
  await player.choose("Join");
  await player.sees("party-address");
});
