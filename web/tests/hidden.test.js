import assert from "node:assert/strict";
import test from "node:test";

import { Lan } from "./lan.js";
import { PROGRAM, Player, SITE } from "./rig.js";

test("a hidden tab, which gets no frames, still plays its part in a room", async (t) => {
  const lan = new Lan(t);
  const flags = ["--code", "BCDFGH", "--listen", "0.0.0.0", "--players", "2", "--web", SITE];
  const room = lan.run(PROGRAM, "serve", ...flags, "tetris", "--level", "15", "--first-to", "1");
  const [, link, address] = await room.prints(/^link (http:\/\/(.+)\/.*)\n/m);
  const player = await Player.open(await lan.newBrowser(), link);
  await player.sees("name");
  await player.tap("KeyA", "Enter");
  await player.sees("room");
  await player.page.evaluate(() => (window.requestAnimationFrame = () => 0));
  await player.setHidden(true);
  lan.run(PROGRAM, "join", address, "--code", "BCDFGH", "--cpu", "3");
  await player.sees("play");
  await room.prints(/wins the match/);
  await player.stores("replays/", /game tetris/);
  assert.doesNotMatch(room.output, /dropped|lost|is back/);
});
