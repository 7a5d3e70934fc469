// Gives the actions to the keys and the buttons, and lists them in the help.

import { GESTURES, GROUPS } from "./actions.js";
import { board, onFrame, shown } from "./board.js";
import { byId, make, setAttribute } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Action } from "./actions.js" */

const actions = new Map(Object.values(GROUPS).flatMap((group) => Object.entries(group)));
const byKey = new Map([...actions.values()].flatMap((action) => (action.keys ?? []).map((key) => [key, action])));

/** @type {Map<HTMLButtonElement, Action>} */
const buttons = new Map();

/** Tab steps in Golly and LifeViewer. Here it must also move the focus, for those who have no mouse. */
let tabSteps = false;
/** @type {boolean | undefined} */
let wasPlaying;

/** As in `Ctrl+Shift+Z`. Command counts as Ctrl, and a sign is known without its Shift or AltGr. @param {KeyboardEvent} event @returns {string} */
function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const isSign = /^[^\p{L} ]$/u.test(key);
  const base = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  if (isSign && altKey) return base;
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}${shiftKey && !isSign ? "Shift+" : ""}${base}`;
}

/** Whether the browser has its own use for it there. @param {string} key @param {EventTarget | null} target @returns {boolean} */
function isTaken(key, target) {
  if (document.querySelector("dialog[open]")) return true;
  if (key === "Tab") return target !== board || !tabSteps;
  if (key === "Ctrl+C") return getSelection()?.isCollapsed === false || target instanceof HTMLInputElement;
  if (!(target instanceof HTMLElement) || target === board || target === document.body) return false;
  if (target.matches("input:not([type=range])")) return key !== "Escape";
  if (target.matches("[type=range]")) return key.includes("Arrow");
  return key === "Enter" || key === "Space" || (key.includes("Arrow") && target.matches("select, #panel, #panel *"));
}

/** @param {Action} action @param {string} key @returns {void} */
function run(action, key) {
  action.run(key);
  showStates();
}

/** @returns {void} */
function showStates() {
  if (!shown) return;
  for (const [button, { isOn, isPossible }] of buttons) {
    if (isOn) setAttribute(button, "aria-pressed", String(isOn(shown)));
    if (isPossible) button.toggleAttribute("disabled", !isPossible(shown));
    if (button.dataset.action === "play" && wasPlaying !== shown.isPlaying) {
      button.replaceChildren(icon(shown.isPlaying ? "pause" : "play"));
      button.ariaLabel = shown.isPlaying ? "Pause" : "Play";
    }
  }
  wasPlaying = shown.isPlaying;
}

/** @param {string} title @param {[string, (Node | string)[]][]} rows @returns {HTMLElement} */
function helpSection(title, rows) {
  const items = rows.flatMap(([name, how]) => [make("dt", "", name), make("dd", "", ...how)]);
  return make("section", "", make("h3", "", title), make("dl", "", ...items));
}

addEventListener("keydown", (event) => {
  const key = nameOf(event);
  const action = byKey.get(key);
  if (key === "Escape") tabSteps = false;
  if (!action || isTaken(key, event.target) || !byId("offline").hidden) return;
  event.preventDefault();
  if (key === "Escape" && event.target instanceof HTMLInputElement) board.focus();
  else run(action, key);
});

addEventListener("keyup", ({ key, target }) => {
  if (key === "Tab" && target === board && !tabSteps) board.classList.add("tabbed");
  else if (key === "Tab" && target !== board) tabSteps = false;
});

board.addEventListener("pointerdown", () => {
  tabSteps = true;
  board.classList.remove("tabbed");
  board.focus();
  getSelection()?.removeAllRanges();
});

// After a click, Space and Enter are for the cells, and not for that button again.
addEventListener(
  "click",
  ({ detail, target }) => {
    if (detail > 0 && target instanceof Element && target.closest("button") && !target.closest("dialog")) board.focus();
  },
  { capture: true },
);

for (const button of document.querySelectorAll("button")) {
  const action = actions.get(button.dataset.action ?? "");
  if (!action) continue;
  buttons.set(button, action);
  button.onclick = () => run(action, "");
  button.title = action.keys ? `${action.name} (${action.keys[0]})` : action.name;
  if (action.icon) {
    button.ariaLabel = action.name;
    button.prepend(icon(action.icon));
  }
}
onFrame(showStates);

for (const [title, group] of Object.entries(GROUPS)) {
  /** @type {[string, Node[]][]} */
  const rows = Object.values(group).map(({ name, keys = [], keysInHelp = keys }) => [
    name,
    keysInHelp.map((key) => make("kbd", "", key)),
  ]);
  byId("help").append(
    helpSection(
      title,
      rows.filter(([, keys]) => keys.length > 0),
    ),
  );
}
byId("help").append(
  helpSection(
    "Mouse and fingers",
    GESTURES.map(([name, how]) => [name, [how]]),
  ),
);
