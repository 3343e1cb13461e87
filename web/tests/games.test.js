import test from "node:test";

import { openArcade } from "./rig.js";

test("2048 is played by keys, and goes on after a reload", async (t) => {
  const player = await openArcade(t);
  await player.choose("2048");
  await player.sees("lobby");
  await player.choose("Solo");
  await player.sees("play");
  await player.tap("ArrowLeft", "ArrowDown", "ArrowRight");
  await player.reload();
  await player.stores("saves/2048", / 0 right\n/);
  await player.choose("2048", "Continue");
  await player.sees("paused");
});
