import assert from "node:assert/strict";
import test from "node:test";

import { PLAIN_HOST, Player, frozenRecord, newBrowser, openArcade, serve, until } from "./rig.js";

async function openOnPlainHttp(t, initScript = () => {}) {
  const [{ url }, browser] = [await serve(t, { host: PLAIN_HOST }), await newBrowser(t)];
  await browser.addInitScript(initScript);
  return Player.open(browser, url);
}

test("the mouse finds a button in a window of any shape and density", async (t) => {
  const viewport = { width: 900, height: 700 };
  const player = await openArcade(t, { viewport, deviceScaleFactor: 1.5 });
  const box = await player.page.locator("#screen").boundingBox();
  assert.deepEqual([box.x, box.width, Math.round(box.height)], [0, 900, 506]);
  await player.page.mouse.click(box.x + box.width * (428 / 640), box.y + box.height * (327 / 360));
  await player.sees("options");
});

test("the canvas has the desktop's pixels, at a whole scale and after a resize to another", async (t) => {
  const player = await openArcade(t, { viewport: { width: 1280, height: 720 } });
  await player.putFile("settings.toml", "[display]\nreduced-motion = true");
  await player.reload();
  await player.choose("Options");
  await player.waitFrames(3);
  const sample = () => {
    const canvas = document.getElementById("screen");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const scale = canvas.width / 640;
    const at = (index) => 4 * scale * (Math.floor(index / 640) * canvas.width + (index % 640));
    const pixel = (_, index) => data.slice(at(index * 97), at(index * 97) + 4).join();
    return { scale, pixels: Array.from({ length: 2375 }, pixel) };
  };
  const whole = await player.page.evaluate(sample);
  assert(whole.pixels.includes("25,24,52,255"));
  await player.page.setViewportSize({ width: 1000, height: 700 });
  await until(async () => (await player.page.evaluate(sample)).scale === 2);
  assert.deepEqual((await player.page.evaluate(sample)).pixels, whole.pixels);
});

test("the wheel moves in a menu", async (t) => {
  const player = await openArcade(t);
  await player.choose("2048", "Solo");
  await player.tap("Escape");
  await player.sees("paused");
  await player.page.mouse.move(320, 4);
  const before = await player.ask("selected_label");
  await player.page.mouse.wheel(0, 100);
  await until(async () => (await player.ask("selected_label")) !== before);
});

test("a key goes by its label on another layout, and types its own letter", async (t) => {
  const player = await openOnPlainHttp(t);
  const session = await player.page.context().newCDPSession(player.page);
  const tap = async (code, key) => {
    for (const type of ["keyDown", "keyUp"]) {
      await session.send("Input.dispatchKeyEvent", { type, code, key });
    }
  };
  // M for mute, where a French keyboard has it.
  await tap("Semicolon", "m");
  await player.isTold(/Sound off/);
  await player.choose("Party");
  await player.sees("name");
  await tap("KeyW", "z");
  await tap("Digit2", "é");
  await player.tap("Enter");
  await player.stores("settings.toml", /= ".*zé"/i);
});

test("what is copied, Ctrl+V pastes, on plain HTTP too", async (t) => {
  const player = await openOnPlainHttp(t);
  await player.paste(await frozenRecord("2048-goal"));
  await player.sees("replay");
  await player.tap("KeyE");
  await player.choose("Copy link");
  await player.tap("Escape");
  await player.sees("title");
  await player.tap("Control+KeyV");
  await player.sees("replay");
});

test("F11 switches full screen, and the setting follows the browser", async (t) => {
  const player = await openArcade(t);
  await player.tap("F11");
  await until(() => player.page.evaluate(() => document.fullscreenElement !== null));
  await player.stores("settings.toml", /^full-screen = true/m);
  await player.page.evaluate(() => document.exitFullscreen());
  await player.stores("settings.toml", /^full-screen = false/m);
});

test("sound starts with a key on plain HTTP, and stops on mute", async (t) => {
  const player = await openOnPlainHttp(t, () => {
    const { start } = AudioBufferSourceNode.prototype;
    window.peaks = [];
    AudioBufferSourceNode.prototype.start = function (when) {
      window.peaks.push(Math.max(...this.buffer.getChannelData(0)));
      start.call(this, when);
    };
  });
  const takePeaks = () => player.page.evaluate(() => window.peaks.splice(0));
  await player.tap("ArrowRight");
  await until(async () => (await takePeaks()).some((peak) => peak > 0.02));
  await player.tap("KeyM");
  await until(async () => {
    await player.waitFrames(10);
    return (await takePeaks()).length === 0;
  });
});

test("a gamepad plays and rumbles, until it is unplugged", async (t) => {
  const player = await openOnPlainHttp(t, () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    const vibrationActuator = { playEffect: async (_, effect) => (window.rumble = effect) };
    window.pad = { index: 0, connected: true, buttons, axes: [0, 0, 0, 0], vibrationActuator };
    navigator.getGamepads = () => [null, window.pad];
  });
  const hold = async (part, index, values) => {
    for (const value of values) {
      const set = ([part, index, value]) => void (window.pad[part][index] = value);
      await player.page.evaluate(set, [part, index, value]);
      await player.waitFrames(2);
    }
  };
  const press = (button) => hold("buttons", button, [{ pressed: true }, { pressed: false }]);
  await player.isTold(/Gamepad 1 connected/);
  await hold("axes", 1, [1, 0]);
  assert.equal(await player.ask("selected_label"), "Scores");
  await press(12);
  await press(0);
  await player.select("Marathon");
  await press(0);
  await player.sees("play");
  await until(async () => {
    await press(12);
    return player.page.evaluate(() => window.rumble?.strongMagnitude > 0);
  });
  await player.page.evaluate(() => (window.pad.connected = false));
  await player.isTold(/Gamepad unplugged/);
});
