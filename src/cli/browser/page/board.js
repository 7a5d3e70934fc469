// Draws the frames. A pan or a zoom shows at once, by moving the last frame until the server's next has it.

import { on, send } from "./connection.js";
import { byId, find } from "./dom.js";
import { Picture, paletteOf } from "./picture.js";
import { watchTheme } from "./theme.js";

/** @import { Bytes, Frame, Outline, Spot } from "./protocol.d.ts" */
/** @import { Colours } from "./theme.js" */

/** Takes a pixel p to scale × p + (x, y). @typedef {{ scale: number, x: number, y: number }} Move */

/** In pixels. Smaller cells would be mostly lines. */
const SMALLEST_LINED_CELL = 6;

/** A glide has a third of its way left after so many milliseconds. */
const GLIDE_TIME = 45;

export const canvas = find("board", HTMLCanvasElement);
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
const picture = new Picture();
const prefersNoMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The one on the screen. @type {Frame | undefined} */
export let shown;
export let hasLines = true;
export const size = { width: 0, height: 0 };

/** @type {{ frame: Frame, spans: Bytes }[]} */
let waiting = [];
/** @type {((frame: Frame) => void)[]} */
const listeners = [];
let spans = new Uint8Array();
let needsColouring = false;
/** @type {Colours} */
let colours;
/** @type {BigInt64Array} */
let palette;

/** Those that the frame lacks, and how many there have been. @type {Move[]} */
let moves = [];
let moveCount = 0;

/** What is left of the pans and zooms that keys and wheels have begun. */
const glide = { x: 0, y: 0, doublings: 0, about: { x: 0, y: 0 }, time: 0 };
let isScheduled = false;

/** @param {(frame: Frame) => void} listener @returns {void} */
export function onFrame(listener) {
  listeners.push(listener);
}

/** @returns {Spot} */
export const middle = () => ({ x: Math.floor(size.width / 2), y: Math.floor(size.height / 2) });

/** @returns {Move} */
function pendingMove() {
  const none = { scale: 1, x: 0, y: 0 };
  return moves.reduce((a, b) => ({ scale: a.scale * b.scale, x: a.x * b.scale + b.x, y: a.y * b.scale + b.y }), none);
}

/** @param {Move} move @returns {void} */
function foresee(move) {
  moves.push(move);
  moveCount++;
  schedule();
}

/** Moves the camera. @param {Spot} by @returns {void} */
export function pan(by) {
  send({ do: "pan", by });
  foresee({ scale: 1, x: -by.x, y: -by.y });
}

/** @param {number} wanted @param {Spot} spot @returns {void} */
export function zoomBy(wanted, spot) {
  if (!shown) return;
  const [now, about] = [shown.zoom.now + Math.log2(pendingMove().scale), shown.following ? middle() : spot];
  const doublings = Math.min(Math.max(wanted, shown.zoom.least - now), shown.zoom.most - now);
  const scale = 2 ** Math.min(doublings, 100);
  send({ do: "zoomBy", doublings, about });
  foresee({ scale, x: about.x * (1 - scale), y: about.y * (1 - scale) });
}

/** @param {number} zoom @returns {void} */
export function zoomTo(zoom) {
  glide.doublings = 0;
  send({ do: "zoomTo", zoom });
}

/** @param {{ x?: number, y?: number, doublings?: number, about?: Spot }} by @returns {void} */
export function glideBy({ x = 0, y = 0, doublings = 0, about = middle() }) {
  if (!isGliding()) glide.time = performance.now();
  Object.assign(glide, { x: glide.x + x, y: glide.y + y, doublings: glide.doublings + doublings, about });
  schedule();
}

/** @returns {boolean} */
const isGliding = () => glide.x !== 0 || glide.y !== 0 || glide.doublings !== 0;

/** @returns {void} */
function glideOn() {
  const now = performance.now();
  const isNearlyThere = Math.hypot(glide.x, glide.y) < 1 && Math.abs(glide.doublings) < 0.01;
  const part = isNearlyThere || prefersNoMotion.matches ? 1 : 1 - Math.exp((glide.time - now) / GLIDE_TIME);
  const [x, y, doublings] = [glide.x * part, glide.y * part, glide.doublings * part];
  Object.assign(glide, { x: glide.x - x, y: glide.y - y, doublings: glide.doublings - doublings, time: now });
  if (x || y) pan({ x, y });
  if (doublings) zoomBy(doublings, glide.about);
}

/** @returns {void} */
export function toggleLines() {
  hasLines = !hasLines;
  schedule();
}

/** @returns {void} */
function schedule() {
  if (isScheduled) return;
  isScheduled = true;
  requestAnimationFrame(() => {
    if (isGliding()) glideOn();
    takeFrames();
    if (needsColouring) picture.fill(spans, palette);
    needsColouring = false;
    if (shown) draw(shown);
    isScheduled = false;
    if (isGliding() || waiting.length > 0) schedule();
  });
}

