// What the server has to say. A note goes by itself; a warning and an error stay until they are answered.

import { on } from "./connection.js";
import { byId, make } from "./dom.js";
import { closeButton } from "./icons.js";

/** @import { Tone } from "./protocol.d.ts" */

const MOST_MESSAGES = 4;
const NOTE_TIME = 4000;

const list = byId("messages");

/** @param {Tone} tone @param {string} text @returns {void} */
export function say(tone, text) {
  const message = make("div", `floating message ${tone}`, make("p", "", text));
  message.append(closeButton("Dismiss", () => message.remove()));
  for (const older of [...list.children]) {
    const isOutdated = older.textContent === text || (tone !== "warning" && older.classList.contains(tone));
    if (isOutdated || list.children.length >= MOST_MESSAGES) older.remove();
  }
  list.append(message);
  if (tone === "note") setTimeout(() => message.remove(), NOTE_TIME);
}

/** @returns {void} */
export function dismissAll() {
  list.replaceChildren();
}

on("said", ({ tone, text }) => say(tone, text));
