// Draws the frames. A pan or a zoom shows at once, by moving the last frame until the server's next has it.

import { on, send } from "./connection.js";
import { byId } from "./dom.js";
import { drawOverlay } from "./overlay.js";
import { fillPicture, paletteOf, placePicture } from "./picture.js";
import { watchTheme } from "./theme.js";

/** @import { Bytes, Frame, Spot } from "./protocol.d.ts" */
/** @import { Move } from "./overlay.js" */
/** @import { Colours } from "./theme.js" */

/** A glide has a third of its way left after so many milliseconds. */
const GLIDE_TIME = 45;

export const board = byId("board");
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
    if (needsColouring) fillPicture(spans, palette);
    needsColouring = false;
    if (shown) draw(shown);
    isScheduled = false;
    if (isGliding() || waiting.length > 0) schedule();
  });
}

/** While it plays, each generation has its turn on the screen. Otherwise only the last frame counts. @returns {void} */
function takeFrames() {
  for (const next of [...waiting]) {
    if (needsColouring && next.frame.hasDots && next.frame.isPlaying) return;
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
  const [move, { left, top, size: dot }] = [pendingMove(), frame.dots];
  placePicture({ x: left * move.scale + move.x, y: top * move.scale + move.y }, dot * move.scale);
  drawOverlay(frame, move, { colours, hasLines, hasCursor: board.dataset.tool !== "pan", ...size });
}

/** @returns {void} */
function resize() {
  const { width, height } = board.getBoundingClientRect();
  Object.assign(size, { width: Math.max(Math.ceil(width), 1), height: Math.max(Math.ceil(height), 1) });
  send({ do: "resize", ...size });
}

/** @returns {void} */
const tellIfHidden = () => send({ do: "hidden", isHidden: document.hidden });

watchTheme((chosen) => {
  [colours, palette, needsColouring] = [chosen, paletteOf(chosen), true];
  schedule();
});
new ResizeObserver(resize).observe(board);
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