/** While it plays, each generation has its turn on the screen. Otherwise only the last frame counts. @returns {void} */
function takeFrames() {
  for (
    let next = waiting[0];
    next && !(needsColouring && next.frame.hasDots && next.frame.isPlaying);
    next = waiting[0]
  ) {
    waiting.shift();
    send({ do: "drawn" });
    shown = next.frame;
    moves = moves.slice(moves.length - (moveCount - shown.moves));
    if (shown.hasDots) [spans, needsColouring] = [next.spans, true];
    for (const listener of listeners) listener(shown);
  }
}

/** @param {Frame} frame @returns {void} */
function draw(frame) {
  const [move, ratio] = [pendingMove(), canvas.width / size.width];
  const across = (/** @type {number} */ x) => (x * move.scale + move.x) * ratio;
  const down = (/** @type {number} */ y) => (y * move.scale + move.y) * ratio;
  /** In the canvas's own pixels, and no further off it than need be. @param {Outline} box @returns {Outline} */
  const place = (box) => {
    const near = (/** @type {number} */ at, /** @type {number} */ most) =>
      Math.ceil(Math.min(Math.max(at, -9), most + 9) - 0.5);
    const [left = 0, right = 0] = [box.left, box.right].map((x) => near(across(x), canvas.width));
    const [top = 0, bottom = 0] = [box.top, box.bottom].map((y) => near(down(y), canvas.height));
    return { left, top, right, bottom };
  };

  context.fillStyle = colours.dead;
  context.fillRect(0, 0, canvas.width, canvas.height);
  const [left, top, dot] = [across(frame.dots.left), down(frame.dots.top), frame.dots.size * move.scale * ratio];
  const { column, row, width, height } = picture.part;
  context.imageSmoothingEnabled = false;
  if (width > 0) {
    context.drawImage(
      picture.canvas,
      0,
      0,
      width,
      height,
      left + column * dot,
      top + row * dot,
      width * dot,
      height * dot,
    );
  }
  const thin = Math.max(Math.floor(ratio), 1);
  if (hasLines && frame.dots.level === 0 && dot >= SMALLEST_LINED_CELL * ratio) {
    context.fillStyle = colours.line;
    for (let x = left % dot; x < canvas.width; x += dot) context.fillRect(Math.ceil(x - 0.5), 0, thin, canvas.height);
    for (let y = top % dot; y < canvas.height; y += dot) context.fillRect(0, Math.ceil(y - 0.5), canvas.width, thin);
  }
  if (frame.grid) {
    const grid = place(frame.grid);
    surround(grid, Math.max(canvas.width, canvas.height) + 9, colours.outside);
    surround(grid, thin, colours.edge);
  }
  if (frame.selection) {
    const box = place(frame.selection);
    context.fillStyle = `${colours.accent}26`;
    context.fillRect(box.left, box.top, box.right - box.left, box.bottom - box.top);
    surround(box, 2 * thin, colours.accent);
  }
  if (frame.marked) surround(widened(place(frame.marked), 4 * thin), 2 * thin, colours.held);
  if (frame.held) surround(place(frame.held), thin, colours.held);
  else if (frame.cursor && dot >= 3 && canvas.dataset.tool !== "pan")
    surround(place(frame.cursor), thin, colours.accent);
}

/** @param {Outline} box @param {number} by @returns {Outline} */
function widened({ left, top, right, bottom }, by) {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

/** Paints a band round a box. @param {Outline} box @param {number} width @param {string} colour @returns {void} */
function surround({ left, top, right, bottom }, width, colour) {
  context.fillStyle = colour;
  for (const y of [top - width, bottom]) context.fillRect(left - width, y, right - left + 2 * width, width);
  for (const x of [left - width, right]) context.fillRect(x, top, width, bottom - top);
}

/** @returns {void} */
function resize() {
  const stage = byId("stage").getBoundingClientRect();
  const [width, height] = [Math.max(Math.ceil(stage.width), 1), Math.max(Math.ceil(stage.height), 1)];
  Object.assign(size, { width, height });
  Object.assign(canvas, { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  send({ do: "resize", width, height });
  if (shown) draw(shown);
}

/** @returns {void} */
const tellIfHidden = () => send({ do: "hidden", isHidden: document.hidden });

watchTheme((chosen) => {
  [colours, palette, needsColouring] = [chosen, paletteOf(chosen), true];
  schedule();
});
new ResizeObserver(resize).observe(byId("stage"));
document.addEventListener("visibilitychange", tellIfHidden);

on("welcome", () => {
  [waiting, moves, moveCount] = [[], [], 0];
  resize();
  tellIfHidden();
});

on("frame", (frame, bytes) => {
  waiting.push({ frame, spans: bytes });
  schedule();
});
