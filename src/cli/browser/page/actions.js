// All that a button or a key can do. The buttons' names and the sheet of help come from here.
// Where Golly or LifeViewer has a key for something, so have we.

import { ask, showPanel } from "./answers.js";
import { glideBy, hasLines, shown, size, toggleLines, zoomTo } from "./board.js";
import { send } from "./connection.js";
import { askForARule, closeDialogs, openDialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { askToExport, askToSave, paste } from "./files.js";
import { showGallery } from "./gallery.js";
import { chooseTool, tool } from "./gestures.js";
import { dismissAll } from "./messages.js";
import { changeSpeed, NOTCH_OF_EVERY_FRAME, setSpeed } from "./status.js";
import { nextTheme } from "./theme.js";

/** @import { IconName } from "./icons.js" */
/** @import { Frame, Order, Tool } from "./protocol.d.ts" */

/**
 * @typedef {object} Action
 * @property {string} name
 * @property {(key: string) => unknown} run
 * @property {IconName} [icon]
 * @property {string[]} [keys]
 * @property {string[]} [keysInHelp] If not all of them.
 * @property {(frame: Frame) => boolean} [isOn]
 * @property {(frame: Frame) => boolean} [isPossible]
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The powers of two that the digits stand for: 6 is for 16, and 3 for 32. */
const SCALES = ["1", "2", "4", "8", "6", "3"];

/** @param {Order} order @returns {() => void} */
const sends = (order) => () => send(order);

/** @param {Tool} chosen @returns {Pick<Action, "run" | "isOn">} */
const chooses = (chosen) => ({ run: () => chooseTool(chosen), isOn: () => tool === chosen });

/** @param {string} key @returns {void} */
function panBy(key) {
  const [[x, y], step] = [ARROWS[key] ?? [0, 0], Math.round(Math.min(size.width, size.height) / 8)];
  glideBy({ x: x * step, y: y * step });
}

/** @param {string} key @returns {void} */
function nudge(key) {
  const [x, y] = ARROWS[key.replace(/.*\+/, "")] ?? [0, 0];
  send({ do: "nudge", x, y, movesTheSelection: key.startsWith("Ctrl") });
}

/** @returns {void} */
const letGo = () => send({ do: shown?.held ? "letGo" : "deselect" });

/** The most pressing thing first. @returns {void} */
function stop() {
  dismissAll();
  if (shown?.held || (shown?.selection && !shown.isPlaying && !shown.work)) letGo();
  else send({ do: "cancel" });
}

/** @returns {void} */
function cut() {
  send({ do: "copy" });
  send({ do: "clear" });
}

/** @returns {void} */
function empty() {
  closeDialogs();
  send({ do: "new" });
  chooseTool("draw");
}

/** By the headings of the help. @type {Record<string, Record<string, Action>>} */
export const GROUPS = {
  Playing: {
    play: { name: "Play or pause", icon: "play", keys: ["Enter"], run: sends({ do: "play" }) },
    step: { name: "Next generation", icon: "step", keys: ["Space"], run: sends({ do: "step", byStride: false }) },
    back: { name: "Previous generation", icon: "back", keys: ["B"], run: sends({ do: "back", byStride: false }) },
    stride: { name: "Next frame", keys: ["Tab", "N"], run: sends({ do: "step", byStride: true }) },
    strideBack: { name: "Previous frame", keys: ["Shift+B"], run: sends({ do: "back", byStride: true }) },
    restart: { name: "Back to the start", icon: "restart", keys: ["R"], run: sends({ do: "restart" }) },
    faster: { name: "Faster", icon: "plus", keys: ["+", "="], run: () => changeSpeed(1) },
    slower: { name: "Slower", icon: "minus", keys: ["-", "_"], run: () => changeSpeed(-1) },
    usualSpeed: { name: "A generation a frame", keys: ["0"], run: () => setSpeed(NOTCH_OF_EVERY_FRAME) },
    goTo: { name: "Go to a generation", keys: ["G"], run: () => byId("go-to").focus() },
    stop: { name: "Stop, cancel or let go", keys: ["Escape"], run: stop },
    cancel: { name: "Cancel", run: sends({ do: "cancel" }) },
  },
  Looking: {
    arrows: { name: "Pan", keys: Object.keys(ARROWS), keysInHelp: ["Arrows"], run: panBy },
    zoomIn: { name: "Zoom in", icon: "zoomIn", keys: ["]"], run: () => glideBy({ doublings: 1 }) },
    zoomOut: { name: "Zoom out", icon: "zoomOut", keys: ["["], run: () => glideBy({ doublings: -1 }) },
    leap: { name: "Zoom by 256", keys: ["{", "}"], run: (key) => glideBy({ doublings: key === "}" ? 8 : -8 }) },
    scale: { name: "1 to 32 pixels a cell", keys: SCALES, run: (key) => zoomTo(SCALES.indexOf(key)) },
    fit: { name: "Fit the pattern", icon: "fit", keys: ["F"], run: sends({ do: "fit" }) },
    fitSelection: {
      name: "Fit the selection",
      keys: ["Shift+F"],
      run: () => send({ do: shown?.selection ? "fitTheSelection" : "follow" }),
    },
    core: { name: "Fit the core", icon: "core", keys: ["Shift+C"], run: sends({ do: "core" }) },
    follow: {
      name: "Follow the pattern",
      icon: "follow",
      keys: ["T"],
      run: sends({ do: "follow" }),
      isOn: (frame) => frame.following !== null,
    },
    stay: { name: "Stop following", icon: "close", run: sends({ do: "follow" }) },
    look: { name: "Go to a cell", icon: "pin", keys: ["Shift+G"], run: () => openDialog("look") },
    origin: { name: "Go to (0, 0)", keys: ["M"], run: sends({ do: "look", cell: "0,0" }) },
    lines: { name: "Grid lines", icon: "lines", keys: ["L"], run: toggleLines, isOn: () => hasLines },
    theme: { name: "Next theme", keys: ["C"], run: nextTheme },
    panel: {
      name: "Panel of facts",
      icon: "panel",
      keys: ["I"],
      run: () => showPanel(Boolean(byId("panel").hidden)),
    },
  },
  Editing: {
    draw: { name: "Draw", icon: "pencil", keys: ["F2", "D"], ...chooses("draw") },
    erase: { name: "Erase", icon: "eraser", keys: ["F3", "E"], ...chooses("erase") },
    select: { name: "Select and move", icon: "select", keys: ["F4", "S"], ...chooses("select") },
    pan: { name: "Pan and ask", icon: "pan", keys: ["F5", "P"], ...chooses("pan") },
    stamp: { name: "Stamp a pattern", icon: "stamp", keys: ["Shift+S"], run: () => showGallery("stamp") },
    cursor: {
      name: "Move the cursor",
      keys: Object.keys(ARROWS).map((key) => `Shift+${key}`),
      keysInHelp: ["Shift+Arrows"],
      run: nudge,
    },
    click: { name: "Click at the cursor", keys: ["."], run: () => send({ do: "click", tool, extends: false }) },
    extend: { name: "Select from that click", keys: [","], run: sends({ do: "click", tool: "select", extends: true }) },
    undo: {
      name: "Undo",
      icon: "undo",
      keys: ["Z", "Ctrl+Z"],
      run: sends({ do: "undo" }),
      isPossible: (frame) => frame.canUndo,
    },
    redo: {
      name: "Redo",
      icon: "redo",
      keys: ["Shift+Z", "Ctrl+Y", "Ctrl+Shift+Z"],
      keysInHelp: ["Shift+Z", "Ctrl+Y"],
      run: sends({ do: "redo" }),
      isPossible: (frame) => frame.canRedo,
    },
    rule: {
      name: "Rule and grid",
      keys: ["Alt+R", "Shift+R"],
      keysInHelp: ["Shift+R"],
      run: askForARule,
    },
  },
  Selections: {
    selectAll: { name: "Select all", keys: ["A", "Ctrl+A"], run: sends({ do: "selectAll" }) },
    deselect: { name: "Let go", icon: "close", keys: ["K", "Ctrl+K"], run: letGo },
    move: {
      name: "Move by a cell",
      keys: Object.keys(ARROWS).map((key) => `Ctrl+Shift+${key}`),
      keysInHelp: ["Ctrl+Shift+Arrows"],
      run: nudge,
    },
    turnRight: { name: "Turn clockwise", icon: "turnRight", keys: [">"], run: sends({ do: "turn", clockwise: true }) },
    turnLeft: {
      name: "Turn anticlockwise",
      icon: "turnLeft",
      keys: ["<"],
      run: sends({ do: "turn", clockwise: false }),
    },
    flipAcross: {
      name: "Flip left and right",
      icon: "flipAcross",
      keys: ["X"],
      run: sends({ do: "flip", leftAndRight: true }),
    },
    flipDown: {
      name: "Flip top and bottom",
      icon: "flipDown",
      keys: ["Y"],
      run: sends({ do: "flip", leftAndRight: false }),
    },
    copySelection: { name: "Copy the selection", icon: "copy", run: sends({ do: "copy" }) },
    cut: { name: "Cut", icon: "cut", keys: ["Ctrl+X"], run: cut },
    paste: { name: "Paste into the pattern", icon: "paste", keys: ["V"], run: () => paste("paste") },
    clear: {
      name: "Clear",
      icon: "bin",
      keys: ["Delete", "Backspace"],
      keysInHelp: ["Delete"],
      run: sends({ do: "clear" }),
    },
    clearOutside: {
      name: "Clear all outside",
      icon: "crop",
      keys: ["Shift+Delete"],
      run: sends({ do: "clearOutside" }),
    },
  },
  "Files and questions": {
    open: { name: "Open", icon: "open", keys: ["O", "Ctrl+O"], run: () => showGallery("open") },
    openClipboard: { name: "Open the clipboard", keys: ["Ctrl+Shift+O"], run: () => paste("open") },
    empty: { name: "Empty plane", keys: ["Shift+N"], run: empty },
    save: { name: "Save", icon: "save", keys: ["Ctrl+S"], run: askToSave },
    export: { name: "Export a picture or a GIF", icon: "picture", keys: ["Shift+E"], run: askToExport },
    copy: { name: "Copy RLE", icon: "copy", keys: ["Ctrl+C"], run: sends({ do: "copy" }) },
    identify: { name: "Identify", keys: ["F6"], run: () => ask("identify") },
    fate: { name: "Fate", keys: ["F7"], run: () => ask("fate") },
    objects: { name: "Objects", keys: ["F8"], run: () => ask("objects") },
    help: { name: "Help", icon: "help", keys: ["?", "H", "F1"], run: () => openDialog("help") },
  },
};

/** What the help says besides the keys. @type {[string, string][]} */
export const GESTURES = [
  ["Pan", "Drag; while editing, with the right button or two fingers"],
  ["Zoom", "Wheel, or pinch; with Shift, further"],
  ["Follow a ship", "Click it"],
  ["Move a selection", "Drag it"],
  ["Open a file", "Drop it here"],
  ["Open copied text", "Ctrl+V; while editing, that pastes"],
  ["Tab steps", "after a click on the cells, until Esc"],
];
