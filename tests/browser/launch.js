// Starts the real command and a real Chromium, for the tests and the benchmark.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** @import { Browser } from "playwright-core" */
/** @import { ChildProcess } from "node:child_process" */

/**
 * @typedef {object} Viewer
 * @property {string} address
 * @property {ChildProcess} child
 * @property {(signal?: NodeJS.Signals) => Promise<{ code: number | null, stderr: string }>} stop
 */

export const BINARY = resolve(process.env.SPARSELIFE ?? "target/debug/sparselife");

/** That of `CHROMIUM`, one on the path, or else Playwright's own. @returns {string} */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const installed = ["chromium", "google-chrome"].flatMap((name) => folders.map((at) => join(at, name)));
  return process.env.CHROMIUM ?? installed.find(existsSync) ?? chromium.executablePath();
}

/** @returns {Promise<Browser>} */
export const launchChromium = () => chromium.launch({ executablePath: findChromium(), args: ["--disable-quic"] });

/** @param {string[]} words @param {string} [folder] @returns {Promise<Viewer>} */
export async function startViewer(words, folder) {
  const child = spawn(BINARY, ["view", "--no-open", ...words], { cwd: folder, stdio: ["ignore", "pipe", "pipe"] });
  let stderr = "";
  child.stderr.on("data", (bytes) => {
    stderr += bytes;
  });
  const closed = once(child, "close");
  const failed = closed.then(() => Promise.reject(new Error(stderr)));
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  /** @type {Viewer["stop"]} */
  const stop = async (signal = "SIGKILL") => {
    child.kill(signal);
    return { code: (await closed)[0], stderr };
  };
  return { address, child, stop };
}
