// Drives Chromium with nothing but its own protocol. Playwright has the browser report every byte of a WebSocket to
// it, which costs more than the viewer does.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findChromium } from "../tests/browser/launch.js";

/** @import { Readable, Writable } from "node:stream" */

/**
 * @typedef {object} Page
 * @property {<T>(method: string, params?: object) => Promise<T>} send
 * @property {<A, T>(work: (argument: A) => T, argument?: A) => Promise<Awaited<T>>} evaluate
 * @property {() => Promise<unknown>} close
 */

const profile = mkdtempSync(join(tmpdir(), "sparselife-"));
const flags = `--headless --remote-debugging-pipe --no-first-run --disable-quic --disable-sync
  --disable-background-networking --disable-component-update --disable-extensions`.split(/\s+/);
if (process.getuid?.() === 0) flags.push("--no-sandbox");
const chromium = spawn(findChromium(), [...flags, `--user-data-dir=${profile}`], {
  stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
});

/** @type {((answer: { result: never, error?: { message: string } }) => void)[]} */
const waiting = [];
let unread = "";
/** @type {Readable} */ (chromium.stdio[4]).on("data", (bytes) => {
  const messages = (unread + bytes).split("\0");
  unread = messages.pop() ?? "";
  for (const answer of messages.map((message) => JSON.parse(message))) waiting[answer.id]?.(answer);
});

/** @template T @param {string} method @param {object} [params] @param {string} [sessionId] @returns {Promise<T>} */
function send(method, params, sessionId) {
  return new Promise((resolve, reject) => {
    const id = waiting.push(({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result))) - 1;
    /** @type {Writable} */ (chromium.stdio[3]).write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
  });
}

/** @param {number} width @param {number} height @returns {Promise<Page>} */
export async function openPage(width, height) {
  /** @type {{ targetId: string }} */
  const { targetId } = await send("Target.createTarget", { url: "about:blank" });
  /** @type {{ sessionId: string }} */
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  await send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false }, sessionId);
  await send("Page.enable", {}, sessionId);
  return {
    send: (method, params) => send(method, params, sessionId),
    async evaluate(work, argument) {
      const expression = `(${work})(${JSON.stringify(argument)})`;
      /** @type {{ result: { value: never } }} */
      const { result } = await send(
        "Runtime.evaluate",
        { expression, returnByValue: true, awaitPromise: true },
        sessionId,
      );
      return result.value;
    },
    close: () => send("Target.closeTarget", { targetId }),
  };
}

/** @returns {Promise<void>} */
export async function closeBrowser() {
  void send("Browser.close");
  await once(chromium, "exit");
  rmSync(profile, { recursive: true, maxRetries: 5 });
}
