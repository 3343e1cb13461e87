// The touch screen: its size, the fingers on it, and the canvas that it is shown on.
//
// The arcade lays everything out, and gives rectangles to copy from two layers of pixels.

import { Layer, contextOf } from "./display.js";
import { follow as followField } from "./text_field.js";
import { bytes, call } from "./wasm.js";

/** In the order of the arcade's `TouchPhase`. */
const PHASES = /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"]);
/** Below this scale, whole pixels would come out visibly uneven, so they are blended. */
const LEAST_CRISP_SCALE = 1.5;

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("touch-screen"));
const context = contextOf(canvas);
const layers = [new Layer(), new Layer()];
/** Its padding is the safe area, which only CSS knows. */
const insets = /** @type {HTMLElement} */ (document.getElementById("safe-area"));
/** Where the viewport starts on the page. A phone's keyboard may push it down. */
let viewportTop = 0;

/** @param {number} address */
function rectangle(address) {
  const { buffer, byteOffset } = bytes(address, 0);
  return new Int32Array(buffer, byteOffset, 4);
}

export const imports = {
  /** @type {(width: number, height: number) => void} */
  size_touch_screen(width, height) {
    document.body.classList.toggle("uses-touch", width > 0);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
  },

  /** @type {(layer: number, address: number, width: number, height: number) => void} */
  set_layer(layer, address, width, height) {
    layers[layer].load(address, width, height);
  },

  /** @type {(layer: number, from: number, to: number) => void} */
  blit(layer, from, to) {
    const [[x, y, width, height], [left, top, across, down]] = [from, to].map(rectangle);
    // A single line is one that is stretched, and blending would smear its neighbours into it.
    context.imageSmoothingEnabled =
      across / width < LEAST_CRISP_SCALE && across !== width && height > 1;
    context.drawImage(layers[layer].canvas, x, y, width, height, left, top, across, down);
  },
};

function measure() {
  const view = /** @type {VisualViewport} */ (visualViewport);
  // Zooming in, which some systems always allow, must magnify the picture and not shrink it.
  const [width, height] = [view.width * view.scale, view.height * view.scale];
  viewportTop = view.scale > 1 ? 0 : view.offsetTop;
  for (const [name, pixels] of Object.entries({ width, height, top: viewportTop })) {
    canvas.style.setProperty(name, `${pixels}px`);
  }
  document.body.style.setProperty("--viewport-top", `${viewportTop}px`);
  const { paddingTop, paddingRight, paddingBottom, paddingLeft } = getComputedStyle(insets);
  const sides = [paddingTop, paddingRight, paddingBottom, paddingLeft].map(parseFloat);
  call("set_viewport", width, height, devicePixelRatio, ...sides);
}

/** @param {Event} event */
function isForPage({ target }) {
  return target instanceof Element && target.closest("input, #message") !== null;
}

/** @type {(event: PointerEvent, phase: number) => void} */
function follow(event, phase) {
  if (event.pointerType === "mouse" || (event.type === "pointerdown" && isForPage(event))) return;
  call("touch_changed", event.pointerId, phase, event.clientX, event.clientY - viewportTop);
}

/**
 * Left to itself, a browser would zoom, select, or follow a tap with a mouse click that takes the
 * focus from the text field.
 * @param {TouchEvent} event
 */
function keepFromBrowser(event) {
  if (isForPage(event)) return;
  if (event.cancelable) event.preventDefault();
  if (event.type === "touchend") followField(true);
}

export function start() {
  measure();
  if (matchMedia("(pointer: coarse)").matches) call("use_touch");
  addEventListener("resize", measure);
  visualViewport?.addEventListener("resize", measure);
  visualViewport?.addEventListener("scroll", measure);
  PHASES.forEach((type, phase) => addEventListener(type, (event) => follow(event, phase)));
  addEventListener("touchstart", keepFromBrowser, { passive: false });
  addEventListener("touchend", keepFromBrowser, { passive: false });
}
