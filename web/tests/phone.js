// A player's fingers, on a phone that Chromium emulates.

import assert from "node:assert/strict";

import { openArcade } from "./rig.js";

/** The options of a browser context for a touch screen of this size. */
export function touchScreen(width, height, deviceScaleFactor = 2) {
  return { viewport: { width, height }, deviceScaleFactor, hasTouch: true, isMobile: true };
}

const middle = ([x, y, width, height]) => [x + width / 2, y + height / 2];

export class Phone {
  /** The place of each finger that is down, by its number. */
  #fingers = new Map();

  constructor(player, devTools) {
    Object.assign(this, { player, devTools });
  }

  /** Takes a tab whose context has the options of `touchScreen`. */
  static async of(player) {
    return new Phone(player, await player.page.context().newCDPSession(player.page));
  }

  static async open(t, width = 360, height = 640) {
    return Phone.of(await openArcade(t, touchScreen(width, height)));
  }

  async #send(type, fingers) {
    const touchPoints = [...fingers].map(([id, [x, y]]) => ({ id, x, y }));
    await this.devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
    // Moves are delivered with the next frame.
    await this.player.waitFrames(1);
  }

  down(id, at) {
    return this.#send("touchStart", this.#fingers.set(id, at));
  }

  move(id, at) {
    return this.#send("touchMove", this.#fingers.set(id, at));
  }

  up(id) {
    const finger = [id, this.#fingers.get(id)];
    this.#fingers.delete(id);
    return this.#send("touchEnd", [finger]);
  }

  /** Both ends are sent together, so that a slow machine cannot make a long press of it. */
  async tap(at) {
    await this.player.page.touchscreen.tap(...at);
  }

  async swipe(from, to) {
    await this.down(0, from);
    await this.move(0, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
    await this.move(0, to);
    await this.up(0);
  }

  /** `null` unless touch is in use. */
  async targets(x = 0, y = 0) {
    await this.player.waitFrames(1);
    return JSON.parse(await this.player.ask("touch_targets", x, y));
  }

  /** Where a pixel of the 640x360 frame is shown. */
  async shownAt(x, y) {
    const { pixel } = await this.targets(x, y);
    assert(pixel, `${x}, ${y} is not shown`);
    return pixel;
  }

  async button(label) {
    const { buttons } = await this.targets();
    const found = buttons.findLast(([text]) => text === label);
    assert(found, `no "${label}" among: ${buttons.map(([text]) => text).join(", ")}`);
    return middle(found[1]);
  }

  async tapFrame(x, y) {
    await this.tap(await this.shownAt(x, y));
  }

  async tapButton(label) {
    await this.tap(await this.button(label));
  }

  /** Taps a menu's row on its label. They are counted from 0, among those that show. */
  async tapRow(index) {
    const [x, y, , height] = (await this.targets()).rows[index];
    await this.tap([x + 30, y + height / 2]);
  }
}
