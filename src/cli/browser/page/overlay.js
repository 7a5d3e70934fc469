// What lies over the cells: the grid lines, the edge of the grid, the selection and the cursor.

import { find } from "./dom.js";

/** @import { Frame, Outline } from "./protocol.d.ts" */
/** @import { Colours } from "./theme.js" */

/** Takes a pixel p to scale × p + (x, y). @typedef {{ scale: number, x: number, y: number }} Move */
/** In the screen's own pixels. @typedef {[colour: string, x: number, y: number, width: number, height: number]} Patch */

/** In pixels. Smaller cells would be mostly lines, or mostly cursor. */
const SMALLEST_LINED_CELL = 6;
const SMALLEST_POINTED_CELL = 3;

/** An outline is cut off so far from the board. */
const BEYOND = 30;

const canvas = find("overlay", HTMLCanvasElement);
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** As a rule it stays the same while the cells change. */
let painted = "";

/** The first pixel whose middle is past a place. @param {number} place @returns {number} */
const pixelAt = (place) => Math.ceil(place - 0.5);

/** A band round a box. @param {Outline} box @param {number} width @param {string} colour @returns {Patch[]} */
function band({ left, top, right, bottom }, width, colour) {
  return [
    [colour, left - width, top - width, right - left + 2 * width, width],
    [colour, left - width, bottom, right - left + 2 * width, width],
    [colour, left - width, top, width, bottom - top],
    [colour, right, top, width, bottom - top],
  ];
}

/**
 * @param {Frame} frame
 * @param {Move} move
 * @param {{ colours: Colours, hasLines: boolean, hasCursor: boolean, width: number, height: number }} looks
 * @returns {void}
 */
export function drawOverlay(frame, move, { colours, hasLines, hasCursor, ...size }) {
  const [width, height] = [Math.round(size.width * devicePixelRatio), Math.round(size.height * devicePixelRatio)];
  const across = (/** @type {number} */ x) => (x * move.scale + move.x) * devicePixelRatio;
  const down = (/** @type {number} */ y) => (y * move.scale + move.y) * devicePixelRatio;
  const near = (/** @type {number} */ at, /** @type {number} */ side) =>
    pixelAt(Math.min(Math.max(at, -BEYOND), side + BEYOND));
  /** @type {(box: Outline, gap?: number) => Outline} */
  const place = ({ left, top, right, bottom }, gap = 0) => ({
    left: near(across(left) - gap, width),
    top: near(down(top) - gap, height),
    right: near(across(right) + gap, width),
    bottom: near(down(bottom) + gap, height),
  });
  const [thin, cell] = [
    Math.max(Math.floor(devicePixelRatio), 1),
    frame.dots.level === 0 ? frame.dots.size * move.scale : 0,
  ];

  /** @type {Patch[]} */
  const patches = [];
  if (hasLines && cell >= SMALLEST_LINED_CELL) {
    const step = cell * devicePixelRatio;
    for (let x = across(frame.dots.left) % step; x < width; x += step)
      patches.push([colours.line, pixelAt(x), 0, thin, height]);
    for (let y = down(frame.dots.top) % step; y < height; y += step)
      patches.push([colours.line, 0, pixelAt(y), width, thin]);
  }
  if (frame.grid) {
    patches.push(...band(place(frame.grid), Math.max(width, height) + BEYOND, colours.outside));
    patches.push(...band(place(frame.grid), thin, colours.edge));
  }
  if (frame.selection) {
    const box = place(frame.selection);
    patches.push([`${colours.accent}26`, box.left, box.top, box.right - box.left, box.bottom - box.top]);
    patches.push(...band(box, 2 * thin, colours.accent));
  }
  if (frame.marked) patches.push(...band(place(frame.marked, 4 * thin), 2 * thin, colours.held));
  if (frame.held) patches.push(...band(place(frame.held), thin, colours.held));
  else if (frame.cursor && hasCursor && cell >= SMALLEST_POINTED_CELL)
    patches.push(...band(place(frame.cursor), thin, colours.accent));
  paint(patches, width, height);
}

/** @param {Patch[]} patches @param {number} width @param {number} height @returns {void} */
function paint(patches, width, height) {
  const wanted = `${[width, height, devicePixelRatio, patches]}`;
  if (wanted === painted) return;
  painted = wanted;
  canvas.toggleAttribute("hidden", patches.length === 0);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  Object.assign(canvas.style, { width: `${width / devicePixelRatio}px`, height: `${height / devicePixelRatio}px` });
  context.clearRect(0, 0, width, height);
  for (const [colour, ...rectangle] of patches) {
    context.fillStyle = colour;
    context.fillRect(...rectangle);
  }
}
