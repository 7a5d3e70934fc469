// The dialog that opens a pattern, or picks one to stamp.

import { board } from "./board.js";
import { on, send } from "./connection.js";
import { closeDialogs, onSubmit, openDialog } from "./dialogs.js";
import { button, byId, drawing, find, make, setText, showIf } from "./dom.js";
import { askForText, read } from "./files.js";
import { dismissAll } from "./messages.js";

/** @import { Purpose, Spot } from "./protocol.d.ts" */

/** A thumbnail shows at least so many cells, so that a block is not blown up. */
const LEAST_SIDE = 6;

const wanted = find("wanted", HTMLInputElement);
const fileChoice = find("file", HTMLInputElement);
const gallery = byId("gallery");

/** @type {Purpose} */
let purpose = "open";

/** @param {"open" | "stamp"} chosen @returns {void} */
export function showGallery(chosen) {
  purpose = chosen;
  setText("open-title", chosen === "open" ? "Open a pattern" : "Pick a pattern to stamp");
  showIf("empty", chosen === "open");
  if (gallery.children.length === 0) send({ do: "gallery" });
  wanted.value = "";
  filter();
  openDialog("open");
}

/** @param {string} name @returns {void} */
function take(name) {
  dismissAll();
  send({ do: "take", name, seed: Math.floor(Math.random() * 1e6), purpose });
  closeDialogs();
  board.focus();
}

/** @returns {void} */
function filter() {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replace(/[-_ ]/g, "");
  for (const item of gallery.children)
    item.toggleAttribute("hidden", !plain(item.textContent).includes(plain(wanted.value)));
}

/** @param {Spot[]} cells @returns {SVGSVGElement} */
function thumbnail(cells) {
  const [width, height] = [Math.max(...cells.map(({ x }) => x)) + 1, Math.max(...cells.map(({ y }) => y)) + 1];
  const [across, down] = [Math.max(width, LEAST_SIDE), Math.max(height, LEAST_SIDE)];
  const squares = cells.map(({ x, y }) => `M${x} ${y}h.9v.9h-.9z`).join("");
  return drawing(`${(width - across) / 2} ${(height - down) / 2} ${across} ${down}`, squares);
}

on("gallery", ({ patterns }) => {
  const items = patterns.map(({ name, description, cells }) =>
    make(
      "li",
      "",
      button("", () => take(name), thumbnail(cells), make("span", "", name), make("small", "quiet", description)),
    ),
  );
  gallery.replaceChildren(...items);
  filter();
});

wanted.oninput = filter;
onSubmit("name", () => {
  const found = [...gallery.querySelectorAll("li:not([hidden]) span")].map((name) => name.textContent);
  const name = found.length === 1 ? found[0] : wanted.value.trim();
  if (name) take(name);
});
byId("random-soup").onclick = () => take(purpose === "open" ? "soup:256x256" : "soup:16x16");
byId("from-text").onclick = () => askForText(purpose);
byId("choose-file").onclick = () => fileChoice.click();
fileChoice.onchange = async () => {
  const file = fileChoice.files?.[0];
  if (file) await read(file, file.name, purpose);
  fileChoice.value = "";
  board.focus();
};
