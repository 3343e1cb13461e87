import assert from "node:assert/strict";
import test from "node:test";

import { Player, ROOT, frozenRecord, openArcade } from "./rig.js";

async function drop({ page }, name, text) {
  const dispatch = ([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  };
  await page.evaluate(dispatch, [name, text]);
}

test("a dropped record opens, and its link opens it in another tab", async (t) => {
  const player = await openArcade(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await drop(player, "notes.txt", "milk, eggs");
  await player.isTold(/notes.txt is not a record/);
  await drop(player, "game.txt", await frozenRecord("2048-goal"));
  await player.sees("replay");
  await player.tap("KeyE");
  await player.choose("Copy link");
  const link = await player.page.evaluate(() => navigator.clipboard.readText());
  assert(link.startsWith(`${player.page.url()}#`), link);
  const friend = await Player.open(player.page.context(), link);
  await friend.sees("replay");
  await friend.reload();
  await friend.sees("title");
  await friend.page.goto(link);
  await friend.sees("replay");
});

test("a plan is picked from a file", async (t) => {
  const player = await openArcade(t);
  await player.choose("MyBlock", "Plans");
  await player.sees("plans");
  const picker = player.page.waitForEvent("filechooser");
  // The listener takes effect a moment later.
  await player.waitFrames(2);
  await player.tap("Enter");
  await (await picker).setFiles(`${ROOT}tests/data/plans/version-2.txt`);
  await player.sees("play");
});
