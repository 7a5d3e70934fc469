// The numbers and the words round the board.

import { board, onFrame } from "./board.js";
import { on, send } from "./connection.js";
import { byId, find, setAttribute, setNumbers, setText, showIf } from "./dom.js";
import { dismissAll } from "./messages.js";
import { drawPlot } from "./plot.js";

/** @import { Frame, Pair } from "./protocol.d.ts" */

// As the server has them.
export const NOTCH_OF_EVERY_FRAME = 6;
const FASTEST_NOTCH = 1006;

/** Work that is done sooner is not shown. In milliseconds. */
const MOMENT = 200;

const goTo = find("go-to", HTMLInputElement);
const speed = find("speed", HTMLInputElement);
const usualFastest = Number(speed.max);

let generation = "";
/** The last that was asked for, until a frame has it. @type {number | undefined} */
let askedNotch;
/** @type {number | undefined} */
let workTimer;

/** @param {string} digits @returns {string} */
const grouped = (digits) => (digits.length > 100 ? digits : digits.replace(/\B(?=(\d{3})+$)/g, ","));

/** @param {Pair} pair @returns {string} */
const point = (pair) => `(${pair.map(grouped).join(", ")})`;

/** @param {Pair} pair @returns {string} */
const size = (pair) => pair.map(grouped).join(" × ");

/** @param {number} exponent @returns {string} */
const powerOfTwo = (exponent) => (exponent <= 12 ? String(2 ** exponent) : `2^${exponent}`);

/** @param {number} notch @returns {void} */
export function setSpeed(notch) {
  askedNotch = Math.min(Math.max(notch, 0), FASTEST_NOTCH);
  showSpeed(askedNotch);
  send({ do: "speed", notch: askedNotch });
}

/** @param {number} by @returns {void} */
export const changeSpeed = (by) => setSpeed(speed.valueAsNumber + by);

/** @param {number} notch @returns {void} */
function showSpeed(notch) {
  const words =
    notch < NOTCH_OF_EVERY_FRAME ? `${2 ** notch} a second` : `${powerOfTwo(notch - NOTCH_OF_EVERY_FRAME)} a frame`;
  setAttribute(speed, "max", String(Math.max(notch, usualFastest)));
  setAttribute(speed, "aria-valuetext", words);
  if (speed.valueAsNumber !== notch) speed.valueAsNumber = notch;
  setText("speed-words", words);
}

/** Pixels to cells. @param {number} zoom @returns {string} */
function scale(zoom) {
  const rounded = (/** @type {number} */ number) => (number < 10 ? Number(number.toFixed(1)) : Math.round(number));
  if (zoom > -0.05) return `${rounded(2 ** zoom)}:1`;
  return zoom > -13 ? `1:${rounded(2 ** -zoom)}` : `1:2^${Math.round(-zoom)}`;
}

/** @param {Frame["work"]} work @returns {void} */
function showWork(work) {
  if (!work) {
    clearTimeout(workTimer);
    workTimer = undefined;
    return showIf("work", false);
  }
  workTimer ??= window.setTimeout(() => showIf("work", true), MOMENT);
  setText("work-label", work.label);
  setText("work-progress", work.progress ?? "");
  if (work.percent === null) byId("work-bar").removeAttribute("value");
  else setAttribute(byId("work-bar"), "value", String(work.percent));
}

/** @returns {void} */
function showGeneration() {
  if (document.activeElement !== goTo && goTo.value !== generation) goTo.value = generation;
}

onFrame((frame) => {
  generation = grouped(frame.generation);
  showGeneration();
  setNumbers("generation", generation);
  setNumbers("population", grouped(frame.population));
  setNumbers("size", frame.bounds ? size(frame.bounds.size) : "none");
  setNumbers("corners", frame.bounds ? `${point(frame.bounds.min)}\n${point(frame.bounds.max)}` : "none");
  setText("rule", frame.topology ? `${frame.rule}:${frame.topology}` : frame.rule);
  showIf("background", frame.isBackgroundAlive);
  showIf("unsaved", !frame.isSaved);
  if (frame.plot) drawPlot(frame.plot);

  if (askedNotch === frame.notch) askedNotch = undefined;
  showSpeed(askedNotch ?? frame.notch);
  setText("scale", scale(frame.zoom.now));
  showIf("pointer", frame.pointer);
  if (frame.pointer) setText("pointer", point(frame.pointer));

  showIf("editing", frame.selectionSize || frame.isPlacing);
  showIf("of-the-selection", !frame.isPlacing);
  setText(
    "editing-words",
    frame.isPlacing || !frame.selectionSize ? "Click to put it down" : size(frame.selectionSize),
  );
  showIf("following", frame.following);
  setText("following-words", `Following the ${frame.following}`);
  showWork(frame.work);
});

on("about", ({ name, author, comments }) => {
  document.title = `${name} – sparselife`;
  askedNotch = undefined;
  setText("name", name);
  setText("author", author ?? "");
  setText("comments", comments);
  showIf("about", author || comments);
});

speed.oninput = () => setSpeed(speed.valueAsNumber);
goTo.onfocus = () => goTo.select();
goTo.onblur = showGeneration;
byId("go").onsubmit = (event) => {
  event.preventDefault();
  dismissAll();
  send({ do: "goTo", generation: goTo.value });
  board.focus();
};
