// Patterns that come and go: files, the clipboard, and pictures. The browser reads and writes them, never the server.

import { shown } from "./board.js";
import { on, send } from "./connection.js";
import { closeDialogs, field, onSubmit, openDialog } from "./dialogs.js";
import { find, showIf } from "./dom.js";
import { tool } from "./gestures.js";
import { dismissAll, say } from "./messages.js";

/** @import { Purpose } from "./protocol.d.ts" */

const textBox = find("text", HTMLTextAreaElement);

let mostFileBytes = 0;
/** Without an extension. */
let patternName = "pattern";
let lastCopied = "";
/** @type {Purpose | undefined} */
let purposeOfTheText;

/** @param {Blob} file @param {string} name @param {Purpose} purpose @returns {Promise<void>} */
export async function read(file, name, purpose) {
  closeDialogs();
  dismissAll();
  if (file.size > mostFileBytes) {
    const advice = "name a larger one to `sparselife view`";
    return say("error", `error: ${name}: the page takes files of up to ${mostFileBytes >> 20} MiB; ${advice}`);
  }
  try {
    send({ do: "read", name, purpose }, await file.arrayBuffer());
  } catch {
    say("error", `error: ${name}: the browser cannot read it; it may be a folder`);
  }
}

/**
 * Someone who is only looking means to open it. Cells that were copied here, or that come while editing, are added.
 * @param {string} text @param {Purpose} [purpose] @returns {void}
 */
function readText(text, purpose) {
  // Windows changes the line ends.
  const isOwn = text.replaceAll("\r", "") === lastCopied;
  void read(new Blob([text]), "the pasted text", purpose ?? (tool === "pan" && !isOwn ? "open" : "paste"));
}

/** @param {Purpose} [purpose] @param {string} [text] @returns {void} */
export function askForText(purpose, text = "") {
  purposeOfTheText = purpose;
  textBox.value = text;
  openDialog("text");
  textBox.select();
}

/** The browser may refuse to show its clipboard. @param {Purpose} purpose @returns {Promise<void>} */
export async function paste(purpose) {
  try {
    readText(await navigator.clipboard.readText(), purpose);
  } catch {
    askForText(purpose, lastCopied);
  }
}

/** @returns {string} */
function usualName() {
  return shown && shown.generation !== "0" && shown.generation.length < 20
    ? `${patternName}-${shown.generation}`
    : patternName;
}

/** @returns {void} */
export function askToSave() {
  field("save", "name").value = usualName();
  openDialog("save");
}

/** @returns {void} */
export function askToExport() {
  const [area, hasSelection] = [field("export", "area"), Boolean(shown?.selection)];
  area.querySelector("[value=selection]")?.toggleAttribute("disabled", !hasSelection);
  if (hasSelection) area.value = "selection";
  else if (area.value === "selection") area.value = "view";
  openDialog("export");
}

onSubmit("text", () => readText(textBox.value, purposeOfTheText));

onSubmit("save", (value) => {
  // An extension that was typed chooses the format.
  const [, name = "", typed, gzip] =
    value("name").match(/^(.*?)(?:\.(rle|mc|cells|lif|life106|yaml|json))?(\.gz)?$/i) ?? [];
  const isGzipped = Boolean(gzip) || field("save", "gzip").matches(":checked");
  send({ do: "save", stem: name || usualName(), format: typed ?? value("format"), isGzipped });
});

field("export", "kind").onchange = () => {
  showIf("of-a-gif", field("export", "kind").value === "gif");
  showIf("of-a-picture", field("export", "kind").value !== "plot");
};

onSubmit("export", (value) => {
  send({
    do: "export",
    stem: usualName(),
    kind: value("kind"),
    area: value("area"),
    size: value("size"),
    theme: value("theme"),
    generations: value("generations"),
    every: value("every"),
    delay: value("delay"),
  });
});

on("welcome", (limits) => {
  mostFileBytes = limits.mostFileBytes;
});

on("about", ({ name }) => {
  const words = name.replace(/(\.[a-z]\w*)+$/i, "").match(/[\p{L}\p{N}]+/gu) ?? ["pattern"];
  patternName = words.join("-").toLowerCase().slice(0, 60);
});

on("file", ({ name }, bytes) => {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});

on("copied", async (_, bytes) => {
  lastCopied = new TextDecoder().decode(bytes);
  try {
    await navigator.clipboard.writeText(lastCopied);
    say("note", "copied");
  } catch {
    askForText("paste", lastCopied);
  }
});

document.addEventListener("paste", (event) => {
  if (event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement) return;
  const file = event.clipboardData?.files[0];
  if (file) void read(file, file.name, "open");
  else readText(event.clipboardData?.getData("text/plain") ?? "");
});

document.addEventListener("dragover", (event) => {
  event.preventDefault();
  showIf("drop", true);
});

document.addEventListener("dragleave", (event) => showIf("drop", event.relatedTarget));

document.addEventListener("drop", (event) => {
  event.preventDefault();
  showIf("drop", false);
  const [file, ...others] = event.dataTransfer?.files ?? [];
  if (!file) return readText(event.dataTransfer?.getData("text/plain") ?? "", "open");
  void read(file, file.name, "open");
  if (others.length > 0) say("warning", `of the files that were dropped, only ${file.name} is opened`);
});
