// Shows a picture as large as fits, with crisp pixels of even size.
//
// At a whole scale the browser enlarges the picture itself. At any other, the canvas holds it at
// the next whole scale, and the browser shrinks that smoothly. So an edge is never softer than one
// pixel of the display.

import { bytes, call } from "./wasm.js";

/** From this scale on, nobody sees that some pixels are a little wider than others. */
const FINE_SCALE = 4;

export const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("screen"));
const context = contextOf(canvas);

/** Some of the arcade's pixels at their own size, to draw from. */
export class Layer {
  canvas = document.createElement("canvas");
  #context = contextOf(this.canvas);

  /** @type {(address: number, width: number, height: number) => void} */
  load(address, width, height) {
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    this.#context.putImageData(imageOf(address, width, height), 0, 0);
  }
}

/**
 * It lies in the module's memory, so use it at once.
 * @type {(address: number, width: number, height: number) => ImageData}
 */
function imageOf(address, width, height) {
  const { buffer, byteOffset } = bytes(call("to_rgba", address, width * height), 0);
  return new ImageData(new Uint8ClampedArray(buffer, byteOffset, 4 * width * height), width);
}

const layer = new Layer();
/** The size of the picture. */
let image = { width: 1, height: 1 };
let style = { hasScanlines: false, hasWholeScale: false };
/** What the canvas was last laid out for. */
let layoutKey = "";
/** @type {CanvasPattern | null} */
let scanlines = null;

/** @param {HTMLCanvasElement} element */
export function contextOf(element) {
  return /** @type {CanvasRenderingContext2D} */ (element.getContext("2d", { alpha: false }));
}

export const imports = {
  /** @type {(hasScanlines: number, hasWholeScale: number) => void} */
  set_display_style(hasScanlines, hasWholeScale) {
    style = { hasScanlines: Boolean(hasScanlines), hasWholeScale: Boolean(hasWholeScale) };
  },

  /** @type {(address: number, width: number, height: number) => void} */
  show_picture(address, width, height) {
    image = { width, height };
    followLayout();
    if (canvas.width === width) {
      context.putImageData(imageOf(address, width, height), 0, 0);
    } else {
      layer.load(address, width, height);
      drawEnlarged();
    }
  },
};

function followLayout() {
  const key = [innerWidth, innerHeight, devicePixelRatio, image.width, image.height];
  const newKey = [...key, ...Object.values(style)].join();
  if (newKey !== layoutKey) layOut();
  layoutKey = newKey;
}

function drawEnlarged() {
  context.imageSmoothingEnabled = false;
  context.drawImage(layer.canvas, 0, 0, canvas.width, canvas.height);
  if (scanlines) {
    context.fillStyle = scanlines;
    context.fillRect(0, 0, canvas.width, canvas.height);
  }
}

/** Sizes are in the display's own pixels, so that the canvas starts and ends on one. */
function layOut() {
  const [across, down] = [innerWidth, innerHeight].map((it) => Math.round(it * devicePixelRatio));
  const most = Math.min(across / image.width, down / image.height);
  const scale = style.hasWholeScale && most >= 1 ? Math.floor(most) : most;
  const [width, height] = [image.width, image.height].map((side) => Math.round(side * scale));
  const box = { width, height, left: (across - width) >> 1, top: (down - height) >> 1 };
  for (const [name, pixels] of Object.entries(box)) {
    canvas.style.setProperty(name, `${pixels / devicePixelRatio}px`);
  }
  const isEven = Number.isInteger(scale) || scale >= FINE_SCALE;
  const wholeScale = isEven && !style.hasScanlines ? 1 : Math.max(1, Math.ceil(scale));
  canvas.style.imageRendering = isEven && !style.hasScanlines ? "pixelated" : "auto";
  Object.assign(canvas, { width: image.width * wholeScale, height: image.height * wholeScale });
  scanlines = style.hasScanlines ? scanlinePattern(wholeScale) : null;
}

/**
 * Dims the lowest third of each large pixel by a quarter.
 * @param {number} scale
 */
function scanlinePattern(scale) {
  const tile = Object.assign(document.createElement("canvas"), { width: 1, height: scale });
  const tileContext = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
  tileContext.fillStyle = "#00000040";
  tileContext.fillRect(0, scale - Math.floor((scale + 1) / 3), 1, scale);
  return context.createPattern(tile, "repeat");
}

/**
 * The pixel of the picture under a point of the page. It may lie outside.
 * @param {{clientX: number, clientY: number}} point
 * @returns {[number, number]}
 */
export function pixelAt({ clientX, clientY }) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const [x, y] = [(clientX - left) / width, (clientY - top) / height];
  return [Math.floor(x * image.width), Math.floor(y * image.height)];
}

export function start() {
  // A still screen sends no new picture by itself.
  addEventListener("resize", () => call("present_again"));
}
