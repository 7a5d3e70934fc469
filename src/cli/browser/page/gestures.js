// The mouse, the trackpad and fingers on the board.

import { board, glideBy, pan, shown, zoomBy } from "./board.js";
import { send } from "./connection.js";

/** @import { Spot, Tool } from "./protocol.d.ts" */

/** A press that moves less is a click. In pixels. */
const SLACK = 5;

/** @type {Tool} */
export let tool = "pan";

/** Where each pointer that is down was last. @type {Map<number, Spot>} */
const pointers = new Map();

/**
 * What the first of them does. A finger is undecided until it moves, since a second may come to pinch.
 * @type {{ start: Spot, pans: boolean, mayClick: boolean, hasBegun: boolean } | undefined}
 */
let gesture;

let lastSwipe = -Infinity;

/** @param {Tool} chosen @returns {void} */
export function chooseTool(chosen) {
  tool = chosen;
  board.dataset.tool = chosen;
  send({ do: "letGo" });
}

/** The middle of the pixel, whose colour is that of the cell there. @param {MouseEvent} event @returns {Spot} */
function spotOf({ clientX, clientY }) {
  const { left, top } = board.getBoundingClientRect();
  return { x: Math.floor(clientX - left) + 0.5, y: Math.floor(clientY - top) + 0.5 };
}

/** @returns {void} */
function releaseTheTool() {
  if (gesture?.hasBegun && !gesture.pans) send({ do: "release" });
}

board.onpointerdown = (event) => {
  const spot = spotOf(event);
  board.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, spot);
  if (pointers.size > 1) {
    releaseTheTool();
    gesture = { start: spot, pans: true, mayClick: false, hasBegun: true };
    return;
  }
  const pans = event.button !== 0 || tool === "pan" || shown?.isPlacing === true;
  gesture = { start: spot, pans, mayClick: event.button === 0, hasBegun: !pans && event.pointerType !== "touch" };
  send({ do: "point", at: spot });
  if (gesture.hasBegun) send({ do: "press", tool, extends: event.shiftKey });
};

board.onpointermove = (event) => {
  const [spot, last] = [spotOf(event), pointers.get(event.pointerId)];
  if (!gesture || !last) return send({ do: "point", at: spot });
  if (!gesture.hasBegun) {
    if (Math.hypot(spot.x - gesture.start.x, spot.y - gesture.start.y) < SLACK) return;
    gesture.hasBegun = true;
    if (!gesture.pans) send({ do: "press", tool, extends: event.shiftKey });
  }
  pointers.set(event.pointerId, spot);
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  if (other) return pinch(other, last, spot);
  if (gesture.pans) pan({ x: last.x - spot.x, y: last.y - spot.y });
  send({ do: "point", at: spot });
};

/** One finger rests, and the other has moved. @param {Spot} resting @param {Spot} from @param {Spot} to @returns {void} */
function pinch(resting, from, to) {
  const distance = (/** @type {Spot} */ { x, y }) => Math.max(Math.hypot(x - resting.x, y - resting.y), SLACK);
  if (!shown?.following) pan({ x: (from.x - to.x) / 2, y: (from.y - to.y) / 2 });
  zoomBy(Math.log2(distance(to) / distance(from)), { x: (resting.x + to.x) / 2, y: (resting.y + to.y) / 2 });
}

/** @param {PointerEvent} event @returns {void} */
function lift(event) {
  if (!pointers.delete(event.pointerId) || pointers.size > 0) return;
  releaseTheTool();
  if (gesture?.mayClick && !gesture.hasBegun && event.type === "pointerup") {
    send({ do: "click", tool, extends: event.shiftKey });
  }
  gesture = undefined;
}

board.onpointerup = lift;
board.onpointercancel = lift;
board.onpointerleave = () => send({ do: "leave" });
board.oncontextmenu = (event) => event.preventDefault();

// A browser does not say what scrolls. A pinch comes with Ctrl, and two fingers begin with small, whole steps.
board.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const { deltaMode, deltaX, deltaY, ctrlKey, shiftKey, timeStamp } = event;
    const isFine = deltaMode === WheelEvent.DOM_DELTA_PIXEL && Math.abs(deltaY) < 40;
    if (ctrlKey && isFine) return zoomBy(-deltaY / 60, spotOf(event));
    if (
      !ctrlKey &&
      !shiftKey &&
      (deltaX !== 0 || (isFine && Number.isInteger(deltaY)) || timeStamp - lastSwipe < 200)
    ) {
      lastSwipe = timeStamp;
      return pan({ x: deltaX, y: deltaY });
    }
    // With Shift, some systems turn the wheel sideways.
    const turn = deltaY || deltaX;
    const notches = Math.sign(turn) * Math.max(Math.round(Math.abs(turn) / 120), 1);
    glideBy({ doublings: -notches * (shiftKey ? 4 : 0.5), about: spotOf(event) });
  },
  { passive: false },
);

board.dataset.tool = tool;
