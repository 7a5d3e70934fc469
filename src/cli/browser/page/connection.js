// The WebSocket. It comes back by itself, and the server keeps all that matters meanwhile.

import { setText, showIf } from "./dom.js";

/** @import { Bytes, Messages, Order } from "./protocol.d.ts" */

const FIRST_WAIT = 200;
const LONGEST_WAIT = 3000;

/** @type {Map<string, ((message: never, bytes: Bytes) => void)[]>} */
const listeners = new Map();

/** @type {WebSocket | undefined} */
let socket;
let wait = FIRST_WAIT;
let hasEnded = false;

// By this the server knows the tab again after a reload, and where it was looking.
const page = sessionStorage.getItem("page") ?? String(Math.floor(Math.random() * 2 ** 32));
sessionStorage.setItem("page", page);

/**
 * @template {keyof Messages} Type
 * @param {Type} type
 * @param {(message: Messages[Type], bytes: Bytes) => void} listener
 * @returns {void}
 */
export function on(type, listener) {
  listeners.set(type, [...(listeners.get(type) ?? []), listener]);
}

/** @param {Order} order @param {ArrayBuffer} [file] @returns {void} */
export function send(order, file) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify(order));
  if (file) socket.send(file);
}

/** @param {string} words @returns {void} */
function showOffline(words) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  setText("offline-words", words);
  showIf("offline", true);
}

/** @returns {void} */
export function connect() {
  socket = new WebSocket(`ws://${location.host}${location.pathname.replace(/[^/]*$/, "socket")}?${page}`);
  socket.binaryType = "arraybuffer";
  socket.onmessage = (/** @type {MessageEvent<ArrayBuffer>} */ { data }) => {
    const length = new DataView(data).getUint32(0, true);
    const message = JSON.parse(new TextDecoder().decode(new Uint8Array(data, 4, length)));
    for (const listener of listeners.get(message.type) ?? []) {
      listener(/** @type {never} */ (message), new Uint8Array(data, 4 + length));
    }
  };
  socket.onclose = () => {
    if (hasEnded) return;
    showOffline("The connection to sparselife is lost. Trying again…");
    setTimeout(connect, wait);
    wait = Math.min(2 * wait, LONGEST_WAIT);
  };
}

on("welcome", () => {
  wait = FIRST_WAIT;
  showIf("offline", false);
});

on("ended", ({ text }) => {
  hasEnded = true;
  showOffline(`sparselife view has ended.\n${text}`.trim());
});
