// Turns the server's dots into pixels, one for each. The browser enlarges them, which is cheap even with no GPU.

import { find } from "./dom.js";

/** @import { Bytes, Spot } from "./protocol.d.ts" */
/** @import { Colours } from "./theme.js" */

// The codes of the dots, and the spans that they come in, are as in `../spans.rs`.
const BORN = 2;
const SURVIVOR = 3;
const FAINTEST = 4;
const DENSEST = 12;
const HELD = 15;

/** How far the faintest shade is from dead to alive. A lone glider must show. */
const FAINTEST_STRENGTH = 0.5;

/** A span's row, column and length. */
const HEAD_BYTES = 6;

/** So that a pattern that grows does not need a new canvas for each frame. */
const SIDE_STEP = 64;

/** A browser rounds a box to whole pixels. In a small one that would move the cells off the grid lines. */
const BOX_SIDE = 8000;

/** It holds only the box round the live dots, from this column and row on. */
const canvas = find("dots", HTMLCanvasElement);
Object.assign(canvas.style, { width: `${BOX_SIDE}px`, height: `${BOX_SIDE}px` });
let corner = { x: 0, y: 0 };
let image = new ImageData(SIDE_STEP, SIDE_STEP);

/** @param {string} from @param {string} [to] @param {number} [part] @returns {number} */
function pixel(from, to = from, part = 0) {
  const channel = (/** @type {number} */ at) => {
    const [a = 0, b = 0] = [from, to].map((colour) => Number.parseInt(colour.slice(at, at + 2), 16));
    return a + (b - a) * part;
  };
  return new Int32Array(Uint8ClampedArray.of(channel(1), channel(3), channel(5), 255).buffer)[0] ?? 0;
}

/** The two pixels of each byte. @param {Colours} colours @returns {BigInt64Array} */
export function paletteOf({ dead, born, survivor, held }) {
  const pixels = new Int32Array(16).fill(pixel(dead));
  pixels[BORN] = pixel(born);
  pixels[SURVIVOR] = pixel(survivor);
  pixels[HELD] = pixel(held);
  for (let code = FAINTEST; code <= DENSEST; code++) {
    pixels[code] = pixel(dead, survivor, 1 - ((1 - FAINTEST_STRENGTH) * (DENSEST - code)) / (DENSEST - FAINTEST));
  }
  const pairs = Array.from({ length: 256 }, (_, byte) => [pixels[byte & 15] ?? 0, pixels[byte >> 4] ?? 0]);
  return new BigInt64Array(Int32Array.from(pairs.flat()).buffer);
}

/**
 * @param {Bytes} spans
 * @param {(row: number, column: number, length: number, start: number) => void} visit
 * @returns {void}
 */
function forEachSpan(spans, visit) {
  const heads = new DataView(spans.buffer, spans.byteOffset);
  for (let at = 0; at < spans.length; ) {
    const length = heads.getUint16(at + 4, true);
    visit(heads.getUint16(at, true), heads.getUint16(at + 2, true), length, at + HEAD_BYTES);
    at += HEAD_BYTES + (length >> 1);
  }
}

/** @param {Bytes} spans @param {BigInt64Array} palette @returns {void} */
export function fillPicture(spans, palette) {
  let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
  forEachSpan(spans, (row, column, length) => {
    left = Math.min(left, column);
    top = Math.min(top, row);
    right = Math.max(right, column + length);
    bottom = row + 1;
  });
  canvas.toggleAttribute("hidden", spans.length === 0);
  if (spans.length === 0) return;
  corner = { x: left, y: top };
  makeRoom(right - left, bottom - top);
  const [pairs, stride] = [new BigInt64Array(image.data.buffer), image.width];
  let filled = 0;
  forEachSpan(spans, (row, column, length, start) => {
    const first = ((row - top) * stride + column - left) >> 1;
    const count = length >> 1;
    pairs.fill(palette[0] ?? 0n, filled, first);
    for (let at = 0; at < count; at++) {
      pairs[first + at] = /** @type {bigint} */ (palette[/** @type {number} */ (spans[start + at])]);
    }
    filled = first + count;
  });
  pairs.fill(palette[0] ?? 0n, filled);
  canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
}

/** @param {number} width @param {number} height @returns {void} */
function makeRoom(width, height) {
  const room = (/** @type {number} */ needed, /** @type {number} */ now) =>
    needed <= now && now <= needed + 2 * SIDE_STEP ? now : Math.ceil(needed / SIDE_STEP) * SIDE_STEP;
  const [across, down] = [room(width, image.width), room(height, image.height)];
  if (across !== canvas.width || down !== canvas.height) {
    Object.assign(canvas, { width: across, height: down });
    image = new ImageData(across, down);
  }
}

/** Takes where the first dot starts, and its size, in pixels. @param {Spot} start @param {number} size @returns {void} */
export function placePicture(start, size) {
  const [x, y] = [start.x + corner.x * size, start.y + corner.y * size];
  const scales = [image.width, image.height].map((dots) => (dots * size) / BOX_SIDE);
  canvas.style.transform = `translate(${x}px, ${y}px) scale(${scales})`;
}
