// What all dialogs share, and the two small ones: the rule, and a cell to go to.

import { board, shown } from "./board.js";
import { send } from "./connection.js";
import { byId, find } from "./dom.js";
import { closeButton } from "./icons.js";
import { dismissAll } from "./messages.js";

/** @param {string} name @returns {void} */
export function openDialog(name) {
  closeDialogs();
  const dialog = find(`${name}-dialog`, HTMLDialogElement);
  dialog.showModal();
  dialog.querySelector("input")?.select();
}

/** @returns {void} */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {string} form @param {string} name @returns {HTMLInputElement | HTMLSelectElement} */
export function field(form, name) {
  return /** @type {HTMLInputElement | HTMLSelectElement} */ (
    find(`${form}-form`, HTMLFormElement).elements.namedItem(name)
  );
}

/** @param {string} form @param {(value: (name: string) => string) => void} submit @returns {void} */
export function onSubmit(form, submit) {
  byId(`${form}-form`).onsubmit = () => {
    dismissAll();
    submit((name) => field(form, name).value);
    // The keys are for the cells now, and not for the button that opened the dialog.
    closeDialogs();
    board.focus();
  };
}

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.append(closeButton("Close", () => dialog.close()));
  dialog.onpointerdown = ({ target, clientX, clientY }) => {
    const { left, top, right, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (clientX < left || clientX > right || clientY < top || clientY > bottom)) dialog.close();
  };
}
// An order has room for this, and for the most digits that a number may have.
for (const input of document.querySelectorAll("input")) input.maxLength = 30_000;

/** The rule and the grid that the dialog was last filled with. A typing error stays, to be put right. */
let filledWith = "";

/** @returns {void} */
export function askForARule() {
  if (shown && filledWith !== `${shown.rule}:${shown.topology}`) {
    filledWith = `${shown.rule}:${shown.topology}`;
    field("rule", "rule").value = shown.rule;
    field("rule", "grid").value = shown.topology;
    showTheKindOfGrid();
  }
  openDialog("rule");
}

/** @returns {void} */
function showTheKindOfGrid() {
  const [kind, letter] = [field("rule", "kind"), field("rule", "grid").value.trim()[0]?.toUpperCase()];
  kind.value = [...kind.querySelectorAll("option")].find(({ value }) => value[0] === letter)?.value ?? "";
}

field("rule", "grid").oninput = showTheKindOfGrid;
field("rule", "kind").onchange = () => {
  const side = Math.max(100, ...(shown?.bounds?.size ?? []).map((length) => 100 * Math.ceil(Number(length) / 100)));
  field("rule", "grid").value = field("rule", "kind").value.replaceAll("#", String(side));
};
for (const known of byId("known-rules").querySelectorAll("button")) {
  known.onclick = () => {
    field("rule", "rule").value = known.textContent;
  };
}

onSubmit("rule", (value) => send({ do: "rule", rule: value("rule"), grid: value("grid") }));
onSubmit("look", (value) => send({ do: "look", cell: value("cell") }));
