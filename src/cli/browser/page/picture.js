// Turns the server's dots into pixels, one for each, for the board to enlarge.

/** @import { Bytes } from "./protocol.d.ts" */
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
    at += HEAD_BYTES + length / 2;
  }
}

/** @param {BigInt64Array} pairs @param {Bytes} dots @param {BigInt64Array} palette @returns {void} */
function colour(pairs, dots, palette) {
  for (let at = 0; at < dots.length; at++) {
    pairs[at] = /** @type {bigint} */ (palette[/** @type {number} */ (dots[at])]);
  }
}

export class Picture {
  canvas = new OffscreenCanvas(1, 1);
  /** The dots round the live ones. They lie in the canvas's corner. */
  part = { column: 0, row: 0, width: 0, height: 0 };
  #image = new ImageData(1, 1);

  /** @param {Bytes} spans @param {BigInt64Array} palette @returns {void} */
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
    const pairs = new BigInt64Array(this.#image.data.buffer);
    let filled = 0;
    forEachSpan(spans, (row, column, length, start) => {
      const first = ((row - top) * this.#image.width + column - left) / 2;
      pairs.fill(palette[0] ?? 0n, filled, first);
      colour(pairs.subarray(first), spans.subarray(start, start + length / 2), palette);
      filled = first + length / 2;
    });
    pairs.fill(palette[0] ?? 0n, filled, (height * this.#image.width) / 2);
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
