// Shows a picture as large as fits, with crisp pixels of even size.
//
// The canvas holds the picture at the next whole scale, and the browser shrinks that smoothly. So
// an edge is never softer than one pixel of the display, and at a whole scale nothing mixes.

import { bytes } from "./wasm.js";

/** Beyond this, a larger canvas costs more than it shows. */
const MAX_SCALE = 6;

export const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("screen"));
const context = contextOf(canvas);
/** The picture at its own size. */
const source = document.createElement("canvas");
const sourceContext = contextOf(source);
let image = new ImageData(1, 1);
let style = { hasScanlines: false, hasWholeScale: false };
/** What the canvas was last laid out for. */
let layoutKey = "";
/** @type {CanvasPattern | null} */
let scanlines = null;

/** @param {HTMLCanvasElement} element */
function contextOf(element) {
  return /** @type {CanvasRenderingContext2D} */ (element.getContext("2d", { alpha: false }));
}

export const imports = {
  /** @type {(hasScanlines: number, hasWholeScale: number) => void} */
  set_display_style(hasScanlines, hasWholeScale) {
    style = { hasScanlines: Boolean(hasScanlines), hasWholeScale: Boolean(hasWholeScale) };
  },

  /** @type {(address: number, width: number, height: number) => void} */
  show_picture(address, width, height) {
    if (image.width !== width || image.height !== height) {
      image = new ImageData(width, height);
      Object.assign(source, { width, height });
    }
    const { buffer, byteOffset } = bytes(address, 0);
    toRgba(new Int32Array(buffer, byteOffset, width * height), new Int32Array(image.data.buffer));
    sourceContext.putImageData(image, 0, 0);
    draw();
  },
};

/** @type {(from: Int32Array, to: Int32Array) => void} */
function toRgba(from, to) {
  for (let index = 0; index < from.length; index++) {
    const pixel = from[index];
    to[index] = 0xff000000 | (pixel << 16) | (pixel & 0xff00) | (pixel >> 16);
  }
}

function draw() {
  const key = [innerWidth, innerHeight, devicePixelRatio, image.width, image.height];
  const newKey = [...key, ...Object.values(style)].join();
  if (newKey !== layoutKey) layOut();
  layoutKey = newKey;
  context.imageSmoothingEnabled = false;
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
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
  const wholeScale = Math.max(1, Math.min(Math.ceil(scale), MAX_SCALE));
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
  // A still screen sends no new picture.
  addEventListener("resize", draw);
}
