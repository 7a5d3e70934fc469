// Turns the server's dots into pixels, one for each, for the board to enlarge.

/** @import { Bytes } from "./protocol.d.ts" */
/** @import { Colours } from "./theme.js" */

// As in `src/raster/dots.rs`. The held cells come after the shades.
const BORN = 2;
const SURVIVOR = 3;
const FAINTEST = 4;
const DENSEST = 26;

/** How far the faintest shade is from dead to alive. A lone glider must show. */
const FAINTEST_STRENGTH = 0.5;

/** A span's row, column and length. */
const HEAD_BYTES = 6;

/** @param {string} from @param {string} [to] @param {number} [part] @returns {number} */
function pixel(from, to = from, part = 0) {
  const channel = (/** @type {number} */ at) => {
    const [a = 0, b = 0] = [from, to].map((colour) => Number.parseInt(colour.slice(at, at + 2), 16));
    return a + (b - a) * part;
  };
  return new Int32Array(Uint8ClampedArray.of(channel(1), channel(3), channel(5), 255).buffer)[0] ?? 0;
}

/** @param {Colours} colours @returns {Int32Array} */
export function paletteOf({ dead, born, survivor, held }) {
  const palette = new Int32Array(256).fill(pixel(dead));
  palette[BORN] = pixel(born);
  palette[SURVIVOR] = pixel(survivor);
  for (let density = 0; density <= DENSEST; density++) {
    palette[FAINTEST + density] = pixel(
      dead,
      survivor,
      FAINTEST_STRENGTH + ((1 - FAINTEST_STRENGTH) * density) / DENSEST,
    );
  }
  palette[FAINTEST + DENSEST + 1] = pixel(held);
  return palette;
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
    at += HEAD_BYTES + length;
  }
}

/**
 * @param {Int32Array} pixels @param {number} to
 * @param {Bytes} dots @param {number} from @param {number} length
 * @param {Int32Array} palette
 * @returns {void}
 */
function colour(pixels, to, dots, from, length, palette) {
  for (let at = 0; at < length; at++) {
    pixels[to + at] = /** @type {number} */ (palette[/** @type {number} */ (dots[from + at])]);
  }
}

export class Picture {
  canvas = new OffscreenCanvas(1, 1);
  /** The dots round the live ones. They lie in the canvas's corner. */
  part = { column: 0, row: 0, width: 0, height: 0 };
  #image = new ImageData(1, 1);

  /** @param {Bytes} spans @param {Int32Array} palette @returns {void} */
  fill(spans, palette) {
    let [left, top, right, bottom] = [Infinity, Infinity, 0, 0];
    forEachSpan(spans, (row, column, length) => {
      left = Math.min(left, column);
      top = Math.min(top, row);
      right = Math.max(right, column + length);
      bottom = row + 1;
    });
    const [width, height] = [Math.max(right - left, 0), Math.max(bottom - top, 0)];
    this.part = { column: left, row: top, width, height };
    if (width === 0) return;
    this.#makeRoom(width, height);
    const [pixels, stride] = [new Int32Array(this.#image.data.buffer), this.#image.width];
    for (let row = 0; row < height; row++) pixels.fill(palette[0] ?? 0, row * stride, row * stride + width);
    forEachSpan(spans, (row, column, length, start) => {
      colour(pixels, (row - top) * stride + column - left, spans, start, length, palette);
    });
    this.canvas.getContext("2d", { alpha: false })?.putImageData(this.#image, 0, 0, 0, 0, width, height);
  }

  /** In large steps, so that a pattern that grows does not ask for more with each frame. @param {number} width @param {number} height @returns {void} */
  #makeRoom(width, height) {
    const room = (/** @type {number} */ needed, /** @type {number} */ now) =>
      needed <= now && now <= 2 * needed + 256 ? now : Math.ceil(needed / 128) * 128;
    const [across, down] = [room(width, this.canvas.width), room(height, this.canvas.height)];
    if (across !== this.canvas.width || down !== this.canvas.height) {
      Object.assign(this.canvas, { width: across, height: down });
      this.#image = new ImageData(across, down);
    }
  }
}
