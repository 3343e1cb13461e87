import assert from "node:assert/strict";
import test from "node:test";

import { Phone } from "./phone.js";
import { until } from "./rig.js";

const SIZES = { portrait: [360, 640], landscape: [740, 360] };

/** Taps a cabinet on the street, from 0, and then the tile at a pixel of its screen. */
async function openMode(phone, cabinet, tile = [70, 70]) {
  await phone.tapFrame(68 + 126 * cabinet, 200);
  await phone.player.sees("lobby");
  await phone.tapFrame(...tile);
}

async function start(phone, cabinet, tile) {
  await openMode(phone, cabinet, tile);
  // In landscape, a tap on the tile that is selected has started it already.
  if ((await phone.player.ask("screen_name")) === "lobby") await phone.tapRow(0);
  await phone.player.sees("play");
}

async function leave(phone, button = "Pause") {
  await phone.tapButton(button);
  await phone.player.sees("paused");
  await phone.player.reload();
}

for (const [orientation, size] of Object.entries(SIZES)) {
  test(`each game is played by touch in ${orientation}`, async (t) => {
    const phone = await Phone.open(t, ...size);
    const { player } = phone;

    await start(phone, 0, [210, 70]);
    const [left, right, rotate] = [
      await phone.button("Left"),
      await phone.button("Right"),
      await phone.button("CW"),
    ];
    await phone.down(1, left);
    await phone.down(2, rotate);
    await phone.up(2);
    await phone.move(1, right);
    await phone.up(1);
    await phone.tapButton("Drop");
    await leave(phone);
    await player.stores(
      "saves/tetris",
      /0 \+left\n.*0 cw\n.*0 -left\n.*0 \+right\n.*0 -right\n.*0 hard\n/,
    );

    await start(phone, 1);
    const [x, y] = await phone.shownAt(320, 160);
    // Whatever the deal, one move of each pair is possible.
    for (const [dx, dy] of [
      [-60, 0],
      [60, 0],
      [0, -60],
      [0, 60],
    ])
      await phone.swipe([x, y], [x + dx, y + dy]);
    await leave(phone);
    await player.stores("saves/2048", /0 (left|right)\n(.*\n)*.*0 (up|down)\n/);

    await start(phone, 2);
    await phone.swipe(await phone.shownAt(200, 130), await phone.shownAt(250, 180));
    await leave(phone, "Menu");
    await player.stores("saves/myblock", /0 add \d \d [23] [23]\n/);

    await start(phone, 3);
    await phone.tapButton("Open");
    await phone.swipe(await phone.shownAt(150, 80), await phone.shownAt(300, 230));
    await leave(phone);
    await player.stores("saves/survey", /0 open \d,\d \d,\d/);
  });
}

test("a field brings up the keyboard within its tap, and takes composed text", async (t) => {
  const phone = await Phone.open(t);
  const { page } = phone.player;
  const field = page.locator("#text-field");
  await openMode(phone, 0, [346, 70]);
  await page.evaluate(() => {
    addEventListener("touchend", () => (window.focusedByTap = document.activeElement.id));
  });
  await phone.tapRow(5);
  await phone.player.sees("name");
  assert.equal(await page.evaluate(() => window.focusedByTap), "text-field");

  for (const text of ["zo", "zoe"]) {
    await phone.devTools.send("Input.imeSetComposition", {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
  }
  await phone.devTools.send("Input.insertText", { text: "Zoë" });
  await page.keyboard.insertText("x".repeat(40));
  const name = "Zoë".padEnd(16, "x");
  await until(async () => (await field.inputValue()) === name);
  await page.keyboard.press("Enter");
  await phone.player.sees("lobby");
  await phone.player.stores("settings", new RegExp(`first = "${name}"`));
  await field.waitFor({ state: "hidden" });
  assert(await phone.targets(), "the phone's own keyboard has ended touch");
});

test("the buttons follow a turn of the phone, give way to a key, and come back", async (t) => {
  const phone = await Phone.open(t);
  const { page } = phone.player;
  assert((await phone.button("Mute"))[1] > 560);
  await page.setViewportSize({ width: 640, height: 360 });
  await until(async () => (await phone.button("Mute"))[0] > 560);

  await phone.player.tap("ArrowRight");
  await page.locator("#touch-screen").waitFor({ state: "hidden" });
  await phone.tap([320, 180]);
  await page.locator("#touch-screen").waitFor({ state: "visible" });
  await phone.player.sees("title");
});

test("a pinch neither zooms nor scrolls the page", async (t) => {
  const phone = await Phone.open(t);
  await phone.down(1, [170, 300]);
  await phone.down(2, [190, 320]);
  for (const reach of [30, 60, 120]) {
    await phone.move(1, [170 - reach, 300 - reach]);
    await phone.move(2, [190 + reach, 320 + reach]);
  }
  const view = () => [visualViewport.scale, visualViewport.pageTop, String(getSelection())];
  assert.deepEqual(await phone.player.page.evaluate(view), [1, 0, ""]);
});
