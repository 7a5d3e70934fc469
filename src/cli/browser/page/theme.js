// The colours. The system's choice holds until the user makes one.

import { find } from "./dom.js";

/** @typedef {Record<"dead" | "survivor" | "born" | "held" | "outside" | "line" | "edge" | "accent", string>} Colours */

const choice = find("theme", HTMLSelectElement);
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @returns {string | undefined} */
const remembered = () => document.cookie.match(/\bsparselife-theme=(light|dark|classic)\b/)?.[1];

/** @returns {Colours} */
function apply() {
  document.documentElement.dataset.theme = choice.value;
  const style = getComputedStyle(document.documentElement);
  const names = ["dead", "survivor", "born", "held", "outside", "line", "edge", "accent"];
  return /** @type {Colours} */ (
    Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]))
  );
}

/** Calls the listener now, and after each change. @param {(colours: Colours) => void} listener @returns {void} */
export function watchTheme(listener) {
  prefersDark.onchange = () => start();
  choice.onchange = () => {
    // biome-ignore lint/suspicious/noDocumentCookie: only a cookie outlasts the port, which changes with each run
    document.cookie = `sparselife-theme=${choice.value}; path=/; max-age=31536000; samesite=strict`;
    listener(apply());
  };
  const start = () => {
    choice.value = remembered() ?? (prefersDark.matches ? "dark" : "light");
    listener(apply());
  };
  start();
}

/** @returns {void} */
export function nextTheme() {
  choice.selectedIndex = (choice.selectedIndex + 1) % choice.length;
  choice.dispatchEvent(new Event("change"));
}
